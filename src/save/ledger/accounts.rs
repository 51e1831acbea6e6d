//! The ledger itself: each owner's values, by field, kind and origin.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::files::{Edition, Reference};
use crate::world::{Kind, Name, NameMap, Owner, Value, Values};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ledger {
    /// The rules that it was last fitted to.
    pub rules: Edition,
    pub round: Option<u32>,
    pub(super) characters: NameMap<Account>,
    pub(super) shared: Arc<Account>,
    /// Every sample character that the game has seen, so that none arrives twice.
    pub(super) met: Arc<BTreeSet<Name>>,
}

/// What one character, or the game, holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Account {
    pub(super) values: BTreeMap<ValueKey, Value>,
    /// The character as each ruleset's sample stood when it was last read, to tell what is edited.
    pub(super) samples: BTreeMap<Reference, Values>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ValueKey {
    pub field: Name,
    pub kind: Kind,
    pub origin: Origin,
}

/// Where a value came from. Each covers those after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    Play,
    /// Play, in the place of an `initial` value. Like that, it gives way to a `derived` formula.
    PlayOverInitial,
    /// Not a value, but a mark that `unset` has put the sample's aside.
    Unset,
    Sample,
    /// For a list of items, this is the sample's as it stood when play last changed it.
    Initial,
}

impl ValueKey {
    pub fn new(field: &str, kind: Kind, origin: Origin) -> Self {
        Self { field: Name::new(field), kind, origin }
    }

    pub fn with_origin(&self, origin: Origin) -> Self {
        Self { origin, ..self.clone() }
    }
}

impl Account {
    /// The values for one field and kind, the one that covers the others first.
    pub(super) fn stack<'a>(
        &'a self,
        key: &ValueKey,
    ) -> impl Iterator<Item = (Origin, &'a Value)> + use<'a> {
        let at = |origin| key.with_origin(origin);
        let is_unset = self.values.contains_key(&at(Origin::Unset));
        let all = self.values.range(at(Origin::Play)..=at(Origin::Initial));
        all.map(|(key, value)| (key.origin, value)).filter(move |(origin, _)| match origin {
            Origin::Unset => false,
            Origin::Sample => !is_unset,
            _ => true,
        })
    }
}

impl Ledger {
    pub fn has(&self, name: &Name) -> bool {
        self.characters.get(name).is_some()
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.characters.iter().map(|(name, _)| name)
    }

    pub(super) fn accounts(&self) -> impl Iterator<Item = (Owner, &Account)> {
        let characters = self.characters.iter();
        let characters =
            characters.map(|(name, account)| (Owner::Character(name.clone()), account));
        characters.chain([(Owner::Game, &*self.shared)])
    }

    pub(super) fn account(&self, owner: &Owner) -> Option<&Account> {
        match owner {
            Owner::Character(name) => Some(self.characters.get(name)?.1),
            Owner::Game => Some(&self.shared),
        }
    }

    pub fn get(&self, owner: &Owner, key: &ValueKey) -> Option<&Value> {
        self.account(owner)?.values.get(key)
    }

    /// The value for a key's field and kind that covers any others.
    pub fn top(&self, owner: &Owner, key: &ValueKey) -> Option<(Origin, &Value)> {
        self.account(owner)?.stack(key).next()
    }

    /// Fills a key, or with `None` empties it. An owner who is not here is ignored.
    pub fn put(&mut self, owner: &Owner, key: ValueKey, value: Option<Value>) {
        if self.get(owner, &key) == value.as_ref() {
            return;
        }
        let account = match owner {
            Owner::Character(name) => self.characters.get_mut(name),
            Owner::Game => Some(Arc::make_mut(&mut self.shared)),
        };
        match (account, value) {
            (Some(account), Some(value)) => drop(account.values.insert(key, value)),
            (Some(account), None) => drop(account.values.remove(&key)),
            (None, _) => {}
        }
    }

    pub fn join(&mut self, name: Name) {
        self.characters.insert(name, Account::default());
    }

    /// Removes characters, and every reference to them.
    pub fn leave(&mut self, names: &[Name]) {
        if names.is_empty() {
            return;
        }
        names.iter().for_each(|name| self.characters.remove(name));
        let (gone, mut cleaned) = (BTreeSet::from_iter(names), Vec::new());
        for (owner, account) in self.accounts() {
            for (key, value) in &account.values {
                let rest = value.without(|name| gone.contains(name));
                cleaned.extend(rest.map(|rest| (owner.clone(), key.clone(), rest)));
            }
        }
        for (owner, key, rest) in cleaned {
            self.put(&owner, key, Some(rest));
        }
    }

    /// Notes a sample character, and says whether the game has never seen them.
    pub fn meet(&mut self, name: &Name) -> bool {
        !self.met.contains(name) && Arc::make_mut(&mut self.met).insert(name.clone())
    }

    pub fn sample(&self, name: &Name, ruleset: &Reference) -> Option<&Values> {
        self.characters.get(name)?.1.samples.get(ruleset)
    }

    pub fn put_sample(&mut self, name: &Name, ruleset: &Reference, values: Option<&Values>) {
        if self.sample(name, ruleset) != values
            && let Some(account) = self.characters.get_mut(name)
        {
            match values {
                Some(values) => account.samples.insert(ruleset.clone(), values.clone()),
                None => account.samples.remove(ruleset),
            };
        }
    }
}
