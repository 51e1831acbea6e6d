//! A character's list of one kind of item, as a run reads and changes it.

use super::possessions::Possession;
use super::reading::Fields;
use crate::problem::Problem;
use crate::ruleset::{
    CopyChoice, Field, ItemKind, MOST_COPIES, StoredCopy, copies_in, too_many_copies,
};
use crate::spelling::title;
use crate::world::{FieldId, Name, Owner, Value};

/// The work of storing one entry again.
const ENTRY_WORK: u64 = 60;

#[derive(Clone, Copy)]
pub(crate) struct ItemList<'a, 'n> {
    fields: Fields<'a>,
    holder: &'n Name,
    field: &'a Field,
    pub kind: &'a ItemKind,
}

impl<'a> Fields<'a> {
    pub fn list<'n>(self, holder: &'n Name, field: FieldId) -> ItemList<'a, 'n> {
        ItemList {
            fields: self,
            holder,
            field: &self.ruleset.fields[field],
            kind: self.ruleset.kind_in(field),
        }
    }

    pub fn chosen_copy(
        self,
        holder: &Name,
        CopyChoice { item, ordinal }: CopyChoice,
    ) -> Option<Possession> {
        let all = self.list(holder, item.field).copies().into_iter();
        all.filter(|(_, position)| *position == item.position).map(|(copy, _)| copy).nth(ordinal)
    }

    /// The same, or else a refusal.
    pub fn needed_copy(self, holder: &Name, choice: CopyChoice) -> Result<Possession, Problem> {
        self.chosen_copy(holder, choice).ok_or_else(|| {
            let (who, name) =
                (title(holder.as_str()), self.ruleset.item(choice.item).name.replace('_', " "));
            Problem::refusal(match choice.ordinal {
                0 => format!("{who} has no {name}."),
                ordinal => format!("{who} does not have {} of {name}.", ordinal + 1),
            })
        })
    }

    /// Puts the lists that this step has changed in order, and lets go of what was taken from them.
    pub fn tidy_items(self) {
        let untidy = std::mem::take(&mut self.scene.past.borrow_mut().untidy);
        for (holder, field) in untidy {
            let list = self.list(&holder, field);
            let tidied = list.kind.tidied(copies_in(list.stored().as_ref()));
            self.scene.store(&list.owner(), list.field, Some(tidied));
        }
    }
}

impl ItemList<'_, '_> {
    fn owner(self) -> Owner {
        Owner::Character(self.holder.clone())
    }

    pub fn stored(self) -> Option<Value> {
        self.fields.stored_list(&self.owner(), self.field.id)
    }

    fn at(self, index: usize) -> Possession {
        Possession { holder: self.holder.clone(), field: self.field.id, index }
    }

    /// In the order of the rules, each with its item's position in its kind.
    pub fn copies(self) -> Vec<(Possession, usize)> {
        let stored = self.stored();
        let all = self.kind.in_order(copies_in(stored.as_ref())).into_iter();
        all.map(|(index, position, _)| (self.at(index), position)).collect()
    }

    /// `change` may replace entries and add some, and must leave each where it is.
    pub(super) fn edit(self, change: impl FnOnce(&mut Vec<Value>)) -> Result<(), Problem> {
        let Fields { calls, scene, budget, .. } = self.fields;
        calls.forbid_in_formula("change an item")?;
        let mut entries = copies_in(self.stored().as_ref()).to_vec();
        change(&mut entries);
        budget.charge(ENTRY_WORK * entries.len() as u64);
        if entries.len() > MOST_COPIES && self.kind.held(&entries).count() > MOST_COPIES {
            return Err(too_many_copies(self.kind));
        }
        let (tidied, list) = (self.kind.tidied(&entries), Value::List(entries.into()).kept()?);
        if tidied != list {
            scene.past.borrow_mut().untidy.insert((self.holder.clone(), self.field.id));
        }
        self.fields.store(&self.owner(), self.field, Some(list))
    }

    /// Gives the last of them.
    pub fn add(self, copy: StoredCopy<'_>, count: usize) -> Result<Possession, Problem> {
        let mut last = 0;
        self.edit(|entries| {
            entries.extend(std::iter::repeat_n(copy.entry(), count.min(MOST_COPIES + 1)));
            last = entries.len().saturating_sub(1);
        })?;
        Ok(self.at(last))
    }

    /// Takes everything away, and gives these entries in its place.
    pub fn replace(self, new: &[Value]) -> Result<(), Problem> {
        let before = self.copies();
        self.edit(|entries| {
            for entry in entries.iter_mut() {
                let copy = StoredCopy::read(entry).unwrap_or(StoredCopy {
                    name: &self.kind.name,
                    own: None,
                    is_held: true,
                });
                *entry = StoredCopy { is_held: false, ..copy }.entry();
            }
            entries.extend_from_slice(new);
        })?;
        before.into_iter().try_for_each(|(copy, _)| self.fields.stop_timer_of_last(&copy).map(drop))
    }
}
