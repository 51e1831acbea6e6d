//! The bodies of the primitives, which `registry.rs` binds to Rhai.

mod cache;
mod card_words;
mod cards;
mod characters;
mod checks;
mod decisions;
mod decks;
mod pools;
mod properties;
mod registry;
mod rolling;
mod rules;
mod text;

pub(crate) use cache::NotationCache;
pub(crate) use card_words::{CardWords, WordCache, WordUse};
pub(crate) use cards::{is_sought, sought};
pub(crate) use characters::requested_act;
pub(crate) use checks::{roll, roll_for, roll_for_order};
pub(crate) use decks::{deal, deal_open};
pub(crate) use registry::register_primitives;
