//! Enters what play did.

use std::collections::BTreeSet;

use super::accounts::{Ledger, Origin, ValueKey};
use super::view::shows;
use crate::ruleset::{Field, Ruleset};
use crate::sandbox::Write;
use crate::world::{FieldId, Name, Owner, StoredFields, Value};

/// One thing that a line did to the characters or to shared state.
#[derive(Clone, Debug)]
pub(crate) enum Mutation {
    Join(Name),
    Leave(Vec<Name>),
    Write(Write),
    /// The value that an `initial` formula gave.
    Begin(Write),
    /// A value that a new character takes from this other, as untouched as theirs is.
    Copy(Write, Owner),
}

impl Ledger {
    pub fn enter(&mut self, mutations: impl IntoIterator<Item = Mutation>, ruleset: &Ruleset) {
        for mutation in mutations {
            match mutation {
                Mutation::Join(name) => self.join(name),
                Mutation::Leave(names) => self.leave(&names),
                Mutation::Copy(write, model)
                    if self.is_untouched(&model, &ruleset.fields[write.field]) =>
                {
                    self.enter([Mutation::Begin(write)], ruleset);
                }
                Mutation::Write(Write { owner, field, value })
                | Mutation::Copy(Write { owner, field, value }, _) => {
                    self.write(&owner, &ruleset.fields_of(&owner)[field], value, ruleset);
                }
                Mutation::Begin(Write { owner, field, value }) => {
                    let field = &ruleset.fields_of(&owner)[field];
                    self.put(
                        &owner,
                        ValueKey::new(&field.name, field.kind, Origin::Initial),
                        value,
                    );
                }
            }
        }
    }

    /// Sets a field, or with `None` gives it back to its default or its formula.
    pub fn write(&mut self, owner: &Owner, field: &Field, value: Option<Value>, ruleset: &Ruleset) {
        let key = ValueKey::new(&field.name, field.kind, Origin::Play);
        let shows = |origin| shows(origin, owner, field, ruleset);
        if value.is_none() {
            return self.clear(owner, &key, shows);
        }
        for origin in [Origin::Play, Origin::PlayOverInitial].into_iter().filter(|at| shows(*at)) {
            self.put(owner, key.with_origin(origin), None);
        }
        if let Some(kind) = field.item_kind().filter(|_| ruleset.samples.stored(owner).is_some()) {
            let [base, sample] =
                [Origin::Initial, Origin::Sample].map(|at| self.get(owner, &key.with_origin(at)));
            self.put(owner, key.with_origin(Origin::Initial), Some(kind.new_base(base, sample)));
        }
        let origin = if field.is_initial() { Origin::PlayOverInitial } else { Origin::Play };
        self.put(owner, key.with_origin(origin), value);
    }

    /// Enters a value that was kept aside. One that has its place already goes on covering it.
    pub fn put_beneath(&mut self, owner: &Owner, key: ValueKey, value: Value) {
        if key.origin == Origin::PlayOverInitial
            && let Some(cover) = self.get(owner, &key).filter(|it| **it != value).cloned()
        {
            self.put(owner, key.with_origin(Origin::Play), Some(cover));
        }
        self.put(owner, key, Some(value));
    }

    /// Takes away the chosen values for a key's field and kind. A sample's is only marked, since
    /// it follows the rules, and `undo` must not bring back an old one.
    pub fn clear(&mut self, owner: &Owner, key: &ValueKey, chosen: impl Fn(Origin) -> bool) {
        for origin in [Origin::Play, Origin::PlayOverInitial, Origin::Initial] {
            if chosen(origin) {
                self.put(owner, key.with_origin(origin), None);
            }
        }
        if chosen(Origin::Sample) && self.get(owner, &key.with_origin(Origin::Sample)).is_some() {
            self.put(owner, key.with_origin(Origin::Unset), Some(Value::Nothing));
        }
    }

    /// Gives a character these values and no others, or the game these as well. One that is
    /// already so keeps its origin, so that a sample's goes on following the sample.
    pub fn replace(&mut self, owner: &Owner, values: &StoredFields, ruleset: &Ruleset) {
        let fields = ruleset.fields_of(owner);
        let shown = self.shown(owner, ruleset).into_iter();
        let same = shown.filter(|(field, value)| values.get(field.id) == Some(value));
        let same: BTreeSet<FieldId> = same.map(|(field, _)| field.id).collect();
        let stacks = owner.character().and(self.account(owner)).into_iter();
        for key in stacks.flat_map(|account| account.stacks()).cloned().collect::<Vec<_>>() {
            let field = fields.even_unlisted(key.field.as_str());
            let kept = field.filter(|field| field.kind == key.kind && same.contains(&field.id));
            self.clear(owner, &key, |origin| {
                kept.is_none_or(|field| !shows(origin, owner, field, ruleset))
            });
        }
        for (id, value) in values.iter().filter(|(id, _)| !same.contains(id)) {
            self.write(owner, &fields[id], Some(value.clone()), ruleset);
        }
    }
}
