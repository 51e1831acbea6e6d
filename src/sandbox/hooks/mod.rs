//! Calling a hook, and the hooks that step into the middle of an action to change a value.

mod call;
mod interception;
mod listeners;
mod subject;

pub(crate) use call::{HookInput, event_map};
pub(crate) use interception::Interception;
pub(super) use interception::{adjust, register_resume, roll_again, roll_attempts};
pub(crate) use listeners::{Involved, Listener};
pub(super) use subject::RollKind;
