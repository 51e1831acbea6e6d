//! What a run may use: operations, memory and stack.

mod budget;
mod heap;
mod interrupt;
mod stack;

pub(crate) use budget::{Budget, endless, too_much_memory};
pub use heap::MeteredHeap;
pub use interrupt::Interrupt;
pub(crate) use stack::with_stack;
