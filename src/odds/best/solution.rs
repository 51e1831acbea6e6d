//! Finds the best play, what each fixed answer is worth beside it, and a few lines that come near it.

use super::ask::{Ask, AskPolicy};
use super::linear::ENDLESS;
use super::process::{Held, Process, RepeatPlan, Scores, plan_of};
use super::refusals::dodger;
use super::scoring::Scoring;
use super::track::Track;
use super::unseen::{blindfold, check_start};
use super::visits::visits;
use crate::odds::answer::SAME;
use crate::odds::focus::Goal;
use crate::odds::graph::{Graph, NodeRole};
use crate::odds::setback::Setback;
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
pub(in crate::odds) struct Schedule {
    process: Process,
    plans: Vec<RepeatPlan>,
}

impl Schedule {
    /// Gives each decision its answer for a repeat. Says whether any differs from the repeat before.
    pub fn decide(&self, graph: &mut Graph<'_>, repeat: u32) -> bool {
        let picks =
            |repeat| &self.plans[plan_of(repeat, self.process.repeats, self.plans.len())].picks;
        let is_new = repeat == 1 || picks(repeat) != picks(repeat - 1);
        for (choice, pick) in
            self.process.board.choices.iter().zip(picks(repeat)).take_while(|_| is_new)
        {
            graph.decide(choice.node, choice.first_edge + u32::from(*pick));
        }
        is_new
    }
}

pub(in crate::odds) fn find_best(
    graph: &mut Graph<'_>,
    goal: &Goal,
) -> Result<(BestPlay, Schedule), Setback> {
    let (process, scoring) = grown(graph, goal)?;
    if process.board.choices.iter().any(|choice| choice.risks_excuse) {
        return Err(excused(goal, "the dice may have one of the group").into());
    } else if !process.board.choices.is_empty() {
        check_start(graph, &process)?;
        scoring.check_defined(graph, &process)?;
    }
    let scores = scoring.scores();
    let (best, mut plans) = process.play(&mut graph.automaton.meter, &scores, None)?;
    blindfold(graph, &process, &mut plans)?;
    scoring.check_honest(graph, &process, &plans)?;
    if let Some(name) = dodger(graph, &process.board, &plans) {
        return Err(excused(goal, &format!("the best answer would have {name}")).into());
    }
    let sign = if goal.is_least { -1.0 } else { 1.0 };
    // Adding 0 turns a negative zero into a plain one.
    let reported = |worth: f64| (worth > ENDLESS * 1e-50).then_some(sign * worth + 0.0);
    let visits = visits(&process, &plans);
    let mut asks = (0..goal.asks.len())
        .map(|ask| Ask::of(graph, &process, ask))
        .collect::<Result<Vec<_>, _>>()?;

    let mut fits = Vec::new();
    for tie in [0.0, TIE] {
        let expected: f64 =
            asks.iter_mut().map(|ask| ask.fit(&process, &plans, &visits, tie)).sum();
        let to =
            |choice, repeat| asks[process.board.dilemma(choice).ask].pick(&process, choice, repeat);
        let varies =
            asks.iter().any(|ask| !process.is_timeless && ask.tree.uses(ask.sights.len() - 1));
        let worth =
            process.play(&mut graph.automaton.meter, &scores, Some(Held { to: &to, varies }))?.0;
        fits.push((worth, asks.iter().map(|ask| ask.tree.clone()).collect::<Vec<_>>()));
        if best - worth <= 5.0 * expected + SAME {
            break;
        }
    }
    let (worth, trees) =
        fits.into_iter().rev().max_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or_default();

    let mut policies = Vec::new();
    for ((position, mut ask), tree) in asks.into_iter().enumerate().zip(trees) {
        ask.tree = tree;
        let mut policy = ask.policy(&process, goal.asks[position].text(), &visits);
        for (at, answer) in ask.answers.iter().enumerate().take(MOST_FIXED) {
            let to = |choice, _| {
                (process.board.dilemma(choice).ask == position)
                    .then(|| ask.answer(&process, choice, at))
            };
            let worth = process
                .play(&mut graph.automaton.meter, &scores, Some(Held { to: &to, varies: false }))?
                .0;
            policy.fixed.push((answer.as_answer(), reported(worth)));
        }
        policy.untried = ask.answers.len() - policy.fixed.len();
        policies.extend((!ask.choices.is_empty()).then_some(policy));
    }
    let play = BestPlay {
        aim: goal.place.text().to_owned(),
        is_least: goal.is_least,
        is_chance: scoring.is_chance,
        value: sign * best + 0.0,
        asks: policies,
        simplified: (best - worth > SAME * best.abs().max(1.0)).then(|| reported(worth)),
    };
    Ok((play, Schedule { process, plans }))
}

/// Grows the graph until what any play could leave it for is not worth counting.
fn grown<'g>(graph: &mut Graph<'_>, goal: &'g Goal) -> Result<(Process, Scoring<'g>), Setback> {
    let (repeats, mut depth) = (graph.automaton.stretches.experiment.repeats(), FIRST_DEPTH);
    let mut last_stake = f64::INFINITY;
    loop {
        let is_whole = graph.grow_everywhere(repeats, depth);
        let is_whole = is_whole.map_err(|setback| match setback {
            Setback::Final(it) if last_stake.is_finite() && it.cause == Cause::Mistake => {
                unbounded(goal).into()
            }
            other => other,
        })?;
        let process = Process::of(graph)?;
        let leaving = if is_whole { 0.0 } else { chance_of_leaving(graph, &process)? };
        if leaving < NEGLIGIBLE {
            let scoring = Scoring::of(graph, &process, goal)?;
            match leaving * scoring.largest() {
                stake if stake < SAME => return Ok((process, scoring)),
                stake if stake >= last_stake => return Err(unbounded(goal).into()),
                stake => last_stake = stake,
            }
        }
        depth += if last_stake.is_finite() { depth / 8 } else { depth };
    }
}

/// The most chance that any play has of going past what has been grown.
fn chance_of_leaving(graph: &mut Graph<'_>, process: &Process) -> Result<f64, Setback> {
    let Track { nodes, targets, .. } = &process.track;
    let endings = nodes.iter().map(|it| f64::from(graph.is_inner(*it) && !graph.is_expanded(*it)));
    let cut_short = targets
        .iter()
        .map(|it| (graph.role(nodes[*it as usize]) == NodeRole::Again).then_some(0.0));
    let leaving =
        Scores { endings: endings.collect(), cut_short: cut_short.collect(), reward: 0.0 };
    process.most(&mut graph.automaton.meter, &leaving)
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
