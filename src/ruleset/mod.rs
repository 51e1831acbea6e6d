//! From a ruleset's name to the rules that are played, in stages: `catalogue` finds its file,
//! `format` says what may be written there, `layers` stacks the files and merges them, `build` checks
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
pub(crate) use layers::{
    Amendment, Difference, FoundSwitch, LIST, Layer, Layers, OWN_PREFIX, Replacement, STATS,
    Switch, called, distinct_name, in_whole_packs, merge_all, simplified, with_item_files,
    without_item_files,
};
pub(crate) use model::*;
pub(crate) use names::{Reserved, character_name};
