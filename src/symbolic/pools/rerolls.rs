//! Throwing some dice of an open pool again, which asks nothing and so never branches.

use std::collections::BTreeMap;

use super::known::KnownId;
use super::snag::Snag;
use super::sort::{Case, Clarity};
use super::sorter::Sorter;
use super::sorts::{Derivation, Gauge, SortId, Sorts, Spread};
use crate::chance::Rethrow;
use crate::dice::{Alike, Face, Measure, OddsError, Work};

impl Sorter {
    /// Gives the new layer, and what is known afterwards.
    pub(crate) fn reroll(
        &mut self,
        id: KnownId,
        (layer, part): (u32, Option<usize>),
        rethrow: &Rethrow,
        work: &mut Work,
    ) -> Result<(i64, KnownId), Snag> {
        let mut known = self.known_at(id, work)?;
        known.last_layer += 1;
        for lot in &mut known.lots {
            if self.sorts.is_in(lot.sort, part) {
                lot.sort =
                    self.sorts.rethrown(lot.sort, [layer, known.last_layer], rethrow, work)?;
            }
        }
        Ok((known.last_layer.into(), self.intern(known, work)?))
    }
}

impl Sorts {
    /// The sort with one more layer, `onto`, in which dice have been thrown again from the layer `from`.
    fn rethrown(
        &mut self,
        id: SortId,
        [from, onto]: [u32; 2],
        Rethrow { pick, part }: &Rethrow,
        work: &mut Work,
    ) -> Result<SortId, Snag> {
        let measure = Measure::Count(pick.clone());
        let gauge = self.gauge(Gauge::Measure { layer: from, part: *part, measure });
        let is_touched = !matches!(self.spread(id, gauge, work)?, Spread::One(0));
        let key = (id, Derivation::Rethrown(gauge, onto));
        let rethrown = self.derive(key, work, |sorts, sort, work| {
            let (at, mass) = (sort.position(from)?, sort.mass());
            let mut fresh = None;
            if let Some(dice) = sorts.stock.dice().filter(|_| is_touched) {
                let die = fresh.insert(dice.one_die(sort.term, work)?);
                sorts.cut += die.cut * dice.size() as f64;
            }
            let mut cases = BTreeMap::<Case, f64>::new();
            for (mut case, chance) in std::mem::take(&mut sort.cases) {
                let is_picked = |face: &Face| is_touched && pick.on(face) > 0;
                let (picked, kept): (Vec<_>, Vec<_>) =
                    case.faces[at].iter().cloned().partition(is_picked);
                if !sorts.recall.everything {
                    case.faces.clear();
                }
                let mut ways = BTreeMap::from([(kept, f64::from_bits(chance) / mass)]);
                if let Some(fresh) = &fresh {
                    for _ in &picked {
                        ways = with_another(&ways, fresh, work)?;
                    }
                }
                for (faces, chance) in ways {
                    let faces = case.faces.iter().cloned().chain([faces.into()]).collect();
                    *cases.entry(Case { faces, marks: case.marks.clone() }).or_default() += chance;
                }
            }
            if !sorts.recall.everything {
                sort.layers.clear();
            }
            sort.layers.push(onto);
            sort.cases = cases.into_iter().map(|(case, chance)| (case, chance.to_bits())).collect();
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
