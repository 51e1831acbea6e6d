//! Reads what follows a `d`: a number of sides, a list of faces, or a die's name.

use std::ops::Range;
use std::sync::Arc;

use super::cursor::Cursor;
use crate::dice::limits::{MOST_LISTED, MOST_SIDES};
use crate::dice::{DiceError, Die, Face, ListedDie, NamedDice};
use crate::problem::{listing, nearest};
use crate::spelling::whole;

/// Reads the sides that follow a `d`.
pub fn written_die(cursor: &mut Cursor<'_>, start: usize) -> Result<Die, DiceError> {
    if cursor.eat("%") {
        return Ok(Die::numbered(100));
    }
    if cursor.eat("f") {
        if cursor.eat_any(&[".1", ".2"]) {
            return Err(DiceError::new("there is only one kind of Fudge die", cursor.since(start))
                .with_help(
                    "write `dF` for `dF.2`; for each `dF.1`, with four blanks, write `d6>=6f1`",
                ));
        }
        return Ok(Die::FUDGE);
    }
    if cursor.sees("[") {
        return Err(DiceError::new("a die's faces go in braces", cursor.since(start))
            .with_help("write `d{0,0,1,2}`"));
    }
    match cursor.number()? {
        None => Err(DiceError::new("this die has no number of sides", cursor.since(start))
            .with_help("write `d6`, `d20`, `d%` or `dF`")),
        Some(66) => Err(DiceError::new("`d66` has two meanings", cursor.since(start))
            .with_help("write `d6*10+d6` for tens and units, or `d(66)` for a die with 66 sides")),
        Some(666) => Err(DiceError::new("`d666` has two meanings", cursor.since(start)).with_help(
            "write `d6*100+d6*10+d6` for three digits, or `d(666)` for a die with 666 sides",
        )),
        Some(0) if cursor.since(start).len() > "d0".len() => {
            Err(DiceError::new("a die needs at least one side", cursor.since(start))
                .with_help("write `d100` for `d00`, or `d1000` for `d000`"))
        }
        sides => computed_die(sides, cursor.since(start)),
    }
}

/// Checks a number of sides, which is absent when it would depend on a roll.
pub fn computed_die(sides: Option<i64>, span: Range<usize>) -> Result<Die, DiceError> {
    let (message, help) = match sides {
        Some(sides @ 1..=MOST_SIDES) => return Ok(Die::numbered(sides as u32)),
        Some(..=0) => ("a die needs at least one side", "to roll no dice, write `0d6`"),
        Some(_) => ("a die can have at most 1,000,000 sides", "use a smaller die"),
        None => ("the number of sides cannot be rolled", "write it as a number, as in `d6`"),
    };
    Err(DiceError::new(message, span).with_help(help))
}

/// Reads `{0,0,1}` or `{boon}`.
pub fn listed_die(
    cursor: &mut Cursor<'_>,
    start: usize,
    named: &NamedDice,
) -> Result<Arc<ListedDie>, DiceError> {
    cursor.eat("{");
    let mut at = cursor.position();
    let inside = cursor.eat_while(|next| next != '}' && !next.is_control());
    if !cursor.eat("}") {
        return Err(DiceError::new("this list of faces is never closed", cursor.since(start))
            .with_help("end it with `}`, as in `d{0,0,1,2}`"));
    }
    if let Some(die) = named.get(inside) {
        return Ok(Arc::clone(die));
    } else if !inside.contains(',') {
        return Err(no_such_die(inside.trim(), cursor.since(start), named));
    }
    let mut sides = Vec::new();
    for item in inside.split(',') {
        let span = if item.trim().is_empty() { cursor.since(start) } else { at..at + item.len() };
        sides.push(Face::Number(match whole(item) {
            Some(number) if (-MOST_SIDES..=MOST_SIDES).contains(&number) => number,
            Some(_) => {
                return Err(DiceError::new("no face can be beyond 1,000,000", span).with_help("use smaller numbers"));
            }
            None => {
                return Err(DiceError::new("each face here must be one whole number", span).with_help(
                    "write `d{0,0,1,2}`; a die with symbols is listed under `dice:` in the ruleset",
                ));
            }
        }));
        at += item.len() + ",".len();
    }
    if sides.len() > MOST_LISTED {
        return Err(DiceError::new("a die can list at most 1,000 faces", cursor.since(start))
            .with_help("for more, use a table"));
    }
    Ok(Arc::new(ListedDie::new(inside.trim(), sides)))
}

fn no_such_die(name: &str, span: Range<usize>, named: &NamedDice) -> DiceError {
    if !name.starts_with(char::is_alphabetic) {
        return DiceError::new("a die needs two or more faces between its braces", span)
            .with_help("write `d6` for 1 to 6, or list each face, as in `d{0,0,1,2}`");
    }
    let names = || named.iter().map(ListedDie::name);
    let help = match nearest(name, names()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if names().next().is_none() => {
            "list its faces under `dice:` in the ruleset".to_owned()
        }
        None => format!("use {}", listing(names())),
    };
    DiceError::new(format!("there is no die `{name:.60}`"), span).with_help(help)
}
