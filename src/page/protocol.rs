//! What a [`Session`](super::Session) is given, and what it gives back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Block, Bundle, Chart, Headline, PendingQuery, RulesOutline, Synced, ToBlocks, View};
use crate::game::{HouseRule, Standing};
use crate::problem::Problems;
use crate::report::screen::safe;

/// Why a call failed.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CallError(pub Vec<Block>);

impl<T: Into<Problems>> From<T> for CallError {
    fn from(problems: T) -> Self {
        Self(problems.into().blocks())
    }
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameSetup {
    pub rules: Bundle,
    /// The last that loaded, which stand in if these do not.
    pub good: Option<Bundle>,
    /// Those from before the edit, for `compare previous`.
    pub baseline: Option<Bundle>,
    pub game: Option<StoredGame>,
    pub seed: u32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StoredGame {
    pub name: String,
    pub text: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LoadReport {
    pub outline: RulesOutline,
    pub notices: Vec<Block>,
    /// What is wrong with the rules, or is doubtful in them.
    pub problems: Vec<Block>,
    pub is_broken: bool,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LineResult {
    pub blocks: Vec<Block>,
    pub query: Option<PendingQuery>,
    pub chart: Option<Chart>,
    /// If it has changed.
    pub game: Option<StoredGame>,
    /// Files for the user to keep or, where there is an `edit`, that join the pack.
    pub files: BTreeMap<String, String>,
    pub new_pack: Option<Bundle>,
    /// The file to open.
    pub edit: Option<String>,
    /// The rules now in play, if they are others, as a [`Bundle`] names them.
    pub swapped_to: Option<String>,
    pub lists_games: bool,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OddsQuestion {
    pub line: String,
    /// Whether to answer under the rules from before the edit too.
    pub with_baseline: bool,

    pub view: Option<View>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OddsAnswer {
    pub blocks: Vec<Block>,
    pub chart: Option<Chart>,
    pub headline: Headline,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    Svg,
    Csv,
    Markdown,
}

/// A house rule that is on, or could be.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HouseRuleSwitch {
    /// What follows `+` or `-` in the line that switches it.
    pub name: String,
    /// Its path or its built-in name, which stays the same as others come and go.
    pub ruleset: String,
    pub title: String,
    pub summary: Option<String>,
    pub is_on: bool,
    /// Why it cannot be switched as things stand.
    pub hindrance: Option<String>,
}

impl From<HouseRule> for HouseRuleSwitch {
    fn from(HouseRule { name, file, title, summary, standing }: HouseRule) -> Self {
        let hindrance = match &standing {
            Standing::On | Standing::Off => None,
            Standing::Needed(user) => Some(format!("`{user}` needs it")),
            Standing::Barred(problem) => Some(problem.to_string()),
        };
        let (summary, hindrance) = (summary.map(safe), hindrance.map(safe));
        Self {
            name,
            ruleset: file.path_or_name(),
            title: safe(title),
            summary,
            is_on: standing.is_on(),
            hindrance,
        }
    }
}

/// The word that is being typed, and what it could become.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WordCompletion {
    pub begun: String,
    pub words: Vec<String>,
}

/// What [`Bundle::read`] gives.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImportedPack {
    pub bundle: Bundle,
    pub left_out: Vec<String>,
}

/// What [`Bundle::sync`] gives.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SyncResult {
    pub rules: Bundle,
    pub texts: BTreeMap<String, String>,
    pub warnings: Vec<Block>,
}

impl From<Synced> for SyncResult {
    fn from(Synced { rules, texts, warnings }: Synced) -> Self {
        Self { rules, texts, warnings: warnings.iter().flat_map(ToBlocks::blocks).collect() }
    }
}
