//! Keeping and dropping, for any handful.
//!
//! Values are dealt out in order of rank: how many of the dice still waiting show this value?
//! The dice dealt so far matter only by their number, so the work does not grow with the rolls.

use std::collections::BTreeMap;

use super::binomial::Binomial;
use super::handful::Handful;
use super::work::check_bytes;
use super::{OddsError, Work};
use crate::dice::notation::{Suffix, survivors};

/// What is remembered of the kept dice: their total, or all of their values.
pub trait Keeper {
    /// The chance of each thing remembered. The default has no chance of anything.
    type Kept: Default;

    /// A memo on which no dice are kept yet.
    fn blank() -> Self::Kept;

    fn bytes(memo: &Self::Kept) -> usize;

    /// Adds to `onto` the outcomes of `from`, each with more dice kept.
    fn carry(
        &mut self,
        from: &Self::Kept,
        kept: KeptDice,
        onto: &mut Self::Kept,
        work: &mut Work,
    ) -> Result<(), OddsError>;
}

/// Some dice of one value, and the chance that just so many are kept.
#[derive(Clone, Copy)]
pub struct KeptDice {
    pub value: i64,
    pub dice: usize,
    pub chance: f64,
}

/// How far the deal has got.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Remaining {
    /// Dice to drop before the next that is kept.
    to_skip: usize,
    to_keep: usize,
    /// Dice of each kind that have no value yet.
    waiting: Vec<usize>,
}

/// One value of one kind of die.
struct Rank {
    value: i64,
    kind: usize,
    chance: f64,
    /// The chance of the kind's values that are dealt after this one.
    later: f64,
}

/// What the keeper makes of the dice that come through `selections`.
pub fn rank<K: Keeper>(
    handful: &Handful,
    selections: &[&Suffix],
    keeper: &mut K,
    work: &mut Work,
) -> Result<K::Kept, OddsError> {
    // The deal stops at the last die kept, so it starts from the end that is nearer to that.
    let (mut below, mut above) = (0, 0);
    for counts in handful.makeups.keys() {
        let size = counts.iter().sum();
        let places = survivors(selections, size);
        below += places.start;
        above += size - places.end;
    }
    let downwards = above <= below;

    let mut deal = Deal { keeper, open: BTreeMap::new(), bytes: 0, finished: K::Kept::default() };
    for (counts, &chance) in &handful.makeups {
        let size = counts.iter().sum();
        let places = survivors(selections, size);
        let progress = Remaining {
            to_skip: if downwards { size - places.end } else { places.start },
            to_keep: places.len(),
            waiting: counts.clone(),
        };
        let nothing = KeptDice { value: 0, dice: 0, chance };
        deal.carry(&K::blank(), nothing, &progress, work)?;
    }
    for current in ranks(handful, downwards, work)? {
        deal.take(&current, work)?;
    }
    Ok(deal.finished)
}

fn ranks(handful: &Handful, downwards: bool, work: &mut Work) -> Result<Vec<Rank>, OddsError> {
    let values: usize = handful.kinds.iter().map(|kind| kind.len()).sum();
    check_bytes(values * size_of::<Rank>())?;
    work.steps(values, 40)?;
    let mut ranks = Vec::with_capacity(values);
    for (kind, histogram) in handful.kinds.iter().enumerate() {
        ranks.extend(histogram.iter().map(|(value, chance)| Rank {
            value,
            kind,
            chance,
            later: 0.0,
        }));
    }
    ranks.sort_by_key(|current| if downwards { -current.value } else { current.value });
    let mut later = vec![0.0; handful.kinds.len()];
    for current in ranks.iter_mut().rev() {
        current.later = later[current.kind];
        later[current.kind] += current.chance;
    }
    Ok(ranks)
}

struct Deal<'keeper, K: Keeper> {
    keeper: &'keeper mut K,
    open: BTreeMap<Remaining, K::Kept>,
    /// The memory that `open` holds.
    bytes: usize,
    finished: K::Kept,
}

impl<K: Keeper> Deal<'_, K> {
    fn take(&mut self, current: &Rank, work: &mut Work) -> Result<(), OddsError> {
        work.steps(self.open.len() + 5, 10)?;
        let affected = |progress: &Remaining, _: &mut _| progress.waiting[current.kind] > 0;
        let affected: Vec<_> = self.open.extract_if(.., affected).collect();
        for (progress, memo) in affected {
            self.bytes -= Self::bytes(&progress, &memo);
            let dice = progress.waiting[current.kind];
            let (hit, miss) = (current.chance, current.later);
            let mut next = progress.clone();
            let mut rest = KeptDice { value: current.value, dice: progress.to_keep, chance: 0.0 };
            for (hits, chance) in (Binomial { dice, hit, miss }).histogram(work)?.iter() {
                let hits = hits as usize;
                let kept = hits.saturating_sub(progress.to_skip);
                if kept >= progress.to_keep {
                    rest.chance += chance;
                    continue;
                }
                next.to_skip = progress.to_skip.saturating_sub(hits);
                next.to_keep = progress.to_keep - kept;
                next.waiting[current.kind] = dice - hits;
                let kept = KeptDice { value: current.value, dice: kept, chance };
                self.carry(&memo, kept, &next, work)?;
            }
            if rest.chance > 0.0 {
                next.to_keep = 0;
                self.carry(&memo, rest, &next, work)?;
            }
        }
        Ok(())
    }

    fn carry(
        &mut self,
        from: &K::Kept,
        kept: KeptDice,
        progress: &Remaining,
        work: &mut Work,
    ) -> Result<(), OddsError> {
        if progress.to_keep == 0 {
            self.keeper.carry(from, kept, &mut self.finished, work)?;
            return check_bytes(K::bytes(&self.finished));
        }
        work.steps(progress.waiting.len() + 15, 8)?;
        let memo = self.open.entry(progress.clone()).or_insert_with(|| {
            let memo = K::Kept::default();
            self.bytes += Self::bytes(progress, &memo);
            memo
        });
        self.bytes -= K::bytes(memo);
        self.keeper.carry(from, kept, memo, work)?;
        self.bytes += K::bytes(memo);
        check_bytes(self.bytes)
    }

    fn bytes(progress: &Remaining, memo: &K::Kept) -> usize {
        2 * size_of::<(Remaining, K::Kept)>()
            + size_of_val(progress.waiting.as_slice())
            + K::bytes(memo)
    }
}
