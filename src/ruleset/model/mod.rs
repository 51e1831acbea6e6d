//! The rules as they are played, with every layer merged and every reference checked.

mod bookkeeping;
mod cards;
mod carried_asks;
mod effects;
mod field;
mod form;
mod hook;
mod items;
mod named;
mod option;
mod outcomes;
mod periods;
mod ruleset;
mod script;
mod secrets;
mod skill;
mod table;
mod turns;

pub(crate) use bookkeeping::*;
pub(crate) use cards::*;
pub(crate) use effects::*;
pub(crate) use field::*;
pub(crate) use form::*;
pub(crate) use hook::*;
pub(crate) use items::*;
pub(crate) use named::*;
pub(crate) use option::*;
pub(crate) use outcomes::*;
pub(crate) use periods::*;
pub(crate) use ruleset::*;
pub(crate) use script::*;
pub(crate) use secrets::*;
pub(crate) use skill::*;
pub(crate) use table::*;
pub(crate) use turns::*;
