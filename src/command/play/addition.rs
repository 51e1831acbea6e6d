//! Reads `add`.

use super::act::given_twice;
use crate::command::{NameScope, Verb, Word};
use crate::problem::{Problem, nearest};
use crate::ruleset::{Model, Newcomers};
use crate::spelling::{quoted, whole};
use crate::world::Owner;

/// `words` start with `add`.
pub(super) fn read_add(words: &[Word], scope: NameScope<'_>) -> Result<Newcomers, Problem> {
    let NameScope { ruleset, world } = scope;
    let (name, mut rest) = words[1..].split_first().ok_or_else(|| Verb::Add.misused(words))?;
    let (mut count, mut model, mut assignments) = (None, None, Vec::new());
    while let [word, later @ ..] = rest {
        rest = later;
        if let (Some(copies), None) = (copies(word), count) {
            count = Some(word.blame(copies)?);
        } else if let ([other, later @ ..], true) = (rest, word.is("like") && model.is_none()) {
            (model, rest) = (Some(other.blame(Model::find(&other.text(), ruleset, world))?), later);
        } else {
            let stray = || word.fault("expected `FIELD=VALUE`, `x3` or `like WHO`");
            let help = "put a name with spaces in quotes";
            assignments.push(word.assignment().ok_or_else(|| stray().with_help(help))?);
        }
    }
    let typed = name.text();
    if let (Some(present), None) = (world.find(&typed), count) {
        let who = quoted(present.as_str());
        let help = format!(
            "for more like them, write `add {who} x2`; to change them, use `set`, or `remove` them first"
        );
        return Err(name.fault(format!("{present} is already here")).with_help(help));
    }
    let model = model.or_else(|| Model::named(&typed, ruleset, world));
    let mut newcomers = name.blame(Newcomers::named(&typed, count, model, ruleset, world))?;
    // A value may name a new character.
    let (mut joined, owner) = (world.clone(), Owner::Character(newcomers.names[0].clone()));
    newcomers.names.iter().for_each(|name| joined.join(name.clone()));
    for (name, typed) in assignments {
        let field = name.blame(ruleset.field(&owner, &name.text()))?;
        if newcomers.fields.iter().any(|(id, _)| *id == field.id) {
            return Err(given_twice(&field.name).at(name.place.through(&typed.place)));
        }
        newcomers.fields.push((field.id, typed.blame(field.read_typed(&typed.text(), &joined))?));
    }
    Ok(newcomers)
}

/// Whether a statement that sets up a question is to be played. `add orc x0` is not, so that a sweep can start from none.
///
/// A question does not show who has joined, so a blank character with nearly a template's name is taken for a slip.
pub(crate) fn check_setup(words: &[Word], scope: NameScope<'_>) -> Result<bool, Problem> {
    if scope.verb(words) != Some(Verb::Add) {
        return Ok(true);
    } else if words.iter().skip(2).any(|word| word.is("x0")) {
        return Ok(false);
    }
    let (Newcomers { model, fields, .. }, typed) = (read_add(words, scope)?, words[1].text());
    let near = nearest(&typed, scope.ruleset.templates.names());
    let Some(near) = near.filter(|_| model.is_none() && fields.is_empty()) else { return Ok(true) };
    let blank = format!("add {} FIELD=VALUE", quoted(&typed));
    Err(words[1].fault(format!("there is no template `{typed}`")).with_help(format!(
        "did you mean `{near}`? For a character with no template, give them a field: `{blank}`"
    )))
}

/// For a word such as `x3`.
pub(super) fn copies(word: &Word) -> Option<Result<usize, Problem>> {
    let count = whole(word.raw().strip_prefix(['x', 'X', '×'])?)?;
    let count = usize::try_from(count).ok().filter(|count| *count > 0);
    Some(count.ok_or_else(|| Problem::new("there must be 1 copy or more")))
}
