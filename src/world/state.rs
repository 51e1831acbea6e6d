//! The whole state of a game. A copy shares all that it does not change.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::name::Name;
use super::name_map::NameMap;
use super::owner::Owner;
use super::stored::{FieldId, StoredFields};
use super::value::Value;

/// Everything that a command can change, apart from the dice, as one ruleset sees it.
///
/// A field that is at its default, or follows its formula, has no value here.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct World {
    /// The sum of a hash for each character and each value, which every change keeps up to date.
    digest: u64,
    /// Counted from 1, and absent outside rounds.
    pub round: Option<u32>,
    characters: NameMap<StoredFields>,
    shared: Arc<StoredFields>,
}

impl Hash for World {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.digest, self.round).hash(state);
    }
}

/// What one value adds to the digest, or with `None` what a character adds by being there.
/// The last step stirs it, or sums that trade one value against another would match.
fn hash_of(owner: &Owner, value: Option<(FieldId, &Value)>) -> u64 {
    let hash = FxBuildHasher.hash_one((owner, value));
    let product = u128::from(hash) * u128::from(hash ^ 0x9e37_79b9_7f4a_7c15);
    (product >> 64) as u64 ^ product as u64
}

impl World {
    /// In name order.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.characters.iter().map(|(name, _)| name)
    }

    pub fn in_counting_order(&self) -> Vec<Name> {
        let mut names: Vec<Name> = self.names().cloned().collect();
        names.sort_by(Name::counting_order);
        names
    }

    pub fn nth_name(&self, position: usize) -> Option<&Name> {
        self.characters.nth(position)
    }

    /// How many characters there are.
    pub fn size(&self) -> usize {
        self.characters.len()
    }

    /// Every character, then the game.
    pub fn owners(&self) -> impl Iterator<Item = Owner> {
        let characters = self.names().cloned().map(Owner::Character);
        characters.chain([Owner::Game])
    }

    /// The character whose name matches what was typed.
    pub fn find(&self, typed: &str) -> Option<&Name> {
        Some(self.characters.get(&Name::new(typed))?.0)
    }

    pub fn has(&self, name: &Name) -> bool {
        self.characters.get(name).is_some()
    }

    pub fn stored(&self, owner: &Owner) -> Option<&StoredFields> {
        match owner {
            Owner::Character(name) => Some(self.characters.get(name)?.1),
            Owner::Game => Some(&self.shared),
        }
    }

    pub fn get(&self, owner: &Owner, field: FieldId) -> Option<&Value> {
        self.stored(owner)?.get(field)
    }

    /// Each character who has a value for this field.
    pub fn holders(&self, field: FieldId) -> impl Iterator<Item = &Name> {
        self.characters.iter().filter_map(move |(name, stored)| stored.get(field).and(Some(name)))
    }

    /// Stores a value, or with `None` forgets it. An owner who is not here is ignored.
    pub fn put(&mut self, owner: &Owner, field: FieldId, value: Option<Value>) {
        let old = self.stored(owner).map(|stored| stored.get(field));
        let Some(old) = old.filter(|old| *old != value.as_ref()) else {
            return;
        };
        let hash = |value: Option<&Value>| value.map_or(0, |it| hash_of(owner, Some((field, it))));
        self.digest = self.digest.wrapping_sub(hash(old)).wrapping_add(hash(value.as_ref()));
        let stored = match owner {
            Owner::Character(name) => self.characters.get_mut(name),
            Owner::Game => Some(Arc::make_mut(&mut self.shared)),
        };
        if let Some(stored) = stored {
            stored.put(field, value);
        }
    }

    /// All that an owner adds to the digest.
    fn digest_of(&self, owner: &Owner) -> u64 {
        let Some(stored) = self.stored(owner) else { return 0 };
        let presence = owner.character().map_or(0, |_| hash_of(owner, None));
        stored.iter().map(|value| hash_of(owner, Some(value))).fold(presence, u64::wrapping_add)
    }

    /// Replaces all of an owner's values, adding the character if they are not here.
    pub fn replace(&mut self, owner: &Owner, stored: StoredFields) {
        let others = self.digest.wrapping_sub(self.digest_of(owner));
        match owner {
            Owner::Character(name) => self.characters.insert(name.clone(), stored),
            Owner::Game => self.shared = Arc::new(stored),
        }
        self.digest = others.wrapping_add(self.digest_of(owner));
    }

    /// Adds a character with no values.
    pub fn join(&mut self, name: Name) {
        self.replace(&Owner::Character(name), StoredFields::default());
    }

    /// Removes characters, and every reference to them.
    pub fn leave(&mut self, names: &[Name]) {
        for name in names {
            self.digest = self.digest.wrapping_sub(self.digest_of(&Owner::Character(name.clone())));
            self.characters.remove(name);
        }
        let mut cleaned = Vec::new();
        for owner in self.owners().take_while(|_| !names.is_empty()) {
            for (field, value) in self.stored(&owner).into_iter().flat_map(StoredFields::iter) {
                let rest = value.without(|name| !self.has(name));
                cleaned.extend(rest.map(|rest| (owner.clone(), field, rest)));
            }
        }
        for (owner, field, rest) in cleaned {
            self.put(&owner, field, Some(rest));
        }
    }

    /// The owners who are in only one of the two worlds, or whose values differ, in name order.
    pub fn differences(&self, other: &Self) -> Vec<Owner> {
        let characters = self.characters.differences(&other.characters).into_iter();
        let game = (self.shared != other.shared).then_some(Owner::Game);
        characters.map(Owner::Character).chain(game).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;

    fn owner(number: usize) -> Owner {
        let names = ["ann", "bob", "a long name 1", "a long name 2"];
        names.get(number).map_or(Owner::Game, |name| Owner::Character(Name::new(name)))
    }

    proptest! {
        #[test]
        fn a_world_equals_one_built_afresh_whatever_led_to_it(
            changes in prop::collection::vec((0..6, 0..5_usize, 0..3_usize, 0..4_usize), 0..60),
        ) {
            let mut world = World::default();
            for (change, who, field, number) in changes {
                let (who, field) = (owner(who), FieldId(field));
                let other = owner(number).character().filter(|name| world.has(name)).cloned();
                match (change, who.character()) {
                    (0, Some(name)) => world.join(name.clone()),
                    (1, Some(name)) => world.leave(std::slice::from_ref(name)),
                    (2, _) => world.put(&who, field, other.map(Value::Character)),
                    _ => world.put(&who, field, Some(Value::Number(number as i64))),
                }
            }
            let mut afresh = World::default();
            for owner in world.owners() {
                afresh.replace(&owner, world.stored(&owner).unwrap().clone());
            }
            prop_assert_eq!(afresh, world);
        }
    }

    #[test]
    fn worlds_that_trade_one_value_against_another_have_different_hashes() {
        let mut hashes = BTreeSet::new();
        for life in 0..10_000 {
            let mut world = World::default();
            for (who, life) in [(owner(0), life / 100), (owner(1), life % 100)] {
                world.replace(&who, [(FieldId(0), Value::Number(life))].into_iter().collect());
            }
            hashes.insert(FxBuildHasher.hash_one(&world));
        }
        assert_eq!(hashes.len(), 10_000);
    }
}
