//! A character, a group, or several of either with commas between them.

use indexmap::IndexSet;

use super::words::Word;
use crate::problem::{Problem, nearest};
use crate::ruleset::{Ruleset, find_character};
use crate::spelling::{quoted, without_s};
use crate::world::{Name, World};

pub(crate) enum Whom {
    One(Name),
    /// Never empty.
    Group(Vec<Name>),
}

impl Whom {
    pub fn names(self) -> Vec<Name> {
        match self {
            Self::One(name) => vec![name],
            Self::Group(names) => names,
        }
    }
}

/// Whether a word is meant as one or more characters, even if a part of it names nobody.
pub(super) fn is_whom(word: &Word, ruleset: &Ruleset, world: &World) -> bool {
    let is_known = |word: &Word| {
        world.find(&word.text()).is_some() || members(&word.text(), ruleset, world).is_some()
    };
    is_known(word) || word.list().iter().any(is_known)
}

pub(super) fn read_whom(word: &Word, ruleset: &Ruleset, world: &World) -> Result<Whom, Problem> {
    if let Some(name) = world.find(&word.text()) {
        return Ok(Whom::One(name.clone()));
    }
    let names = read_members(&word.list(), ruleset, world)?;
    match names.is_empty() {
        true => word.blame(Err(Problem::new(format!("there is nobody in `{:.64}`", word.text())))),
        false => Ok(Whom::Group(names)),
    }
}

/// Each character that these words name, once.
pub(super) fn read_members(
    words: &[Word],
    ruleset: &Ruleset,
    world: &World,
) -> Result<Vec<Name>, Problem> {
    let (mut names, mut groups_seen) = (IndexSet::new(), IndexSet::new());
    let parts = |word: &Word| {
        if world.find(&word.text()).is_some() { vec![word.clone()] } else { word.list() }
    };
    for part in words.iter().flat_map(parts) {
        let typed = part.text();
        if let Some(name) = world.find(&typed) {
            names.insert(name.clone());
        } else if !typed.is_empty() && groups_seen.insert(Name::new(&typed)) {
            let found =
                members(&typed, ruleset, world).map_or_else(|| nobody(&typed, ruleset, world), Ok);
            names.extend(part.blame(found)?);
        }
    }
    Ok(names.into_iter().collect())
}

/// `thugs` does for the group `thug`.
fn members(typed: &str, ruleset: &Ruleset, world: &World) -> Option<Vec<Name>> {
    [typed].into_iter().chain(without_s(typed)).find_map(|name| ruleset.members(world, name))
}

fn nobody(typed: &str, ruleset: &Ruleset, world: &World) -> Result<Vec<Name>, Problem> {
    let one = find_character(typed, world).map(|name| vec![name.clone()]);
    one.map_err(|problem| match nearest(typed, ruleset.groups(world).keys()) {
        Some(group) => problem.with_help(format!("did you mean `{}`?", quoted(group.as_str()))),
        None => problem,
    })
}
