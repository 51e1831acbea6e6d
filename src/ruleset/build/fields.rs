//! Stats, conditions, lists of items, `per_round` amounts, ranks and shared state.

use std::mem::take;
use std::sync::Arc;

use super::context::{BuildContext, WrittenType};
use super::decks::BuiltDecks;
use super::effects::WrittenEffects;
use super::periods::refills;
use crate::dice::NamedDice;
use crate::problem::Problem;
use crate::ruleset::{
    Amount, AsValue, DeckSpec, Field, FieldSpec, FieldType, Form, FormulaScope, ItemKind, Named,
    Periods, Role, RulesetSpec, Section, Start,
};
use crate::world::{FieldId, Kind, Value};
use crate::yaml::{Entries, Findings, KeyPath, Node};

/// What a field's `type` can draw on.
#[derive(Clone, Copy)]
pub(super) struct FieldTypes<'a> {
    pub dice: &'a Arc<NamedDice>,
    pub decks: &'a BuiltDecks,
    pub kinds: &'a Named<Arc<ItemKind>>,
    pub periods: &'a Periods,
}

/// `effects` gains those that conditions and whole kinds of item bring.
pub(super) fn of_characters(
    cx: &mut BuildContext,
    types: FieldTypes,
    spec: &mut RulesetSpec,
    effects: &mut Vec<WrittenEffects>,
) -> Named<Field> {
    let RulesetSpec { stats, conditions, items, per_round, skills, .. } = spec;
    let mut fields = types.stats(cx, &Section::Stats.path(), stats);
    let mut brought = |path: &KeyPath, penalties, immune, hooks, unless| {
        let (path, carrier) = (path.clone(), path.last_name().into());
        WrittenEffects { path, carrier, penalties, immune, hooks, unless }.keep(effects)
    };
    for (key, spec) in conditions {
        let path = Section::Conditions.entry(key);
        let derived = cx.formula(&path, "derived", &spec.derived).map(Start::Derived);
        let start = derived.unwrap_or(Start::Default(Value::Boolean(spec.default)));
        let (help, detail) = (spec.help.clone(), cx.formula(&path, "detail", &spec.detail));
        let effects = brought(
            &path,
            take(&mut spec.penalties),
            take(&mut spec.immune),
            take(&mut spec.hooks.all),
            spec.unless.take(),
        );
        let field = Field::new(path, Role::Condition, Kind::Boolean, start);
        add(cx, &mut fields, Field { help, detail, effects, is_unseen: spec.secret, ..field });
    }
    for (key, spec) in items {
        let (path, Some(kind)) = (Section::Items.entry(key), types.kinds.get(key)) else {
            continue;
        };
        let effects = brought(
            &path,
            take(&mut spec.penalties),
            Vec::new(),
            take(&mut spec.hooks.all),
            spec.unless.take(),
        );
        let field = Field::new(path, Role::Items, Kind::List, Start::Default(Kind::List.empty()));
        let (form, help, brief) = (Form::Items(Arc::clone(kind)), spec.help.clone(), spec.brief);
        add(cx, &mut fields, Field { form, help, brief, effects, is_unseen: spec.secret, ..field });
    }
    let amounts = per_round.iter().map(|(key, it)| (Section::PerRound, key, Role::PerRound, *it));
    let ranks = skills.iter().map(|(key, it)| (Section::Skills, key, Role::Rank, it.rank));
    for (section, key, role, number) in amounts.chain(ranks) {
        let start = Start::Default(Value::Number(number));
        add(cx, &mut fields, Field::new(section.entry(key), role, Kind::Number, start));
    }

    stats.iter().for_each(|(key, spec)| check_not_formula(cx, &fields, key, spec));
    fields
}

