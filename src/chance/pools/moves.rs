//! All that is known of an open pool, and how each question adds to it.
//!
//! What is known is a number of dice of each sort, and some facts: sums that run across sorts.
//! Faces that have had their turn are blurred together, so that a loop over faces has few states.

use std::collections::BTreeSet;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::joint::{FAINTEST, Joints, Lot, MOST_LEFT_OUT};
use super::question::{OpenPool, PoolQuestion, Rethrow, Showing};
use super::sorts::{Gauge, GaugeId, Levelled, Snag, Sorts, Spread};
use crate::chance::detail::Recall;
use crate::chance::fork::{Fork, Inquiry};
use crate::dice::{End, Face, Measure, Pick, PoolDice, Work, binomial};

pub(in crate::chance) type KnownId = u32;

/// After this many facts about single faces, the script is taken to be going through them all.
const FACTS_BEFORE_A_LOOP: usize = 2;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Known {
    /// A lot with no dice is kept, so that all ways through a script divide the sorts alike.
    lots: Vec<Lot>,
    facts: Vec<Option<Fact>>,
    last_layer: u32,
    /// Whether a single face is counted sort by sort. That branches more, and leaves no fact.
    is_in_loop: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Fact {
    /// Of every die's mark for it.
    sum: i64,
    is_of_one_face: bool,
}

/// How a gauge's sum is wanted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Manner {
    Whole,
    OfOneFace,
    InLoop,
}

/// Each answer to a sum, with what is known after it and its chance.
type Sums = Rc<[(i64, KnownId, f64)]>;

/// The ways that a question can go.
pub(in crate::chance) struct Move {
    /// Its answers are positions among the outcomes.
    pub fork: Rc<Fork>,
    pub outcomes: Vec<(Showing, KnownId)>,
}

/// Weighs the questions about one pool's dice. What is known before any is number 0.
pub(in crate::chance) struct Sorter {
    sorts: Sorts,
    joints: Joints,
    known: IndexSet<Known, FxBuildHasher>,
    sums: FxHashMap<(KnownId, GaugeId, Manner), Sums>,
    moves: FxHashMap<(KnownId, u32, Option<usize>, PoolQuestion), Rc<Move>>,
}

impl Sorter {
    pub fn new(dice: &PoolDice, recall: Recall) -> Self {
        let (joints, known, sums, moves) = Default::default();
        Self { sorts: Sorts::new(dice.clone(), recall), joints, known, sums, moves }
    }

