//! Skills and their actions.

use std::sync::Arc;

use super::{Accepts, Field, FormulaId, ItemId, Named, Ruleset, ScriptId, SkillOption, TARGET};
use crate::problem::{Problem, nearest, unknown};
use crate::spelling::fold;
use crate::world::{FieldId, Value};
use crate::yaml::KeyPath;

/// The action used when a line names none.
pub(crate) const MAIN: &str = "main";

#[derive(Clone, Debug)]
pub(crate) struct Skill {
    pub name: Arc<str>,
    pub help: Option<String>,
    /// That of every action which has no `do` of its own.
    pub script: ScriptId,
    /// The item that it is, which only its holders can use.
    pub item: Option<ItemId>,
    pub settings: Named<Value>,
    /// The ruleset's options that it takes, and its own.
    pub options: Named<Arc<SkillOption>>,
    pub actions: Named<Action>,
    pub path: KeyPath,
}

#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub name: Arc<str>,
    pub script: ScriptId,
    pub function: String,
    pub help: Option<String>,
    pub costs: Vec<ActionCost>,
    /// While this holds for an actor, they pay none of the costs.
    pub free_if: Option<FormulaId>,
    pub options: Named<Arc<SkillOption>>,
    /// The asks in the hooks of conditions and items, which any line can answer. All actions share one list.
    pub carried_asks: Arc<Named<Arc<SkillOption>>>,
    /// Where it is declared. A `main` that is only assumed has no path.
    pub path: Option<KeyPath>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ActionCost {
    pub source: CostSource,
    pub amount: i64,
}

/// What a cost is taken from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum CostSource {
    PerRound(FieldId),
    /// One of the actor's.
    Stat(FieldId),
    /// One of the stats of the copy that is used.
    ItemStat(ItemId, FieldId),
}

impl CostSource {
    pub fn field(self, ruleset: &Ruleset) -> &Field {
        match self {
            Self::PerRound(id) | Self::Stat(id) => &ruleset.fields[id],
            Self::ItemStat(item, id) => ruleset.item(item).stat_at(id),
        }
    }
}

impl Action {
    /// One of its own options, or else the answer to an ask that something carried may put.
    pub fn option(&self, name: &str) -> Option<&Arc<SkillOption>> {
        self.options.get(name).or_else(|| self.carried_asks.get(name))
    }

    /// Whether it has this option, as a list of characters.
    pub fn takes_group(&self, name: &str) -> bool {
        self.options.get(name).is_some_and(|option| matches!(option.accepts, Accepts::Characters))
    }
}

impl Skill {
    /// The words that run an action, after the character's name.
    pub fn words(&self, action: &Action) -> String {
        match &*action.name {
            MAIN => self.name.to_string(),
            name => format!("{} {name}", self.name),
        }
    }

    pub fn option<'a>(&self, action: &'a Action, typed: &str) -> Result<&'a SkillOption, Problem> {
        if let Some(option) = action.option(typed) {
            return Ok(option);
        }
        let message = match fold(typed).as_str() {
            TARGET => format!("`{}` is not done against anyone", self.words(action)),
            _ => format!("`{}` has no option `{typed:.60}`", self.words(action)),
        };
        let chooser = action.options.iter().find(|option| {
            matches!(&option.accepts, Accepts::Choice(choices) if choices.get(typed).is_some())
        });
        let other = self.actions.iter().find(|other| other.options.get(typed).is_some());
        let help = match (chooser, other) {
            (Some(option), _) => format!("did you mean `{}={typed}`?", option.name),
            (None, Some(other)) => format!("that is for `{}`", self.words(other)),
            (None, None) if fold(typed) == TARGET => "leave out `vs`".to_owned(),
            (None, None) => {
                let actions =
                    self.actions.names().filter(|it| &*action.name == MAIN && *it != MAIN);
                return Err(unknown(
                    message,
                    typed,
                    action
                        .options
                        .names()
                        .chain(actions)
                        .chain(nearest(typed, action.carried_asks.names())),
                ));
            }
        };
        Err(Problem::new(message).with_help(help))
    }
}
