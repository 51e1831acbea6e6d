//! How the world was earlier in a step, kept as the old values of what has changed.

use std::collections::BTreeMap;
use std::hash::Hash;

use super::held_cards::CardMoves;
use crate::ruleset::{Ruleset, Trigger};
use crate::world::{FieldId, Owner, Slot, Value};

pub(crate) type OldValues = BTreeMap<Slot, Option<Value>>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Past {
    /// Since hooks were last told, and only as far as a `change` hook could notice.
    pub unheard: OldValues,
    /// Since the step began, if that is kept.
    pub of_step: Option<OldValues>,
    /// Whether the step has written anything that `of_step` lacks.
    pub is_incomplete: bool,
    pub card_moves: CardMoves,
}

/// The changes that the ruleset's hooks could notice.
pub(crate) enum HookScope {
    /// Those to these fields, each with whether it is the game's.
    Fields(Vec<(FieldId, bool)>),
    /// A hook is on a formula or a penalised field, which anything may move.
    Everything,
}

impl HookScope {
    pub fn of(ruleset: &Ruleset) -> Self {
        let mut fields = Vec::new();
        for hook in ruleset.hooks.iter() {
            let Trigger::Change { field, shared } = &hook.trigger else { continue };
            match (if *shared { &ruleset.shared } else { &ruleset.fields }).get(field) {
                Some(field) if field.follows_others() => return Self::Everything,
                field => fields.extend(field.map(|field| (field.id, *shared))),
            }
        }
        Self::Fields(fields)
    }

    pub fn covers(&self, slot: &Slot) -> bool {
        match (self, slot) {
            (Self::Everything, _) => true,
            (Self::Fields(_), Slot::Round) => false,
            (Self::Fields(all), Slot::Field(owner, id)) => {
                all.contains(&(*id, *owner == Owner::Game))
            }
        }
    }
}
