//! Kinds of item, and the items of each.

use std::mem::take;
use std::sync::Arc;

use super::context::BuildContext;
use super::effects::WrittenEffects;
use super::fields::FieldTypes;
use super::skills::WrittenSkill;
use crate::problem::Problem;
use crate::ruleset::{
    Field, FieldSpec, Form, Item, ItemId, ItemKind, ItemSpec, KindSpec, Named, Role, Section,
};
use crate::world::{FieldId, Kind};
use crate::yaml::{Entries, Findings, KeyPath, Node, shape};

const MOST_KINDS: usize = 100;
const MOST_STATS: usize = 100;
const MOST_ITEMS: usize = 10_000;

/// `effects` gains those that the kinds and their items bring.
pub(super) fn kinds(
    cx: &mut BuildContext,
    types: FieldTypes,
    written: &mut Entries<KindSpec>,
    effects: &mut Vec<WrittenEffects>,
) -> Named<Arc<ItemKind>> {
    let (mut kinds, mut all) = (Named::default(), Named::default());
    let count = written.values().map(|kind| kind.items.len()).sum();
    if cx.is_over(Section::Items, written.len(), MOST_KINDS, "kinds of item")
        || cx.is_over(Section::Items, count, MOST_ITEMS, "items")
    {
        written.clear();
    }
    for (key, spec) in written {
        let path = Section::Items.entry(key);
        let Some(name) = cx.declare(&path, Section::Items.info().noun, &kinds) else { continue };
        let (items, refills, stat_names) = Default::default();
        let usual = Arc::new(stats(cx, types, &path, &spec.stats));
        let mut kind = ItemKind { stats: usual, stat_names, name, items, refills };
        for (key, item) in &mut spec.items {
            let path = path.key("list").key(key);
            if cx.has_enough_faults() {
                break;
            } else if let Some(other) = all.get(key).filter(|other| **other != kind.name) {
                let message = format!("`{other}` has an item called `{key}` too");
                cx.key_fault(
                    &path,
                    Problem::new(message).with_help("a line could mean either, so rename one"),
                );
                continue;
            }
            let Some(name) = cx.declare(&path, "an item", &kind.items) else { continue };
            let own_stats = own_stats(cx, types, &kind.stats, &path, item);
            let brought = WrittenEffects {
                path: path.clone(),
                carrier: Arc::clone(&kind.name),
                penalties: take(&mut item.penalties),
                hooks: take(&mut item.hooks.all),
                immune: take(&mut item.immune),
                unless: item.unless.take(),
            };
            let (help, effects) = (item.help.clone(), brought.keep(effects));
            all.insert(&name, Arc::clone(&kind.name));
            let usual_stats = Arc::clone(&kind.stats);
            let item = Item { name, help, usual_stats, own_stats, effects, path };
            kind.items.insert(&item.name.clone(), item);
        }
        for stat in kind.stats.iter().chain(kind.items.iter().flat_map(|item| &item.own_stats)) {
            kind.refills.extend(stat.refills.iter().cloned());
            kind.stat_names.insert(&stat.name, ());
        }
        kinds.insert(&kind.name.clone(), Arc::new(kind));
    }
    kinds
}

/// Those that an item declares, which hide any namesakes that another file gives its kind, and those that it gives values for.
fn own_stats(
    cx: &mut BuildContext,
    types: FieldTypes,
    usual: &Named<Field>,
    path: &KeyPath,
    item: &ItemSpec,
) -> Vec<Field> {
    let (mut own, mut new_ids) = (Named::default(), (usual.len()..).map(FieldId));
    for stat in stats(cx, types, path, &item.stats).into_items() {
        let id = usual.get(&stat.name).map(|it| it.id).or_else(|| new_ids.next());
        own.insert(&stat.name.clone(), Field { id: id.unwrap_or(stat.id), ..stat });
    }
    for (key, node) in &item.values {
        let declared = own.get(key).or_else(|| usual.get(key));
        if let Some(stat) = declared.and_then(|it| own_stat(cx, types, it, &path.key(key), node)) {
            own.insert(key, stat);
        }
    }
    own.into_items().collect()
}

