//! Every sort of die in one open pool, and how a question turns one sort into others.
//!
//! Dice of one sort are alike, so only their number matters. A question either divides a sort in
//! two, or leaves a mark on each of its cases: what that case adds to the answer.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::snag::Snag;
use super::sort::{Case, Clarity, Sort};
use super::stock::Stock;
use crate::dice::{Alike, Face, Measure, OddsError, Work};
use crate::symbolic::abstraction::Recall;

pub(super) type SortId = u32;
pub(super) type GaugeId = u32;

/// Where dice have no last face, sums less likely than this are left out.
const FAINTEST: f64 = 1e-24;
/// More than all that a budget could pay for leaving out.
pub(super) const MOST_LEFT_OUT: f64 = 1e-16;

/// Roughly the bytes of a case, and the work of keeping each byte.
const CASE_BYTES: usize = 120;
const WORK_PER_BYTE: u64 = 3;

/// A number that each die has.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Gauge {
    Measure { layer: u32, part: Option<usize>, measure: Measure },
    Mark(usize),
}

/// A sort whose least mark for each fact is 0, and what was taken off every case to make it so.
#[derive(Clone)]
pub(super) struct Levelled {
    pub sort: SortId,
    pub taken: Rc<[i64]>,
}

/// The values that a gauge can have on a sort.
#[derive(Clone)]
pub(super) enum Spread {
    One(i64),
    /// The lower and then the higher, each with its chance in proportion.
    Two([(Levelled, f64); 2]),
    Many,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Derivation {
    Marked(GaugeId, usize),
    Rethrown(GaugeId, u32),
    Blurred(SortId),
}

/// Every sort that the dice of one pool have had.
pub(super) struct Sorts {
    pub stock: Stock,
    pub recall: Recall,
    /// The most chance that has been cut from any endless tail.
    pub cut: f64,
    /// Roughly the bytes held.
    pub memory: usize,
    sorts: IndexSet<Sort, FxBuildHasher>,
    /// For each sort, its greatest mark for each fact.
    reaches: Vec<Vec<i64>>,
    gauges: IndexSet<Gauge, FxBuildHasher>,
    spreads: FxHashMap<(SortId, GaugeId), Spread>,
    derived: FxHashMap<(SortId, Derivation), Levelled>,
}

impl Sorts {
    pub fn new(stock: Stock, recall: Recall) -> Self {
        let (sorts, reaches, gauges, spreads, derived) = Default::default();
        Self { stock, recall, cut: 0.0, memory: 0, sorts, reaches, gauges, spreads, derived }
    }

    /// Pays for keeping so many bytes.
    pub fn hold(&mut self, bytes: usize, work: &mut Work) -> Result<(), OddsError> {
        work.spend(WORK_PER_BYTE * bytes as u64).inspect(|()| self.memory += bytes)
    }

    pub fn gauge(&mut self, gauge: Gauge) -> GaugeId {
        self.gauges.insert_full(gauge).0 as GaugeId
    }

    pub fn reach(&self, sort: SortId) -> &[i64] {
        &self.reaches[sort as usize]
    }

    /// Whether dice of this sort can differ in what they add to a fact.
    pub fn bears_on(&self, sort: SortId, fact: usize) -> bool {
        self.reach(sort).get(fact).is_some_and(|reach| *reach > 0)
    }

    pub fn is_in(&self, sort: SortId, part: Option<usize>) -> bool {
        self.stock.is_in(self.sorts[sort as usize].term, part)
    }

    /// Ways no likelier than this are left out.
    pub fn floor(&self) -> f64 {
        if self.cut > 0.0 { FAINTEST } else { 0.0 }
    }

    /// The marks of each case, with its chance in proportion.
    pub fn marks(&self, sort: SortId) -> impl Iterator<Item = (&[i64], f64)> {
        self.sorts[sort as usize]
            .cases
            .iter()
            .map(|(case, chance)| (&case.marks[..], f64::from_bits(*chance)))
    }

