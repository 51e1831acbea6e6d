//! Every class of die in one open pool, and how a question turns one class into others.
//!
//! Dice of one class are alike, so only their number matters. A question either divides a class in
//! two, or leaves a mark on each of its cases: what that case adds to the answer.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::die_class::{DieCase, DieClass, Precision};
use super::error::PoolError;
use super::source::PoolSource;
use crate::dice::{Alike, Face, Measure, OddsError, Work};
use crate::symbolic::abstraction::PoolAbstraction;

pub(super) type ClassId = u32;
pub(super) type StatisticId = u32;

/// Where dice have no last face, sums less likely than this are left out.
const FAINTEST: f64 = 1e-24;
/// More than all that a budget could pay for leaving out.
pub(super) const MOST_LEFT_OUT: f64 = 1e-16;

/// Roughly the bytes of a case, and the work of keeping each byte.
const CASE_BYTES: usize = 120;
const WORK_PER_BYTE: u64 = 3;

/// A number that each die has.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Statistic {
    Measure { layer: u32, part: Option<usize>, measure: Measure },
    Mark(usize),
}

/// A class whose least mark for each fact is 0, and what was taken off every case to make it so.
#[derive(Clone)]
pub(super) struct Levelled {
    pub class: ClassId,
    pub taken: Rc<[i64]>,
}

/// The values that a statistic can have on a class.
#[derive(Clone)]
pub(super) enum ValueSplit {
    One(i64),
    /// The lower and then the higher, each with its chance in proportion.
    Two([(Levelled, f64); 2]),
    Many,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Derivation {
    Marked(StatisticId, usize),
    Rethrown(StatisticId, u32),
    Merged(ClassId),
}

/// Every class that the dice of one pool have had.
pub(super) struct DieClasses {
    pub source: PoolSource,
    pub abstraction: PoolAbstraction,
    /// The most chance that has been cut from any endless tail.
    pub cut: f64,
    /// Roughly the bytes held.
    pub memory: usize,
    classes: IndexSet<DieClass, FxBuildHasher>,
    /// For each class, its greatest mark for each fact.
    reaches: Vec<Vec<i64>>,
    statistics: IndexSet<Statistic, FxBuildHasher>,
    splits: FxHashMap<(ClassId, StatisticId), ValueSplit>,
    derived: FxHashMap<(ClassId, Derivation), Levelled>,
}

impl DieClasses {
    pub fn new(source: PoolSource, abstraction: PoolAbstraction) -> Self {
        let (classes, reaches, statistics, splits, derived) = Default::default();
        Self {
            source,
            abstraction,
            cut: 0.0,
            memory: 0,
            classes,
            reaches,
            statistics,
            splits,
            derived,
        }
    }

    /// Pays for keeping so many bytes.
    pub fn hold(&mut self, bytes: usize, work: &mut Work) -> Result<(), OddsError> {
        work.spend(WORK_PER_BYTE * bytes as u64).inspect(|()| self.memory += bytes)
    }

    pub fn statistic(&mut self, statistic: Statistic) -> StatisticId {
        self.statistics.insert_full(statistic).0 as StatisticId
    }

    pub fn reach(&self, class: ClassId) -> &[i64] {
        &self.reaches[class as usize]
    }

    /// Whether dice of this class can differ in what they add to a fact.
    pub fn bears_on(&self, class: ClassId, fact: usize) -> bool {
        self.reach(class).get(fact).is_some_and(|reach| *reach > 0)
    }

    pub fn is_in(&self, class: ClassId, part: Option<usize>) -> bool {
        self.source.is_in(self.classes[class as usize].term, part)
    }

    /// Ways no likelier than this are left out.
    pub fn floor(&self) -> f64 {
        if self.cut > 0.0 { FAINTEST } else { 0.0 }
    }

    /// The marks of each case, with its chance in proportion.
    pub fn marks(&self, class: ClassId) -> impl Iterator<Item = (&[i64], f64)> {
        self.classes[class as usize]
            .cases
            .iter()
            .map(|(case, chance)| (&case.marks[..], f64::from_bits(*chance)))
    }

