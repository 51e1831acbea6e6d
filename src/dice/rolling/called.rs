//! A roll that is known only by its total.

use super::Roll;
use crate::dice::search::find_rolls;
use crate::dice::source::Ones;
use crate::dice::{Distribution, Expression, Work};

/// Past this, the odds are not worked out.
const WORK: u64 = 20_000_000;

impl Roll {
    /// `None` if these dice cannot give that total. Where their odds do not tell, it takes
    /// finding faces that give it.
    pub(crate) fn called(dice: &Expression, total: i64) -> Option<Self> {
        let can_be_rolled = || {
            find_rolls(std::slice::from_ref(dice), |rolls| rolls[0].total.abs_diff(total)).is_some()
        };
        let is_possible = match dice.distribution_within(&mut Work::new(WORK)) {
            Ok(odds) if odds.iter().any(|(known, _)| known == total) => true,
            Ok(odds) => is_past_the_cut(&odds, total) && can_be_rolled(),
            Err(_) => can_be_rolled(),
        };
        let (groups, drawn, expression) = (Vec::new(), Vec::new(), dice.clone());
        is_possible.then_some(Self { total, groups, drawn, expression, is_called: true })
    }

    pub(crate) fn is_called(&self) -> bool {
        self.is_called
    }

    /// As [`all_ones`](Self::all_ones), unless its total leaves that open.
    pub(crate) fn known_all_ones(&self) -> Option<bool> {
        if !self.is_called {
            return Some(self.all_ones());
        }
        let mut ones = Ones::default();
        match self.expression.roll(&mut ones) {
            Ok(roll) if roll.all_ones() && roll.total == self.total => {
                let odds = self.expression.distribution_within(&mut Work::new(WORK)).ok()?;
                (odds.between(self.total, self.total) < ones.chance()? * (1.0 + 1e-9))
                    .then_some(true)
            }
            Ok(roll) => (roll.all_ones() || roll.thrown() == 0).then_some(false),
            Err(_) => None,
        }
    }
}

/// Whether a total lies beyond an end at which the odds were cut short, which is a very unlikely end.
fn is_past_the_cut(odds: &Distribution, total: i64) -> bool {
    let is_cut = |chance: f64| chance < 1e-9;
    odds.iter().next().is_some_and(|(lowest, chance)| total < lowest && is_cut(chance))
        || odds.iter().last().is_some_and(|(highest, chance)| total > highest && is_cut(chance))
        || odds.unresolved() > 0.0 && odds.iter().all(|(known, _)| known < total)
}
