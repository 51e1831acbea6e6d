//! Starts a game, or continues a saved one.

use std::path::PathBuf;
use std::sync::Arc;

use super::{NoticeKind, Rules, Timeline};
use crate::command::Format;
use crate::files::{Edition, Files, Reference};
use crate::odds::Progress;
use crate::problem::{Cause, Problem, Problems};
use crate::sandbox::Interrupt;
use crate::save::{Journal, Saving};
use crate::spelling::quoted;

const DEFAULT_RULESET: &str = "liberi-gothica";

/// How to open a [`Game`](crate::Game).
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

pub(super) fn open_timeline(
    options: &Options,
    notices: &mut Vec<NoticeKind>,
) -> Result<(Timeline, Rules), Problems> {
    let Options { files, interrupt, .. } = options;
    let rules_of = |edition: &Edition| {
        let named = || Rules::named(files, options.ruleset.as_deref()?, interrupt).ok();
        let rules = Rules::recorded(files, edition, interrupt).ok().or_else(named)?;
        Some(Arc::clone(rules.ruleset()))
    };
    let (journal, saved) = Journal::open(files, &options.saving, &rules_of)?.unzip();
    let path = journal.as_ref().and_then(Journal::file);
    if journal.as_ref().is_some_and(Journal::is_torn) {
        notices.extend(path.clone().map(NoticeKind::Recovered));
    }
    let (mut timeline, rules);
    if let (Some(saved), Some(path)) = (saved.flatten(), &path) {
        notices.push(NoticeKind::Resumed { file: path.clone(), commands: saved.history.done });
        timeline = Timeline::resume(saved, journal);
        rules = resume(options, &mut timeline, path, notices)?;
    } else {
        notices.extend(path.map(NoticeKind::Begun));
        rules = Rules::named(files, options.ruleset_or_default(), interrupt)?;
        timeline = Timeline::begin(options.seed, &rules.runtime, journal)?;
    }
    timeline.journal.as_mut().map(Journal::mend).transpose()?;
    Ok((timeline, rules))
}

/// Does what a game left open would have: reloads its own rules, then swaps to any others.
fn resume(
    options: &Options,
    timeline: &mut Timeline,
    file: &str,
    notices: &mut Vec<NoticeKind>,
) -> Result<Rules, Problems> {
    let (then, Options { files, interrupt, .. }) = (timeline.state().ledger.rules.clone(), options);
    let chosen = options.ruleset.as_ref().map(|name| Rules::named(files, name, interrupt));

    let line = format!("ruleset {}", quoted(options.ruleset_or_default()));
    let rules = match (Rules::recorded(files, &then, interrupt), chosen.transpose()?) {
        (Err(problems), None) => return Err(explain_missing(problems, file)),
        (Ok(own), Some(other)) if own.ruleset().edition != other.ruleset().edition => {
            // Rules that no longer suit the characters must not bar the way to others.
            timeline.refit(&own.runtime).ok();
            timeline.swap(&line, Some(own.ruleset()), &other.runtime).map(|()| other)?
        }
        (Err(problems), Some(other)) if !is_moved(&then, &problems, &other) => {
            timeline.swap(&line, None, &other.runtime).map(|()| other)?
        }
        (Ok(own), _) | (Err(_), Some(own)) => timeline.refit(&own.runtime).map(|()| own)?,
    };
    let (now, file) = (&rules.ruleset().edition, rules.ruleset().file().shown());
    if now.reference != then.reference {
        notices.push(NoticeKind::OtherRules { then: then.reference.to_string(), now: file });
    } else if then.checksum.is_some() && now.checksum != then.checksum {
        notices.push(NoticeKind::EditedRules(file));
    }
    Ok(rules)
}

/// Whether rules that were named in the place of missing ones are the same ones, moved.
fn is_moved(missing: &Edition, why: &Problems, named: &Rules) -> bool {
    let named = &named.ruleset().edition;
    let is_file = matches!(named.reference, Reference::File(_));
    let is_namesake = is_file && missing.reference.name() == named.reference.name();
    why.first().cause == Cause::Missing && (missing.checksum == named.checksum || is_namesake)
}

fn explain_missing(problems: Problems, game: &str) -> Problems {
    let missing = problems.first();
    if missing.cause != Cause::Missing {
        return problems;
    }
    let message = format!("the ruleset of {game} is missing: {missing}");
    Problem { message, ..missing.clone() }.into()
}
