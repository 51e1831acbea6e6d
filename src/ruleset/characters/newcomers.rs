//! Characters who are about to join: one, or a crowd of copies.

use crate::problem::{Problem, unknown};
use crate::ruleset::{Ruleset, character_name, check_room};
use crate::spelling::fold;
use crate::world::{FieldId, Name, Value, World};

#[derive(Clone, Debug)]
pub(crate) struct Newcomers {
    /// Never empty.
    pub names: Vec<Name>,
    /// The group that copies join.
    pub group: Option<Name>,
    pub model: Option<Model>,
    /// These take the place of the model's.
    pub fields: Vec<(FieldId, Value)>,
}

/// What a new character is a copy of.
#[derive(Clone, Debug)]
pub(crate) enum Model {
    /// By its position.
    Template(usize),
    Character(Name),
}

impl Model {
    /// A template comes first, since a character of its name may have been through a fight.
    pub fn named(typed: &str, ruleset: &Ruleset, world: &World) -> Option<Self> {
        let template = ruleset.templates.position(typed).map(Self::Template);
        template.or_else(|| world.find(typed).cloned().map(Self::Character))
    }

    pub fn find(typed: &str, ruleset: &Ruleset, world: &World) -> Result<Self, Problem> {
        Self::named(typed, ruleset, world).ok_or_else(|| {
            let known = ruleset.templates.names().chain(world.names().map(Name::as_str));
            unknown(format!("there is no character or template `{typed:.64}`"), typed, known)
        })
    }
}

impl Newcomers {
    /// With a `count`, they are numbered on from any who have that name and a number already.
    pub fn named(
        text: &str,
        count: Option<usize>,
        model: Option<Model>,
        ruleset: &Ruleset,
        world: &World,
    ) -> Result<Self, Problem> {
        check_room(world, count.unwrap_or(1))?;
        let Some(count) = count else {
            let name = character_name(text, &ruleset.reserved)?;
            if ruleset.groups(world).contains_key(&name) {
                return Err(Problem::new(format!("{name} is a group"))
                    .with_help("add `x1` for one more of them, or choose another name"));
            }
            return Ok(Self { names: vec![name], group: None, model, fields: Vec::new() });
        };
        let stem = stem_of_copies(text);
        let folded = fold(&stem);
        let taken = world.names().map(Name::numbered).filter(|(own, _)| *own == folded);
        let last = taken.filter_map(|(_, number)| number).max().unwrap_or(0).min(u64::MAX / 2);
        let names = (last + 1..)
            .map(|number| format!("{stem}{number}"))
            .filter(|name| world.find(name).is_none());
        let names = names.take(count).map(|name| character_name(&name, &ruleset.reserved));
        let (names, group) =
            (names.collect::<Result<_, _>>()?, Some(group_of_copies(text, ruleset, world)?));
        Ok(Self { names, group, model, fields: Vec::new() })
    }
}

/// Copies of `t800` are `t800-1` and so on.
pub(crate) fn stem_of_copies(text: &str) -> String {
    let text = text.trim();
    format!("{text}{}", if text.ends_with(|last: char| last.is_ascii_digit()) { "-" } else { "" })
}

/// Where a character has that name, the group has an `s` after it.
pub(crate) fn group_of_copies(
    text: &str,
    ruleset: &Ruleset,
    world: &World,
) -> Result<Name, Problem> {
    let ending = if world.find(text).is_some() { "s" } else { "" };
    ruleset.group_name(world, &format!("{text}{ending}"))
}
