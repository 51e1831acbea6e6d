//! Finds a ruleset's problems without playing it.

mod possessions;
mod refills;

use std::collections::HashSet;
use std::sync::Arc;

use super::party::sample_party;
use super::testing::{MOST_EMPTY, never_fails};
use crate::dice::Work;
use crate::files::{FileSnapshot, Stack};
use crate::game::load_what_can_be;
use crate::odds::{Experiment, acts, explore, trial};
use crate::problem::{Cause, Problem};
use crate::ruleset::{Accepts, Period, Ruleset, Section, Trigger, read_tests, take_held_cards};
use crate::sandbox::{Act, Interrupt};
use crate::script::hidden_patches;
use crate::step::Step;
use crate::vm::Runtime;
use crate::world::{Value, World};
use crate::yaml::Finding;

const MOST_ACTORS: usize = 8;
const MOST_VARIATIONS: usize = 30;
const TABLE_WORK: u64 = 100_000_000;
const MOST_FAULTS: usize = 50;
/// In the units of `Sandbox::work`.
const MOST_WORK: u64 = 5_000_000_000;

#[derive(Debug, Default)]
pub(crate) struct Lint {
    pub ruleset: String,
    pub problems: Vec<Problem>,
    /// How many lines had their branches followed.
    pub explored: usize,
    /// How many of those had too many branches to follow them all.
    pub unfinished: usize,
    /// Whether there were too many lines to try them all.
    pub gave_up: bool,
}

pub(crate) fn lint_ruleset(stack: &Stack, interrupt: &Interrupt) -> Result<Lint, Problem> {
    let mut lint = Lint { ruleset: stack.reference().name(), ..Lint::default() };
    match load_what_can_be(stack, interrupt, &mut FileSnapshot::default(), &mut lint.problems) {
        Err(problem) => lint.problems.push(problem),
        Ok(runtime) => {
            let playable = lint.problems.is_empty();
            // What is left of a house rule that has lost a clash is not worth inspecting.
            if lint.problems.iter().any(|it| it.cause == Cause::Clash) {
                return Ok(lint);
            }
            lint.problems.extend(runtime.warnings().into_iter().chain(runtime.cautions()));
            let ruleset = runtime.ruleset();
            let findings = missing_rows(ruleset)
                .chain(doubled_cards(ruleset))
                .chain(refills::overfilled(&runtime));
            lint.problems.extend(ruleset.layers.problems(findings.collect()));
            lint.problems.extend(hidden_patches(ruleset));
            lint.ruleset = ruleset.layers.label();
            for layer in ruleset.layers.all().iter().filter(|it| ruleset.layers.is_chosen(it)) {
                let tests = read_tests(layer, &mut lint.problems);
                lint.problems.extend(tests.iter().filter_map(never_fails).take(MOST_EMPTY));
            }
            let known = lint.problems.len();
            let sighted = runtime.sighted_problems(|| {
                if playable && let Err(problem) = lint.follow_branches(&runtime) {
                    lint.problems.push(problem);
                }
            });
            // A fault hides whatever would have come after it.
            if !lint.gave_up && lint.problems.len() == known {
                lint.problems.extend(sighted);
            }
        }
    }
    interrupt.check()?;
    Ok(lint)
}

impl Lint {
    /// Ends early at a script that runs out of time or memory, since others may be as slow to fail.
    fn follow_branches(&mut self, runtime: &Runtime) -> Result<(), Problem> {
        let (ruleset, world) = (runtime.ruleset(), &sample_party(runtime)?.world);

        let (mut failed, mut varied_already) = (Vec::new(), HashSet::new());
        for actor in world.names().take(MOST_ACTORS) {
            let all = acts(ruleset, world, actor);
            for mut act in all.iter().cloned() {
                if failed.len() == MOST_FAULTS || !fill_required(&mut act, runtime) {
                    continue;
                }
                // Skills that share a function would only repeat each other's variations.
                let (_, action) = act.parts(ruleset);
                let is_new = varied_already.insert((action.script.0, &action.function));
                let varied = if is_new { variations(&act, runtime, world) } else { Vec::new() };
                for act in [act].into_iter().chain(varied) {
                    if runtime.work() > MOST_WORK {
                        self.gave_up = true;
                        return Ok(());
                    }
                    if !failed.contains(&(act.skill, act.action)) {
                        let (line, _, experiment) = trial(runtime, world, &act)?;
                        let sound = self.follow(runtime, &line, &experiment, all.len())?;
                        failed.extend((!sound).then_some((act.skill, act.action)));
                    }
                }
            }
        }
        let has_turns = !ruleset.turns.is_by_name() || ruleset.turns.skip.is_some();
        let is_wanted = |trigger: &Trigger| match trigger {
            Trigger::Turn | Trigger::TurnEnd => {
                has_turns || ruleset.hook_index.on(trigger).is_some()
            }
            _ => true,
        };
        for (line, step) in time_passing(ruleset, is_wanted) {
            let mut twice = Experiment::of(world, step.clone());
            if self.follow(runtime, &line, &twice, 1)? {
                twice.given.push(step.into());
                self.follow(runtime, &format!("given {line} then {line}"), &twice, 1)?;
            }
        }
        self.try_possessions(runtime, world, &failed)
    }

