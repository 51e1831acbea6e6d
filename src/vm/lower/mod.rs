//! Turns Rhai's syntax tree into operations, keeping the order in which Rhai does things.

mod chains;
mod expressions;
mod invocations;
mod lowering;
mod statements;

pub(crate) use lowering::lower;
