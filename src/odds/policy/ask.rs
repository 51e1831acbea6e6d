//! All the decisions of one name, and a simple way to answer them.

use indexmap::IndexSet;

use super::decision_tree::{DecisionTree, Fitter, Sample};
use super::features::{Feature, features};
use super::wording::PolicyWriter;
use crate::odds::explore::StateSpace;
use crate::odds::generator::Abort;
use crate::odds::solve::{DecisionProcess, DecisionVisit, NONE, OptimalPolicy};
use crate::symbolic::ActionSet;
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

pub(super) struct Ask<'a> {
    process: &'a DecisionProcess,
    /// By decision, for those that are its own, the position among them.
    own: Vec<u32>,
    pub comes_up: bool,
    pub answers: IndexSet<Value>,
    /// For each action set, where each of those answers is in it.
    places: Vec<Vec<Option<u8>>>,
    features: Vec<Feature>,
    pub tree: DecisionTree,
}

impl<'a> Ask<'a> {
    pub fn of(
        space: &mut StateSpace<'_>,
        process: &'a DecisionProcess,
        sets: &[ActionSet],
        ask: usize,
    ) -> Result<Self, Abort> {
        let (mut own, mut nodes) = (vec![NONE; process.decisions.len()], Vec::new());
        for (position, decision) in own.iter_mut().zip(&process.decisions) {
            if sets[decision.action_set as usize].ask == ask {
                *position = nodes.len() as u32;
                nodes.push(decision.node);
            }
        }
        let answers = sets.iter().filter(|it| it.ask == ask).flat_map(|it| it.answers.clone());
        let answers: IndexSet<Value> = answers.collect();
        let places = |set: &ActionSet| {
            let place = |answer| set.answers.iter().position(|it| it == answer).map(|at| at as u8);
            answers.iter().map(place).collect()
        };
        let (places, comes_up) = (sets.iter().map(places).collect(), !nodes.is_empty());
        let mut features = features(space, &nodes)?;
        features.extend((!process.is_stationary).then(|| Feature::repeats(process.repeats)));
        Ok(Self {
            process,
            own,
            comes_up,
            answers,
            places,
            features,
            tree: DecisionTree::Answer(0),
        })
    }

    pub fn varies_by_repeat(&self) -> bool {
        !self.process.is_stationary && self.tree.uses(self.features.len() - 1)
    }

    fn place(&self, decision: usize, answer: usize) -> Option<u8> {
        self.places[self.process.decisions[decision].action_set as usize][answer]
    }

    /// One of its answers as a decision has it, or that decision's usual one where it cannot be given.
    pub fn action(&self, decision: usize, answer: usize) -> u8 {
        self.process.decisions[decision].or_first_allowed(self.place(decision, answer))
    }

    fn advice(&self, decision: usize, repeat: u32) -> usize {
        self.tree.answer(&self.features, self.own[decision] as usize, repeat)
    }

    pub fn pick(&self, decision: usize, repeat: u32) -> u8 {
        self.action(decision, self.advice(decision, repeat))
    }

    /// Gives about what the tree loses.
    pub fn fit(&mut self, policy: &OptimalPolicy, visits: &[DecisionVisit], tie: f64) -> f64 {
        let (mut samples, mut costs) = (Vec::new(), Vec::new());
        for &DecisionVisit { decision, repeat, weight } in self.own_visits(visits) {
            let best = policy.at(repeat);
            let regrets = best.regrets(&self.process.decisions[decision]);
            samples.push(Sample { node: self.own[decision] as usize, repeat, costs: costs.len() });
            for action in (0..self.answers.len()).map(|answer| self.action(decision, answer)) {
                let tie = if action == best.picks[decision] { 0.0 } else { tie };
                costs.push(weight * (f64::from(regrets[usize::from(action)]) + tie));
            }
        }
        let fitter =
            Fitter { features: &self.features, answers: self.answers.len(), costs: &costs };
        let loss;
        (loss, self.tree) = match samples.is_empty() {
            true => (0.0, DecisionTree::Answer(0)),
            false => fitter.fit(&samples.iter().collect::<Vec<_>>()),
        };
        loss
    }

    fn own_visits<'v>(&self, all: &'v [DecisionVisit]) -> impl Iterator<Item = &'v DecisionVisit> {
        all.iter().filter(|it| self.own[it.decision] != NONE)
    }

    pub fn worded(&self, name: &str, visits: &[DecisionVisit]) -> AskPolicy {
        let (mut is_always_open, mut points) = (vec![true; self.answers.len()], Vec::new());
        for &DecisionVisit { decision, repeat, .. } in self.own_visits(visits) {
            let advice = self.advice(decision, repeat);
            points.push((self.own[decision] as usize, repeat));
            is_always_open[advice] &=
                self.place(decision, advice) == Some(self.action(decision, advice));
        }
        let answers: Vec<Value> = self.answers.iter().cloned().collect();
        let writer = PolicyWriter { features: &self.features, answers: &answers, points: &points };
        let (lines, formula) = match answers.is_empty() {
            true => Default::default(),
            false => {
                (writer.lines(&self.tree, |it| is_always_open[it]), writer.formula(&self.tree))
            }
        };
        AskPolicy { name: name.to_owned(), fixed: Vec::new(), untried: 0, lines, formula }
    }
}
