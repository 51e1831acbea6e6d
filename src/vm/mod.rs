//! A second executor for scripts, whose whole state can be copied at a question and compared.

mod activations;
mod arithmetic;
mod calling;
mod cases;
mod datum;
mod dynamics;
mod execute;
mod fallbacks;
mod fault;
mod inlining;
mod liveness;
mod lower;
mod natives;
mod op;
mod parts;
mod pausing;
mod processor;
mod program;
mod resolving;
mod runtime;
mod seeing;
mod shortcuts;
mod snapshot;
mod veils;

pub(crate) use pausing::{Pause, Whereabouts};
pub(crate) use processor::Vm;
pub(crate) use runtime::Runtime;
pub(crate) use snapshot::Snapshot;
