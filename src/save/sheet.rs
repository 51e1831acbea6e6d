//! All that `save` writes of one character, or of the game, in either format.

use super::ledger::{Ledger, Origin, UnusedReason, UnusedValue};
use crate::ruleset::{Field, Role, Ruleset, to_node};
use crate::world::{Kind, Name, Owner, Value, World};
use crate::yaml::{Entries, Node};

/// What a file says of an owner beside their fields.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SheetPart {
    RoundsLeft,
    /// Each value whose field has an `initial` formula: again if it is what that gave, or else null.
    Initial,
    /// Each value of such a field that was set under other rules, and would hold against any formula.
    Overrides,
    KeptAside,
    /// YAML cannot tell a character from text, so values with no field are kept in two lots.
    KeptAsideCharacters,
}

impl SheetPart {
    pub const ALL: [Self; 5] = [
        Self::RoundsLeft,
        Self::Initial,
        Self::Overrides,
        Self::KeptAside,
        Self::KeptAsideCharacters,
    ];

    pub fn key(self) -> &'static str {
        match self {
            Self::RoundsLeft => "rounds_left",
            Self::Initial => "initial",
            Self::Overrides => "overrides",
            Self::KeptAside => "kept_aside",
            Self::KeptAsideCharacters => "kept_aside_characters",
        }
    }

    pub fn holding(aside: &UnusedValue) -> Self {
        match aside.kind == Kind::Characters || aside.value.holds_character() {
            true => Self::KeptAsideCharacters,
            false => Self::KeptAside,
        }
    }
}

pub(super) struct SavedSheet<'a> {
    pub owner: Owner,
    pub fields: Vec<(&'a Field, Value)>,
    pub aside: Vec<UnusedValue>,
    timers: Value,
    /// By label, each value whose origin a file must give.
    origins: Vec<(String, Origin, Value)>,
}

impl<'a> SavedSheet<'a> {
    pub fn of(owner: Owner, ruleset: &'a Ruleset, ledger: &Ledger, world: &World) -> Self {
        let mut fields = ledger.shown(&owner, ruleset);
        fields.retain(|(field, _)| field.role != Role::Bookkeeping);
        for (field, value) in &mut fields {
            field.item_kind().into_iter().for_each(|kind| *value = kind.as_saved(value));
        }
        let (mut aside, mut origins) = (ledger.unused(&owner, ruleset), Vec::new());
        for (field, _) in fields.iter().filter(|(field, _)| field.is_initial()) {
            let mut stack = ledger.stack(&owner, field).map(|(origin, it)| (origin, it.clone()));
            let Some((origin, value)) = stack.next() else { continue };
            origins.push((field.name.to_string(), origin, value));
            // What an override covers would be kept aside under rules that derive the field.
            if let (Origin::Play, Some((origin, value))) = (origin, stack.next()) {
                let (field, kind) = (Name::new(&field.name), field.kind);
                aside.push(UnusedValue { field, kind, value, origin, why: UnusedReason::Derived });
            }
        }
        let began = aside.iter().filter(|it| !matches!(it.origin, Origin::Play | Origin::Sample));
        origins.extend(began.map(|aside| (aside.label(), aside.origin, aside.value.clone())));
        Self { timers: ruleset.timers(world, &owner).value(), owner, fields, aside, origins }
    }

    pub fn field_entries(&self) -> Entries<Node> {
        self.fields.iter().map(|(field, value)| (field.name.to_string(), to_node(value))).collect()
    }

    pub fn entries(&self, section: SheetPart) -> Entries<Node> {
        match (section, to_node(&self.timers)) {
            (SheetPart::RoundsLeft, Node::Map(timers)) => timers,
            (SheetPart::Initial | SheetPart::Overrides, _) => {
                let entry = |(label, origin, value): &(String, Origin, Value)| {
                    let (own, node) = match origin {
                        Origin::Play => (SheetPart::Overrides, to_node(&Value::Boolean(true))),
                        Origin::Initial => (SheetPart::Initial, to_node(value)),
                        _ => (SheetPart::Initial, Node::Null),
                    };
                    (own == section).then(|| (label.clone(), node))
                };
                self.origins.iter().filter_map(entry).collect()
            }
            _ => {
                let kept = self.aside.iter().filter(|aside| SheetPart::holding(aside) == section);
                kept.map(|aside| (aside.label(), to_node(&aside.value))).collect()
            }
        }
    }
}
