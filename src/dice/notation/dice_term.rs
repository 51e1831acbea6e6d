//! Reads a dice term from its sides onwards, and refuses those that cannot mean what was intended.

use std::ops::Range;

use super::cursor::Cursor;
use super::lookalikes::{self, Partial};
use super::{Count, Counting, Explosion, FaceRange, Suffix, Term, modifiers};
use crate::dice::DiceError;
use crate::dice::die::AnyDie;
use crate::dice::limits::MOST_MODIFIERS;

pub const CHANCE_OF_A_TOTAL: &str = "a comparison counts single dice; for the chance of reaching \
    a total, leave it out and read the at-least column of `odds`";

/// A count of successes, and where it was written.
type WrittenTally = (Counting, Range<usize>);

/// Reads the modifiers and the tally that complete a term. Wherever it is written, the tally is last.
pub fn finish(
    cursor: &mut Cursor<'_>,
    count: Count,
    die: AnyDie,
    start: usize,
    die_start: usize,
) -> Result<Term, DiceError> {
    let (mut modifiers, mut written, mut tally) = (Vec::new(), 0, None);
    let (mut reach, after_die) =
        (FaceReach { lowest: die.lowest(), highest: die.highest() }, cursor.position());
    loop {
        lookalikes::check_next(
            *cursor,
            &Partial { start, count: &count, die: &die, modifiers: &modifiers },
        )?;
        let modifier_start = cursor.position();
        let Some(modifier) = modifiers::modifier(cursor, &die)? else {
            if tally.is_none()
                && let Some(counting) = modifiers::tally(cursor)?
            {
                tally = Some((counting, cursor.since(modifier_start)));
                lookalikes::check_rolled_target(*cursor)?;
                continue;
            }
            break;
        };
        let span = cursor.since(modifier_start);
        written += 1;
        if written > MOST_MODIFIERS {
            let message = format!("these dice have more than {MOST_MODIFIERS} modifiers");
            return Err(DiceError::new(message, span)
                .with_help("one comparison can cover many faces, as in `rr<=3`"));
        }
        if die.marked().is_some() {
            break;
        }
        if let Suffix::Explode(_, trigger) = modifier
            && !reach.meets(trigger)
        {
            return Err(DiceError::new("no die here can set off this explosion", span).with_help(
                "a comparison after `!` picks the faces that explode; to count dice, write \
                 `!cs>=5`, and for the chance of a total read the at-least column of `odds`",
            ));
        }
        reach = reach.after(&modifier, &die);
        push(&mut modifiers, modifier);
        if modifiers.last().is_some_and(|last| never_ends(last, &die)) {
            return Err(DiceError::new("this roll would never end", span).with_help(format!(
                "leave at least one face of the {die} that is not rolled again"
            )));
        }
    }
    if die.marked().is_some() && cursor.position() > after_die {
        let message = format!("a {die} has more than numbers on it, and so takes no modifier");
        return Err(DiceError::new(message, cursor.since(after_die)).with_help(
            "in a script, throw it with `pool`, which has `.count`, `.highest` and `.reroll`",
        ));
    }
    tally.iter().try_for_each(|tally| check_tally(*cursor, tally, &count, &die, reach))?;
    let tally = tally.map(|(counting, _)| counting);
    let (span, die_length) = (cursor.since(start), after_die - die_start);
    Ok(Term { count, die, modifiers, tally, span, die_start, die_length })
}

/// Neighbouring `rr` act as one, or `rr1rr2` could reroll a 2 into the 1 it was meant to avoid.
fn push(modifiers: &mut Vec<Suffix>, modifier: Suffix) {
    match (modifiers.last_mut(), modifier) {
        (Some(Suffix::RerollAlways(earlier)), Suffix::RerollAlways(later)) => {
            earlier.extend(later);
        }
        (_, modifier) => modifiers.push(modifier),
    }
}

fn never_ends(modifier: &Suffix, die: &AnyDie) -> bool {
    let triggers = match modifier {
        Suffix::RerollAlways(triggers) => triggers.as_slice(),
        Suffix::Explode(style, trigger) if *style != Explosion::Once => &[*trigger],
        _ => return false,
    };
    if let AnyDie::Listed(die) = die {
        return die.values().all(|face| FaceRange::any_accepts(triggers, face));
    }
    let mut face = die.lowest();
    while let Some(trigger) = triggers.iter().find(|trigger| trigger.accepts(face)) {
        if trigger.highest >= die.highest() {
            return true;
        }
        face = trigger.highest + 1;
    }
    false
}

fn check_tally(
    cursor: Cursor<'_>,
    (Counting { success, failure }, span): &WrittenTally,
    count: &Count,
    die: &AnyDie,
    reach: FaceReach,
) -> Result<(), DiceError> {
    if !reach.meets(*success) || failure.is_some_and(|failure| !reach.meets(failure)) {
        let message = format!("no single {die} can meet `{}`", cursor.slice(span.clone()).trim());
        return Err(DiceError::new(message, span.clone()).with_help(CHANCE_OF_A_TOTAL));
    }
    let written = cursor.quote(span.clone());
    if failure.is_none() && lookalikes::roll_under(&written, *success, reach.highest, count) {
        let message = format!("every single {die} meets `{written}`");
        return Err(DiceError::new(message, span.clone()).with_help(format!(
            "a comparison counts single dice; for the chance of a total, leave it out and read \
             the table of `odds`; to count them all the same, write `cs{written}`"
        )));
    }
    Ok(())
}

/// Bounds on the value of one die, after the modifiers read so far.
#[derive(Clone, Copy)]
struct FaceReach {
    lowest: i64,
    highest: i64,
}

impl FaceReach {
    fn meets(self, comparison: FaceRange) -> bool {
        comparison.lowest <= self.highest && self.lowest <= comparison.highest
    }

    fn after(self, modifier: &Suffix, die: &AnyDie) -> Self {
        let with_new_die = |penalty| Self {
            lowest: self.lowest.min(die.lowest() - penalty),
            highest: self.highest.max(die.highest() - penalty),
        };
        match *modifier {
            Suffix::Select(_) => self,
            Suffix::RerollOnce(_) | Suffix::RerollAlways(_) => with_new_die(0),
            Suffix::Explode(Explosion::Compounding, _) => Self {
                lowest: if die.lowest() < 0 { i64::MIN } else { self.lowest },
                highest: i64::MAX,
            },
            Suffix::Explode(style, _) => with_new_die(style.penalty()),
            Suffix::Clamp { lowest, highest } => Self {
                lowest: self.lowest.clamp(lowest, highest),
                highest: self.highest.clamp(lowest, highest),
            },
        }
    }
}
