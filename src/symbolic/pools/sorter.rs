//! Weighs all that is done with one pool, each thing once for each state that the pool can be in.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::joint::Joints;
use super::known::{Known, KnownId};
use super::snag::Snag;
use super::sorts::{Gauge, GaugeId, MOST_LEFT_OUT, Sorts};
use super::stock::Stock;
use super::sums::{Manner, Sums};
use crate::chance::{PoolQuestion, Rethrow, Showing};
use crate::dice::{Face, Measure, Pick, Work};
use crate::symbolic::abstraction::Recall;
use crate::symbolic::fork::{Fork, Inquiry};

pub(in crate::symbolic) type HandlingId = u32;

/// What a script does with a pool.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::symbolic) enum Handling {
    Ask(PoolQuestion),
    Reroll(Rethrow),
}

/// The ways that it can go.
pub(crate) struct Move {
    /// Its answers are positions among the outcomes.
    pub fork: Rc<Fork>,
    /// Each gives a sum, the number of a list of faces, or a new layer, with what is then known.
    pub outcomes: Vec<(i64, KnownId)>,
}

pub(in crate::symbolic) struct Sorter {
    pub(super) sorts: Sorts,
    pub(super) joints: Joints,
    pub(super) known: IndexSet<Known, FxBuildHasher>,
    pub(super) sums: FxHashMap<(KnownId, GaugeId, Manner), Sums>,
    pub(super) lists: IndexSet<Vec<Face>, FxBuildHasher>,
    /// Each with the layer and the part that it is done to.
    handlings: IndexSet<(u32, Option<usize>, Handling), FxBuildHasher>,
    moves: FxHashMap<(KnownId, HandlingId), Rc<Move>>,
}

impl Sorter {
    pub fn new(stock: Stock, recall: Recall) -> Self {
        let (joints, known, sums, lists, handlings, moves) = Default::default();
        Self { sorts: Sorts::new(stock, recall), joints, known, sums, lists, handlings, moves }
    }

    pub fn stock(&self) -> &Stock {
        &self.sorts.stock
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> usize {
        self.sorts.memory
    }

    pub fn handling(&mut self, layer: u32, part: Option<usize>, handling: Handling) -> HandlingId {
        self.handlings.insert_full((layer, part, handling)).0 as HandlingId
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
    pub fn remembered(&self, known: KnownId, handling: HandlingId) -> Option<Rc<Move>> {
        self.moves.get(&(known, handling)).cloned()
    }

    pub fn weigh(
        &mut self,
        known: KnownId,
        id: HandlingId,
        work: &mut Work,
    ) -> Result<Rc<Move>, Snag> {
        let (layer, part, handling) = self.handlings[id as usize].clone();
        let (inquiry, ways) = match handling {
            Handling::Ask(PoolQuestion::Measure(measure)) => {
                let manner = match &measure {
                    Measure::Count(Pick::Numbers(range)) if range.start() == range.end() => {
                        Manner::OfOneFace
                    }
                    _ => Manner::Whole,
                };
                let gauge = self.sorts.gauge(Gauge::Measure { layer, part, measure });
                let inquiry =
                    if self.sorts.stock.is_cards() { Inquiry::Cards } else { Inquiry::Count };
                (inquiry, self.sums(known, gauge, manner, work)?.to_vec())
            }
            Handling::Ask(PoolQuestion::Ranked(end, count)) => {
                (Inquiry::Kept, self.ranked(known, (layer, part), (end, count), work)?)
            }
            Handling::Reroll(rethrow) => {
                (Inquiry::Count, vec![(self.reroll(known, (layer, part), &rethrow, work)?, 1.0)])
            }
        };
        let (outcomes, chances): (Vec<_>, Vec<_>) = ways.into_iter().unzip();
        self.sorts.hold(200 + 40 * outcomes.len(), work)?;
        let cut = if self.sorts.cut > 0.0 { self.sorts.cut + MOST_LEFT_OUT } else { 0.0 };
        let fork = Rc::new(Fork::new(inquiry, (0..).zip(chances), cut));
        Ok(Rc::clone(self.moves.entry((known, id)).or_insert(Rc::new(Move { fork, outcomes }))))
    }
}
