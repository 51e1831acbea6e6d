//! The sum of a statistic over an open pool, and what is known once it has been told.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::die_classes::{Levelled, Statistic, StatisticId, ValueSplit};
use super::error::PoolError;
use super::joint::Lot;
use super::knowledge::{Fact, KnowledgeId, PoolKnowledge};
use super::model::PoolModel;
use crate::dice::{Work, binomial, hypergeometric};

/// After this many facts about single faces, the script is taken to be going through them all.
const FACTS_BEFORE_A_LOOP: usize = 2;

/// How a statistic's sum is wanted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum SumMode {
    Whole,
    OfOneFace,
    /// As one face among all. If the sum reaches `enough`, nothing more will be asked.
    InLoop {
        enough: usize,
    },
}

/// Each answer with what is known after it, and their chance.
pub(super) type Sums = Rc<[((i64, KnowledgeId), f64)]>;

/// Stands for what is known after a sum that was enough.
pub(super) const DONE: KnowledgeId = KnowledgeId::MAX;

/// One way for some lots to have been divided.
struct LotSplit {
    known: PoolKnowledge,
    chance: f64,
    /// How many lots have been looked at, and how many of their dice had the higher value.
    passed: usize,
    hits: usize,
}

impl PoolModel {
    pub(super) fn sums(
        &mut self,
        id: KnowledgeId,
        statistic: StatisticId,
        mode: SumMode,
        work: &mut Work,
    ) -> Result<Sums, PoolError> {
        if let Some(known) = self.sums.get(&(id, statistic, mode)) {
            return Ok(Rc::clone(known));
        }
        let mut known = self.known_at(id, work)?;
        let of_faces: Vec<usize> = (0..known.facts.len())
            .filter(|at| known.facts[*at].is_some_and(|it| it.is_of_one_face))
            .collect();
        let unsettled = self.unsettled(&known, statistic, work)?;
        let is_late = known.is_in_loop || of_faces.len() >= FACTS_BEFORE_A_LOOP;
        let (is_loop, enough) = match mode {
            SumMode::InLoop { enough } => (true, enough),
            _ => (mode == SumMode::OfOneFace && unsettled > 1 && is_late, usize::MAX),
        };
        known.is_in_loop |= is_loop;
        let mut ways = vec![LotSplit { known, chance: 1.0, passed: 0, hits: 0 }];
        for fact in of_faces.into_iter().filter(|_| is_loop) {
            let mark = self.classes.statistic(Statistic::Mark(fact));
            ways = self.divided(ways, mark, usize::MAX, work)?;
        }
        if is_loop || unsettled == 1 {
            ways = self.divided(ways, statistic, enough, work)?;
        }
        let mut sums = IndexMap::<(i64, KnowledgeId), f64, FxBuildHasher>::default();
        for LotSplit { known, chance, hits, .. } in ways {
            if hits >= enough {
                *sums.entry((enough as i64, DONE)).or_default() += chance;
                continue;
            }
            for (sum, known, share) in
                self.summed(known, statistic, mode == SumMode::OfOneFace, work)?
            {
                if chance * share > self.classes.floor() {
                    *sums.entry((sum, self.intern(known, work)?)).or_default() += chance * share;
                }
            }
        }
        Ok(Rc::clone(self.sums.entry((id, statistic, mode)).or_insert(sums.into_iter().collect())))
    }

    /// What was forgotten about no dice is not missed.
    fn split(
        &mut self,
        lot: Lot,
        statistic: StatisticId,
        work: &mut Work,
    ) -> Result<ValueSplit, PoolError> {
        match self.classes.split(lot.class, statistic, work) {
            Err(PoolError::NeedsFaces(_) | PoolError::NeedsEverything)
                if lot.dice == 0 && !self.classes.is_forgotten(lot.class) =>
            {
                Ok(ValueSplit::One(0))
            }
            split => split,
        }
    }

    /// How many lots have dice whose value is not yet known.
    fn unsettled(
        &mut self,
        known: &PoolKnowledge,
        statistic: StatisticId,
        work: &mut Work,
    ) -> Result<usize, PoolError> {
        let each = |lot: &Lot| {
            Ok(usize::from(!matches!(self.split(*lot, statistic, work)?, ValueSplit::One(_))))
        };
        known.lots.iter().map(each).sum()
    }

