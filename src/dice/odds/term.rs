//! The odds of one dice term: which method serves which modifiers.

use super::best::Best;
use super::handful::Handful;
use super::histogram::Histogram;
use super::ranking::{Keeper, KeptDice, rank};
use super::work::{check_bytes, check_length};
use super::{KeptOutcomes, OddsError, Work, one_die};
use crate::dice::notation::{End, Suffix, Term, survivors};

/// A term's modifiers, in the order that is quickest to work out.
pub struct Plan<'term> {
    term: &'term Term,
    modifiers: Vec<&'term Suffix>,
}

/// Splits off the keeps and drops at the end.
fn split_selections<'list, 'term>(
    modifiers: &'list [&'term Suffix],
) -> (&'list [&'term Suffix], &'list [&'term Suffix]) {
    let last_other = modifiers.iter().rposition(|modifier| !modifier.selects());
    modifiers.split_at(last_other.map_or(0, |place| place + 1))
}

impl<'term> Plan<'term> {
    pub fn new(term: &'term Term) -> Self {
        let mut modifiers = Vec::new();
        for modifier in &term.modifiers {
            // A clamp never changes the order of dice. Moved ahead, it lets the keeps on either
            // side of it act as one.
            let place = match modifier {
                Suffix::Clamp { .. } => split_selections(&modifiers).0.len(),
                _ => modifiers.len(),
            };
            modifiers.insert(place, modifier);
        }
        Self { term, modifiers }
    }

    /// The term's total, given the chance of each number of dice, fewest first.
    pub fn total(&self, counts: &[(usize, f64)], work: &mut Work) -> Result<Histogram, OddsError> {
        let mut total = Histogram::default();
        if let Some(last) = self.modifiers.iter().rposition(|each| each.selects()) {
            let (ranked, later) = self.modifiers.split_at(last + 1);
            for &(count, chance) in counts {
                total.mix(&self.ranked(count, ranked, later, work)?, chance, work)?;
            }
            return Ok(total.trimmed(work));
        }

        let most = counts.last().map_or(0, |&(count, _)| count);
        if most == 0 {
            return Ok(Histogram::certain(0));
        }
        if self.modifiers.is_empty() && self.term.tally.is_none() {
            check_length(
                most.saturating_mul((self.term.die.highest() - self.term.die.lowest()) as usize),
            )?;
        }
        let faces = Histogram::of_die(&self.term.die, work)?;
        let each = one_die::score(faces, &self.modifiers, self.term, work)?;
        if let [(count, _)] = counts {
            return each.times(*count, work);
        }
        let (mut sum, mut summed) = (Histogram::certain(0), 0);
        for &(count, chance) in counts {
            sum = sum.plus(&each.times(count - summed, work)?, work)?;
            summed = count;
            total.mix(&sum, chance, work)?;
        }
        Ok(total.trimmed(work))
    }

    pub fn pools(&self, count: usize, work: &mut Work) -> Result<KeptOutcomes, OddsError> {
        let (earlier, selections) = split_selections(&self.modifiers);
        KeptOutcomes::of(&self.handful(count, earlier, work)?, selections, work)
    }

    /// The total after `ranked`, which ends in a keep or a drop, and then `later`, which has none.
    fn ranked(
        &self,
        count: usize,
        ranked: &[&Suffix],
        later: &[&Suffix],
        work: &mut Work,
    ) -> Result<Histogram, OddsError> {
        let (earlier, selections) = split_selections(ranked);
        let handful = self.handful(count, earlier, work)?;
        let score = |value, work: &mut Work| {
            one_die::score(Histogram::certain(value), later, self.term, work)
        };
        kept_total(&handful, selections, score, work)
    }

    /// Only here are pools listed, when dice are changed between one keep and another.
    fn handful(
        &self,
        count: usize,
        modifiers: &[&Suffix],
        work: &mut Work,
    ) -> Result<Handful, OddsError> {
        let mut handful = Handful::new(&self.term.die, count, work)?;
        for run in modifiers.chunk_by(|left, right| left.selects() && right.selects()) {
            handful = match run {
                [only] if !only.selects() => handful.modified(only, &self.term.die, work)?,
                _ => Handful::of_pools(KeptOutcomes::of(&handful, run, work)?, work)?,
            };
        }
        Ok(handful)
    }
}

/// The total of the dice that come through `selections`, where each adds the `score` of its value.
pub fn kept_total(
    handful: &Handful,
    selections: &[&Suffix],
    score: impl Fn(i64, &mut Work) -> Result<Histogram, OddsError>,
    work: &mut Work,
) -> Result<Histogram, OddsError> {
    let mut total = match as_best(handful, selections) {
        Some((best, values)) => best.total(values, score, work)?,
        None => rank(handful, selections, &mut Totals::new(score), work)?,
    };
    total.tails.cut += handful.unresolved();
    Ok(total.trimmed(work))
}

/// Recognises a fixed number of like dice, with some kept from one end.
fn as_best<'dice>(
    handful: &'dice Handful,
    selections: &[&Suffix],
) -> Option<(Best, &'dice Histogram)> {
    let ([values], 1) = (handful.kinds.as_slice(), handful.makeups.len()) else {
        return None;
    };
    let dice = handful.makeups.keys().flatten().sum();
    let places = survivors(selections, dice);
    let end = match places {
        _ if places.is_empty() => return None,
        _ if places.end == dice => End::Highest,
        _ if places.start == 0 => End::Lowest,
        _ => return None,
    };
    let keep = places.len();
    Some((Best { end, keep, dice }, values))
}

/// Remembers the total of the kept dice.
struct Totals<S> {
    score: S,
    /// The value being dealt, and what 1, 2 and more dice of it add to the total.
    value: i64,
    multiples: Vec<Histogram>,
}

impl<S> Totals<S> {
    fn new(score: S) -> Self {
        Self { score, value: 0, multiples: Vec::new() }
    }
}

impl<S: Fn(i64, &mut Work) -> Result<Histogram, OddsError>> Keeper for Totals<S> {
    type Kept = Histogram;

    fn blank() -> Histogram {
        Histogram::certain(0)
    }

    fn bytes(memo: &Histogram) -> usize {
        size_of_val(memo.chances.as_slice())
    }

    fn carry(
        &mut self,
        from: &Histogram,
        kept: KeptDice,
        onto: &mut Histogram,
        work: &mut Work,
    ) -> Result<(), OddsError> {
        if kept.dice == 0 {
            return onto.mix(from, kept.chance, work);
        }
        if self.multiples.is_empty() || self.value != kept.value {
            self.value = kept.value;
            self.multiples = vec![(self.score)(kept.value, work)?];
        }
        if let Some(each) = self.multiples[0].as_certain() {
            return onto.mix_shifted(from, each * kept.dice as i64, kept.chance, work);
        }
        for known in self.multiples.len()..kept.dice {
            let longest = &self.multiples[known - 1];
            check_bytes(known * Self::bytes(longest))?;
            self.multiples.push(longest.plus(&self.multiples[0], work)?);
        }
        let total = from.plus(&self.multiples[kept.dice - 1], work)?;
        onto.mix(&total, kept.chance, work)
    }
}
