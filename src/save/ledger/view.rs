//! Which of a ledger's values show under a ruleset, and which are kept aside.

use super::accounts::{Account, Ledger, Origin, ValueKey};
use crate::ruleset::{Field, Ruleset, Start};
use crate::world::{Kind, Name, Owner, StoredFields, Value, World};

/// A value that the rules in force have no use for.
#[derive(Clone, Debug)]
pub(crate) struct UnusedValue {
    pub field: Name,
    pub kind: Kind,
    pub value: Value,
    pub origin: Origin,
    pub why: UnusedReason,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum UnusedReason {
    NoField,
    /// Its name belongs to a value or a field of another kind.
    OtherKind,
    /// A formula has taken the place of the value that the character began with.
    Derived,
}

impl UnusedValue {
    /// What sheets and characters files call it.
    pub fn label(&self) -> String {
        match self.why {
            UnusedReason::NoField => self.field.to_string(),
            UnusedReason::OtherKind => format!("{} ({})", self.field, self.kind.word()),
            UnusedReason::Derived => format!("{} (initial)", self.field),
        }
    }

    /// The key for a value that a file gives under this label.
    pub(crate) fn key_for(label: &str, value: &Value, field: Option<&Field>) -> ValueKey {
        let (name, why) = Self::parts(label);
        let field = field.filter(|field| field.kind.admits(value));
        let kind = field.map_or(Kind::holding(value), |field| field.kind);
        let over_initial = why == Some("initial") || field.is_some_and(Field::is_initial);
        ValueKey::new(name, kind, if over_initial { Origin::PlayOverInitial } else { Origin::Play })
    }

    /// The field's name in a label, and the word in brackets after it. No name has a space in it.
    pub(crate) fn parts(label: &str) -> (&str, Option<&str>) {
        let parts = label.strip_suffix(')').and_then(|label| label.split_once(" ("));
        parts.map_or((label, None), |(name, why)| (name, Some(why)))
    }
}

/// Whether a value from there shows in a field of its kind.
pub(super) fn shows(origin: Origin, owner: &Owner, field: &Field, ruleset: &Ruleset) -> bool {
    match (&field.start, origin) {
        (Start::Derived(_), Origin::Sample) => ruleset.samples.get(owner, field.id).is_some(),
        (Start::Derived(_), origin) => origin == Origin::Play,
        (Start::Default(_) | Start::Initial(_), _) => true,
    }
}

impl Account {
    /// One key for each field and kind that has any.
    pub(super) fn stacks(&self) -> impl Iterator<Item = &ValueKey> {
        let mut last = None;
        let keys = self.values.keys();
        keys.filter(move |key| last.replace((&key.field, key.kind)) != Some((&key.field, key.kind)))
    }

    fn shown<'a>(
        &'a self,
        owner: &'a Owner,
        ruleset: &'a Ruleset,
    ) -> impl Iterator<Item = (&'a Field, Value)> {
        self.stacks().filter_map(move |key| {
            let field = ruleset.fields_of(owner).even_unlisted(key.field.as_str())?;
            let mut stack = self.stack(key).filter(|_| key.kind == field.kind);
            let (origin, value) =
                stack.find(|(origin, _)| shows(*origin, owner, field, ruleset))?;
            let from = |origin| self.values.get(&key.with_origin(origin));
            let merged = field.item_kind().filter(|_| origin == Origin::Play).and_then(|kind| {
                Some(kind.merged(value, from(Origin::Initial)?, from(Origin::Sample)))
            });
            Some((field, merged.unwrap_or_else(|| value.clone())))
        })
    }

    fn in_play(&self, owner: &Owner, ruleset: &Ruleset) -> StoredFields {
        let stored = |(field, value): (&Field, Value)| Some((field.id, field.stored(value)?));
        self.shown(owner, ruleset).filter_map(stored).collect()
    }
}

impl Ledger {
    /// The game as these rules see it.
    pub fn world(&self, ruleset: &Ruleset) -> World {
        self.world_from(&Self::default(), &World::default(), ruleset)
    }

    /// The same, and quicker, given how an earlier ledger looks under them.
    pub fn world_from(&self, earlier: &Self, its_world: &World, ruleset: &Ruleset) -> World {
        let mut world = its_world.clone();
        world.round = self.round;
        let mut gone = Vec::new();
        for name in self.characters.differences(&earlier.characters) {
            match self.characters.get(&name) {
                Some((name, account)) => {
                    let owner = Owner::Character(name.clone());
                    world.replace(&owner, account.in_play(&owner, ruleset));
                }
                None => gone.push(name),
            }
        }
        world.leave(&gone);
        world.replace(&Owner::Game, self.shared.in_play(&Owner::Game, ruleset));
        world
    }

    /// An owner's values that show, even those that equal their default, in the ruleset's order.
    pub fn shown<'a>(&self, owner: &Owner, ruleset: &'a Ruleset) -> Vec<(&'a Field, Value)> {
        let shown =
            self.account(owner).into_iter().flat_map(|account| account.shown(owner, ruleset));
        let fields = ruleset.fields_of(owner);
        let mut shown: Vec<_> = shown.map(|(field, value)| (&fields[field.id], value)).collect();
        shown.sort_unstable_by_key(|(field, _)| field.id);
        shown
    }

    /// A field's values from each origin, the one that covers the others first.
    pub fn stack(&self, owner: &Owner, field: &Field) -> impl Iterator<Item = (Origin, &Value)> {
        let key = ValueKey::new(&field.name, field.kind, Origin::Play);
        self.account(owner).into_iter().flat_map(move |account| account.stack(&key))
    }

    /// Whether a field still has what its `initial` formula gave.
    pub fn is_untouched(&self, owner: &Owner, field: &Field) -> bool {
        matches!(self.stack(owner, field).next(), Some((Origin::Initial, _)))
    }

    pub fn unused(&self, owner: &Owner, ruleset: &Ruleset) -> Vec<UnusedValue> {
        let mut aside: Vec<UnusedValue> = Vec::new();
        let Some(account) = self.account(owner) else { return aside };
        for key in account.stacks() {
            let mut stack = account.stack(key);
            let is_first = aside.last().is_none_or(|last| last.field != key.field);
            let (why, unused) = match ruleset.fields_of(owner).even_unlisted(key.field.as_str()) {
                None if is_first => (UnusedReason::NoField, stack.next()),
                Some(field) if field.kind == key.kind => {
                    let hidden = stack.find(|(origin, _)| !shows(*origin, owner, field, ruleset));
                    (UnusedReason::Derived, hidden)
                }
                _ => (UnusedReason::OtherKind, stack.next()),
            };
            if let Some((origin, value)) = unused {
                let (field, kind, value) = (key.field.clone(), key.kind, value.clone());
                aside.push(UnusedValue { field, kind, value, origin, why });
            }
        }
        aside
    }
}
