//! The faces of a pool that is shown as it lands, as far as anything has told them apart.
//!
//! One face stands for all that no question has parted it from, as one card does in a deck.

use std::collections::BTreeMap;

use crate::dice::{Alike, Face, Measure, OddsError, PoolDice, Work};

/// Past so many, starting again for each would cost more than telling every face apart.
const MOST_PARTINGS: usize = 5;

#[derive(Clone, PartialEq)]
pub(super) struct FacePartition {
    /// Each face, and the one that stands for it.
    twins: BTreeMap<Face, Face>,
    partings: usize,
}

impl FacePartition {
    pub fn all_alike(dice: &PoolDice, work: &mut Work) -> Result<Self, OddsError> {
        let mut faces = Vec::new();
        for term in dice.terms(None) {
            let lots = dice.lots(term, work)?.into_iter().chain([dice.one_die(term, work)?]);
            faces.extend(lots.flat_map(|lot| lot.ways).flat_map(|(faces, _)| faces));
        }
        let twins = faces.iter().map(|face| (face.clone(), faces[0].clone())).collect();
        Ok(Self { twins, partings: 0 })
    }

    /// One that is fine enough for a measure, or with none for the faces themselves, unless this is.
    pub fn parted_for(&self, measure: Option<&Measure>) -> Option<Self> {
        let is_apart = |(face, twin): (&Face, &Face)| {
            measure.map_or(face != twin, |it| it.of(face) != it.of(twin))
        };
        self.twins.iter().any(is_apart).then(|| {
            let (measure, mut firsts) =
                (measure.filter(|_| self.partings < MOST_PARTINGS), BTreeMap::new());
            let twins = self.twins.iter().map(|(face, twin)| {
                let first =
                    measure.map_or(face, |it| *firsts.entry((twin, it.of(face))).or_insert(face));
                (face.clone(), first.clone())
            });
            Self { twins: twins.collect(), partings: self.partings + 1 }
        })
    }

    /// The same lot, in which the ways that look alike are one.
    pub fn blurred(&self, lot: Alike) -> Alike {
        let mut ways = BTreeMap::<Vec<Face>, f64>::new();
        for (faces, chance) in lot.ways {
            let mut faces: Vec<Face> =
                faces.iter().map(|it| self.twins.get(it).unwrap_or(it).clone()).collect();
            faces.sort_unstable();
            *ways.entry(faces).or_default() += chance;
        }
        Alike { ways: ways.into_iter().collect(), ..lot }
    }
}
