//! The sum of a gauge over an open pool, and what is known once it has been told.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::joint::Lot;
use super::known::{Fact, Known, KnownId};
use super::snag::Snag;
use super::sorter::Sorter;
use super::sorts::{Gauge, GaugeId, Levelled, Spread};
use crate::dice::{Work, binomial};
use crate::symbolic::hands::hypergeometric;

/// After this many facts about single faces, the script is taken to be going through them all.
const FACTS_BEFORE_A_LOOP: usize = 2;

/// How a gauge's sum is wanted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Manner {
    Whole,
    OfOneFace,
    /// As one face among all. If the sum reaches `enough`, nothing more will be asked.
    InLoop {
        enough: usize,
    },
}

/// Each answer with what is known after it, and their chance.
pub(super) type Sums = Rc<[((i64, KnownId), f64)]>;

/// Stands for what is known after a sum that was enough.
pub(super) const DONE: KnownId = KnownId::MAX;

/// One way for some lots to have been divided.
struct Way {
    known: Known,
    chance: f64,
    /// How many lots have been looked at, and how many of their dice had the higher value.
    passed: usize,
    hits: usize,
}

impl Sorter {
    pub(super) fn sums(
        &mut self,
        id: KnownId,
        gauge: GaugeId,
        manner: Manner,
        work: &mut Work,
    ) -> Result<Sums, Snag> {
        if let Some(known) = self.sums.get(&(id, gauge, manner)) {
            return Ok(Rc::clone(known));
        }
        let mut known = self.known_at(id, work)?;
        let of_faces: Vec<usize> = (0..known.facts.len())
            .filter(|at| known.facts[*at].is_some_and(|it| it.is_of_one_face))
            .collect();
        let unsettled = self.unsettled(&known, gauge, work)?;
        let is_late = known.is_in_loop || of_faces.len() >= FACTS_BEFORE_A_LOOP;
        let (is_loop, enough) = match manner {
            Manner::InLoop { enough } => (true, enough),
            _ => (manner == Manner::OfOneFace && unsettled > 1 && is_late, usize::MAX),
        };
        known.is_in_loop |= is_loop;
        let mut ways = vec![Way { known, chance: 1.0, passed: 0, hits: 0 }];
        for fact in of_faces.into_iter().filter(|_| is_loop) {
            let mark = self.sorts.gauge(Gauge::Mark(fact));
            ways = self.divided(ways, mark, usize::MAX, work)?;
        }
        if is_loop || unsettled == 1 {
            ways = self.divided(ways, gauge, enough, work)?;
        }
        let mut sums = IndexMap::<(i64, KnownId), f64, FxBuildHasher>::default();
        for Way { known, chance, hits, .. } in ways {
            if hits >= enough {
                *sums.entry((enough as i64, DONE)).or_default() += chance;
                continue;
            }
            for (sum, known, share) in
                self.summed(known, gauge, manner == Manner::OfOneFace, work)?
            {
                if chance * share > self.sorts.floor() {
                    *sums.entry((sum, self.intern(known, work)?)).or_default() += chance * share;
                }
            }
        }
        Ok(Rc::clone(self.sums.entry((id, gauge, manner)).or_insert(sums.into_iter().collect())))
    }

    /// What was forgotten about no dice is not missed.
    fn spread(&mut self, lot: Lot, gauge: GaugeId, work: &mut Work) -> Result<Spread, Snag> {
        match self.sorts.spread(lot.sort, gauge, work) {
            Err(Snag::Faces(_) | Snag::Everything)
                if lot.dice == 0 && !self.sorts.is_forgotten(lot.sort) =>
            {
                Ok(Spread::One(0))
            }
            spread => spread,
        }
    }

    /// How many lots have dice whose value is not yet known.
    fn unsettled(&mut self, known: &Known, gauge: GaugeId, work: &mut Work) -> Result<usize, Snag> {
        let each =
            |lot: &Lot| Ok(usize::from(!matches!(self.spread(*lot, gauge, work)?, Spread::One(_))));
        known.lots.iter().map(each).sum()
    }

    /// Divides every lot on which the gauge has two values, until `enough` dice have the higher.
    fn divided(
        &mut self,
        ways: Vec<Way>,
        gauge: GaugeId,
        enough: usize,
        work: &mut Work,
    ) -> Result<Vec<Way>, Snag> {
        let mut waiting: Vec<_> =
            ways.into_iter().map(|way| Way { passed: 0, hits: 0, ..way }).collect();
        let mut done = Vec::new();
        while let Some(way) = waiting.pop() {
            let Some(&lot) = way.known.lots.get(way.passed).filter(|_| way.hits < enough) else {
                done.push(way);
                continue;
            };
            let Spread::Two([(lower, miss), (higher, hit)]) = self.spread(lot, gauge, work)? else {
                waiting.push(Way { passed: way.passed + 1, ..way });
                continue;
            };
            let shares = match lot.dice {
                0 => vec![(0, 1.0)],
                _ if !self.sorts.reach(lot.sort).is_empty() => {
                    self.hits_given_facts(&way.known, way.passed, gauge, work)?
                }
                dice if self.sorts.stock.is_cards() => {
                    hypergeometric(hit as usize, miss as usize, dice)
                }
                dice => binomial(dice, hit, miss, work)?,
            };
            for (hits, share) in
                shares.into_iter().filter(|(_, share)| way.chance * share > self.sorts.floor())
            {
                work.spend(200 + 20 * way.known.lots.len() as u64)?;
                let mut known = Known::default();
                if way.hits + hits < enough {
                    known.clone_from(&way.known);
                    let lots = [known.lot(&lower, lot.dice - hits), known.lot(&higher, hits)];
                    known.lots.splice(way.passed..=way.passed, lots);
                }
                waiting.push(Way {
                    known,
                    chance: way.chance * share,
                    passed: way.passed + 2,
                    hits: way.hits + hits,
                });
            }
        }
        Ok(done)
    }

    /// How many dice of one lot have the higher of a gauge's two values.
    fn hits_given_facts(
        &mut self,
        known: &Known,
        at: usize,
        gauge: GaugeId,
        work: &mut Work,
    ) -> Result<Vec<(usize, f64)>, Snag> {
        let (mut lots, fact) = (known.lots.clone(), known.vacancy());
        lots[at].sort = self.sorts.marked(lots[at].sort, gauge, fact, work)?.sort;
        let step = self.sorts.reach(lots[at].sort)[fact];
        let sums =
            self.joints.given(&mut self.sorts, &lots, (fact, &|other| known.sum(other)), work)?;
        Ok(sums.into_iter().map(|(sum, chance)| ((sum / step) as usize, chance)).collect())
    }

    /// Each sum that the gauge can have, which becomes a fact unless it was already certain.
    fn summed(
        &mut self,
        known: Known,
        gauge: GaugeId,
        is_of_one_face: bool,
        work: &mut Work,
    ) -> Result<Vec<(i64, Known, f64)>, Snag> {
        let (fact, mut marked, mut base) = (known.vacancy(), known.clone(), 0);
        for lot in &mut marked.lots {
            base += lot.dice as i64
                * match self.spread(*lot, gauge, work)? {
                    Spread::One(value) => value,
                    _ => {
                        let Levelled { sort, taken } =
                            self.sorts.marked(lot.sort, gauge, fact, work)?;
                        lot.sort = sort;
                        taken[fact]
                    }
                };
        }
        if marked.lots == known.lots {
            return Ok(vec![(base, known, 1.0)]);
        }
        let sums = self.joints.given(
            &mut self.sorts,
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
