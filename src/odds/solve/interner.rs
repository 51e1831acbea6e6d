//! Short lists of numbers, each kept once and known by a number of its own.

use std::hash::{BuildHasher, Hasher};
use std::hint::black_box;

use rustc_hash::{FxBuildHasher, FxHasher};

const HASHED: u64 = 15;
/// A search begins at the first of so many slots.
const GROUP: usize = 4;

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
    /// In zigzag order, so that a small negative number takes few bits too.
    fn bits(self) -> u64 {
        (self << 1 ^ (self.cast_signed() >> 31).cast_unsigned()).into()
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
    /// A hash table with linear probing. Its length is a power of two.
    slots: Vec<Slot>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// It is 0 where the slot is free.
    tag: u64,
    number: u32,
    /// Where the list starts, which saves a look at the bounds.
    start: u32,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { items: Vec::new(), bounds: vec![0], slots: vec![Slot::default(); GROUP] }
    }
}

impl<T: Bits> Interner<T> {
    #[inline]
    pub fn get(&self, number: u32) -> &[T] {
        &self.items[self.start(number) as usize..self.start(number + 1) as usize]
    }

    /// Every list, one after another.
    pub fn all(&self) -> &[T] {
        &self.items
    }

    #[inline]
    pub fn start(&self, number: u32) -> u32 {
        self.bounds[number as usize]
    }

    pub fn find(&self, list: &[T]) -> Option<u32> {
        self.probe(list, tag(list)).ok()
    }

    /// Finds each of up to `N` lists. It first reads what each will need, so that the waits for memory overlap.
    #[inline]
    pub fn find_each<'a, const N: usize>(
        &self,
        lists: impl Iterator<Item = &'a [T]> + Clone,
    ) -> [Option<u32>; N]
    where
        T: 'a,
    {
        let (mut tags, mut found, mut count) = ([0; N], [None; N], 0);
        for list in lists.clone() {
            (tags[count], count) = (tag(list), count + 1);
        }
        let mut starts = [0; N];
        for (tag, at) in tags[..count].iter().zip(&mut starts) {
            // This has no branch to mispredict, and mostly finds the very slot.
            let home = self.home(*tag);
            let group = self.slots[home..][..GROUP].iter().enumerate();
            let matches =
                group.fold(0, |bits, (at, slot)| bits | usize::from(slot.tag == *tag) << at);
            *at = home + matches.trailing_zeros() as usize % GROUP;
            let start = if is_whole(*tag) { 0 } else { self.slots[*at].start };
            black_box(self.items.get(start as usize).copied());
        }
        for (at, list) in lists.enumerate() {
            found[at] = self.probe_from(starts[at], list, tags[at]).ok();
        }
        found
    }

    /// Its number, and whether it is new.
    #[inline]
    pub fn intern(&mut self, new: &[T]) -> (u32, bool) {
        let tag = tag(new);
        let free = match self.probe(new, tag) {
            Ok(number) => return (number, false),
            Err(free) => free,
        };
        let number = self.bounds.len() as u32 - 1;
        self.slots[free] = Slot { tag, number, start: self.items.len() as u32 };
        self.items.extend_from_slice(new);
        self.bounds.push(self.items.len() as u32);
        if 4 * (number as usize + 1) >= 3 * self.slots.len() {
            self.double();
        }
        (number, true)
    }

    /// A list's number, or else the slot for it.
    #[inline]
    fn probe(&self, list: &[T], tag: u64) -> Result<u32, usize> {
        self.probe_from(self.home(tag), list, tag)
    }

    #[inline(always)]
    fn probe_from(&self, mut at: usize, list: &[T], tag: u64) -> Result<u32, usize> {
        loop {
            let Slot { tag: own, number, start } = self.slots[at];
            if own == tag
                && (is_whole(tag) || is_same(&self.items[start as usize..][..list.len()], list))
            {
                return Ok(number);
            } else if own == 0 {
                return Err(at);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    /// It goes by the highest bits of a hash, so that doubling keeps the slots in order.
    #[inline]
    fn home(&self, tag: u64) -> usize {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let once = tag.wrapping_mul(GOLDEN);
        let hash = (once ^ once >> 32).wrapping_mul(GOLDEN);
        (hash >> (64 - self.slots.len().trailing_zeros())) as usize / GROUP * GROUP
    }

    #[cold]
    fn double(&mut self) {
        let size = 2 * self.slots.len();
        let old = std::mem::replace(&mut self.slots, vec![Slot::default(); size]);
        for slot in old.into_iter().filter(|slot| slot.tag != 0) {
            let mut at = self.home(slot.tag);
            while self.slots[at].tag != 0 {
                at = (at + 1) & (size - 1);
            }
            self.slots[at] = slot;
        }
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> usize {
        size_of_val(&self.items[..]) + size_of_val(&self.bounds[..]) + size_of_val(&self.slots[..])
    }
}

/// Lists with one tag have one length, and no tag is 0.
#[inline]
fn tag<T: Bits>(list: &[T]) -> u64 {
    packed(list).unwrap_or_else(|| T::hash_all(list) << 32 | (list.len() as u64) << 4 | HASHED)
}

/// Whether a tag holds all of its list.
#[inline]
fn is_whole(tag: u64) -> bool {
    tag & 15 != HASHED
}

/// A whole list in one word, if it fits, so that finding it needs no second look at memory.
/// Its length is in the last four bits, where any other tag has `HASHED`.
#[inline]
fn packed<T: Bits>(list: &[T]) -> Option<u64> {
    const WIDTHS: [u32; 8] = [0, 60, 30, 20, 15, 12, 10, 8];
    let (width, mut word, mut all) = (*WIDTHS.get(list.len())?, 0, 0);
    for item in list {
        (word, all) = (word << width | item.bits(), all | item.bits());
    }
    (width > 0 && all >> width == 0).then_some(word << 4 | list.len() as u64)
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
            lists in prop::collection::vec(prop::collection::vec((0..33_u32, any::<bool>()).prop_map(|(bits, is_negative)| ((1_i64 << bits) * if is_negative { -1 } else { 1 }) as u32), 0..10), 0..300),
        ) {
            let (mut interner, mut plain) = (Interner::default(), BTreeMap::new());
            for list in lists.iter().chain(&lists) {
                let next = plain.len() as u32;
                let number = *plain.entry(list).or_insert(next);
                let known = (number != next).then_some(number);
                prop_assert_eq!(interner.find_each([&list[..]].into_iter()), [known, None]);
                prop_assert_eq!(interner.intern(list), (number, number == next));
                prop_assert_eq!(interner.get(number), &list[..]);
            }
        }
    }
}
