//! Worlds as rows of numbers, with a column for each slot that has ever changed.
//!
//! In any column, 0 stands for the value that the question starts with. A row may leave out the zeros at its end.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::code::NodeId;
use super::term::{Cell, FIRST_COLUMN, SMALL, is_small};
use crate::world::{Slot, Value, World};

/// A part of a slot's value. Whatever reads only that part is not held up by changes to the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Facet {
    Whole,
    /// Which items a list has, and where.
    Outline,
    /// By its index in a list.
    Entry(usize),
    /// Whether a timer has no time left.
    IsDue,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Location {
    Of(Slot, Facet),
    /// One of a shelf's columns.
    Shelf(u8, usize),
}

impl Location {
    fn whole_slot(&self) -> Option<&Slot> {
        if let Self::Of(slot, Facet::Whole) = self { Some(slot) } else { None }
    }

    pub(super) fn is_whole(&self) -> bool {
        self.whole_slot().is_some()
    }
}

/// A small number is kept as its difference from `base`. Any other value has a code below all of those.
#[derive(Default)]
pub(super) struct Column {
    /// Unless it is for a facet, or for a number that a paused script keeps.
    slot: Option<Slot>,
    /// Whether it is for a slot or a facet. No query reads any other.
    is_of_world: bool,
    pub base: i64,
    /// The number that having no value stands for.
    default: Option<i64>,
    pub has_numbers: bool,
    others: IndexSet<Option<Value>, FxBuildHasher>,
}

impl Column {
    fn new(slot: Option<Slot>, start: Option<Value>, default: Option<i64>) -> Self {
        let mut column = Self { slot, default, ..Self::default() };
        column.base = column.number(start.as_ref()).unwrap_or_else(|| {
            column.others.insert(start);
            -SMALL - 1
        });
        column.has_numbers = column.others.is_empty();
        column
    }

    /// The cells that are numbers.
    pub fn numbers(&self) -> (i64, i64) {
        (-SMALL - self.base, SMALL - self.base)
    }

    pub fn has_others(&self) -> bool {
        !self.others.is_empty()
    }

    fn number(&self, value: Option<&Value>) -> Option<i64> {
        let own = |value: &Value| value.as_number().filter(|it| Some(*it) != self.default);
        value.map_or(self.default, own).filter(|it| is_small(*it))
    }

    /// Says too whether the value is a new one that is no number.
    fn encode(&mut self, value: Option<Value>) -> (i32, bool) {
        if let Some(number) = self.number(value.as_ref()) {
            self.has_numbers = true;
            return ((number - self.base) as i32, false);
        }
        let (position, is_new) = self.others.insert_full(value);
        ((self.numbers().0 - 1) as i32 - position as i32, is_new)
    }

    fn decode(&self, cell: i32) -> Option<Value> {
        match usize::try_from(self.numbers().0 - 1 - i64::from(cell)) {
            Ok(position) => self.others[position].clone(),
            Err(_) => Some(self.base + i64::from(cell))
                .filter(|it| Some(*it) != self.default)
                .map(Value::Number),
        }
    }
}

/// What is known of a location that has been read or written.
#[derive(Default)]
pub(super) struct Usage {
    pub cell: Option<Cell>,
    /// The nodes whose code takes it that there is no column, or else that the column has only numbers.
    pub assumed_by: Vec<NodeId>,
    /// Those of its parts that have columns. It then has none of its own, and its nodes take it that there are no more.
    pub parts: Vec<Slot>,
}

#[derive(Default)]
pub(crate) struct Columns {
    all: Vec<Column>,
    pub(super) usage: IndexMap<Location, Usage, FxBuildHasher>,
    /// Those for what a paused script keeps.
    pub(super) temporaries: Vec<Cell>,
    /// Roughly the bytes held.
    pub memory: usize,
}

impl Columns {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn at(&self, cell: Cell) -> &Column {
        &self.all[(cell - FIRST_COLUMN) as usize]
    }

    pub(super) fn is_of_world(&self, cell: Cell) -> bool {
        cell >= FIRST_COLUMN && self.at(cell).is_of_world
    }

    fn push(&mut self, column: Column) -> Cell {
        self.memory += 200;
        self.all.push(column);
        FIRST_COLUMN + self.all.len() as Cell - 1
    }

    pub(super) fn add(
        &mut self,
        location: &Location,
        start: Option<Value>,
        default: Option<i64>,
    ) -> Cell {
        let is_of_world = matches!(location, Location::Of(..));
        self.push(Column {
            is_of_world,
            ..Column::new(location.whole_slot().cloned(), start, default)
        })
    }

    pub(super) fn temporary(&mut self, number: usize) -> Cell {
        if number == self.temporaries.len() {
            let cell = self.push(Column::default());
            self.temporaries.push(cell);
        }
        self.temporaries[number]
    }

    pub(super) fn encode(&mut self, cell: Cell, value: Option<Value>) -> i32 {
        let weight = value.as_ref().map_or(0, Value::weight);
        let (code, is_new) = self.all[(cell - FIRST_COLUMN) as usize].encode(value);
        self.memory += if is_new { 40 + weight } else { 0 };
        code
    }

    /// Each slot that has a column, with the column's position in a row.
    pub fn slots(&self) -> impl Iterator<Item = (usize, &Slot)> {
        self.all.iter().enumerate().filter_map(|(at, column)| Some((at, column.slot.as_ref()?)))
    }

    pub fn position(&self, slot: &Slot) -> Option<usize> {
        let cell = self.usage.get(&Location::Of(slot.clone(), Facet::Whole))?.cell?;
        Some((cell - FIRST_COLUMN) as usize)
    }

    pub fn value(&self, position: usize, row: &[u32]) -> Option<Value> {
        self.all[position].decode(row.get(position).map_or(0, |it| it.cast_signed()))
    }

    /// Each value other than a number that a column has held, with what stands for it in a row.
    pub fn coded_values(&self, position: usize) -> Vec<(u32, Option<Value>)> {
        let column = &self.all[position];
        let codes = (i32::MIN..column.numbers().0 as i32).rev().map(i32::cast_unsigned);
        codes.zip(column.others.iter().cloned()).collect()
    }

    /// Takes a world from one row to another.
    pub fn load(&self, world: &mut World, from: &[i32], to: &[i32]) {
        for (at, column) in self.all.iter().enumerate().take(from.len().max(to.len())) {
            let [old, new] = [from, to].map(|row| row.get(at).copied().unwrap_or(0));
            if old != new
                && let Some(slot) = &column.slot
            {
                world.put_at(slot, column.decode(new));
            }
        }
    }
}
