//! Static analysis: the facts about a script that compiling, the lints and the executors go by.

mod copies;
mod data_flow;
mod field_inputs;
mod hooks;
mod literals;
mod mutation;
mod operand;
mod usage;

pub(crate) use copies::{Extent, change_by, changes_to_copies};
pub(crate) use data_flow::{DataFlow, FunctionId, TypeSet};
pub(crate) use field_inputs::field_inputs;
pub(crate) use hooks::{EventRead, HookUsage, every_option};
pub(crate) use literals::Literals;
pub(crate) use mutation::{changes_in_place, misuses, takes_out};
pub(crate) use operand::{Operand, Property, key};
pub(crate) use usage::{Call, FreeVariable, Function, TAKING_NAMES, Usage, pointer};
