//! Starts a game, or continues a saved one.

use std::path::PathBuf;
use std::sync::Arc;

use super::{NoticeKind, Rules, Timeline};
use crate::command::Format;
use crate::files::{Edition, Files, Reference, Stack};
use crate::odds::Progress;
use crate::problem::{Cause, Problem, Problems};
use crate::ruleset::{Ruleset, catalogue};
use crate::sandbox::Interrupt;
use crate::save::{Journal, Saving};
use crate::spelling::quoted;

const DEFAULT_RULESET: &str = "liberi-gothica";

/// How to open a [`Game`](crate::Game).
#[derive(Clone, Default)]
pub struct Options {
    /// A path, or the name of a ruleset. Otherwise the saved game's own, or the default.
    pub ruleset: Option<String>,
    /// More rulesets to stack on that one, in order. With `-` before it, one keeps its place and
    /// is switched off.
    pub house_rules: Vec<String>,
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
    /// The rules that it names, or else the default.
    pub(crate) fn stack(&self) -> Result<Stack, Problem> {
        catalogue::find_all(&self.files, self.ruleset_or_default(), &self.house_rules)
    }

    fn ruleset_or_default(&self) -> &str {
        self.ruleset.as_deref().unwrap_or(DEFAULT_RULESET)
    }

    fn named_stack(&self) -> Result<Option<Stack>, Problem> {
        (self.ruleset.is_some() || !self.house_rules.is_empty()).then(|| self.stack()).transpose()
    }

    /// The line that would swap to its rules.
    fn swap_line(&self) -> String {
        let names = self.house_rules.iter().map(|name| format!(" {}", quoted(name)));
        format!("ruleset {}{}", quoted(self.ruleset_or_default()), names.collect::<String>())
    }
}

pub(super) fn open_timeline(
    options: &Options,
    notices: &mut Vec<NoticeKind>,
) -> Result<(Timeline, Rules), Problems> {
    let Options { files, interrupt, .. } = options;
    let rules_of = |edition: &Edition| {
        let named = || Rules::load(&options.named_stack().ok()??, interrupt).ok();
        let rules = Rules::recorded(files, edition, &[], interrupt).ok().or_else(named)?;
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
        rules = Rules::load(&options.stack()?, interrupt)?;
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
    let (mut named, line) = (options.named_stack()?, options.swap_line());
    let mut own = Rules::recorded(files, &then, &[], interrupt);
    if let (Err(why), Some(stack)) = (&own, &named)
        && why.first().cause == Cause::Missing
        && let Some(found) = moved_stack(&then, stack, interrupt)
    {
        (own, named) = (Ok(found), None);
    }
    let rules = match (own, named.map(|stack| Rules::load(&stack, interrupt)).transpose()?) {
        (Err(problems), None) => return Err(explain_missing(problems, file)),
        (Ok(own), Some(other)) if !are_same_files(own.ruleset(), other.ruleset()) => {
            // Rules that no longer suit the characters must not bar the way to others.
            timeline.refit(&own.runtime).ok();
            timeline.swap(&line, Some(own.ruleset()), &other.runtime).map(|()| other)?
        }
        (Err(problems), Some(other)) if !is_moved(&then, &problems, &other) => {
            timeline.swap(&line, None, &other.runtime).map(|()| other)?
        }
        (Ok(own), _) | (Err(_), Some(own)) => timeline.refit(&own.runtime).map(|()| own)?,
    };
    let (now, file) = (&rules.ruleset().edition, rules.ruleset().layers.shown());
    if !now.reference.on().eq(then.reference.on()) {
        notices.push(NoticeKind::OtherRules { then: then.reference.to_string(), now: file });
    } else if then.checksum.is_some() && now.checksum != then.checksum {
        notices.push(NoticeKind::EditedRules(file));
    }
    Ok(rules)
}

/// What is switched off makes no difference.
fn are_same_files(one: &Ruleset, other: &Ruleset) -> bool {
    let [one, other] = [one, other].map(|it| it.layers.all().iter().map(|layer| &layer.file));
    one.eq(other)
}

/// A saved game's stack, if all that the user has named is part of it, and shows where it has gone.
fn moved_stack(then: &Edition, named: &Stack, interrupt: &Interrupt) -> Option<Rules> {
    let Reference::Stack(_) = then.reference else { return None };
    let files = Vec::from_iter(named.members().iter().map(|it| it.file.clone()));
    let rules = Rules::recorded(named.files(), then, &files, interrupt).ok()?;
    named.on().all(|file| rules.ruleset().layers.layer_of(file).is_some()).then_some(rules)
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
