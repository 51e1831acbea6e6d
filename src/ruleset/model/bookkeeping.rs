//! Groups, timers and the turn, kept in fields that no author or player can name. As fields, they
//! are saved, undone and given odds like any other.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Duration, Field, Named, Period, Role, Ruleset, Start};
use crate::world::{FieldId, Kind, Name, Owner, Value, World};
use crate::yaml::KeyPath;

/// Saved games have these names in them.
const PERSONAL: [(&str, Kind); 3] = [
    ("houserule.groups", Kind::List),
    ("houserule.timers", Kind::Map),
    ("houserule.score", Kind::Number),
];
const SHARED: [(&str, Kind); 1] = [("houserule.turn", Kind::List)];

pub(in crate::ruleset) fn add_bookkeeping(personal: &mut Named<Field>, shared: &mut Named<Field>) {
    for (fields, kept) in [(personal, &PERSONAL[..]), (shared, &SHARED)] {
        for &(name, kind) in kept {
            let value = if kind == Kind::Number { Value::Nothing } else { kind.empty() };
            let field =
                Field::new(KeyPath::default(), Role::Bookkeeping, kind, Start::Default(value));
            fields.insert_unlisted(name, |id| Field {
                name: name.into(),
                id: FieldId(id),
                ..field
            });
        }
    }
}

impl Ruleset {
    /// The names of a character's groups.
    pub fn groups_field(&self) -> &Field {
        &self.fields[self.fields.len()]
    }

    /// A character's [`Timers`].
    pub fn timers_field(&self) -> &Field {
        &self.fields[self.fields.len() + 1]
    }

    /// What places a character in the turn order. It is nothing until they have a place.
    pub fn score_field(&self) -> &Field {
        &self.fields[self.fields.len() + 2]
    }

    /// The [`Turn`] that is under way.
    pub fn turn_field(&self) -> &Field {
        &self.shared[self.shared.len()]
    }

    pub fn timers(&self, world: &World, owner: &Owner) -> Timers {
        let stored = owner.character().and(world.get(owner, self.timers_field().id));
        stored.map(Timers::read).unwrap_or_default()
    }

    /// Everyone in the turn order, and then those with no place in it, a group at a time.
    pub fn seating(&self, world: &World) -> Vec<Name> {
        let has_turns = world.get(&Owner::Game, self.turn_field().id).is_some();
        let seat = |name: &Name| {
            let score = world.get(&Owner::Character(name.clone()), self.score_field().id);
            let groups = if has_turns { Vec::new() } else { self.groups_of(world, name) };
            (score.is_none(), groups, Seat::new(name.clone(), score))
        };
        let mut seats: Vec<_> = world.names().map(seat).collect();
        seats.sort();
        seats.into_iter().map(|(.., seat)| seat.name).collect()
    }

    pub fn whose_turn<'a>(&self, world: &'a World) -> Option<&'a Name> {
        world.find(Turn::read(world.get(&Owner::Game, self.turn_field().id)?)?.name.as_str())
    }
}

/// Whose turn it is.
pub(crate) struct Turn {
    pub name: Name,
    /// With this, their place outlasts their leaving in their own turn. Nobody leaves in odds, which leave it out.
    pub score: Option<i64>,
}

impl Turn {
    pub fn read(value: &Value) -> Option<Self> {
        let Value::List(parts) = value else { return None };
        let [score, Value::Text(name)] = &parts[..] else { return None };
        Some(Self { name: Name::new(name), score: score.as_number() })
    }

    pub fn value(&self) -> Value {
        let score = self.score.map_or(Value::Nothing, Value::Number);
        Value::List([score, Value::text(self.name.as_str())].into())
    }
}

/// A place in the turn order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Seat {
    pub score: i64,
    pub name: Name,
}

impl Seat {
    pub fn new(name: Name, score: Option<&Value>) -> Self {
        Self { score: score.and_then(Value::as_number).unwrap_or(0), name }
    }
}

/// The highest score comes first.
impl Ord for Seat {
    fn cmp(&self, other: &Self) -> Ordering {
        other.score.cmp(&self.score).then_with(|| self.name.counting_order(&other.name))
    }
}

impl PartialOrd for Seat {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// What is left of a condition or an item that ends by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Timer {
    /// How many more times its period must end.
    pub left: Duration,
    /// After some rounds, it lasts until this character's turn, in which it began.
    pub until: Option<Name>,
}

/// By the name of the condition or the item.
#[derive(Default)]
pub(crate) struct Timers(pub BTreeMap<Arc<str>, Timer>);

impl Timer {
    pub fn read(value: &Value) -> Option<Self> {
        let timer = |count, period, until| Self { left: Duration { count, period }, until };
        match value {
            Value::List(_) => Turn::read(value)
                .map(|it| timer(it.score.unwrap_or(0), Period::Round, Some(it.name))),
            Value::Map(only) => {
                let (period, count) = only.first_key_value()?;
                Some(timer(count.as_number()?, Period::Named(Arc::clone(period)), None))
            }
            _ => value.as_number().map(|count| timer(count, Period::Round, None)),
        }
    }

    pub fn value(&self) -> Value {
        let Duration { count, period } = &self.left;
        match (period, self.until.clone()) {
            (Period::Named(period), _) => {
                Value::Map(Arc::new([(Arc::clone(period), Value::Number(*count))].into()))
            }
            (Period::Round, Some(name)) => Turn { score: Some(*count), name }.value(),
            (Period::Round, None) => Value::Number(*count),
        }
    }

    /// Whether what is stored is a timer with no time left.
    pub fn is_due(stored: Option<&Value>) -> bool {
        stored.and_then(Self::read).is_some_and(|timer| timer.left.count <= 0)
    }
}

impl Timers {
    pub fn read(value: &Value) -> Self {
        let Value::Map(entries) = value else { return Self::default() };
        Self(
            entries
                .iter()
                .filter_map(|(name, it)| Some((Arc::clone(name), Timer::read(it)?)))
                .collect(),
        )
    }

    pub fn value(&self) -> Value {
        let entries = self.0.iter().map(|(name, it)| (Arc::clone(name), it.value()));
        Value::Map(Arc::new(entries.collect()))
    }
}
