//! Words that have an order, such as miss, weak hit and strong hit.

use std::cmp::Ordering;
use std::sync::Arc;

use super::Named;
use crate::world::Value;

/// The worst first.
#[derive(Clone, Debug)]
pub(crate) struct OutcomeOrder(pub Arc<[Arc<str>]>);

impl OutcomeOrder {
    fn position(&self, word: &str) -> Option<usize> {
        self.0.iter().position(|rung| **rung == *word)
    }

    pub fn rung(&self, value: &Value) -> Option<usize> {
        if let Value::Text(word) = value { self.position(word) } else { None }
    }

    pub fn order(&self, one: &str, other: &str) -> Option<Ordering> {
        Some(self.position(one)?.cmp(&self.position(other)?))
    }

    pub fn has(&self, word: &str) -> bool {
        self.position(word).is_some()
    }
}

impl Named<OutcomeOrder> {
    /// The ladder with a result's or a field's name, or else the first that has all of its values.
    pub fn ladder_for<'v>(
        &self,
        name: &str,
        values: impl Iterator<Item = &'v Value> + Clone,
    ) -> Option<&OutcomeOrder> {
        let words = values.filter(|value| **value != Value::Nothing);
        let rungs =
            |ladder: &OutcomeOrder| words.clone().filter(|it| ladder.rung(it).is_some()).count();
        let named = self.get(name).filter(|ladder| rungs(ladder) > 0);
        named.or_else(|| self.iter().find(|it| rungs(it) == words.clone().count().max(1)))
    }
}
