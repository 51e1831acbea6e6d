//! What can be learnt from scripts without running them.

mod doubts;
mod errors;
mod formulas;
mod implied;
mod mistakes;
mod settings;
mod usage;

pub(super) use doubts::{doubts, missing_function, no_module};
pub(super) use errors::{definition, errors};
pub(super) use implied::complete;
pub(super) use mistakes::{silent_mistakes, top_level};
pub(super) use usage::Usage;
