//! The interpreter: its call stack, its loop, and what each operation does.

mod calls;
mod dispatch;
mod inlining;
mod operators;
mod parts;
mod resolve;
mod shortcuts;
mod stack;

pub(crate) use dispatch::truth;
pub(crate) use stack::{Activation, CallKind, CallStack, SharedVariable, ThisSlot};
