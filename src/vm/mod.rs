//! A second executor for scripts, whose whole state can be copied at a question and compared.

mod bridge;
mod code;
mod execute;
mod fault;
mod lower;
mod machine;
mod observation;
mod runtime;
mod snapshot;
mod value;

pub(crate) use machine::{Pause, Vm, Whereabouts};
pub(crate) use runtime::Runtime;
pub(crate) use snapshot::Snapshot;
