//! The rules as they are played, with every layer merged and every reference checked.

mod bookkeeping;
mod cards;
mod field;
mod form;
mod named;
mod option;
mod outcomes;
mod ruleset;
mod script;
mod secrets;
mod skill;
mod table;
mod turns;

pub(super) use bookkeeping::add_bookkeeping;
pub(crate) use bookkeeping::{Seat, Timer, Timers};
pub(crate) use cards::{Card, Cards, Deck, Holding, Likeness, Sought};
pub(crate) use field::*;
pub(crate) use form::{Form, bad_dice, totalled};
pub(crate) use named::Named;
pub(crate) use option::*;
pub(crate) use outcomes::Ladder;
pub(crate) use ruleset::Ruleset;
pub(crate) use script::{Patch, PatchChanges, Script, ScriptFile, ScriptId};
pub(crate) use secrets::Secrets;
pub(crate) use skill::{Action, Cost, Hook, MAIN, Skill, Trigger};
pub(crate) use table::{Table, number_range, range_text};
pub(crate) use turns::{TurnRoll, Turns};
