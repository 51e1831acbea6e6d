//! A character's fields as they now read.

use std::sync::Arc;

use crate::problem::Problem;
use crate::ruleset::{Role, Start};
use crate::sandbox::{Modifier, Sandbox};
use crate::world::{Owner, Value, Values, World};

#[derive(Debug)]
pub(crate) struct Sheet {
    pub owner: Owner,
    pub in_rounds: bool,
    pub entries: Vec<Entry>,
    /// Values that the ruleset has no field for.
    pub aside: Values,
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub name: Arc<str>,
    pub role: Role,
    pub hidden: bool,
    pub value: Value,
    pub penalties: Vec<Modifier>,
    /// Whether a value set by hand stands in for its formula.
    pub overridden: bool,
}

pub(super) fn sheet(sandbox: &Sandbox, world: &World, owner: &Owner) -> Result<Sheet, Problem> {
    let mut aside = world.values(owner).cloned().unwrap_or_default();
    let entries = sandbox.read(world, |run| {
        let entries = run.ruleset().fields_of(owner).iter().map(|field| {
            let stored = run.stored(owner, field).and_then(|_| aside.remove(&field.name));
            Ok(Entry {
                name: Arc::clone(&field.name),
                role: field.role,
                hidden: field.hidden,
                value: run.read(owner, field)?,
                penalties: run.penalties(owner, field)?,
                overridden: stored.is_some() && matches!(field.start, Start::Derived(_)),
            })
        });
        entries.collect()
    })?;
    Ok(Sheet { owner: owner.clone(), in_rounds: world.round.is_some(), entries, aside })
}

impl Sheet {
    /// The sheet with just one field, which is shown whatever its value.
    pub(super) fn only(mut self, position: usize) -> Self {
        let entry = self.entries.swap_remove(position);
        let entries = vec![Entry { role: Role::Stat, hidden: false, ..entry }];
        Self { entries, aside: Values::new(), ..self }
    }
}