    /// Every face that it may show in a layer.
    pub fn faces(&self, sort: SortId, layer: u32) -> Result<impl Iterator<Item = &Face>, Snag> {
        let sort = &self.sorts[sort as usize];
        let at = sort.position(layer)?;
        Ok(sort.cases.iter().flat_map(move |(case, _)| case.faces[at].iter()))
    }

    pub fn is_forgotten(&self, sort: SortId) -> bool {
        self.sorts[sort as usize].layers.is_empty()
    }

    /// The sort of some dice as they are first thrown.
    pub fn thrown(
        &mut self,
        term: usize,
        Alike { copies, ways, cut }: Alike,
        work: &mut Work,
    ) -> Result<SortId, Snag> {
        self.cut += cut * copies as f64;
        work.spend(20 * ways.iter().map(|(faces, _)| faces.len() as u64).sum::<u64>())?;
        let case = |(faces, chance): (Vec<Face>, f64)| {
            (Case { faces: vec![faces.into()], marks: Vec::new() }, chance.to_bits())
        };
        let cases = ways.into_iter().map(case).collect();
        Ok(self.intern(Sort { term, layers: vec![0], cases, clarity: Clarity::Clear }, work)?.sort)
    }

    /// A sort for the same term, of which nothing can be asked.
    pub fn forgotten(&mut self, sort: SortId, work: &mut Work) -> Result<SortId, Snag> {
        let term = self.sorts[sort as usize].term;
        let sort = Sort { term, layers: Vec::new(), cases: Vec::new(), clarity: Clarity::Hazy };
        Ok(self.intern(sort, work)?.sort)
    }

    /// Levels a sort and gives it a number, which it shares with any that is the same.
    fn intern(&mut self, mut sort: Sort, work: &mut Work) -> Result<Levelled, Snag> {
        self.hold(CASE_BYTES * (sort.cases.len() + 2), work)?;
        let facts = sort.cases.iter().map(|(case, _)| case.marks.len()).max().unwrap_or(0);
        let (mut taken, mut reach) = (Vec::new(), Vec::new());
        sort.cases.iter_mut().for_each(|(case, _)| case.marks.resize(facts, 0));
        for fact in 0..facts {
            let marks = || sort.cases.iter().map(|(case, _)| case.marks[fact]);
            let (least, most) = (marks().min().unwrap_or(0), marks().max().unwrap_or(0));
            sort.cases.iter_mut().for_each(|(case, _)| case.marks[fact] -= least);
            taken.push(least);
            reach.push(most - least);
        }
        for marks in sort.cases.iter_mut().map(|(case, _)| &mut case.marks).chain([&mut reach]) {
            while marks.pop_if(|last| *last == 0).is_some() {}
        }
        let (id, is_new) = self.sorts.insert_full(sort);
        self.reaches.extend(is_new.then_some(reach));
        Ok(Levelled { sort: id as SortId, taken: taken.into() })
    }

    /// The gauge's value for each case.
    fn values(&self, sort: SortId, gauge: GaugeId, work: &mut Work) -> Result<Vec<i64>, Snag> {
        let sort = &self.sorts[sort as usize];
        let cases = sort.cases.iter().map(|(case, _)| case);
        work.spend(50 + 30 * cases.len() as u64)?;
        Ok(match &self.gauges[gauge as usize] {
            Gauge::Mark(fact) => {
                cases.map(|case| case.marks.get(*fact).copied().unwrap_or(0)).collect()
            }
            Gauge::Measure { part, .. } if !self.stock.is_in(sort.term, *part) => {
                vec![0; cases.len()]
            }
            Gauge::Measure { layer, measure, .. } => {
                let at = sort.position(*layer)?;
                cases.map(|case| case.faces[at].iter().map(|face| measure.of(face)).sum()).collect()
            }
        })
    }

