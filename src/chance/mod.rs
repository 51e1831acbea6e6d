//! The one seam through which dice, cards and decisions reach a script, and its answers in play.

mod asking;
mod called;
mod cards;
mod landed_pool;
mod pool_question;
mod roller;
mod seam;
mod throw;

pub(crate) use asking::{Asked, Asker, Wording};
pub(crate) use called::Called;
pub(crate) use cards::{CardNeed, CardSupply, Exposure, Pile, card_names, deal_from};
pub(crate) use landed_pool::LandedPool;
pub(crate) use pool_question::{OpenPool, PoolQuestion, Rethrow, Showing};
pub(crate) use roller::{Roller, Supply};
pub(crate) use seam::{Chance, ChanceError, CheckDetail, Decision, Purpose};
pub(crate) use throw::{OpenRoll, OpenTotal, Throw, sole_highest};
