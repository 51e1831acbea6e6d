//! Weighs all that is done with one pool, each thing once for each state that the pool can be in.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::die_classes::{DieClasses, MOST_LEFT_OUT, Statistic, StatisticId};
use super::error::PoolError;
use super::joint::Joints;
use super::knowledge::{KnowledgeId, PoolKnowledge};
use super::source::PoolSource;
use super::sums::{SumMode, Sums};
use crate::chance::{PoolQuestion, Rethrow, Showing};
use crate::dice::{Face, Measure, Pick, Work};
use crate::symbolic::abstraction::PoolAbstraction;
use crate::symbolic::fork::{Fork, ForkKind};

pub(in crate::symbolic) type OperationId = u32;

/// What a script does with a pool.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::symbolic) enum PoolOperation {
    Ask(PoolQuestion),
    Reroll(Rethrow),
}

/// The ways that it can go.
pub(crate) struct PoolTransition {
    /// Its answers are positions among the outcomes.
    pub fork: Rc<Fork>,
    /// Each gives a sum, the number of a list of faces, or a new layer, with what is then known.
    pub outcomes: Vec<(i64, KnowledgeId)>,
}

pub(in crate::symbolic) struct PoolModel {
    pub(super) classes: DieClasses,
    pub(super) joints: Joints,
    pub(super) known: IndexSet<PoolKnowledge, FxBuildHasher>,
    pub(super) sums: FxHashMap<(KnowledgeId, StatisticId, SumMode), Sums>,
    pub(super) lists: IndexSet<Vec<Face>, FxBuildHasher>,
    /// Each with the layer and the part that it is done to.
    operations: IndexSet<(u32, Option<usize>, PoolOperation), FxBuildHasher>,
    transitions: FxHashMap<(KnowledgeId, OperationId), Rc<PoolTransition>>,
}

impl PoolModel {
    pub fn new(source: PoolSource, abstraction: PoolAbstraction) -> Self {
        let (joints, known, sums, lists, operations, transitions) = Default::default();
        Self {
            classes: DieClasses::new(source, abstraction),
            joints,
            known,
            sums,
            lists,
            operations,
            transitions,
        }
    }

    pub fn source(&self) -> &PoolSource {
        &self.classes.source
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> usize {
        self.classes.memory
    }

    pub fn operation(
        &mut self,
        layer: u32,
        part: Option<usize>,
        operation: PoolOperation,
    ) -> OperationId {
        self.operations.insert_full((layer, part, operation)).0 as OperationId
    }

    /// What an outcome's number stands for.
    pub fn showing(&self, question: &PoolQuestion, number: i64) -> Showing {
        match question {
            PoolQuestion::Measure(_) => Showing::Number(number),
            PoolQuestion::Ranked(..) => {
                Showing::Faces(self.lists.get_index(number as usize).cloned().unwrap_or_default())
            }
        }
    }

    #[inline]
    pub fn remembered(
        &self,
        known: KnowledgeId,
        operation: OperationId,
    ) -> Option<Rc<PoolTransition>> {
        self.transitions.get(&(known, operation)).cloned()
    }

    pub fn weigh(
        &mut self,
        known: KnowledgeId,
        id: OperationId,
        work: &mut Work,
    ) -> Result<Rc<PoolTransition>, PoolError> {
        let (layer, part, operation) = self.operations[id as usize].clone();
        let (kind, ways) = match operation {
            PoolOperation::Ask(PoolQuestion::Measure(measure)) => {
                let mode = match &measure {
                    Measure::Count(Pick::Numbers(range)) if range.start() == range.end() => {
                        SumMode::OfOneFace
                    }
                    _ => SumMode::Whole,
                };
                let statistic = self.classes.statistic(Statistic::Measure { layer, part, measure });
                let kind =
                    if self.classes.source.is_cards() { ForkKind::Cards } else { ForkKind::Count };
                (kind, self.sums(known, statistic, mode, work)?.to_vec())
            }
            PoolOperation::Ask(PoolQuestion::Ranked(end, count)) => {
                (ForkKind::Kept, self.ranked(known, (layer, part), (end, count), work)?)
            }
            PoolOperation::Reroll(rethrow) => {
                (ForkKind::Count, vec![(self.reroll(known, (layer, part), &rethrow, work)?, 1.0)])
            }
        };
        let (outcomes, chances): (Vec<_>, Vec<_>) = ways.into_iter().unzip();
        self.classes.hold(200 + 40 * outcomes.len(), work)?;
        let cut = if self.classes.cut > 0.0 { self.classes.cut + MOST_LEFT_OUT } else { 0.0 };
        let fork = Rc::new(Fork::new(kind, (0..).zip(chances), cut));
        Ok(Rc::clone(
            self.transitions
                .entry((known, id))
                .or_insert(Rc::new(PoolTransition { fork, outcomes })),
        ))
    }
}
