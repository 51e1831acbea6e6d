//! Checks what a test's line did against what the test expects.

use super::figures::{chance, in_each_cell, mean};
use super::matching::is_expected;
use crate::command::{NameScope, Word, read_field};
use crate::game::Played;
use crate::odds::Study;
use crate::problem::{Cause, Place, Problem, Source, unknown};
use crate::ruleset::{ItemKind, StepSpec, copies_in};
use crate::sandbox::Event;
use crate::step::Settable;
use crate::vm::Runtime;
use crate::world::{Value, World};
use crate::yaml::{Document, KeyPath, Node};

/// The most failures that one step reports.
const MOST_PER_STEP: usize = 10;

pub(super) enum LineOutput {
    Played(Box<Played>),
    Odds(Box<Study>),
}

pub(super) struct StepChecker<'a> {
    pub runtime: &'a Runtime,
    pub step: &'a StepSpec,
    pub document: &'a Document,
    pub path: KeyPath,
}

impl StepChecker<'_> {
    fn place(&self, keys: &[&str]) -> Place {
        self.document.place(&keys.iter().fold(self.path.clone(), |path, key| path.key(key)))
    }

    pub fn fault(&self, keys: &[&str], problem: Problem) -> Problem {
        Problem { place: Some(self.place(keys)), ..problem }
    }

    /// An error or a refusal that the step did not expect.
    pub fn unexpected(&self, mut problem: Problem) -> Problem {
        if problem.is_refusal() {
            let problem = Problem::new(format!("this line was refused: {problem}"));
            return self.fault(&["do"], problem.with_help("if it should be, add `refused: true`"));
        }
        if problem.location().is_none() {
            return self.fault(&["do"], problem);
        }
        problem.callers.push(self.place(&["do"]));
        problem
    }

    pub fn check(&self, seen: &Result<LineOutput, Problem>, world: &World) -> Vec<Problem> {
        if let Err(problem) = self.stop(seen.as_ref().err()) {
            return vec![problem];
        }
        let (step, nothing) = (self.step, Played::default());
        let (played, odds) = match seen {
            Ok(LineOutput::Played(played)) => (&**played, None),
            Ok(LineOutput::Odds(odds)) => (&nothing, Some(&**odds)),
            Err(_) => (&nothing, None),
        };
        let mut failures = Vec::new();
        let mut note = |keys: &[&str], result: Result<(), Problem>| {
            let failure = result.err().filter(|_| failures.len() < MOST_PER_STEP);
            failures.extend(failure.map(|problem| self.fault(keys, problem)));
        };
        for (name, expected) in &step.results {
            note(&["results", name], result(played, name, expected));
        }
        for (name, expected) in &step.fields {
            note(&["fields", name], self.field(world, name, expected));
        }
        if let Some(words) = &step.says {
            note(&["says"], odds.map_or_else(|| says(played, words), |it| advises(it, words)));
        }
        for (name, expected) in &step.mean {
            note(&["mean", name], in_each_cell(odds, name, expected, mean));
        }
        for (name, chances) in &step.chance {
            let check = |value, expected| {
                in_each_cell(odds, name, expected, |field, it| chance(field, value, it))
            };
            match chances {
                Node::Map(each) => each.iter().for_each(|(value, expected)| {
                    note(&["chance", name, value], check(value, expected))
                }),
                lone => note(&["chance", name], check("true", lone)),
            }
        }
        failures
    }

    /// Checks that the line was refused, failed or ran, whichever is expected.
    fn stop(&self, stop: Option<&Problem>) -> Result<(), Problem> {
        let wanted = [
            ("refused", &self.step.refused, Cause::Refusal),
            ("error", &self.step.error, Cause::Mistake),
        ];
        let wanted = wanted.into_iter().find_map(|(key, node, cause)| {
            Some((key, node.as_ref().filter(|node| node.as_switch() != Some(false))?, cause))
        });
        match (wanted, stop) {
            (None, None) => Ok(()),
            (Some((key, ..)), None) => {
                let should = if key == "refused" { "be refused" } else { "be an error" };
                let problem = Problem::new(format!("this line should {should}, but it ran"));
                Err(self.fault(&[key], problem))
            }
            (Some((key, node, cause)), Some(problem)) if problem.cause == cause => {
                let words = node.to_string();
                if node.as_switch().is_some() || contains(&problem.message, &words) {
                    return Ok(());
                }
                let message = format!("expected \"{words}\", but got \"{problem}\"");
                Err(self.fault(&[key], Problem::new(message)))
            }
            (_, Some(problem)) => Err(self.unexpected(problem.clone())),
        }
    }

    fn field(&self, world: &World, name: &str, expected: &Node) -> Result<(), Problem> {
        let word = Word { place: Place::whole(&Source::typed(name)) };
        let ruleset = self.runtime.ruleset();
        let (owners, settable, _) = NameScope { ruleset, world }.settable(&word)?;
        if let (Settable::ItemStat(..), [owner]) = (settable, &owners[..]) {
            return same(
                name,
                expected,
                &self.runtime.read(world, |run| settable.base(run, owner))?,
            );
        }
        let (owner, field) = read_field(&word, ruleset, world)?;
        match field.item_kind() {
            Some(kind) => same_items(name, expected, kind, copies_in(world.get(&owner, field.id))),
            None => same(
                name,
                expected,
                &self.runtime.read(world, |run| run.fields().read(&owner, field))?,
            ),
        }
    }
}

