//! Where each value of a switch leads. All tables share one array, so that finding a case takes one read.

use rustc_hash::FxHashMap;

use super::instruction::{Address, UNKNOWN};

/// A table grows to take in a value only while it then has no more than so many places, and so many more for each case.
const FREE_PLACES: i64 = 256;
const PLACES_PER_CASE: i64 = 16;

/// A place for each of some values in a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CaseTable {
    id: u32,
    low: i32,
    start: u32,
    length: u32,
}

#[derive(Default)]
pub(super) struct Cases {
    places: Vec<Address>,
    /// By table.
    counts: Vec<u32>,
    /// By table and value, for those that had no place.
    far: FxHashMap<(u32, i32), Address>,
}

impl CaseTable {
    #[inline(always)]
    fn place(self, value: i32) -> Option<usize> {
        let offset = value.wrapping_sub(self.low).cast_unsigned();
        if offset < self.length { Some((self.start + offset) as usize) } else { None }
    }
}

impl Cases {
    /// Roughly the bytes held.
    pub fn memory(&self) -> usize {
        4 * (self.places.len() + self.counts.len()) + 20 * self.far.len()
    }

    #[inline(always)]
    pub fn get(&self, table: &CaseTable, value: i32) -> Address {
        match table.place(value) {
            Some(place) if self.places[place] != UNKNOWN => self.places[place],
            _ => self.get_far(table.id, value),
        }
    }

    #[inline(never)]
    fn get_far(&self, table: u32, value: i32) -> Address {
        self.far.get(&(table, value)).copied().unwrap_or(UNKNOWN)
    }

    pub fn add_table(&mut self, cases: [(i32, Address); 2]) -> CaseTable {
        let id = self.counts.len() as u32;
        let mut table = CaseTable { id, low: cases[0].0, start: 0, length: 0 };
        self.counts.push(0);
        cases.into_iter().for_each(|(value, address)| self.insert(&mut table, value, address));
        table
    }

    pub fn insert(&mut self, table: &mut CaseTable, value: i32, address: Address) {
        self.counts[table.id as usize] += 1;
        if table.place(value).is_none() {
            self.widen(table, value.into());
        }
        match table.place(value) {
            Some(place) => self.places[place] = address,
            None => _ = self.far.insert((table.id, value), address),
        }
    }

    /// Moves a table to where it has a place for a value, and room to spare beyond that.
    fn widen(&mut self, table: &mut CaseTable, value: i64) {
        let (low, length) = (i64::from(table.low), i64::from(table.length));
        let (before, after) = match value < low {
            true => (low - value + length / 2, 0),
            false => (0, value + 1 - low - length + length / 2),
        };
        let most = FREE_PLACES + PLACES_PER_CASE * i64::from(self.counts[table.id as usize]);
        if let (Ok(new_low), true) = (i32::try_from(low - before), before + length + after <= most)
        {
            let (old, start) = (table.start as usize, self.places.len());
            self.places.resize(start + before as usize, UNKNOWN);
            self.places.extend_from_within(old..old + length as usize);
            self.places.resize(self.places.len() + after as usize, UNKNOWN);
            let length = (self.places.len() - start) as u32;
            *table = CaseTable { low: new_low, start: start as u32, length, ..*table };
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::{Cases, UNKNOWN};

    proptest! {
        #[test]
        fn a_table_gives_what_a_map_would(
            values in prop::collection::vec(prop_oneof![-300..300, -9..9, any::<i32>()], 0..200),
        ) {
            let (mut cases, mut plain) = (Cases::default(), BTreeMap::from([(4, 1), (-2, 2)]));
            let mut table = cases.add_table([(4, 1), (-2, 2)]);
            for (address, value) in (3..).zip(values) {
                prop_assert_eq!(cases.get(&table, value), plain.get(&value).copied().unwrap_or(UNKNOWN));
                plain.entry(value).or_insert_with(|| {
                    cases.insert(&mut table, value, address);
                    address
                });
            }
            prop_assert!(plain.iter().all(|(value, address)| cases.get(&table, *value) == *address));
        }
    }
}
