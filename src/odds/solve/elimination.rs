//! Gaussian elimination, for states that lead to each other.
//!
//! Each state in turn is made to lead only to later ones and to the ways out, by putting in where
//! the earlier ones lead. As in the method of Grassmann, Taksar and Heyman, its chance of not coming
//! back is added up and never found by subtracting, so no precision is lost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The value of going round for ever. It is worse than any ending, but a chance of it is less bad than a certainty.
pub(crate) const ENDLESS: f64 = -1e100;

/// The part of a state's equation that is in no column.
#[derive(Clone, Copy, Default)]
pub(super) struct Exit {
    pub chance: f64,
    pub reward: f64,
}

/// The states have the first columns, in order. Any later column is a way out.
#[derive(Default)]
pub(super) struct Elimination {
    next: SparseAccumulator,
    /// Each state so far, with where its entries end.
    states: Vec<(Exit, usize)>,
    entries: Vec<(u32, f64)>,
}

/// What it took to add one state.
#[derive(Default)]
pub(super) struct Pivot {
    pub substitutions: usize,
    pub entries_read: usize,
    /// Its chance of not coming back through earlier states.
    pub leaving: f64,
    /// Whether more than all of its chance comes back, as it can where shares add up to more than 1.
    pub is_unbounded: bool,
}

impl Elimination {
    pub fn begin(&mut self, columns: usize) {
        self.next.widen(columns);
        self.states.clear();
        self.entries.clear();
    }

    /// Adds to the next state's chance of going to a column.
    #[inline]
    pub fn share(&mut self, column: usize, chance: f64) {
        self.next.add(column, chance);
    }

    /// Ends the next state's equation.
    #[inline]
    pub fn add_state(&mut self, exit: Exit) -> Pivot {
        self.add_state_noting(exit, |_, _| {})
    }

    /// The same, and tells `note` of each earlier state that is put in, with its share.
    #[inline]
    pub fn add_state_noting(&mut self, mut exit: Exit, mut note: impl FnMut(usize, f64)) -> Pivot {
        let (own, start, mut pivot) = (self.states.len(), self.entries.len(), Pivot::default());
        while let Some((column, share)) = self.next.pop_first() {
            if column > own && share != 0.0 {
                self.entries.push((column as u32, share));
            } else if column < own && share != 0.0 {
                let (earlier, onward) = row(&self.states, &self.entries, column);
                exit.reward += share * earlier.reward;
                exit.chance += share * earlier.chance;
                onward.iter().for_each(|(to, part)| self.next.add(*to as usize, share * part));
                note(column, share);
                pivot.substitutions += 1;
                pivot.entries_read += onward.len();
            }
        }
        // What led back to this state is shared out over the rest.
        let onward = &mut self.entries[start..];
        let rest = exit.chance + onward.iter().map(|(_, share)| share).sum::<f64>();
        onward.iter_mut().for_each(|(_, share)| *share /= rest);
        pivot.leaving = rest;
        pivot.is_unbounded = !(rest > 0.0 || rest == 0.0 && onward.is_empty());
        let exit = match rest > 0.0 {
            true => Exit { chance: exit.chance / rest, reward: exit.reward / rest },
            false => Exit { chance: 1.0, reward: ENDLESS },
        };
        self.states.push((exit, self.entries.len()));
        pivot
    }

    /// Where a state that has been added leads.
    #[inline]
    pub fn row(&self, state: usize) -> (Exit, &[(u32, f64)]) {
        row(&self.states, &self.entries, state)
    }
}

#[inline]
fn row<'a, T>(states: &[(Exit, usize)], entries: &'a [T], state: usize) -> (Exit, &'a [T]) {
    let (exit, end) = states[state];
    (exit, &entries[state.checked_sub(1).map_or(0, |before| states[before].1)..end])
}

/// A row that is being added up, and that gives its columns in order however few are in use.
#[derive(Default)]
struct SparseAccumulator {
    sums: Vec<f64>,
    /// A bit for each column in use, and the positions of the words that have any.
    bits: Vec<u64>,
    words: BinaryHeap<Reverse<usize>>,
}

impl SparseAccumulator {
    fn widen(&mut self, columns: usize) {
        self.sums.resize(self.sums.len().max(columns), 0.0);
        self.bits.resize(self.sums.len().div_ceil(64), 0);
    }

    #[inline]
    fn add(&mut self, column: usize, amount: f64) {
        let word = &mut self.bits[column / 64];
        if *word == 0 {
            self.words.push(Reverse(column / 64));
        }
        *word |= 1 << (column % 64);
        self.sums[column] += amount;
    }

    #[inline]
    fn pop_first(&mut self) -> Option<(usize, f64)> {
        let Reverse(at) = *self.words.peek()?;
        let word = &mut self.bits[at];
        let column = at * 64 + word.trailing_zeros() as usize;
        *word &= *word - 1;
        if *word == 0 {
            self.words.pop();
        }
        Some((column, std::mem::take(&mut self.sums[column])))
    }
}
