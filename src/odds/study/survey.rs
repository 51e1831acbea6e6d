//! Compares two rulesets over every action.

use std::collections::BTreeSet;

use super::analyst::{Analyst, Sweep};
use super::comparison::Comparison;
use super::item_changes::{held_items, is_rewritten};
use super::trials::{MOST_TRIALS, acts, reweighted, translated, trial};
use crate::odds::answer::{FieldOdds, Interval, Odds, SAME, Subject, untouched};
use crate::odds::parallel::{copier, for_each};
use crate::problem::{Cause, Problem};
use crate::ruleset::Ruleset;
use crate::sandbox::Act;
use crate::spelling::fold;
use crate::vm::Runtime;
use crate::world::{Name, Owner, Value, World};

/// How an action's odds move from one ruleset to another, in the field that moves most.
#[derive(Debug)]
pub(crate) struct OddsShift {
    pub line: String,
    /// Made for the first ruleset.
    pub act: Act,
    /// The act, as a heading would put it.
    pub in_words: String,
    pub distance: f64,
    pub base: FieldOdds,
    pub other: FieldOdds,
    /// The result `success` on each side, if that moved too.
    pub success: Option<[FieldOdds; 2]>,
    /// The 95% margin, if either side was sampled.
    pub margin: Option<f64>,
    /// Whether sampling alone could explain it.
    pub is_noise: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Survey {
    pub base: String,
    pub other: String,
    /// The largest first.
    pub shifts: Vec<OddsShift>,
    /// Each with its margin, if it was sampled.
    pub unchanged: Vec<(String, Option<f64>)>,
    /// Each line that could not be tried, and why.
    pub skipped: Vec<(String, String)>,
    /// The same, for what only one of the rulesets has.
    pub one_sided: Vec<(String, String)>,
}

enum Judgement {
    Shifted(Box<OddsShift>),
    Same(String, Option<f64>),
    /// The other ruleset lacks the action.
    Gone(String),
    Skipped(String, String),
}

impl Analyst<'_> {
    /// Compares every action for every character. Each side is a sandbox and its world, with a name.
    pub fn survey(
        self,
        [base, other]: [(&Runtime, &World); 2],
        names: [String; 2],
    ) -> Result<Survey, Problem> {
        let rulesets: [&Ruleset; 2] = [base.0.ruleset(), other.0.ruleset()];
        let usual = base.1.names().flat_map(|name| acts(rulesets[0], base.1, name));
        let all = usual.flat_map(|act| {
            let varied = reweighted(&act, rulesets[0], rulesets[1], base.1);
            [act].into_iter().chain(varied)
        });
        let all: Vec<Act> = all.take(MOST_TRIALS + 1).collect();
        if all.len() > MOST_TRIALS {
            return Err(Problem::new(
                "there are too many characters and actions to compare them all",
            )
            .with_help(
                "give one line to compare, or `remove` some characters; the limit is 5,000 tries",
            ));
        }

        let (copy_base, copy_other) = (copier(base.0), copier(other.0));
        let (worlds, each) = ([base.1, other.1], Self { progress: None, ..self });
        let job = |runtimes: &[Runtime; 2], index: usize| {
            each.judgement(runtimes, worlds, &all[index], all.len())
        };
        let prepare = || [copy_base(), copy_other()];
        let mut survey =
            Survey { base: names[0].clone(), other: names[1].clone(), ..Survey::default() };
        for judgement in for_each(&prepare(), prepare, all.len(), self.progress, job)? {
            match judgement {
                Judgement::Shifted(shift) => survey.shifts.push(*shift),
                Judgement::Gone(line) => {
                    survey.one_sided.push((line, format!("only in {}", names[0])))
                }
                Judgement::Same(line, margin) => survey.unchanged.push((line, margin)),
                Judgement::Skipped(line, why) => survey.skipped.push((line, why)),
            }
        }
        for skill in rulesets[1].skills.iter().filter(|skill| skill.item.is_none()) {
            let new = skill
                .actions
                .iter()
                .filter(|action| rulesets[0].action(&skill.name, &action.name).is_err());
            survey
                .one_sided
                .extend(new.map(|action| (skill.words(action), format!("only in {}", names[1]))));
        }
        survey.one_sided.extend(untried(rulesets[0], rulesets[1], &names));
        survey.one_sided.extend(untried_items(rulesets, base.1, &survey.shifts, &names));
        // Rounded, so that equal distances keep their order whatever their last bits.
        survey
            .shifts
            .sort_by_key(|shift| std::cmp::Reverse((shift.distance / SAME).round() as u64));
        Ok(survey)
    }

