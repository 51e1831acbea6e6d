//! The difference between two ledgers, which can be applied and reverted.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::accounts::{Account, Ledger, ValueKey};
use crate::files::{Edition, Reference};
use crate::world::{Name, Owner, Value, Values};

const BEFORE: usize = 0;
const AFTER: usize = 1;

/// One reversible change. Each pair is before and after.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Delta {
    Rules(Box<[Edition; 2]>),
    Round([Option<u32>; 2]),
    Meet(Name),
    /// A character's name as it is spelt, which is `None` while they are not in the game.
    Character([Option<Name>; 2]),
    Value(Owner, ValueKey, [Option<Value>; 2]),
    Sample(Name, Box<(Reference, [Option<Values>; 2])>),
}

pub(crate) fn diff(earlier: &Ledger, later: &Ledger) -> Vec<Delta> {
    let mut edits = Vec::new();
    if later.rules != earlier.rules {
        edits.push(Delta::Rules(Box::new([earlier.rules.clone(), later.rules.clone()])));
    }
    if later.round != earlier.round {
        edits.push(Delta::Round([earlier.round, later.round]));
    }
    if !Arc::ptr_eq(&later.met, &earlier.met) {
        edits.extend(later.met.difference(&earlier.met).cloned().map(Delta::Meet));
    }
    let (empty, mut departures) = (Account::default(), Vec::new());
    for name in later.characters.differences(&earlier.characters) {
        let found = [earlier, later].map(|ledger| ledger.characters.get(&name));
        let names = found.map(|found| found.map(|(name, _)| name.clone()));
        match &names {
            [Some(old), Some(new)] if old.as_str() == new.as_str() => {}
            [_, None] => departures.push(Delta::Character(names)),
            [_, Some(_)] => edits.push(Delta::Character(names)),
        }
        let [old, new] = found.map(|found| found.map_or(&empty, |(_, account)| account));
        edits.extend(value_edits(Owner::Character(name.clone()), old, new));
        let samples = differences(&old.samples, &new.samples);
        edits.extend(samples.map(|sample| Delta::Sample(name.clone(), Box::new(sample))));
    }
    if later.shared != earlier.shared {
        edits.extend(value_edits(Owner::Game, &earlier.shared, &later.shared));
    }
    // Last, so that a character is back before their values are.
    edits.extend(departures);
    edits.shrink_to_fit();
    edits
}

pub(crate) fn apply(ledger: &mut Ledger, edits: &[Delta]) {
    take_all(ledger, edits.iter(), AFTER);
}

pub(crate) fn revert(ledger: &mut Ledger, edits: &[Delta]) {
    take_all(ledger, edits.iter().rev(), BEFORE);
}

fn take_all<'a>(ledger: &mut Ledger, edits: impl Iterator<Item = &'a Delta>, at: usize) {
    // They go together at the end, since each leaving looks through every account.
    let mut gone = Vec::new();
    for edit in edits {
        match edit {
            Delta::Rules(rules) => ledger.rules.clone_from(&rules[at]),
            Delta::Round(rounds) => ledger.round = rounds[at],
            Delta::Meet(name) if at == AFTER => drop(ledger.meet(name)),
            Delta::Meet(name) => drop(Arc::make_mut(&mut ledger.met).remove(name)),
            Delta::Character(names) => match (&names[1 - at], &names[at]) {
                (Some(_), Some(name)) => {
                    let account = ledger.characters.get(name).map(|(_, account)| account.clone());
                    ledger.characters.insert(name.clone(), account.unwrap_or_default());
                }
                (None, Some(name)) => ledger.join(name.clone()),
                (name, None) => gone.extend(name.clone()),
            },
            Delta::Value(owner, key, values) => ledger.put(owner, key.clone(), values[at].clone()),
            Delta::Sample(name, sample) => {
                ledger.put_sample(name, &sample.0, sample.1[at].as_ref())
            }
        }
    }
    ledger.leave(&gone);
}

fn value_edits<'a>(
    owner: Owner,
    old: &'a Account,
    new: &'a Account,
) -> impl Iterator<Item = Delta> {
    differences(&old.values, &new.values)
        .map(move |(key, values)| Delta::Value(owner.clone(), key, values))
}

fn differences<'a, K: Ord + Clone, V: Eq + Clone>(
    old: &'a BTreeMap<K, V>,
    new: &'a BTreeMap<K, V>,
) -> impl Iterator<Item = (K, [Option<V>; 2])> {
    let keys: BTreeSet<&K> = old.keys().chain(new.keys()).collect();
    let changed = keys.into_iter().filter(|key| old.get(key) != new.get(key));
    changed.map(|key| (key.clone(), [old.get(key).cloned(), new.get(key).cloned()]))
}
