//! Worlds as rows of small numbers, with a column for each slot that has ever changed.
//!
//! A number stands for one of its slot's values, and 0 for the value that the question starts with.
//! A row may leave out the zeros at its end.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::world::{Slot, Value, World};

const NO_COLUMN: u32 = u32::MAX;

pub(super) struct SlotColumn {
    pub slot: Slot,
    pub values: IndexSet<Option<Value>, FxBuildHasher>,
}

#[derive(Default)]
pub(super) struct Rows {
    pub columns: Vec<SlotColumn>,
    /// By the slot's number in the trace.
    column_of: Vec<u32>,
    /// Roughly the bytes held.
    pub memory: usize,
}

impl Rows {
    #[inline]
    fn column(&self, slot: u32) -> usize {
        self.column_of.get(slot as usize).copied().unwrap_or(NO_COLUMN) as usize
    }

    pub fn has_column(&self, slot: u32) -> bool {
        self.column(slot) != NO_COLUMN as usize
    }

    #[inline]
    pub fn get(&self, row: &[u32], slot: u32) -> u32 {
        row.get(self.column(slot)).copied().unwrap_or(0)
    }

    #[inline]
    pub fn put(&self, row: &mut Vec<u32>, slot: u32, code: u32) {
        let column = self.column(slot);
        match row.get_mut(column) {
            Some(cell) => *cell = code,
            None if code == 0 => {}
            None => {
                row.resize(column, 0);
                row.push(code);
            }
        }
        while row.pop_if(|last| *last == 0).is_some() {}
    }

    /// The number for a slot's value. `number` is the slot's own.
    pub fn code(&mut self, start: &World, number: u32, slot: &Slot, value: Option<Value>) -> u32 {
        if self.column(number) == NO_COLUMN as usize {
            let first = start.at(slot);
            if first == value {
                return 0;
            }
            self.column_of.resize(self.column_of.len().max(number as usize + 1), NO_COLUMN);
            self.column_of[number as usize] = self.columns.len() as u32;
            self.columns
                .push(SlotColumn { slot: slot.clone(), values: IndexSet::from_iter([first]) });
        }
        let (column, weight) = (self.column(number), value.as_ref().map_or(0, Value::weight));
        let (code, is_new) = self.columns[column].values.insert_full(value);
        self.memory += if is_new { 40 + weight } else { 0 };
        code as u32
    }

    /// Takes a world from one row to another.
    pub fn load(&self, world: &mut World, from: &[u32], to: &[u32]) {
        for (at, column) in self.columns.iter().enumerate().take(from.len().max(to.len())) {
            let [old, new] = [from, to].map(|row| row.get(at).copied().unwrap_or(0));
            if old != new {
                world.put_at(&column.slot, column.values[new as usize].clone());
            }
        }
    }
}
