//! What each way of ending is worth to an aim, and the endings that the aim does not settle.

use crate::odds::answer::{Ending, SAME, Subject};
use crate::odds::explore::StateSpace;
use crate::odds::generator::{Abort, JunctionId, REFUSED};
use crate::odds::question::{Aim, Goal};
use crate::odds::solve::{
    DecisionProcess, Edge, NONE, NodeId, NodeKind, OptimalPolicy, Pinned, Rewards,
};
use crate::problem::Problem;
use crate::world::Value;

const SCORE_WORK: u64 = 150;
/// The chance of an ending that need not be counted.
const NEGLIGIBLE: f64 = 1e-12;

/// One way to end.
struct Verdict {
    /// Higher is always better. There is none where the aim has no value.
    score: Option<f64>,
    /// The reason, if a refusal has cut it short and the aim does not say what that is worth.
    refusal: Option<String>,
}

pub(super) struct Scoring<'a> {
    goal: &'a Goal,
    /// Each with its position in `Rewards`.
    endings: Vec<(usize, Verdict)>,
    cut_short: Vec<(usize, Verdict)>,
    /// How many positions there are for each of those.
    nodes: usize,
    edges: usize,
    /// Whether the aim is true or false.
    pub is_chance: bool,
}

impl<'a> Scoring<'a> {
    pub fn of(
        space: &mut StateSpace<'_>,
        process: &DecisionProcess,
        goal: &'a Goal,
    ) -> Result<Self, Abort> {
        let (nodes, edges) =
            (space.graph.len(), if process.is_stationary { 0 } else { space.graph.edge_count() });
        let (endings, cut_short) = Default::default();
        let mut scoring = Self { goal, endings, cut_short, nodes, edges, is_chance: true };
        for node in space.graph.nodes() {
            if space.graph.kind(node) == NodeKind::Terminal {
                let ending = space.control(node).ending(1);
                let verdict = scoring.judge(space, ending, space.state(node).0, node)?;
                scoring.endings.push((process.order.position(node), verdict));
            }
        }
        let ends = process
            .edges(&space.graph)
            .take(edges)
            .enumerate()
            .filter(|(_, it)| it.repeat_end != NONE);
        for (position, Edge { target, repeat_end }) in ends.collect::<Vec<_>>() {
            let last = Ending { repeats: 1, reached: false, refusal: None };
            let verdict = scoring.judge(space, last, repeat_end, target)?;
            scoring.cut_short.push((position, verdict));
        }
        Ok(scoring)
    }

    fn sign(&self) -> f64 {
        if self.goal.is_least { -1.0 } else { 1.0 }
    }

    fn judge(
        &mut self,
        space: &mut StateSpace<'_>,
        ending: Ending,
        control: JunctionId,
        node: NodeId,
    ) -> Result<Verdict, Abort> {
        let ((results, row), generator) = (space.outcome(control, node), &mut space.generator);
        generator.meter.spend(SCORE_WORK)?;
        let value = generator.aimed_at(self.goal, &ending, &results, &row)?;
        self.is_chance &= value.as_number().is_none();
        let score = match value {
            Value::Nothing => None,
            Value::Boolean(value) => Some(self.sign() * f64::from(value)),
            Value::Number(number) => Some(self.sign() * number as f64),
            other => return Err(no_mean(self.goal, &other).into()),
        };
        // A foe who has just fallen may well be refused their next blow.
        let is_scored = ending.refusal.is_some() && score.is_some();
        let counts =
            is_scored && (generator.aim_names_refusals() || generator.is_finished(&row)?);
        Ok(Verdict { score, refusal: ending.refusal.filter(|_| !counts) })
    }

    fn each(&self, per_repeat: f64, worth: impl Fn(&Verdict) -> f64) -> Rewards {
        let (mut terminal, mut cut_short) = (vec![0.0; self.nodes], vec![None; self.edges]);
        self.endings.iter().for_each(|(at, it)| terminal[*at] = worth(it));
        self.cut_short.iter().for_each(|(at, it)| cut_short[*at] = Some(worth(it)));
        Rewards { terminal, cut_short, per_repeat }
    }

    fn verdicts(&self) -> impl Iterator<Item = &Verdict> {
        self.endings.iter().chain(&self.cut_short).map(|(_, verdict)| verdict)
    }

    /// The size of the score that is furthest from 0.
    pub fn largest(&self) -> f64 {
        self.verdicts().filter_map(|it| it.score).map(f64::abs).fold(0.0, f64::max)
    }

