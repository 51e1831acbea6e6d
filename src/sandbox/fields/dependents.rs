//! Whose formulas a change can reach, going by what each really read when it last ran.
//!
//! A formula cannot roll, so it gives the same until something that it read is different.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::reading::Fields;
use super::reads::Dependency;
use crate::problem::{Cause, Problem};
use crate::ruleset::{Field, Ruleset};
use crate::world::{FieldId, Owner, Slot, World};

/// Which fields matter.
#[derive(Clone, Copy)]
pub(crate) enum Watch {
    Sheets,
    /// Those that a `change` hook is on.
    Hooks,
}

pub(crate) struct Dependents([Watched; 2]);

struct Watched {
    /// The fields that follow others, for characters and for the game.
    fields: [Vec<FieldId>; 2],
    index: RefCell<Option<ReadIndex>>,
}

/// What each owner's formulas read in one world, apart from that owner's own fields.
#[derive(Default)]
struct ReadIndex {
    world: World,
    reads: BTreeMap<Owner, BTreeSet<Dependency>>,
    readers: BTreeMap<Dependency, BTreeSet<Owner>>,
}

impl Dependents {
    pub fn new(ruleset: &Ruleset) -> Self {
        let watched = |wanted: &dyn Fn(&Field, bool) -> bool| Watched {
            fields: [(&ruleset.fields, false), (&ruleset.shared, true)].map(|(fields, shared)| {
                let fields = fields.iter().filter(|field| field.follows_others());
                fields.filter(|field| wanted(field, shared)).map(|field| field.id).collect()
            }),
            index: RefCell::default(),
        };
        Self([
            watched(&|_, _| true),
            watched(&|field, shared| ruleset.hook_index.watched.contains(&(field.id, shared))),
        ])
    }
}

impl ReadIndex {
    /// Those who differ between its world and another, or who read something that does.
    fn reached_by(&self, other: &World, ruleset: &Ruleset) -> BTreeSet<Owner> {
        let changed = other.differences(&self.world);
        let comes_or_goes = |owner: &Owner| {
            let groups = ruleset.groups_field().id;
            let [then, now] =
                [&self.world, other].map(|it| it.stored(owner).map(|it| it.get(groups)));
            *owner != Owner::Game && then != now
        };
        let roster = changed.iter().any(comes_or_goes).then_some(Dependency::Roster);
        let round = (other.round != self.world.round).then_some(Dependency::Round);
        let different = changed.iter().cloned().map(Dependency::Owner).chain(roster).chain(round);
        self.readers_of(different).chain(&changed).cloned().collect()
    }

    fn readers_of(&self, read: impl Iterator<Item = Dependency>) -> impl Iterator<Item = &Owner> {
        read.filter_map(|dependency| self.readers.get(&dependency)).flatten()
    }

    fn replace(&mut self, owner: Owner, reads: BTreeSet<Dependency>) {
        for dependency in self.reads.remove(&owner).into_iter().flatten() {
            self.readers.entry(dependency).or_default().remove(&owner);
        }
        for dependency in &reads {
            self.readers.entry(dependency.clone()).or_default().insert(owner.clone());
        }
        if !reads.is_empty() {
            self.reads.insert(owner, reads);
        }
    }
}

impl Dependents {
    /// The fields of an owner that can change with no write to them.
    pub fn followers(&self, watch: Watch, owner: &Owner) -> &[FieldId] {
        let [personal, shared] = &self.0[watch as usize].fields;
        owner.character().map_or(shared, |_| personal)
    }

    /// The owners, among those in both worlds, whose watched fields may read differently.
    pub fn affected(
        &self,
        fields: Fields<'_>,
        watch: Watch,
        [before, after]: [&World; 2],
    ) -> Result<Vec<Owner>, Problem> {
        let watched = &self.0[watch as usize];
        let mut owners = match watched.fields.iter().all(Vec::is_empty) {
            true => after.differences(before),
            false => {
                let index = fields.budget.indexing(|| self.index(fields, watch, before))?;
                if index.readers.get(&Dependency::Round).is_some_and(|readers| !readers.is_empty())
                {
                    fields.reads.note_round();
                }
                let mut kept = watched.index.borrow_mut();
                kept.insert(index).reached_by(after, fields.ruleset).into_iter().collect()
            }
        };
        owners.retain(|owner| before.stored(owner).and(after.stored(owner)).is_some());
        Ok(owners)
    }

    /// The owners whose sheets may read differently in a world once some of these slots change.
    pub fn reachable<'a>(
        &self,
        fields: Fields<'_>,
        world: &World,
        slots: impl Iterator<Item = &'a Slot>,
    ) -> Result<BTreeSet<Owner>, Problem> {
        let mut owners = BTreeSet::new();
        let mut changed = BTreeSet::new();
        for slot in slots {
            changed.insert(match slot {
                Slot::Round => Dependency::Round,
                Slot::Field(owner, _) | Slot::Part(owner, ..) => {
                    owners.insert(owner.clone());
                    Dependency::Owner(owner.clone())
                }
            });
        }
        let watched = &self.0[Watch::Sheets as usize];
        if !changed.is_empty() && !watched.fields.iter().all(Vec::is_empty) {
            let index = fields.budget.indexing(|| self.index(fields, Watch::Sheets, world))?;
            let mut kept = watched.index.borrow_mut();
            owners.extend(kept.insert(index).readers_of(changed.into_iter()).cloned());
        }
        Ok(owners)
    }

    /// The index for a world, made from that for an earlier one if there is any.
    fn index(&self, fields: Fields<'_>, watch: Watch, world: &World) -> Result<ReadIndex, Problem> {
        let earlier = self.0[watch as usize].index.take();
        let stale = earlier.as_ref().map_or_else(
            || world.owners().collect(),
            |index| index.reached_by(world, fields.ruleset),
        );
        let mut index = ReadIndex { world: world.clone(), ..earlier.unwrap_or_default() };
        for owner in stale {
            let followers =
                self.followers(watch, &owner).iter().filter(|_| world.stored(&owner).is_some());
            let followers = followers.map(|id| &fields.ruleset.fields_of(&owner)[*id]);
            // A formula that is at fault will fail in the same way until what it read changes.
            let mut failures =
                followers.filter_map(|field| fields.read_in(world, &owner, field).err());
            let (stop, mut reads) =
                fields.reads.record(|| failures.find(|problem| problem.cause != Cause::Mistake));
            stop.map_or(Ok(()), Err)?;
            reads.remove(&Dependency::Owner(owner.clone()));
            index.replace(owner, reads);
        }
        Ok(index)
    }
}