pub(super) fn of_game(
    cx: &mut BuildContext,
    types: FieldTypes,
    shared: &Entries<FieldSpec>,
    decks: &Entries<DeckSpec>,
) -> Named<Field> {
    let mut fields = types.stats(cx, &Section::Shared.path(), shared);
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
    let noun = |field: &Field| match Section::of(&field.path) {
        Some(section) if field.role != Role::Stat => section.info().noun,
        _ => Section::Stats.info().noun,
    };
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
    /// Those that are written under `list`: a character's, the game's or an item's.
    pub fn stats(
        self,
        cx: &mut BuildContext,
        list: &KeyPath,
        all: &Entries<FieldSpec>,
    ) -> Named<Field> {
        let mut fields = Named::default();
        for (key, spec) in all {
            let path = list.key(key);
            let (kind, form) = self.form(cx, &path, spec);
            let start = start(cx, &path, spec, kind, &form);
            let kind = kind.or(match &start {
                Start::Default(value) => Kind::of(value),
                Start::Initial(_) | Start::Derived(_) => None,
            });
            let field = Field::new(path, Role::Stat, kind.unwrap_or(Kind::Number), start);
            let field = self.with_keys(cx, Field { form, ..field }, spec);
            add(cx, &mut fields, field);
        }
        fields
    }

    /// A stat with some of its keys written otherwise, at `path`.
    pub fn amended(
        self,
        cx: &mut BuildContext,
        stat: &Field,
        path: &KeyPath,
        spec: &FieldSpec,
    ) -> Field {
        let start = match (&spec.default, &spec.initial, &spec.derived) {
            (None, None, None) => stat.start.clone(),
            _ => start(cx, path, spec, Some(stat.kind), &stat.form),
        };
        self.with_keys(cx, Field { start, path: path.clone(), ..stat.clone() }, spec)
    }

    /// Adds what a stat may do without.
    fn with_keys(self, cx: &mut BuildContext, mut field: Field, spec: &FieldSpec) -> Field {
        let Field { path, kind, bounds, .. } = &mut field;
        for (key, written, bound) in
            [("min", &spec.min, &mut bounds.min), ("max", &spec.max, &mut bounds.max)]
        {
            match written {
                Some(node) if *kind == Kind::Number => {
                    *bound = cx.amount(scope_of(path), path, key, node)
                }
                Some(_) => cx.key_fault(
                    &path.key(key),
                    Problem::new("only a number can have a `min` or a `max`"),
                ),
                None => {}
            }
        }
        if let (Some(Amount::Fixed(min)), Some(Amount::Fixed(max))) = (bounds.min, bounds.max)
            && min > max
        {
            let message = format!("the `min` of `{}` is above its `max`", path.last_name());
            cx.key_fault(path, Problem::new(message));
        }
        if let Some(written) = &spec.refills {
            field.refills = refills(cx, self.periods, &field.path.key("refills"), written);
        }
        Field {
            help: spec.help.clone().or(field.help),
            hidden: field.hidden || spec.hidden,
            brief: field.brief || spec.brief,
            is_unseen: spec.secret.unwrap_or(field.is_unseen || spec.hidden),
            ..field
        }
    }

    /// With the kind of value that its `type` gives it, if it has one.
    fn form(self, cx: &mut BuildContext, path: &KeyPath, spec: &FieldSpec) -> (Option<Kind>, Form) {
        let declared = match cx.written_type(path, &spec.kind, self.kinds) {
            Some(WrittenType::Item(_)) if scope_of(path).shared => {
                let problem =
                    Problem::new("only characters have items, so a shared field cannot name one");
                cx.fault(&path.key("type"), problem.with_help("write `type: text`"));
                Some(FieldType::Text)
            }
            Some(WrittenType::Item(kind)) => return (Some(Kind::Text), Form::Item(kind)),
            Some(WrittenType::BuiltIn(declared)) => Some(declared),
            None => None,
        };
        let form = match declared {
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
        };
        (declared.map(FieldType::kind), form)
    }
}

/// That of a stat's own formulas.
fn scope_of(stat: &KeyPath) -> FormulaScope {
    let is_in = |section| Section::of(stat) == Some(section);
    FormulaScope {
        shared: is_in(Section::Shared),
        has_item: is_in(Section::Items),
        has_event: false,
    }
}

fn start(
    cx: &mut BuildContext,
    path: &KeyPath,
    spec: &FieldSpec,
    kind: Option<Kind>,
    form: &Form,
) -> Start {
    let (name, scope) = (path.last_name(), scope_of(path));
    let value = match (&spec.default, &spec.initial, &spec.derived, kind) {
        (_, Some(_), ..) if scope.has_item => Err(Problem::new("an item's stat has no `initial`")
            .with_help("write `derived`, which a copy follows until that stat is changed")),
        (None, text, None, _) if let Some(formula) = cx.formula(path, "initial", text) => {
            return Start::Initial(formula);
        }
        (None, None, text, _)
            if let Some(formula) = cx.formula_in(scope, path, "derived", text) =>
        {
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
    let (Some(Node::Text(text)), None) = (&spec.default, &spec.kind) else { return };
    let mut words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let calculates = text.contains(['+', '*', '/', '<', '>']) || text.contains(" - ");
    if calculates && words.any(|word| fields.get(word).is_some()) {
        let problem = Problem::new("this looks like a formula, but a default is a plain value").with_help(format!(
            "write `{{ derived: \"{text:.60}\" }}` to follow those fields, or `initial` to use it once; for text, add `type: text`"
        ));
        cx.fault(&Section::Stats.entry(key).key("default"), problem);
    }
}