    /// Divides every lot on which the statistic has two values, until `enough` dice have the higher.
    fn divided(
        &mut self,
        ways: Vec<LotSplit>,
        statistic: StatisticId,
        enough: usize,
        work: &mut Work,
    ) -> Result<Vec<LotSplit>, PoolError> {
        let mut waiting: Vec<_> =
            ways.into_iter().map(|way| LotSplit { passed: 0, hits: 0, ..way }).collect();
        let mut done = Vec::new();
        while let Some(way) = waiting.pop() {
            let Some(&lot) = way.known.lots.get(way.passed).filter(|_| way.hits < enough) else {
                done.push(way);
                continue;
            };
            let ValueSplit::Two([(lower, miss), (higher, hit)]) =
                self.split(lot, statistic, work)?
            else {
                waiting.push(LotSplit { passed: way.passed + 1, ..way });
                continue;
            };
            let shares = match lot.dice {
                0 => vec![(0, 1.0)],
                _ if !self.classes.reach(lot.class).is_empty() => {
                    self.hits_given_facts(&way.known, way.passed, statistic, work)?
                }
                dice if self.classes.source.is_cards() => {
                    hypergeometric(hit as usize, miss as usize, dice)
                }
                dice => binomial(dice, hit, miss, work)?,
            };
            for (hits, share) in
                shares.into_iter().filter(|(_, share)| way.chance * share > self.classes.floor())
            {
                work.spend(200 + 20 * way.known.lots.len() as u64)?;
                let mut known = PoolKnowledge::default();
                if way.hits + hits < enough {
                    known.clone_from(&way.known);
                    let lots = [known.lot(&lower, lot.dice - hits), known.lot(&higher, hits)];
                    known.lots.splice(way.passed..=way.passed, lots);
                }
                waiting.push(LotSplit {
                    known,
                    chance: way.chance * share,
                    passed: way.passed + 2,
                    hits: way.hits + hits,
                });
            }
        }
        Ok(done)
    }

    /// How many dice of one lot have the higher of a statistic's two values.
    fn hits_given_facts(
        &mut self,
        known: &PoolKnowledge,
        at: usize,
        statistic: StatisticId,
        work: &mut Work,
    ) -> Result<Vec<(usize, f64)>, PoolError> {
        let (mut lots, fact) = (known.lots.clone(), known.vacancy());
        lots[at].class = self.classes.marked(lots[at].class, statistic, fact, work)?.class;
        let step = self.classes.reach(lots[at].class)[fact];
        let sums =
            self.joints.given(&mut self.classes, &lots, (fact, &|other| known.sum(other)), work)?;
        Ok(sums.into_iter().map(|(sum, chance)| ((sum / step) as usize, chance)).collect())
    }

    /// Each sum that the statistic can have, which becomes a fact unless it was already certain.
    fn summed(
        &mut self,
        known: PoolKnowledge,
        statistic: StatisticId,
        is_of_one_face: bool,
        work: &mut Work,
    ) -> Result<Vec<(i64, PoolKnowledge, f64)>, PoolError> {
        let (fact, mut marked, mut base) = (known.vacancy(), known.clone(), 0);
        for lot in &mut marked.lots {
            base += lot.dice as i64
                * match self.split(*lot, statistic, work)? {
                    ValueSplit::One(value) => value,
                    _ => {
                        let Levelled { class, taken } =
                            self.classes.marked(lot.class, statistic, fact, work)?;
                        lot.class = class;
                        taken[fact]
                    }
                };
        }
        if marked.lots == known.lots {
            return Ok(vec![(base, known, 1.0)]);
        }
        let sums = self.joints.given(
            &mut self.classes,
            &marked.lots,
            (fact, &|other| known.sum(other)),
            work,
        )?;
        if let [(sum, _)] = sums[..] {
            return Ok(vec![(base + sum, known, 1.0)]);
        }
        marked.facts.resize(marked.facts.len().max(fact + 1), None);
        let with_fact = |(sum, chance)| {
            marked.facts[fact] = Some(Fact { sum, is_of_one_face });
            (base + sum, marked.clone(), chance)
        };
        Ok(sums.into_iter().map(with_fact).collect())
    }
}
