//! Runs the tests that authors write in YAML.

mod expectations;
mod figures;
mod matching;

use std::sync::Arc;

use self::expectations::{LineOutput, StepChecker};
use crate::command::{Export, NameScope, Request, TestChoice, Verb, split_words};
use crate::game::{Fitted, Played, read_sweep};
use crate::odds::{Analyst, Approach};
use crate::problem::{Cause, Problem, Problems};
use crate::ruleset::{AsValue, Layer, RuleTest, Ruleset, StepSpec, add_characters, read_tests};
use crate::vm::Runtime;
use crate::yaml::{Node, placed};

const MOST_TIMES: i64 = 1_000;
const MOST_CELLS: u64 = 30;
const MOST_FAILURES: usize = 1_000;
pub(super) const MOST_EMPTY: usize = 10;
/// For one test and for all of them, in the units of `Sandbox::work`.
const MOST_WORK_EACH: u64 = 5_000_000_000;
const MOST_WORK: u64 = 30_000_000_000;

#[derive(Debug)]
pub(crate) struct TestReport {
    pub ruleset: String,
    /// Whether these are the base's tests, in which a failure is a change and not a fault.
    pub of_base: bool,
    pub runs: Vec<TestRun>,
    /// How many tests were left, after a limit was reached.
    pub abandoned: usize,
}

#[derive(Debug)]
pub(crate) struct TestRun {
    pub name: String,
    pub failures: Vec<Problem>,
    /// What the line that failed did.
    pub played: Option<Played>,
}

impl TestReport {
    pub fn failed(&self) -> impl Iterator<Item = &TestRun> {
        self.runs.iter().filter(|run| !run.failures.is_empty())
    }

    pub fn passed(&self) -> bool {
        self.abandoned == 0 && (self.of_base || self.failed().next().is_none())
    }
}

pub(crate) fn run_tests(
    runtime: &Runtime,
    TestChoice { of_base, wanted }: TestChoice,
) -> Result<TestReport, Problems> {
    let mut tests = find_tests(runtime.ruleset(), of_base)?;
    tests.retain(|test| test.name.to_lowercase().contains(&wanted));
    if tests.is_empty() {
        return Err(Problem::new(format!("no test has `{wanted}` in its name")).into());
    }
    let ruleset = runtime.ruleset().layers.label();
    let mut report = TestReport { ruleset, of_base, runs: Vec::new(), abandoned: tests.len() };
    let (mut work, mut failures) = (0, 0);
    for test in &tests {
        let mut run = TestRun { name: test.name.clone(), failures: Vec::new(), played: None };
        if let Err(problems) = run_test(runtime, test, &mut run.played, &mut work) {
            run.failures = problems.all().to_vec();
        }
        runtime.interrupt().check()?;
        let out_of_budget = run.failures.iter().any(|problem| problem.cause == Cause::Limit);
        failures += run.failures.len();
        report.runs.push(run);
        report.abandoned -= 1;
        if out_of_budget || work > MOST_WORK || failures > MOST_FAILURES {
            break;
        }
    }
    Ok(report)
}

fn find_tests(ruleset: &Ruleset, of_base: bool) -> Result<Vec<RuleTest>, Problems> {
    let layers = &ruleset.layers;
    let (own, bases): (Vec<&Layer>, Vec<&Layer>) =
        layers.all().iter().partition(|it| layers.is_chosen(it));
    let (mut tests, mut problems) = (Vec::new(), Vec::new());
    for layer in if of_base { &bases } else { &own } {
        let has_rivals = !of_base && own.len() > 1;
        let whose = if has_rivals { layers.short_name(layer) + ": " } else { String::new() };
        let named = |test: RuleTest| RuleTest { name: format!("{whose}{}", test.name), ..test };
        tests.extend(read_tests(layer, &mut problems).into_iter().map(named));
    }
    Problems::check(problems)?;
    let (name, add) = (&ruleset.name, "add some under `tests:`");
    let problem = match (of_base, bases.is_empty()) {
        _ if !tests.is_empty() => return Ok(tests),
        (true, true) => Problem::new(format!("{name} extends nothing, so it has no base")),
        (true, false) => Problem::new(format!("the base of {name} has no tests")),
        (false, true) => Problem::new(format!("{name} has no tests")).with_help(add),
        (false, false) => Problem::new(format!("{name} has no tests of its own"))
            .with_help(format!("{add}; `test --base` shows which of its base's it changes")),
    };
    Err(problem.into())
}

