//! Starts a game, or continues a saved one.

use std::path::PathBuf;
use std::sync::Arc;

use super::fitting::{Fitted, Occasion, fit, swapped};
use super::in_progress::Game;
use super::notice::{Notice, NoticeKind};
use super::rules::Rules;
use crate::command::{Export, Format};
use crate::files::{Edition, Files, Reference};
use crate::odds::Progress;
use crate::problem::{Cause, Problem, Problems};
use crate::sandbox::{Interrupt, with_stack};
use crate::save::{History, Journal, Ledger, Record, Saved, Saving};
use crate::spelling::quoted;

const DEFAULT_RULESET: &str = "liberi-gothica";

/// How to open a [`Game`].
#[derive(Clone, Default)]
pub struct Options {
    /// A path, or the name of a ruleset. Otherwise the saved game's own, or the default.
    pub ruleset: Option<String>,
    /// The seed of a new game's dice. A saved game keeps its own.
    pub seed: u64,
    /// Where to record the game.
    pub saving: Saving,
    /// Where `games` looks and keeps named games, if `saving` names no folder.
    pub games_folder: Option<PathBuf>,
    /// How many seconds the user's clock is ahead of UTC, for the dates of saved games.
    pub utc_offset: i32,
    /// Where every path leads.
    pub files: Files,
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
    pub(crate) fn ruleset_or_default(&self) -> &str {
        self.ruleset.as_deref().unwrap_or(DEFAULT_RULESET)
    }
}

/// The rules that a saved game goes on under.
enum Resumption {
    Own(Rules),
    /// Its own, and then others.
    Swap(Rules, Box<Rules>),
    /// Others, since its own cannot be read.
    Replacement(Rules),
}

impl Game {
    /// Opens a game, and tells of anything that the user should know about it.
    pub fn open(options: Options) -> Result<(Self, Vec<Notice>), Problems> {
        with_stack(|| {
            let rules_of = |edition: &Edition| {
                let named = || {
                    Rules::named(&options.files, options.ruleset.as_deref()?, &options.interrupt)
                        .ok()
                };
                let rules = Rules::recorded(&options.files, edition, &options.interrupt)
                    .ok()
                    .or_else(named)?;
                Some(Arc::clone(rules.sandbox.ruleset()))
            };
            let (journal, saved) =
                Journal::open(&options.files, &options.saving, &rules_of)?.unzip();
            let path = journal.as_ref().and_then(Journal::file);
            let is_torn = journal.as_ref().is_some_and(Journal::is_torn);
            let mut notices =
                Vec::from_iter(path.clone().filter(|_| is_torn).map(NoticeKind::Recovered));
            let mut game = match (saved.flatten(), path) {
                (Some(saved), Some(path)) => {
                    Self::resume(options, journal, saved, path, &mut notices)?
                }
                (_, path) => {
                    notices.extend(path.map(NoticeKind::Begun));
                    Self::begin(options, journal)?
                }
            };
            game.journal.iter_mut().try_for_each(Journal::mend)?;
            Ok((game, notices.into_iter().map(Notice).collect()))
        })
    }

    /// Warns of any lines in the scripts that will fail if they are reached.
    pub fn warnings(&self) -> Option<Notice> {
        let warnings = with_stack(|| self.rules.sandbox.warnings());
        (!warnings.is_empty()).then_some(Notice(NoticeKind::Warnings(warnings)))
    }

