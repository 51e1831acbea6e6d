//! Faults that are found by reading. An error stops the rules from loading, and a warning does not.

mod arguments;
mod cards;
mod fatal;
mod fields;
mod formulas;
mod hiding;
mod hooks;
mod items;
mod misreadings;
mod mistakes;
mod never_matches;
mod patches;
mod roll_names;
mod settings;
mod shadowing;
mod sightings;
mod warnings;
mod withdrawn;

pub(crate) use cards::Vocabulary;
pub(crate) use fatal::{definition, script_errors};
pub(crate) use hiding::{hidden_patches, patch_clashes};
pub(crate) use hooks::adjusted_word;
pub(crate) use items::item_stat_help;
pub(crate) use misreadings::first_misreading;
pub(crate) use mistakes::{silent_mistakes, top_level};
pub(crate) use sightings::{SeenRoll, Sightings};
pub(crate) use warnings::{cautions, is_built_in, missing_function, warnings};
pub(crate) use withdrawn::withdrawn;
