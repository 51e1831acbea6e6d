//! Something for each character, in name order. A copy shares all that it does not change.

use std::cmp::Ordering;
use std::sync::Arc;

use super::name::Name;

/// A change copies one block and the list of blocks, so its cost hardly grows with the cast.
const BLOCK: usize = 128;

type Block<T> = Vec<(Name, Arc<T>)>;

#[derive(Clone, Debug)]
pub(crate) struct Cast<T> {
    /// None is empty.
    blocks: Arc<Vec<Arc<Block<T>>>>,
    len: usize,
}

impl<T> Default for Cast<T> {
    fn default() -> Self {
        Self { blocks: Arc::default(), len: 0 }
    }
}

impl<T: Clone + Eq> Cast<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Name, &T)> {
        self.blocks.iter().flat_map(|block| block.iter()).map(|(name, item)| (name, &**item))
    }

    pub fn nth(&self, mut position: usize) -> Option<&Name> {
        for block in self.blocks.iter() {
            match block.get(position) {
                Some((name, _)) => return Some(name),
                None => position -= block.len(),
            }
        }
        None
    }

    /// The block for a name, and where in it the name is or would go.
    fn search(&self, name: &Name) -> Option<(usize, Result<usize, usize>)> {
        let block = self.blocks.get(1..)?.partition_point(|block| block[0].0 <= *name);
        Some((block, self.blocks[block].binary_search_by(|(other, _)| other.cmp(name))))
    }

    /// The item, with the name as it is spelt here.
    pub fn get(&self, name: &Name) -> Option<(&Name, &T)> {
        let (block, at) = self.search(name)?;
        let (name, item) = &self.blocks[block][at.ok()?];
        Some((name, item))
    }

    pub fn get_mut(&mut self, name: &Name) -> Option<&mut T> {
        let (block, at) = self.search(name)?;
        let at = at.ok()?;
        Some(Arc::make_mut(&mut self.block_mut(block)[at].1))
    }

    fn block_mut(&mut self, block: usize) -> &mut Block<T> {
        Arc::make_mut(&mut Arc::make_mut(&mut self.blocks)[block])
    }

    /// Adds an item, or replaces both the item and the spelling of its name.
    pub fn insert(&mut self, name: Name, item: T) {
        let (found, entry) = (self.search(&name), (name, Arc::new(item)));
        match found {
            Some((block, Ok(at))) => return self.block_mut(block)[at] = entry,
            Some((block, Err(at))) => {
                self.block_mut(block).insert(at, entry);
                if self.blocks[block].len() > BLOCK {
                    let half = self.block_mut(block).split_off(BLOCK / 2);
                    Arc::make_mut(&mut self.blocks).insert(block + 1, Arc::new(half));
                }
            }
            None => self.blocks = Arc::new(vec![Arc::new(vec![entry])]),
        }
        self.len += 1;
    }

    pub fn remove(&mut self, name: &Name) {
        if let Some((block, Ok(at))) = self.search(name) {
            self.block_mut(block).remove(at);
            Arc::make_mut(&mut self.blocks).retain(|block| !block.is_empty());
            self.len -= 1;
        }
    }

    /// The names that are in only one of the two, or differ in item or spelling, in order.
    pub fn differences(&self, other: &Self) -> Vec<Name> {
        let mut names = Vec::new();
        let (mut own, mut their) = (Walker::of(self), Walker::of(other));
        loop {
            if own.skip_if_shared(&mut their) {
                continue;
            }
            let order = match (own.peek(), their.peek()) {
                (None, None) => return names,
                (Some(one), Some(twin)) if one.0 == twin.0 => {
                    let differs = one.1 != twin.1 || one.0.as_str() != twin.0.as_str();
                    names.extend(differs.then(|| one.0.clone()));
                    Ordering::Equal
                }
                (Some(one), later) if later.is_none_or(|later| one.0 < later.0) => {
                    names.push(one.0.clone());
                    Ordering::Less
                }
                (_, earlier) => {
                    names.extend(earlier.map(|(name, _)| name.clone()));
                    Ordering::Greater
                }
            };
            own.advance(order.is_le());
            their.advance(order.is_ge());
        }
    }
}

struct Walker<'a, T> {
    blocks: &'a [Arc<Block<T>>],
    at: usize,
}

impl<'a, T> Walker<'a, T> {
    fn of(cast: &'a Cast<T>) -> Self {
        Self { blocks: &cast.blocks, at: 0 }
    }

    fn peek(&self) -> Option<&'a (Name, Arc<T>)> {
        Some(&self.blocks.first()?[self.at])
    }

    fn advance(&mut self, wanted: bool) {
        self.at += usize::from(wanted);
        if self.blocks.first().is_some_and(|block| block.len() == self.at) {
            (self.blocks, self.at) = (&self.blocks[1..], 0);
        }
    }

    fn skip_if_shared(&mut self, other: &mut Self) -> bool {
        let blocks = self.blocks.first().zip(other.blocks.first());
        let shared = self.at == 0
            && other.at == 0
            && blocks.is_some_and(|(own, their)| Arc::ptr_eq(own, their));
        if shared {
            (self.blocks, other.blocks) = (&self.blocks[1..], &other.blocks[1..]);
        }
        shared
    }
}

impl<T: Clone + Eq> PartialEq for Cast<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.differences(other).is_empty()
    }
}

impl<T: Clone + Eq> Eq for Cast<T> {}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;
    use crate::dice::{Expression, Stream};

    #[test]
    fn a_cast_agrees_with_a_plain_map_through_any_changes() {
        let (die, mut stream) = (Expression::parse("d600").unwrap(), Stream::new(1));
        let mut draw = || die.total(&mut stream).unwrap();
        let (mut cast, mut plain) = (Cast::default(), BTreeMap::new());
        for round in 0..300 {
            let (earlier, plain_earlier) = (cast.clone(), plain.clone());
            for _ in 0..draw() % 40 {
                let (name, item) = (Name::new(&format!("c{}", draw())), draw() % 3);
                if draw() < 2 * round {
                    cast.remove(&name);
                    plain.remove(&name);
                } else {
                    cast.insert(name.clone(), item);
                    plain.insert(name, item);
                }
            }
            let names: BTreeSet<&Name> = plain.keys().chain(plain_earlier.keys()).collect();
            let changed =
                names.into_iter().filter(|name| plain.get(name) != plain_earlier.get(name));
            assert_eq!(cast.differences(&earlier), changed.cloned().collect::<Vec<_>>());
            assert!(cast.iter().eq(plain.iter()) && cast.len() == plain.len());
            assert!(plain.iter().all(|entry| cast.get(entry.0) == Some(entry)));
        }
    }
}