    /// The seed that this game's dice come from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    fn new(options: Options, rules: Rules, history: History, state: Fitted) -> Self {
        Self {
            rules,
            earlier_rules: Vec::new(),
            state,
            seed: options.seed,
            history,
            journal: None,
            player: None,
            progress: options.progress,
            export: Export { format: options.format, chart: options.chart, ..Export::default() },
            games_folder: match options.saving {
                Saving::NewIn(folder) | Saving::LatestIn(folder) => Some(folder),
                Saving::Off | Saving::File(_) => options.games_folder,
            },
            utc_offset: options.utc_offset,
        }
    }

    fn begin(options: Options, mut journal: Option<Journal>) -> Result<Self, Problems> {
        let rules = Rules::named(&options.files, options.ruleset_or_default(), &options.interrupt)?;
        let state = Fitted::start(&rules.sandbox)?;
        let (edits, mut history) =
            (state.ledger.edits_since(&Ledger::default()), History::default());
        if let Some(journal) = &mut journal {
            journal.begin(options.seed, &edits)?;
        }
        history.push(Record::Adjust(edits));
        Ok(Self { journal, ..Self::new(options, rules, history, state) })
    }

    /// Does what a game left open would have: reloads its own rules, then swaps to any others.
    fn resume(
        options: Options,
        journal: Option<Journal>,
        Saved { seed, history, ledger }: Saved,
        file: String,
        notices: &mut Vec<NoticeKind>,
    ) -> Result<Self, Problems> {
        let (then, Options { files, interrupt, .. }) = (ledger.rules.clone(), &options);
        let chosen = options.ruleset.as_ref().map(|name| Rules::named(files, name, interrupt));
        let edition = |rules: &Rules| rules.sandbox.ruleset().edition.clone();
        let resumption = match (Rules::recorded(files, &then, interrupt), chosen.transpose()?) {
            (Err(problems), None) => return Err(explain_missing(problems, &file)),
            (Ok(own), Some(other)) if edition(&own) != edition(&other) => {
                Resumption::Swap(own, Box::new(other))
            }
            (Ok(own), _) => Resumption::Own(own),
            (Err(problems), Some(other)) => {
                match problems.first().cause == Cause::Missing && is_moved(&then, &edition(&other))
                {
                    true => Resumption::Own(other),
                    false => Resumption::Replacement(other),
                }
            }
        };
        notices.push(NoticeKind::Resumed { file, commands: history.done });
        let line = format!("ruleset {}", quoted(options.ruleset_or_default()));
        let (options, closed) =
            (Options { seed, ..options }, Fitted { ledger, ..Fitted::default() });
        let open = |rules| Self { journal, ..Self::new(options, rules, history, closed) };
        let game = match resumption {
            Resumption::Own(own) => {
                let mut game = open(own);
                game.adjust(fit(&game.state.ledger, game.sandbox(), Occasion::Edit)?);
                game
            }
            Resumption::Swap(own, other) => {
                let (from, mut game) = (Arc::clone(own.sandbox.ruleset()), open(own));
                // Rules that no longer suit the characters must not bar the way to others.
                if let Ok(state) = fit(&game.state.ledger, game.sandbox(), Occasion::Edit) {
                    game.adjust(state);
                }
                game.swap(&line, Some(&from), *other)?;
                game
            }
            Resumption::Replacement(other) => {
                let mut game = open(other);
                game.commit(&line, swapped(&game.state.ledger, game.sandbox(), None)?)?;
                game
            }
        };
        let (now, file) = (&game.ruleset().edition, game.ruleset().file().shown());
        if now.reference != then.reference {
            notices.push(NoticeKind::OtherRules { then: then.reference.to_string(), now: file });
        } else if then.checksum.is_some() && now.checksum != then.checksum {
            notices.push(NoticeKind::EditedRules(file));
        }
        Ok(game)
    }
}

/// Whether rules that were named in the place of missing ones are the same ones, moved.
fn is_moved(missing: &Edition, named: &Edition) -> bool {
    let is_file = matches!(named.reference, Reference::File(_));
    missing.checksum == named.checksum
        || is_file && missing.reference.name() == named.reference.name()
}

fn explain_missing(problems: Problems, game: &str) -> Problems {
    let missing = problems.first();
    if missing.cause != Cause::Missing {
        return problems;
    }
    let message = format!("the ruleset of {game} is missing: {missing}");
    Problem { message, ..missing.clone() }.into()
}
