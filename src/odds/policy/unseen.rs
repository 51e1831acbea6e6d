//! Fields that players cannot see.
//!
//! Best play is first found with everything in view, which no real player can beat. It stands only
//! if the same answers serve wherever a player could not tell two situations apart.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::unseen_items::{PartlyUnseen, Unseen, settled_unseen};
use crate::odds::explore::StateSpace;
use crate::odds::generator::{Abort, JunctionId, StateGenerator};
use crate::odds::solve::{DecisionProcess, Interner, NodeId, OptimalPolicy, fixpoint};
use crate::problem::Problem;
use crate::ruleset::{Field, Role, Ruleset, Start};
use crate::step::{Settable, Step};
use crate::world::{Owner, Slot};

const SORTING_WORK: u64 = 100;

type Sorted<K, V> = IndexMap<K, V, FxBuildHasher>;

/// What the unseen fields hold at the next decision, by a number for each way that they can be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NextSecret {
    NoDecision,
    Certain(u32),
    UpToChance,
}

/// A state, parted by who could know what.
#[derive(PartialEq, Eq, Hash)]
struct Observation {
    action_set: u32,
    /// What is on the sheets.
    seen: Vec<u32>,
}

/// The script's variables and the cards that are out. A player knows these, unless they give away an unseen field.
type PlayerMemory = (JunctionId, Vec<u32>);

fn own_unseen_field<'a>(space: &StateSpace<'a>, slot: &Slot) -> Option<(Owner, &'a Field)> {
    let (Slot::Field(owner, id), ruleset) = (slot, space.generator.runtime.ruleset()) else {
        return None;
    };
    Some((owner.clone(), &ruleset.fields_of(owner)[*id])).filter(|(_, field)| field.is_unseen)
}

/// What is left of a deck would give away a card that was put down unseen, so it counts as that field.
fn unseen_field<'a>(space: &StateSpace<'a>, slot: &Slot) -> Option<(Owner, &'a Field)> {
    let trace = space.generator.trace();
    let discarder =
        if let Slot::Field(Owner::Game, id) = slot { trace.unseen_discards.get(id) } else { None };
    own_unseen_field(space, discarder.unwrap_or(slot))
}

fn depends_on_unseen(space: &StateSpace<'_>, Unseen { path, name }: &Unseen) -> Abort {
    let goal = &space.generator.experiment.goal;
    let problem = Problem::new(format!(
        "best play could depend on `{path}`, which players cannot see"
    ))
    .with_help(format!(
        "try a policy of your own with `--answer`; or, if players do know it, give `{name}` the key `secret: false`"
    ));
    Problem { place: goal.as_ref().map(|goal| goal.asks[0].clone()), ..problem }.into()
}

/// `declared` is the field itself, or for an item's stat that of its kind.
pub(super) fn has_secret_default(ruleset: &Ruleset, field: &Field, declared: &Field) -> bool {
    matches!(&field.start, Start::Default(value) if *value != field.kind.empty())
        && [field, declared].iter().any(|it| ruleset.secrets.cover_path(&it.path))
}

/// Fails if a script reads an unseen value that was there from the start. Nothing says what else it might have been.
pub(super) fn check_start(space: &StateSpace<'_>, process: &DecisionProcess) -> Result<(), Abort> {
    let StateGenerator { runtime, experiment, .. } = space.generator;
    for slot in &space.generator.trace().slots {
        let Some((owner, field)) = own_unseen_field(space, slot) else { continue };
        let is_unknown = experiment.world.at(slot).is_some()
            || has_secret_default(runtime.ruleset(), field, field);
        let column = space.generator.columns().position(slot);
        let is_written = |node: NodeId| {
            column.and_then(|at| space.state(node).1.get(at)).is_some_and(|it| *it != 0)
        };
        let is_typed = experiment.all_steps().any(|planned| match &planned.step {
            Step::Set(owners, Settable::Field(id), Some(_)) => {
                *id == field.id && owners.contains(&owner)
            }
            _ => planned.fixed.is_some(),
        });
        if process
            .decisions
            .iter()
            .any(|it| if is_written(it.node) { is_typed } else { is_unknown })
        {
            return Err(depends_on_unseen(space, &Unseen::field(&owner, field)));
        }
    }
    let settled = settled_unseen(&space.generator).filter(|_| !process.decisions.is_empty());
    settled.map_or(Ok(()), |unseen| Err(depends_on_unseen(space, &unseen)))
}

/// A column that players cannot see, or can see only a part of.
struct UnseenColumn {
    at: usize,
    what: Unseen,
    /// As [`PartlyUnseen`] has them, unless none of it is seen.
    parts: Option<FxHashMap<u32, [u32; 2]>>,
}

impl UnseenColumn {
    fn of(space: &StateSpace<'_>, at: usize, slot: &Slot) -> Option<Self> {
        if let Some((owner, field)) = unseen_field(space, slot) {
            return Some(Self { at, what: Unseen::field(&owner, field), parts: None });
        }
        let PartlyUnseen { first, parts } = PartlyUnseen::of(&space.generator, at, slot)?;
        Some(Self { at, what: first, parts: Some(parts) })
    }

    /// Numbers for what is seen of it in a row, and for what is not.
    fn divide(&self, row: &[u32]) -> [u32; 2] {
        let code = row.get(self.at).copied().unwrap_or(0);
        self.parts.as_ref().map_or([0, code], |parts| parts[&code])
    }
}

