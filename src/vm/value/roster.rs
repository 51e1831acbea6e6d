//! A list of characters as bits, so that a loop over everyone need not be learnt for each choice of them.
//!
//! It is what pushing characters on to an empty list makes, while they come in name order. It is never
//! inside another value. Any use that is not here makes it a plain list again.

use super::Datum;
use crate::residual::{Operator, Term};
use crate::sandbox::Run;
use crate::world::{Name, Owner};

/// In one mask, so that it is a small number.
const BITS: usize = 28;
const EVERY_BIT: i64 = (1 << BITS) - 1;

/// With fewer characters there are few lists, which are quicker as they are. With more there are too many masks to carry.
const CROWDS: std::ops::RangeInclusive<usize> = 6..=8 * BITS;

/// A bit for each character in name order.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Roster {
    pub masks: Vec<Term>,
}

impl Roster {
    /// Unless there are too few characters for one, or too many.
    pub fn empty(run: Run<'_>) -> Option<Self> {
        let size = run.edit(|world| world.size());
        CROWDS.contains(&size).then(|| Self { masks: vec![Term::Known(0); size.div_ceil(BITS)] })
    }

    fn character(run: Run<'_>, position: usize) -> Option<Datum> {
        let name = run.edit(|world| world.nth_name(position).cloned());
        name.map(|name| Datum::Owner(Owner::Character(name)))
    }

    fn position(run: Run<'_>, name: &Name) -> Option<usize> {
        run.edit(|world| world.names().position(|it| it == name))
    }

    /// The same with one more at its end, unless that would be out of order.
    pub fn with(&self, run: Run<'_>, name: &Name) -> Option<Self> {
        let (position, numbers) = (Self::position(run, name)?, run.numbers());
        let (own, bit) = (position / BITS, 1_i64 << (position % BITS));
        let is_below = |(at, mask): (usize, &Term)| {
            numbers.differ_by(*mask, 0, 0..=if at == own { i128::from(bit) - 1 } else { 0 })
        };
        let mut masks =
            self.masks.iter().enumerate().skip(own).all(is_below).then(|| self.masks.clone())?;
        masks[own] = numbers.compute(Operator::Plus, masks[own], bit)?;
        Some(Self { masks })
    }

    fn has_position(&self, run: Run<'_>, position: usize) -> bool {
        run.numbers().has_bit(self.masks[position / BITS], (position % BITS) as u32)
    }

    pub fn contains(&self, run: Run<'_>, name: &Name) -> bool {
        Self::position(run, name).is_some_and(|position| self.has_position(run, position))
    }

    /// `None` past the last character. Otherwise whoever is at that position among them all, if they are in it.
    pub fn look_at(&self, run: Run<'_>, position: usize) -> Option<Option<Datum>> {
        let who = Self::character(run, position)?;
        Some(self.has_position(run, position).then_some(who))
    }

    pub fn is_empty(&self, run: Run<'_>) -> bool {
        self.masks.iter().all(|mask| run.numbers().differ_by(*mask, 0, 0..=0))
    }

    fn count(run: Run<'_>, mask: Term) -> Option<Term> {
        run.numbers().compute(Operator::CountShared, mask, EVERY_BIT)
    }

    pub fn len(&self, run: Run<'_>) -> Option<Term> {
        let add =
            |sum, mask: &Term| run.numbers().compute(Operator::Plus, sum, Self::count(run, *mask)?);
        self.masks.iter().try_fold(Term::Known(0), add)
    }

    /// Unless the position is negative or past its end.
    pub fn get(&self, run: Run<'_>, mut position: Term) -> Option<Datum> {
        let numbers = run.numbers();
        for (at, mask) in self.masks.iter().enumerate() {
            let bit = numbers.pin(numbers.compute(Operator::NthBit, *mask, position)?);
            if bit >= 0 {
                return Self::character(run, at * BITS + bit as usize);
            }
            position = numbers.compute(Operator::Minus, position, Self::count(run, *mask)?)?;
        }
        None
    }

    pub fn to_list(&self, run: Run<'_>) -> Datum {
        let masks: Vec<i64> = self.masks.iter().map(|mask| run.numbers().pin(*mask)).collect();
        let world = run.world();
        let own =
            world.names().enumerate().filter(|(at, _)| masks[at / BITS] >> (at % BITS) & 1 == 1);
        Datum::list(own.map(|(_, name)| Datum::Owner(Owner::Character(name.clone()))))
            .unwrap_or_default()
    }
}
