//! What commands give back.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use crate::command::Topic;
use crate::files::GeneratedFile;
use crate::game::{
    Analysed, Analysis, Log, OpenQuery, Played, Query, Replay, Roster, SavedGames, Sheet, Swapped,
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
    /// The rulesets that can be named, and the one in play.
    Rulesets(BTreeSet<String>, String),
    Swapped(Swapped),
    Analysed(Analysed),
    Help(Arc<Ruleset>, Topic),
    Linted(Lint),
    Tested(TestReport),
    Started(Started),
    /// The skills that have no chart, each with the reason.
    Book(Vec<(Arc<str>, Problem)>),
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        Self { answer, files: Vec::new(), names: Vec::new() }
    }
}

impl Reply {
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
        match &self.answer {
            Answer::Asking(open) => Some(open.query()),
            _ => None,
        }
    }

    /// What `save`, `new`, `book` or `--chart` has written to the game's files.
    pub fn files(&self) -> &[GeneratedFile] {
        &self.files
    }

    /// The file that `edit` has found or made, for the program to open.
    pub fn file_to_edit(&self) -> Option<&Path> {
        match &self.answer {
            Answer::Editing(editing, _) => Some(&editing.path),
            _ => None,
        }
    }

    /// Whether the line was `games`, for a program that keeps them in its own way.
    pub fn lists_games(&self) -> bool {
        matches!(self.answer, Answer::Games(_))
    }

    /// A named result of a skill, `eval` or `roll`.
    pub fn result(&self, name: &str) -> Option<&Value> {
        match &self.answer {
            Answer::Played(played) => played.results.get(name),
            _ => None,
        }
    }

    /// The answer to `odds`, where it was not a sweep.
    pub fn odds(&self) -> Option<&Odds> {
        match &self.answer {
            Answer::Analysed(Analysed { analysis: Analysis::Odds(study), .. })
                if study.axes.is_empty() =>
            {
                study.cells.first()
            }
            _ => None,
        }
    }
}
