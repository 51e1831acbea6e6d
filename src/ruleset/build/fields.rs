//! Stats, conditions, `per_round` amounts, ranks and shared state.

use std::sync::Arc;

use super::context::BuildContext;
use super::decks::BuiltDecks;
use crate::dice::NamedDice;
use crate::problem::Problem;
use crate::ruleset::{
    Amount, AsValue, ConditionSpec, DeckSpec, Field, FieldSpec, FieldType, Form, Named, Penalty,
    Role, Section, SkillSpec, Start,
};
use crate::world::{FieldId, Kind, Value};
use crate::yaml::{Entries, Findings, KeyPath, Node};

/// What a field's `type` can draw on.
#[derive(Clone, Copy)]
pub(super) struct FieldTypes<'a> {
    pub dice: &'a Arc<NamedDice>,
    pub decks: &'a BuiltDecks,
}

pub(super) fn of_characters(
    cx: &mut BuildContext,
    types: FieldTypes,
    stats: &Entries<FieldSpec>,
    conditions: &Entries<ConditionSpec>,
    per_round: &Entries<i64>,
    skills: &Entries<SkillSpec>,
) -> Named<Field> {
    let mut fields = types.stats(cx, Section::Stats, stats);
    for (key, spec) in conditions {
        let path = Section::Conditions.entry(key);
        let derived = cx.formula(&path, "derived", &spec.derived).map(Start::Derived);
        let start = derived.unwrap_or(Start::Default(Value::Boolean(spec.default)));
        let (help, detail) = (spec.help.clone(), cx.formula(&path, "detail", &spec.detail));
        let field = Field::new(path, Role::Condition, Kind::Boolean, start);
        add(cx, &mut fields, Field { help, detail, is_unseen: spec.secret, ..field });
    }
    let amounts = per_round.iter().map(|(key, it)| (Section::PerRound, key, Role::PerRound, *it));
    let ranks = skills.iter().map(|(key, it)| (Section::Skills, key, Role::Rank, it.rank));
    for (section, key, role, number) in amounts.chain(ranks) {
        let start = Start::Default(Value::Number(number));
        add(cx, &mut fields, Field::new(section.entry(key), role, Kind::Number, start));
    }
    conditions.iter().for_each(|(key, spec)| add_penalties(cx, &mut fields, key, spec));
    stats.iter().for_each(|(key, spec)| check_not_formula(cx, &fields, key, spec));
    fields
}

pub(super) fn of_game(
    cx: &mut BuildContext,
    types: FieldTypes,
    shared: &Entries<FieldSpec>,
    decks: &Entries<DeckSpec>,
) -> Named<Field> {
    let mut fields = types.stats(cx, Section::Shared, shared);
    for (key, spec) in decks {
        let Some(deck) = types.decks.all.get(key).cloned() else { continue };
        let start = Start::Default(Kind::Map.empty());
        let field = Field::new(Section::Decks.entry(key), Role::Deck, Kind::Map, start);
        add(cx, &mut fields, Field { form: Form::Deck(deck), help: spec.help.clone(), ..field });
    }
    fields
}

/// Gives a field its name and its place, unless the name is at fault.
fn add(cx: &mut BuildContext, fields: &mut Named<Field>, field: Field) {
    let noun = |field: &Field| Section::of(&field.path).map_or("", |section| section.info().noun);
    if let Some(other) = fields.get(field.path.last_name()).filter(|it| it.role != field.role) {
        let message = format!("`{}` is both {} and {}", other.name, noun(other), noun(&field));
        let help = match field.role {
            Role::Deck => "a deck is a shared field too; rename one",
            _ => "a character has one set of fields, and each skill adds a rank to it; rename one",
        };
        cx.key_fault(&field.path, Problem::new(message).with_help(help));
    } else if let Some(name) = cx.declare(&field.path, noun(&field), fields) {
        fields.insert(&Arc::clone(&name), Field { name, id: FieldId(fields.len()), ..field });
    }
}

