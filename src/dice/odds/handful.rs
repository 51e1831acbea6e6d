//! A term's dice before they are ranked, described by kind and never die by die.

use std::collections::BTreeMap;

use super::binomial::Binomial;
use super::histogram::{Conditional, Histogram};
use super::one_die::{self, Added};
use super::work::check_bytes;
use super::{KeptOutcomes, OddsError, Work};
use crate::dice::die::AnyDie;
use crate::dice::notation::{FaceRange, Suffix};

/// The chance of each list of counts. It is ordered so that sums round alike on every run.
type Makeups = BTreeMap<Vec<usize>, f64>;

/// Dice that are independent once it is known how many there are of each kind.
///
/// `5d6!` has two kinds: five dice that show 1 to 5, and some number that show 6.
pub struct Handful {
    /// The value of a die of each kind.
    pub kinds: Vec<Histogram>,
    /// How many dice there may be of each kind.
    pub makeups: Makeups,
    /// The chance of the makeups that were cut.
    cut: f64,
}

impl Handful {
    pub fn new(die: &AnyDie, count: usize, work: &mut Work) -> Result<Self, OddsError> {
        Ok(Self {
            kinds: vec![Histogram::of_die(die, work)?],
            makeups: Makeups::from([(vec![count], 1.0)]),
            cut: 0.0,
        })
    }

    /// One die with each of these values. Those that are alike share a kind.
    pub fn of_each(dice: Vec<Histogram>, work: &mut Work) -> Result<Self, OddsError> {
        let (mut kinds, mut counts) = (Vec::new(), vec![0; dice.len()]);
        for histogram in dice {
            work.steps(kinds.len(), 4)?;
            counts[Share::of(Some(Conditional { chance: 1.0, histogram }), &mut kinds).kind] += 1;
        }
        counts.truncate(kinds.len());
        Ok(Self { kinds, makeups: Makeups::from([(counts, 1.0)]), cut: 0.0 })
    }

    /// Dice whose values are settled, so that each value is a kind.
    pub fn of_pools(pools: KeptOutcomes, work: &mut Work) -> Result<Self, OddsError> {
        let dice = pools.outcomes.iter().flat_map(|(pool, _)| pool);
        let mut values: Vec<i64> = dice.copied().collect();
        work.steps(values.len(), 30)?;
        values.sort_unstable();
        values.dedup();
        let mut makeups = Makeups::new();
        for (pool, chance) in pools.outcomes {
            let mut counts = vec![0; values.len()];
            for value in pool {
                counts[values.partition_point(|&lower| lower < value)] += 1;
            }
            record(&mut makeups, counts, chance, work)?;
        }
        Ok(Self {
            kinds: values.into_iter().map(Histogram::certain).collect(),
            makeups,
            cut: pools.unresolved,
        })
    }

    /// The chance that was cut, whether from the makeups or from any one die.
    pub fn unresolved(&self) -> f64 {
        let cut_from_dice = |(counts, chance): (&Vec<usize>, &f64)| {
            let kinds = counts.iter().zip(&self.kinds);
            let cuts = kinds.map(|(&count, kind)| count as f64 * kind.tails.cut);
            chance * cuts.sum::<f64>()
        };
        self.cut + self.makeups.iter().map(cut_from_dice).sum::<f64>()
    }

    /// Applies any modifier but a keep or a drop.
    pub fn modified(
        mut self,
        modifier: &Suffix,
        die: &AnyDie,
        work: &mut Work,
    ) -> Result<Self, OddsError> {
        if let Some((style, trigger)) = modifier.adds_dice() {
            return self.exploded(trigger, Added::new(die, style, trigger, work)?, work);
        }
        let mut values = 0;
        for kind in &mut self.kinds {
            *kind = one_die::modified(std::mem::take(kind), modifier, die, work)?;
            values += kind.len();
            check_bytes(values * size_of::<f64>())?;
        }
        Ok(self)
    }

