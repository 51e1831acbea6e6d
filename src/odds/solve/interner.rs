//! Short lists of numbers, each kept once and known by a number of its own.

use std::hash::{BuildHasher, Hasher};

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHasher};

/// What can be in a list.
pub(crate) trait Bits: Copy + PartialEq {
    fn bits(self) -> u64;

    fn hash_all(list: &[Self]) -> u64 {
        let mut hasher = FxHasher::default();
        list.iter().for_each(|item| hasher.write_u64(item.bits()));
        hasher.finish()
    }
}

impl Bits for u32 {
    fn bits(self) -> u64 {
        self.into()
    }

    fn hash_all(list: &[Self]) -> u64 {
        FxBuildHasher.hash_one(list)
    }
}

impl Bits for f64 {
    fn bits(self) -> u64 {
        self.to_bits()
    }
}

pub(crate) struct Interner<T> {
    items: Vec<T>,
    /// Where each starts, and then where the last ends.
    bounds: Vec<u32>,
    /// Each number with its list's tag.
    table: HashTable<(u64, u32)>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { items: Vec::new(), bounds: vec![0], table: HashTable::new() }
    }
}

impl<T: Bits> Interner<T> {
    #[inline]
    pub fn get(&self, number: u32) -> &[T] {
        slice(&self.items, &self.bounds, number)
    }

    /// Every list, one after another.
    pub fn all(&self) -> &[T] {
        &self.items
    }

    pub fn start(&self, number: u32) -> u32 {
        self.bounds[number as usize]
    }

    /// Its number, and whether it is new.
    #[inline]
    pub fn intern(&mut self, new: &[T]) -> (u32, bool) {
        let Self { items, bounds, table } = self;
        let (tag, is_whole) =
            packed(new).map_or_else(|| (T::hash_all(new) << 4, false), |it| (it, true));
        let hash = |tag: u64| FxBuildHasher.hash_one(tag);
        let fits = |(own, number): &(u64, u32)| {
            *own == tag && (is_whole || is_same(slice(items, bounds, *number), new))
        };
        if let Some((_, number)) = table.find(hash(tag), fits) {
            return (*number, false);
        }
        let number = bounds.len() as u32 - 1;
        items.extend_from_slice(new);
        bounds.push(items.len() as u32);
        table.insert_unique(hash(tag), (tag, number), |(tag, _)| hash(*tag));
        (number, true)
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> usize {
        size_of_val(&self.items[..]) + 32 * self.bounds.len()
    }
}

/// A whole list in one word, if it fits, so that finding it needs no second look at memory.
/// Its length is in the last four bits, which are 0 in any other tag.
#[inline]
fn packed<T: Bits>(list: &[T]) -> Option<u64> {
    const WIDTHS: [u32; 8] = [0, 60, 30, 20, 15, 12, 10, 8];
    let (width, mut word, mut all) = (*WIDTHS.get(list.len())?, 0, 0);
    for item in list {
        (word, all) = (word << width | item.bits(), all | item.bits());
    }
    (width > 0 && all >> width == 0).then_some(word << 4 | list.len() as u64)
}

#[inline]
fn slice<'a, T>(items: &'a [T], bounds: &[u32], number: u32) -> &'a [T] {
    &items[bounds[number as usize] as usize..bounds[number as usize + 1] as usize]
}

/// As `==`, which would call out to compare these few bytes.
#[inline]
pub(crate) fn is_same<T: PartialEq>(one: &[T], other: &[T]) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(one, other)| one == other)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn lists_are_numbered_as_a_plain_map_would_number_them(
            lists in prop::collection::vec(prop::collection::vec((0..33_u32).prop_map(|bits| (1_u64 << bits) as u32), 0..10), 0..300),
        ) {
            let (mut interner, mut plain) = (Interner::default(), BTreeMap::new());
            for list in lists.iter().chain(&lists) {
                let next = plain.len() as u32;
                let number = *plain.entry(list).or_insert(next);
                prop_assert_eq!(interner.intern(list), (number, number == next));
                prop_assert_eq!(interner.get(number), &list[..]);
            }
        }
    }
}
