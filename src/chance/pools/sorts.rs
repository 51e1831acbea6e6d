//! What one die of an open pool may be, given all that is known of it alone.
//!
//! Dice of one sort are alike, so only their number matters. A question either divides a sort in
//! two, or leaves a mark on each of its cases: what that case adds to the answer.

use std::collections::BTreeMap;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::question::Rethrow;
use super::stock::Stock;
use crate::chance::detail::Recall;
use crate::dice::{Alike, Face, Measure, OddsError, Work};

pub(super) type SortId = u32;
pub(super) type GaugeId = u32;

/// Roughly the bytes of a case, and the work of keeping each byte.
const CASE_BYTES: usize = 120;
const WORK_PER_BYTE: u64 = 3;

/// Why a question about a pool has no answer yet.
#[derive(Debug)]
pub(in crate::chance) enum Snag {
    Odds(OddsError),
    /// It needs to know how many dice show each of these faces, which was forgotten.
    Faces(Vec<Face>),
    /// It needs something else that was forgotten.
    Everything,
}

impl From<OddsError> for Snag {
    fn from(error: OddsError) -> Self {
        Self::Odds(error)
    }
}

/// One way for a die to be.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Case {
    /// For each of its sort's layers. A die that explodes has several faces.
    faces: Vec<Rc<[Face]>>,
    /// What it adds to each fact, with no zeros at the end.
    marks: Vec<i64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Clarity {
    Clear,
    /// It is one face, or some cards, which has been asked about and may be forgotten.
    Spent,
    /// It shows one of these faces, and the chances are lost.
    Hazy,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Sort {
    term: usize,
    layers: Vec<u32>,
    /// With the bits of their chances, which are in proportion, or for cards of their numbers of copies.
    cases: Vec<(Case, u64)>,
    clarity: Clarity,
}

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
enum Derivation {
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

    pub fn is_in(&self, sort: SortId, part: Option<usize>) -> bool {
        self.stock.is_in(self.sorts[sort as usize].term, part)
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
        Ok(self.keep(Sort { term, layers: vec![0], cases, clarity: Clarity::Clear }, work)?.sort)
    }

    /// A sort for the same term, of which nothing can be asked.
    pub fn forgotten(&mut self, sort: SortId, work: &mut Work) -> Result<SortId, Snag> {
        let term = self.sorts[sort as usize].term;
        Ok(self
            .keep(
                Sort { term, layers: Vec::new(), cases: Vec::new(), clarity: Clarity::Hazy },
                work,
            )?
            .sort)
    }

    fn keep(&mut self, mut sort: Sort, work: &mut Work) -> Result<Levelled, Snag> {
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
                (self.keep(lower, work)?, chances[0]),
                (self.keep(higher, work)?, chances[1]),
            ])
        };
        self.hold(80, work)?;
        Ok(self.spreads.entry((id, gauge)).or_insert(spread).clone())
    }

    fn derive(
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
        let levelled = self.keep(sort, work)?;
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

    /// The sort with one more layer, `onto`, in which dice have been thrown again from the layer `from`.
    pub fn rethrown(
        &mut self,
        id: SortId,
        [from, onto]: [u32; 2],
        Rethrow { pick, part }: &Rethrow,
        work: &mut Work,
    ) -> Result<SortId, Snag> {
        let gauge = self.gauge(Gauge::Measure {
            layer: from,
            part: *part,
            measure: Measure::Count(pick.clone()),
        });
        let is_touched = !matches!(self.spread(id, gauge, work)?, Spread::One(0));
        let rethrown =
            self.derive((id, Derivation::Rethrown(gauge, onto)), work, |sorts, sort, work| {
                let (at, mass) = (sort.position(from)?, sort.mass());
                let dice = sorts.stock.dice().filter(|_| is_touched);
                let fresh = dice.map(|dice| dice.one_die(sort.term, work)).transpose()?;
                sorts.cut += dice
                    .zip(fresh.as_ref())
                    .map_or(0.0, |(dice, fresh)| fresh.cut * dice.size() as f64);
                let mut cases = BTreeMap::<Case, f64>::new();
                for (mut case, chance) in std::mem::take(&mut sort.cases) {
                    let (picked, kept): (Vec<_>, Vec<_>) = case.faces[at]
                        .iter()
                        .cloned()
                        .partition(|face| is_touched && pick.on(face) > 0);
                    if !sorts.recall.everything {
                        case.faces.clear();
                    }
                    let mut ways = BTreeMap::from([(kept, f64::from_bits(chance) / mass)]);
                    for fresh in fresh.iter().flat_map(|fresh| picked.iter().map(move |_| fresh)) {
                        ways = with_another(&ways, fresh, work)?;
                    }
                    for (faces, chance) in ways {
                        let faces = case.faces.iter().cloned().chain([faces.into()]).collect();
                        *cases.entry(Case { faces, marks: case.marks.clone() }).or_default() +=
                            chance;
                    }
                }
                sort.layers.retain(|_| sorts.recall.everything);
                sort.layers.push(onto);
                sort.cases =
                    cases.into_iter().map(|(case, chance)| (case, chance.to_bits())).collect();
                sort.clarity = if is_touched { Clarity::Clear } else { sort.clarity };
                Ok(())
            })?;
        Ok(rethrown.sort)
    }
}

/// Each set of faces, with those of one more die.
fn with_another(
    ways: &BTreeMap<Vec<Face>, f64>,
    die: &Alike,
    work: &mut Work,
) -> Result<BTreeMap<Vec<Face>, f64>, OddsError> {
    let mut more = BTreeMap::new();
    for (faces, chance) in ways {
        for (added, its_chance) in &die.ways {
            let mut all = [&faces[..], added].concat();
            work.spend(500 + 50 * all.len() as u64)?;
            all.sort_unstable();
            *more.entry(all).or_default() += chance * its_chance;
        }
    }
    Ok(more)
}

impl Sort {
    fn position(&self, layer: u32) -> Result<usize, Snag> {
        self.layers.iter().position(|known| *known == layer).ok_or(Snag::Everything)
    }

    fn mass(&self) -> f64 {
        self.cases.iter().map(|(_, chance)| f64::from_bits(*chance)).sum()
    }

    /// The one face that it shows in its last layer, whichever case it is.
    fn sole_face(&self) -> Option<&Face> {
        let mut shown = self.cases.iter().filter_map(|(case, _)| case.faces.last());
        let first = shown.next()?;
        first.first().filter(|_| first.len() == 1 && shown.all(|other| other == first))
    }
}
