//! Gives the cells of some studies the same fields, and puts first those that matter most.

use std::collections::{BTreeMap, BTreeSet};

use super::analyst::{Study, Sweep, SweepCell};
use crate::odds::answer::{Encountered, FieldOdds, Odds, Subject, untouched};
use crate::odds::question::{Aim, CopyStat, Experiment, Question, Selector};
use crate::problem::{Place, Problem, did_you_mean, unknown};
use crate::ruleset::{Role, Ruleset};
use crate::spelling::{fold, script_name};
use crate::vm::Runtime;
use crate::world::{Value, World};

/// The cells of a study times its fields.
const MOST_ENTRIES: usize = 200_000;

/// A study, with the rules and the sweep that it came from.
pub(super) struct StudySide<'a, 's> {
    pub study: &'a mut Study,
    pub runtime: &'a Runtime,
    pub sweep: &'a Sweep<'s>,
}

pub(super) fn arrange(sides: &mut [StudySide<'_, '_>]) -> Result<(), Problem> {
    let (question, ruleset) = (&sides[0].sweep.first, sides[0].runtime.ruleset());
    let (mut all, mut encountered) =
        (BTreeMap::<Subject, FieldOdds>::new(), Encountered::default());
    for odds in cells(sides) {
        encountered.extend(odds.encountered.clone());
        for field in &odds.fields {
            let blank = || FieldOdds {
                name: field.name.clone(),
                minor: true,
                ..FieldOdds::new(field.subject.clone(), Vec::new())
            };
            all.entry(field.subject.clone()).or_insert_with(blank).minor &= field.minor;
        }
    }
    if let Some((name, problem)) =
        encountered.lacking.iter().find(|it| !encountered.results.contains(it.0))
    {
        let help = did_you_mean(name, &encountered.results).or(problem.help.clone());
        return Err(Problem { help, ..problem.clone() });
    }
    if cells(sides).any(|odds| !odds.is_empty() && !odds.is_always_refused()) {
        check_names(question, ruleset, &all, &encountered)?;
    }
    if let Some(shown) = question.shown() {
        all.retain(|subject, _| {
            matches!(subject, Subject::Holds | Subject::Refused)
                || shown.position(subject).is_some()
        });
    }
    sides.iter_mut().try_for_each(|side| widen(side, &all))?;
    let mut ranked = Vec::new();
    for (position, FieldOdds { subject, minor, .. }) in all.values().enumerate() {
        let values: BTreeSet<&Value> = cells(sides)
            .flat_map(|odds| odds.fields[position].values())
            .map(|(value, _)| value)
            .collect();
        let ladder = sides.iter().find_map(|side| {
            let (Subject::Result(name)
            | Subject::Field(_, name)
            | Subject::ItemStat(CopyStat { stat: name, .. })) = subject
            else {
                return None;
            };
            side.runtime
                .ruleset()
                .outcomes
                .ladder_for(name.rsplit('.').next()?, values.iter().copied())
                .cloned()
        });
        let has_value = values.iter().any(|value| **value != Value::Nothing);
        let rank = match question.shown() {
            Some(shown) => Some((Weight::Asked, shown.position(subject))),
            None => weight(subject, &values, question, ruleset)
                .filter(|it| *it == Weight::Asked || !minor)
                .map(|it| (it, None)),
        };
        ranked.extend(rank.filter(|_| has_value).map(|rank| (rank, position)));
        let cells = sides.iter_mut().flat_map(|side| &mut side.study.cells);
        cells.for_each(|odds| odds.fields[position].ladder.clone_from(&ladder));
    }
    let subjects: Vec<&Subject> = all.keys().collect();
    ranked.sort_by(|(rank, at), (other_rank, other_at)| {
        rank.cmp(other_rank).then_with(|| subjects[*at].counting_order(subjects[*other_at]))
    });
    let order: Vec<usize> = ranked.into_iter().map(|(_, at)| at).collect();
    sides.iter_mut().for_each(|side| side.study.order.clone_from(&order));
    Ok(())
}

fn cells<'a>(sides: &'a [StudySide<'_, '_>]) -> impl Iterator<Item = &'a Odds> {
    sides.iter().flat_map(|side| &side.study.cells)
}

/// Gives every cell these fields and no others. One that its rules lack has no values.
fn widen(
    StudySide { study, runtime, sweep }: &mut StudySide<'_, '_>,
    all: &BTreeMap<Subject, FieldOdds>,
) -> Result<(), Problem> {
    if all.len() * study.cells.len() > MOST_ENTRIES {
        return Err(Problem::new("this has too many different results to set side by side")
            .with_help("name the ones that matter, with `--show`"));
    }
    let ruleset = runtime.ruleset();
    for (cell, odds) in study.cells.iter_mut().enumerate() {
        let (mut case, is_empty) = (None, odds.is_empty());
        let mut present: BTreeMap<_, _> =
            odds.fields.drain(..).map(|it| (it.subject.clone(), it)).collect();
        for (subject, blank) in all {
            let is_unknown = match subject {
                Subject::Field(owner, name) => ruleset.fields_of(owner).get(name).is_none(),
                Subject::ItemStat(stat) => stat.under(ruleset).is_none(),
                Subject::Total(_, name) => ruleset.fields.get(name).is_none(),
                _ => false,
            };
            let blank = FieldOdds { runs: odds.method.samples(), ..blank.clone() };
            odds.fields.push(match present.remove(subject) {
                _ if is_unknown => blank,
                Some(field) => FieldOdds { name: blank.name, minor: blank.minor, ..field },
                None if is_empty => blank,
                None => {
                    if case.is_none()
                        && matches!(subject, Subject::Field(..) | Subject::ItemStat(_))
                    {
                        case = Some(sweep.case(runtime, cell)?);
                    }
                    let usual = match &case {
                        Some(SweepCell { question: Question::Steps(it), rules }) => {
                            untouched(rules.as_ref().unwrap_or(runtime), &it.world, subject)
                        }
                        _ => untouched(runtime, &World::default(), subject),
                    };
                    FieldOdds { values: vec![(usual?, 1.0 - odds.unresolved)], ..blank }
                }
            });
        }
    }
    Ok(())
}

