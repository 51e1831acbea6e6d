//! Things in the author's order, found by a loosely typed name.

use std::ops::Index;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::problem::{Problem, unknown};
use crate::spelling::fold;

#[derive(Clone, Debug)]
pub(crate) struct Named<T>(IndexMap<String, (Arc<str>, T), FxBuildHasher>);

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(IndexMap::default())
    }
}

impl<T> Named<T> {
    /// Adds an item, in the place of any whose name matches.
    pub fn insert(&mut self, name: &str, item: T) {
        self.0.insert(fold(name), (name.into(), item));
    }

    pub fn remove(&mut self, name: &str) {
        self.0.shift_remove(&fold(name));
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&str) -> bool) {
        self.0.retain(|_, (name, _)| keep(name));
    }

    pub fn position(&self, typed: &str) -> Option<usize> {
        (self.0.get_index_of(typed)).or_else(|| self.0.get_index_of(&fold(typed)))
    }

    pub fn get(&self, typed: &str) -> Option<&T> {
        Some(&self[self.position(typed)?])
    }

    pub fn get_mut(&mut self, typed: &str) -> Option<&mut T> {
        self.0.get_mut(&fold(typed)).map(|(_, item)| item)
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
        self.0.values().map(|(name, item)| (name, item))
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.0.values().map(|(_, item)| item)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.values_mut().map(|(_, item)| item)
    }

    pub fn into_items(self) -> impl Iterator<Item = T> {
        self.0.into_values().map(|(_, item)| item)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> Index<usize> for Named<T> {
    type Output = T;

    fn index(&self, position: usize) -> &T {
        &self.0[position].1
    }
}
