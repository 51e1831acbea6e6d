//! What scripts have written about dice and cards, kept as it was read.

use std::cell::RefCell;
use std::hash::Hash;
use std::sync::Arc;

use rhai::ImmutableString;
use rustc_hash::FxHashMap;

use crate::dice::{DiceError, Expression, PoolDice};
use crate::problem::Problem;
use crate::ruleset::{CardQuery, Ruleset};

const MOST_KEPT: usize = 256;

type Cache<K, V> = RefCell<FxHashMap<K, V>>;

#[derive(Default)]
pub(crate) struct NotationCache {
    expressions: Cache<ImmutableString, Expression>,
    pools: Cache<Expression, PoolDice>,
    /// For a deck, whether each card is what is sought.
    chosen: Cache<(usize, CardQuery), Arc<[bool]>>,
}

impl NotationCache {
    pub fn parse(
        &self,
        text: &ImmutableString,
        ruleset: &Ruleset,
    ) -> Result<Expression, DiceError> {
        remembered(&self.expressions, text, || ruleset.notation(text))
    }

    pub fn pool(&self, dice: &Expression) -> Result<PoolDice, DiceError> {
        remembered(&self.pools, dice, || PoolDice::of(dice))
    }

    pub fn chosen_cards(
        &self,
        key: &(usize, CardQuery),
        choose: impl FnOnce() -> Result<Arc<[bool]>, Problem>,
    ) -> Result<Arc<[bool]>, Problem> {
        remembered(&self.chosen, key, choose)
    }
}

fn remembered<K: Hash + Eq + Clone, V: Clone, E>(
    kept: &Cache<K, V>,
    key: &K,
    read: impl FnOnce() -> Result<V, E>,
) -> Result<V, E> {
    let mut kept = kept.borrow_mut();
    if let Some(value) = kept.get(key) {
        return Ok(value.clone());
    }
    let value = read()?;
    if kept.len() == MOST_KEPT {
        kept.clear();
    }
    kept.insert(key.clone(), value.clone());
    Ok(value)
}
