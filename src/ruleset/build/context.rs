//! What every part of the building shares: the ruleset so far, and what is wrong with it.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::files::{PackFile, Snapshot};
use crate::problem::Problem;
use crate::ruleset::names::check_word;
use crate::ruleset::{Named, Ruleset, ScriptFile, ScriptId};
use crate::spelling::script_name;
use crate::yaml::{Finding, KeyPath};

pub(super) struct Builder<'a> {
    pub ruleset: Ruleset,
    pub snapshot: &'a mut Snapshot,
    /// `None` for one that could not be read.
    pub script_files: IndexMap<PackFile, Option<ScriptFile>>,
    /// By its file and then its patches.
    pub scripts: IndexMap<Vec<PackFile>, ScriptId>,
    /// The choices of an option whose type is `skill`.
    pub skill_names: Arc<Named<i64>>,
    /// Two decks whose cards a field could not tell apart.
    pub twin_decks: Option<(Arc<str>, Arc<str>)>,
    pub findings: Vec<Finding>,
}

impl Builder<'_> {
    pub fn has_enough_faults(&self) -> bool {
        self.findings.len() > Finding::ENOUGH
    }

    pub fn fault(&mut self, path: &KeyPath, problem: Problem) {
        self.findings.push(Finding::value(path.clone(), problem));
    }

    pub fn key_fault(&mut self, path: &KeyPath, problem: Problem) {
        self.findings.push(Finding::key(path.clone(), problem));
    }

    /// The value, or else a note of the problem with it.
    pub fn checked<T>(&mut self, path: &KeyPath, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.fault(path, problem)).ok()
    }

    /// The name that the key at `path` declares, if it is fit for `what` and new among `others`.
    pub fn declare<T>(
        &mut self,
        path: &KeyPath,
        what: &str,
        others: &Named<T>,
    ) -> Option<Arc<str>> {
        let name = script_name(path.last_name());
        let fresh = check_word(&name, what, &self.ruleset.reserved).and_then(|()| {
            match others.get(&name) {
                Some(_) => Err(Problem::new(format!("`{name}` is declared twice"))
                    .with_help("names match in any letter case, with `-` for `_`, so rename one")),
                None => Ok(name.into()),
            }
        });
        fresh.map_err(|problem| self.key_fault(path, problem)).ok()
    }
}
