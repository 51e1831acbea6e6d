//! Finds the stats of items that may read differently in some states than at the start.

use std::collections::BTreeMap;

use super::abort::Abort;
use super::readings::Readable;
use super::states::StateGenerator;
use crate::odds::answer::Subject;
use crate::odds::question::CopyStat;
use crate::ruleset::{CopyChoice, Field, ItemId, ItemKind, StoredCopy, copies_in};
use crate::world::{FieldId, Name, Owner, Slot, Value};

/// The work of comparing one copy with another.
const COPY_WORK: u64 = 50;

pub(crate) struct VaryingStat<'a> {
    pub subject: CopyStat,
    pub item: ItemId,
    /// As that item has it.
    pub stat: &'a Field,
    /// Whether a copy's own value differs. Otherwise the copy comes or goes, or a formula moves.
    pub is_written: bool,
}

/// An item's position in its kind, and which copy of it.
type CopyNumber = (usize, usize);

fn numbered<'a>(
    kind: &'a ItemKind,
    list: Option<&'a Value>,
) -> BTreeMap<CopyNumber, StoredCopy<'a>> {
    let all = kind.in_order(copies_in(list));
    let of_each_item = all.chunk_by(|one, other| one.1 == other.1);
    let copies = of_each_item.flat_map(|copies| copies.iter().enumerate());
    copies.map(|(ordinal, (_, position, copy))| ((*position, ordinal), *copy)).collect()
}

/// Each stat that differs from the first list in any of the others, with whether it is written.
fn differences<'v>(
    kind: &ItemKind,
    first: Option<&Value>,
    others: impl Iterator<Item = Option<&'v Value>>,
) -> BTreeMap<(CopyNumber, FieldId), bool> {
    let (first, mut found) = (numbered(kind, first), BTreeMap::new());
    for other in others {
        let other = numbered(kind, other);
        for number in first.keys().chain(other.keys()) {
            let [old, new] = [&first, &other].map(|copies| copies.get(number));
            for stat in kind.items[number.0].stats() {
                let is_written =
                    new.is_some_and(|new| new.get(stat) != old.and_then(|old| old.get(stat)));
                if is_written || old.is_some() != new.is_some() {
                    *found.entry((*number, stat.id)).or_default() |= is_written;
                }
            }
        }
    }
    found
}

impl<'a> StateGenerator<'a> {
    pub fn varying_item_stats<'r>(
        &mut self,
        rows: impl Iterator<Item = &'r [u32]> + Clone,
    ) -> Result<Vec<VaryingStat<'a>>, Abort> {
        let (experiment, mut all) = (self.experiment, Vec::new());
        for (list, _) in self.runtime.ruleset().item_kinds() {
            for holder in experiment.world.names() {
                all.extend(self.varying_in_list(holder, list.id, rows.clone())?);
            }
        }
        Ok(all)
    }

    fn varying_in_list<'r>(
        &mut self,
        holder: &Name,
        list: FieldId,
        rows: impl Iterator<Item = &'r [u32]>,
    ) -> Result<Vec<VaryingStat<'a>>, Abort> {
        let (ruleset, owner) = (self.runtime.ruleset(), Owner::Character(holder.clone()));
        let (kind, first) = (ruleset.kind_in(list), self.experiment.world.get(&owner, list));
        let (slot, mut found) = (Slot::Field(owner, list), BTreeMap::new());
        let position = self.columns().position(&slot);
        if let Some(at) = position {
            let codes: BTreeMap<u32, &[u32]> =
                rows.filter_map(|row| Some((*row.get(at)?, row))).collect();
            let lists: Vec<_> = codes.values().map(|row| self.columns().value(at, row)).collect();
            let lists = lists.iter().map(Option::as_ref);
            let copies: usize = lists.clone().map(|list| copies_in(list).len()).sum();
            self.meter.spend(COPY_WORK * copies as u64)?;
            found = differences(kind, first, lists);
        }
        let varying = |(position, ordinal): CopyNumber, stat: FieldId, is_written| {
            let item = ItemId { field: list, position };
            let stat = ruleset.item(item).stat_at(stat);
            let subject = CopyStat::new(ruleset, holder, CopyChoice { item, ordinal }, stat);
            VaryingStat { subject, item, stat, is_written }
        };
        let mut all: Vec<_> = found.iter().map(|(at, it)| varying(at.0, at.1, *it)).collect();
        for number in numbered(kind, first).into_keys() {
            for stat in kind.items[number.0].stats().filter(|stat| stat.follows_others()) {
                let follower = varying(number, stat.id, false);
                let readable = Readable::Subject(Subject::ItemStat(follower.subject.clone()));
                if !found.contains_key(&(number, stat.id)) && self.may_vary(&readable)? {
                    all.push(follower);
                }
            }
        }
        Ok(all)
    }
}
