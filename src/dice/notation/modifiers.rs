//! The spellings of modifiers, comparisons and tallies.

use super::arithmetic::bracketed_number;
use super::cursor::Cursor;
use super::{Counting, End, Explosion, FaceRange, Selection, Suffix, advice};
use crate::dice::DiceError;
use crate::dice::die::AnyDie;
use crate::dice::limits::MOST_SIDES;

/// Of faces to reroll, in one pair of braces.
const MOST_RUNS: usize = 100;

/// Reads one modifier, if one comes next. Longer spellings are tried before their prefixes.
pub fn modifier(cursor: &mut Cursor<'_>, die: &AnyDie) -> Result<Option<Suffix>, DiceError> {
    let start = cursor.position();
    advice::check_modifier(*cursor)?;
    let modifier = if let Some(selection) = selection(cursor)? {
        Suffix::Select(selection)
    } else if let Some(style) = explosion(cursor) {
        let top_face = FaceRange::equal_to(die.highest());
        Suffix::Explode(style, comparison(cursor)?.unwrap_or(top_face))
    } else if cursor.eat("ro") {
        Suffix::RerollOnce(rerolled_faces(cursor, start)?)
    } else if cursor.eat("rr") {
        Suffix::RerollAlways(rerolled_faces(cursor, start)?)
    } else if cursor.eat("r") {
        return Err(ambiguous_reroll(*cursor, start));
    } else if cursor.eat("min") {
        Suffix::Clamp { lowest: bound(cursor, start)?, highest: i64::MAX }
    } else if cursor.eat("max") {
        Suffix::Clamp { lowest: i64::MIN, highest: bound(cursor, start)? }
    } else {
        return Ok(None);
    };
    Ok(Some(modifier))
}

/// Reads a count of successes and failures, if one comes next.
pub fn tally(cursor: &mut Cursor<'_>) -> Result<Option<Counting>, DiceError> {
    let start = cursor.position();
    let success = if cursor.eat("cs") {
        Some(required_comparison(cursor, start)?)
    } else {
        signed_comparison(cursor)?
    };
    let start = cursor.position();
    let failure = if cursor.eat("f") { Some(required_comparison(cursor, start)?) } else { None };
    if success.is_none() && failure.is_some() {
        let message = "there are no successes to take these failures from";
        return Err(DiceError::new(message, cursor.since(start))
            .with_help("count successes first, as in `5d10>=7f1` or `5d10!cs>=7f1`"));
    }
    Ok(success.map(|success| Counting { success, failure }))
}

/// Reads a keep or a drop, if one comes next.
pub fn selection(cursor: &mut Cursor<'_>) -> Result<Option<Selection>, DiceError> {
    let (select, end): (fn(End, usize) -> Selection, End) = if cursor.eat("kl") {
        (Selection::Keep, End::Lowest)
    } else if cursor.eat_any(&["kh", "k"]) {
        (Selection::Keep, End::Highest)
    } else if cursor.eat("dh") {
        (Selection::Drop, End::Highest)
    } else if cursor.eat_any(&["dl", "d"]) {
        (Selection::Drop, End::Lowest)
    } else {
        return Ok(None);
    };
    let count = cursor.number()?.unwrap_or(1);
    Ok(Some(select(end, usize::try_from(count).unwrap_or(usize::MAX))))
}

fn explosion(cursor: &mut Cursor<'_>) -> Option<Explosion> {
    const SPELLINGS: [(&str, Explosion); 5] = [
        ("!!", Explosion::Compounding),
        ("!p", Explosion::Penetrating),
        ("!", Explosion::Plain),
        ("xo", Explosion::Once),
        ("x", Explosion::Plain),
    ];
    SPELLINGS.into_iter().find(|(word, _)| cursor.eat(word)).map(|(_, style)| style)
}

fn ambiguous_reroll(mut cursor: Cursor<'_>, start: usize) -> DiceError {
    let faces_start = cursor.position();
    let faces = match comparison(&mut cursor) {
        Ok(Some(_)) => cursor.text_since(faces_start),
        _ => "1",
    };
    DiceError::new("`r` rerolls once in Foundry, but repeatedly in Roll20", cursor.since(start))
        .with_help(format!("write `ro{faces}` to reroll once, or `rr{faces}` to keep rerolling"))
}