    pub fn spread(&mut self, id: SortId, gauge: GaugeId, work: &mut Work) -> Result<Spread, Snag> {
        if let Some(known) = self.spreads.get(&(id, gauge)) {
            return Ok(known.clone());
        }
        let values = self.values(id, gauge, work)?;
        let (low, high) =
            (values.iter().min().copied().unwrap_or(0), values.iter().max().copied().unwrap_or(0));
        let sort = &self.sorts[id as usize];
        let spread = if low == high {
            Spread::One(low)
        } else if values.iter().any(|value| ![low, high].contains(value)) {
            match sort.clarity {
                Clarity::Hazy => return Err(Snag::Everything),
                _ => Spread::Many,
            }
        } else {
            let [mut lower, mut higher] = [low, high].map(|side| {
                let cases = sort.cases.iter().zip(&values).filter(|(_, value)| **value == side);
                let cases = cases.map(|(case, _)| case.clone()).collect();
                Sort { term: sort.term, layers: sort.layers.clone(), cases, clarity: sort.clarity }
            });
            if sort.clarity == Clarity::Hazy && self.stock.is_cards() {
                return Err(Snag::Everything);
            } else if sort.clarity == Clarity::Hazy {
                let fewer = if lower.cases.len() < higher.cases.len() { lower } else { higher };
                return Err(Snag::Faces(
                    fewer.cases.iter().flat_map(|(case, _)| case.faces[0].to_vec()).collect(),
                ));
            }
            // Where both sides are single faces, only the one that was asked about has had its turn.
            let is_cards = self.stock.is_cards();
            let asked =
                if is_cards || higher.sole_face().is_some() { &mut higher } else { &mut lower };
            if is_cards && !self.recall.everything
                || asked.sole_face().is_some_and(|face| !self.recall.keeps(face))
            {
                asked.clarity = Clarity::Spent;
            }
            let chances = [lower.mass(), higher.mass()];
            Spread::Two([
                (self.intern(lower, work)?, chances[0]),
                (self.intern(higher, work)?, chances[1]),
            ])
        };
        self.hold(80, work)?;
        Ok(self.spreads.entry((id, gauge)).or_insert(spread).clone())
    }

    /// The sort that `change` makes of another, worked out once for each key.
    pub fn derive(
        &mut self,
        key: (SortId, Derivation),
        work: &mut Work,
        change: impl FnOnce(&mut Self, &mut Sort, &mut Work) -> Result<(), Snag>,
    ) -> Result<Levelled, Snag> {
        if let Some(known) = self.derived.get(&key) {
            return Ok(known.clone());
        }
        let mut sort = self.sorts[key.0 as usize].clone();
        change(self, &mut sort, work)?;
        let levelled = self.intern(sort, work)?;
        Ok(self.derived.entry(key).or_insert(levelled).clone())
    }

    /// The sort with a gauge's values as its marks for a fact that it has none for.
    pub fn marked(
        &mut self,
        id: SortId,
        gauge: GaugeId,
        fact: usize,
        work: &mut Work,
    ) -> Result<Levelled, Snag> {
        self.derive((id, Derivation::Marked(gauge, fact)), work, |sorts, sort, work| {
            for ((case, _), value) in sort.cases.iter_mut().zip(sorts.values(id, gauge, work)?) {
                case.marks.resize(case.marks.len().max(fact + 1), 0);
                case.marks[fact] = value;
            }
            Ok(())
        })
    }

    /// Whether both are spent or hazy in one term and layer, and no fact depends on which case either is.
    pub fn may_blur(&self, one: SortId, other: SortId) -> bool {
        let [first, second] = [one, other].map(|id| &self.sorts[id as usize]);
        [first, second].iter().all(|sort| sort.clarity != Clarity::Clear)
            && (first.term, &first.layers) == (second.term, &second.layers)
            && [one, other].iter().all(|id| self.reach(*id).is_empty())
    }

    /// A sort that may be either of two that [may blur](Self::may_blur).
    pub fn blurred(&mut self, one: SortId, other: SortId, work: &mut Work) -> Result<SortId, Snag> {
        let blurred = self.derive((one, Derivation::Blurred(other)), work, |sorts, sort, _| {
            sort.cases.extend(sorts.sorts[other as usize].cases.iter().cloned());
            sort.cases.iter_mut().for_each(|(_, chance)| *chance = 1.0_f64.to_bits());
            sort.cases.sort_unstable();
            sort.cases.dedup();
            sort.clarity = Clarity::Hazy;
            Ok(())
        })?;
        Ok(blurred.sort)
    }
}