    /// Every face that it may show in a layer.
    pub fn faces(
        &self,
        class: ClassId,
        layer: u32,
    ) -> Result<impl Iterator<Item = &Face>, PoolError> {
        let class = &self.classes[class as usize];
        let at = class.position(layer)?;
        Ok(class.cases.iter().flat_map(move |(case, _)| case.faces[at].iter()))
    }

    pub fn is_forgotten(&self, class: ClassId) -> bool {
        self.classes[class as usize].layers.is_empty()
    }

    /// The class of some dice as they are first thrown.
    pub fn thrown(
        &mut self,
        term: usize,
        Alike { copies, ways, cut }: Alike,
        work: &mut Work,
    ) -> Result<ClassId, PoolError> {
        self.cut += cut * copies as f64;
        work.spend(20 * ways.iter().map(|(faces, _)| faces.len() as u64).sum::<u64>())?;
        let case = |(faces, chance): (Vec<Face>, f64)| {
            (DieCase { faces: vec![faces.into()], marks: Vec::new() }, chance.to_bits())
        };
        let cases = ways.into_iter().map(case).collect();
        Ok(self
            .intern(DieClass { term, layers: vec![0], cases, precision: Precision::Exact }, work)?
            .class)
    }

    /// A class for the same term, of which nothing can be asked.
    pub fn forgotten(&mut self, class: ClassId, work: &mut Work) -> Result<ClassId, PoolError> {
        let term = self.classes[class as usize].term;
        let class =
            DieClass { term, layers: Vec::new(), cases: Vec::new(), precision: Precision::Merged };
        Ok(self.intern(class, work)?.class)
    }

    /// Levels a class and gives it a number, which it shares with any that is the same.
    fn intern(&mut self, mut class: DieClass, work: &mut Work) -> Result<Levelled, PoolError> {
        self.hold(CASE_BYTES * (class.cases.len() + 2), work)?;
        let facts = class.cases.iter().map(|(case, _)| case.marks.len()).max().unwrap_or(0);
        let (mut taken, mut reach) = (Vec::new(), Vec::new());
        class.cases.iter_mut().for_each(|(case, _)| case.marks.resize(facts, 0));
        for fact in 0..facts {
            let marks = || class.cases.iter().map(|(case, _)| case.marks[fact]);
            let (least, most) = (marks().min().unwrap_or(0), marks().max().unwrap_or(0));
            class.cases.iter_mut().for_each(|(case, _)| case.marks[fact] -= least);
            taken.push(least);
            reach.push(most - least);
        }
        for marks in class.cases.iter_mut().map(|(case, _)| &mut case.marks).chain([&mut reach]) {
            while marks.pop_if(|last| *last == 0).is_some() {}
        }
        let (id, is_new) = self.classes.insert_full(class);
        self.reaches.extend(is_new.then_some(reach));
        Ok(Levelled { class: id as ClassId, taken: taken.into() })
    }

    /// The statistic's value for each case.
    fn values(
        &self,
        class: ClassId,
        statistic: StatisticId,
        work: &mut Work,
    ) -> Result<Vec<i64>, PoolError> {
        let class = &self.classes[class as usize];
        let cases = class.cases.iter().map(|(case, _)| case);
        work.spend(50 + 30 * cases.len() as u64)?;
        Ok(match &self.statistics[statistic as usize] {
            Statistic::Mark(fact) => {
                cases.map(|case| case.marks.get(*fact).copied().unwrap_or(0)).collect()
            }
            Statistic::Measure { part, .. } if !self.source.is_in(class.term, *part) => {
                vec![0; cases.len()]
            }
            Statistic::Measure { layer, measure, .. } => {
                let at = class.position(*layer)?;
                cases.map(|case| case.faces[at].iter().map(|face| measure.of(face)).sum()).collect()
            }
        })
    }