    fn judgement(
        self,
        [base, other]: &[Runtime; 2],
        worlds: [&World; 2],
        act: &Act,
        peers: usize,
    ) -> Result<Judgement, Problem> {
        let (line, act, experiment) = trial(base, worlds[0], act)?;
        let Some(twin) = translated(&experiment, base.ruleset(), other.ruleset(), worlds[1]) else {
            return Ok(Judgement::Gone(line));
        };
        let (ruleset, starts) = (base.ruleset(), [(base, worlds[0]), (other, worlds[1])]);
        let questions = [experiment, twin].map(|it| Sweep::of(it.into()));
        let side = |runtime, question| {
            Ok((Self { peers, ..self }.answer_each(runtime, question)?, runtime, question))
        };
        let compared = side(base, &questions[0])
            .and_then(|first| Comparison::of(first, side(other, &questions[1])?));
        let Comparison { base, other } = match compared {
            Err(problem) if problem.cause == Cause::Mistake => {
                return Ok(Judgement::Skipped(line, problem.message));
            }
            compared => compared?,
        };
        let (base, other) = (&base.cells[0], &other.cells[0]);
        let pairs = base.fields.iter().zip(&other.fields);
        let distances = pairs.map(|(before, after)| distance([before, after], starts));
        Ok(judge(line, ruleset, act, [base, other], &distances.collect::<Result<Vec<_>, _>>()?))
    }
}

/// Hooks and options that only one side has. No plain action need reach them.
fn untried(base: &Ruleset, other: &Ruleset, names: &[String; 2]) -> Vec<(String, String)> {
    let mut untried = Vec::new();
    for (own, rival, name) in [(base, other, &names[0]), (other, base, &names[1])] {
        let hooks = own.own_hooks().map(|hook| &hook.name);
        let hooks = hooks.filter(|name| rival.own_hooks().all(|it| fold(&it.name) != fold(name)));
        let why = format!("only in {name}, so it counts above only where a line set it off");
        untried.extend(hooks.map(|hook| (format!("hook {hook}"), why.clone())));
        for (skill, twin) in
            own.skills.iter().filter_map(|skill| Some((skill, rival.skills.get(&skill.name)?)))
        {
            let options =
                skill.options.iter().filter(|option| twin.options.get(&option.name).is_none());
            untried.extend(options.map(|option| {
                (format!("{} {}", skill.name, option.usage()), format!("only in {name}"))
            }));
        }
    }
    untried
}

/// Items that only one side has, and those that differ but that no line which has shifted could have used.
fn untried_items(
    sides: [&Ruleset; 2],
    world: &World,
    shifts: &[OddsShift],
    names: &[String; 2],
) -> Vec<(String, String)> {
    let mut untried = Vec::new();
    for own in 0..2 {
        let lacking =
            sides[own].items.names().filter(|name| sides[1 - own].items.get(name).is_none());
        untried.extend(
            lacking.map(|name| (format!("item {name}"), format!("only in {}", names[own]))),
        );
    }
    let involved: BTreeSet<&Name> =
        shifts.iter().flat_map(|it| it.act.targets().chain([&it.act.actor])).collect();
    let in_use: BTreeSet<&str> =
        involved.into_iter().flat_map(|it| held_items(sides[0], world, it)).collect();
    let changed =
        sides[0].items.names().filter(|name| !in_use.contains(name) && is_rewritten(name, sides));
    let why = "changed, but no line here shows it; to try one, start a line with `given give WHO ITEM then`";
    untried.extend(changed.map(|name| (format!("item {name}"), why.to_owned())));
    untried
}

