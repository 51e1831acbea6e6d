//! A game in progress: playing lines, history, reloading, and fitting characters to changed rules.

mod adding;
mod analysis;
mod characters;
mod conversation;
mod fitting;
mod in_progress;
mod notice;
mod opening;
mod played;
mod playing;
mod query;
mod real;
mod reload;
mod replay;
mod rules;
mod saved_games;
mod sheets;
mod sweeping;
mod timeline;

pub(crate) use analysis::{Analysed, Analysis};
pub(crate) use conversation::{Conversation, Respondent, spare_answers};
pub(crate) use fitting::{Fitted, Occasion, fit};
pub use in_progress::Game;
pub use notice::Notice;
pub(crate) use notice::NoticeKind;
pub use opening::Options;
pub(crate) use played::{Played, PlayedMember, PlayedStep};
pub(crate) use playing::play;
pub(crate) use query::OpenQuery;
pub use query::{Player, Query};
pub(crate) use replay::Replay;
pub(crate) use rules::{Rules, load_what_can_be};
pub(crate) use saved_games::SavedGames;
pub(crate) use sheets::{Roster, Sheet, SheetField};
pub(crate) use sweeping::read_sweep;
pub(crate) use timeline::{Log, LogLine, PlayEnd, Swapped};
