//! `lint`, `test`, `new`, `edit` and `book`, which need no game in progress.

mod book;
mod bundle;
mod lint;
mod party;
mod scaffold;
mod testing;
mod working_copy;

pub(crate) use book::{Book, Chapter, Example, OddsShifts, RankOdds, gather_book};
pub use bundle::Bundle;
pub(crate) use lint::{Lint, lint_ruleset};
pub(crate) use scaffold::{Editing, Started, edit, edit_at, start_pack, zip_pack};
pub(crate) use testing::{TestReport, run_tests};
pub use working_copy::{Synced, WorkingCopy};
