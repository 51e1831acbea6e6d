//! Which of a ledger's values show under a ruleset, and which are kept aside.

use super::accounts::{Account, Heading, Ledger, Origin};
use crate::ruleset::{Field, Ruleset, Start};
use crate::world::{Kind, Name, Owner, StoredFields, Value, World};

/// A value that the rules in force have no use for.
#[derive(Clone, Debug)]
pub(crate) struct Aside {
    pub field: Name,
    pub kind: Kind,
    pub value: Value,
    pub origin: Origin,
    pub why: Unused,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Unused {
    NoField,
    /// Its name belongs to a value or a field of another kind.
    OtherKind,
    /// A formula has taken the place of the value that the character began with.
    Derived,
}

impl Aside {
    /// What sheets and characters files call it.
    pub fn label(&self) -> String {
        match self.why {
            Unused::NoField => self.field.to_string(),
            Unused::OtherKind => format!("{} ({})", self.field, self.kind.word()),
            Unused::Derived => format!("{} (initial)", self.field),
        }
    }

    /// The heading for a value that a file gives under this label.
    pub(crate) fn heading_for(label: &str, value: &Value, field: Option<&Field>) -> Heading {
        let (name, why) = Self::parts(label);
        let field = field.filter(|field| field.kind.admits(value));
        let kind = field.map_or(Kind::holding(value), |field| field.kind);
        let over_initial = why == Some("initial") || field.is_some_and(Field::is_initial);
        Heading::new(name, kind, if over_initial { Origin::PlayOverInitial } else { Origin::Play })
    }

    /// The field's name in a label, and the word in brackets after it. No name has a space in it.
    pub(crate) fn parts(label: &str) -> (&str, Option<&str>) {
        let parts = label.strip_suffix(')').and_then(|label| label.split_once(" ("));
        parts.map_or((label, None), |(name, why)| (name, Some(why)))
    }
}

/// Whether a value from there shows in a field of its kind.
pub(super) fn shows(origin: Origin, owner: &Owner, field: &Field, ruleset: &Ruleset) -> bool {
    match (&field.start, origin) {
        (Start::Derived(_), Origin::Sample) => ruleset.samples.get(owner, field.id).is_some(),
        (Start::Derived(_), origin) => origin == Origin::Play,
        (Start::Default(_) | Start::Initial(_), _) => true,
    }
}

impl Account {
    /// One heading for each field and kind that has any.
    pub(super) fn stacks(&self) -> impl Iterator<Item = &Heading> {
        let mut last = None;
        let headings = self.values.keys();
        headings.filter(move |heading| {
            last.replace((&heading.field, heading.kind)) != Some((&heading.field, heading.kind))
        })
    }

    fn shown<'a>(
        &'a self,
        owner: &'a Owner,
        ruleset: &'a Ruleset,
    ) -> impl Iterator<Item = (&'a Field, &'a Value)> {
        self.stacks().filter_map(move |heading| {
            let field = ruleset.fields_of(owner).even_unlisted(heading.field.as_str())?;
            let mut stack = self.stack(heading).filter(|_| heading.kind == field.kind);
            Some((field, stack.find(|(origin, _)| shows(*origin, owner, field, ruleset))?.1))
        })
    }

    fn in_play(&self, owner: &Owner, ruleset: &Ruleset) -> StoredFields {
        let stored =
            |(field, value): (&Field, &Value)| Some((field.id, field.stored(value.clone())?));
        self.shown(owner, ruleset).filter_map(stored).collect()
    }
}

impl Ledger {
    /// The game as these rules see it.
    pub fn world(&self, ruleset: &Ruleset) -> World {
        self.world_from(&Self::default(), &World::default(), ruleset)
    }

    /// The same, and quicker, given how an earlier ledger looks under them.
    pub fn world_from(&self, earlier: &Self, its_world: &World, ruleset: &Ruleset) -> World {
        let mut world = its_world.clone();
        world.round = self.round;
        let mut gone = Vec::new();
        for name in self.characters.differences(&earlier.characters) {
            match self.characters.get(&name) {
                Some((name, account)) => {
                    let owner = Owner::Character(name.clone());
                    world.replace(&owner, account.in_play(&owner, ruleset));
                }
                None => gone.push(name),
            }
        }
        world.leave(&gone);
        world.replace(&Owner::Game, self.shared.in_play(&Owner::Game, ruleset));
        world
    }

    /// An owner's values that show, even those that equal their default, in the ruleset's order.
    pub fn shown<'a>(&self, owner: &Owner, ruleset: &'a Ruleset) -> Vec<(&'a Field, Value)> {
        let shown =
            self.account(owner).into_iter().flat_map(|account| account.shown(owner, ruleset));
        let fields = ruleset.fields_of(owner);
        let mut shown: Vec<_> =
            shown.map(|(field, value)| (&fields[field.id], value.clone())).collect();
        shown.sort_unstable_by_key(|(field, _)| field.id);
        shown
    }

    /// A field's values from each origin, the one that covers the others first.
    pub fn stack(&self, owner: &Owner, field: &Field) -> impl Iterator<Item = (Origin, &Value)> {
        let heading = Heading::new(&field.name, field.kind, Origin::Play);
        self.account(owner).into_iter().flat_map(move |account| account.stack(&heading))
    }

    /// Whether a field still has what its `initial` formula gave.
    pub fn is_untouched(&self, owner: &Owner, field: &Field) -> bool {
        matches!(self.stack(owner, field).next(), Some((Origin::Initial, _)))
    }

    pub fn aside(&self, owner: &Owner, ruleset: &Ruleset) -> Vec<Aside> {
        let mut aside: Vec<Aside> = Vec::new();
        let Some(account) = self.account(owner) else {
            return aside;
        };
        for heading in account.stacks() {
            let mut stack = account.stack(heading);
            let is_first = aside.last().is_none_or(|last| last.field != heading.field);
            let (why, unused) = match ruleset.fields_of(owner).even_unlisted(heading.field.as_str())
            {
                None if is_first => (Unused::NoField, stack.next()),
                Some(field) if field.kind == heading.kind => {
                    let hidden = stack.find(|(origin, _)| !shows(*origin, owner, field, ruleset));
                    (Unused::Derived, hidden)
                }
                _ => (Unused::OtherKind, stack.next()),
            };
            let (field, kind) = (heading.field.clone(), heading.kind);
            let unused = unused.map(|(origin, value)| (origin, value.clone()));
            aside.extend(unused.map(|(origin, value)| Aside { field, kind, value, origin, why }));
        }
        aside
    }
}
