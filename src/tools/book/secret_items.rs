//! Keeps secret items out of what the book works out from the sample characters.

use crate::game::Fitted;
use crate::problem::Problem;
use crate::ruleset::{Item, Ruleset, Start, StoredCopy, copies_in};
use crate::sandbox::Write;
use crate::vm::Runtime;
use crate::world::{FieldId, Owner, Value, World};

/// The characters as if they had been made with no item that any of these rules keep secret.
pub(super) fn without_secret_items(
    state: Fitted,
    runtime: &Runtime,
    keepers: &[&Ruleset],
) -> Result<Fitted, Problem> {
    let is_open = |entry: &&Value| {
        StoredCopy::read(entry)
            .is_none_or(|copy| !keepers.iter().any(|it| it.names_secret_item(copy.name)))
    };
    let mut writes = Vec::new();
    for owner in state.world.names().cloned().map(Owner::Character) {
        for (list, _) in runtime.ruleset().item_kinds() {
            let all = copies_in(state.world.get(&owner, list.id));
            if !all.iter().all(|entry| is_open(&entry)) {
                let value = list.stored(Value::List(all.iter().filter(is_open).cloned().collect()));
                writes.push(Write { owner: owner.clone(), field: list.id, value });
            }
        }
    }
    match writes.is_empty() {
        true => Ok(state),
        false => {
            Ok(Fitted { world: state.made_with(runtime, &writes, &Default::default())?, ..state })
        }
    }
}

/// Whether a list has an item that is secret, or that has a secret stat which could add to a roll.
pub(super) fn has_secret(ruleset: &Ruleset, world: &World, owner: &Owner, list: FieldId) -> bool {
    let kind = ruleset.kind_in(list);
    let has_secret_stat = |item: &Item, copy: StoredCopy<'_>| {
        item.stats().filter(|stat| ruleset.is_secret_stat(item, stat)).any(|stat| {
            let value = copy.get(stat).or(match &stat.start {
                Start::Default(value) => Some(value),
                _ => None,
            });
            !matches!(value, Some(Value::Number(0) | Value::Boolean(false)))
        })
    };
    kind.held(copies_in(world.get(owner, list))).any(|(_, position, copy)| {
        ruleset.is_secret_item(&kind.items[position])
            || has_secret_stat(&kind.items[position], copy)
    })
}
