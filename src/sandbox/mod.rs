//! Rhai running a script, within limits.

mod act;
mod binding;
mod calls;
mod event;
mod fields;
mod hooks;
mod host;
mod instance;
mod invocation;
mod library;
mod limits;
mod primitives;
mod run;
mod stage;

use binding::*;
use calls::{Calls, TYPED_TITLE};
use event::total;
use fields::*;
use hooks::{RollKind, adjust, register_resume, roll_again, roll_attempts};
use host::Host;
use library::*;
use limits::Budget;
use primitives::*;
use stage::StageState;

pub(crate) use act::{Act, Performed, Picked};
pub(crate) use binding::{
    FormulaCall, FormulaEvaluator, Handle, Opaque, Update, to_dynamic, to_map, to_value,
    tracked_to_dynamic,
};
pub(crate) use calls::Frame;
pub(crate) use event::{Adjusted, Dealt, Event, Modifier, Rolled, Shuffled, roll_results};
pub(crate) use fields::{OldValues, Past, PeriodStart, Possession, Trace, Watch, Write};
pub(crate) use hooks::{HookInput, Interception, Involved, Listener, event_map};
pub(crate) use instance::Sandbox;
pub(crate) use invocation::{Invocation, as_results, sole_result};
pub(crate) use library::case_for;
pub use limits::{Interrupt, MeteredHeap};
pub(crate) use limits::{endless, too_much_memory, with_stack};
pub(crate) use primitives::{
    ItemHandle, deal, deal_open, is_sought, requested_act, roll, roll_for, roll_for_order, sought,
};
pub(crate) use run::Run;
pub(crate) use stage::{Audience, Stage, is_too_many_rolls, most_rolls};
