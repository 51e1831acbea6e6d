//! The things that a player can see at an ask, and that differ from one time to another.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::odds::control::Phase;
use crate::odds::graph::{Graph, NodeId};
use crate::odds::junctions::ControlId;
use crate::odds::setback::Setback;
use crate::ruleset::{Field, Role};
use crate::spelling::script_name;
use crate::world::{Name, Owner, Slot, Value};

const SIGHT_WORK: u64 = 1_500;
const MOST_SIGHTS: usize = 200;

pub(super) struct Sight {
    /// The Rhai that reads it.
    pub name: String,
    /// In order.
    pub values: Vec<Value>,
    /// For each node, the position of its value. It is empty for the number of the repeat.
    pub ranks: Vec<u32>,
}

impl Sight {
    /// `readings` are positions among the `values`. `None` unless they differ and are all of one plain kind.
    fn of(name: String, readings: &[u32], values: &IndexSet<Value, FxBuildHasher>) -> Option<Self> {
        let mut met: Vec<u32> =
            readings.iter().copied().collect::<IndexSet<_, FxBuildHasher>>().into_iter().collect();
        met.sort_by_key(|at| &values[*at as usize]);
        let ranks: FxHashMap<u32, u32> = met.iter().copied().zip(0..).collect();
        let values: Vec<Value> = met.into_iter().map(|at| values[at as usize].clone()).collect();
        let is_plain = std::mem::discriminant(values.first()?)
            == std::mem::discriminant(values.last()?)
            && !matches!(values[0], Value::List(_) | Value::Map(_));
        (values.len() > 1 && is_plain).then(|| Self {
            name,
            values,
            ranks: readings.iter().map(|at| ranks[at]).collect(),
        })
    }

    pub fn repeats(most: u32) -> Self {
        Self {
            name: "repeats".to_owned(),
            values: (1..=most.into()).map(Value::Number).collect(),
            ranks: Vec::new(),
        }
    }

    /// `node` is a position among those that it was read from.
    #[inline]
    pub fn rank(&self, node: usize, repeat: u32) -> u32 {
        self.ranks.get(node).copied().unwrap_or(repeat - 1)
    }
}

/// Fields first, and then the script's variables.
pub(super) fn sights(graph: &mut Graph<'_>, nodes: &[NodeId]) -> Result<Vec<Sight>, Setback> {
    let variables = variables(graph, nodes)?;
    let ruleset = graph.automaton.stretches.sandbox.ruleset();
    let slots = graph.automaton.rows.columns.iter().filter_map(|column| match &column.slot {
        Slot::Field(owner, id) => Some((owner.clone(), &ruleset.fields_of(owner)[*id])),
        Slot::Round => None,
    });
    let fields: Vec<(Owner, &Field)> = slots
        .filter(|(_, field)| field.role != Role::Bookkeeping && !field.is_unseen)
        .take(MOST_SIGHTS)
        .collect();
    let mut sights = Vec::new();
    for (owner, field) in &fields {
        let readings = graph.read_each(owner, field, nodes)?;
        let name = format!("{}.{}", script_name(&owner.to_string()), field.name);
        sights.extend(Sight::of(name, &readings, &graph.automaton.readings));
    }
    let personal = fields.iter().filter(|(owner, _)| *owner != Owner::Game);
    let personal: BTreeMap<_, _> = personal.map(|(_, field)| (field.id, *field)).collect();
    for variable in variables.iter().filter(|it| matches!(it.values[0], Value::Character(_))) {
        for field in personal.values() {
            sights.extend(through(graph, nodes, variable, field)?);
        }
    }
    sights.extend(variables);
    sights.truncate(MOST_SIGHTS);
    Ok(sights)
}

/// A field of whichever character a variable holds.
fn through(
    graph: &mut Graph<'_>,
    nodes: &[NodeId],
    variable: &Sight,
    field: &Field,
) -> Result<Option<Sight>, Setback> {
    let (mut readings, names) =
        (vec![0; nodes.len()], variable.values.iter().flat_map(Value::characters));
    for (rank, name) in (0..).zip(names.collect::<Vec<&Name>>()) {
        let own: Vec<usize> = (0..nodes.len()).filter(|at| variable.ranks[*at] == rank).collect();
        let theirs: Vec<NodeId> = own.iter().map(|at| nodes[*at]).collect();
        let read = graph.read_each(&Owner::Character(name.clone()), field, &theirs)?;
        own.into_iter().zip(read).for_each(|(at, reading)| readings[at] = reading);
    }
    Ok(Sight::of(format!("{}.{}", variable.name, field.name), &readings, &graph.automaton.readings))
}

/// Those that the script has at every one of these nodes.
fn variables(graph: &mut Graph<'_>, nodes: &[NodeId]) -> Result<Vec<Sight>, Setback> {
    let mut controls = IndexSet::<ControlId, FxBuildHasher>::default();
    let positions: Vec<usize> =
        nodes.iter().map(|node| controls.insert_full(graph.state(*node).0).0).collect();
    let (automaton, mut seen) = (&mut graph.automaton, IndexMap::<String, Vec<u32>>::new());
    for control in &controls {
        let Phase::Within(snapshot) = &automaton.junctions.control(*control).phase else {
            continue;
        };
        automaton.stretches.begin(&automaton.rows, &[]);
        automaton.stretches.machine.thaw(snapshot, None);
        let (sights, mut named) = (automaton.stretches.machine.sights(), BTreeSet::new());
        automaton.meter.spend(SIGHT_WORK * (1 + sights.len() as u64))?;
        for (name, value) in sights.into_iter().filter(|(name, _)| named.insert(name.clone())) {
            seen.entry(name).or_default().push(automaton.readings.insert_full(value).0 as u32);
        }
    }
    let everywhere = seen.into_iter().filter(|(_, readings)| readings.len() == controls.len());
    let sight = |(name, readings): (String, Vec<u32>)| {
        Sight::of(
            name,
            &positions.iter().map(|at| readings[*at]).collect::<Vec<_>>(),
            &automaton.readings,
        )
    };
    Ok(everywhere.filter_map(sight).take(MOST_SIGHTS).collect())
}
