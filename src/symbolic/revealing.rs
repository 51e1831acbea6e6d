//! Shows dice in full as they are thrown, for someone who has a decision to make before they are put away.

use std::rc::Rc;

use super::abstraction::Abstraction;
use super::chance::{Knowledge, SymbolicChance};
use super::face_partition::FacePartition;
use super::fork::{Fork, ForkKind};
use super::throw::{PoolState, SymbolicThrow};
use crate::chance::{Chance, ChanceError, OpenTotal};
use crate::dice::{Alike, Face, Measure, PoolDice, Work, binomial};

const MOST_ALIKE: usize = 100;
/// The work that listing the faces of a pool may take.
const WEIGHING: u64 = 20_000_000;

impl SymbolicChance {
    /// What would leave none of these throws hidden, if any is.
    pub fn abstraction_to_see(
        &mut self,
        known: &Knowledge,
    ) -> Result<Option<Abstraction>, ChanceError> {
        let mut finer = None;
        for open in known.throws.iter().flatten().filter(|open| !open.is_seen()) {
            let finer: &mut Abstraction = finer.get_or_insert_with(|| self.abstraction.clone());
            match open.pool {
                Some(PoolState::Weighed { model, .. }) => {
                    match self.cache.model_at(model).source().dice() {
                        Some(dice) => finer.show_pool(
                            dice,
                            FacePartition::all_alike(dice, &mut Work::new(WEIGHING))?,
                        ),
                        None => finer.close_hands(None),
                    }
                }
                _ => finer.show(&open.dice),
            }
        }
        Ok(finer)
    }

    /// Fails unless the faces of a pool that has landed are told apart enough for a measure.
    pub(super) fn require_partition(
        &mut self,
        dice: &PoolDice,
        measure: Option<&Measure>,
    ) -> Result<(), ChanceError> {
        let looks = self.abstraction.looks(dice).filter(|_| !self.is_sampling);
        match looks.and_then(|looks| looks.parted_for(measure)) {
            Some(finer) => Err(self.refine(|abstraction| abstraction.show_pool(dice, finer))),
            None => Ok(()),
        }
    }

    pub(super) fn reveal(&mut self, throw: OpenTotal) -> Result<(), ChanceError> {
        let shows = |open: SymbolicThrow| self.abstraction.shows(&open.dice);
        if !self.abstraction.shows_any() || !self.known_of(throw.number()).is_ok_and(shows) {
            return Ok(());
        }
        let (total, mut open) = (self.total(throw)?, self.known_of(throw.number())?);
        open.land_on(self.numbers.pin(total).into());
        match open.ones().filter(|_| open.dice.less.is_none()) {
            Some(_) => drop(self.narrow(throw, ForkKind::AllOnes)?),
            None => self.set_known(throw.number(), SymbolicThrow { all_ones: Some(false), ..open }),
        }
        Ok(())
    }

    /// The faces of one term of a pool: all of its dice, or so many that are thrown again.
    pub(super) fn reveal_term(
        &mut self,
        dice: &PoolDice,
        term: usize,
        again: Option<usize>,
    ) -> Result<Vec<Face>, ChanceError> {
        let (mut work, mut faces) = (Work::new(WEIGHING), Vec::new());
        let lots = match again {
            Some(0) => Vec::new(),
            Some(copies) => vec![Alike { copies, ..dice.one_die(term, &mut work)? }],
            None => dice.lots(term, &mut work)?,
        };
        self.face_work += WEIGHING - work.left();
        for lot in lots {
            let lot = self.abstraction.looks(dice).ok_or(ChanceError::Forgotten)?.blurred(lot);
            self.reveal_lot(&lot, &mut faces)?;
        }
        Ok(faces)
    }

    /// Asks how many copies fall each way, so that the order they were thrown in makes no branches.
    fn reveal_lot(
        &mut self,
        Alike { copies, ways, cut }: &Alike,
        faces: &mut Vec<Face>,
    ) -> Result<(), ChanceError> {
        let (mut left, mut cut) = (*copies, cut * *copies as f64);
        if left > MOST_ALIKE {
            return Err(ChanceError::TooMuchWork);
        }
        for (position, (shown, chance)) in ways.iter().enumerate() {
            let later: f64 = ways[position + 1..].iter().map(|(_, chance)| chance).sum();
            let mut ask = |shares: Vec<(usize, f64)>| {
                let cut = std::mem::take(&mut cut);
                let shares = shares.into_iter().map(|(at, share)| (at as i64, share * (1.0 - cut)));
                self.answer(Rc::new(Fork::new(ForkKind::Kept, shares, cut))).map(|it| it as usize)
            };
            let count = match left {
                0 => break,
                _ if position + 1 == ways.len() => left,
                1 => {
                    let shares = ways[position..].iter().map(|(_, it)| it / (chance + later));
                    faces.extend_from_slice(&ways[position + ask(shares.enumerate().collect())?].0);
                    break;
                }
                _ => ask(binomial(left, *chance, later, &mut Work::new(WEIGHING))?)?,
            };
            (0..count).for_each(|_| faces.extend_from_slice(shown));
            left -= count;
        }
        Ok(())
    }
}
