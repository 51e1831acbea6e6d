//! Exact odds: from notation alone, or by carrying chance through every state that steps can reach.

mod deepening;
mod propagation;
mod rolls;
mod steps;

pub(crate) use deepening::{Frontier, deepened};
pub(crate) use rolls::{counts_symbols, of_rolls, throw};
pub(crate) use steps::{ExactOutcome, of_steps};
