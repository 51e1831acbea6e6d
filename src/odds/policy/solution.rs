//! Finds the best play, what each fixed answer is worth beside it, and a few lines that come near it.

use super::ask::{Ask, AskPolicy};
use super::refusals::{allowed_answers, needlessly_refused};
use super::scoring::Scoring;
use super::unseen::{check_start, make_observable};
use crate::odds::answer::SAME;
use crate::odds::explore::StateSpace;
use crate::odds::generator::Abort;
use crate::odds::question::Goal;
use crate::odds::solve::{
    DecisionNode, DecisionProcess, ENDLESS, OptimalPolicy, Pinned, SparseGraph, visits,
};
use crate::problem::{Cause, Problem};

/// How many questions deep a repeat is first grown.
const FIRST_DEPTH: usize = 64;
/// The most chance that any play may have of leaving what has been grown.
const NEGLIGIBLE: f64 = 1e-13;
const MOST_FIXED: usize = 12;
/// Beside its regret, what any answer but the one picked costs, where a tie has misled a tree.
const TIE: f64 = 1e-6;

#[derive(Clone, Debug)]
pub(crate) struct BestPlay {
    pub aim: String,
    pub is_least: bool,
    /// Whether the aim is true or false, so that its mean is a chance.
    pub is_chance: bool,
    pub value: f64,
    pub asks: Vec<AskPolicy>,
    /// What following the lines is worth, if that is less than the best. The inner `None` is for never ending.
    pub simplified: Option<Option<f64>>,
}

impl BestPlay {
    pub fn policy_lines(&self) -> impl Iterator<Item = String> {
        self.asks
            .iter()
            .flat_map(|ask| ask.lines.iter().map(|line| format!("{}: {line}", ask.name)))
    }

    /// What following those lines is worth, unless they never end.
    pub fn policy_value(&self) -> Option<f64> {
        self.simplified.unwrap_or(Some(self.value))
    }
}

/// The best answers, for a graph to follow.
pub(crate) struct BestAnswers {
    decisions: Vec<DecisionNode>,
    policy: OptimalPolicy,
}

impl BestAnswers {
    /// Gives each decision its answer for a repeat. Says whether any differs from the repeat before.
    pub fn apply(&self, graph: &mut SparseGraph, repeat: u32) -> bool {
        self.policy.apply(&self.decisions, graph, repeat)
    }

    pub fn vary_by_repeat(&self) -> bool {
        self.policy.by_repeat.len() > 1
    }
}