/// How much something matters where `--show` does not say, from the most down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Asked,
    Success,
    Verdict,
    Length,
    /// A field that `until` names.
    Watched,
    Amount,
    BriefField,
    Condition,
    Field,
    Constant,
}

/// `None` for what goes without saying.
fn weight(
    subject: &Subject,
    values: &BTreeSet<&Value>,
    question: &Question,
    ruleset: &Ruleset,
) -> Option<Weight> {
    let experiment = question.experiment();
    let is_aim = experiment
        .and_then(|it| it.goal.as_ref())
        .is_some_and(|goal| matches!(&goal.aim, Aim::Subject(aim) if aim == subject));
    let is_watched = |whose: &str, name: &str| {
        let until = experiment.and_then(Experiment::condition);
        until.is_some_and(|code| code.text().contains(&format!("{}.{name}", script_name(whose))))
    };
    Some(match subject {
        _ if is_aim => Weight::Asked,
        Subject::Holds | Subject::Roll(..) => Weight::Asked,
        Subject::Result(name) if ["success", "win", "winner"].contains(&&**name) => Weight::Success,
        Subject::Reached if values.len() == 1 && values.contains(&Value::Boolean(true)) => {
            return None;
        }
        Subject::Refused | Subject::Reached => Weight::Verdict,
        _ if values.iter().filter(|value| ***value != Value::Nothing).count() == 1 => {
            Weight::Constant
        }
        Subject::Result(_) if values.iter().all(|value| value.as_number().is_none()) => {
            Weight::Verdict
        }
        Subject::Repeats => Weight::Length,
        Subject::Result(_) | Subject::Total(..) => Weight::Amount,
        Subject::ItemStat(it) if is_watched(it.holder.as_str(), &it.path()) => Weight::Watched,
        Subject::ItemStat(_) => Weight::Field,
        Subject::Field(owner, name) => match ruleset.fields_of(owner).get(name) {
            _ if is_watched(&owner.to_string(), name) => Weight::Watched,
            Some(field) if field.brief => Weight::BriefField,
            Some(field) if field.role == Role::Condition => Weight::Condition,
            _ => Weight::Field,
        },
    })
}

/// Only running a question shows which results and asks it has.
fn check_names(
    question: &Question,
    ruleset: &Ruleset,
    all: &BTreeMap<Subject, FieldOdds>,
    encountered: &Encountered,
) -> Result<(), Problem> {
    let experiment = question.experiment();
    let goal = experiment.and_then(|it| it.goal.as_ref());
    let policies =
        experiment.into_iter().flat_map(Experiment::all_steps).flat_map(|it| &it.policies);
    let is_met = |ask: &Place| encountered.asks.iter().any(|name| fold(name) == fold(ask.text()));
    let is_advised = policies.clone().any(|it| is_met(&it.ask));
    // The answers to one ask can keep another from ever coming up.
    let is_forestalled = |ask: &Place| {
        let mut actions = ruleset.skills.iter().flat_map(|skill| skill.actions.iter());
        is_advised && actions.any(|action| action.option(ask.text()).is_some())
    };
    for ask in goal.into_iter().flat_map(|goal| &goal.asks).chain(policies.map(|it| &it.ask)) {
        if !is_met(ask) && !is_forestalled(ask) {
            let problem = unknown(
                format!("nothing here asks `{:.60}`", ask.text()),
                ask.text(),
                &encountered.asks,
            );
            let help = "a decision is not put if the line answers it, or if its step has `dice=`";
            return Err(
                Problem { help: problem.help.or(Some(help.to_owned())), ..problem }.at(ask.clone())
            );
        }
    }
    let missing = |place: &Place| {
        let found = all.keys().filter(|it| !matches!(it, Subject::Holds)).map(Subject::to_string);
        let known: BTreeSet<String> =
            encountered.results.iter().map(ToString::to_string).chain(found).collect();
        let typed = place.text().rsplit('.').next().unwrap_or_default();
        let problem = unknown(format!("these odds have no `{:.60}`", place.text()), typed, known);
        let someone = experiment.and_then(|it| it.world.names().next());
        Err(match someone.zip(ruleset.fields.get(place.text())) {
            Some((who, field)) => {
                problem.with_help(format!("for a field, say whose: `{who}.{}`", field.name))
            }
            None => problem,
        }
        .at(place.clone()))
    };
    if let Some(goal) = goal
        && let Aim::Subject(subject) = &goal.aim
        && matches!(subject, Subject::Result(_) | Subject::Repeats | Subject::Reached)
        && !all.contains_key(subject)
    {
        return missing(&goal.place);
    }
    let is_unmet = |(selector, _): &&(Selector, Place)| match selector {
        Selector::Name(name) if ["*", "refused"].contains(&&*name.0) => false,
        // Only the cases that `--if` leaves out may have it.
        Selector::Name(name) if encountered.results.contains(&*name.0) => false,
        Selector::Name(_) | Selector::Step { .. } => {
            !all.keys().any(|subject| selector.covers(subject))
        }
        Selector::Fields { .. } | Selector::Exactly(_) => false,
    };
    question
        .shown()
        .and_then(|shown| shown.0.iter().find(is_unmet))
        .map_or(Ok(()), |(_, place)| missing(place))
}
