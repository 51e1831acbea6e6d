//! The parts of a line of play, between its semicolons.

use super::faces::{Real, take_real};
use super::notation::read_dice;
use super::step::read_step;
use super::verbs::Verb;
use super::words::{Word, span_of};
use crate::dice::Expression;
use crate::problem::{Place, Problem};
use crate::ruleset::{Ruleset, character_name, check_room, find_character};
use crate::spelling::quoted;
use crate::step::Step;
use crate::world::{FieldId, Name, Owner, Value, World};

pub(crate) enum Piece {
    Add(Name, Vec<(FieldId, Value)>),
    Remove(Name),
    Roll(Expression, Place, Real),
    Step(Step, Real),
}

/// The words of each piece, and where they are.
pub(crate) fn pieces(words: &[Word]) -> impl Iterator<Item = (&[Word], Place)> {
    // Rhai has its own `;`, so an `eval` that opens the line takes all of it.
    let is_rhai = words.first().and_then(Verb::of) == Some(Verb::Eval);
    let pieces = words.split(move |word| !is_rhai && word.is(";"));
    pieces.filter_map(|words| Some((words, span_of(words)?)))
}

/// `words` is not empty.
pub(crate) fn read_piece(
    words: &[Word],
    ruleset: &Ruleset,
    world: &World,
) -> Result<Piece, Problem> {
    match (Verb::of(&words[0]), &words[1..]) {
        (Some(Verb::Add), [name, fields @ ..]) => read_add(name, fields, ruleset, world),
        (Some(Verb::Remove), [name]) => {
            Ok(Piece::Remove(name.blame(find_character(&name.text(), world))?.clone()))
        }
        (Some(verb @ (Verb::Add | Verb::Remove)), _) => Err(verb.misused(words)),
        (Some(Verb::Roll), _) => {
            let (rest, real) = take_real(words, ruleset)?;
            let place = span_of(&rest[1..]).ok_or_else(|| Verb::Roll.misused(words))?;
            let dice = read_dice(&place, ruleset).map_err(|problem| {
                match ruleset.tables.get(place.text()) {
                    Some(table) => problem.with_help(format!(
                        "for the table, write `eval roll_on(\"{}\")`",
                        table.name
                    )),
                    None => problem,
                }
            })?;
            Ok(Piece::Roll(dice, place, real))
        }
        _ => {
            let (rest, real) = take_real(words, ruleset)?;
            Ok(Piece::Step(read_step(&rest, ruleset, world)?, real))
        }
    }
}

fn read_add(
    word: &Word,
    fields: &[Word],
    ruleset: &Ruleset,
    world: &World,
) -> Result<Piece, Problem> {
    let name = word.blame(character_name(&word.text(), &ruleset.reserved))?;
    if let Some(present) = world.find(name.as_str()) {
        let who = quoted(present.as_str());
        let help = format!("change them with `set {who}.FIELD VALUE`, or `remove` them first");
        return word.blame(Err(Problem::new(format!("{present} is already here")).with_help(help)));
    }
    check_room(world)?;
    // A value may name the new character.
    let (mut joined, owner) = (world.clone(), Owner::Character(name.clone()));
    joined.join(name.clone());
    let mut given = Vec::new();
    for word in fields {
        let (name, typed) = word.blame(word.assignment().ok_or_else(|| {
            Problem::new("expected `FIELD=VALUE`").with_help("put a name with spaces in quotes")
        }))?;
        let field = name.blame(ruleset.field(&owner, &name.text()))?;
        if given.iter().any(|(id, _)| *id == field.id) {
            return word.blame(Err(Problem::new(format!("`{}` is given twice", field.name))));
        }
        given.push((field.id, typed.blame(field.read_typed(&typed.text(), &joined))?));
    }
    Ok(Piece::Add(name, given))
}
