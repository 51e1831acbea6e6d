//! A three-way merge, which lets an edit to a sample character's list reach one that play has changed.

use super::{ItemKind, copies_in};
use crate::world::Value;

impl ItemKind {
    /// The list that play made from `base`, with the items that `sample` has gained or lost since.
    pub fn merged(&self, played: &Value, base: &Value, sample: Option<&Value>) -> Value {
        let [played, base, sample] = [Some(played), Some(base), sample].map(copies_in);
        let mut spare = vec![0_isize; self.items.len()];
        self.held(sample).for_each(|(_, item, _)| spare[item] += 1);
        self.held(base).for_each(|(_, item, _)| spare[item] -= 1);
        let mut settles = |item: usize, sign: isize| {
            let is_due = spare[item].signum() == sign;
            spare[item] -= if is_due { sign } else { 0 };
            is_due
        };
        let mut entries = Vec::from_iter(self.strays(played).cloned());
        // Backwards, so that a copy which play has changed is the last to go.
        let kept = self.in_order(played).into_iter().rev().filter(|it| !settles(it.1, -1));
        entries.extend(kept.map(|(index, ..)| played[index].clone()));
        let mut new = self.in_order(sample);
        new.sort_by_key(|(index, ..)| base.contains(&sample[*index]));
        entries
            .extend(new.into_iter().filter(|it| settles(it.1, 1)).map(|it| sample[it.0].clone()));
        self.tidied(&entries)
    }

    /// The base of a list that play is changing now. What these rules lack has not been merged, and stays.
    pub fn new_base(&self, base: Option<&Value>, sample: Option<&Value>) -> Value {
        let held = self.held(copies_in(sample)).map(|(_, _, copy)| copy.entry());
        Value::List(held.chain(self.strays(copies_in(base.or(sample))).cloned()).collect())
    }
}
