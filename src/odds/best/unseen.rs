//! Fields that players cannot see.
//!
//! Best play is first found with everything in view, which no real player can beat. It stands only
//! if the same answers serve wherever a player could not tell two situations apart.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::fixpoint::fixpoint;
use super::process::{Process, RepeatPlan};
use crate::odds::graph::{Graph, NodeId};
use crate::odds::junctions::ControlId;
use crate::odds::setback::Setback;
use crate::odds::slices::Slices;
use crate::problem::Problem;
use crate::ruleset::{Field, Role, Start};
use crate::step::Step;
use crate::world::{Owner, Slot, Value};

const SORTING_WORK: u64 = 100;

type Sorted<K, V> = IndexMap<K, V, FxBuildHasher>;

/// What the unseen fields hold at the next decision, by a number for each way that they can be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    NoDecision,
    Certain(u32),
    UpToChance,
}

/// A state, parted by who could know what.
#[derive(PartialEq, Eq, Hash)]
struct View {
    dilemma: u32,
    /// What is on the sheets.
    seen: Vec<u32>,
}

/// The script's variables and the cards that are out. A player knows these, unless they give away an unseen field.
type Memory = (ControlId, Vec<u32>);

fn unseen_field<'a>(graph: &Graph<'a>, slot: &Slot) -> Option<(Owner, &'a Field)> {
    // What is left of a deck would give away a card that was put down unseen.
    let trace = graph.automaton.stretches.trace.borrow();
    let discarder =
        if let Slot::Field(Owner::Game, id) = slot { trace.unseen_discards.get(id) } else { None };
    let (Slot::Field(owner, id), ruleset) =
        (discarder.unwrap_or(slot), graph.automaton.stretches.sandbox.ruleset())
    else {
        return None;
    };
    Some((owner.clone(), &ruleset.fields_of(owner)[*id])).filter(|(_, field)| field.is_unseen)
}

fn peeks(graph: &Graph<'_>, (owner, field): (Owner, &Field)) -> Setback {
    let (name, goal) = (&field.name, &graph.automaton.stretches.experiment.goal);
    let problem = Problem::new(format!(
        "best play could depend on `{owner}.{name}`, which players cannot see"
    ))
    .with_help(format!(
        "try a policy of your own with `--answer`; or, if players do know it, give `{name}` the key `secret: false`"
    ));
    Problem { place: goal.as_ref().map(|goal| goal.asks[0].clone()), ..problem }.into()
}

/// Fails if a script reads an unseen value that was there from the start. Nothing says what else it might have been.
pub(super) fn check_start(graph: &Graph<'_>, process: &Process) -> Result<(), Setback> {
    let (stretches, rows) = (&graph.automaton.stretches, &graph.automaton.rows);
    let (experiment, choices) = (stretches.experiment, &process.board.choices);
    for (number, slot) in (0..).zip(stretches.trace.borrow().slots()) {
        let is_own =
            |(owner, field): &(Owner, &Field)| *slot == Slot::Field(owner.clone(), field.id);
        let Some((owner, field)) = unseen_field(graph, slot).filter(is_own) else { continue };
        let is_blank = |value: &Value| *value == field.kind.empty();
        let is_unknown = match (experiment.world.at(slot), &field.start) {
            (Some(_), _) => true,
            (None, Start::Default(value)) => {
                !is_blank(value) && stretches.sandbox.ruleset().secrets.cover_path(&field.path)
            }
            (None, _) => false,
        };
        let code = |node: NodeId| rows.get(graph.state(node).1, number);
        let is_typed = experiment.all_steps().any(|planned| match &planned.step {
            Step::Set(owners, id, Some(_)) => *id == field.id && owners.contains(&owner),
            _ => planned.fixed.is_some(),
        });
        if choices.iter().any(|choice| if code(choice.node) == 0 { is_unknown } else { is_typed }) {
            return Err(peeks(graph, (owner, field)));
        }
    }
    Ok(())
}

