//! The things that a player can see at an ask, and that differ from one time to another.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::odds::explore::StateSpace;
use crate::odds::generator::{Abort, JunctionId};
use crate::odds::solve::NodeId;
use crate::ruleset::{Field, Role};
use crate::spelling::script_name;
use crate::world::{Name, Owner, Slot, Value};

const FEATURE_WORK: u64 = 1_500;
const MOST_FEATURES: usize = 200;

pub(super) struct Feature {
    /// The Rhai that reads it.
    pub name: String,
    /// In order.
    pub values: Vec<Value>,
    /// For each node, the position of its value. It is empty for the number of the repeat.
    pub ranks: Vec<u32>,
}

impl Feature {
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
pub(super) fn features(
    space: &mut StateSpace<'_>,
    nodes: &[NodeId],
) -> Result<Vec<Feature>, Abort> {
    let variables = variables(space, nodes)?;
    let ruleset = space.generator.runtime.ruleset();
    let slots = space.generator.columns().into_iter().filter_map(|slot| match slot {
        Slot::Field(owner, id) => Some((owner.clone(), &ruleset.fields_of(&owner)[id])),
        Slot::Round => None,
    });
    let fields: Vec<(Owner, &Field)> = slots
        .filter(|(_, field)| field.role != Role::Bookkeeping && !field.is_unseen)
        .take(MOST_FEATURES)
        .collect();
    let mut features = Vec::new();
    for (owner, field) in &fields {
        let readings = space.read_each(owner, field, nodes)?;
        let name = format!("{}.{}", script_name(&owner.to_string()), field.name);
        features.extend(Feature::of(name, &readings, &space.generator.readings));
    }
    let personal = fields.iter().filter(|(owner, _)| *owner != Owner::Game);
    let personal: BTreeMap<_, _> = personal.map(|(_, field)| (field.id, *field)).collect();
    for variable in variables.iter().filter(|it| matches!(it.values[0], Value::Character(_))) {
        for field in personal.values() {
            features.extend(through(space, nodes, variable, field)?);
        }
    }
    features.extend(variables);
    features.truncate(MOST_FEATURES);
    Ok(features)
}

/// A field of whichever character a variable holds.
fn through(
    space: &mut StateSpace<'_>,
    nodes: &[NodeId],
    variable: &Feature,
    field: &Field,
) -> Result<Option<Feature>, Abort> {
    let (mut readings, names) =
        (vec![0; nodes.len()], variable.values.iter().flat_map(Value::characters));
    for (rank, name) in (0..).zip(names.collect::<Vec<&Name>>()) {
        let own: Vec<usize> = (0..nodes.len()).filter(|at| variable.ranks[*at] == rank).collect();
        let theirs: Vec<NodeId> = own.iter().map(|at| nodes[*at]).collect();
        let read = space.read_each(&Owner::Character(name.clone()), field, &theirs)?;
        own.into_iter().zip(read).for_each(|(at, reading)| readings[at] = reading);
    }
    Ok(Feature::of(
        format!("{}.{}", variable.name, field.name),
        &readings,
        &space.generator.readings,
    ))
}

/// Those that the script has at every one of these nodes.
fn variables(space: &mut StateSpace<'_>, nodes: &[NodeId]) -> Result<Vec<Feature>, Abort> {
    let mut controls = IndexSet::<JunctionId, FxBuildHasher>::default();
    let positions: Vec<usize> =
        nodes.iter().map(|node| controls.insert_full(space.state(*node).0).0).collect();
    let (generator, mut seen) = (&mut space.generator, IndexMap::<String, Vec<u32>>::new());
    for control in &controls {
        let (features, mut named) = (generator.read_variables(*control), BTreeSet::new());
        generator.meter.spend(FEATURE_WORK * (1 + features.len() as u64))?;
        for (name, value) in features.into_iter().filter(|(name, _)| named.insert(name.clone())) {
            seen.entry(name).or_default().push(generator.readings.insert_full(value).0 as u32);
        }
    }
    let everywhere = seen.into_iter().filter(|(_, readings)| readings.len() == controls.len());
    let feature = |(name, readings): (String, Vec<u32>)| {
        Feature::of(
            name,
            &positions.iter().map(|at| readings[*at]).collect::<Vec<_>>(),
            &generator.readings,
        )
    };
    Ok(everywhere.filter_map(feature).take(MOST_FEATURES).collect())
}
