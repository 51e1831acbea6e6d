//! What a game holds.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::fitting::Fitted;
use super::query::Player;
use super::rules::Rules;
use crate::command::{Command, Completions, Export, Word, join_arguments, read_command};
use crate::files::Files;
use crate::odds::Progress;
use crate::problem::Problem;
use crate::ruleset::Ruleset;
use crate::sandbox::Interrupt;
use crate::save::{Aside, History, Journal};
use crate::vm::Runtime;
use crate::world::{Owner, World};

/// Characters, dice and history under one ruleset, driven by lines of the command language.
///
/// A game stays on the thread that opened it.
pub struct Game {
    pub(super) rules: Rules,
    /// The rules before each of the last few reloads, oldest first, for `compare previous`.
    pub(super) earlier_rules: Vec<Arc<Ruleset>>,
    pub(super) state: Fitted,
    pub(super) seed: u64,
    pub(super) history: History,
    pub(super) journal: Option<Journal>,
    pub(super) player: Option<Rc<dyn Player>>,
    pub(super) progress: Option<Progress>,
    pub(super) export: Export,
    pub(super) games_folder: Option<PathBuf>,
    pub(super) utc_offset: i32,
}

impl Game {
    /// Names who is asked for real dice, and for decisions.
    pub fn set_player(&mut self, player: Rc<dyn Player>) {
        self.player = Some(player);
    }

    /// The short name of the ruleset in play, such as `liberi-gothica`.
    pub fn ruleset_name(&self) -> String {
        self.ruleset().file().stem()
    }

    /// The path of its file, or its name if it is built in.
    pub fn ruleset_path(&self) -> String {
        let file = self.ruleset().file();
        if file.is_built_in() { file.stem() } else { file.shown() }
    }

    /// The folders in which a saved file may call for [`reload`](Self::reload).
    pub fn folders(&self) -> Vec<PathBuf> {
        self.rules.snapshot.folders()
    }

    /// What Tab could complete, as the game now stands.
    pub fn completions(&self) -> Completions {
        Completions::new(self.ruleset(), self.world())
    }

    /// Joins a program's arguments into a line, putting back the quotes that a shell took off.
    pub fn line_from(&self, arguments: &[String]) -> String {
        join_arguments(arguments, self.world())
    }

    pub(crate) fn ruleset(&self) -> &Arc<Ruleset> {
        self.rules.sandbox.ruleset()
    }

    pub(crate) fn files(&self) -> &Files {
        self.ruleset().file().files()
    }

    pub(crate) fn interrupt(&self) -> &Interrupt {
        self.rules.sandbox.interrupt()
    }

    pub(crate) fn sandbox(&self) -> &Runtime {
        &self.rules.sandbox
    }

    /// `words` is not empty.
    pub(crate) fn read(&self, words: &[Word]) -> Result<Option<Command>, Problem> {
        read_command(words, self.ruleset(), self.world(), &self.export)
    }

    /// How many commands can be undone, and how many redone.
    pub(crate) fn done_and_undone(&self) -> (usize, usize) {
        (self.history.done, self.history.entries.len() - self.history.done)
    }

    pub(crate) fn saved_in(&self) -> Option<String> {
        self.journal.as_ref()?.file()
    }

    pub(crate) fn world(&self) -> &World {
        &self.state.world
    }

    pub(super) fn aside(&self, owner: &Owner) -> Vec<Aside> {
        self.state.ledger.aside(owner, self.ruleset())
    }
}
