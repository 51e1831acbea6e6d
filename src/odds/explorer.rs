//! Chance that answers each question every way that it can go, one run at a time.

use super::branches::Branches;
use super::throws::{Dice, Open, Shelf};
use crate::dice::{Chance, ChanceError, Distribution, Expression, Purpose, Roll, Throw, Work};

/// The work of keeping one branch, which stands in for its memory.
const BRANCH_COST: u64 = 1_000;
const NO_WINNER: i64 = -1;

pub(super) struct Contest {
    /// Each throw with its bonus.
    pub entrants: Vec<(Throw, i64)>,
    pub winner: Option<usize>,
}

pub(super) struct Explorer {
    pub work: Work,
    pub branches: Branches,
    /// This run's throws.
    pub throws: Vec<Open>,
    /// This run's contests.
    pub contests: Vec<Contest>,
    /// Whether this run was stopped for now, in favour of likelier ones.
    pub set_aside: bool,
    shelf: Shelf,
    ways: usize,
}

impl Explorer {
    pub fn new(work: u64) -> Self {
        Self {
            work: Work::new(work),
            branches: Branches::default(),
            throws: Vec::new(),
            contests: Vec::new(),
            set_aside: false,
            shelf: Shelf::default(),
            ways: 1,
        }
    }

    /// Readies the next run, if any is left.
    pub fn advance(&mut self) -> bool {
        self.throws.clear();
        self.contests.clear();
        self.set_aside = false;
        self.branches.advance()
    }

    fn open(&mut self, open: Open) -> Throw {
        self.throws.push(open);
        Throw(self.throws.len() - 1)
    }

    /// Answers a question. `weigh` gives each answer's share, and the share cut from tails.
    fn answer(
        &mut self,
        weigh: impl FnOnce(&mut Self) -> Result<(Vec<(i64, f64)>, f64), ChanceError>,
    ) -> Result<i64, ChanceError> {
        self.ways = 1;
        if let Some(answer) = self.branches.repeated() {
            return Ok(answer);
        }
        let (mut answers, cut) = weigh(self)?;
        answers.retain(|(_, share)| *share > 0.0);
        self.work.spend(BRANCH_COST * answers.len() as u64)?;
        self.ways = answers.len();
        self.branches.cut(cut);
        self.branches.split(&answers).ok_or_else(|| {
            self.set_aside = true;
            ChanceError::TooMuchWork
        })
    }

    /// Answers a question about a throw's total. `weigh` gives chances from before any question.
    fn narrow(
        &mut self,
        throw: Throw,
        weigh: impl FnOnce(&Open, &Distribution) -> Vec<(i64, f64)>,
    ) -> Result<i64, ChanceError> {
        let answer = self.answer(|explorer| {
            let open = &explorer.throws[throw.0];
            let totals = explorer.shelf.totals(&open.dice, &mut explorer.work)?;
            let mut answers = weigh(open, &totals);
            if !open.asked {
                return Ok((answers, totals.unresolved()));
            }
            let mass: f64 = answers.iter().map(|(_, chance)| chance).sum();
            answers.iter_mut().for_each(|(_, chance)| *chance /= mass);
            Ok((answers, if mass > 0.0 { 0.0 } else { 1.0 }))
        })?;
        self.throws[throw.0].asked = true;
        Ok(answer)
    }
}

impl Chance for Explorer {
    fn throw(&mut self, dice: &Expression, _: Purpose<'_>) -> Result<Throw, ChanceError> {
        let first = dice.clone();
        Ok(self.open(Open::new(Dice { first, less: None }, None)))
    }

    fn difference(&mut self, first: Throw, second: Throw) -> Throw {
        let dice = Dice {
            first: self.throws[first.0].dice.first.clone(),
            less: Some(self.throws[second.0].dice.first.clone()),
        };
        self.open(Open::new(dice, Some((first.0, second.0))))
    }

    fn at_least(&mut self, throw: Throw, total: i64) -> Result<bool, ChanceError> {
        let (low, high) = self.throws[throw.0].range.clone().into_inner();
        if total <= low || total > high {
            self.ways = 1;
            return Ok(total <= low);
        }
        let reached = 1
            == self.narrow(throw, |open, totals| {
                vec![(0, open.mass(totals, low, total - 1)), (1, open.mass(totals, total, high))]
            })?;
        self.throws[throw.0].range = if reached { total..=high } else { low..=total - 1 };
        Ok(reached)
    }

    fn total(&mut self, throw: Throw) -> Result<i64, ChanceError> {
        let total = self.narrow(throw, |open, totals| {
            let possible = totals.within(*open.range.start(), *open.range.end());
            match open.all_ones {
                None => possible.collect(),
                Some(true) => open.ones().into_iter().collect(),
                Some(false) => {
                    possible.map(|(total, _)| (total, open.mass(totals, total, total))).collect()
                }
            }
        })?;
        self.throws[throw.0].range = total..=total;
        Ok(total)
    }

    fn all_ones(&mut self, throw: Throw) -> Result<bool, ChanceError> {
        if let Some(known) = self.throws[throw.0].all_ones {
            self.ways = 1;
            return Ok(known);
        }
        let all_ones = 1
            == self.narrow(throw, |open, totals| {
                let supposing = |all_ones| {
                    let open = Open { all_ones: Some(all_ones), ..open.clone() };
                    (i64::from(all_ones), open.mass(totals, i64::MIN, i64::MAX))
                };
                vec![supposing(false), supposing(true)]
            })?;
        self.throws[throw.0].all_ones = Some(all_ones);
        Ok(all_ones)
    }

    fn kept(&mut self, throw: Throw) -> Result<Vec<i64>, ChanceError> {
        let pools = self.shelf.pools(&self.throws[throw.0].dice.first, &mut self.work)?;
        let index = self.answer(|_| {
            let shares = pools.outcomes.iter().map(|(_, chance)| *chance);
            Ok(((0..).zip(shares).collect(), pools.unresolved))
        })?;
        let kept = &pools.outcomes[index as usize].0;
        Ok(self.throws[throw.0].kept.insert(kept.clone()).clone())
    }

    fn winner(&mut self, entrants: &[(Throw, i64)]) -> Result<Option<usize>, ChanceError> {
        let answer = self.answer(|explorer| {
            let dice =
                |(throw, bonus): &(Throw, i64)| (explorer.throws[throw.0].dice.clone(), *bonus);
            let dice = entrants.iter().map(dice).collect();
            let winners = explorer.shelf.winners(dice, &mut explorer.work)?;
            let sole = (0..).zip(winners.sole.iter().copied());
            Ok((sole.chain([(NO_WINNER, winners.tie)]).collect(), winners.unresolved))
        })?;
        let winner = usize::try_from(answer).ok();
        self.contests.push(Contest { entrants: entrants.to_vec(), winner });
        Ok(winner)
    }

    fn roll(&self, _: Throw) -> Option<&Roll> {
        None
    }

    fn ways(&self) -> usize {
        self.ways
    }
}