/// The problem with a test that could never fail.
pub(super) fn never_fails(test: &RuleTest) -> Option<Problem> {
    let expects = |step: &StepSpec| {
        let listed = !step.results.is_empty() || !step.fields.is_empty() || !step.mean.is_empty();
        let stops = step.refused.is_some() || step.error.is_some();
        let says = step.says.as_ref().is_some_and(|words| !words.is_empty());
        let is_figure = |it: &Node| it.entries().is_none_or(|each| !each.is_empty());
        listed || stops || says || step.chance.values().any(is_figure)
    };
    (!test.spec.steps.iter().any(expects)).then(|| {
        Problem::new("this test expects nothing")
            .with_help("write a step as `do: LINE`, with `results`, `fields`, `refused`, `mean` or `chance`")
            .at(test.document.key_place(&test.path))
    })
}

fn run_test(
    runtime: &Runtime,
    test: &RuleTest,
    played: &mut Option<Played>,
    work: &mut u64,
) -> Result<(), Problems> {
    never_fails(test).map_or(Ok(()), Err)?;
    let own = with_own_settings(runtime, test)?;
    let runtime = own.as_ref().unwrap_or(runtime);
    let start = runtime.work();
    let mut state = starting_state(runtime, test)?;
    for (index, step) in test.spec.steps.iter().enumerate() {
        let checker =
            StepChecker { runtime, step, document: &test.document, path: test.step_path(index) };
        let times = step.times.unwrap_or(1);
        if !(1..=MOST_TIMES).contains(&times) {
            let problem = Problem::new("`times` is a number from 1 to 1,000");
            return Err(checker.fault(&["times"], problem).into());
        }
        let mut run = |state: &mut Fitted| {
            let before = runtime.work();
            let seen = run_line(runtime, &step.line, state);
            *work += runtime.work() - before;
            match runtime.work() - start > MOST_WORK_EACH {
                true => Err(Problem::caused(Cause::Limit, "this test runs for too long")
                    .with_help("split it, or lower its `times`")),
                false => seen,
            }
        };
        for _ in 1..times {
            run(&mut state).map_err(|problem| checker.unexpected(problem))?;
        }
        let seen = run(&mut state);
        let failures = checker.check(&seen, &state.world);
        if let (Ok(LineOutput::Played(last)), false) = (seen, failures.is_empty()) {
            *played = Some(*last);
        }
        Problems::check(failures)?;
    }
    Ok(())
}

fn starting_state(runtime: &Runtime, test: &RuleTest) -> Result<Fitted, Problems> {
    let (ruleset, path, mut findings) = (runtime.ruleset(), test.path.key("characters"), vec![]);
    let mut world = ruleset.samples.clone();
    add_characters(ruleset, &test.spec.characters, &path, &mut world, &mut findings);
    Problems::check(placed(findings, |_| &test.document))?;
    Ok(Fitted::of(&world, runtime)?)
}

fn with_own_settings(runtime: &Runtime, test: &RuleTest) -> Result<Option<Runtime>, Problem> {
    if test.spec.settings.is_empty() {
        return Ok(None);
    }
    let mut ruleset = Ruleset::clone(runtime.ruleset());
    for (name, node) in &test.spec.settings {
        let value = ruleset.settings.find(name, "setting").and_then(|_| node.guess());
        let place = || test.document.key_place(&test.path.key("settings").key(name));
        ruleset.settings.insert(name, value.map_err(|problem| problem.or_at(place))?);
    }
    Ok(Some(Runtime::again(&Arc::new(ruleset), runtime.interrupt())))
}

