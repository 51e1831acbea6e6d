//! The chance of each sum of marks for one fact, given the sums for all the others.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::die_classes::{ClassId, DieClasses};
use crate::dice::{OddsError, Work, hypergeometric};

const MOST_SUMS: usize = 1 << 20;

type SumChances = IndexMap<u64, f64, FxBuildHasher>;

/// Some dice of one class.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Lot {
    pub class: ClassId,
    pub dice: usize,
}

/// Sums for several facts are packed in one number, as its digits.
struct Joint {
    /// Each other fact that bears on this one, with what its digit is worth.
    digits: Vec<(usize, u64)>,
    /// By the other facts' sums.
    rows: FxHashMap<u64, Vec<(i64, f64)>>,
}

#[derive(Default)]
pub(super) struct Joints(FxHashMap<(Vec<Lot>, usize), Rc<Joint>>);

impl Joints {
    /// `known` gives the sum for any other fact.
    pub fn given(
        &mut self,
        classes: &mut DieClasses,
        lots: &[Lot],
        (fact, known): (usize, &dyn Fn(usize) -> i64),
        work: &mut Work,
    ) -> Result<Vec<(i64, f64)>, OddsError> {
        let (lots, facts) = connected(classes, lots, fact);
        let key = (lots, fact);
        let joint = match self.0.get(&key) {
            Some(joint) => Rc::clone(joint),
            None => {
                let joint = Rc::new(Joint::of(classes, &key.0, &facts, work)?);
                Rc::clone(self.0.entry(key).or_insert(joint))
            }
        };
        let others =
            joint.digits.iter().map(|(fact, worth)| known(*fact).cast_unsigned() * worth).sum();
        let row = joint.rows.get(&others).map_or(&[][..], Vec::as_slice);
        let mass: f64 = row.iter().map(|(_, chance)| chance).sum();
        Ok(row.iter().map(|(sum, chance)| (*sum, chance / mass)).collect())
    }
}

/// The lots that a fact depends on, through any others, and all those facts with this one first.
fn connected(classes: &DieClasses, lots: &[Lot], fact: usize) -> (Vec<Lot>, Vec<usize>) {
    let mut waiting: Vec<Lot> = lots.iter().copied().filter(|lot| lot.dice > 0).collect();
    let (mut found, mut facts, mut next) = (Vec::new(), vec![fact], 0);
    while let Some(&fact) = facts.get(next) {
        for lot in waiting.extract_if(.., |lot| classes.bears_on(lot.class, fact)) {
            for other in 0..classes.reach(lot.class).len() {
                if classes.bears_on(lot.class, other) && !facts.contains(&other) {
                    facts.push(other);
                }
            }
            found.push(lot);
        }
        next += 1;
    }
    found.sort_unstable();
    (found, facts)
}

impl Joint {
    fn of(
        classes: &mut DieClasses,
        lots: &[Lot],
        facts: &[usize],
        work: &mut Work,
    ) -> Result<Self, OddsError> {
        let (mut digits, mut worth) = (Vec::new(), 1_u64);
        for fact in facts {
            let reach = |lot: &Lot| {
                classes
                    .reach(lot.class)
                    .get(*fact)
                    .map_or(0, |it| it.cast_unsigned() * lot.dice as u64)
            };
            digits.push((*fact, worth));
            worth = worth
                .checked_mul(lots.iter().map(reach).sum::<u64>() + 1)
                .ok_or(OddsError::TooMuchWork)?;
        }
        let floor = classes.floor();
        let mut sums = vec![(0, 1.0)];
        for lot in lots {
            let mut die = SumChances::default();
            for (marks, chance) in classes.marks(lot.class) {
                work.spend(30)?;
                let digit = |(fact, worth): &(usize, u64)| {
                    marks.get(*fact).map_or(0, |it| it.cast_unsigned() * worth)
                };
                *die.entry(digits.iter().map(digit).sum()).or_default() += chance;
            }
            let (each, times) = match classes.source.is_cards() {
                true => (hand_sums(&die, lot.dice, work)?, 1),
                false => (die, lot.dice),
            };
            let mass: f64 = each.values().sum();
            let each: Vec<_> = each.into_iter().map(|(sum, chance)| (sum, chance / mass)).collect();
            for _ in 0..times {
                sums = added(&sums, &each, floor, work)?;
            }
        }
        classes.hold(32 * sums.len() + 200, work)?;
        digits.remove(0);
        let base = digits.first().map_or(worth, |(_, worth)| *worth);
        let mut rows = FxHashMap::<_, Vec<_>>::default();
        for (packed, chance) in sums {
            rows.entry(packed - packed % base)
                .or_default()
                .push(((packed % base).cast_signed(), chance));
        }
        Ok(Self { digits, rows })
    }
}

/// The sums of `count` cards, where `cards` has how many there are with each sum.
fn hand_sums(cards: &SumChances, count: usize, work: &mut Work) -> Result<SumChances, OddsError> {
    let mut by_need = vec![SumChances::default(); count + 1];
    by_need[count].insert(0, 1.0);
    let mut rest = cards.values().sum::<f64>() as usize;
    for (each, size) in cards {
        rest -= *size as usize;
        for needed in 1..=count {
            let sums = std::mem::take(&mut by_need[needed]);
            if sums.is_empty() {
                continue;
            }
            for (taken, share) in hypergeometric(*size as usize, rest, needed) {
                work.spend(50 + 30 * sums.len() as u64)?;
                for (sum, chance) in &sums {
                    *by_need[needed - taken].entry(sum + each * taken as u64).or_default() +=
                        chance * share;
                }
            }
        }
    }
    Ok(by_need.swap_remove(0))
}

/// `sums` are in order, and so is the result. Adding one number to all keeps them so, which leaves only merging.
fn added(
    sums: &[(u64, f64)],
    more: &[(u64, f64)],
    floor: f64,
    work: &mut Work,
) -> Result<Vec<(u64, f64)>, OddsError> {
    let (mut all, mut merged) = (Vec::<(u64, f64)>::new(), Vec::new());
    for (step, share) in more {
        work.spend(50 + 4 * (all.len() + sums.len()) as u64)?;
        let mut earlier = all.drain(..).peekable();
        for (sum, chance) in sums.iter().map(|(sum, chance)| (sum + step, chance * share)) {
            merged.extend(std::iter::from_fn(|| earlier.next_if(|(other, _)| *other < sum)));
            let same = earlier.next_if(|(other, _)| *other == sum);
            merged.push((sum, chance + same.map_or(0.0, |(_, chance)| chance)));
        }
        merged.extend(earlier);
        std::mem::swap(&mut all, &mut merged);
        if all.len() > MOST_SUMS {
            return Err(OddsError::TooMuchWork);
        }
    }
    all.retain(|(_, chance)| *chance > floor);
    Ok(all)
}
