//! Refuses notation that could be read here, but that rulebooks or other rollers read another way.
//! Each error offers a spelling for each meaning.

use super::cursor::Cursor;
use super::dice_term::CHANCE_OF_A_TOTAL;
use super::{Arithmetic, Count, FaceRange, Part, Selection, Suffix, Term, modifiers};
use crate::dice::DiceError;
use crate::dice::die::AnyDie;

/// A term as far as it has been read.
pub struct Partial<'a> {
    pub start: usize,
    pub count: &'a Count,
    pub die: &'a AnyDie,
    pub modifiers: &'a [Suffix],
}

/// Looks at what comes next in a term, before it is read as a modifier or a count.
pub fn check_next(cursor: Cursor<'_>, term: &Partial<'_>) -> Result<(), DiceError> {
    check_kept_by_face(cursor, term.start)?;
    let checks = [limited, times, dice_of_dice, second_pass, third_mark, critical];
    checks.iter().find_map(|check| check(cursor, term)).map_or(Ok(()), Err)
}

/// `6d10x5=10` and `4d6rr2<3`.
fn limited(mut cursor: Cursor<'_>, term: &Partial<'_>) -> Option<DiceError> {
    let (start, dice) = (cursor.position(), cursor.quote_since(term.start));
    let spellings = [("xo", "xo", "explosions"), ("x", "!", "explosions"), ("rr", "rr", "rerolls")];
    let (_, ours, what) = spellings.into_iter().find(|(word, ..)| cursor.eat(word))?;
    let (most, after_number) = (cursor.number().ok()??, cursor.position());
    modifiers::signed_comparison(&mut cursor).ok()??;
    let (written, faces) = (cursor.quote_since(start), cursor.quote_since(after_number));
    let message = format!("in Foundry, `{written}` limits the {what} to {most}");
    Some(DiceError::new(message, cursor.since(start)).with_help(format!(
        "there is no such limit here; write `{dice}{ours}{faces}` to go without, or \
         `{dice}{ours}{most}cs{faces}` for {what} on {most} and then a count"
    )))
}

/// `3d6x5` and `d6xd6`.
fn times(mut cursor: Cursor<'_>, term: &Partial<'_>) -> Option<DiceError> {
    let (start, dice) = (cursor.position(), cursor.quote_since(term.start));
    cursor.eat("x").then_some(())?;
    cursor.skip_spaces();
    let after_sign = cursor.position();
    let number = cursor.number().ok()?;
    let after_number = cursor.position();
    while number.is_some() && check_thousands(cursor, false).is_err() && cursor.eat(",") {
        cursor.number().ok()?;
    }
    let is_grouped = cursor.position() > after_number;
    let sides = cursor.eat_die();
    let factor = cursor.quote_since(after_sign).replace(',', "");
    let other = match (number, sides) {
        (None, false) => return None,
        (None, true) => format!(", or `{dice}!{factor}` to explode and then drop dice"),
        (Some(face), false) if !is_grouped && term.die.shows_any(face, face) => {
            format!(", or `{dice}!{face}` to explode on {face}")
        }
        (Some(_), _) => String::new(),
    };
    let message = "`x` multiplies in rulebooks, but explodes in Foundry";
    let help = format!("write `{dice}*{factor}` to multiply{other}");
    Some(DiceError::new(message, cursor.since(start)).with_help(help))
}

/// `4d6k>3`, where the dice begin at `start`.
pub fn check_kept_by_face(cursor: Cursor<'_>, start: usize) -> Result<(), DiceError> {
    kept_by_face(cursor, start).map_or(Ok(()), Err)
}

fn kept_by_face(mut cursor: Cursor<'_>, dice_start: usize) -> Option<DiceError> {
    let (start, dice) = (cursor.position(), cursor.quote_since(dice_start));
    let (_, ours) = [("k", "kh1"), ("d", "dl1")].into_iter().find(|(word, _)| cursor.eat(word))?;
    let after_letter = cursor.position();
    modifiers::signed_comparison(&mut cursor).ok()??;
    let faces = cursor.quote_since(after_letter);
    let message = "dice are kept and dropped by rank here, and not by their faces";
    Some(DiceError::new(message, cursor.since(start)).with_help(format!(
        "to count such dice, write `{dice}{faces}`, or `{dice}{ours}{faces}` to apply `{ours}` \
         first; to add them up, use `faces` in a script"
    )))
}

/// `2d6d8`, which as a drop would leave nothing.
fn dice_of_dice(mut cursor: Cursor<'_>, term: &Partial<'_>) -> Option<DiceError> {
    let (start, dice) = (cursor.position(), cursor.quote_since(term.start));
    let (&Count::Fixed(count), []) = (term.count, term.modifiers) else { return None };
    cursor.eat("d").then_some(())?;
    let number = cursor.number().ok()??;
    (number >= count.max(2) as i64).then(|| {
        DiceError::new(format!("`d{number}` here would drop every die"), cursor.since(start))
            .with_help(format!(
                "write `({dice})d{number}` to roll that many dice, `{dice}+d{number}` to add \
                 one, or `{dice}dl{number}` to drop"
            ))
    })
}

