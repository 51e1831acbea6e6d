//! How fields differ between two worlds, as a sheet would show them.

use std::sync::Arc;

use crate::problem::Problem;
use crate::ruleset::Role;
use crate::sandbox::{Sandbox, Watch};
use crate::world::{FieldId, Owner, Value, World};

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
    /// Its new value before penalties, where that was written and they make a difference.
    pub base: Option<Value>,
}

/// Covers the owners who are in both worlds.
pub(crate) fn changes(
    sandbox: &Sandbox,
    before: &World,
    after: &World,
) -> Result<Vec<Change>, Problem> {
    let mut changes = Vec::new();
    let owners = sandbox.read(after, |run| {
        run.dependents().affected(run.fields(), Watch::Sheets, [before, after])
    })?;
    sandbox.read_each(after, owners, |run, owner| {
        let (Some(old), Some(new)) = (before.stored(&owner), after.stored(&owner)) else {
            return Ok(());
        };
        let is_written = |id: &FieldId| old.get(*id) != new.get(*id);
        let written = old.iter().chain(new.iter()).map(|(id, _)| id).filter(is_written);
        let followers = run.dependents().followers(Watch::Sheets, &owner);
        let mut ids: Vec<FieldId> = written.chain(followers.iter().copied()).collect();
        ids.sort_unstable();
        ids.dedup();
        let fields = ids.into_iter().map(|id| &run.ruleset().fields_of(&owner)[id]);
        for field in fields.filter(|field| field.role != Role::Bookkeeping) {
            // A formula that fails for the old values must not block the command that mends them.
            let from = run.fields().read_in(before, &owner, field).unwrap_or_default();
            let to = run.fields().read(&owner, field)?;
            let base = (field.may_be_penalised() && is_written(&field.id))
                .then(|| run.fields().base(&owner, field));
            let base = base.transpose()?.filter(|base| *base != to);
            if from != to || base.is_some() {
                let (role, hidden, written) = (field.role, field.hidden, is_written(&field.id));
                let (owner, field) = (owner.clone(), Arc::clone(&field.name));
                changes.push(Change { owner, field, role, hidden, written, from, to, base });
            }
        }
        Ok(())
    })?;
    Ok(changes)
}
