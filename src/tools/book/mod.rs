//! Gathers what the book shows.

mod example;
mod ranks;
mod secret_items;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) use example::Example;
pub(crate) use ranks::RankOdds;

use self::ranks::RankCharts;
use self::secret_items::without_secret_items;
use super::party::sample_party;
use crate::game::{Occasion, Rules, fit};
use crate::odds::{Analyst, OddsShift, Subject, acts};
use crate::problem::{Cause, Problem, Problems};
use crate::ruleset::Ruleset;
use crate::sandbox::Act;
use crate::vm::Runtime;
use crate::world::{Value, World};

/// How many get a chart and an example.
const MOST_SKILLS: usize = 100;

#[derive(Debug)]
pub(crate) struct Book {
    pub ruleset: Arc<Ruleset>,
    /// One for each skill that players may know of. An item that can be used is in its kind's table.
    pub chapters: Vec<Chapter>,
    pub shifts: Option<OddsShifts>,
    /// The skills that have no chart though ranks may matter to them, each with the reason.
    pub failures: Vec<(Arc<str>, Problem)>,
}

#[derive(Debug)]
pub(crate) struct Chapter {
    pub skill: usize,
    /// The odds of its first action that ranks affect.
    pub odds: Option<RankOdds>,
    /// Its first action that rolls or draws.
    pub example: Option<Example>,
}

/// How a house rule moves the odds of its base game.
#[derive(Debug)]
pub(crate) struct OddsShifts {
    /// The name of the base game.
    pub base: String,
    /// The largest for each action, and the largest of those first.
    pub shifts: Vec<OddsShift>,
}

pub(crate) fn gather_book(runtime: &Runtime, analyst: Analyst<'_>) -> Result<Book, Problems> {
    let (ruleset, party) = (runtime.ruleset(), sample_party(runtime)?);
    let mut base = None;
    if let [bottom, _, ..] = ruleset.layers.all() {
        let rules = Rules::load(&bottom.file.clone().into(), runtime.interrupt())?;
        let state = fit(&party.ledger, &rules.runtime, Occasion::Comparison(runtime))?;
        let keepers = [&**ruleset, rules.runtime.ruleset()];
        base = Some((without_secret_items(state, &rules.runtime, &keepers)?, rules.runtime));
    }
    let keepers = Vec::from_iter(base.iter().map(|(_, it)| &**it.ruleset()).chain([&**ruleset]));
    let party = without_secret_items(party, runtime, &keepers)?;
    let world = party.world.clone();
    let base = base.as_ref().map(|(state, runtime)| (runtime, state));
    let charts = RankCharts { analyst, own: (runtime, &party), base };
    let (mut chapters, mut failures, tried) = (Vec::new(), Vec::new(), open_acts(ruleset, &world));
    for (index, skill) in ruleset.skills.iter().enumerate() {
        if skill.item.is_some() || ruleset.secrets.cover_path(&skill.path) {
            continue;
        }
        let (mut chapter, mut failure) =
            (Chapter { skill: index, odds: None, example: None }, None);
        for act in tried.iter().filter(|act| act.skill == index) {
            if chapter.odds.is_none() {
                match charts.by_rank(act) {
                    Err(problem) if problem.cause == Cause::Mistake => {
                        let reason = format!("{problem}; `ranks:` sets the ranks to chart");
                        failure.get_or_insert(Problem::new(reason));
                    }
                    found => chapter.odds = found?,
                }
            }
            if chapter.example.is_none() {
                chapter.example = Example::of(act, runtime, &world)?;
            }
        }
        if index == MOST_SKILLS {
            let reason = format!("only the first {MOST_SKILLS} skills get a chart and an example");
            failure = Some(Problem::new(reason));
        }
        let failure = failure.filter(|_| chapter.odds.is_none());
        failures.extend(failure.map(|problem| (Arc::clone(&skill.name), problem)));
        chapters.push(chapter);
    }
    Ok(Book { ruleset: Arc::clone(ruleset), chapters, shifts: odds_shifts(&charts)?, failures })
}

/// How many of the first skills get a chart and an example. Items come last, and get neither.
fn charted_skills(ruleset: &Ruleset) -> usize {
    ruleset.skills.iter().take(MOST_SKILLS).take_while(|skill| skill.item.is_none()).count()
}

/// What one character can try that is no secret. That is the first whom the ruleset's examples name.
fn open_acts(ruleset: &Ruleset, world: &World) -> Vec<Act> {
    let words = ruleset.examples.iter().flat_map(|line| line.split(' '));
    let actor = words.filter_map(|word| world.find(word)).chain(world.names()).next();
    let all = actor.into_iter().flat_map(|actor| acts(ruleset, world, actor));
    let is_open = |act: &Act| !is_secret(act, ruleset, ruleset) && act.options(ruleset).is_ok();
    all.filter(|act| act.skill < charted_skills(ruleset) && is_open(act)).collect()
}

fn is_secret_name(ruleset: &Ruleset, name: &str) -> bool {
    ruleset.secrets.include_name(name) || ruleset.names_secret_item(name)
}

/// Whether the book may print a value that a script gave.
fn may_show(ruleset: &Ruleset, value: &Value) -> bool {
    ruleset.may_show(value) && !ruleset.holds_secret_item(value)
}

/// Whether `keeper` hides any part of an act that was made for the ruleset `own`.
fn is_secret(act: &Act, own: &Ruleset, keeper: &Ruleset) -> bool {
    let (skill, action) = act.parts(own);
    let defaults =
        action.options.iter().filter(|it| !act.given.contains_key(&it.name)).map(|it| &it.default);
    keeper.secrets.cover_path(&skill.path.key("actions").key(&action.name))
        || act.given.values().chain(defaults).any(|value| keeper.holds_secret_item(value))
        || act.given.keys().any(|option| keeper.secrets.include_name(option))
}

fn odds_shifts(charts: &RankCharts<'_>) -> Result<Option<OddsShifts>, Problem> {
    let Some(side) = charts.base else { return Ok(None) };
    let [base, own] = [side, charts.own].map(|(runtime, _)| runtime.ruleset());
    let names = [base.name.clone(), own.name.clone()];
    let sides = [side, charts.own].map(|(runtime, state)| (runtime, &state.world));
    let mut shifts = charts.analyst.survey(sides, names)?.shifts;
    // What a player most wants to know is whether they will succeed.
    for shift in &mut shifts {
        if let Some([before, after]) = shift.success.take() {
            (shift.distance, shift.base, shift.other) = (before.distance(&after), before, after);
        }
    }
    shifts.sort_by_key(|shift| Reverse((shift.distance * 1e9).round() as u64));
    let mut seen = BTreeSet::new();
    shifts.retain(|shift| {
        !shift.is_noise
            && shift.base.subject != Subject::Refused
            && ![base, own].into_iter().any(|keeper| is_secret(&shift.act, base, keeper))
            && [&shift.base, &shift.other].into_iter().all(|odds| charts.may_show(odds))
            && seen.insert((shift.act.skill, shift.act.action))
    });
    Ok(Some(OddsShifts { base: base.name.clone(), shifts }))
}
