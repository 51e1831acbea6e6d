//! The things that a player can see at an ask, and that differ from one time to another.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::odds::answer::Subject;
use crate::odds::explore::StateSpace;
use crate::odds::generator::{Abort, JunctionId, Readable, VaryingStat};
use crate::odds::solve::NodeId;
use crate::ruleset::{Field, ItemId, Role, copies_in};
use crate::sandbox::ItemHandle;
use crate::spelling::script_name;
use crate::world::{Owner, Slot, Value};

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

/// The items that the script holds, then fields and other items, and then the script's variables.
pub(super) fn features(
    space: &mut StateSpace<'_>,
    nodes: &[NodeId],
) -> Result<Vec<Feature>, Abort> {
    let (variables, held) = variables(space, nodes)?;
    let ruleset = space.generator.runtime.ruleset();
    let slots = space.generator.changed_slots().into_iter().filter_map(|(_, slot)| match slot {
        Slot::Field(owner, id) => Some((owner.clone(), &ruleset.fields_of(&owner)[id])),
        Slot::Round | Slot::Part(..) => None,
    });
    let fields: Vec<(Owner, &Field)> = slots
        .filter(|(_, field)| field.role != Role::Bookkeeping && !field.is_unseen)
        .take(MOST_FEATURES)
        .collect();
    let mut features = held;
    for (owner, field) in &fields {
        let readings = space.read_each(&Readable::field(owner, field), nodes)?;
        let name = format!("{}.{}", script_name(&owner.to_string()), field.name);
        features.extend(Feature::of(name, &readings, &space.generator.readings));
    }
    features.extend(of_items(space, nodes)?);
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

/// Who has which items, and their stats.
fn of_items(space: &mut StateSpace<'_>, nodes: &[NodeId]) -> Result<Vec<Feature>, Abort> {
    let (ruleset, mut all) = (space.generator.runtime.ruleset(), IndexMap::new());
    for VaryingStat { subject, item, stat, .. } in space.varying_item_stats(nodes)? {
        let who = script_name(subject.holder.as_str());
        if !ruleset.is_secret_item(ruleset.item(item)) && !stat.is_unseen {
            all.insert(
                format!("{who}.{}", subject.path()),
                Readable::Subject(Subject::ItemStat(subject)),
            );
        }
    }
    let mut holdings = IndexMap::new();
    for (column, slot) in space.generator.changed_slots() {
        let Slot::Field(owner @ Owner::Character(_), field) = slot else { continue };
        let Some(kind) = ruleset.fields[field].item_kind() else { continue };
        let lists = space.generator.columns().coded_values(column);
        let lists = lists.iter().map(|(_, list)| copies_in(list.as_ref()));
        let held: BTreeSet<usize> = lists.flat_map(|list| kind.held(list).map(|it| it.1)).collect();
        for position in held.into_iter().filter(|at| !ruleset.is_secret_item(&kind.items[*at])) {
            let name =
                format!("{}.has({:?})", script_name(&owner.to_string()), kind.items[position].name);
            holdings.insert(name, Readable::Holding(owner.clone(), ItemId { field, position }));
        }
    }
    let mut features = Vec::new();
    for (name, readable) in holdings.into_iter().chain(all).take(MOST_FEATURES) {
        let readings = space.read_each(&readable, nodes)?;
        features.extend(Feature::of(name, &readings, &space.generator.readings));
    }
    Ok(features)
}

/// The name and the stats of a copy that the script holds. There is one for each node.
fn of_held(
    space: &mut StateSpace<'_>,
    nodes: &[NodeId],
    variable: &str,
    copies: &[&ItemHandle],
) -> Result<Vec<Feature>, Abort> {
    let (ruleset, mut features) = (space.generator.runtime.ruleset(), Vec::new());
    let mut by_copy = IndexMap::<&ItemHandle, Vec<usize>, FxBuildHasher>::default();
    copies.iter().enumerate().for_each(|(at, copy)| by_copy.entry(copy).or_default().push(at));
    let is_seen = |copy: &ItemHandle, name: &str| {
        let kind = ruleset.kind_in(copy.copy.field);
        let item = kind.items.get(&copy.name).filter(|item| !ruleset.is_secret_item(item));
        item.is_some_and(|item| item.stat(name).map_or(name == "name", |it| !it.is_unseen))
    };
    let stats =
        copies.first().into_iter().flat_map(|it| ruleset.kind_in(it.copy.field).stat_names.names());
    for name in stats.chain(["name"]).filter(|name| by_copy.keys().all(|it| is_seen(it, name))) {
        let groups = by_copy
            .iter()
            .map(|(copy, own)| (Readable::HeldStat((*copy).clone(), name.into()), own.clone()));
        features.extend(in_groups(space, nodes, format!("{variable}.{name}"), groups)?);
    }
    Ok(features)
}

/// A feature that is read in its own way for each group of positions among the nodes.
fn in_groups(
    space: &mut StateSpace<'_>,
    nodes: &[NodeId],
    name: String,
    groups: impl Iterator<Item = (Readable, Vec<usize>)>,
) -> Result<Option<Feature>, Abort> {
    let mut readings = vec![0; nodes.len()];
    for (readable, own) in groups {
        let read = space.read_each(&readable, &Vec::from_iter(own.iter().map(|at| nodes[*at])))?;
        own.into_iter().zip(read).for_each(|(at, reading)| readings[at] = reading);
    }
    Ok(Feature::of(name, &readings, &space.generator.readings))
}

/// A field of whichever character a variable holds.
fn through(
    space: &mut StateSpace<'_>,
    nodes: &[NodeId],
    variable: &Feature,
    field: &Field,
) -> Result<Option<Feature>, Abort> {
    let names = variable.values.iter().flat_map(Value::characters);
    let groups = (0..).zip(names).map(|(rank, name)| {
        let own = (0..nodes.len()).filter(|at| variable.ranks[*at] == rank).collect();
        (Readable::field(&Owner::Character(name.clone()), field), own)
    });
    in_groups(space, nodes, format!("{}.{}", variable.name, field.name), groups)
}

/// Those that the script has at every one of these nodes: plain ones, and the parts of items.
fn variables(
    space: &mut StateSpace<'_>,
    nodes: &[NodeId],
) -> Result<(Vec<Feature>, Vec<Feature>), Abort> {
    // Each with the row of one of its nodes.
    let mut controls = IndexMap::<JunctionId, Vec<u32>, FxBuildHasher>::default();
    let position = |node: &NodeId| {
        let (control, row) = space.state(*node);
        controls
            .get_index_of(&control)
            .unwrap_or_else(|| controls.insert_full(control, row.to_vec()).0)
    };
    let positions: Vec<usize> = nodes.iter().map(position).collect();
    let (generator, mut seen) = (&mut space.generator, IndexMap::<String, Vec<u32>>::new());
    let mut held = IndexMap::<String, Vec<ItemHandle>>::new();
    for (control, row) in &controls {
        let (features, mut named) = (generator.read_variables(*control, row), BTreeSet::new());
        generator.meter.spend(FEATURE_WORK * (1 + features.values.len() as u64))?;
        for (name, value) in
            features.values.into_iter().filter(|(name, _)| named.insert(name.clone()))
        {
            seen.entry(name).or_default().push(generator.readings.insert_full(value).0 as u32);
        }
        features
            .copies
            .into_iter()
            .for_each(|(name, copy)| held.entry(name).or_default().push(copy));
    }
    let everywhere = seen.into_iter().filter(|(_, readings)| readings.len() == controls.len());
    let feature = |(name, readings): (String, Vec<u32>)| {
        Feature::of(
            name,
            &positions.iter().map(|at| readings[*at]).collect::<Vec<_>>(),
            &generator.readings,
        )
    };
    let (plain, mut parts) =
        (everywhere.filter_map(feature).take(MOST_FEATURES).collect(), Vec::new());
    for (name, copies) in held.iter().filter(|(_, copies)| copies.len() == controls.len()) {
        parts.extend(of_held(
            space,
            nodes,
            name,
            &Vec::from_iter(positions.iter().map(|at| &copies[*at])),
        )?);
    }
    Ok((plain, parts))
}
