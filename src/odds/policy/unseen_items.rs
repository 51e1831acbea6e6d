//! What players cannot see of a list of items: any secret item, and any hidden or secret stat.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use crate::odds::generator::StateGenerator;
use crate::ruleset::{Carriable, Field, Item, ItemId, ItemKind, Ruleset, StoredCopy, copies_in};
use crate::step::{Settable, Step, TransferKind};
use crate::world::{Name, Owner, Slot, Value};

/// Something that players cannot see.
#[derive(Clone)]
pub(super) struct Unseen {
    /// As a question would name it.
    pub path: String,
    /// What it is declared as.
    pub name: Arc<str>,
}

impl Unseen {
    pub fn field(owner: &Owner, field: &Field) -> Self {
        Self { path: format!("{owner}.{}", field.name), name: Arc::clone(&field.name) }
    }

    fn item(holder: &Name, item: &Item) -> Self {
        Self { path: format!("{holder}.{}", item.name), name: Arc::clone(&item.name) }
    }

    fn stat(holder: &Name, item: &Item, stat: &Field) -> Self {
        let path = format!("{holder}.{}.{}", item.name, stat.name);
        Self { path, name: Arc::clone(&stat.name) }
    }
}

fn list_in<'a, 's>(ruleset: &'a Ruleset, slot: &'s Slot) -> Option<(&'s Name, &'a ItemKind)> {
    let Slot::Field(Owner::Character(holder), id) = slot else { return None };
    Some((holder, ruleset.fields[*id].item_kind()?))
}

/// A column of lists, in which there is something that players cannot see.
pub(super) struct PartlyUnseen {
    pub first: Unseen,
    /// For each of the column's numbers, one for what is seen and one for what is not.
    pub parts: FxHashMap<u32, [u32; 2]>,
}

impl PartlyUnseen {
    pub fn of(generator: &StateGenerator<'_>, column: usize, slot: &Slot) -> Option<Self> {
        let ruleset = generator.runtime.ruleset();
        let (holder, kind) = list_in(ruleset, slot)?;
        let (mut first, mut numbers) = (None, IndexSet::<Vec<Value>>::new());
        let mut divide = |list: Option<&Value>| {
            let (mut seen, mut unseen) = (Vec::new(), Vec::new());
            for entry in copies_in(list) {
                let Some(copy) = StoredCopy::read(entry) else { continue };
                let Some(item) = kind.items.get(copy.name) else { continue };
                let mut own = copy.own.cloned().unwrap_or_default();
                let mut cause = ruleset.is_secret_item(item).then(|| Unseen::item(holder, item));
                if cause.is_none() {
                    for stat in item.stats().filter(|stat| stat.is_unseen) {
                        cause = own
                            .remove(&stat.name)
                            .map(|_| Unseen::stat(holder, item, stat))
                            .or(cause);
                    }
                    seen.push(StoredCopy { own: Some(&own), ..copy }.entry());
                }
                // The whole entry, since which of two copies has a secret is one too.
                unseen.extend(cause.is_some().then(|| entry.clone()));
                first = first.take().or(cause);
            }
            // A list's order goes by all of its values, and so could give some away.
            [seen, unseen].map(|mut part| {
                part.sort();
                numbers.insert_full(part).0 as u32
            })
        };
        let lists = generator.columns().coded_values(column);
        let parts = lists.iter().map(|(code, list)| (*code, divide(list.as_ref()))).collect();
        Some(Self { first: first?, parts })
    }
}

/// Something of an item that a script has read, and that was settled unseen before the question or by its own words.
pub(super) fn settled_unseen(generator: &StateGenerator<'_>) -> Option<Unseen> {
    let (ruleset, experiment) = (generator.runtime.ruleset(), generator.experiment);
    let (world, trace) = (&experiment.world, generator.trace());
    let secret_item = |slot: &Slot| {
        let ((holder, kind), list) = (list_in(ruleset, slot)?, world.at(slot));
        let mut items = kind.held(copies_in(list.as_ref())).map(|(_, at, _)| &kind.items[at]);
        items.find(|item| ruleset.is_secret_item(item)).map(|item| Unseen::item(holder, item))
    };
    let given = experiment.all_steps().find_map(|planned| {
        let Step::Transfer(transfer) = &planned.step else { return None };
        let holder = &transfer.holders[0];
        match transfer.what {
            _ if matches!(transfer.how, TransferKind::Take { .. }) => None,
            Carriable::Item(id) => Some(ruleset.item(id))
                .filter(|item| ruleset.is_secret_item(item))
                .map(|item| Unseen::item(holder, item)),
            Carriable::Condition(id) => Some(&ruleset.fields[id])
                .filter(|field| field.is_unseen)
                .map(|field| Unseen::field(&Owner::Character(holder.clone()), field)),
        }
    });
    let unknown_stat = |(holder, id, stat): &(Name, ItemId, _)| {
        let (kind, item) = (ruleset.kind_in(id.field), ruleset.item(*id));
        let stat = item.stat_at(*stat);
        let of_kind = item.usual(stat).unwrap_or(stat);
        let has_own = |list: Option<&Value>| {
            kind.held(copies_in(list))
                .any(|(_, at, copy)| at == id.position && copy.get(stat).is_some())
        };
        let is_typed = experiment.all_steps().any(|planned| match &planned.step {
            Step::Set(_, Settable::ItemStat(choice, set), _) => {
                (choice.item, *set) == (*id, stat.id)
            }
            Step::Set(_, Settable::Field(list), value) => {
                *list == id.field && has_own(value.as_ref())
            }
            Step::Transfer(it)
                if it.what == Carriable::Item(*id)
                    && it.values.iter().any(|(given, _)| *given == stat.id) =>
            {
                true
            }
            _ => planned.fixed.is_some(),
        });
        let is_stored =
            world.owners().any(|it| it != Owner::Game && has_own(world.get(&it, id.field)));
        (is_typed || is_stored || super::unseen::has_secret_default(ruleset, stat, of_kind))
            .then(|| Unseen::stat(holder, item, stat))
    };
    given
        .or_else(|| trace.slots.iter().find_map(secret_item))
        .or_else(|| trace.unseen_stats.iter().find_map(unknown_stat))
}
