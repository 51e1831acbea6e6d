//! The bodies of the primitives, which `registry.rs` binds to Rhai.

mod attempts;
mod cache;
mod card_words;
mod cards;
mod characters;
mod checks;
mod decisions;
mod decks;
mod items;
mod pools;
mod properties;
mod registry;
mod rolling;
mod rules;
mod text;

pub(crate) use attempts::Attempt;
pub(crate) use cache::NotationCache;
pub(crate) use card_words::{CardWords, WordCache, WordUse};
pub(crate) use cards::{is_sought, sought};
pub(crate) use characters::requested_act;
pub(crate) use checks::{Check, CheckGoal, Contest};
pub(crate) use decks::{deal, deal_open};
pub(crate) use items::{ItemHandle, are_same_item};
pub(crate) use pools::faces;
pub(crate) use registry::register_primitives;
pub(crate) use rolling::{group_winner, roll, roll_for, roll_for_order, roll_title, rolled_total};
pub(crate) use rules::roll_for_row;