/// Where only one side has a field, that is the chance that the line changes it.
fn distance(fields: [&FieldOdds; 2], starts: [(&Runtime, &World); 2]) -> Result<f64, Problem> {
    let side = match fields.map(|field| field.values().is_empty()) {
        [false, true] => 0,
        [true, false] => 1,
        _ => return Ok(fields[0].distance(fields[1])),
    };
    let ((runtime, world), field) = (starts[side], fields[side]);
    Ok(1.0 - field.chance(&untouched(runtime, world, &field.subject)?))
}

/// There is a distance for each of the fields.
fn judge(
    line: String,
    ruleset: &Ruleset,
    act: Act,
    [base, other]: [&Odds; 2],
    distances: &[f64],
) -> Judgement {
    if let Some((reason, _)) =
        base.refusals.first().filter(|_| base.is_always_refused() && other.is_always_refused())
    {
        return Judgement::Skipped(line, format!("refused: {reason}"));
    }
    let is_noise = |before: &FieldOdds, after: &FieldOdds| {
        let values = || before.values().iter().chain(after.values()).map(|(value, _)| value);
        let moved = |value: &&Value| (before.chance(value) - after.chance(value)).abs();
        let most = values().max_by(|one, other| moved(one).total_cmp(&moved(other)));
        let chance = |field: &FieldOdds| field.chance_interval(|value| Some(value) == most);
        let is_near = |old: Option<Interval>, new| old.zip(new).map(|(old, new)| old.is_near(new));
        is_near(chance(before), chance(after)) == Some(true)
            && is_near(before.mean_interval(), after.mean_interval()) != Some(false)
            && before.runs.or(after.runs).is_some()
    };
    // A rare prize can move a mean, though it moves next to none of the chance.
    let has_moved = |(distance, before, after): &(f64, &FieldOdds, &FieldOdds)| {
        let means = before.mean().zip(after.mean()).filter(|_| *distance > 0.0);
        *distance > SAME
            || means.is_some_and(|(old, new)| (old - new).abs() > 0.005 + SAME * old.abs())
    };
    let pairs = distances.iter().zip(base.fields.iter().zip(&other.fields));
    let moved = pairs.map(|(distance, (before, after))| (*distance, before, after));
    let moved: Vec<_> = moved.filter(has_moved).collect();
    // What only one side has, and a deck of another size, differ in every case and would hide the rest.
    let is_deck = |odds: &FieldOdds| matches!(&odds.subject, Subject::Field(Owner::Game, name) if ruleset.decks.get(name).is_some());
    let rank = |(distance, before, after): &&(f64, &FieldOdds, &FieldOdds)| {
        (!is_deck(before), before.is_given() && after.is_given(), (distance / SAME).round() as u64)
    };
    let widest = moved.iter().rev().max_by_key(rank).copied();
    let success =
        moved.iter().find(|(_, before, _)| before.subject == Subject::Result("success".into()));
    let margin = [base, other].into_iter().filter_map(|odds| odds.method.margin()).reduce(f64::max);
    match widest {
        Some((distance, base, other)) => Judgement::Shifted(Box::new(OddsShift {
            line,
            in_words: act.in_words(ruleset),
            act,
            distance,
            base: base.clone(),
            other: other.clone(),
            success: success.map(|(_, before, after)| [(*before).clone(), (*after).clone()]),
            margin,
            is_noise: is_noise(base, other),
        })),
        None => Judgement::Same(line, margin),
    }
}
