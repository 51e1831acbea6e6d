//! Turns Rhai's syntax tree into operations, keeping the order in which Rhai does things.

mod calls;
mod chains;
mod expressions;
mod lowering;
mod statements;

pub(crate) use lowering::lower;