/// Has a policy give one answer wherever only unseen fields differ, or fails if that would cost anything.
pub(super) fn make_observable(
    space: &mut StateSpace<'_>,
    process: &DecisionProcess,
    policy: &mut OptimalPolicy,
) -> Result<(), Abort> {
    let columns = space.generator.changed_slots();
    let unseen: Vec<_> =
        columns.iter().filter_map(|(at, slot)| UnseenColumn::of(space, *at, slot)).collect();
    if unseen.is_empty() {
        return Ok(());
    }
    let (decisions, mut ways) = (&process.decisions, Interner::default());
    space.generator.meter.spend(SORTING_WORK * decisions.len() as u64)?;
    let cell = |decision: usize, column: &UnseenColumn| {
        column.divide(space.state(decisions[decision].node).1)[1]
    };
    let secret = |decision| unseen.iter().map(|column| cell(decision, column)).collect::<Vec<_>>();
    let secrets: Vec<u32> =
        (0..decisions.len()).map(|decision| ways.intern(&secret(decision)).0).collect();
    if follow_from_answers(space, process, &secrets) {
        return Ok(());
    }
    for alike in information_sets(space, process, &unseen, &secrets) {
        if !policy.by_repeat.iter_mut().all(|it| it.agree(decisions, &alike)) {
            let varies = |column: &&UnseenColumn| {
                alike.iter().any(|it| cell(*it, column) != cell(alike[0], column))
            };
            return Err(depends_on_unseen(
                space,
                &unseen.iter().find(varies).unwrap_or(&unseen[0]).what,
            ));
        }
    }
    Ok(())
}

/// Whether a player can work the unseen fields out from their own answers, as with a count of rerolls.
fn follow_from_answers(space: &StateSpace<'_>, process: &DecisionProcess, secrets: &[u32]) -> bool {
    let DecisionProcess { decisions, order, .. } = process;
    let mut next = vec![NextSecret::NoDecision; space.graph.len()];
    (decisions.iter().zip(secrets))
        .for_each(|(it, own)| next[it.node as usize] = NextSecret::Certain(*own));
    let expanded = order.components.nodes.iter().copied();
    fixpoint(expanded.filter(|node| space.action_set(*node).is_none()).collect(), |node| {
        let targets = space.graph.edges(node).iter().map(|edge| next[edge.target as usize]);
        let own = targets.fold(NextSecret::NoDecision, |one, other| match (one, other) {
            (NextSecret::NoDecision, only) | (only, NextSecret::NoDecision) => only,
            _ if one == other => one,
            _ => NextSecret::UpToChance,
        });
        std::mem::replace(&mut next[node as usize], own) != own
    });
    let answers = decisions.iter().flat_map(|decision| space.graph.edges(decision.node));
    answers
        .map(|edge| edge.target)
        .chain([0])
        .all(|node| next[node as usize] != NextSecret::UpToChance)
}

/// The sets of decisions that a player may be unable to tell apart.
fn information_sets(
    space: &StateSpace<'_>,
    process: &DecisionProcess,
    unseen: &[UnseenColumn],
    secrets: &[u32],
) -> Vec<Vec<usize>> {
    let columns = BTreeMap::from_iter(space.generator.changed_slots());
    let ruleset = space.generator.runtime.ruleset();
    // A timer could give away a secret condition or item.
    let can_be_timed = |column: &UnseenColumn| matches!(&columns[&column.at], Slot::Field(owner, id) if matches!(ruleset.fields_of(owner)[*id].role, Role::Condition | Role::Items));
    let has_timed = unseen.iter().any(can_be_timed);
    let may_tell = |slot: &Slot| match slot {
        Slot::Field(owner, id) => match ruleset.fields_of(owner)[*id].role {
            Role::Deck => true,
            role => role == Role::Bookkeeping && has_timed,
        },
        Slot::Round | Slot::Part(..) => false,
    };
    let (telling, seen): (Vec<usize>, Vec<usize>) = columns
        .keys()
        .copied()
        .filter(|at| unseen.iter().all(|column| column.at != *at))
        .partition(|at| may_tell(&columns[at]));
    let mut observations = Sorted::<Observation, Sorted<PlayerMemory, Vec<usize>>>::default();
    for (position, decision) in process.decisions.iter().enumerate() {
        let (control, row) = space.state(decision.node);
        let part = |columns: &[usize]| {
            columns.iter().map(|at| row.get(*at).copied().unwrap_or(0)).collect()
        };
        let mut on_sheets: Vec<u32> = part(&seen);
        on_sheets.extend(unseen.iter().map(|column| column.divide(row)[0]));
        let view = observations
            .entry(Observation { action_set: decision.action_set, seen: on_sheets })
            .or_default();
        view.entry((control, part(&telling))).or_default().push(position);
    }
    let mut sets = Vec::new();
    for memories in observations.into_values() {
        let ways =
            memories.values().flatten().map(|it| secrets[*it]).collect::<FxHashSet<_>>().len();
        match memories.values().all(|decisions| decisions.len() == ways) {
            // Every memory goes with every secret, so it gives none away.
            true => sets.extend(memories.into_values().filter(|decisions| decisions.len() > 1)),
            false => sets.push(memories.into_values().flatten().collect()),
        }
    }
    sets
}
