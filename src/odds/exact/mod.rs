//! Exact odds: from notation alone, or by carrying chance through every state that steps can reach.

mod attempt;
mod deepening;
mod propagation;
mod rolls;

pub(crate) use attempt::{ExactOutcome, of_steps};
pub(crate) use deepening::{Frontier, deepened};
pub(crate) use rolls::{counts_symbols, of_rolls, throw};
