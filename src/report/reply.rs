//! What commands give back.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::odds::spreadsheet;
use super::text::printer::{Printer, Style};
use super::{json, text};
use crate::command::{Format, Topic};
use crate::files::GeneratedFile;
use crate::game::{
    Analysed, Analysis, Log, OpenQuery, Played, Query, Replay, Roster, RulesetListing, SavedGames,
    Sheet, Swapped,
};
use crate::odds::Odds;
use crate::problem::Problem;
use crate::ruleset::Ruleset;
use crate::save::Loaded;
use crate::tools::{Editing, Lint, Started, TestReport};
use crate::world::{Name, Value};

/// What a line did. It can be shown as text or as JSON.
#[derive(Debug)]
pub struct Reply {
    pub(crate) answer: Answer,
    pub(crate) files: Vec<GeneratedFile>,
    /// The same files' names, as their user would know them.
    pub(crate) names: Vec<String>,
}

#[derive(Debug)]
pub(crate) enum Answer {
    /// A blank line or a comment.
    Nothing,
    Quit,
    Played(Played),
    Asking(OpenQuery),
    Sheet(Sheet),
    Roster(Roster),
    Groups(BTreeMap<Name, Vec<Name>>),
    Loaded(Loaded),
    /// How many characters.
    Saved(usize),
    Undone(Vec<String>, Played),
    Redone(Vec<String>, Played),
    Log(Log),
    Games(SavedGames),
    Named(String),
    /// With its file as the user would know it.
    Editing(Editing, String),
    Replayed(Replay),
    Rulesets(RulesetListing),
    Swapped(Swapped),
    /// The same, where only house rules were switched.
    Switched(Swapped),
    Analysed(Analysed),
    Help(Arc<Ruleset>, Topic),
    Linted(Lint),
    Tested(TestReport),
    Started(Started),
    Zipped,
    /// The skills that have no chart, each with the reason.
    Book(Vec<(Arc<str>, Problem)>),
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        Self { answer, files: Vec::new(), names: Vec::new() }
    }
}

impl Reply {
    /// The reply for a person, as whole lines. It holds no control character but newlines, and
    /// the colour codes that `style` asks for.
    pub fn text(&self, style: Style) -> String {
        let prompt = self.query().map(|it| it.prompt() + "\n").unwrap_or_default();
        Printer::to_text(style, |out| text::reply(out, self)) + prompt.as_str()
    }

    /// The reply as one line of JSON, with no newline.
    pub fn json(&self) -> String {
        json::reply(self)
    }

    /// Odds that were asked for as CSV, with the CRLF line ends of a CSV file, which
    /// [`text`](Self::text) leaves out. Start the file with U+FEFF, so that Excel reads its accents.
    pub fn csv(&self) -> Option<String> {
        let Answer::Analysed(Analysed { analysis, export, .. }) = &self.answer else { return None };
        (export.format == Format::Csv).then(|| spreadsheet::grid(analysis, export.view).csv("\r\n"))
    }

    /// False for tests that failed, and for a lint that found problems.
    pub fn is_ok(&self) -> bool {
        match &self.answer {
            Answer::Linted(lint) => lint.problems.is_empty(),
            Answer::Tested(report) => report.passed(),
            _ => true,
        }
    }

    /// Whether the line was `quit`.
    pub fn is_quit(&self) -> bool {
        matches!(self.answer, Answer::Quit)
    }

    /// The question that the line stopped at, if it was run with too few answers.
    pub fn query(&self) -> Option<Query<'_>> {
        let Answer::Asking(open) = &self.answer else { return None };
        Some(open.query())
    }

    /// What `save`, `new`, `book` or `--chart` has written to the game's files.
    pub fn files(&self) -> &[GeneratedFile] {
        &self.files
    }

    /// The file that `edit` has found or made, for the program to open.
    pub fn file_to_edit(&self) -> Option<&Path> {
        let Answer::Editing(editing, _) = &self.answer else { return None };
        Some(&editing.path)
    }

    /// A named result of a skill, `eval` or `roll`.
    pub fn result(&self, name: &str) -> Option<&Value> {
        let Answer::Played(played) = &self.answer else { return None };
        played.results.get(name)
    }

    /// The answer to `odds`, where it was not a sweep.
    pub fn odds(&self) -> Option<&Odds> {
        let Answer::Analysed(Analysed { analysis, .. }) = &self.answer else { return None };
        let Analysis::Odds(study) = analysis else { return None };
        study.cells.first().filter(|_| study.axes.is_empty())
    }
}
