//! Dice notation that scripts have used, kept parsed.

use std::cell::RefCell;
use std::hash::Hash;

use rhai::ImmutableString;
use rustc_hash::FxHashMap;

use crate::dice::{DiceError, Expression, PoolDice};
use crate::ruleset::Ruleset;

const MOST_KEPT: usize = 256;

type Kept<K, V> = RefCell<FxHashMap<K, V>>;

#[derive(Default)]
pub(super) struct Notation {
    expressions: Kept<ImmutableString, Expression>,
    pools: Kept<Expression, PoolDice>,
}

impl Notation {
    pub fn parse(&self, text: &ImmutableString, ruleset: &Ruleset) -> Result<Expression, DiceError> {
        remembered(&self.expressions, text, || ruleset.notation(text))
    }

    pub fn pool(&self, dice: &Expression) -> Result<PoolDice, DiceError> {
        remembered(&self.pools, dice, || PoolDice::of(dice))
    }
}

fn remembered<K: Hash + Eq + Clone, V: Clone>(
    kept: &Kept<K, V>,
    key: &K,
    read: impl FnOnce() -> Result<V, DiceError>,
) -> Result<V, DiceError> {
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
