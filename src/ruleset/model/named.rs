//! Things in the author's order, found by a loosely typed name.

use std::ops::Index;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::problem::{Problem, unknown};
use crate::spelling::fold;

#[derive(Clone, Debug)]
pub(crate) struct Named<T> {
    items: IndexMap<String, (Arc<str>, T), FxBuildHasher>,
    /// How many of the last items no typed name finds, and no list includes.
    unlisted: usize,
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self { items: IndexMap::default(), unlisted: 0 }
    }
}

impl<T> Named<T> {
    /// Adds an item, in the place of any whose name matches.
    pub fn insert(&mut self, name: &str, item: T) {
        self.items.insert(fold(name), (name.into(), item));
    }

    /// Only more of the same may follow. `item` is given its position.
    pub(super) fn insert_unlisted(&mut self, name: &str, item: impl FnOnce(usize) -> T) {
        self.insert(name, item(self.items.len()));
        self.unlisted += 1;
    }

    pub fn remove(&mut self, name: &str) {
        self.items.shift_remove(&fold(name));
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&str) -> bool) {
        self.items.retain(|_, (name, _)| keep(name));
    }

    fn any_position(&self, typed: &str) -> Option<usize> {
        (self.items.get_index_of(typed)).or_else(|| self.items.get_index_of(&fold(typed)))
    }

    pub fn position(&self, typed: &str) -> Option<usize> {
        self.any_position(typed).filter(|position| *position < self.len())
    }

    pub fn even_unlisted(&self, name: &str) -> Option<&T> {
        Some(&self[self.any_position(name)?])
    }

    pub fn get(&self, typed: &str) -> Option<&T> {
        Some(&self[self.position(typed)?])
    }

    pub fn get_mut(&mut self, typed: &str) -> Option<&mut T> {
        self.items.get_mut(&fold(typed)).map(|(_, item)| item)
    }

    /// As [`get`](Self::get), or else a problem that suggests a name. `what` is a singular noun.
    pub fn find(&self, typed: &str, what: &str) -> Result<&T, Problem> {
        let missing = || self.unknown(format!("there is no {what} `{typed:.60}`"), typed);
        self.get(typed).ok_or_else(missing)
    }

    pub fn unknown(&self, message: String, typed: &str) -> Problem {
        unknown(message, typed, self.names())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries().map(|(name, _)| &**name)
    }

    pub fn entries(&self) -> impl Iterator<Item = (&Arc<str>, &T)> {
        self.items.values().take(self.len()).map(|(name, item)| (name, item))
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.items.values().take(self.len()).map(|(_, item)| item)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.items.values_mut().map(|(_, item)| item)
    }

    pub fn into_items(self) -> impl Iterator<Item = T> {
        self.items.into_values().map(|(_, item)| item)
    }

    pub fn len(&self) -> usize {
        self.items.len() - self.unlisted
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<T> Index<usize> for Named<T> {
    type Output = T;

    fn index(&self, position: usize) -> &T {
        &self.items[position].1
    }
}
