//! The parts of a line of play, between its semicolons.

use super::addition::read_add;
use super::faces::{Real, take_real};
use super::notation::read_dice;
use super::shorthand::Shorthand;
use super::step::{Steps, read_step, table_in};
use super::verbs::Verb;
use super::whom::read_members;
use super::words::{Word, span_of};
use crate::dice::Expression;
use crate::problem::{Place, Problem, nearest};
use crate::ruleset::{Newcomers, Ruleset};
use crate::world::{Name, World};

pub(crate) enum Piece {
    Add(Newcomers),
    Remove(Vec<Name>),
    /// A group, and all who are now in it.
    Group(Name, Vec<Name>),
    Roll(Expression, Place, Real),
    Steps(Steps, Real),
}

/// The words of each piece, and where they are.
pub(crate) fn pieces(words: &[Word]) -> impl Iterator<Item = (&[Word], Place)> {
    // Rhai has its own `;`, so an `eval` that opens the line takes all of it.
    let is_rhai = words.first().and_then(Verb::of) == Some(Verb::Eval);
    let pieces = words.split(move |word| !is_rhai && word.is(";"));
    pieces.filter_map(|words| Some((words, span_of(words)?)))
}

/// Gives the line in full too, if `words` only stand for it. They are not empty.
pub(crate) fn read_piece(
    words: &[Word],
    ruleset: &Ruleset,
    world: &World,
) -> Result<(Piece, Option<String>), Problem> {
    let shorthand = Shorthand { ruleset, world, on_turn: ruleset.whose_turn(world) };
    let (piece, full) = shorthand.read(words, |words| read_in_full(words, ruleset, world))?;
    let full = match (&piece, span_of(words)) {
        (Piece::Add(Newcomers { model: Some(_), .. }), Some(typed))
            if !words[2..].iter().any(|it| it.is("like")) =>
        {
            Some(format!("{} like {}", typed.text(), words[1].place.text()))
        }
        _ => full.and_then(|words| Some(span_of(&words)?.text().to_owned())),
    };
    Ok((piece, full))
}

fn read_in_full(words: &[Word], ruleset: &Ruleset, world: &World) -> Result<Piece, Problem> {
    let verb = Verb::starting(&words[0], world);
    match (verb, &words[1..]) {
        (Some(Verb::Add), _) => return read_add(words, ruleset, world).map(Piece::Add),
        (Some(Verb::Remove), names @ [_, ..]) => {
            return read_members(names, ruleset, world).map(Piece::Remove);
        }
        (Some(Verb::Group), [name, members @ ..]) if !members.is_empty() => {
            let group = name.blame(ruleset.group_name(world, &name.text()))?;
            let members = match members {
                [none] if none.is("none") => {
                    name.blame(ruleset.find_group(world, &name.text())).map(|_| Vec::new())
                }
                _ => read_members(members, ruleset, world),
            };
            return Ok(Piece::Group(group, members?));
        }
        (Some(verb @ (Verb::Remove | Verb::Group)), _) => return Err(verb.misused(words)),
        _ => {}
    }
    let (rest, real) = take_real(words, ruleset)?;
    if verb != Some(Verb::Roll) || table_in(&rest[1..], ruleset).is_some() {
        return Ok(Piece::Steps(read_step(&rest, ruleset, world)?, real));
    }
    let place = span_of(&rest[1..]).ok_or_else(|| Verb::Roll.misused(words))?;
    let dice = read_dice(&place, ruleset).map_err(|problem| {
        match nearest(place.text(), ruleset.tables.names()) {
            Some(table) => problem.with_help(format!("did you mean the table `{table}`?")),
            None => problem,
        }
    })?;
    Ok(Piece::Roll(dice, place, real))
}