    /// Gives whether the line is free of faults.
    fn follow(
        &mut self,
        runtime: &Runtime,
        line: &str,
        experiment: &Experiment,
        peers: usize,
    ) -> Result<bool, Problem> {
        self.explored += 1;
        let mut problem = match explore(runtime, experiment, peers) {
            Ok(finished) => {
                self.unfinished += usize::from(!finished);
                return Ok(true);
            }
            Err(problem) => problem,
        };
        problem.message = format!("`{line}` can fail: {}", problem.message);
        if problem.cause != Cause::Mistake {
            return Err(problem);
        }
        let same_line =
            |known: &Problem| known.location().is_some() && known.location() == problem.location();
        if !self.problems.iter().any(same_line) {
            self.problems.push(problem);
        }
        Ok(false)
    }
}

/// The lines that start a round, a turn and each period, where any of the triggers that go with that is wanted.
fn time_passing(ruleset: &Ruleset, is_wanted: impl Fn(&Trigger) -> bool) -> Vec<(String, Step)> {
    let built_in = [
        ("round", Step::Round, [Trigger::Period(Period::Round), Trigger::RoundEnd]),
        ("turn", Step::Turn(None), [Trigger::Turn, Trigger::TurnEnd]),
    ];
    let built_in = built_in.into_iter().filter(|(.., triggers)| triggers.iter().any(&is_wanted));
    let periods = ruleset.periods.0.iter().filter(|it| is_wanted(&Trigger::Period((*it).clone())));
    let periods = periods.map(|it| (format!("next {}", it.name()), Step::Next(it.clone())));
    built_in.map(|(line, step, _)| (line.to_owned(), step)).chain(periods).collect()
}

/// Totals that a table's own dice can show, and that it has no row for.
fn missing_rows(ruleset: &Ruleset) -> impl Iterator<Item = Finding> {
    let mut work = Work::new(TABLE_WORK);
    ruleset.tables.iter().filter_map(move |table| {
        let totals = table.dice.as_ref()?.distribution_within(&mut work).ok()?;
        work.spend(50 * totals.iter().len() as u64).ok()?;
        let problem =
            totals.iter().find_map(|(total, _)| table.lookup(&Value::Number(total)).err())?;
        Some(Finding::key(Section::Tables.entry(&table.name), problem))
    })
}

/// Cards that the samples start with more often than their deck has them.
fn doubled_cards(ruleset: &Ruleset) -> Option<Finding> {
    let (mut samples, everyone) = (ruleset.samples.clone(), ruleset.samples.owners().collect());
    let doubled = take_held_cards(ruleset, &mut samples, &everyone).err()?;
    Some(Finding::key(Section::Characters.path(), doubled))
}

/// Makes up any required number that has no example, and says whether the action can now run.
fn fill_required(act: &mut Act, runtime: &Runtime) -> bool {
    let (_, action) = act.parts(runtime.ruleset());
    for option in action.options.iter().filter(|option| option.required) {
        if let Accepts::Number { min, max, .. } = option.accepts {
            let number = 1.clamp(min.unwrap_or(i64::MIN), max.unwrap_or(i64::MAX));
            act.given.entry(Arc::clone(&option.name)).or_insert(Value::Number(number));
        }
    }
    act.options(runtime.ruleset()).is_ok()
}

/// The action with each other choice, and each switch, one at a time.
fn variations(act: &Act, runtime: &Runtime, world: &World) -> Vec<Act> {
    let (_, action) = act.parts(runtime.ruleset());
    let listed =
        action.options.iter().filter(|option| !matches!(option.accepts, Accepts::Character));
    let varied = listed.flat_map(|option| {
        let values = option.every_value(world).into_iter().flatten();
        values.filter(|value| *value != option.default).map(|value| {
            let mut varied = act.clone();
            varied.given.insert(Arc::clone(&option.name), value);
            varied
        })
    });
    varied.take(MOST_VARIATIONS).collect()
}
