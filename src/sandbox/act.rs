//! A character's use of an action.

use std::hash::Hash;
use std::sync::Arc;

use crate::problem::Problem;
use crate::ruleset::{ACTORS, Accepts, Action, MAIN, Ruleset, Skill, TARGET, TARGETS};
use crate::sandbox::Possession;
use crate::spelling::{in_a_row, quoted, title};
use crate::world::{Name, Value, Values};

/// The positions are in the ruleset that it was made for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Act {
    pub actor: Name,
    pub skill: usize,
    pub action: usize,
    /// The options that were given, already checked.
    pub given: Values,
    /// For an item's skill, which of the actor's copies it is, counted from 0.
    pub ordinal: usize,
    /// Known once it has begun.
    pub picked: Picked,
}

/// The options that name an item, each with the copy that it stands for.
pub(crate) type Picked = Vec<(Arc<str>, Possession)>;

impl Act {
    pub fn new(actor: Name, (skill, action): (usize, usize), given: Values) -> Self {
        Self { actor, skill, action, given, ordinal: 0, picked: Picked::new() }
    }

    pub fn parts<'a>(&self, ruleset: &'a Ruleset) -> (&'a Skill, &'a Action) {
        let skill = &ruleset.skills[self.skill];
        (skill, &skill.actions[self.action])
    }

    /// Everyone who does it, where a group acts as one.
    pub fn actors(&self) -> Vec<Name> {
        match self.given.get(ACTORS) {
            Some(all @ Value::List(_)) if all.holds_character() => {
                all.characters().cloned().collect()
            }
            _ => vec![self.actor.clone()],
        }
    }

    /// Whoever it is against.
    pub fn targets(&self) -> impl Iterator<Item = &Name> {
        [TARGET, TARGETS]
            .into_iter()
            .filter_map(|name| self.given.get(name))
            .flat_map(Value::characters)
    }

    /// The line that would run it.
    pub fn line(&self, ruleset: &Ruleset) -> String {
        let (skill, action) = self.parts(ruleset);
        let copy = skill
            .item
            .map(|id| ruleset.kind_in(id.field).copy_name(ruleset.item(id), self.ordinal));
        let words =
            skill.words(action).replacen(&*skill.name, copy.as_deref().unwrap_or(&skill.name), 1);
        let mut line = format!("{} {words}", with_commas(&self.actors()));
        for (name, value) in &self.given {
            let names: Vec<Name> = value.characters().cloned().collect();
            line += &match (&**name, value) {
                (_, Value::Boolean(true)) => format!(" {name}"),
                _ if names.is_empty() => format!(" {name}={}", quoted(&value.to_string())),
                (ACTORS, Value::List(_)) => continue,
                (TARGET, _) | (TARGETS, Value::List(_)) => format!(" vs {}", with_commas(&names)),
                _ => format!(" {name}={}", with_commas(&names)),
            };
        }
        line
    }

    /// As a heading would put it: "Lynn's Grapple (throw) against Guard, wet".
    pub fn in_words(&self, ruleset: &Ruleset) -> String {
        let names = |names: &[Name]| in_a_row(names.iter().map(|name| title(name.as_str())));
        format!("{}'s {}", names(&self.actors()), self.deed_in_words(ruleset))
    }

    /// The same, leaving out who does it.
    pub fn deed_in_words(&self, ruleset: &Ruleset) -> String {
        let (skill, action) = self.parts(ruleset);
        let (mut text, mut options) = (title(&skill.name), String::new());
        if &*action.name != MAIN {
            text += &format!(" ({})", action.name.replace('_', " "));
        }
        for (name, value) in &self.given {
            let whom = in_a_row(value.characters().map(|name| title(name.as_str())));
            match (&**name, value) {
                (ACTORS, Value::List(_)) => {}
                (TARGET | TARGETS, _) if !whom.is_empty() => text += &format!(" against {whom}"),
                (_, Value::Boolean(true)) => options += &format!(", {name}"),
                (_, Value::Boolean(false)) => options += &format!(", not {name}"),
                _ if whom.is_empty() => options += &format!(", {name} {value}"),
                _ => options += &format!(", {name} {whom}"),
            }
        }
        text + options.replace('_', " ").as_str()
    }

    /// What a hook finds as `event.opts`: its options, and the line's answers to the asks that items and conditions bring.
    pub fn options_and_answers(&self, ruleset: &Ruleset) -> Result<Values, Problem> {
        Ok(self.options(ruleset)?.into_iter().chain(self.given.clone()).collect())
    }

    /// Every option of the action, with its default where none was given.
    pub fn options(&self, ruleset: &Ruleset) -> Result<Values, Problem> {
        let (skill, action) = self.parts(ruleset);
        let mut options = Values::new();
        for option in action.options.iter() {
            let value = match (self.given.get(&option.name), &option.accepts, &*option.name) {
                (Some(given), ..) => Some(given.clone()),
                (None, Accepts::Characters, ACTORS) => Some(Value::names([self.actor.clone()])),
                (None, Accepts::Characters, TARGETS) => {
                    self.given.get(TARGET).map(|whom| Value::names(whom.characters().cloned()))
                }
                (None, _, TARGET) if action.takes_group(TARGETS) => {
                    self.given.get(TARGETS).map(|_| Value::Nothing)
                }
                (None, ..) => None,
            };
            if option.required && value.is_none() {
                let message = format!("`{}` needs `{}`", skill.words(action), option.usage());
                let help =
                    option.help.clone().unwrap_or_else(|| format!("give {}", option.accepted()));
                return Err(Problem::new(message).with_help(help));
            }
            options
                .insert(Arc::clone(&option.name), value.unwrap_or_else(|| option.default.clone()));
        }
        Ok(options)
    }
}

fn with_commas(names: &[Name]) -> String {
    names.iter().map(|name| quoted(name.as_str())).collect::<Vec<_>>().join(",")
}

/// An action that has ended.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Performed {
    pub act: Act,
    pub results: Values,
}
