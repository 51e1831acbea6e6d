//! Scripts that run by themselves, and what sets each off.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{EffectsId, FormulaId, Period, ScriptId};
use crate::world::FieldId;

use crate::yaml::KeyPath;

#[derive(Clone, Debug)]
pub(crate) struct Hook {
    /// Its own, or that of the condition, the item or the kind that brings it.
    pub name: Arc<str>,
    pub trigger: Trigger,
    /// What brings it, unless it is the ruleset's own.
    pub carrier: Option<Carrier>,
    /// It runs only while this holds.
    pub condition: Option<FormulaId>,
    /// The folded names of the rolls that it is for, unless it is for all.
    pub roll_names: Vec<String>,
    /// The skill, and the result, that an action must have for it.
    pub skill: Option<Arc<str>>,
    pub result: Option<String>,
    pub order: i64,
    pub script: ScriptId,
    pub function: String,
    pub help: Option<String>,
    pub path: KeyPath,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Carrier {
    /// A condition, or the list of a kind of item.
    pub field: FieldId,
    pub effects: EffectsId,
    pub whose: Whose,
}

/// Whose doings a hook that someone carries is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Whose {
    /// The holder's.
    #[default]
    Own,
    /// Those whose target is the holder.
    Against,
    /// Anyone's.
    Any,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Trigger {
    /// The start of one.
    Period(Period),
    RoundEnd,
    Turn,
    TurnEnd,
    Action,
    Change {
        field: FieldId,
        shared: bool,
    },
    /// Of what brings the hook.
    Gained,
    Lost,
    Value(Moment),
}

/// A point in the middle of an action, at which hooks may change a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Moment {
    Roll,
    Check,
    /// A call to `adjust`, by its folded word.
    Adjust(Arc<str>),
}

/// The words for `when` that are not left to scripts to adjust.
pub(crate) const BUILT_IN_WHENS: [&str; 10] = [
    "round",
    "round_end",
    "turn",
    "turn_end",
    "action",
    "change",
    "gained",
    "lost",
    "roll",
    "check",
];

impl Hook {
    pub fn moment(&self) -> Option<&Moment> {
        if let Trigger::Value(moment) = &self.trigger { Some(moment) } else { None }
    }

    /// `name` is folded.
    pub fn is_for_roll(&self, name: &str) -> bool {
        self.roll_names.is_empty() || self.roll_names.iter().any(|own| own == name)
    }
}

/// What may have a hook on one trigger. An item is never here, but only the list of its kind, so
/// one that nobody holds is never looked at.
#[derive(Clone, Debug, Default)]
pub(crate) struct Subscribers {
    /// The positions of the ruleset's own hooks.
    pub own: Vec<usize>,
    pub carriers: Vec<(FieldId, Whose)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct HookIndex {
    by_trigger: FxHashMap<Trigger, Subscribers>,
    /// The fields whose changes some hook is on, each with whether it is the game's.
    pub watched: Vec<(FieldId, bool)>,
}

impl HookIndex {
    pub(in crate::ruleset) fn of(hooks: &[Hook]) -> Self {
        let mut index = Self::default();
        for (position, hook) in hooks.iter().enumerate() {
            let watched = match hook.trigger {
                Trigger::Change { field, shared } => Some((field, shared)),
                Trigger::Gained | Trigger::Lost => hook.carrier.map(|it| (it.field, false)),
                _ => None,
            };
            index.watched.extend(watched.filter(|it| !index.watched.contains(it)));
            let Subscribers { own, carriers } =
                index.by_trigger.entry(hook.trigger.clone()).or_default();
            match hook.carrier.map(|it| (it.field, it.whose)) {
                None => own.push(position),
                Some(carrier) => carriers.extend((!carriers.contains(&carrier)).then_some(carrier)),
            }
        }
        index
    }

    pub fn on(&self, trigger: &Trigger) -> Option<&Subscribers> {
        self.by_trigger.get(trigger)
    }
}
