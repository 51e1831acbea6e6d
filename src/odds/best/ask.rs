//! All the decisions of one name, and a simple way to answer them.

use indexmap::IndexSet;

use super::fitting::{Fitter, Sample, Tree};
use super::process::{Process, RepeatPlan, plan_of};
use super::sights::{Sight, sights};
use super::visits::Visit;
use super::wording::PolicyWriter;
use crate::odds::graph::{Graph, NONE};
use crate::odds::setback::Setback;
use crate::world::Value;

#[derive(Clone, Debug)]
pub(crate) struct AskPolicy {
    pub name: String,
    /// Each answer, and what always giving it is worth unless that may never end.
    pub fixed: Vec<(String, Option<f64>)>,
    /// How many more answers there are.
    pub untried: usize,
    pub lines: Vec<String>,
    pub formula: String,
}

pub(super) struct Ask {
    /// Their positions on the board, in order.
    pub choices: Vec<usize>,
    /// By position on the board, for those that are its own.
    own: Vec<u32>,
    pub answers: IndexSet<Value>,
    /// For each dilemma, where each of those answers is among its own.
    places: Vec<Vec<Option<u8>>>,
    pub sights: Vec<Sight>,
    pub tree: Tree,
}

impl Ask {
    pub fn of(graph: &mut Graph<'_>, process: &Process, ask: usize) -> Result<Self, Setback> {
        let board = &process.board;
        let choices: Vec<usize> =
            (0..board.choices.len()).filter(|at| board.dilemma(*at).ask == ask).collect();
        let mut own = vec![NONE; board.choices.len()];
        (0..).zip(&choices).for_each(|(position, choice)| own[*choice] = position);
        let answers: IndexSet<Value> = board
            .dilemmas
            .iter()
            .filter(|it| it.ask == ask)
            .flat_map(|it| it.answers.clone())
            .collect();
        let place =
            |among: &[Value], answer| among.iter().position(|it| it == answer).map(|at| at as u8);
        let places = board
            .dilemmas
            .iter()
            .map(|it| answers.iter().map(|answer| place(&it.answers, answer)).collect())
            .collect();
        let mut sights =
            sights(graph, &choices.iter().map(|at| board.choices[*at].node).collect::<Vec<_>>())?;
        sights.extend((!process.is_timeless).then(|| Sight::repeats(process.repeats)));
        Ok(Self { choices, own, answers, places, sights, tree: Tree::Answer(0) })
    }

    fn place(&self, process: &Process, choice: usize, answer: usize) -> Option<u8> {
        self.places[process.board.choices[choice].dilemma as usize][answer]
    }

    /// One of its answers as a choice has it, or that choice's usual one where it cannot be given.
    pub fn answer(&self, process: &Process, choice: usize, answer: usize) -> u8 {
        process.board.choices[choice].or_usual(self.place(process, choice, answer))
    }

    fn advice(&self, choice: usize, repeat: u32) -> usize {
        self.tree.answer(&self.sights, self.own[choice] as usize, repeat)
    }

    pub fn pick(&self, process: &Process, choice: usize, repeat: u32) -> Option<u8> {
        Some(self.answer(process, choice, self.advice(choice, repeat)))
    }

    /// Gives about what the tree loses.
    pub fn fit(
        &mut self,
        process: &Process,
        plans: &[RepeatPlan],
        visits: &[Visit],
        tie: f64,
    ) -> f64 {
        let (mut samples, mut costs) = (Vec::new(), Vec::new());
        for &Visit { choice, repeat, weight } in
            visits.iter().filter(|it| self.own[it.choice] != NONE)
        {
            let RepeatPlan { picks, regrets } =
                &plans[plan_of(repeat, process.repeats, plans.len())];
            let regrets = &regrets[process.board.choices[choice].first_answer..];
            let cost = |answer| {
                weight
                    * (f64::from(regrets[usize::from(answer)])
                        + if answer == picks[choice] { 0.0 } else { tie })
            };
            samples.push(Sample { node: self.own[choice] as usize, repeat, costs: costs.len() });
            costs.extend(
                (0..self.answers.len()).map(|answer| cost(self.answer(process, choice, answer))),
            );
        }
        let fitter = Fitter { sights: &self.sights, answers: self.answers.len(), costs: &costs };
        let loss;
        (loss, self.tree) = if samples.is_empty() {
            (0.0, Tree::Answer(0))
        } else {
            fitter.fit(&samples.iter().collect::<Vec<_>>())
        };
        loss
    }

    pub fn policy(&self, process: &Process, name: &str, visits: &[Visit]) -> AskPolicy {
        let (mut is_always_open, mut points) = (vec![true; self.answers.len()], Vec::new());
        for &Visit { choice, repeat, .. } in visits.iter().filter(|it| self.own[it.choice] != NONE)
        {
            let advice = self.advice(choice, repeat);
            points.push((self.own[choice] as usize, repeat));
            is_always_open[advice] &=
                self.place(process, choice, advice) == Some(self.answer(process, choice, advice));
        }
        let answers: Vec<Value> = self.answers.iter().cloned().collect();
        let writer = PolicyWriter { sights: &self.sights, answers: &answers, points: &points };
        let (lines, formula) = match answers.is_empty() {
            true => Default::default(),
            false => (
                writer.lines(&self.tree, |answer| is_always_open[answer]),
                writer.formula(&self.tree),
            ),
        };
        AskPolicy { name: name.to_owned(), fixed: Vec::new(), untried: 0, lines, formula }
    }
}
