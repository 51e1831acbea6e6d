//! What went wrong, where, and how to fix it.

mod error;
mod source;
mod suggestion;

pub(crate) use error::Cause;
pub use error::{Problem, Problems};
pub(crate) use source::{Place, Source, byte_at};
pub(crate) use suggestion::{did_you_mean, listing, nearest, unknown};