    pub fn dice(&self) -> &PoolDice {
        &self.sorts.dice
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> usize {
        self.sorts.memory
    }

    fn get(&mut self, id: KnownId, work: &mut Work) -> Result<Known, Snag> {
        if self.known.is_empty() {
            let (dice, mut known) = (self.dice().clone(), Known::default());
            for term in dice.terms(None) {
                for alike in dice.lots(term, work)? {
                    known.lots.push(Lot { dice: alike.copies, sort: self.sorts.thrown(term, alike, work)? });
                }
            }
            self.keep(known, work)?;
        }
        Ok(self.known[id as usize].clone())
    }

    /// Puts it in its simplest form first.
    fn keep(&mut self, mut known: Known, work: &mut Work) -> Result<KnownId, Snag> {
        let mut lots: Vec<Lot> = Vec::with_capacity(known.lots.len());
        for mut lot in std::mem::take(&mut known.lots) {
            work.spend(20 * lots.len() as u64)?;
            for at in 0..lots.len() {
                let (one, other) = (lots[at].sort, lot.sort);
                let may_blur = self.sorts.may_blur(one) && self.sorts.may_blur(other);
                let joined = if one == other || !may_blur { (one == other).then_some(one) } else { self.sorts.blurred(one, other, work)? };
                if let Some(sort) = joined {
                    lot = Lot { sort, dice: lot.dice + lots.swap_remove(at).dice };
                    break;
                }
            }
            lots.push(lot);
        }
        lots.sort_unstable();
        for (at, fact) in known.facts.iter_mut().enumerate() {
            fact.take_if(|_| lots.iter().all(|lot| self.sorts.reach(lot.sort).get(at).is_none_or(|it| *it == 0)));
        }
        while known.facts.pop_if(|last| last.is_none()).is_some() {}
        self.sorts.hold(120 + size_of_val(&lots[..]), work)?;
        Ok(self.known.insert_full(Known { lots, ..known }).0 as KnownId)
    }

    pub fn ask(&mut self, id: KnownId, pool: OpenPool, question: &PoolQuestion, work: &mut Work) -> Result<Rc<Move>, Snag> {
        let key = (id, pool.layer, pool.part, question.clone());
        if let Some(known) = self.moves.get(&key) {
            return Ok(Rc::clone(known));
        }
        let (inquiry, ways) = match question {
            PoolQuestion::Measure(measure) => {
                let manner = match measure {
                    Measure::Count(Pick::Numbers(range)) if range.start() == range.end() => Manner::OfOneFace,
                    _ => Manner::Whole,
                };
                let gauge = self.sorts.gauge(Gauge::Measure { layer: pool.layer, part: pool.part, measure: measure.clone() });
                let sums = self.sums(id, gauge, manner, work)?;
                (Inquiry::Count, sums.iter().map(|(sum, known, chance)| ((Showing::Number(*sum), *known), *chance)).collect())
            }
            PoolQuestion::Ranked(end, count) => (Inquiry::Kept, self.ranked(id, pool, *end, *count, work)?),
        };
        let (outcomes, chances): (Vec<_>, Vec<_>) = ways.into_iter().unzip();
        self.sorts.hold(200 + 64 * outcomes.len(), work)?;
        let cut = if self.sorts.cut > 0.0 { self.sorts.cut + MOST_LEFT_OUT } else { 0.0 };
        let fork = Rc::new(Fork::new(inquiry, (0..).zip(chances), cut));
        Ok(Rc::clone(self.moves.entry(key).or_insert(Rc::new(Move { fork, outcomes }))))
    }

    /// Gives what is known afterwards, and the new layer. Nothing has been asked, so nothing branches.
    pub fn reroll(&mut self, id: KnownId, pool: OpenPool, rethrow: &Rethrow, work: &mut Work) -> Result<(KnownId, u32), Snag> {
        let mut known = self.get(id, work)?;
        known.last_layer += 1;
        for lot in &mut known.lots {
            if self.sorts.dice.is_in(self.sorts.term(lot.sort), pool.part) {
                lot.sort = self.sorts.rethrown(lot.sort, [pool.layer, known.last_layer], rethrow, work)?;
            }
        }
        let layer = known.last_layer;
        Ok((self.keep(known, work)?, layer))
    }

    fn sums(&mut self, id: KnownId, gauge: GaugeId, manner: Manner, work: &mut Work) -> Result<Sums, Snag> {
        if let Some(known) = self.sums.get(&(id, gauge, manner)) {
            return Ok(Rc::clone(known));
        }
        let mut known = self.get(id, work)?;
        let of_faces: Vec<usize> = (0..known.facts.len()).filter(|at| known.facts[*at].is_some_and(|it| it.is_of_one_face)).collect();
        let unsettled = self.unsettled(&known, gauge, work)?;
        let is_loop = manner == Manner::InLoop
            || manner == Manner::OfOneFace && unsettled > 1 && (known.is_in_loop || of_faces.len() >= FACTS_BEFORE_A_LOOP);
        known.is_in_loop |= is_loop;
        let mut ways = vec![(known, 1.0)];
        for fact in of_faces.into_iter().filter(|_| is_loop) {
            let mark = self.sorts.gauge(Gauge::Mark(fact));
            ways = self.divided(ways, mark, work)?;
        }
        if is_loop || unsettled == 1 {
            ways = self.divided(ways, gauge, work)?;
        }
        let mut sums = IndexMap::<(i64, KnownId), f64, FxBuildHasher>::default();
        for (known, chance) in ways {
            for (sum, known, share) in self.summed(known, gauge, manner == Manner::OfOneFace, work)? {
                if chance * share > self.floor() {
                    *sums.entry((sum, self.keep(known, work)?)).or_default() += chance * share;
                }
            }
        }
        let sums = sums.into_iter().map(|((sum, known), chance)| (sum, known, chance)).collect();
        Ok(Rc::clone(self.sums.entry((id, gauge, manner)).or_insert(sums)))
    }

    fn floor(&self) -> f64 {
        if self.sorts.cut > 0.0 { FAINTEST } else { 0.0 }
    }

    /// What was forgotten about no dice is not missed.
    fn spread(&mut self, lot: Lot, gauge: GaugeId, work: &mut Work) -> Result<Spread, Snag> {
        match self.sorts.spread(lot.sort, gauge, work) {
            Err(Snag::Faces(_) | Snag::Everything) if lot.dice == 0 => Ok(Spread::One(0)),
            spread => spread,
        }
    }

    /// How many lots have dice whose value is not yet known.
    fn unsettled(&mut self, known: &Known, gauge: GaugeId, work: &mut Work) -> Result<usize, Snag> {
        let each = |lot: &Lot| Ok(usize::from(!matches!(self.spread(*lot, gauge, work)?, Spread::One(_))));
        known.lots.iter().map(each).sum()
    }

    /// Divides every lot on which the gauge has two values.
    fn divided(&mut self, ways: Vec<(Known, f64)>, gauge: GaugeId, work: &mut Work) -> Result<Vec<(Known, f64)>, Snag> {
        let mut waiting: Vec<_> = ways.into_iter().map(|(known, chance)| (known, chance, 0)).collect();
        let mut done = Vec::new();
        while let Some((known, chance, at)) = waiting.pop() {
            let Some(&lot) = known.lots.get(at) else {
                done.push((known, chance));
                continue;
            };
            let Spread::Two([(lower, miss), (higher, hit)]) = self.spread(lot, gauge, work)? else {
                waiting.push((known, chance, at + 1));
                continue;
            };
            let hits = match self.sorts.reach(lot.sort).is_empty() {
                true => binomial(lot.dice, hit, miss, work)?,
                false => self.hits_given_facts(&known, at, gauge, work)?,
            };
            for (hits, share) in hits.into_iter().filter(|(_, share)| chance * share > self.floor()) {
                work.spend(400 + 50 * known.lots.len() as u64)?;
                let mut known = known.clone();
                let lots = [known.lot(&lower, lot.dice - hits), known.lot(&higher, hits)];
                known.lots.splice(at..=at, lots);
                waiting.push((known, chance * share, at + 2));
            }
        }
        Ok(done)
    }

    /// How many dice of one lot have the higher of a gauge's two values.
    fn hits_given_facts(&mut self, known: &Known, at: usize, gauge: GaugeId, work: &mut Work) -> Result<Vec<(usize, f64)>, Snag> {
        let (mut lots, fact) = (known.lots.clone(), known.vacancy());
        lots[at].sort = self.sorts.marked(lots[at].sort, gauge, fact, work)?.sort;
        let step = self.sorts.reach(lots[at].sort)[fact];
        let sums = self.joints.given(&mut self.sorts, &lots, (fact, &|other| known.sum(other)), work)?;
        Ok(sums.into_iter().map(|(sum, chance)| ((sum / step) as usize, chance)).collect())
    }

    /// Each sum that the gauge can have, which becomes a fact unless it was already certain.
    fn summed(&mut self, known: Known, gauge: GaugeId, is_of_one_face: bool, work: &mut Work) -> Result<Vec<(i64, Known, f64)>, Snag> {
        let (fact, mut marked, mut base) = (known.vacancy(), known.clone(), 0);
        for lot in &mut marked.lots {
            base += lot.dice as i64
                * match self.spread(*lot, gauge, work)? {
                    Spread::One(value) => value,
                    _ => {
                        let Levelled { sort, taken } = self.sorts.marked(lot.sort, gauge, fact, work)?;
                        lot.sort = sort;
                        taken[fact]
                    }
                };
        }
        if marked.lots == known.lots {
            return Ok(vec![(base, known, 1.0)]);
        }
        let sums = self.joints.given(&mut self.sorts, &marked.lots, (fact, &|other| known.sum(other)), work)?;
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

    /// Counts each face in turn from one end, until there are enough.
    fn ranked(
        &mut self,
        id: KnownId,
        OpenPool { layer, part, .. }: OpenPool,
        end: End,
        count: usize,
        work: &mut Work,
    ) -> Result<Vec<((Showing, KnownId), f64)>, Snag> {
        let mut faces = BTreeSet::new();
        for lot in self.get(id, work)?.lots.iter().filter(|lot| self.sorts.dice.is_in(self.sorts.term(lot.sort), part)) {
            faces.extend(self.sorts.faces(lot.sort, layer)?.cloned());
        }
        let faces: Vec<Face> = if end == End::Highest { faces.into_iter().rev().collect() } else { faces.into_iter().collect() };
        type Lists = IndexMap<(KnownId, Vec<u32>), f64, FxBuildHasher>;
        let (mut going, mut done) = (Lists::from_iter([((id, Vec::new()), 1.0)]), Lists::default());
        let mut closed = FxHashMap::default();
        for (position, face) in (0..).zip(&faces) {
            let gauge = self.sorts.gauge(Gauge::Measure { layer, part, measure: Measure::Count(Pick::Exactly(face.clone())) });
            for ((id, list), chance) in std::mem::take(&mut going) {
                for &(more, id, share) in self.sums(id, gauge, Manner::InLoop, work)?.iter() {
                    let mut list = list.clone();
                    list.resize((list.len() + more as usize).min(count), position);
                    work.spend(400 + 20 * list.len() as u64)?;
                    let (lists, id) = match list.len() == count || position as usize + 1 == faces.len() {
                        _ if chance * share <= self.floor() => continue,
                        true if let Some(id) = closed.get(&id) => (&mut done, *id),
                        true => (&mut done, *closed.entry(id).or_insert(self.closed(id, part, work)?)),
                        false => (&mut going, id),
                    };
                    *lists.entry((id, list)).or_default() += chance * share;
                }
            }
            if going.is_empty() {
                break;
            }
        }
        self.sorts.hold(done.keys().map(|(_, list)| list.len() * size_of::<Face>()).sum(), work)?;
        let shown = |list: Vec<u32>| Showing::Faces(list.into_iter().map(|at| faces[at as usize].clone()).collect());
        Ok(going.into_iter().chain(done).map(|((id, list), chance)| ((shown(list), id), chance)).collect())
    }

    /// Forgets a part whose faces have been listed, as most often nothing more is asked of it.
    fn closed(&mut self, id: KnownId, part: Option<usize>, work: &mut Work) -> Result<KnownId, Snag> {
        let mut known = self.get(id, work)?;
        if self.sorts.recall.everything || part.is_some() && !known.facts.is_empty() {
            return Ok(id);
        }
        let dice = self.dice().clone();
        known.lots.retain(|lot| !dice.is_in(self.sorts.term(lot.sort), part));
        for term in dice.terms(part) {
            known.lots.push(Lot { sort: self.sorts.forgotten(term, work)?, dice: 1 });
        }
        self.keep(known, work)
    }
}

impl Known {
    /// A position for a new fact.
    fn vacancy(&self) -> usize {
        self.facts.iter().position(Option::is_none).unwrap_or(self.facts.len())
    }

    fn sum(&self, fact: usize) -> i64 {
        self.facts.get(fact).copied().flatten().map_or(0, |fact| fact.sum)
    }

    /// Some dice of a sort, whose marks the facts no longer count as far as they have been levelled.
    fn lot(&mut self, Levelled { sort, taken }: &Levelled, dice: usize) -> Lot {
        for (fact, taken) in self.facts.iter_mut().zip(taken.iter()) {
            fact.iter_mut().for_each(|fact| fact.sum -= taken * dice as i64);
        }
        Lot { sort: *sort, dice }
    }
}
