//! From a ruleset's name to the rules that are played, in stages: `catalogue` finds its file,
//! `format` says what may be written there, `layers` follows `extends` and merges, `build` checks
//! the result, and `model` is what comes out, which nothing changes afterwards.

mod build;
pub(crate) mod catalogue;
mod characters;
mod format;
mod layers;
mod model;
mod names;

pub(crate) use build::{Draft, with_settings};
pub(crate) use characters::*;
pub use format::schema;
pub(crate) use format::*;
pub(crate) use layers::{Amendment, Difference, Layer, Layers, merge_all};
pub(crate) use model::*;
pub(crate) use names::{Reserved, character_name};