/// Those of the kind or the item at `owner`.
fn stats(
    cx: &mut BuildContext,
    types: FieldTypes,
    owner: &KeyPath,
    written: &Entries<FieldSpec>,
) -> Named<Field> {
    let list = owner.key("stats");
    if written.len() > MOST_STATS {
        cx.key_fault(&list, Problem::new("an item, or a kind of item, may declare 100 stats"));
        return Named::default();
    }
    let stats = types.stats(cx, &list, written);
    for stat in stats.iter() {
        if matches!(stat.kind, Kind::Character | Kind::Characters)
            || matches!(stat.form, Form::Cards(..))
        {
            let problem = Problem::new("an item's stat cannot hold characters or cards");
            let help = "keep those in a character's stat; to mark a foe, give them an item";
            cx.fault(&stat.path.key("type"), problem.with_help(help));
        }
    }
    stats
}

/// A stat, as an item writes it otherwise: as a value, or with keys of its own.
fn own_stat(
    cx: &mut BuildContext,
    types: FieldTypes,
    of_kind: &Field,
    path: &KeyPath,
    written: &Node,
) -> Option<Field> {
    let spec = match written {
        Node::Null => return None,
        Node::Map(_) if of_kind.kind != Kind::Map => shape(written, path.clone(), &mut cx.findings),
        value => FieldSpec { default: Some(value.clone()), ..FieldSpec::default() },
    };
    if spec.kind.is_some() || spec.deck.is_some() {
        let problem = Problem::new("this stat has its `type` from its kind");
        cx.key_fault(path, problem.with_help("for another, declare it under this item's `stats`"));
    }
    Some(types.amended(cx, of_kind, path, &spec))
}

/// `lookup` and `choices` take the name of a table or of a kind, so none may be both.
pub(super) fn check_tables<'a>(
    cx: &mut BuildContext,
    kinds: &Named<Arc<ItemKind>>,
    tables: impl Iterator<Item = &'a String>,
) {
    for (key, kind) in tables.filter_map(|key| Some((key, &kinds.get(key)?.name))) {
        let help = format!(
            "rename the table, or write its rows as items, in `items: {{ {kind}: {{ list: ... }} }}`"
        );
        let problem = Problem::new(format!("`{kind}` is both a table and a kind of item"));
        cx.key_fault(&Section::Tables.entry(key), problem.with_help(help));
    }
}

/// Every item by its name, which no condition may have too, since both are given by name.
pub(super) fn index(cx: &mut BuildContext, fields: &Named<Field>) -> Named<ItemId> {
    let mut all = Named::default();
    for (list, kind) in fields.iter().filter_map(|field| Some((field.id, field.item_kind()?))) {
        for (position, Item { name, path, .. }) in kind.items.iter().enumerate() {
            if fields.get(name).is_some_and(|field| field.role == Role::Condition) {
                let problem = Problem::new(format!("`{name}` is both a condition and an item"));
                cx.key_fault(path, problem.with_help("`give` could mean either, so rename one"));
            }
            all.insert(name, ItemId { field: list, position });
        }
    }
    all
}

/// The items that can be used, each as the skill that it is.
pub(super) fn skills(
    written: &mut Entries<KindSpec>,
    all: &Named<ItemId>,
    fields: &Named<Field>,
) -> Vec<WrittenSkill> {
    let usable = |(key, spec): (String, ItemSpec)| {
        let (spec, id) = (spec.into_skill()?, *all.get(&key)?);
        let path = fields[id.field].item_kind()?.items[id.position].path.clone();
        Some(WrittenSkill { path, spec, settings: Named::default(), item: Some(id) })
    };
    written.values_mut().flat_map(|kind| take(&mut kind.items)).filter_map(usable).collect()
}
