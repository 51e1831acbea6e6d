//! `lint`, `test`, `new`, `edit` and `book`, which need no game in progress.

mod book;
mod bundle;
mod editing;
mod expectations;
mod figures;
mod lint;
mod matching;
mod party;
mod starter;
mod testing;
mod working_copy;

pub(crate) use book::{Book, Chapter, Example, Moved, RankOdds, gather_book};
pub use bundle::Bundle;
pub(crate) use editing::{Editing, edit, edit_at};
pub(crate) use lint::{Lint, lint_ruleset};
pub(crate) use starter::{Started, start_pack};
pub(crate) use testing::{TestReport, run_tests};
pub use working_copy::{Synced, WorkingCopy};
