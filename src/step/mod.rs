//! A step with its costs, its hooks, the turns and the rounds. Play, odds and tests all use this.

mod apply;
mod changes;
mod hooks;
mod initial;
mod machine;
mod rounds;
mod settable;
mod shift;
mod timers;
mod transfer;
mod turns;

pub(crate) use apply::{Outcome, Step, add_to_tally};
pub(crate) use changes::{Change, changes};
pub(crate) use initial::initial_values;
pub(crate) use machine::{ScriptCall, StepMachine};
pub(crate) use settable::Settable;
pub(crate) use shift::{Quantity, Shift};
pub(crate) use transfer::{Transfer, TransferKind};
