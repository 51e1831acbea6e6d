//! Throwing some dice of an open pool again, which asks nothing and so never branches.

use std::collections::BTreeMap;

use super::die_class::{DieCase, Precision};
use super::die_classes::{ClassId, Derivation, DieClasses, Statistic, ValueSplit};
use super::error::PoolError;
use super::knowledge::KnowledgeId;
use super::model::PoolModel;
use crate::chance::Rethrow;
use crate::dice::{Alike, Face, Measure, OddsError, Work};

impl PoolModel {
    /// Gives the new layer, and what is known afterwards.
    pub(crate) fn reroll(
        &mut self,
        id: KnowledgeId,
        (layer, part): (u32, Option<usize>),
        rethrow: &Rethrow,
        work: &mut Work,
    ) -> Result<(i64, KnowledgeId), PoolError> {
        let mut known = self.known_at(id, work)?;
        known.last_layer += 1;
        for lot in &mut known.lots {
            if self.classes.is_in(lot.class, part) {
                lot.class =
                    self.classes.rethrown(lot.class, [layer, known.last_layer], rethrow, work)?;
            }
        }
        Ok((known.last_layer.into(), self.intern(known, work)?))
    }
}

impl DieClasses {
    /// The class with one more layer, `onto`, in which dice have been thrown again from the layer `from`.
    fn rethrown(
        &mut self,
        id: ClassId,
        [from, onto]: [u32; 2],
        Rethrow { pick, part }: &Rethrow,
        work: &mut Work,
    ) -> Result<ClassId, PoolError> {
        let measure = Measure::Count(pick.clone());
        let statistic = self.statistic(Statistic::Measure { layer: from, part: *part, measure });
        let is_touched = !matches!(self.split(id, statistic, work)?, ValueSplit::One(0));
        let key = (id, Derivation::Rethrown(statistic, onto));
        let rethrown = self.derive(key, work, |classes, class, work| {
            let (at, mass) = (class.position(from)?, class.mass());
            let mut fresh = None;
            if let Some(dice) = classes.source.dice().filter(|_| is_touched) {
                let die = fresh.insert(dice.one_die(class.term, work)?);
                classes.cut += die.cut * dice.size() as f64;
            }
            let mut cases = BTreeMap::<DieCase, f64>::new();
            for (mut case, chance) in std::mem::take(&mut class.cases) {
                let is_picked = |face: &Face| is_touched && pick.on(face) > 0;
                let (picked, kept): (Vec<_>, Vec<_>) =
                    case.faces[at].iter().cloned().partition(is_picked);
                if !classes.abstraction.everything {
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
                    *cases.entry(DieCase { faces, marks: case.marks.clone() }).or_default() +=
                        chance;
                }
            }
            if !classes.abstraction.everything {
                class.layers.clear();
            }
            class.layers.push(onto);
            class.cases =
                cases.into_iter().map(|(case, chance)| (case, chance.to_bits())).collect();
            class.precision = if is_touched { Precision::Exact } else { class.precision };
            Ok(())
        })?;
        Ok(rethrown.class)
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
