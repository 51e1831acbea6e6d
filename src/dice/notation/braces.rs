//! Reads what follows rolls in braces: their keeps, their drops and their count.

use super::cursor::Cursor;
use super::{Braces, Count, Part, Suffix, advice, lookalikes, modifiers};
use crate::dice::DiceError;
use crate::dice::limits::MOST_MODIFIERS;

/// The cursor is after the closing brace.
pub fn finish(
    cursor: &mut Cursor<'_>,
    members: Vec<Part>,
    start: usize,
) -> Result<Braces, DiceError> {
    let (after_brace, mut selections, mut tally) = (cursor.position(), Vec::new(), None);
    while selections.len() < MOST_MODIFIERS {
        advice::check_modifier(*cursor)?;
        lookalikes::check_kept_by_face(*cursor, start)?;
        if let Some(selection) = modifiers::selection(cursor)? {
            selections.push(Suffix::Select(selection));
        } else if tally.is_none()
            && let Some(counting) = modifiers::tally(cursor)?
        {
            tally = Some(counting);
            lookalikes::check_rolled_target(*cursor)?;
        } else {
            break;
        }
    }
    let braces = Braces {
        members,
        selections,
        tally,
        ending: cursor.since(after_brace),
        span: cursor.since(start),
    };
    match &braces.members[..] {
        [only] if !braces.ending.is_empty() && has_several_dice(only) => {
            Err(lone_roll(*cursor, &braces))
        }
        _ => Ok(braces),
    }
}

fn has_several_dice(part: &Part) -> bool {
    let adds_dice = |modifier: &Suffix| modifier.adds_dice().is_some();
    match part.terms()[..] {
        [] => false,
        [term] => !matches!(term.count, Count::Fixed(1)) || term.modifiers.iter().any(adds_dice),
        _ => true,
    }
}

/// `{4d6+3d8}kh4` and `{3d20+5}>21`.
fn lone_roll(cursor: Cursor<'_>, braces: &Braces) -> DiceError {
    let roll = cursor.quote(braces.span.start + 1..braces.ending.start - 1);
    let ending = cursor.quote(braces.ending.clone());
    let message = format!(
        "with one roll in braces, `{ending:.40}` takes each die in Roll20, but their total in Foundry"
    );
    let for_total = match braces.tally {
        Some(_) => format!("read the table of `odds {roll:.60}`"),
        None => format!("write `{roll:.60}`"),
    };
    DiceError::new(message, braces.span.clone()).with_help(format!(
        "for each die, put commas between them, as in `{{d8, d6, d6}}{ending:.40}`; for the total, {for_total}"
    ))
}