fn bound(cursor: &mut Cursor<'_>, start: usize) -> Result<i64, DiceError> {
    match cursor.signed_number()? {
        Some(bound) if bound.abs() <= MOST_SIDES => Ok(bound),
        Some(_) => Err(DiceError::new("no die can be set beyond 1,000,000", cursor.since(start))
            .with_help("to limit the total, write `min(2d6, 10)` or `max(2d6, 4)`")),
        None => Err(missing_number(*cursor, start)),
    }
}

/// A comparison, or faces in braces, as in `{1, 3..5}`.
fn rerolled_faces(cursor: &mut Cursor<'_>, start: usize) -> Result<Vec<FaceRange>, DiceError> {
    if !cursor.eat("{") {
        return Ok(vec![required_comparison(cursor, start)?]);
    }
    let misspelt = |cursor: &Cursor<'_>| {
        DiceError::new("these braces need a list of faces to reroll", cursor.since(start))
            .with_help("write `ro{1,6}` for two faces, or `ro{2..5}` for a run of them")
    };
    let face = |cursor: &mut Cursor<'_>| {
        cursor.skip_spaces();
        cursor.signed_number()?.ok_or_else(|| misspelt(cursor))
    };
    let mut all = Vec::new();
    loop {
        let lowest = face(cursor)?;
        let highest = if cursor.eat_spaced(&[".."]) { face(cursor)? } else { lowest };
        all.push(FaceRange { lowest, highest });
        if lowest <= highest && cursor.eat_spaced(&["}"]) {
            return Ok(all);
        } else if lowest > highest || all.len() == MOST_RUNS || !cursor.eat_spaced(&[","]) {
            return Err(misspelt(cursor));
        }
    }
}

fn required_comparison(cursor: &mut Cursor<'_>, start: usize) -> Result<FaceRange, DiceError> {
    if cursor.sees("!=") {
        return Err(advice::not_a_comparison(*cursor, "!="));
    }
    comparison(cursor)?.ok_or_else(|| missing_number(*cursor, start))
}

/// A bare number takes no minus sign, since `d6!-1` subtracts.
fn comparison(cursor: &mut Cursor<'_>) -> Result<Option<FaceRange>, DiceError> {
    match cursor.number()? {
        Some(value) => Ok(Some(FaceRange::equal_to(value))),
        None => signed_comparison(cursor),
    }
}

/// Reads a comparison that starts with a sign such as `>=`.
pub fn signed_comparison(cursor: &mut Cursor<'_>) -> Result<Option<FaceRange>, DiceError> {
    advice::check_sign(*cursor)?;
    let start = cursor.position();
    let bounds: fn(i64) -> (i64, i64) = if cursor.eat_spaced(&[">=", "≥"]) {
        |value| (value, i64::MAX)
    } else if cursor.eat_spaced(&["<=", "≤"]) {
        |value| (i64::MIN, value)
    } else if cursor.eat_spaced(&[">"]) {
        |value| (value.saturating_add(1), i64::MAX)
    } else if cursor.eat_spaced(&["<"]) {
        |value| (i64::MIN, value.saturating_sub(1))
    } else if cursor.eat_spaced(&["="]) {
        |value| (value, value)
    } else {
        return Ok(None);
    };
    let after_sign = *cursor;
    cursor.skip_spaces();
    let value =
        bracketed_number(cursor)?.map_or_else(|| cursor.signed_number(), |it| Ok(Some(it)))?;
    let value = value.ok_or_else(|| missing_number(after_sign, start))?;
    let (lowest, highest) = bounds(value);
    Ok(Some(FaceRange { lowest, highest }))
}

fn missing_number(cursor: Cursor<'_>, start: usize) -> DiceError {
    let written = cursor.text_since(start).trim();
    DiceError::new(format!("`{written}` needs a number after it"), cursor.since(start))
        .with_help(format!("add one, as in `{written}2`"))
}
