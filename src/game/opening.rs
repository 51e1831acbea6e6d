//! Starts a game, or continues a saved one.

use std::path::PathBuf;

use super::fitting::settled;
use super::history::{History, Record};
use super::journal::{Journal, Saved};
use super::reload::{News, Notice};
use super::rules::Rules;
use super::{Export, Format, Game};
use crate::odds::Progress;
use crate::problem::{Problem, Problems};
use crate::ruleset::{catalogue, shown};
use crate::sandbox::{Interrupt, with_stack};
use crate::world::{World, quoted};

const DEFAULT_RULESET: &str = "liberi-gothica";

/// Where a game's commands are recorded.
#[derive(Clone, Debug, Default)]
pub enum Saving {
    /// Nowhere.
    #[default]
    Off,
    /// In this file, continuing the game that is in it, if any.
    File(PathBuf),
    /// In a new file in this folder, made when there is first a command to record.
    NewIn(PathBuf),
    /// In the file in this folder that was played most recently.
    LatestIn(PathBuf),
}

/// How to open a [`Game`].
#[derive(Clone, Default)]
pub struct Options {
    /// A path, or the name of a ruleset. Otherwise the saved game's own, or the default.
    pub ruleset: Option<String>,
    /// The seed of a new game's dice. A saved game keeps its own.
    pub seed: u64,
    /// Where to record the game.
    pub saving: Saving,
    /// Stops a command that is running.
    pub interrupt: Interrupt,
    /// Hears how long odds are getting on.
    pub progress: Option<Progress>,
    /// How odds are written, where the line does not say.
    pub format: Format,
    /// Where odds are drawn, where the line does not say.
    pub chart: Option<PathBuf>,
}

impl Options {
    pub(super) fn ruleset_or_default(&self) -> &str {
        self.ruleset.as_deref().unwrap_or(DEFAULT_RULESET)
    }
}

impl Game {
    /// Opens a game, and tells of anything that the user should know about it.
    pub fn open(options: Options) -> Result<(Self, Vec<Notice>), Problems> {
        with_stack(|| {
            let (journal, saved) = Journal::open(&options.saving)?;
            let mut news =
                Vec::from_iter(journal.as_ref().and_then(Journal::torn).map(News::Recovered));
            let game = match saved {
                Some(saved) => Self::resume(options, journal, saved, &mut news)?,
                None => Self::begin(options, journal)?,
            };
            Ok((game, news.into_iter().map(Notice).collect()))
        })
    }

    /// Warns of any lines in the scripts that will fail if they are reached.
    pub fn warnings(&self) -> Option<Notice> {
        let doubts = with_stack(|| self.rules.sandbox.doubts());
        (!doubts.is_empty()).then_some(Notice(News::Doubts(doubts)))
    }

    /// The seed that this game's dice come from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    fn new(options: Options, rules: Rules, history: History, world: World) -> Self {
        Self {
            rules,
            previous: None,
            world,
            seed: options.seed,
            history,
            journal: None,
            player: None,
            progress: options.progress,
            export: Export { format: options.format, chart: options.chart },
        }
    }

    fn begin(options: Options, mut journal: Option<Journal>) -> Result<Self, Problems> {
        let rules = Rules::named(options.ruleset_or_default(), &options.interrupt)?;
        let ruleset = rules.sandbox.ruleset();
        let world = settled(&rules.sandbox, &ruleset.samples)?;
        let samples = world.edits_since(&World::default());
        let mut history =
            History { first_ruleset: ruleset.file().reference(), ..History::default() };
        if let Some(journal) = &mut journal {
            journal.begin(options.seed, &history.first_ruleset, &samples)?;
        }
        history.push(Record::Adjust(samples));
        Ok(Self { journal, ..Self::new(options, rules, history, world) })
    }

    fn resume(
        mut options: Options,
        journal: Option<Journal>,
        saved: Saved,
        news: &mut Vec<News>,
    ) -> Result<Self, Problems> {
        let Saved { path, seed, history, world } = saved;
        let (own, commands) = (history.ruleset().to_owned(), history.done);
        let chosen = options.ruleset.take();
        let file = match &chosen {
            Some(name) => catalogue::find(name)?,
            None => catalogue::find_again(&own).map_err(|problem| {
                Problem::new(format!("the ruleset of {} is missing: {problem}", shown(&path)))
                    .with_help("put it back, or name another with `-r`")
            })?,
        };
        let rules = Rules::from_file(&file, &options.interrupt)?;
        let world_now = settled(&rules.sandbox, &world)?;
        let mut game =
            Self { journal, ..Self::new(Options { seed, ..options }, rules, history, world) };
        match chosen.filter(|_| file.reference() != own) {
            Some(name) => game.record_swap(
                &format!("ruleset {}", quoted(&name)),
                (own, file.reference()),
                world_now,
            )?,
            None => game.adjust(world_now)?,
        }
        if let Some(journal) = &mut game.journal {
            journal.mend()?;
        }

        news.push(News::Resumed { file: path, commands });
        Ok(game)
    }
}