/// A list is written as a character's is, in any order. The copies' own values count only if it gives any.
fn same_items(name: &str, expected: &Node, kind: &ItemKind, held: &[Value]) -> Result<(), Problem> {
    let wanted = kind.read_list(expected, &KeyPath::default()).map_err(|it| it.problem)?;
    let has_values = kind.names_in(copies_in(Some(&wanted))) != wanted;
    let held = if has_values { kind.tidied(held) } else { kind.names_in(held) };
    expect(held == wanted, || format!("expected `{name}` to be {expected}, but it is {held}"))
}

fn contains(text: &str, words: &str) -> bool {
    text.to_lowercase().contains(&words.to_lowercase())
}

fn result(played: &Played, name: &str, expected: &Node) -> Result<(), Problem> {
    match played.results.get(name) {
        Some(value) => same(name, expected, value),
        None if *expected == Node::Null => Ok(()),
        None => {
            let message =
                format!("expected `{name}` to be {expected}, but there is no such result");
            Err(unknown(message, name, played.results.keys()))
        }
    }
}

fn expect(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), Problem> {
    if holds { Ok(()) } else { Err(Problem::new(otherwise())) }
}

fn same(name: &str, expected: &Node, value: &Value) -> Result<(), Problem> {
    let otherwise = || format!("expected `{name}` to be {expected}, but it is {value}");
    expect(is_expected(expected, value), otherwise)
}

fn says(played: &Played, words: &str) -> Result<(), Problem> {
    let said = |event: &Event| matches!(event, Event::Said(text) if contains(text, words));
    let otherwise = || format!("expected this line to say \"{words}\", but it does not");
    expect(played.events.iter().any(said), otherwise)
}

/// For odds, what is said is the policy that `--best` has found.
fn advises(study: &Study, words: &str) -> Result<(), Problem> {
    let plays = study.cells.iter().filter_map(|odds| odds.play.as_ref());
    let lines: Vec<String> = plays.flat_map(|play| play.policy_lines()).collect();
    expect(!lines.is_empty(), || "odds say nothing, unless the line has `--best`".to_owned())?;
    expect(lines.iter().any(|line| contains(line, words)), || {
        format!("expected the policy to say \"{words}\", but it is \"{:.300}\"", lines.join("; "))
    })
}
