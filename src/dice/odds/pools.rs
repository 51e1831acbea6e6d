//! The chance of each pool of kept dice.

use std::collections::BTreeMap;
use std::iter;

use super::handful::Handful;
use super::ranking::{Keeper, KeptDice, rank};
use super::tails::NEGLIGIBLE;
use super::work::check_bytes;
use super::{OddsError, Work};
use crate::dice::notation::Suffix;

/// Every pool of kept dice that a term can leave.
#[derive(Clone, Debug, PartialEq)]
pub struct KeptOutcomes {
    /// The values of each pool, highest first, and its chance. No pool appears twice.
    pub outcomes: Vec<(Vec<i64>, f64)>,
    /// The chance of the pools that were cut from endless tails.
    pub unresolved: f64,
}

impl KeptOutcomes {
    /// The pools that a handful leaves after a run of keeps and drops, which may be empty.
    pub(super) fn of(
        handful: &Handful,
        selections: &[&Suffix],
        work: &mut Work,
    ) -> Result<Self, OddsError> {
        // Most pools of compounding dice need several freak rolls at once. The floor is so low
        // that no budget could pay for cutting 1e-14 in this way.
        let compounding = handful.kinds.iter().any(|kind| kind.tails.is_endless());
        let mut lists = ListKeeper {
            floor: if compounding { NEGLIGIBLE / 100.0 } else { 0.0 },
            cut: handful.unresolved(),
        };
        let memo = rank(handful, selections, &mut lists, work)?;
        let mut outcomes: Vec<_> = memo.pools.into_iter().collect();
        for (pool, _) in &mut outcomes {
            if pool.first() < pool.last() {
                pool.reverse();
            }
        }
        Ok(Self { outcomes, unresolved: lists.cut })
    }
}

/// Remembers every kept value, in the order dealt.
struct ListKeeper {
    /// Pools no likelier than this are cut.
    floor: f64,
    cut: f64,
}

#[derive(Default)]
struct KeptLists {
    pools: BTreeMap<Vec<i64>, f64>,
    bytes: usize,
}

impl Keeper for ListKeeper {
    type Kept = KeptLists;

    fn blank() -> KeptLists {
        KeptLists { pools: BTreeMap::from([(Vec::new(), 1.0)]), bytes: 0 }
    }

    fn bytes(memo: &KeptLists) -> usize {
        memo.bytes
    }

    fn carry(
        &mut self,
        from: &KeptLists,
        kept: KeptDice,
        onto: &mut KeptLists,
        work: &mut Work,
    ) -> Result<(), OddsError> {
        for (earlier, chance) in &from.pools {
            let chance = chance * kept.chance;
            if chance <= self.floor {
                work.spend(10)?;
                self.cut += chance;
                continue;
            }
            let size = earlier.len() + kept.dice;
            work.steps(size + 40, 6)?;
            let more = iter::repeat_n(kept.value, kept.dice);
            let pool = earlier.iter().copied().chain(more).collect();
            *onto.pools.entry(pool).or_insert_with(|| {
                onto.bytes += size * size_of::<i64>() + 64;
                0.0
            }) += chance;
            check_bytes(onto.bytes)?;
        }
        Ok(())
    }
}
