//! The rules in force, which follow their files as those are saved.

use std::path::PathBuf;
use std::sync::Arc;

use super::rules::{load_rules, new_warnings};
use super::{NoticeKind, Rules};
use crate::files::{FileSnapshot, Stack};
use crate::problem::{Problem, Problems};
use crate::ruleset::Ruleset;
use crate::sandbox::{Sandbox, with_stack};
use crate::vm::Runtime;

/// How many earlier versions of the rules `compare previous` can fall back on.
const EARLIER_RULES: usize = 8;

pub(crate) struct ActiveRules {
    current: Rules,
    /// The rules before each of the last few reloads, oldest first.
    earlier: Vec<Arc<Ruleset>>,
}

impl ActiveRules {
    pub fn new(current: Rules) -> Self {
        Self { current, earlier: Vec::new() }
    }

    pub fn runtime(&self) -> &Runtime {
        &self.current.runtime
    }

    pub fn folders(&self) -> Vec<PathBuf> {
        self.current.snapshot.folders()
    }

    /// The latest first.
    pub fn earlier(&self) -> impl Iterator<Item = Runtime> {
        self.earlier.iter().rev().map(|it| Runtime::again(it, self.runtime().interrupt()))
    }

    pub fn set_previous(&mut self, stack: &Stack) -> Result<(), Problems> {
        let rules = Rules::load(stack, self.runtime().interrupt())?;
        self.earlier = vec![Arc::clone(rules.ruleset())];
        Ok(())
    }

    /// If any file has changed, the rules that it gives come into force once `accept` has taken them.
    pub fn reload(
        &mut self,
        accept: impl FnOnce(&Sandbox) -> Result<(), Problem>,
    ) -> Option<NoticeKind> {
        let changed = self.current.snapshot.changed().into_iter();
        let names =
            changed.filter_map(|it| Some(it.within_pack().file_name()?.display().to_string()));
        let names = Vec::from_iter(names);
        (!names.is_empty()).then(|| match with_stack(|| self.load_again(accept)) {
            Ok(warnings) => NoticeKind::Reloaded(names, warnings, Vec::new()),
            Err(problems) => NoticeKind::Broken(names, problems),
        })
    }

    /// Gives the warnings that are new.
    fn load_again(
        &mut self,
        accept: impl FnOnce(&Sandbox) -> Result<(), Problem>,
    ) -> Result<Vec<Problem>, Problems> {
        let Rules { runtime: old, snapshot } = &mut self.current;
        old.interrupt().clear();
        *snapshot = FileSnapshot::default();
        let new = load_rules(old.ruleset().stack(), old.interrupt(), snapshot)?;
        accept(&new)?;
        let (warned, warnings) = (old.warnings(), new.warnings());
        // A save that is mended, or is taken back, was no version of the rules.
        let was_slip = !self.earlier.is_empty() && warned.len() > warnings.len();
        if !was_slip && old.ruleset().edition != new.ruleset().edition {
            self.earlier.push(Arc::clone(old.ruleset()));
            self.earlier.drain(..self.earlier.len().saturating_sub(EARLIER_RULES));
        }
        *old = new;
        Ok(new_warnings(warned, warnings))
    }
}
