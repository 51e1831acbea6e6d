//! The values in registers.

mod convert;
mod datum;
mod roster;
mod symbols;

pub(crate) use datum::{Datum, ListValue, NOTHING, Pointer};
pub(crate) use roster::Roster;
use symbols::PackedSymbol;
