//! Keeps a caller's variables on a shelf, so that what it has called is learnt once for all of their values.
//!
//! That costs a switch at each return, so it is done only at calls where it has been seen to pay. The same
//! state then has two forms, which is no harm to sampling, and is why exact odds never do it.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::machine::Vm;
use super::snapshot::{FrozenStack, holds_cell_or_throw};
use super::value::Datum;
use crate::residual::{Shelf, Shelvable, Site, Symbol, Term};

/// A call is judged once so many pauses under it have differed only by the caller's variables. Tests want it to happen early.
const LEAST_REPEATS: u32 = if cfg!(test) { 2 } else { 40 };
/// Deeper callers keep their variables, and so do those that have more bytes of them.
const MOST_SHELVES: usize = 32;
const HEAVIEST: usize = 4 << 10;
/// Nothing on a shelf is ever forgotten, so no more is put there once the row's values take this many bytes.
const MOST_MEMORY: usize = 32 << 20;
const MOST_SEEN: usize = 1 << 19;

/// Some of one call's registers, each with its position.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Variables(Vec<(u32, Datum)>);

impl Shelvable for Variables {
    const SHELF: u8 = 2;

    fn replace_symbols(&mut self, replace: &mut dyn FnMut(Symbol) -> Term) {
        self.0.iter_mut().for_each(|(_, value)| value.replace_symbols(replace));
    }

    fn weight(&self) -> usize {
        weight_of(&self.0)
    }
}

fn weight_of(registers: &[(u32, Datum)]) -> usize {
    registers.iter().map(|(_, it)| 32 + 16 * it.bulk().size()).sum()
}

/// How many different pauses there have been under one call, with its caller's variables and without.
#[derive(Clone, Copy, Default)]
struct Variety {
    with: u32,
    without: u32,
}

impl Variety {
    fn pays(self) -> bool {
        self.with >= self.without + self.without.max(LEAST_REPEATS)
    }
}

#[derive(Default)]
pub(super) struct CallerShelves {
    /// By the level of the call.
    shelves: Vec<Shelf<Variables>>,
    /// By the first site of what is called.
    variety: FxHashMap<Site, Variety>,
    /// The hashes of the pauses that have been counted.
    seen: FxHashSet<u64>,
}

impl CallerShelves {
    /// Counts a pause, and gives the levels whose variables are worth shelving. `context` is a hash of the actions that are running.
    fn judge(&mut self, stack: &FrozenStack, context: u64) -> Vec<usize> {
        let (mut inner, mut levels) = (context, Vec::new());
        for (level, call) in stack.activations.iter().enumerate().rev() {
            let own = &stack.live[stack.live_range(level)];
            let both = FxBuildHasher.hash_one((inner, call, own));
            let callee = stack.activations.get(level + 1);
            let fits = level < MOST_SHELVES && weight_of(own) <= HEAVIEST;
            if let Some(callee) = callee.filter(|_| fits && !call.is_shelved) {
                let variety = self.variety.entry(callee.site).or_default();
                if !variety.pays() && self.seen.len() < MOST_SEEN && self.seen.insert(!both) {
                    variety.with += 1;
                    variety.without += u32::from(self.seen.insert(inner));
                }
                if variety.pays() {
                    levels.push(level);
                    inner = FxBuildHasher.hash_one((inner, call));
                    continue;
                }
            }
            inner = both;
        }
        levels
    }
}

impl Vm<'_> {
    pub(super) fn shelve_callers(&mut self, stack: &mut FrozenStack) {
        if stack.activations.len() < 2 || self.shared.recorder.borrow().columns.memory > MOST_MEMORY
        {
            return;
        }
        let context = FxBuildHasher.hash_one(&*self.run.calls().frames.borrow());
        for level in self.callers.judge(stack, context) {
            let range = stack.live_range(level);
            let own = stack.live.extract_if(range, |(_, it)| !holds_cell_or_throw(it)).collect();
            let shelves = &mut self.callers.shelves;
            shelves.extend((shelves.len()..=level).map(|it| Shelf::numbered(it as u8)));
            shelves[level].put_up(Variables(own), &mut self.shared.recorder.borrow_mut());
            stack.activations[level].is_shelved = true;
        }
    }

    /// Gives a call its variables back, if they are on a shelf.
    pub(super) fn unshelve_caller(&mut self, level: usize) {
        if std::mem::take(&mut self.stack.activations[level].is_shelved) {
            let (shelf, recorder) =
                (&mut self.callers.shelves[level], &mut self.shared.recorder.borrow_mut());
            for (at, value) in shelf.take_down(recorder).0 {
                self.stack.registers[at as usize] = value;
            }
            shelf.clear(recorder);
        }
    }

    pub(super) fn unshelve_callers(&mut self) {
        (0..self.stack.activations.len()).for_each(|level| self.unshelve_caller(level));
    }
}
