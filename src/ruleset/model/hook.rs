//! Scripts that run by themselves, and what sets each off.

use std::sync::Arc;

use super::{FormulaId, ScriptId};
use crate::spelling::fold;
use crate::yaml::KeyPath;

#[derive(Clone, Debug)]
pub(crate) struct Hook {
    pub name: Arc<str>,
    pub trigger: Trigger,
    /// It runs only while this holds.
    pub condition: Option<FormulaId>,
    /// The folded names of the rolls that it is for, unless it is for all.
    pub roll_names: Vec<String>,
    pub order: i64,
    pub script: ScriptId,
    pub function: String,
    pub help: Option<String>,
    pub path: KeyPath,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Trigger {
    Round,
    RoundEnd,
    Turn,
    TurnEnd,
    Action { skill: Option<Arc<str>>, result: Option<String> },
    Change { field: Arc<str>, shared: bool },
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
pub(crate) const BUILT_IN_WHENS: [&str; 8] =
    ["round", "round_end", "turn", "turn_end", "action", "change", "roll", "check"];

impl Hook {
    pub fn moment(&self) -> Option<&Moment> {
        if let Trigger::Value(moment) = &self.trigger { Some(moment) } else { None }
    }

    pub fn is_for_roll(&self, name: &str) -> bool {
        self.roll_names.is_empty() || self.roll_names.contains(&fold(name))
    }

    /// Its name, as the cause of a change.
    pub fn reason(&self) -> String {
        self.name.replace('_', " ")
    }
}
