//! The way to a value in a YAML tree.

use std::fmt;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Name(String),
    Index(usize),
}

/// Keys from the root down. It stands in for a place while it is not known which layer wrote it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct KeyPath(Option<Arc<(KeyPath, Key)>>);

impl KeyPath {
    pub fn top(name: &str) -> Self {
        Self::default().key(name)
    }

    pub fn key(&self, name: &str) -> Self {
        Self(Some(Arc::new((self.clone(), Key::Name(name.to_owned())))))
    }

    pub fn index(&self, index: usize) -> Self {
        Self(Some(Arc::new((self.clone(), Key::Index(index)))))
    }

    /// Each path that leads to this one, the longest first.
    pub fn above(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |path| Some(&path.0.as_deref()?.0)).skip(1)
    }

    pub fn keys(&self) -> Vec<&Key> {
        let links = std::iter::successors(self.0.as_deref(), |(parent, _)| parent.0.as_deref());
        let mut keys: Vec<&Key> = links.map(|(_, key)| key).collect();
        keys.reverse();
        keys
    }

    /// The keys that are names, from the root down.
    pub fn names(&self) -> Vec<&str> {
        let names = self.keys().into_iter().filter_map(|key| match key {
            Key::Name(name) => Some(name.as_str()),
            Key::Index(_) => None,
        });
        names.collect()
    }

    pub fn last_name(&self) -> &str {
        match self.0.as_deref() {
            Some((_, Key::Name(name))) => name,
            Some((parent, Key::Index(_))) => parent.last_name(),
            None => "",
        }
    }
}

impl fmt::Display for KeyPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.names().join("."))
    }
}
