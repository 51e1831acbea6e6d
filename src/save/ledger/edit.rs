//! The difference between two ledgers, which can be made and unmade.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::accounts::{Account, Heading, Ledger};
use crate::files::{Edition, Reference};
use crate::world::{Name, Owner, Value, Values};

/// One reversible change. Each pair is before and after.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    Rules(Box<[Edition; 2]>),
    Round([Option<u32>; 2]),
    Meet(Name),
    /// A character's name as it is spelt, which is `None` while they are not in the game.
    Character([Option<Name>; 2]),
    Value(Owner, Heading, [Option<Value>; 2]),
    Sample(Name, Box<(Reference, [Option<Values>; 2])>),
}

#[derive(Clone, Copy)]
enum Side {
    Before,
    After,
}

impl Ledger {
    /// The edits that turn `earlier` into this ledger.
    pub fn edits_since(&self, earlier: &Self) -> Vec<Edit> {
        let mut edits = Vec::new();
        if self.rules != earlier.rules {
            edits.push(Edit::Rules(Box::new([earlier.rules.clone(), self.rules.clone()])));
        }
        if self.round != earlier.round {
            edits.push(Edit::Round([earlier.round, self.round]));
        }
        if !Arc::ptr_eq(&self.met, &earlier.met) {
            edits.extend(self.met.difference(&earlier.met).cloned().map(Edit::Meet));
        }
        let (empty, mut departures) = (Account::default(), Vec::new());
        for name in self.characters.differences(&earlier.characters) {
            let found = [earlier, self].map(|ledger| ledger.characters.get(&name));
            let names = found.map(|found| found.map(|(name, _)| name.clone()));
            match &names {
                [Some(old), Some(new)] if old.as_str() == new.as_str() => {}
                [_, None] => departures.push(Edit::Character(names)),
                [_, Some(_)] => edits.push(Edit::Character(names)),
            }
            let [old, new] = found.map(|found| found.map_or(&empty, |(_, account)| account));
            edits.extend(value_edits(Owner::Character(name.clone()), old, new));
            let samples = differences(&old.samples, &new.samples);
            edits.extend(samples.map(|sample| Edit::Sample(name.clone(), Box::new(sample))));
        }
        if self.shared != earlier.shared {
            edits.extend(value_edits(Owner::Game, &earlier.shared, &self.shared));
        }
        // Last, so that a character is back before their values are.
        edits.extend(departures);
        edits.shrink_to_fit();
        edits
    }

    pub fn make(&mut self, edits: &[Edit]) {
        let mut gone = Vec::new();
        edits.iter().for_each(|edit| self.take(edit, Side::After, &mut gone));
        self.leave(&gone);
    }

    pub fn unmake(&mut self, edits: &[Edit]) {
        let mut gone = Vec::new();
        edits.iter().rev().for_each(|edit| self.take(edit, Side::Before, &mut gone));
        self.leave(&gone);
    }

    /// Those who go are only added to `gone`, since each leaving looks through every account.
    fn take(&mut self, edit: &Edit, side: Side, gone: &mut Vec<Name>) {
        let at = side as usize;
        match edit {
            Edit::Rules(rules) => self.rules.clone_from(&rules[at]),
            Edit::Round(rounds) => self.round = rounds[at],
            Edit::Meet(name) => match side {
                Side::Before => drop(Arc::make_mut(&mut self.met).remove(name)),
                Side::After => drop(self.meet(name)),
            },
            Edit::Character(names) => match (&names[1 - at], &names[at]) {
                (Some(_), Some(name)) => {
                    let account = self.characters.get(name).map(|(_, account)| account.clone());
                    self.characters.insert(name.clone(), account.unwrap_or_default());
                }
                (None, Some(name)) => self.join(name.clone()),
                (name, None) => gone.extend(name.clone()),
            },
            Edit::Value(owner, heading, values) => {
                self.put(owner, heading.clone(), values[at].clone())
            }
            Edit::Sample(name, sample) => self.put_sample(name, &sample.0, sample.1[at].as_ref()),
        }
    }
}

fn value_edits<'a>(owner: Owner, old: &'a Account, new: &'a Account) -> impl Iterator<Item = Edit> {
    differences(&old.values, &new.values)
        .map(move |(heading, values)| Edit::Value(owner.clone(), heading, values))
}

fn differences<'a, K: Ord + Clone, V: Eq + Clone>(
    old: &'a BTreeMap<K, V>,
    new: &'a BTreeMap<K, V>,
) -> impl Iterator<Item = (K, [Option<V>; 2])> {
    let keys: BTreeSet<&K> = old.keys().chain(new.keys()).collect();
    let changed = keys.into_iter().filter(|key| old.get(key) != new.get(key));
    changed.map(|key| (key.clone(), [old.get(key).cloned(), new.get(key).cloned()]))
}