/// Has the plans give one answer wherever only unseen fields differ, or fails if that would cost anything.
pub(super) fn blindfold(
    graph: &mut Graph<'_>,
    process: &Process,
    plans: &mut [RepeatPlan],
) -> Result<(), Setback> {
    let columns = graph.automaton.rows.columns.iter().map(|column| &column.slot);
    let unseen: Vec<_> = columns
        .enumerate()
        .filter_map(|(at, slot)| Some((at, unseen_field(graph, slot)?)))
        .collect();
    if unseen.is_empty() {
        return Ok(());
    }
    let (choices, mut ways) = (&process.board.choices, Slices::default());
    graph.automaton.meter.spend(SORTING_WORK * choices.len() as u64)?;
    let cell = |choice: usize, at: usize| {
        graph.state(choices[choice].node).1.get(at).copied().unwrap_or(0)
    };
    let secret = |choice| unseen.iter().map(|(at, _)| cell(choice, *at)).collect::<Vec<_>>();
    let secrets: Vec<u32> = (0..choices.len()).map(|choice| ways.keep(&secret(choice)).0).collect();
    if follow_from_answers(graph, process, &secrets) {
        return Ok(());
    }
    for alike in lookalikes(graph, process, &secrets) {
        if !plans.iter_mut().all(|plan| plan.agree(&process.board, &alike)) {
            let varies = |at: usize| alike.iter().any(|it| cell(*it, at) != cell(alike[0], at));
            let (_, field) = unseen.iter().find(|(at, _)| varies(*at)).unwrap_or(&unseen[0]);
            return Err(peeks(graph, field.clone()));
        }
    }
    Ok(())
}

/// Whether a player can work the unseen fields out from their own answers, as with a count of rerolls.
fn follow_from_answers(graph: &Graph<'_>, process: &Process, secrets: &[u32]) -> bool {
    let Process { board, track, .. } = process;
    let mut next = vec![Next::NoDecision; graph.len()];
    (board.choices.iter().zip(secrets))
        .for_each(|(it, own)| next[it.node as usize] = Next::Certain(*own));
    let expanded = track.nodes[..track.stops.len()].iter().copied();
    fixpoint(expanded.filter(|node| graph.dilemma(*node).is_none()).collect(), |node| {
        let targets = graph.moves(node).0.iter().map(|edge| next[edge.target as usize]);
        let own = targets.fold(Next::NoDecision, |one, other| match (one, other) {
            (Next::NoDecision, only) | (only, Next::NoDecision) => only,
            _ if one == other => one,
            _ => Next::UpToChance,
        });
        std::mem::replace(&mut next[node as usize], own) != own
    });
    let answers = board.choices.iter().flat_map(|choice| graph.moves(choice.node).0);
    answers.map(|edge| edge.target).chain([0]).all(|node| next[node as usize] != Next::UpToChance)
}

/// The sets of choices that a player may be unable to tell apart.
fn lookalikes(graph: &Graph<'_>, process: &Process, secrets: &[u32]) -> Vec<Vec<usize>> {
    let (columns, ruleset) =
        (&graph.automaton.rows.columns, graph.automaton.stretches.sandbox.ruleset());
    // A timer could give away a secret condition.
    let is_condition =
        |slot| unseen_field(graph, slot).is_some_and(|(_, it)| it.role == Role::Condition);
    let has_condition = columns.iter().any(|column| is_condition(&column.slot));
    let may_tell = |slot: &Slot| match slot {
        Slot::Field(owner, id) => match ruleset.fields_of(owner)[*id].role {
            Role::Deck => true,
            role => role == Role::Bookkeeping && has_condition,
        },
        Slot::Round => false,
    };
    let (telling, seen): (Vec<usize>, Vec<usize>) = (0..columns.len())
        .filter(|at| unseen_field(graph, &columns[*at].slot).is_none())
        .partition(|at| may_tell(&columns[*at].slot));
    let mut views = Sorted::<View, Sorted<Memory, Vec<usize>>>::default();
    for (position, choice) in process.board.choices.iter().enumerate() {
        let (control, row) = graph.state(choice.node);
        let part = |columns: &[usize]| {
            columns.iter().map(|at| row.get(*at).copied().unwrap_or(0)).collect()
        };
        let view = views.entry(View { dilemma: choice.dilemma, seen: part(&seen) }).or_default();
        view.entry((control, part(&telling))).or_default().push(position);
    }
    let mut sets = Vec::new();
    for memories in views.into_values() {
        let ways =
            memories.values().flatten().map(|it| secrets[*it]).collect::<FxHashSet<_>>().len();
        match memories.values().all(|choices| choices.len() == ways) {
            // Every memory goes with every secret, so it gives none away.
            true => sets.extend(memories.into_values().filter(|choices| choices.len() > 1)),
            false => sets.push(memories.into_values().flatten().collect()),
        }
    }
    sets
}