    pub fn split(
        &mut self,
        id: ClassId,
        statistic: StatisticId,
        work: &mut Work,
    ) -> Result<ValueSplit, PoolError> {
        if let Some(known) = self.splits.get(&(id, statistic)) {
            return Ok(known.clone());
        }
        let values = self.values(id, statistic, work)?;
        let (low, high) =
            (values.iter().min().copied().unwrap_or(0), values.iter().max().copied().unwrap_or(0));
        let class = &self.classes[id as usize];
        let split = if low == high {
            ValueSplit::One(low)
        } else if values.iter().any(|value| ![low, high].contains(value)) {
            match class.precision {
                Precision::Merged => return Err(PoolError::NeedsEverything),
                _ => ValueSplit::Many,
            }
        } else {
            let [mut lower, mut higher] = [low, high].map(|side| {
                let cases = class.cases.iter().zip(&values).filter(|(_, value)| **value == side);
                let cases = cases.map(|(case, _)| case.clone()).collect();
                DieClass {
                    term: class.term,
                    layers: class.layers.clone(),
                    cases,
                    precision: class.precision,
                }
            });
            if class.precision == Precision::Merged && self.source.is_cards() {
                return Err(PoolError::NeedsEverything);
            } else if class.precision == Precision::Merged {
                let fewer = if lower.cases.len() < higher.cases.len() { lower } else { higher };
                return Err(PoolError::NeedsFaces(
                    fewer.cases.iter().flat_map(|(case, _)| case.faces[0].to_vec()).collect(),
                ));
            }
            // Where both sides are single faces, only the one that was asked about has had its turn.
            let is_cards = self.source.is_cards();
            let asked =
                if is_cards || higher.sole_face().is_some() { &mut higher } else { &mut lower };
            if is_cards && !self.abstraction.everything
                || asked.sole_face().is_some_and(|face| !self.abstraction.keeps(face))
            {
                asked.precision = Precision::Spent;
            }
            let chances = [lower.mass(), higher.mass()];
            ValueSplit::Two([
                (self.intern(lower, work)?, chances[0]),
                (self.intern(higher, work)?, chances[1]),
            ])
        };
        self.hold(80, work)?;
        Ok(self.splits.entry((id, statistic)).or_insert(split).clone())
    }

    /// The class that `change` makes of another, worked out once for each key.
    pub fn derive(
        &mut self,
        key: (ClassId, Derivation),
        work: &mut Work,
        change: impl FnOnce(&mut Self, &mut DieClass, &mut Work) -> Result<(), PoolError>,
    ) -> Result<Levelled, PoolError> {
        if let Some(known) = self.derived.get(&key) {
            return Ok(known.clone());
        }
        let mut class = self.classes[key.0 as usize].clone();
        change(self, &mut class, work)?;
        let levelled = self.intern(class, work)?;
        Ok(self.derived.entry(key).or_insert(levelled).clone())
    }

    /// The class with a statistic's values as its marks for a fact that it has none for.
    pub fn marked(
        &mut self,
        id: ClassId,
        statistic: StatisticId,
        fact: usize,
        work: &mut Work,
    ) -> Result<Levelled, PoolError> {
        self.derive((id, Derivation::Marked(statistic, fact)), work, |classes, class, work| {
            for ((case, _), value) in
                class.cases.iter_mut().zip(classes.values(id, statistic, work)?)
            {
                case.marks.resize(case.marks.len().max(fact + 1), 0);
                case.marks[fact] = value;
            }
            Ok(())
        })
    }

    /// Whether both are spent or merged in one term and layer, and no fact depends on which case either is.
    pub fn may_merge(&self, one: ClassId, other: ClassId) -> bool {
        let [first, second] = [one, other].map(|id| &self.classes[id as usize]);
        [first, second].iter().all(|class| class.precision != Precision::Exact)
            && (first.term, &first.layers) == (second.term, &second.layers)
            && [one, other].iter().all(|id| self.reach(*id).is_empty())
    }

    /// A class that may be either of two that [may merge](Self::may_merge).
    pub fn merged(
        &mut self,
        one: ClassId,
        other: ClassId,
        work: &mut Work,
    ) -> Result<ClassId, PoolError> {
        let merged = self.derive((one, Derivation::Merged(other)), work, |classes, class, _| {
            class.cases.extend(classes.classes[other as usize].cases.iter().cloned());
            class.cases.iter_mut().for_each(|(_, chance)| *chance = 1.0_f64.to_bits());
            class.cases.sort_unstable();
            class.cases.dedup();
            class.precision = Precision::Merged;
            Ok(())
        })?;
        Ok(merged.class)
    }
}
