//! A question in a few plain words, to head a chart.

use crate::odds::{Axis, Experiment, Planned, Question, Sweep};
use crate::ruleset::{Role, Ruleset};
use crate::sandbox::Act;
use crate::spelling::{in_a_row, title};
use crate::step::Settable;
use crate::step::Step;
use crate::vm::Runtime;
use crate::world::Owner;

/// How much is said of an act.
#[derive(Clone, Copy)]
enum Verbosity {
    All,
    NoOptions,
    NoNames,
}

/// It leaves out whatever a sweep changes, since that is true of only one part of the chart.
pub(crate) fn chart_title(sweep: &Sweep<'_>, runtime: &Runtime) -> String {
    let ends: Vec<_> = sweep.axes.iter().filter_map(|axis| axis.values.last()).collect();
    let last_case = (!ends.is_empty()).then(|| (sweep.cases)(runtime, &ends).ok()).flatten();
    let last = last_case.as_ref().map_or(&sweep.first, |case| &case.question);
    let mentions = [Verbosity::All, Verbosity::NoOptions, Verbosity::NoNames].into_iter();
    let words = |question, verbosity| {
        Describer { ruleset: runtime.ruleset(), verbosity }.question(question)
    };
    let mut both =
        mentions.map(|verbosity| (words(&sweep.first, verbosity), words(last, verbosity)));
    let what = both.find(|(first, last)| first == last).map_or("Odds".to_owned(), |(it, _)| it);
    let axis = |Axis { name, .. }: &Axis| {
        let field = name.split_once('.').and_then(|(_, field)| runtime.ruleset().fields.get(field));
        let is_rank = field.is_some_and(|field| field.role == Role::Rank);
        name_in_words(name) + if is_rank { " rank" } else { "" }
    };
    let by = in_a_row(sweep.axes.iter().map(axis));
    title(&if by.is_empty() { what } else { format!("{what}, by {by}") })
}

/// `lynn.max_life` is "Lynn's max life", and `setting.target` is "target".
pub(crate) fn name_in_words(name: &str) -> String {
    let words = match name.split_once('.') {
        Some(("setting" | "game", rest)) => rest.to_owned(),
        Some((who, rest)) => format!("{}'s {rest}", title(who)),
        None => name.to_owned(),
    };
    words.replace('_', " ")
}

/// `lynn.drowned` is "Lynn drowned".
pub(crate) fn flag_in_words(name: &str) -> String {
    name_in_words(name).replacen("'s ", " ", usize::from(name.contains('.')))
}

struct Describer<'a> {
    ruleset: &'a Ruleset,
    verbosity: Verbosity,
}

impl Describer<'_> {
    fn question(&self, question: &Question) -> String {
        match question {
            Question::Dice(rolls, _) => {
                let names: Vec<&str> = rolls.iter().map(|roll| &*roll.name).collect();
                format!("rolling {}", names.join(" against "))
            }
            Question::Steps(experiment) => self.experiment(experiment),
        }
    }

    fn experiment(&self, Experiment { given, steps, until, goal, .. }: &Experiment) -> String {
        let mut text = self.steps(steps).unwrap_or("the odds".to_owned());
        text += &match until {
            Some(until) if until.condition.is_none() => format!(", {} times", until.max),
            Some(_) => ", repeated to the end".to_owned(),
            None => String::new(),
        };
        let earlier: Vec<Planned> =
            given.iter().filter(|it| it.step.act().is_some()).cloned().collect();
        text.extend(self.steps(&earlier).map(|earlier| format!(", after {earlier}")));
        text + if goal.is_some() { ", with best play" } else { "" }
    }

    fn steps(&self, steps: &[Planned]) -> Option<String> {
        let mut phrases: Vec<String> = steps.iter().filter_map(|it| self.step(it)).collect();
        phrases.dedup();
        (!phrases.is_empty()).then(|| phrases.join(", then "))
    }

    fn step(&self, planned: &Planned) -> Option<String> {
        let change = |owners: &[Owner], target: Settable| {
            let name = &target.field(self.ruleset, owners.first()?).name;
            Some(format!("a change to {}", name.replace('_', " ")))
        };
        match &planned.step {
            Step::Act(act) if planned.member.is_none() => Some(self.act(act, planned, true)),
            Step::Act(act) => Some(format!("a group's {}", self.act(act, planned, false))),
            Step::OnTurn(act) => Some(format!("{} in turn", self.act(act, planned, false))),
            Step::Set(owners, target, _) => change(owners, *target),
            Step::Shift(shift) => change(&shift.owners, shift.target),
            Step::Transfer(it) => {
                Some(format!("a change to {}", it.what.name(self.ruleset).replace('_', " ")))
            }
            Step::Next(period) => Some(format!("a new {period}")),
            Step::Round => Some("a round".to_owned()),
            Step::Eval(..) | Step::Turn(_) | Step::EndRounds => None,
        }
    }

    fn act(&self, act: &Act, planned: &Planned, names_actor: bool) -> String {
        let mut act = act.clone();
        let is_late = |name: &str| planned.late.iter().any(|it| it.option.as_deref() == Some(name));
        act.given.retain(|name, value| match self.verbosity {
            Verbosity::All => !is_late(name),
            Verbosity::NoOptions => value.holds_character(),
            Verbosity::NoNames => false,
        });
        match self.verbosity {
            Verbosity::All | Verbosity::NoOptions if names_actor => act.in_words(self.ruleset),
            _ => act.deed_in_words(self.ruleset),
        }
    }
}
