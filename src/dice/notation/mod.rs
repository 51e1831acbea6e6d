//! From text to a checked tree.

mod advice;
mod arithmetic;
mod braces;
mod cursor;
mod dice_term;
mod fractions;
mod lookalikes;
mod modifiers;
mod rewriting;
mod sides;
mod term;
mod tree;

pub use arithmetic::parse;
pub use term::{Count, Counting, End, Explosion, FaceRange, Selection, Suffix, Term, survivors};
pub use tree::{Arithmetic, Braces, Operation, Part, Rounding};