    fn exploded(
        self,
        trigger: FaceRange,
        added: Added,
        work: &mut Work,
    ) -> Result<Self, OddsError> {
        let mut kinds = Vec::new();
        let mut splits = Vec::new();
        for kind in &self.kinds {
            work.steps(kinds.len(), 4)?;
            let exploding = kind.given(|value| trigger.accepts(value), work)?;
            let quiet = kind.given(|value| !trigger.accepts(value), work)?;
            splits.push((Share::of(exploding, &mut kinds), Share::of(quiet, &mut kinds)));
        }
        let again = Share::of(added.again, &mut kinds);
        let last = Share::of(Some(added.last), &mut kinds);

        // One more count, at the end, holds the number of dice that exploded.
        let exploded_at = kinds.len();
        let mut after_first_throw = Makeups::new();
        for (counts, &chance) in &self.makeups {
            work.steps(exploded_at, 2)?;
            let mut ways = Makeups::from([(vec![0; exploded_at + 1], chance)]);
            for (&dice, (exploding, quiet)) in counts.iter().zip(&splits) {
                if dice == 0 {
                    continue;
                }
                let (hit, miss) = (exploding.chance, quiet.chance);
                let hits = Binomial { dice, hit, miss }.histogram(work)?;
                for (way, chance) in std::mem::take(&mut ways) {
                    spread(&mut ways, &way, chance, &hits, work, |counts, hits| {
                        counts[exploding.kind] += hits;
                        counts[quiet.kind] += dice - hits;
                        counts[exploded_at] += hits;
                    })?;
                }
            }
            for (way, chance) in ways {
                record(&mut after_first_throw, way, chance, work)?;
            }
        }

        let one_run = Histogram::of_run(again.counted(1), last.count(0), work)?;
        let mut runs = vec![Histogram::certain(0)];
        let mut makeups = Makeups::new();
        let mut cut = self.cut;
        for (way, chance) in after_first_throw {
            let exploded = way[exploded_at];
            for known in runs.len() - 1..exploded {
                check_bytes(known * runs[known].len() * size_of::<f64>())?;
                runs.push(runs[known].plus(&one_run, work)?);
            }
            let repeats = &runs[exploded];
            cut += chance * repeats.tails.cut;
            let way = &way[..exploded_at];
            spread(&mut makeups, way, chance, repeats, work, |counts, repeats| {
                counts[again.kind] += repeats;
                counts[last.kind] += exploded;
            })?;
        }
        Ok(Self { kinds, makeups, cut })
    }
}

/// The chance that a die becomes one kind. With no chance, the kind is never given a die.
#[derive(Default)]
struct Share {
    kind: usize,
    chance: f64,
}

impl Share {
    /// Dice that are alike share a kind, which keeps the makeups few.
    fn of(case: Option<Conditional>, kinds: &mut Vec<Histogram>) -> Self {
        let Some(Conditional { chance, histogram }) = case else {
            return Self::default();
        };
        let kind = kinds.iter().position(|known| *known == histogram);
        let kind = kind.unwrap_or_else(|| {
            kinds.push(histogram);
            kinds.len() - 1
        });
        Self { kind, chance }
    }

    fn count(&self, dice: i64) -> Conditional {
        Conditional { chance: self.chance, histogram: Histogram::certain(dice) }
    }

    fn counted(&self, dice: i64) -> Option<Conditional> {
        (self.chance > 0.0).then(|| self.count(dice))
    }
}

/// Records what becomes of one makeup for each number in a histogram.
fn spread(
    makeups: &mut Makeups,
    counts: &[usize],
    chance: f64,
    numbers: &Histogram,
    work: &mut Work,
    change: impl Fn(&mut [usize], usize),
) -> Result<(), OddsError> {
    for (number, weight) in numbers.iter() {
        let mut counts = counts.to_vec();
        change(&mut counts, number as usize);
        record(makeups, counts, chance * weight, work)?;
    }
    Ok(())
}

fn record(
    makeups: &mut Makeups,
    counts: Vec<usize>,
    chance: f64,
    work: &mut Work,
) -> Result<(), OddsError> {
    work.steps(counts.len() + 20, 8)?;
    check_bytes(makeups.len() * (size_of_val(counts.as_slice()) + 80))?;
    if chance > 0.0 {
        *makeups.entry(counts).or_default() += chance;
    }
    Ok(())
}