/// `2d6ro1ro2` and `d6!5!6`.
fn second_pass(mut cursor: Cursor<'_>, term: &Partial<'_>) -> Option<DiceError> {
    let (start, dice) = (cursor.position(), cursor.quote_since(term.start));
    let (differs, example) =
        match (term.modifiers.last()?, modifiers::modifier(&mut cursor, term.die).ok()??) {
            (Suffix::RerollOnce(first), Suffix::RerollOnce(second)) => (*first != second, "ro<=2"),
            (Suffix::Explode(style, first), Suffix::Explode(same, second)) if *style == same => {
                (*first != second, "!>=5")
            }
            _ => return None,
        };
    let written = cursor.quote_since(start);
    differs.then(|| {
        let message = format!("`{written}` makes a second pass here, but not in other rollers");
        DiceError::new(message, cursor.since(start)).with_help(format!(
            "for one pass, cover the faces with one comparison, as in `{example}`; for two, \
             part them with a drop of no dice: `{dice}dl0{written}`"
        ))
    })
}

/// `d6!!!`, as a script makes by adding a `!` to dice that have theirs.
fn third_mark(mut cursor: Cursor<'_>, term: &Partial<'_>) -> Option<DiceError> {
    let (start, dice) = (cursor.position(), cursor.quote_since(term.start));
    let plain = dice.strip_suffix("!!").filter(|_| cursor.eat("!"))?;
    Some(DiceError::new("`!!!` is no way to explode", cursor.since(start)).with_help(format!(
        "write `{plain}!` to add dice, or `{dice}` to add to the same die; in a script, \
         `.exploding()` adds a `!` only where there is none"
    )))
}

/// `1d20cs>19`. On a pool, `cs` is taken for Foundry's count.
fn critical(mut cursor: Cursor<'_>, term: &Partial<'_>) -> Option<DiceError> {
    let (start, dice) = (cursor.position(), cursor.quote_since(term.start));
    let is_one_die = matches!(
        (term.count, term.modifiers),
        (Count::Fixed(1), []) | (Count::Fixed(2), [Suffix::Select(Selection::Keep(_, 1))])
    );
    (is_one_die && term.die.is_d20() && cursor.eat("cs")).then_some(())?;
    let sign = if cursor.eat(">") { ">" } else { "=" };
    let face = cursor.number().ok()??;
    let message = "`cs` marks a critical hit in Roll20, but counts successes in Foundry";
    Some(DiceError::new(message, cursor.since(start)).with_help(format!(
        "write `{dice}` for the number rolled, or `{dice}{sign}{face}` to count"
    )))
}

/// `10d6>=1d4`, which would count from 1 and drop four. The cursor is after the count.
pub fn check_rolled_target(mut cursor: Cursor<'_>) -> Result<(), DiceError> {
    let start = cursor.position();
    if !cursor.eat_die() {
        return Ok(());
    }
    Err(DiceError::new(
        "a number that dice are compared with cannot be rolled",
        cursor.since(start),
    )
    .with_help("roll it first in a script; to drop dice, write `dl` and their number"))
}

/// `3d6<=10`, a roll under a total, where a count would always be 3.
pub fn roll_under(written: &str, success: FaceRange, highest: i64, count: &Count) -> bool {
    let is_pool = !matches!(count, Count::Fixed(0 | 1));
    is_pool && written.starts_with(['<', '≤']) && success.highest >= highest
}

/// `d20+d4>=3` and `5+d20>=15`, where the comparison looks as if it covered the whole sum.
pub fn check_compared_sum(root: &Part, text: &str) -> Result<(), DiceError> {
    let Part::Chain(_, steps) = root else { return Ok(()) };
    let Some(step) = steps.last() else { return Ok(()) };
    let (Arithmetic::Add | Arithmetic::Subtract, Part::Dice(last)) = (step.operator, &step.operand)
    else {
        return Ok(());
    };
    let written = &text[last.die_start..last.span.end];
    if last.tally.is_none() || written.contains(['c', 'C']) {
        return Ok(());
    }
    let mut earlier: Vec<&Term> = root.terms();
    earlier.retain(|term| term.span.end <= last.span.start);
    let is_one_d20 = matches!(last.count, Count::Fixed(1)) && last.die.is_d20();
    if earlier.iter().any(|term| term.tally.is_some()) || (earlier.is_empty() && !is_one_d20) {
        return Ok(());
    }
    let message = "this comparison covers only the last dice, and not the sum";
    Err(DiceError::new(message, last.span.clone())
        .with_help(format!("{CHANCE_OF_A_TOTAL}; to add a count, put it in brackets")))
}

/// `1/2d6`, which rulebooks print for half a die. The cursor is at the `1`.
pub fn check_half_die(mut cursor: Cursor<'_>) -> Result<(), DiceError> {
    let start = cursor.position();
    if !(cursor.eat_any(&["1/2", "½"]) && cursor.eat_die()) {
        return Ok(());
    }
    Err(DiceError::new("dice come in whole numbers", cursor.since(start)).with_help(
        "to halve a roll, write `d6/2`, or `(d6+1)/2` to round up; to divide by dice, bracket them",
    ))
}

/// `1,000`, which inside `min( )` would be two values. The cursor is at the comma.
pub fn check_thousands(mut cursor: Cursor<'_>, bracketed: bool) -> Result<(), DiceError> {
    let start = cursor.position();
    let digits = if cursor.eat(",") { cursor.eat_while(|next| next.is_ascii_digit()) } else { "" };
    if digits.len() != 3 || (bracketed && !digits.starts_with('0')) {
        return Ok(());
    }
    Err(DiceError::new("a number cannot have a comma in it", cursor.since(start))
        .with_help("write `1000` for `1,000`"))
}
