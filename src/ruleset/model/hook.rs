//! Scripts that run by themselves, and what sets each off.

use std::sync::Arc;

use super::ScriptId;
use crate::yaml::KeyPath;

#[derive(Clone, Debug)]
pub(crate) struct Hook {
    pub name: Arc<str>,
    pub trigger: Trigger,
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
}