    pub fn rewards(&self) -> Rewards {
        let counts_repeats = matches!(self.goal.aim, Aim::Subject(Subject::Repeats));
        self.each(if counts_repeats { self.sign() } else { 0.0 }, |it| it.score.unwrap_or(0.0))
    }

    /// Fails if any play can end where the aim has no value. A name that never has one is a slip, which is reported later.
    pub fn check_defined(
        &self,
        space: &mut StateSpace<'_>,
        process: &DecisionProcess,
    ) -> Result<(), Abort> {
        let is_slip = matches!(&self.goal.aim, Aim::Subject(Subject::Result(_)))
            && self.verdicts().all(|it| it.score.is_none())
            && self.verdicts().any(|it| it.refusal.is_none());
        for is_refusal in [false, true].into_iter().filter(|_| !is_slip) {
            let is_open = |it: &Verdict| it.score.is_none() && it.refusal.is_some() == is_refusal;
            let Some(example) = self.verdicts().find(|it| is_open(it)) else { continue };
            let marked = self.each(0.0, |it| f64::from(is_open(it)));
            if process.value(&marked, Pinned::NOWHERE, &mut space.generator.meter)? > NEGLIGIBLE {
                return Err(self.unsettled(example, "has no value").into());
            }
        }
        Ok(())
    }

    /// Fails if a policy is refused more often than it need be, where that is better than the worst ending.
    pub fn check_honest(
        &self,
        space: &mut StateSpace<'_>,
        process: &DecisionProcess,
        policy: &OptimalPolicy,
    ) -> Result<(), Abort> {
        let proper = self.verdicts().filter(|it| it.refusal.is_none());
        let worst = proper.filter_map(|it| it.score).fold(f64::INFINITY, f64::min);
        let pays = |it: &Verdict| it.refusal.is_some() && it.score.is_some_and(|it| it > worst);
        let Some(example) = self.verdicts().find(|it| pays(it)) else { return Ok(()) };
        let (marked, meter) =
            (self.each(0.0, |it| -f64::from(pays(it))), &mut space.generator.meter);
        let to = |decision: usize, repeat| Some(policy.at(repeat).picks[decision]);
        let own = process.value(
            &marked,
            Pinned { to: &to, varies: policy.by_repeat.len() > 1 },
            meter,
        )?;
        match process.value(&marked, Pinned::NOWHERE, meter)? - own > SAME {
            true => Err(self.unsettled(example, "would gain by it").into()),
            false => Ok(()),
        }
    }

    fn unsettled(&self, example: &Verdict, fault: &str) -> Problem {
        let (aim, flag) =
            (self.goal.place.text(), if self.goal.is_least { "--least" } else { "--most" });
        let is_chance = self.is_chance && self.verdicts().any(|it| it.score.is_some());
        let worth = match (is_chance, self.goal.is_least) {
            (true, is_least) => is_least.to_string(),
            (false, true) => "100".to_owned(),
            (false, false) => "0".to_owned(),
        };
        let (message, formula) = match (&example.refusal, &self.goal.aim) {
            (Some(reason), _) => (
                format!("a step can be refused (\"{reason:.80}\"), and then `{aim:.60}` {fault}"),
                format!("if {REFUSED} {{ {worth} }} else {{ {aim} }}"),
            ),
            (None, Aim::Subject(_)) => {
                (format!("`{aim:.60}` {fault} in some cases"), format!("{aim} ?? {worth}"))
            }
            (None, Aim::Formula) => (
                format!("`{aim:.60}` {fault} in some cases, where a result is not given"),
                format!("(RESULT ?? {worth})"),
            ),
        };
        let help = match (&example.refusal, &self.goal.aim) {
            (None, Aim::Formula) => {
                format!("say what it is worth there, by writing it as `{formula}`")
            }
            _ => format!("say what that is worth, as in `{flag} {formula}`"),
        };
        Problem::new(message).with_help(help).at(self.goal.place.clone())
    }
}

fn no_mean(goal: &Goal, value: &Value) -> Problem {
    let aim = goal.place.text();
    let example =
        if let Value::Text(word) = value { format!("{word:.40?}") } else { "...".to_owned() };
    Problem::new(format!("`{aim:.60}` can be {}, so it has no mean", value.describe()))
        .with_help(format!(
            "aim at a number, or at something true or false such as `{aim:.60} == {example}`"
        ))
        .at(goal.place.clone())
}
