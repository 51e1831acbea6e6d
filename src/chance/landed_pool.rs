//! A pool with real faces.

use super::pool_question::{OpenPool, PoolQuestion, Rethrow, Showing};
use super::seam::ChanceError;
use crate::dice::{End, Expression, Face, Measure, Pick, PoolDice, Roll};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LandedPool {
    pub dice: PoolDice,
    /// For each layer, the faces of each term.
    layers: Vec<Vec<Vec<Face>>>,
}

impl LandedPool {
    pub fn new(dice: &PoolDice, roll: &Roll) -> Self {
        Self::of(dice, PoolDice::kept(roll).collect())
    }

    pub fn of(dice: &PoolDice, terms: Vec<Vec<Face>>) -> Self {
        Self { dice: dice.clone(), layers: vec![terms] }
    }

    pub fn answer(&self, pool: OpenPool, question: &PoolQuestion) -> Showing {
        let faces =
            self.dice.terms(pool.part).flat_map(|term| &self.layers[pool.layer as usize][term]);
        match question {
            PoolQuestion::Measure(measure) => {
                Showing::Number(faces.map(|face| measure.of(face)).sum())
            }
            PoolQuestion::Ranked(end, count) => {
                let mut faces: Vec<Face> = faces.cloned().collect();
                faces.sort_unstable();
                if *end == End::Highest {
                    faces.reverse();
                }
                faces.truncate(*count);
                Showing::Faces(faces)
            }
        }
    }

    /// Adds a layer. Gives the new pool, and the roll of whatever dice were thrown again.
    pub fn reroll(
        &mut self,
        pool: OpenPool,
        rethrow: &Rethrow,
        roll: impl FnOnce(&Expression) -> Result<Roll, ChanceError>,
    ) -> Result<(OpenPool, Option<Roll>), ChanceError> {
        let mut rolled = None;
        let pool = self.replace(pool, rethrow, |dice, counts| {
            rolled = dice.again(counts).as_ref().map(roll).transpose()?;
            let mut fresh = rolled.iter().flat_map(PoolDice::kept);
            let term =
                |count: &usize| (*count > 0).then(|| fresh.next()).flatten().unwrap_or_default();
            Ok(counts.iter().map(term).collect())
        })?;
        Ok((pool, rolled))
    }

    /// The same, where `fresh` is told how many dice each term has lost, and gives each its new faces.
    pub fn replace(
        &mut self,
        pool: OpenPool,
        rethrow: &Rethrow,
        fresh: impl FnOnce(&PoolDice, &[usize]) -> Result<Vec<Vec<Face>>, ChanceError>,
    ) -> Result<OpenPool, ChanceError> {
        let mut layer = self.layers[pool.layer as usize].clone();
        let mut counts = vec![0; layer.len()];
        for term in self.dice.terms(pool.part).filter(|term| self.dice.is_in(*term, rethrow.part)) {
            counts[term] = layer[term].extract_if(.., |face| rethrow.pick.on(face) > 0).count();
        }
        for (faces, fresh) in layer.iter_mut().zip(fresh(&self.dice, &counts)?) {
            faces.extend(fresh);
            faces.sort_unstable();
        }
        self.layers.push(layer);
        Ok(OpenPool { layer: self.layers.len() as u32 - 1, ..pool })
    }

    /// What a question costs, or with none the keeping of a layer, which stands in for its memory.
    pub fn work(&self, pool: OpenPool, question: Option<&PoolQuestion>) -> u64 {
        let each = match question {
            Some(PoolQuestion::Measure(Measure::Count(Pick::AnyOf(picks)))) => 4 * picks.len() + 4,
            Some(PoolQuestion::Measure(_)) => 4,
            Some(PoolQuestion::Ranked(..)) => 60,
            None => 1_000,
        };
        self.layers[pool.layer as usize].iter().map(|faces| (each * (faces.len() + 1)) as u64).sum()
    }

    /// How many faces it holds.
    pub fn size(&self) -> usize {
        self.layers.iter().flatten().map(Vec::len).sum()
    }
}
