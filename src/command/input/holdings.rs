//! What the characters in a line have, as words for it.

use indexmap::IndexSet;

use crate::command::{NameScope, Word};
use crate::ruleset::{Carriable, Field, ItemId, ItemKind, SkillOption, Start, copies_in};
use crate::world::{Name, Owner, Value};

/// Some characters, whose things are taken together.
pub(super) struct Holders<'a> {
    scope: NameScope<'a>,
    owners: Vec<Owner>,
}

impl<'a> Holders<'a> {
    pub fn of(scope: NameScope<'a>, names: impl IntoIterator<Item = Name>) -> Self {
        Self { scope, owners: names.into_iter().map(Owner::Character).collect() }
    }

    /// Those whom any of these words name.
    pub fn named_in(scope: NameScope<'a>, words: &[Word]) -> Self {
        let names = words.iter().filter(|word| scope.names_characters(word));
        Self::of(scope, names.flat_map(|word| scope.characters(word)).flatten())
    }

    pub fn on_turn(scope: NameScope<'a>) -> Self {
        Self::of(scope, scope.ruleset.whose_turn(scope.world).cloned())
    }

    pub fn and(mut self, others: &Self) -> Self {
        self.owners.extend(others.owners.iter().cloned());
        self
    }

    /// Each item that they hold, and each further copy that differs from the one before, as `torch2`.
    fn copies(&self) -> IndexSet<(String, ItemId)> {
        let mut copies = IndexSet::new();
        for (list, kind) in self.scope.ruleset.item_kinds() {
            for owner in &self.owners {
                let held = kind.in_order(copies_in(self.scope.world.get(owner, list.id)));
                for same in held.chunk_by(|one, next| one.1 == next.1) {
                    let id = ItemId { field: list.id, position: same[0].1 };
                    let distinct = (0..same.len())
                        .filter(|at| *at == 0 || same[at - 1].2.own != same[*at].2.own);
                    copies.extend(
                        distinct.map(|at| (kind.copy_name(&kind.items[id.position], at), id)),
                    );
                }
            }
        }
        copies
    }

    fn copies_where(&self, is_wanted: impl Fn(ItemId) -> bool) -> Vec<String> {
        self.copies().into_iter().filter(|(_, id)| is_wanted(*id)).map(|(word, _)| word).collect()
    }

    pub fn items(&self) -> Vec<String> {
        self.copies_where(|_| true)
    }

    pub fn items_of(&self, kind: &ItemKind) -> Vec<String> {
        self.copies_where(|id| self.scope.ruleset.kind_in(id.field).name == kind.name)
    }

    /// Everyone's skills, and the items of theirs that can be used.
    pub fn skills(&self) -> Vec<String> {
        let ruleset = self.scope.ruleset;
        let common = ruleset.skills.iter().filter(|skill| skill.item.is_none());
        let is_usable =
            |id| ruleset.skills.get(&ruleset.item(id).name).is_some_and(|it| it.item == Some(id));
        common.map(|skill| skill.name.to_string()).chain(self.copies_where(is_usable)).collect()
    }

    /// Those that any of them may have. Completion works out no formula, so a derived one counts.
    pub fn conditions(&self) -> impl Iterator<Item = &'a Field> {
        self.scope.ruleset.conditions().filter(|condition| {
            self.owners.iter().any(|owner| {
                match (self.scope.world.get(owner, condition.id), &condition.start) {
                    (Some(value), _) | (None, Start::Default(value)) => {
                        *value == Value::Boolean(true)
                    }
                    (None, _) => true,
                }
            })
        })
    }

    /// What their conditions and items may ask in the middle of an action.
    pub fn asks(&self) -> Vec<&'a SkillOption> {
        let items = self.copies().into_iter().map(|(_, id)| Carriable::Item(id));
        self.scope
            .ruleset
            .asks_of(self.conditions().map(|it| Carriable::Condition(it.id)).chain(items))
    }
}
