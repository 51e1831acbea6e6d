//! The one seam through which dice, cards and decisions reach a script.

mod asking;
mod called;
mod cards;
mod deciding;
mod detail;
mod fork;
mod hands;
mod looks;
mod open;
mod pools;
mod prober;
mod probing_cards;
mod probing_dice;
mod probing_pools;
mod revealing;
mod roller;
mod scales;
mod seam;
mod throw;

pub(crate) use asking::{Asked, Asker, Wording};
pub(crate) use called::Called;
pub(crate) use cards::{CardNeed, CardSupply, Exposure, Pile, card_names};
pub(crate) use deciding::Dilemma;
pub(crate) use detail::Detail;
pub(crate) use fork::{Fork, Inquiry};
pub(crate) use open::Open;
pub(crate) use pools::{KnownId, LandedPool, Move, OpenPool, PoolQuestion, Rethrow, Showing};
pub(crate) use prober::{Clue, Knowledge, Prober, Retracing, Trail, Waiting};
pub(crate) use probing_pools::PoolRequest;
pub(crate) use roller::{Roller, Supply};
pub(crate) use scales::Scales;
pub(crate) use seam::{Chance, ChanceError, Decision, Purpose};
pub(crate) use throw::{OpenRoll, OpenTotal, Throw, sole_highest};