pub(crate) fn find_best(
    space: &mut StateSpace<'_>,
    goal: &Goal,
) -> Result<(BestPlay, BestAnswers), Abort> {
    let (process, scoring) = grown(space, goal)?;
    if !process.decisions.is_empty() {
        check_start(space, &process)?;
        scoring.check_defined(space, &process)?;
    }
    let rewards = scoring.rewards();
    let (best, mut policy) = process.solve(&rewards, &mut space.generator.meter)?;
    make_observable(space, &process, &mut policy)?;
    scoring.check_honest(space, &process, &policy)?;
    if let Some(name) = needlessly_refused(space, &process, &policy) {
        return Err(excused(goal, &format!("the best answer would have {name}")).into());
    }
    let sign = if goal.is_least { -1.0 } else { 1.0 };
    // Adding 0 turns a negative zero into a plain one.
    let reported = |value: f64| (value > ENDLESS * 1e-50).then_some(sign * value + 0.0);
    let (visits, sets) = (visits(&process, &policy), space.generator.action_sets());
    let ask_of = |decision: usize| sets[process.decisions[decision].action_set as usize].ask;
    let asks = (0..goal.asks.len()).map(|ask| Ask::of(space, &process, &sets, ask));
    let mut asks = asks.collect::<Result<Vec<_>, _>>()?;
    let mut value_of =
        |pinned: Pinned<'_>| process.value(&rewards, pinned, &mut space.generator.meter);

    let mut fits = Vec::new();
    for tie in [0.0, TIE] {
        let expected: f64 = asks.iter_mut().map(|ask| ask.fit(&policy, &visits, tie)).sum();
        let to = |decision, repeat| Some(asks[ask_of(decision)].pick(decision, repeat));
        let value = value_of(Pinned { to: &to, varies: asks.iter().any(Ask::varies_by_repeat) })?;
        fits.push((value, asks.iter().map(|ask| ask.tree.clone()).collect::<Vec<_>>()));
        if best - value <= 5.0 * expected + SAME {
            break;
        }
    }
    let (value, trees) =
        fits.into_iter().rev().max_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or_default();

    let mut worded = Vec::new();
    for ((position, mut ask), tree) in asks.into_iter().enumerate().zip(trees) {
        ask.tree = tree;
        let mut own = ask.worded(goal.asks[position].text(), &visits);
        for (at, answer) in ask.answers.iter().enumerate().take(MOST_FIXED) {
            let to = |decision, _| (ask_of(decision) == position).then(|| ask.action(decision, at));
            own.fixed
                .push((answer.as_answer(), reported(value_of(Pinned { to: &to, varies: false })?)));
        }
        own.untried = ask.answers.len() - own.fixed.len();
        worded.extend(ask.comes_up.then_some(own));
    }
    let play = BestPlay {
        aim: goal.place.text().to_owned(),
        is_least: goal.is_least,
        is_chance: scoring.is_chance,
        value: sign * best + 0.0,
        asks: worded,
        simplified: (best - value > SAME * best.abs().max(1.0)).then(|| reported(value)),
    };
    Ok((play, BestAnswers { decisions: process.decisions, policy }))
}

/// Grows the graph until what any play could leave it for is not worth counting.
fn grown<'g>(
    space: &mut StateSpace<'_>,
    goal: &'g Goal,
) -> Result<(DecisionProcess, Scoring<'g>), Abort> {
    let (experiment, mut depth, mut last_stake) =
        (space.generator.experiment, FIRST_DEPTH, f64::INFINITY);
    let (repeats, may_end_early) = (experiment.repeats(), experiment.condition().is_some());
    loop {
        let is_whole = space.grow_everywhere(repeats, depth).map_err(|abort| match abort {
            Abort::Final(it) if last_stake.is_finite() && it.cause == Cause::Mistake => {
                unbounded(goal).into()
            }
            other => other,
        })?;
        let (decisions, risks_excuse) = allowed_answers(space);
        let (graph, meter) = (&space.graph, &mut space.generator.meter);
        let process = DecisionProcess::new(graph, decisions, repeats, may_end_early, meter)?;
        let leaving = if is_whole { 0.0 } else { process.chance_of_leaving(graph, meter)? };
        if leaving < NEGLIGIBLE {
            let scoring = Scoring::of(space, &process, goal)?;
            match leaving * scoring.largest() {
                stake if stake < SAME && risks_excuse => {
                    return Err(excused(goal, "the dice may have one of the group").into());
                }
                stake if stake < SAME => return Ok((process, scoring)),
                stake if stake >= last_stake => return Err(unbounded(goal).into()),
                stake => last_stake = stake,
            }
        }
        depth += if last_stake.is_finite() { depth / 8 } else { depth };
    }
}

fn unbounded(goal: &Goal) -> Problem {
    let aim = goal.place.text();
    Problem::new(format!("`{aim:.60}` can grow too fast for best play to be exact"))
        .with_help(format!(
            "give it a limit, as in `min({aim:.60}, 1000)`, or have the script stop at one"
        ))
        .at(goal.place.clone())
}

fn excused(goal: &Goal, whom: &str) -> Problem {
    Problem::new(format!("after this decision, {whom} refused while the others go on"))
        .with_help("best play cannot weigh that; write each one's act as a step, and say what a refusal is worth")
        .at(goal.asks[0].clone())
}
