//! The binding to Rhai: its engine, its callbacks, and the values that cross between it and the host.

mod captured;
mod code_store;
mod convert;
mod engine;
mod formulas;
mod halt;
mod handle;
mod interpret;
mod link;
mod natives;
mod opaque;
mod variables;

pub(crate) use captured::Captured;
pub(crate) use code_store::CodeStore;
pub(crate) use convert::{LEFT_OUT, describe, options_map, to_dynamic, to_map, to_value};
pub(crate) use convert::{pinned, tracked_to_dynamic, with_items};
pub(crate) use engine::build_engine;
pub(crate) use formulas::{FormulaCall, FormulaEvaluator};
pub(crate) use halt::{Halt, RhaiResult};
pub(crate) use handle::{Handle, Site, Update};
pub(crate) use link::link;
pub(crate) use natives::{guard, native};
pub(crate) use opaque::{GroupContest, Modifiers, Opaque, OpenHand, Pool, misuse};
