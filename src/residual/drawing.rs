//! Draws a card at random, with no guard on how many of each are left.
//!
//! A deck is given as its wants: for each card, how many have been drawn less how many there are.

use super::instruction::Instruction;
use super::numbers::Numbers;
use super::recorder::Recorder;
use super::term::{Symbol, Term};

const FRACTION_BITS: u32 = 28;

/// A random fraction, as a small number.
#[inline]
pub(crate) fn fraction_of_seed(seed: u64) -> i32 {
    (seed >> (u64::BITS - FRACTION_BITS)) as i32
}

/// Which card lies that fraction of the way through a deck with so many of each.
#[inline]
pub(crate) fn place_among(left: impl Iterator<Item = i64> + Clone, fraction: i64) -> usize {
    let place = (i128::from(left.clone().sum::<i64>()) * i128::from(fraction)) >> FRACTION_BITS;
    let running_totals = left.scan(0, |total, copies| {
        *total += copies;
        Some(*total)
    });
    running_totals.filter(|total| *total <= place as i64).count()
}

pub(super) fn sum(numbers: &[Symbol], cells: &[i32]) -> i32 {
    numbers.iter().map(|it| it.value(cells)).sum::<i64>() as i32
}

pub(super) fn draw(wants: &[Symbol], fraction: Symbol, cells: &[i32]) -> i32 {
    place_among(wants.iter().map(|it| -it.value(cells)), fraction.value(cells)) as i32
}

impl Numbers {
    /// The sum of a deck's wants.
    pub fn sum(&self, wants: &[Term]) -> Term {
        let record = |it: &mut Recorder| {
            let (numbers, to) = (it.list(wants)?, it.recording.scratch(1)?);
            it.execute(Instruction::Sum { to, numbers });
            Some(Symbol::at(to).into())
        };
        let pinned = || Term::Known(wants.iter().map(|it| self.pin(*it)).sum());
        self.recording(record).flatten().unwrap_or_else(pinned)
    }

    /// The position of a card.
    pub fn draw(&self, wants: &[Term], fraction: Term) -> usize {
        let record = |it: &mut Recorder| {
            let (wants, fraction) = (it.list(wants)?, it.operand(fraction)?);
            let to = it.recording.scratch(1)?;
            it.execute(Instruction::Draw { to, wants, fraction });
            Some(it.pin(Symbol::at(to).into()) as usize)
        };
        let pinned = || place_among(wants.iter().map(|it| -self.pin(*it)), self.pin(fraction));
        self.recording(record).flatten().unwrap_or_else(pinned)
    }
}