impl FieldTypes<'_> {
    fn stats(
        self,
        cx: &mut BuildContext,
        section: Section,
        all: &Entries<FieldSpec>,
    ) -> Named<Field> {
        let mut fields = Named::default();
        for (key, spec) in all {
            let path = section.entry(key);
            let form = self.form(cx, &path, spec);
            let start = start(cx, &path, spec, &form);
            let kind = spec.kind.map(FieldType::kind).or(match &start {
                Start::Default(value) => Kind::of(value),
                Start::Initial(_) | Start::Derived(_) => None,
            });
            let (help, hidden, brief) = (spec.help.clone(), spec.hidden, spec.brief);
            let is_unseen = spec.secret.unwrap_or(hidden);
            let field = Field::new(path, Role::Stat, kind.unwrap_or(Kind::Number), start);
            add(cx, &mut fields, Field { form, help, hidden, brief, is_unseen, ..field });
        }
        fields
    }

    fn form(self, cx: &mut BuildContext, path: &KeyPath, spec: &FieldSpec) -> Form {
        match spec.kind {
            Some(FieldType::Dice) => Form::Dice(Arc::clone(self.dice)),
            Some(FieldType::Card | FieldType::Cards) => {
                Form::Cards(Arc::clone(&self.decks.cards), self.decks.own(cx, path, &spec.deck))
            }
            _ if spec.deck.is_some() => {
                let problem = Problem::new("`deck` goes only with `type: card` or `type: cards`");
                cx.key_fault(&path.key("deck"), problem);
                Form::Plain
            }
            _ => Form::Plain,
        }
    }
}

fn start(cx: &mut BuildContext, path: &KeyPath, spec: &FieldSpec, form: &Form) -> Start {
    let (name, kind) = (path.last_name(), spec.kind.map(FieldType::kind));
    let value = match (&spec.default, &spec.initial, &spec.derived, kind) {
        (None, text, None, _) if let Some(formula) = cx.formula(path, "initial", text) => {
            return Start::Initial(formula);
        }
        (None, None, text, _) if let Some(formula) = cx.formula(path, "derived", text) => {
            return Start::Derived(formula);
        }
        (Some(_), None, None, Some(Kind::Character | Kind::Characters)) => Err(Problem::new(
            "a field that refers to characters starts empty, and takes no default",
        )),
        (Some(node), None, None, Some(kind)) => node.to_kind(kind).and_then(|it| form.admit(it)),
        (Some(node), None, None, None) => node.guess(),
        (None, None, None, _) if matches!(form, Form::Dice(_)) => Ok(Value::text("0")),
        (None, None, None, Some(kind)) => Ok(kind.empty()),
        (None, None, None, None) => Err(Problem::new(format!("`{name}` has no default"))
            .with_help(format!("write `{name}: 0`, or give it `initial`, `derived` or `type`"))),
        _ => Err(Problem::new(format!(
            "`{name}` has more than one of `default`, `initial` and `derived`"
        ))
        .with_help("keep one; a house rule removes an inherited one with `null`")),
    };
    let fallback = kind.unwrap_or(Kind::Number).empty();
    Start::Default(cx.checked(&path.key("default"), value).unwrap_or(fallback))
}

/// `life: 10 + size` would otherwise quietly be text.
fn check_not_formula(cx: &mut BuildContext, fields: &Named<Field>, key: &str, spec: &FieldSpec) {
    let (Some(Node::Text(text)), None) = (&spec.default, spec.kind) else { return };
    let mut words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let calculates = text.contains(['+', '*', '/', '<', '>']) || text.contains(" - ");
    if calculates && words.any(|word| fields.get(word).is_some()) {
        let problem = Problem::new("this looks like a formula, but a default is a plain value").with_help(format!(
            "write `{{ derived: \"{text:.60}\" }}` to follow those fields, or `initial` to use it once; for text, add `type: text`"
        ));
        cx.fault(&Section::Stats.entry(key).key("default"), problem);
    }
}

fn add_penalties(
    cx: &mut BuildContext,
    fields: &mut Named<Field>,
    key: &str,
    spec: &ConditionSpec,
) {
    let Some(&Field { id: condition, role: Role::Condition, .. }) = fields.get(key) else { return };
    let owner = Section::Conditions.entry(key);
    let (unless, list) = (cx.formula(&owner, "unless", &spec.unless), owner.key("penalties"));
    for (name, node) in &spec.penalties {
        if cx.has_enough_faults() {
            return;
        }
        let (path, fixed) = (list.key(name), node.as_whole().map(Amount::Fixed));
        let amount =
            fixed.or_else(|| cx.formula(&list, name, &node.as_text()).map(Amount::Formula));
        let amount = amount.ok_or_else(|| node.mismatch("a whole number or a formula"));
        let Some(amount) = cx.checked(&path, amount) else { continue };
        match fields.get_mut(name) {
            Some(Field { kind: Kind::Number, penalties, .. }) => {
                penalties.push(Penalty { condition, amount, unless })
            }
            Some(Field { kind, .. }) => {
                let message = format!("a penalty needs a number, but `{name}` holds {kind}");
                cx.key_fault(&path, Problem::new(message));
            }
            None => {
                cx.key_fault(&path, fields.unknown(format!("there is no field `{name}`"), name))
            }
        }
    }
}
