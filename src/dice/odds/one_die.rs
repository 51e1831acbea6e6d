//! What modifiers make of a single die, where no keep or drop ties it to the others.

use super::histogram::{Conditional, Histogram};
use super::{OddsError, Work};
use crate::dice::die::AnyDie;
use crate::dice::notation::{Explosion, FaceRange, Suffix, Term};

/// The dice that one explosion adds: any number like `again`, and then one like `last`.
pub struct Added {
    pub again: Option<Conditional>,
    pub last: Conditional,
}

impl Added {
    pub fn new(
        die: &AnyDie,
        style: Explosion,
        trigger: FaceRange,
        work: &mut Work,
    ) -> Result<Self, OddsError> {
        let faces = Histogram::of_die(die, work)?;
        let explodes = |face| style != Explosion::Once && trigger.accepts(face);
        let penalised = |case: Conditional| Conditional {
            histogram: case.histogram.shifted(-style.penalty()),
            ..case
        };
        let again = faces.given(explodes, work)?.map(penalised);
        // The parser refuses an explosion that never stops, and none could be summed.
        let last = faces.given(|face| !explodes(face), work)?.map(penalised);
        let last = last.ok_or(OddsError::TooMuchWork)?;
        Ok(Self { again, last })
    }
}

/// A die's value after a modifier, leaving aside any dice that it adds or drops.
pub fn modified(
    values: Histogram,
    modifier: &Suffix,
    die: &AnyDie,
    work: &mut Work,
) -> Result<Histogram, OddsError> {
    match *modifier {
        Suffix::Clamp { lowest, highest } => values.map(|value| value.clamp(lowest, highest), work),
        Suffix::RerollOnce(ref triggers) => {
            let rerolls = |value| FaceRange::any_accepts(triggers, value);
            replace(values, rerolls, work, |_, work| Histogram::of_die(die, work))
        }
        Suffix::RerollAlways(ref triggers) => {
            let rerolls = |value| FaceRange::any_accepts(triggers, value);
            replace(values, rerolls, work, |_, work| {
                let settled = Histogram::of_die(die, work)?.given(|face| !rerolls(face), work)?;
                Ok(settled.ok_or(OddsError::TooMuchWork)?.histogram)
            })
        }
        Suffix::Explode(style @ Explosion::Compounding, trigger) => {
            let explodes = |value| trigger.accepts(value);
            replace(values, explodes, work, |exploding, work| {
                let Added { again, last } = Added::new(die, style, trigger, work)?;
                exploding.plus(&Histogram::of_run(again, last, work)?, work)
            })
        }
        Suffix::Explode(..) | Suffix::Select(_) => Ok(values),
    }
}

/// Swaps the values that are picked for a histogram made from them.
fn replace(
    values: Histogram,
    picked: impl Fn(i64) -> bool,
    work: &mut Work,
    replacement: impl FnOnce(Histogram, &mut Work) -> Result<Histogram, OddsError>,
) -> Result<Histogram, OddsError> {
    let Some(old) = values.given(&picked, work)? else {
        return Ok(values);
    };
    let mut result = Histogram::default();
    if let Some(rest) = values.given(|value| !picked(value), work)? {
        result.mix(&rest.histogram, rest.chance, work)?;
    }
    result.mix(&replacement(old.histogram, work)?, old.chance, work)?;
    Ok(result.trimmed(work))
}

/// What one die adds to the term's total, together with every die that it sets off.
pub fn score(
    values: Histogram,
    modifiers: &[&Suffix],
    term: &Term,
    work: &mut Work,
) -> Result<Histogram, OddsError> {
    let Some((modifier, later)) = modifiers.split_first() else {
        return match term.tally {
            None => Ok(values),
            Some(_) => values.map(|value| term.score(value), work),
        };
    };
    let Some((style, trigger)) = modifier.adds_dice() else {
        let values = modified(values, modifier, &term.die, work)?;
        return score(values, later, term, work);
    };
    let Some(exploding) = values.given(|value| trigger.accepts(value), work)? else {
        return score(values, later, term, work);
    };
    let quiet = values.given(|value| !trigger.accepts(value), work)?;
    let Added { again, last } = Added::new(&term.die, style, trigger, work)?;

    let mut scored = |case: Conditional| {
        score(case.histogram, later, term, work).map(|histogram| Conditional { histogram, ..case })
    };
    let (exploding, last) = (scored(exploding)?, scored(last)?);
    let quiet = quiet.map(&mut scored).transpose()?;
    let again = again.map(&mut scored).transpose()?;

    let mut total = Histogram::default();
    if let Some(quiet) = quiet {
        total.mix(&quiet.histogram, quiet.chance, work)?;
    }
    let added = Histogram::of_run(again, last, work)?;
    total.mix(&exploding.histogram.plus(&added, work)?, exploding.chance, work)?;
    Ok(total.trimmed(work))
}
