//! The options that a line can give an action.

use std::sync::Arc;

use super::{ItemKind, Named, as_dice, find_character};
use crate::dice::NamedDice;
use crate::problem::{Problem, listing};
use crate::spelling::{script_name, switch, whole};
use crate::world::{Kind, Value, World};
use crate::yaml::{KeyPath, unpadded, whole_number_help};

/// The option that `vs` fills.
pub(crate) const TARGET: &str = "target";
/// Where an action takes these as lists of characters, `vs` can name a group, and a group acts as one.
pub(crate) const TARGETS: &str = "targets";
pub(crate) const ACTORS: &str = "actors";

#[derive(Clone, Debug)]
pub(crate) struct SkillOption {
    pub name: Arc<str>,
    pub accepts: Accepts,
    pub default: Value,
    /// A typical value, for trying the action with no line to go on.
    pub example: Option<Value>,
    pub required: bool,
    pub help: Option<String>,
    /// Where it is declared, unless only a script implies it.
    pub path: Option<KeyPath>,
}

#[derive(Clone, Debug)]
pub(crate) enum Accepts {
    Switch {
        modifier: i64,
    },
    Number {
        /// The modifier for each point.
        modifier: i64,
        min: Option<i64>,
        max: Option<i64>,
    },
    /// Words, each with its modifier.
    Choice(Arc<Named<i64>>),
    Text,
    /// Text that is notation.
    Dice(Arc<NamedDice>),
    Character,
    Characters,
    /// One of the actor's copies of this kind, as text such as `torch2`.
    Item(Arc<ItemKind>),
    /// The answer to an `ask` whose default, and so whose kind, is known only when it is asked.
    Answer,
}

impl SkillOption {
    /// An option that a script uses, and the YAML does not declare.
    pub fn implied(name: &str, accepts: Accepts) -> Self {
        Self {
            name: script_name(name).into(),
            default: match accepts {
                Accepts::Switch { .. } => Value::Boolean(false),
                Accepts::Characters => Value::names([]),
                _ => Value::Nothing,
            },
            accepts,
            example: None,
            required: false,
            help: None,
            path: None,
        }
    }

    pub fn is_implied(&self) -> bool {
        self.path.is_none()
    }

    /// Whether it is there only to answer an `ask`.
    pub fn is_decision(&self) -> bool {
        self.is_implied() && ![TARGET, TARGETS, ACTORS].contains(&&*self.name)
    }

    /// An implied option that accepts values of the same kind as `example`.
    pub fn like(name: &str, example: &Value) -> Option<Self> {
        let (modifier, min, max) = (0, None, None);
        let accepts = match example {
            Value::Boolean(_) => Accepts::Switch { modifier },
            Value::Number(_) => Accepts::Number { modifier, min, max },
            Value::Text(_) => Accepts::Text,
            Value::Character(_) => Accepts::Character,
            Value::Nothing | Value::List(_) | Value::Map(_) => return None,
        };
        Some(Self::implied(name, accepts))
    }

    /// An implied option that accepts these words or numbers.
    pub fn among(name: &str, values: &[Value]) -> Self {
        let mut choices = Named::default();
        values.iter().for_each(|value| choices.insert(&value.to_string(), 0));
        let reads_back = choices.names().map(choice_value).eq(values.iter().cloned());
        let accepts = if reads_back { Accepts::Choice(Arc::new(choices)) } else { Accepts::Answer };
        Self::implied(name, accepts)
    }

    /// An implied choice that takes the answers to another ask of its name too, unless it does already.
    pub fn widened(&self, other: &Self) -> Option<Self> {
        let Accepts::Choice(own) = &self.accepts else { return None };
        let Accepts::Choice(more) = &other.accepts else {
            return Some(Self { accepts: Accepts::Answer, ..self.clone() });
        };
        more.names().find(|name| own.get(name).is_none())?;
        let mut all = Named::clone(own);
        more.names().for_each(|name| all.insert(name, 0));
        Some(Self { accepts: Accepts::Choice(Arc::new(all)), ..self.clone() })
    }

    /// Reads the text after `name=`.
    pub fn read_typed(&self, typed: &str, world: &World) -> Result<Value, Problem> {
        let value = match &self.accepts {
            Accepts::Switch { .. } => switch(typed).map(Value::Boolean),
            Accepts::Number { .. } => whole(typed).map(Value::Number),
            Accepts::Character => Some(Value::Character(find_character(typed, world)?.clone())),
            Accepts::Characters => {
                let names = typed.split(',').map(|name| find_character(name, world).cloned());
                Some(Value::names(names.collect::<Result<Vec<_>, _>>()?))
            }
            Accepts::Choice(_)
            | Accepts::Text
            | Accepts::Dice(_)
            | Accepts::Item(_)
            | Accepts::Answer => None,
        };
        self.admit(value.unwrap_or_else(|| Value::text(typed)))
    }

