//! A second executor for scripts, whose whole state can be copied at a question and compared.

mod bridge;
mod callers;
mod code;
mod execute;
mod fault;
mod lower;
mod machine;
mod observation;
mod queries;
mod runtime;
mod shelves;
mod snapshot;
mod value;

use bridge::{AbstractCard, Fallbacks, Library};
use code::*;
use execute::*;
use fault::{Fault, VmResult, require};
use lower::lower;
use observation::{features, policy_answer, visible_variables};
use snapshot::FrozenStack;
use value::*;

pub(crate) use machine::{Pause, ProgramPoint, Vm};
pub(crate) use observation::Features;
pub(crate) use runtime::Runtime;
pub(crate) use snapshot::Snapshot;
