//! The fields that characters and the game have.

use std::ops::Index;
use std::sync::Arc;

use crate::problem::{Problem, Source, unknown};
use crate::ruleset::{AsValue, EffectsId, Form, Named, Period, Section};
use crate::world::{FieldId, Kind, Name, Owner, Value, World};
use crate::yaml::{Document, KeyPath, Node};

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub name: Arc<str>,
    pub id: FieldId,
    pub role: Role,
    pub kind: Kind,
    pub form: Form,
    pub start: Start,
    pub bounds: Bounds,
    /// The periods whose start fills it up again.
    pub refills: Vec<Period>,
    /// What a condition brings, or each item in a kind's list.
    pub effects: Option<EffectsId>,
    /// The conditions and the lists of items that can put a penalty on it or ward it off, and the formulas of that.
    pub penalised_by: Vec<FieldId>,
    pub penalty_formulas: Vec<FormulaId>,
    pub help: Option<String>,
    pub hidden: bool,
    /// Whether players do not know its value, so that best play may not use it.
    pub is_unseen: bool,
    /// Whether it is in a character's one line.
    pub brief: bool,
    /// Words that follow a condition's name, such as "by Lynn".
    pub detail: Option<FormulaId>,
    pub path: KeyPath,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    Stat,
    Rank,
    Condition,
    /// What is left to spend this round.
    PerRound,
    /// The list of a kind of item.
    Items,
    Deck,
    Bookkeeping,
}

/// A field's value while none is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    Default(Value),
    /// Worked out once and then stored.
    Initial(FormulaId),
    Derived(FormulaId),
}

/// What a number stays between.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    pub min: Option<Amount>,
    pub max: Option<Amount>,
}

impl Bounds {
    pub fn is_empty(self) -> bool {
        self.min.is_none() && self.max.is_none()
    }

    pub fn formulas(self) -> impl Iterator<Item = FormulaId> {
        [self.min, self.max].into_iter().filter_map(|bound| bound?.formula())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Amount {
    Fixed(i64),
    Formula(FormulaId),
}

impl Amount {
    pub fn formula(self) -> Option<FormulaId> {
        if let Self::Formula(formula) = self { Some(formula) } else { None }
    }
}

/// A position in [`Ruleset::formulas`](super::Ruleset::formulas).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FormulaId(pub usize);

/// A Rhai expression written in YAML.
#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub text: String,
    pub scope: FormulaScope,
    pub path: KeyPath,
}

/// What a formula's bare names stand for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FormulaScope {
    /// Whether they are the game's fields rather than a character's.
    pub shared: bool,
    /// Whether it is a hook's, and has `event` and `value` too.
    pub has_event: bool,
    /// Whether it is an item's, and has `item` too.
    pub has_item: bool,
}

impl Field {
    /// With no name or place yet, and none of the keys that it may do without.
    pub(in crate::ruleset) fn new(path: KeyPath, role: Role, kind: Kind, start: Start) -> Self {
        Self {
            name: Arc::default(),
            id: FieldId(0),
            role,
            kind,
            form: Form::Plain,
            start,
            bounds: Bounds::default(),
            refills: Vec::new(),
            effects: None,
            penalised_by: Vec::new(),
            penalty_formulas: Vec::new(),
            help: None,
            hidden: false,
            is_unseen: false,
            brief: false,
            detail: None,
            path,
        }
    }

    pub fn is_initial(&self) -> bool {
        matches!(self.start, Start::Initial(_))
    }

    /// Whether it can read differently with no write to it.
    pub fn follows_others(&self) -> bool {
        matches!(self.start, Start::Derived(_))
            || self.may_be_penalised()
            || self.bounds.formulas().next().is_some()
    }

    pub fn may_be_penalised(&self) -> bool {
        !self.penalised_by.is_empty()
    }

    /// Every formula that a read of this field may use.
    pub fn formulas(&self) -> impl Iterator<Item = FormulaId> {
        let own = match self.start {
            Start::Initial(formula) | Start::Derived(formula) => Some(formula),
            Start::Default(_) => None,
        };
        own.into_iter().chain(self.bounds.formulas()).chain(self.penalty_formulas.iter().copied())
    }

    /// What a world stores for `value`. A default is stored as nothing, so equal states match.
    pub fn stored(&self, value: Value) -> Option<Value> {
        Some(value)
            .filter(|value| !matches!(&self.start, Start::Default(default) if default == value))
    }

    /// Reads a value typed at the prompt. Lists and maps are written as in YAML.
    pub fn read_typed(&self, typed: &str, world: &World) -> Result<Value, Problem> {
        if let Form::Deck(deck) = &self.form {
            return Err(deck.cannot_be_set());
        }
        let is_none = typed.eq_ignore_ascii_case("none");
        let parse = |text: &str| match Document::parse(Source::typed(text)) {
            Ok(document) => Ok(document.root),
            Err(problem) => Err(Problem { place: None, ..problem }),
        };
        if let Some(kind) = self.item_kind() {
            let list = match typed {
                _ if is_none => Node::List(Vec::new()),
                _ if typed.starts_with('[') => parse(typed)?,
                _ => parse(&format!("[{typed}]"))?,
            };
            return kind.read_list(&list, &KeyPath::default()).map_err(|finding| finding.problem);
        }
        let node = match self.kind {
            Kind::Text if is_none && matches!(self.form, Form::Cards(..) | Form::Item(_)) => {
                Node::Text(String::new())
            }
            Kind::Character if is_none => Node::Null,
            Kind::List | Kind::Map | Kind::Characters => parse(typed)?,
            _ => Node::Text(typed.to_owned()),
        };
        let value = node.to_kind(self.kind).map_err(|problem| {
            let message = format!("`{}` holds {}, not `{typed:.40}`", self.name, self.kind);
            match self.kind {
                Kind::List | Kind::Characters => Problem::new(message).with_help("write `[a, b]`"),
                Kind::Number => Problem { help: problem.help, ..Problem::new(message) },
                _ => Problem::new(message),
            }
        })?;
        among_characters(self.form.admit(value)?, world)
    }
}

pub(crate) fn find_character<'a>(typed: &str, world: &'a World) -> Result<&'a Name, Problem> {
    world.find(typed).ok_or_else(|| {
        unknown(format!("there is no character `{typed:.64}`"), typed, world.names())
            .or_help("make one with `add NAME`")
    })
}

/// Checks that each character in a value exists, and spells them as declared.
pub(crate) fn among_characters(value: Value, world: &World) -> Result<Value, Problem> {
    match value {
        Value::Character(name) => {
            Ok(Value::Character(find_character(name.as_str(), world)?.clone()))
        }
        Value::List(items) => {
            let items = items.iter().map(|item| among_characters(item.clone(), world));
            Ok(Value::List(items.collect::<Result<_, _>>()?))
        }
        other => Ok(other),
    }
}

impl Named<Field> {
    /// One of these fields, which are those of `owner`.
    pub fn field_of(&self, owner: &Owner, typed: &str) -> Result<&Field, Problem> {
        self.get(typed).ok_or_else(|| {
            let section = if *owner == Owner::Game { Section::Shared } else { Section::Stats };
            self.unknown(format!("{owner} has no field `{typed:.60}`"), typed)
                .or_help(format!("declare it under `{}:` in the ruleset", section.key()))
        })
    }
}

impl Index<FieldId> for Named<Field> {
    type Output = Field;

    fn index(&self, FieldId(position): FieldId) -> &Field {
        &self[position]
    }
}