    /// Checks a value, and spells a choice as it was declared.
    pub fn admit(&self, value: Value) -> Result<Value, Problem> {
        let name = &self.name;
        match (&self.accepts, &value) {
            (Accepts::Switch { .. }, Value::Boolean(_))
            | (Accepts::Text, Value::Text(_))
            | (Accepts::Answer, _)
            | (Accepts::Character, Value::Character(_)) => Ok(value),
            (Accepts::Characters, Value::Character(name)) => Ok(Value::names([name.clone()])),
            (Accepts::Characters, list) if Kind::Characters.admits(list) => Ok(value),
            (Accepts::Number { min, max, .. }, Value::Number(number))
                if (min.unwrap_or(i64::MIN)..=max.unwrap_or(i64::MAX)).contains(number) =>
            {
                Ok(value)
            }
            (Accepts::Dice(named), Value::Text(_) | Value::Number(_)) => as_dice(value, named),
            (Accepts::Item(kind), Value::Text(typed)) => {
                let (position, ordinal) = kind.find_copy(typed)?;
                Ok(Value::text(&kind.copy_name(&kind.items[position], ordinal)))
            }
            (Accepts::Choice(choices), Value::Text(_) | Value::Number(_)) => {
                let typed = value.to_string();
                let choice = position_among(choices, &typed).and_then(|at| choices.names().nth(at));
                let message = || format!("`{typed:.40}` is not a choice for `{name}`");
                let choice = choice.ok_or_else(|| choices.unknown(message(), &typed))?;
                Ok(choice_value(choice))
            }
            (accepts, _) => {
                let message = format!("`{name}` takes {}, not `{value:.40}`", self.accepted());
                Err(match (accepts, &value) {
                    (Accepts::Number { .. }, Value::Text(text)) if whole(text).is_none() => {
                        Problem::new(message).with_help(whole_number_help(text))
                    }
                    _ => Problem::new(message),
                })
            }
        }
    }

    /// What it accepts, for a sentence.
    pub fn accepted(&self) -> String {
        match &self.accepts {
            Accepts::Switch { .. } => "yes or no".to_owned(),
            Accepts::Number { min, max, .. } => match (min, max) {
                (Some(min), Some(max)) => format!("a whole number from {min} to {max}"),
                (Some(min), None) => format!("a whole number of at least {min}"),
                (None, Some(max)) => format!("a whole number of at most {max}"),
                (None, None) => "a whole number".to_owned(),
            },
            Accepts::Choice(choices) => listing(choices.names()),
            Accepts::Text => "text".to_owned(),
            Accepts::Dice(_) => "dice such as `2d6+1`".to_owned(),
            Accepts::Item(kind) => format!("an item from their {}", kind.name.replace('_', " ")),
            Accepts::Answer => "your answer".to_owned(),
            Accepts::Character => "a character".to_owned(),
            Accepts::Characters => "a group of characters".to_owned(),
        }
    }

    /// How a line gives it.
    pub fn usage(&self) -> String {
        let name = &self.name;
        match &self.accepts {
            Accepts::Switch { .. } => name.to_string(),
            Accepts::Number { .. } => format!("{name}=N"),
            Accepts::Choice(_) => format!("{name}=CHOICE"),
            Accepts::Text => format!("{name}=TEXT"),
            Accepts::Dice(_) => format!("{name}=DICE"),
            Accepts::Item(_) => format!("{name}=ITEM"),
            Accepts::Answer => format!("{name}=ANSWER"),
            Accepts::Character if &**name == TARGET => "vs WHOM".to_owned(),
            Accepts::Character => format!("{name}=WHOM"),
            Accepts::Characters if &**name == TARGETS => "vs GROUP".to_owned(),
            Accepts::Characters if &**name == ACTORS => "GROUP in place of WHO".to_owned(),
            Accepts::Characters => format!("{name}=GROUP"),
        }
    }

    /// Every value that it can take, where those can be listed.
    pub fn every_value(&self, world: &World) -> Option<Vec<Value>> {
        match &self.accepts {
            Accepts::Switch { .. } => Some(vec![Value::Boolean(false), Value::Boolean(true)]),
            Accepts::Choice(choices) => Some(choices.names().map(choice_value).collect()),
            Accepts::Character => Some(world.names().cloned().map(Value::Character).collect()),
            Accepts::Number { .. }
            | Accepts::Text
            | Accepts::Dice(_)
            | Accepts::Characters
            | Accepts::Item(_)
            | Accepts::Answer => None,
        }
    }

    /// What `value` adds to a roll, and why, unless that is nothing.
    pub fn modifier(&self, value: &Value) -> Option<(i64, String)> {
        let name = &self.name;
        let (amount, choice) = match (&self.accepts, value) {
            (Accepts::Switch { modifier }, Value::Boolean(true)) => (*modifier, None),
            (Accepts::Number { modifier, .. }, Value::Number(points)) => {
                (modifier.saturating_mul(*points), None)
            }
            (Accepts::Choice(choices), choice) => {
                (choices[position_among(choices, &choice.to_string())?], Some(choice))
            }
            _ => return None,
        };
        let why = || choice.map_or(name.to_string(), |choice| format!("{choice} {name}"));
        (amount != 0).then(|| (amount, why().replace('_', " ")))
    }
}

/// A number matches however it is spelt, so `1` finds `+1`.
fn position_among(choices: &Named<i64>, typed: &str) -> Option<usize> {
    choices.position(typed).or_else(|| {
        let number = whole(typed)?;
        choices.names().position(|choice| whole(choice) == Some(number))
    })
}

/// A choice that is a number reaches scripts as one, but `007` keeps its zeros.
pub(in crate::ruleset) fn choice_value(choice: &str) -> Value {
    unpadded(choice).map_or_else(|| Value::text(choice), Value::Number)
}
