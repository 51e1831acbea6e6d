//! A character's list of one kind of item, as a run reads and changes it.

use super::possessions::Possession;
use super::reading::Fields;
use crate::problem::Problem;
use crate::residual::Facet;
use crate::ruleset::{
    CopyChoice, Field, Form, ItemKind, MOST_COPIES, Start, StoredCopy, copies_in, too_many_copies,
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
        let untidy = std::mem::take(&mut self.scene.past().untidy);
        for (holder, field) in untidy {
            let list = self.list(&holder, field);
            let tidied = list.kind.tidied(copies_in(list.stored().as_ref()));
            self.scene.store(&list.owner(), list.field, Some(tidied.into()));
        }
    }
}

impl ItemList<'_, '_> {
    fn owner(self) -> Owner {
        Owner::Character(self.holder.clone())
    }

    pub fn stored(self) -> Option<Value> {
        self.fields.stored_list(&self.owner(), self.field.id, Facet::Whole)
    }

    fn at(self, index: usize) -> Possession {
        Possession { holder: self.holder.clone(), field: self.field.id, index }
    }

    /// In the order of the rules, each with its item's position in its kind.
    pub fn copies(self) -> Vec<(Possession, usize)> {
        let stored = self.fields.stored_list(&self.owner(), self.field.id, Facet::Outline);
        let all = self.kind.in_order(copies_in(stored.as_ref())).into_iter();
        all.map(|(index, position, _)| (self.at(index), position)).collect()
    }

    /// `change` may replace entries and add some, and must leave each where it is.
    pub(super) fn edit(self, change: impl FnOnce(&mut Vec<Value>)) -> Result<(), Problem> {
        let Fields { calls, scene, budget, .. } = self.fields;
        calls.forbid_in_formula("change an item")?;
        let old = self.stored();
        let mut entries = copies_in(old.as_ref()).to_vec();
        change(&mut entries);
        self.relabel(copies_in(old.as_ref()), &entries)?;
        budget.charge(ENTRY_WORK * entries.len() as u64);
        if entries.len() > MOST_COPIES && self.kind.held(&entries).count() > MOST_COPIES {
            return Err(too_many_copies(self.kind));
        }
        let (tidied, list) = (self.kind.tidied(&entries), Value::List(entries.into()).kept()?);
        if tidied != list {
            scene.past().untidy.insert((self.holder.clone(), self.field.id));
        }
        self.fields.store(&self.owner(), self.field, Some(list))
    }

    /// Keeps each stat that names a copy on that copy. If it has gone, an equal one will do.
    fn relabel(self, old: &[Value], new: &[Value]) -> Result<(), Problem> {
        let (Self { fields, kind, .. }, owner) = (self, &self.owner());
        for field in fields.ruleset.fields.iter() {
            let is_of_kind = matches!(&field.form, Form::Item(of) if of.name == kind.name);
            if !is_of_kind || matches!(field.start, Start::Derived(_)) {
                continue;
            }
            let label = fields.base(owner, field)?.to_string();
            let Ok((position, ordinal)) = kind.find_copy(&label) else { continue };
            let [old, new] = [old, new].map(|entries| {
                Vec::from_iter(kind.in_order(entries).into_iter().filter(|it| it.1 == position))
            });
            let Some((index, _, copy)) = old.get(ordinal) else { continue };
            let equal = || new.iter().position(|it| it.2.is_like(*copy));
            let moved = new.iter().position(|it| it.0 == *index).or_else(equal);
            if moved != Some(ordinal) {
                let label = moved.map(|it| kind.copy_name(&kind.items[position], it));
                fields.store(owner, field, Some(Value::text(&label.unwrap_or_default())))?;
            }
        }
        Ok(())
    }

    /// The copies of an item that go when its time is up.
    pub fn timed(self, position: usize) -> Vec<Possession> {
        let stored = self.stored();
        let held = self.kind.held(copies_in(stored.as_ref()));
        held.filter(|it| it.1 == position && it.2.is_timed()).map(|it| self.at(it.0)).collect()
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
        before.into_iter().try_for_each(|(copy, _)| self.fields.release_timer(&copy).map(drop))
    }
}
