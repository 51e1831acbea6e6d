//! The values in registers.

mod convert;
mod datum;

pub(crate) use datum::{Datum, ListValue, NOTHING, Pointer};
