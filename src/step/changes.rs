//! How fields differ between two worlds, as a sheet would show them.

use std::sync::Arc;

use crate::problem::Problem;
use crate::ruleset::{Role, Start};
use crate::sandbox::Sandbox;
use crate::world::{Owner, Value, World};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    pub owner: Owner,
    pub field: Arc<str>,
    pub role: Role,
    pub hidden: bool,
    /// Whether it was written, as opposed to following from a formula or a penalty.
    pub written: bool,
    pub from: Value,
    pub to: Value,
}

/// The owners whose fields may read differently in `after`.
pub(super) fn affected(outward: bool, before: &World, after: &World) -> Vec<Owner> {
    let changed = after.changed_since(before);
    if outward && !changed.is_empty() { after.owners().collect() } else { changed }
}

/// Covers the owners who are in both worlds.
pub(crate) fn changes(
    sandbox: &Sandbox,
    before: &World,
    after: &World,
) -> Result<Vec<Change>, Problem> {
    let mut changes = Vec::new();
    let owners = affected(sandbox.formulas_look_outward(), before, after);
    sandbox.read_each(after, owners, |run, owner| {
        let (Some(old), Some(new)) = (before.values(&owner), after.values(&owner)) else {
            return Ok(());
        };
        for field in run.ruleset().fields_of(&owner).iter() {
            let written = old.get(&field.name) != new.get(&field.name);
            let follows = matches!(field.start, Start::Derived(_)) || !field.penalties.is_empty();
            if !written && !follows {
                continue;
            }
            // A formula that fails for the old values must not block the command that mends them.
            let from = run.read_in(before, &owner, field).unwrap_or_default();
            let to = run.read(&owner, field)?;
            if from != to {
                changes.push(Change {
                    owner: owner.clone(),
                    field: Arc::clone(&field.name),
                    role: field.role,
                    hidden: field.hidden,
                    written,
                    from,
                    to,
                });
            }
        }
        Ok(())
    })?;
    Ok(changes)
}
