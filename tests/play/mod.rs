//! Playing, authoring and odds.

mod cards;
mod characters;
mod fitting;
mod fitting_property;
mod groups;
mod history;
mod hooks;
mod pools;
mod reload;
mod rounds;
mod swaps;
mod turns;
