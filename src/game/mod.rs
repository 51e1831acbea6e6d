//! A game in progress: playing lines, history, reloading, and fitting characters to changed rules.

mod active_rules;
mod front;
mod history;
mod house_rules;
mod notice;
mod opening;
mod play;
mod questions;
mod relocation;
mod rules;
mod state;

pub(crate) use active_rules::ActiveRules;
pub use front::Game;
pub(crate) use history::log::{Log, LogLine};
pub(crate) use history::replay::{Replay, replay};
pub(crate) use history::{saved_games::SavedGames, timeline::Timeline};
pub(crate) use house_rules::{HouseRule, RulesetListing, Standing};
pub(crate) use notice::NoticeKind;
pub(crate) use play::conversation::{Conversation, Respondent, spare_answers};
pub(crate) use play::played::{Played, PlayedMember, PlayedStep};
pub use play::query::{Player, Query};
pub(crate) use play::{executor::play, query::OpenQuery};
pub(crate) use questions::analysis::{Analysed, Analysis};
pub(crate) use questions::chart_title::{flag_in_words, name_in_words};
pub(crate) use questions::sweeping::read_sweep;
pub(crate) use rules::{Rules, load_what_can_be};
pub(crate) use state::files::{load_characters, save_characters};
pub(crate) use state::fitting::{Fitted, Occasion, Swapped, fit};
pub(crate) use state::inventory::{SheetCopy, SheetStat, unused_in_lists};
pub(crate) use state::sheets::{Roster, Sheet, SheetField};
pub use {notice::Notice, opening::Options};
