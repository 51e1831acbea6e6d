//! Stats, conditions, `per_round` amounts, ranks and shared state.

use std::sync::Arc;

use super::context::Builder;
use crate::problem::Problem;
use crate::ruleset::{
    Amount, AsValue, ConditionSpec, Field, FieldSpec, FieldType, Form, Formula, FormulaId, Named,
    Penalty, Role, RulesetSpec, Section, Start, add_bookkeeping,
};
use crate::world::{FieldId, Kind, Value};
use crate::yaml::{KeyPath, Node};

impl Builder<'_> {
    pub(super) fn fields(&mut self, spec: &RulesetSpec) {
        let mut fields = Named::default();
        for (key, stat) in &spec.stats {
            self.stat(&mut fields, Section::Stats.entry(key), stat, false);
        }
        for (key, condition) in &spec.conditions {
            let path = Section::Conditions.entry(key);
            let start = match &condition.derived {
                Some(text) => Start::Derived(self.formula(text, path.key("derived"), false)),
                None => Start::Default(Value::Boolean(condition.default)),
            };
            let detail =
                condition.detail.as_ref().map(|text| self.formula(text, path.key("detail"), false));
            if let Some(field) = self.add(&mut fields, path, Role::Condition, Kind::Boolean, start)
            {
                (field.help, field.detail) = (condition.help.clone(), detail);
                field.is_unseen = condition.secret;
            }
        }
        let number = |number| Start::Default(Value::Number(number));
        for (key, amount) in &spec.per_round {
            let path = Section::PerRound.entry(key);
            self.add(&mut fields, path, Role::PerRound, Kind::Number, number(*amount));
        }
        for (key, skill) in &spec.skills {
            let path = Section::Skills.entry(key);
            self.add(&mut fields, path, Role::Rank, Kind::Number, number(skill.rank));
        }
        for (key, condition) in &spec.conditions {
            self.penalties(&mut fields, key, condition);
        }
        for (key, stat) in spec.stats.iter().filter(|(_, stat)| stat.kind.is_none()) {
            self.check_not_formula(&fields, key, stat);
        }
        self.ruleset.fields = fields;

        let mut shared = Named::default();
        for (key, stat) in &spec.shared {
            self.stat(&mut shared, Section::Shared.entry(key), stat, true);
        }
        for (key, spec) in &spec.decks {
            let Some(deck) = self.ruleset.decks.get(key).cloned() else { continue };
            let start = Start::Default(Kind::Map.empty());
            if let Some(field) =
                self.add(&mut shared, Section::Decks.entry(key), Role::Deck, Kind::Map, start)
            {
                (field.form, field.help) = (Form::Deck(deck), spec.help.clone());
            }
        }
        self.ruleset.shared = shared;
        add_bookkeeping(&mut self.ruleset.fields, &mut self.ruleset.shared);
    }

    fn add<'a>(
        &mut self,
        fields: &'a mut Named<Field>,
        path: KeyPath,
        role: Role,
        kind: Kind,
        start: Start,
    ) -> Option<&'a mut Field> {
        if let Some(other) = fields.get(path.last_name()).filter(|other| other.role != role) {
            let (name, first, second) = (&other.name, noun(other.role), noun(role));
            let problem = Problem::new(format!("`{name}` is both {first} and {second}")).with_help(match role {
                Role::Deck => "a deck is a shared field too; rename one",
                _ => "a character has one set of fields, and each skill adds a rank to it; rename one",
            });
            self.key_fault(&path, problem);
            return None;
        }
        let name = self.declare(&path, noun(role), fields)?;
        fields.insert(
            &name,
            Field::new(name.clone(), FieldId(fields.len()), role, kind, start, path),
        );
        fields.get_mut(&name)
    }

    fn stat(&mut self, fields: &mut Named<Field>, path: KeyPath, spec: &FieldSpec, shared: bool) {
        let form = match spec.kind {
            Some(FieldType::Dice) => Form::Dice(Arc::clone(&self.ruleset.dice)),
            Some(FieldType::Card | FieldType::Cards) => Form::Cards(
                Arc::clone(&self.ruleset.cards),
                self.own_deck(&path, spec.deck.as_deref()),
            ),
            _ if spec.deck.is_some() => {
                let problem = Problem::new("`deck` goes only with `type: card` or `type: cards`");
                self.key_fault(&path.key("deck"), problem);
                Form::Plain
            }
            _ => Form::Plain,
        };
        let start = self.start(&path, spec, &form, shared);
        let kind = spec.kind.map(FieldType::kind).or(match &start {
            Start::Default(value) => Kind::of(value),
            Start::Initial(_) | Start::Derived(_) => None,
        });
        if let Some(field) = self.add(fields, path, Role::Stat, kind.unwrap_or(Kind::Number), start)
        {
            field.help.clone_from(&spec.help);
            (field.hidden, field.brief, field.form) = (spec.hidden, spec.brief, form);
            field.is_unseen = spec.secret.unwrap_or(spec.hidden);
        }
    }

    fn start(&mut self, path: &KeyPath, spec: &FieldSpec, form: &Form, shared: bool) -> Start {
        let (name, kind) = (path.last_name(), spec.kind.map(FieldType::kind));
        let value = match (&spec.default, &spec.initial, &spec.derived, kind) {
            (None, Some(text), None, _) => {
                return Start::Initial(self.formula(text, path.key("initial"), shared));
            }
            (None, None, Some(text), _) => {
                return Start::Derived(self.formula(text, path.key("derived"), shared));
            }
            (Some(_), None, None, Some(Kind::Character | Kind::Characters)) => Err(Problem::new(
                "a field that refers to characters starts empty, and takes no default",
            )),
            (Some(node), None, None, Some(kind)) => {
                node.to_kind(kind).and_then(|value| form.admit(value))
            }
            (Some(node), None, None, None) => node.guess(),
            (None, None, None, _) if matches!(form, Form::Dice(_)) => Ok(Value::text("0")),
            (None, None, None, Some(kind)) => Ok(kind.empty()),
            (None, None, None, None) => Err(Problem::new(format!("`{name}` has no default"))
                .with_help(format!(
                    "write `{name}: 0`, or give it `initial`, `derived` or `type`"
                ))),
            _ => Err(Problem::new(format!(
                "`{name}` has more than one of `default`, `initial` and `derived`"
            ))
            .with_help("keep one; a house rule removes an inherited one with `null`")),
        };
        let fallback = kind.unwrap_or(Kind::Number).empty();
        Start::Default(self.checked(&path.key("default"), value).unwrap_or(fallback))
    }

    /// `life: 10 + size` would otherwise quietly be text.
    fn check_not_formula(&mut self, fields: &Named<Field>, key: &str, spec: &FieldSpec) {
        let Some(Node::Text(text)) = &spec.default else {
            return;
        };
        let mut words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let calculates = text.contains(['+', '*', '/', '<', '>']) || text.contains(" - ");
        if calculates && words.any(|word| fields.get(word).is_some()) {
            let problem = Problem::new("this looks like a formula, but a default is a plain value").with_help(format!(
                "write `{{ derived: \"{text:.60}\" }}` to follow those fields, or `initial` to use it once; for text, add `type: text`"
            ));
            self.fault(&Section::Stats.entry(key).key("default"), problem);
        }
    }

    pub(super) fn formula(&mut self, text: &str, path: KeyPath, shared: bool) -> FormulaId {
        let text = text.to_owned();
        self.ruleset.formulas.push(Formula { text, shared, path });
        FormulaId(self.ruleset.formulas.len() - 1)
    }

    fn penalties(&mut self, fields: &mut Named<Field>, key: &str, spec: &ConditionSpec) {
        let path = Section::Conditions.entry(key);
        let Some(condition) = fields.position(key).filter(|&at| fields[at].role == Role::Condition)
        else {
            return;
        };
        let unless =
            (spec.unless.as_ref()).map(|text| self.formula(text, path.key("unless"), false));
        for (name, node) in &spec.penalties {
            if self.has_enough_faults() {
                return;
            }
            let path = path.key("penalties").key(name);
            let amount = match (node.as_whole(), node.as_text()) {
                (Some(number), _) => Amount::Fixed(number),
                (None, Some(text)) => Amount::Formula(self.formula(&text, path.clone(), false)),
                (None, None) => {
                    self.fault(&path, node.mismatch("a whole number or a formula"));
                    continue;
                }
            };
            let problem = match fields.get_mut(name) {
                Some(field) if field.kind == Kind::Number => {
                    field.penalties.push(Penalty { condition: FieldId(condition), amount, unless });
                    continue;
                }
                Some(field) => Problem::new(format!(
                    "a penalty needs a number, but `{name}` holds {}",
                    field.kind
                )),
                None => fields.unknown(format!("there is no field `{name}`"), name),
            };
            self.key_fault(&path, problem);
        }
    }
}

fn noun(role: Role) -> &'static str {
    match role {
        Role::Stat | Role::Bookkeeping => "a stat",
        Role::Rank => "a skill",
        Role::Condition => "a condition",
        Role::Deck => "a deck",
        Role::PerRound => "a `per_round` amount",
    }
}
