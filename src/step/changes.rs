//! How fields differ between two worlds, as a sheet would show them.

use std::collections::BTreeMap;

use std::sync::Arc;

use crate::problem::Problem;
use crate::ruleset::{Field, Role, StoredCopy, copies_in};
use crate::sandbox::{Possession, Run, Sandbox, Watch};
use crate::world::{FieldId, Owner, Slot, Value, World};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    pub owner: Owner,
    /// For a stat of an item, as in `torch.uses`.
    pub field: Arc<str>,
    pub role: Role,
    pub hidden: bool,
    /// Whether it was written, as opposed to following from a formula or a penalty.
    pub written: bool,
    /// Whether a change to its owner's items would have moved it by itself.
    pub follows_items: bool,
    pub from: Value,
    pub to: Value,
    /// Its new value before penalties, where that was written and they make a difference.
    pub base: Option<Value>,
}

impl Change {
    /// For a list of items, each whose number has changed and by how much, with gains first.
    pub fn gains(&self) -> Vec<(&Value, i64)> {
        let mut counts = indexmap::IndexMap::<&Value, i64>::new();
        for (list, each) in [(&self.to, 1), (&self.from, -1)] {
            copies_in(Some(list)).iter().for_each(|name| *counts.entry(name).or_default() += each);
        }
        let mut gains = Vec::from_iter(counts.into_iter().filter(|(_, gain)| *gain != 0));
        gains.sort_by_key(|(_, gain)| *gain < 0);
        gains
    }
}

/// Covers the owners who are in both worlds.
pub(crate) fn changes(
    sandbox: &Sandbox,
    before: &World,
    after: &World,
) -> Result<Vec<Change>, Problem> {
    let mut changes = Vec::new();
    let owners = sandbox.read(after, |run| {
        run.dependents().affected(run.fields(), Watch::Sheets, [before, after])
    })?;
    sandbox.read_each(after, owners, |run, owner| {
        let (Some(old), Some(new)) = (before.stored(&owner), after.stored(&owner)) else {
            return Ok(());
        };
        let is_written = |id: &FieldId| old.get(*id) != new.get(*id);
        let written = old.iter().chain(new.iter()).map(|(id, _)| id).filter(is_written);
        let followers = run.dependents().followers(Watch::Sheets, &owner);
        let mut ids: Vec<FieldId> = written.chain(followers.iter().copied()).collect();
        ids.sort_unstable();
        ids.dedup();
        let fields = ids.into_iter().map(|id| &run.ruleset().fields_of(&owner)[id]);
        let mut with_new_items = None;
        for list in fields.clone().filter(|it| it.role == Role::Items && is_written(&it.id)) {
            let world: &mut World = with_new_items.get_or_insert_with(|| before.clone());
            world.put_at(&Slot::Field(owner.clone(), list.id), new.get(list.id).cloned());
        }
        for field in fields.filter(|field| field.role != Role::Bookkeeping) {
            // A formula that fails for the old values must not block the command that mends them.
            let read_in = |world| run.fields().read_in(world, &owner, field).unwrap_or_default();
            let (from, to) = (read_in(before), run.fields().read(&owner, field)?);
            let (role, hidden, written) = (field.role, field.hidden, is_written(&field.id));
            let base =
                (field.may_be_penalised() && written).then(|| run.fields().base(&owner, field));
            let base = base.transpose()?.filter(|base| *base != to);
            if from != to || base.is_some() {
                let follows_items = with_new_items.as_ref().is_some_and(|it| read_in(it) != from);
                let (owner, field) = (owner.clone(), Arc::clone(&field.name));
                changes.push(Change {
                    owner,
                    field,
                    role,
                    hidden,
                    written,
                    follows_items,
                    from,
                    to,
                    base,
                });
            }
            if written {
                changes.extend(changes_to_copies(run, &owner, field, [before, after]));
            }
        }
        Ok(())
    })?;
    Ok(changes)
}

/// A copy in a list, with how many of its item come before it.
#[derive(Clone, Copy)]
struct Placed<'a> {
    index: usize,
    ordinal: usize,
    stored: StoredCopy<'a>,
}

/// The stats that were written in the copies of one list. Each is named as a line would now name it.
fn changes_to_copies(
    run: Run<'_>,
    owner: &Owner,
    list: &Field,
    worlds: [&World; 2],
) -> Vec<Change> {
    let (Some(kind), Some(holder)) = (list.item_kind(), owner.character()) else {
        return Vec::new();
    };
    let mut by_item = BTreeMap::<usize, [Vec<Placed<'_>>; 2]>::new();
    for (side, world) in worlds.iter().enumerate() {
        for (index, position, stored) in kind.in_order(copies_in(world.get(owner, list.id))) {
            let copies = &mut by_item.entry(position).or_default()[side];
            copies.push(Placed { index, ordinal: copies.len(), stored });
        }
    }
    let read = |side: usize, copy: Placed<'_>, stat| {
        let at = Possession { holder: holder.clone(), field: list.id, index: copy.index };
        run.scene().as_of(worlds[side], || run.fields().copy(&at).get(stat).unwrap_or_default())
    };
    let mut changes = Vec::new();
    for (position, copies) in by_item {
        let item = &kind.items[position];
        for (old, new) in altered_pairs(copies) {
            for stat in item.stats().filter(|it| old.stored.get(it) != new.stored.get(it)) {
                changes.push(Change {
                    owner: owner.clone(),
                    field: format!("{}.{}", kind.copy_name(item, new.ordinal), stat.name).into(),
                    role: Role::Stat,
                    hidden: stat.hidden,
                    written: true,
                    follows_items: false,
                    from: read(0, old, stat),
                    to: read(1, new, stat),
                    base: None,
                });
            }
        }
    }
    changes.retain(|change| change.from != change.to);
    changes
}

/// Copies have no identity. So those that are in both lists are taken to be untouched, and the rest are paired in order.
fn altered_pairs(
    [mut old, mut new]: [Vec<Placed<'_>>; 2],
) -> impl Iterator<Item = (Placed<'_>, Placed<'_>)> {
    old.retain(|copy| {
        let twin = new.iter().rposition(|other| other.stored.is_like(copy.stored));
        twin.map(|at| new.remove(at)).is_none()
    });
    old.into_iter().zip(new)
}
