//! Decisions in odds. Each takes its default, unless the question says who is to make it.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::chance::{SymbolicChance, Waiting};
use super::fork::{Fork, ForkKind};
use crate::chance::{ChanceError, Decision};
use crate::problem::Problem;
use crate::spelling::fold;
use crate::world::Value;

/// An ask that best play is to answer.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct ActionSet {
    /// Its position among the asks that are solved.
    pub ask: usize,
    /// The default first.
    pub answers: Vec<Value>,
}

#[derive(Default)]
pub(crate) struct Deciders {
    /// The asks that best play answers, and those that a formula does, by their folded names.
    pub solved: Vec<String>,
    pub advised: Vec<String>,
    /// Every ask that has been met.
    pub encountered: BTreeSet<Arc<str>>,
    action_sets: IndexMap<ActionSet, Rc<Fork>>,
    advice: IndexSet<Value>,
}

impl Deciders {
    pub fn action_sets(&self) -> Vec<ActionSet> {
        self.action_sets.keys().cloned().collect()
    }

    /// A fork whose only way is what a formula has answered.
    pub fn fork_for(&mut self, answer: Value) -> Fork {
        Fork::new(ForkKind::Advice, [(self.advice.insert_full(answer).0 as i64, 1.0)], 0.0)
    }
}

impl SymbolicChance {
    pub(super) fn decide_open(
        &mut self,
        decision: &dyn Decision,
    ) -> Result<Option<Value>, ChanceError> {
        if !self.deciders.encountered.contains(decision.name()) {
            self.deciders.encountered.insert(decision.name().into());
        }
        let position = |names: &[String]| names.iter().position(|it| *it == fold(decision.name()));
        match (position(&self.deciders.advised), position(&self.deciders.solved)) {
            (Some(policy), _) => self.take_advice(policy, decision),
            (_, Some(ask)) => self.try_each(ask, decision).map(Some),
            _ => Ok(None),
        }
    }

    /// Only the VM can work out a formula that names a script's variables, so Rhai is told.
    fn take_advice(
        &mut self,
        policy: usize,
        decision: &dyn Decision,
    ) -> Result<Option<Value>, ChanceError> {
        let number = match &mut self.retracing {
            Some(retracing) => {
                let next = retracing.trail.next().filter(|(fork, _)| fork.kind == ForkKind::Advice);
                retracing.has_strayed |= next.is_none();
                next.map(|(_, number)| number)
            }
            None => Some(self.next_answer().ok_or_else(|| self.wait(Waiting::Advice(policy)))?),
        };
        let answer =
            number.map(|number| decision.admit(self.deciders.advice[number as usize].clone()));
        answer.transpose().map_err(ChanceError::of)
    }

    fn try_each(&mut self, ask: usize, decision: &dyn Decision) -> Result<Value, ChanceError> {
        let answers = decision.answers().ok_or_else(|| {
            let message = format!("`--best` cannot try every answer to `{}`", decision.name());
            let help =
                "list up to 100 with `choose`, or declare it as an option with `min` and `max`";
            ChanceError::of(Problem::new(message).with_help(help))
        })?;
        let count = answers.len();
        let entry = self.deciders.action_sets.entry(ActionSet { ask, answers: answers.clone() });
        let kind = ForkKind::Decision(entry.index() as u32);
        let evenly = (0..count as i64).map(|answer| (answer, 1.0 / count as f64));
        let fork = Rc::clone(entry.or_insert_with(|| Fork::new(kind, evenly, 0.0).into()));
        Ok(answers[self.answer(fork)? as usize].clone())
    }
}
