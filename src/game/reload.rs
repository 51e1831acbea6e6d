//! Picks up saved files, and keeps the characters.

use std::sync::Arc;

use super::fitting::{Occasion, fit};
use super::in_progress::Game;
use super::notice::{Notice, NoticeKind};
use super::rules::{Rules, load_rules};
use crate::files::Snapshot;
use crate::problem::Problems;
use crate::sandbox::with_stack;

/// How many earlier versions of the rules `compare previous` can fall back on.
const EARLIER_RULES: usize = 8;

impl Game {
    /// Loads the rules again if any of their files has changed. Call it before each line for hot
    /// reloading. After a broken save the last good rules stay in force.
    pub fn reload(&mut self) -> Option<Notice> {
        let changed = self.rules.snapshot.changed().into_iter();
        let names =
            changed.filter_map(|file| Some(file.within_pack().file_name()?.display().to_string()));
        let names: Vec<String> = names.collect();
        if names.is_empty() {
            return None;
        }
        Some(Notice(match with_stack(|| self.load_again()) {
            Ok(()) => NoticeKind::Reloaded(names, self.rules.sandbox.warnings()),
            Err(problems) => NoticeKind::Broken(names, problems),
        }))
    }

    /// Names the rules that `compare previous` is to use, for a program that does not reload.
    pub fn set_previous(&mut self, ruleset: &str) -> Result<(), Problems> {
        let rules = with_stack(|| Rules::named(self.files(), ruleset, self.interrupt()))?;
        self.earlier_rules = vec![Arc::clone(rules.sandbox.ruleset())];
        Ok(())
    }

    fn load_again(&mut self) -> Result<(), Problems> {
        let (old, interrupt) = (Arc::clone(self.ruleset()), self.interrupt().clone());
        interrupt.clear();
        self.rules.snapshot = Snapshot::default();
        let sandbox = load_rules(old.file(), &interrupt, &mut self.rules.snapshot)?;
        self.adjust(fit(&self.state.ledger, &sandbox, Occasion::Edit)?);
        // A save that is mended, or is taken back, was no version of the rules.
        let was_slip = !self.earlier_rules.is_empty()
            && self.rules.sandbox.warnings().len() > sandbox.warnings().len();
        if !was_slip && old.edition != sandbox.ruleset().edition {
            self.earlier_rules.push(old);
            self.earlier_rules.drain(..self.earlier_rules.len().saturating_sub(EARLIER_RULES));
        }
        self.rules.sandbox = sandbox;
        Ok(())
    }
}
