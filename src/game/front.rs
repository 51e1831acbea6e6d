//! A game as other programs see it: a front over its parts.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::history::saved_games::GamesFolder;
use super::opening::open_timeline;
use super::questions::analysis::Questions;
use super::state::sheets::{roster, whole_sheet};
use super::{
    ActiveRules, Log, Notice, NoticeKind, Options, Player, Roster, SavedGames, Sheet, Timeline,
    unused_in_lists,
};
use crate::command::{Completions, Export, NameScope, join_arguments};
use crate::files::{Files, Stack};
use crate::problem::{Problem, Problems};
use crate::ruleset::Ruleset;
use crate::sandbox::with_stack;
use crate::save::Saving;
use crate::vm::Runtime;
use crate::world::{Name, Owner, World};

/// Characters, dice and history under one ruleset, driven by lines of the command language.
///
/// A game stays on the thread that opened it.
pub struct Game {
    pub(crate) rules: ActiveRules,
    pub(crate) timeline: Timeline,
    pub(crate) questions: Questions,
    pub(crate) games: GamesFolder,
    pub(crate) player: Option<Rc<dyn Player>>,
}

impl Game {
    /// Opens a game, and tells of anything that the user should know about it.
    pub fn open(options: Options) -> Result<(Self, Vec<Notice>), Problems> {
        let mut notices = Vec::new();
        let (timeline, rules) = with_stack(|| open_timeline(&options, &mut notices))?;
        let Options { progress, format, chart, utc_offset, .. } = options;
        let export = Export { format, chart, ..Export::default() };
        let questions = Questions { seed: timeline.seed, progress, export };
        let path = match options.saving {
            Saving::NewIn(folder) | Saving::LatestIn(folder) => Some(folder),
            Saving::Off | Saving::File(_) => options.games_folder,
        };
        let (rules, games) = (ActiveRules::new(rules), GamesFolder { path, utc_offset });
        let game = Self { rules, timeline, questions, games, player: None };
        Ok((game, notices.into_iter().map(Notice).collect()))
    }

    /// Loads the rules again if any of their files has changed. Call it before each line for hot
    /// reloading. After a broken save the last good rules stay in force.
    pub fn reload(&mut self) -> Option<Notice> {
        let (old_rules, old_world) = (Arc::clone(self.ruleset()), self.world().clone());
        let mut notice = self.rules.reload(|rules| self.timeline.refit(rules))?;
        if let NoticeKind::Reloaded(.., lost) = &mut notice {
            let known = unused_in_lists(&old_rules, &old_world);
            lost.extend(unused_in_lists(self.ruleset(), self.world()).difference(&known).cloned());
        }
        Some(Notice(notice))
    }

    /// Names the rules that `compare previous` is to use, for a program that does not reload.
    pub(crate) fn set_previous(&mut self, stack: &Stack) -> Result<(), Problems> {
        with_stack(|| self.rules.set_previous(stack))
    }

    /// Warns of any lines in the scripts that will fail if they are reached.
    pub fn warnings(&self) -> Option<Notice> {
        let warnings = with_stack(|| self.runtime().warnings());
        (!warnings.is_empty()).then_some(Notice(NoticeKind::Warnings(warnings)))
    }

    /// The seed that this game's dice come from.
    pub fn seed(&self) -> u64 {
        self.timeline.seed
    }

    /// Names who is asked for real dice, and for decisions.
    pub fn set_player(&mut self, player: Rc<dyn Player>) {
        self.player = Some(player);
    }

    /// The short name of the ruleset in play, such as `liberi-gothica`, or of the stack, such as
    /// `liberi-gothica+gritty+heroic`.
    pub fn ruleset_name(&self) -> String {
        self.ruleset().layers.label()
    }

    /// The folders in which a saved file may call for [`reload`](Self::reload).
    pub fn folders(&self) -> Vec<PathBuf> {
        self.rules.folders()
    }

    /// What Tab could complete, as the game now stands.
    pub fn completions(&self) -> Completions {
        Completions::new(self.ruleset(), self.world())
    }

    /// Joins a program's arguments into a line, putting back the quotes that a shell took off.
    pub fn line_from(&self, arguments: &[String]) -> String {
        join_arguments(arguments, self.scope())
    }

    pub(crate) fn runtime(&self) -> &Runtime {
        self.rules.runtime()
    }

    pub(crate) fn ruleset(&self) -> &Arc<Ruleset> {
        self.runtime().ruleset()
    }

    pub(crate) fn files(&self) -> &Files {
        self.ruleset().files()
    }

    pub(crate) fn world(&self) -> &World {
        &self.timeline.state().world
    }

    pub(crate) fn scope(&self) -> NameScope<'_> {
        NameScope { ruleset: self.ruleset(), world: self.world() }
    }

    pub(crate) fn sheet(&self, owner: &Owner) -> Result<Sheet, Problem> {
        whole_sheet(self.runtime(), self.timeline.state(), owner)
    }

    pub(crate) fn roster(&self, names: Option<Vec<Name>>) -> Result<Roster, Problem> {
        roster(self.runtime(), self.world(), names)
    }

    pub(crate) fn log(&self, count: usize) -> Log {
        Log::of(self.timeline.history(), count)
    }

    /// How many commands can be undone, and how many redone.
    pub(crate) fn done_and_undone(&self) -> (usize, usize) {
        let history = self.timeline.history();
        (history.done, history.undone().len())
    }

    pub(crate) fn saved_games(&self) -> Result<SavedGames, Problem> {
        self.games.list(&self.timeline, self.runtime())
    }

    pub(crate) fn saved_in(&self) -> Option<String> {
        self.timeline.journal.as_ref()?.file()
    }
}
