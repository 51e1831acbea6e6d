//! Something for each character, in name order. A copy shares all that it does not change.

use std::cmp::Ordering;
use std::sync::Arc;

use super::name::Name;

/// A change copies one chunk and the list of chunks, so its cost hardly grows with their number.
const CHUNK: usize = 128;

type Chunk<T> = Vec<(Name, Arc<T>)>;

#[derive(Clone, Debug)]
pub(crate) struct NameMap<T> {
    /// None is empty.
    chunks: Arc<Vec<Arc<Chunk<T>>>>,
    len: usize,
}

impl<T> Default for NameMap<T> {
    fn default() -> Self {
        Self { chunks: Arc::default(), len: 0 }
    }
}

impl<T: Clone + Eq> NameMap<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Name, &T)> {
        self.chunks.iter().flat_map(|chunk| chunk.iter()).map(|(name, item)| (name, &**item))
    }

    pub fn nth(&self, mut position: usize) -> Option<&Name> {
        for chunk in self.chunks.iter() {
            match chunk.get(position) {
                Some((name, _)) => return Some(name),
                None => position -= chunk.len(),
            }
        }
        None
    }

    /// The chunk for a name, and where in it the name is or would go.
    fn search(&self, name: &Name) -> Option<(usize, Result<usize, usize>)> {
        let chunk = self.chunks.get(1..)?.partition_point(|chunk| chunk[0].0 <= *name);
        Some((chunk, self.chunks[chunk].binary_search_by(|(other, _)| other.cmp(name))))
    }

    /// The item, with the name as it is spelt here.
    pub fn get(&self, name: &Name) -> Option<(&Name, &T)> {
        let (chunk, at) = self.search(name)?;
        let (name, item) = &self.chunks[chunk][at.ok()?];
        Some((name, item))
    }

    pub fn get_mut(&mut self, name: &Name) -> Option<&mut T> {
        let (chunk, at) = self.search(name)?;
        let at = at.ok()?;
        Some(Arc::make_mut(&mut self.chunk_mut(chunk)[at].1))
    }

    fn chunk_mut(&mut self, chunk: usize) -> &mut Chunk<T> {
        Arc::make_mut(&mut Arc::make_mut(&mut self.chunks)[chunk])
    }

    /// Adds an item, or replaces both the item and the spelling of its name.
    pub fn insert(&mut self, name: Name, item: T) {
        let (found, entry) = (self.search(&name), (name, Arc::new(item)));
        match found {
            Some((chunk, Ok(at))) => return self.chunk_mut(chunk)[at] = entry,
            Some((chunk, Err(at))) => {
                self.chunk_mut(chunk).insert(at, entry);
                if self.chunks[chunk].len() > CHUNK {
                    let half = self.chunk_mut(chunk).split_off(CHUNK / 2);
                    Arc::make_mut(&mut self.chunks).insert(chunk + 1, Arc::new(half));
                }
            }
            None => self.chunks = Arc::new(vec![Arc::new(vec![entry])]),
        }
        self.len += 1;
    }

    pub fn remove(&mut self, name: &Name) {
        if let Some((chunk, Ok(at))) = self.search(name) {
            self.chunk_mut(chunk).remove(at);
            Arc::make_mut(&mut self.chunks).retain(|chunk| !chunk.is_empty());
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
    chunks: &'a [Arc<Chunk<T>>],
    at: usize,
}

impl<'a, T> Walker<'a, T> {
    fn of(map: &'a NameMap<T>) -> Self {
        Self { chunks: &map.chunks, at: 0 }
    }

    fn peek(&self) -> Option<&'a (Name, Arc<T>)> {
        Some(&self.chunks.first()?[self.at])
    }

    fn advance(&mut self, wanted: bool) {
        self.at += usize::from(wanted);
        if self.chunks.first().is_some_and(|chunk| chunk.len() == self.at) {
            (self.chunks, self.at) = (&self.chunks[1..], 0);
        }
    }

    fn skip_if_shared(&mut self, other: &mut Self) -> bool {
        let chunks = self.chunks.first().zip(other.chunks.first());
        let shared = self.at == 0
            && other.at == 0
            && chunks.is_some_and(|(own, their)| Arc::ptr_eq(own, their));
        if shared {
            (self.chunks, other.chunks) = (&self.chunks[1..], &other.chunks[1..]);
        }
        shared
    }
}

impl<T: Clone + Eq> PartialEq for NameMap<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.differences(other).is_empty()
    }
}

impl<T: Clone + Eq> Eq for NameMap<T> {}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;
    use crate::dice::{Expression, Stream};

    #[test]
    fn a_name_map_agrees_with_a_plain_map_through_any_changes() {
        let (die, mut stream) = (Expression::parse("d600").unwrap(), Stream::new(1));
        let mut draw = || die.total(&mut stream).unwrap();
        let (mut map, mut plain) = (NameMap::default(), BTreeMap::new());
        for round in 0..300 {
            let (earlier, plain_earlier) = (map.clone(), plain.clone());
            for _ in 0..draw() % 40 {
                let (name, item) = (Name::new(&format!("c{}", draw())), draw() % 3);
                if draw() < 2 * round {
                    map.remove(&name);
                    plain.remove(&name);
                } else {
                    map.insert(name.clone(), item);
                    plain.insert(name, item);
                }
            }
            let names: BTreeSet<&Name> = plain.keys().chain(plain_earlier.keys()).collect();
            let changed =
                names.into_iter().filter(|name| plain.get(name) != plain_earlier.get(name));
            assert_eq!(map.differences(&earlier), changed.cloned().collect::<Vec<_>>());
            assert!(map.iter().eq(plain.iter()) && map.len() == plain.len());
            assert!(plain.iter().all(|entry| map.get(entry.0) == Some(entry)));
        }
    }
}
