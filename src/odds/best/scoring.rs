//! What each way of ending is worth to an aim, and the endings that the aim does not settle.

use super::process::{Held, Process, RepeatPlan, Scores, plan_of};
use crate::odds::answer::{SAME, Subject};
use crate::odds::focus::{Aim, Goal};
use crate::odds::graph::{Graph, NONE, NodeId, NodeRole};
use crate::odds::junctions::ControlId;
use crate::odds::results::REFUSED;
use crate::odds::setback::Setback;
use crate::odds::tally::Ending;
use crate::problem::Problem;
use crate::world::Value;

const SCORE_WORK: u64 = 150;
/// The chance of an ending that need not be counted.
const NEGLIGIBLE: f64 = 1e-12;

/// One way to end.
#[derive(Clone, Default)]
struct Verdict {
    /// Higher is always better. There is none where the aim has no value.
    score: Option<f64>,
    /// The reason, if a refusal has cut it short and the aim does not say what that is worth.
    refusal: Option<String>,
}

pub(super) struct Scoring<'a> {
    goal: &'a Goal,
    /// Laid out as in `Scores`.
    endings: Vec<Option<Verdict>>,
    cut_short: Vec<Option<Verdict>>,
    /// Whether the aim is true or false.
    pub is_chance: bool,
}

impl<'a> Scoring<'a> {
    pub fn of(graph: &mut Graph<'_>, process: &Process, goal: &'a Goal) -> Result<Self, Setback> {
        let endings = vec![None; graph.len()];
        let mut scoring = Self { goal, endings, cut_short: Vec::new(), is_chance: true };
        for node in 0..graph.len() as NodeId {
            if graph.role(node) == NodeRole::Over {
                let control = graph.state(node).0;
                let ending = graph.automaton.ending(control, 1);
                scoring.endings[process.track.spots[node as usize] as usize] =
                    Some(scoring.judge(graph, ending, control, node)?);
            }
        }
        let expanded = &process.track.nodes[..process.track.stops.len()];
        for node in expanded.iter().take_while(|_| !process.is_timeless) {
            for edge in graph.moves(*node).0.to_vec() {
                let last = Ending { repeats: 1, reached: false, refusal: None };
                let verdict =
                    (edge.lap != NONE).then(|| scoring.judge(graph, last, edge.lap, edge.target));
                scoring.cut_short.push(verdict.transpose()?);
            }
        }
        Ok(scoring)
    }

    fn sign(&self) -> f64 {
        if self.goal.is_least { -1.0 } else { 1.0 }
    }

    fn judge(
        &mut self,
        graph: &mut Graph<'_>,
        ending: Ending,
        control: ControlId,
        node: NodeId,
    ) -> Result<Verdict, Setback> {
        let ((results, row), automaton) = (graph.outcome(control, node), &mut graph.automaton);
        automaton.meter.spend(SCORE_WORK)?;
        let value = automaton.aimed_at(self.goal, &ending, &results, &row)?;
        self.is_chance &= value.as_number().is_none();
        let score = match value {
            Value::Nothing => None,
            Value::Boolean(value) => Some(self.sign() * f64::from(value)),
            Value::Number(number) => Some(self.sign() * number as f64),
            other => return Err(no_mean(self.goal, &other).into()),
        };
        // A foe who has just fallen may well be refused their next blow.
        let refusal = match ending.refusal {
            Some(_)
                if score.is_some()
                    && (automaton.weighs_refusals() || automaton.is_finished(&row)?) =>
            {
                None
            }
            refusal => refusal,
        };
        Ok(Verdict { score, refusal })
    }

    fn each(&self, reward: f64, worth: impl Fn(&Verdict) -> f64) -> Scores {
        Scores {
            endings: self.endings.iter().map(|it| it.as_ref().map_or(0.0, &worth)).collect(),
            cut_short: self.cut_short.iter().map(|it| it.as_ref().map(&worth)).collect(),
            reward,
        }
    }

    fn verdicts(&self) -> impl Iterator<Item = &Verdict> {
        self.endings.iter().chain(&self.cut_short).flatten()
    }

    /// The size of the score that is furthest from 0.
    pub fn largest(&self) -> f64 {
        self.verdicts().filter_map(|it| it.score).map(f64::abs).fold(0.0, f64::max)
    }

    pub fn scores(&self) -> Scores {
        let counts_repeats = matches!(self.goal.aim, Aim::Subject(Subject::Repeats));
        self.each(if counts_repeats { self.sign() } else { 0.0 }, |it| it.score.unwrap_or(0.0))
    }

    /// Fails if any play can end where the aim has no value. A name that never has one is a slip, which is reported later.
    pub fn check_defined(&self, graph: &mut Graph<'_>, process: &Process) -> Result<(), Setback> {
        let is_slip = matches!(&self.goal.aim, Aim::Subject(Subject::Result(_)))
            && self.verdicts().all(|it| it.score.is_none())
            && self.verdicts().any(|it| it.refusal.is_none());
        for is_refusal in [false, true].into_iter().filter(|_| !is_slip) {
            let is_open = |it: &Verdict| it.score.is_none() && it.refusal.is_some() == is_refusal;
            let Some(example) = self.verdicts().find(|it| is_open(it)) else { continue };
            let marked = self.each(0.0, |it| f64::from(is_open(it)));
            if process.most(&mut graph.automaton.meter, &marked)? > NEGLIGIBLE {
                return Err(self.unsettled(example, "has no value").into());
            }
        }
        Ok(())
    }

    /// Fails if these plans are refused more often than they need be, where that is better than the worst ending.
    pub fn check_honest(
        &self,
        graph: &mut Graph<'_>,
        process: &Process,
        plans: &[RepeatPlan],
    ) -> Result<(), Setback> {
        let proper = self.verdicts().filter(|it| it.refusal.is_none());
        let worst = proper.filter_map(|it| it.score).fold(f64::INFINITY, f64::min);
        let pays = |it: &Verdict| it.refusal.is_some() && it.score.is_some_and(|it| it > worst);
        let Some(example) = self.verdicts().find(|it| pays(it)) else { return Ok(()) };
        let (marked, meter) =
            (self.each(0.0, |it| -f64::from(pays(it))), &mut graph.automaton.meter);
        let to = |choice: usize, repeat| {
            Some(plans[plan_of(repeat, process.repeats, plans.len())].picks[choice])
        };
        let planned =
            process.play(meter, &marked, Some(Held { to: &to, varies: plans.len() > 1 }))?;
        match process.most(meter, &marked)? - planned.0 > SAME {
            true => Err(self.unsettled(example, "would gain by it").into()),
            false => Ok(()),
        }
    }

    fn unsettled(&self, example: &Verdict, fault: &str) -> Problem {
        let (aim, flag) =
            (self.goal.place.text(), if self.goal.is_least { "--least" } else { "--most" });
        let worth = match (
            self.is_chance && self.verdicts().any(|it| it.score.is_some()),
            self.goal.is_least,
        ) {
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
