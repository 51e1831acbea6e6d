//! What a line did, as it is shown.

use crate::problem::Problem;
use crate::sandbox::{Event, Sandbox};
use crate::step::{Change, changes};
use crate::world::{Name, Values, World};

#[derive(Debug, Default)]
pub(crate) struct Played {
    /// Who used a skill.
    pub actor: Option<Name>,
    pub events: Vec<Event>,
    /// How many of the events a question has already shown.
    pub shown: usize,
    pub results: Values,
    /// The other actions that it set off, each as a line, with their results.
    pub triggered: Vec<(String, Values)>,
    pub changes: Vec<Change>,
    pub joined: Vec<Name>,
    pub left: Vec<Name>,
    /// The round before and after.
    pub rounds: (Option<u32>, Option<u32>),
}

impl Played {
    pub(super) fn between(
        sandbox: &Sandbox,
        before: &World,
        after: &World,
    ) -> Result<Self, Problem> {
        let only_in = |one: &World, other: &World| {
            one.names().filter(|name| !other.has(name)).cloned().collect()
        };
        let same_cast = before.names().eq(after.names());
        Ok(Self {
            changes: changes(sandbox, before, after)?,
            joined: if same_cast { Vec::new() } else { only_in(after, before) },
            left: if same_cast { Vec::new() } else { only_in(before, after) },
            rounds: (before.round, after.round),
            ..Self::default()
        })
    }
}
