//! Parts of a paused run that most segments never look at, kept in the row so that they keep no controls apart.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::columns::Location;
use super::recorder::Recorder;
use super::term::{ROUND, Symbol, Term};
use crate::world::Value;

pub(crate) trait Shelvable: Clone + Eq + Hash {
    /// The number of its first shelf, which tells its columns from those of any other.
    const SHELF: u8;

    fn replace_symbols(&mut self, replace: &mut dyn FnMut(Symbol) -> Term);

    /// Roughly the bytes that it holds.
    fn weight(&self) -> usize;
}

/// Its first column has the position of a shape, and the others the numbers that vary in that.
pub(crate) struct Shelf<T> {
    id: u8,
    shapes: IndexSet<T, FxBuildHasher>,
    /// What this segment has taken down: the position of its shape, and how many numbers it had.
    taken: (usize, usize),
}

impl<T: Shelvable> Default for Shelf<T> {
    fn default() -> Self {
        Self::numbered(0)
    }
}

impl<T: Shelvable> Shelf<T> {
    /// One of several for the same kind of thing.
    pub fn numbered(number: u8) -> Self {
        Self { id: T::SHELF + number, shapes: IndexSet::default(), taken: (0, 0) }
    }

    /// For a segment that starts with nothing on it.
    pub fn begin_empty(&mut self) {
        self.taken = (0, 0);
    }

    /// The segment must then [`put_up`](Self::put_up) something, or [`clear`](Self::clear) it.
    pub fn take_down(&mut self, recorder: &mut Recorder) -> T {
        recorder.outside_queries(|recorder| {
            let position = self.read(recorder, 0);
            let (position, mut count) = (recorder.pin(position) as usize, 0);
            let mut value = self.shapes[position].clone();
            value.replace_symbols(&mut |symbol| {
                count += usize::from(symbol.cell != ROUND);
                if symbol.cell == ROUND { symbol.into() } else { self.read(recorder, count) }
            });
            self.taken = (position, count);
            value
        })
    }

    pub fn put_up(&mut self, mut value: T, recorder: &mut Recorder) {
        let mut numbers = Vec::new();
        value.replace_symbols(&mut |symbol| match symbol.cell {
            ROUND => symbol.into(),
            _ if let Some(kept) = recorder.storable(symbol) => {
                numbers.push(kept.into());
                Symbol::ANSWER.into()
            }
            _ => recorder.pin(symbol.into()).into(),
        });
        let (position, is_new) = self.shapes.insert_full(value);
        recorder.columns.memory += if is_new { 100 + self.shapes[position].weight() } else { 0 };
        self.write(recorder, position, numbers);
    }

    pub fn clear(&mut self, recorder: &mut Recorder) {
        self.write(recorder, 0, Vec::new());
    }

    fn read(&self, recorder: &mut Recorder, column: usize) -> Term {
        let (location, _) = recorder.locate(Location::Shelf(self.id, column));
        recorder.read_number(location).map_or(Term::Known(0), Term::Symbol)
    }

    fn write(&mut self, recorder: &mut Recorder, position: usize, mut numbers: Vec<Term>) {
        let (old_position, old_count) = std::mem::take(&mut self.taken);
        numbers.resize(numbers.len().max(old_count), Term::Known(0));
        let shape = (position != old_position).then_some((0, Term::Known(position as i64)));
        for (column, term) in shape.into_iter().chain((1..).zip(numbers)) {
            let (location, _) = recorder.locate(Location::Shelf(self.id, column));
            let new = Some(recorder.peek(term)).filter(|it| *it != 0).map(Value::Number);
            let symbol = if let Term::Symbol(symbol) = term { Some(symbol) } else { None };
            recorder.write(location, [None, new.as_ref()], symbol, Some(0));
        }
    }
}