fn run_line(runtime: &Runtime, line: &str, state: &mut Fitted) -> Result<LineOutput, Problem> {
    let words = split_words(line)?;
    let scope = NameScope { ruleset: runtime.ruleset(), world: &state.world };
    match words.split_first() {
        Some((_, rest)) if scope.verb(&words) == Some(Verb::Odds) && !rest.is_empty() => {
            let Request { words: rest, approach, .. } = Request::read(rest, Export::default())?;
            if matches!(approach, Approach::Effort(11..) | Approach::Runs(1_000_001..))
                || rest.is_empty()
            {
                let message = "a test asks a question with at most `--effort 10` or a million runs";
                return Err(Problem::new(message));
            }
            let sweep = read_sweep(&rest, runtime, state)?;
            let cells = sweep.axes.iter().map(|axis| axis.values.len() as u64).product::<u64>();
            if cells > MOST_CELLS || cells > 1 && approach != Approach::Usual {
                let message = "a test's sweep may have 30 answers, and no `--effort` or `--runs`";
                return Err(Problem::new(message));
            }
            let runs = if let Approach::Runs(runs) = approach { runs } else { 1 };
            let longest_run = 10 * Analyst::UNATTENDED.longest_run / runs;
            // Each cell is answered here, so that its work counts against the test.
            let analyst = Analyst { approach, longest_run, is_alone: true, ..Analyst::UNATTENDED };
            Ok(LineOutput::Odds(Box::new(analyst.study(runtime, &sweep)?)))
        }
        _ => Ok(LineOutput::Played(state.play(&words, runtime)?.into())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{Files, built_in_names};
    use crate::game::Rules;
    use crate::odds::Subject;
    use crate::ruleset::catalogue;
    use crate::sandbox::Interrupt;

    /// Checks that the odds of a line, which the VM finds, include what Rhai has just played.
    fn check_against_odds(
        runtime: &Runtime,
        line: &str,
        before: &Fitted,
        seen: Result<LineOutput, Problem>,
    ) -> bool {
        let mut words = split_words(line).unwrap();
        words.retain(|word| !word.text().starts_with("dice="));
        let Ok(question) = read_sweep(&words, runtime, before) else {
            return false;
        };
        let odds = match Analyst::UNATTENDED.study(runtime, &question) {
            Ok(mut study) => study.cells.remove(0),
            Err(problem) => {
                assert!(problem.cause == Cause::Mistake && seen.is_err(), "{line}: {problem}");
                return true;
            }
        };
        match seen {
            Ok(LineOutput::Played(played)) if odds.is_exact() => {
                let Played { results, changes, .. } = &*played;
                let results = results.iter().map(|(name, it)| (Subject::Result(name.clone()), it));
                let changes = changes
                    .iter()
                    .map(|it| (Subject::Field(it.owner.clone(), it.field.clone()), &it.to));
                for (subject, value) in results.chain(changes) {
                    // A change names an item's stat as it does a field.
                    let found = odds.about(&subject).or_else(|| odds.field(&subject.to_string()));
                    let chance = found.map_or(0.0, |field| field.chance(value));
                    assert!(chance > 0.0, "{line}: {subject} is never {value}");
                }
            }
            Err(problem) => assert!(
                odds.refusals.iter().any(|(why, _)| *why == problem.message),
                "{line}: {problem}"
            ),
            Ok(_) => return false,
        }
        true
    }

    #[test]
    fn the_vm_agrees_with_every_line_that_a_shipped_test_plays() {
        let mut checked = 0;
        for name in built_in_names() {
            let stack = catalogue::find(&Files::in_memory(), &name).unwrap();
            let runtime = Rules::load(&stack, &Interrupt::default()).unwrap().runtime;
            for test in read_tests(runtime.ruleset().layers.top(), &mut Vec::new()) {
                let own = with_own_settings(&runtime, &test).unwrap();
                let runtime = own.as_ref().unwrap_or(&runtime);
                let mut state = starting_state(runtime, &test).unwrap();
                for step in test.spec.steps.iter().filter(|step| !step.line.starts_with("odds")) {
                    for _ in 0..step.times.unwrap_or(1) {
                        let before = state.clone();
                        let seen = run_line(runtime, &step.line, &mut state);
                        let is_single = !step.line.contains(';');
                        checked += usize::from(
                            is_single && check_against_odds(runtime, &step.line, &before, seen),
                        );
                    }
                }
            }
        }
        assert!(checked > 1_000, "only {checked} lines were checked");
    }
}
