//! A character's items as they now read, and what of them the rules have no use for.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::problem::{Cause, Problem};
use crate::ruleset::{Carriable, Field, Item, ItemId, Mark, Ruleset, Start, StoredCopy, copies_in};
use crate::sandbox::{Possession, Run};
use crate::world::{Name, Owner, Value, Values, World};

/// One copy of an item.
#[derive(Clone, Debug)]
pub(crate) struct SheetCopy {
    pub id: ItemId,
    pub kind: Arc<str>,
    pub item: Arc<str>,
    /// What a line calls it, such as `torch2`.
    pub word: String,
    /// Equal copies share these.
    pub stats: Arc<[SheetStat]>,
    /// Whether an `unless` keeps its penalties and hooks from counting.
    pub is_held_back: bool,
    /// Whether it goes when the timer of its item runs out.
    pub is_timed: bool,
}

#[derive(Debug)]
pub(crate) struct SheetStat {
    pub name: Arc<str>,
    /// One item's faulty formula should not keep a whole sheet from being shown.
    pub value: Result<Value, Problem>,
    pub hidden: bool,
    /// Whether it sets this copy apart from the rest of its kind, or is one that players watch.
    pub is_notable: bool,
}

impl SheetCopy {
    pub fn is_like(&self, other: &Self) -> bool {
        self.id == other.id && Arc::ptr_eq(&self.stats, &other.stats)
    }
}

/// Those of every kind, in the order of the rules.
pub(super) fn copies_of(run: Run<'_>, holder: &Name) -> Result<Vec<SheetCopy>, Problem> {
    let (world, owner) = (run.world(), Owner::Character(holder.clone()));
    let mut all = Vec::<SheetCopy>::new();
    for (list, kind) in run.ruleset().item_kinds() {
        let held = kind.in_order(copies_in(world.get(&owner, list.id)));
        for of_item in held.chunk_by(|one, next| one.1 == next.1) {
            for (ordinal, &(index, position, stored)) in of_item.iter().enumerate() {
                run.tick()?;
                let (item, id) = (&kind.items[position], ItemId { field: list.id, position });
                let word = kind.copy_name(item, ordinal);
                if ordinal > 0 && of_item[ordinal - 1].2.is_like(stored) {
                    all.extend(all.last().cloned().map(|twin| SheetCopy { word, ..twin }));
                    continue;
                }
                let at = Possession { holder: holder.clone(), field: list.id, index };
                let stats = item.stats().map(|it| read_stat(run, &at, stored, item, it));
                // Where it brings nothing, there is nothing to hold back.
                let mut brought = run
                    .ruleset()
                    .effects_of(Carriable::Item(id))
                    .map(|it| &run.ruleset().effects[it.0]);
                let brings_any = brought.any(|it| !it.penalties.is_empty() || !it.hooks.is_empty());
                let effects = item.effects.or(list.effects).filter(|_| brings_any);
                let counts = effects.map(|it| run.fields().counts(&at, it));
                all.push(SheetCopy {
                    id,
                    kind: Arc::clone(&kind.name),
                    item: Arc::clone(&item.name),
                    word,
                    is_timed: stored.is_timed(),
                    stats: stats.collect::<Result<_, _>>()?,
                    is_held_back: matches!(
                        apart_from_mistakes(counts.transpose())?,
                        Ok(Some(false))
                    ),
                });
            }
        }
    }
    Ok(all)
}

fn read_stat<'a>(
    run: Run<'a>,
    at: &Possession,
    stored: StoredCopy<'_>,
    item: &Item,
    stat: &'a Field,
) -> Result<SheetStat, Problem> {
    let own = stored.get(stat);
    // A read through the run is charged for the whole list, which plain values need not be.
    let value = match &stat.start {
        Start::Default(usual) if stat.bounds.is_empty() => Ok(own.unwrap_or(usual).clone()),
        _ => apart_from_mistakes(run.fields().copy(at).get(stat))?,
    };
    let is_notable =
        own.is_some() || item.is_unusual(stat) || stat.brief || !stat.refills.is_empty();
    Ok(SheetStat { name: Arc::clone(&stat.name), value, hidden: stat.hidden, is_notable })
}

/// Passes on a limit or an interrupt, and keeps any other failure as a value.
fn apart_from_mistakes<T>(read: Result<T, Problem>) -> Result<Result<T, Problem>, Problem> {
    match read {
        Err(problem) if matches!(problem.cause, Cause::Limit | Cause::Interrupt) => Err(problem),
        read => Ok(read),
    }
}

/// Under each kind's name, the entries that are no item of these rules. Under a name such as
/// `torch.fuel`, a copy's value for which they have no stat.
pub(super) fn kept_aside(ruleset: &Ruleset, world: &World, owner: &Owner) -> Values {
    let mut aside = Values::new();
    for (list, kind) in ruleset.item_kinds().filter(|_| *owner != Owner::Game) {
        let entries = copies_in(world.get(owner, list.id));
        let strays: Arc<[Value]> = kind.strays(entries).cloned().collect();
        aside.extend((!strays.is_empty()).then(|| (Arc::clone(&kind.name), Value::List(strays))));
        for of_item in kind.in_order(entries).chunk_by(|one, next| one.1 == next.1) {
            for (ordinal, (_, position, copy)) in of_item.iter().enumerate() {
                for (name, value) in copy.own.into_iter().flatten() {
                    let stat = kind.items[*position].stat(name);
                    if stat.is_none_or(|it| copy.get(it).is_none()) && Mark::named(name).is_none() {
                        let word = kind.copy_name(&kind.items[*position], ordinal);
                        aside.insert(format!("{word}.{name}").into(), value.clone());
                    }
                }
            }
        }
    }
    aside
}

/// The names of all that is kept aside in anyone's lists.
pub(crate) fn unused_in_lists(ruleset: &Ruleset, world: &World) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for (label, value) in world.owners().flat_map(|owner| kept_aside(ruleset, world, &owner)) {
        match ruleset.fields.get(&label).and_then(Field::item_kind) {
            Some(_) => names.extend(copies_in(Some(&value)).iter().map(|entry| {
                let name =
                    StoredCopy::read(entry).map_or(entry.to_string(), |it| it.name.to_string());
                format!("{name:.64} in {label}")
            })),
            None => names.extend([label.to_string()]),
        }
    }
    names
}
