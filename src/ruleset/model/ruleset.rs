//! The rules as they are played.

use std::sync::Arc;

use crate::dice::{DiceError, Expression, NamedDice};
use crate::files::{Edition, Files, Stack};
use crate::problem::{Problem, Source, listing};
use crate::ruleset::{
    Amendment, Cards, Deck, Effects, Field, Formula, Hook, HookIndex, ItemId, Layers, MAIN, Named,
    OutcomeOrder, Periods, Reserved, Script, ScriptId, Secrets, Skill, Table, Turns,
};
use crate::world::{FieldId, Name, Owner, StoredFields, Value, Values, World};
use crate::yaml::KeyPath;

/// A game's rules, with every layer merged and every reference checked.
#[derive(Clone, Debug)]
pub(crate) struct Ruleset {
    pub name: String,
    pub edition: Edition,
    pub description: Option<String>,
    pub how_to_roll: Option<String>,
    /// For each layer, what its author says that it changes.
    pub changes: Vec<Vec<String>>,
    pub secrets: Secrets,
    pub credit: Option<String>,
    pub examples: Vec<String>,
    /// The ranks that the book charts.
    pub ranks: Vec<i64>,
    pub settings: Named<Value>,
    pub dice: Arc<NamedDice>,
    /// Each is a shared field too.
    pub decks: Named<Arc<Deck>>,
    pub cards: Arc<Cards>,
    /// What every character has: stats, conditions, lists of items, `per_round` amounts and ranks.
    pub fields: Named<Field>,
    pub shared: Named<Field>,
    pub formulas: Vec<Formula>,
    /// With the items that can be used, last.
    pub skills: Named<Skill>,
    /// In the order that they run, with those that conditions and items bring.
    pub hooks: Vec<Hook>,
    pub hook_index: HookIndex,
    pub effects: Vec<Effects>,
    /// Those of every kind.
    pub items: Named<ItemId>,
    pub periods: Periods,
    pub tables: Named<Table>,
    pub outcomes: Named<OutcomeOrder>,
    pub modules: Named<ScriptId>,
    /// A file is here once for each way that it is patched.
    pub scripts: Vec<Script>,
    /// Each entry that names a script, such as a skill.
    pub script_users: Vec<(KeyPath, ScriptId)>,
    /// The sample characters, with every value that is written for them.
    pub samples: World,
    /// The groups that exist even while they are empty.
    pub declared_groups: Vec<Name>,
    pub templates: Named<StoredFields>,
    pub turns: Turns,
    /// The words that its characters cannot be called.
    pub reserved: Reserved,
    pub layers: Arc<Layers>,
    pub amendments: Arc<[Amendment]>,
}

impl Ruleset {
    pub fn stack(&self) -> &Stack {
        self.layers.stack()
    }

    /// The files of the game that it was loaded for.
    pub fn files(&self) -> &Files {
        self.stack().files()
    }

    /// Gives a setting this value in the ruleset, and in each skill that has its own.
    pub fn set_everywhere(&mut self, name: &str, value: &Value) {
        let all =
            self.skills.iter_mut().map(|skill| &mut skill.settings).chain([&mut self.settings]);
        all.filter_map(|settings| settings.get_mut(name)).for_each(|own| own.clone_from(value));
    }

    /// What its house rules take away.
    pub fn removals(&self) -> impl Iterator<Item = &Amendment> {
        self.amendments.iter().filter(|amendment| amendment.after.is_none())
    }

    pub fn script_sources(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.scripts.iter().flat_map(Script::files).map(|it| &it.source)
    }

    /// Reads notation, which may name its dice.
    pub fn notation(&self, text: &str) -> Result<Expression, DiceError> {
        Expression::parse_with(text, &self.dice)
    }

    pub fn deck_field(&self, deck: &Deck) -> &Field {
        self.shared.get(&deck.name).expect("a deck that has loaded is a shared field")
    }

    /// The position of a deck.
    pub fn deck(&self, typed: &str) -> Result<usize, Problem> {
        self.decks.deck(typed)
    }

    /// The positions of a skill and of one of its actions.
    pub fn action(&self, skill: &str, action: &str) -> Result<(usize, usize), Problem> {
        let position = self.skills.position(skill).ok_or_else(|| self.no_skill(skill))?;
        let Skill { name, actions, .. } = &self.skills[position];
        let missing = || match action {
            MAIN => Problem::new(format!("`{name}` needs an action"))
                .with_help(format!("add {}", listing(actions.names()))),
            _ => actions.unknown(format!("`{name}` has no action `{action:.60}`"), action),
        };
        Ok((position, actions.position(action).ok_or_else(missing)?))
    }

    pub fn no_skill(&self, typed: &str) -> Problem {
        if let Some(item) = self.items.get(typed).map(|id| self.item(*id)) {
            return Problem::new(format!("there is no way to use `{}` by itself", item.name))
                .with_help("only an item with `do` or `script` is a skill");
        }
        let message = format!("there is no skill `{typed:.60}`");
        let owners =
            self.skills.iter().filter_map(|skill| Some(skill.words(skill.actions.get(typed)?)));
        match listing(owners) {
            lines if lines.is_empty() => self.skills.unknown(message, typed),
            lines => Problem::new(message).with_help(format!("did you mean {lines}?")),
        }
    }

    /// The hooks that no condition or item brings.
    pub fn own_hooks(&self) -> impl Iterator<Item = &Hook> {
        self.hooks.iter().filter(|hook| hook.carrier.is_none())
    }

    pub fn is_for_players(&self, field: &Field) -> bool {
        !field.hidden && !self.secrets.cover_path(&field.path)
    }

    /// Whether the book may print a value that a script gave. Words might be from a secret table.
    pub fn may_show(&self, value: &Value) -> bool {
        matches!(value, Value::Nothing | Value::Boolean(_) | Value::Number(_) | Value::Character(_))
            || !self.secrets.include_words()
            || self.outcomes.iter().any(|ladder| ladder.rung(value).is_some())
    }

    pub fn fields_of(&self, owner: &Owner) -> &Named<Field> {
        match owner {
            Owner::Character(_) => &self.fields,
            Owner::Game => &self.shared,
        }
    }

    /// What is written for a sample character, by field.
    pub fn sample(&self, name: &Name) -> Option<Values> {
        let stored = self.samples.stored(&Owner::Character(name.clone()))?;
        let named =
            |(id, value): (FieldId, &Value)| (Arc::clone(&self.fields[id].name), value.clone());
        Some(stored.iter().map(named).collect())
    }

    pub fn field(&self, owner: &Owner, typed: &str) -> Result<&Field, Problem> {
        self.fields_of(owner).field_of(owner, typed)
    }
}
