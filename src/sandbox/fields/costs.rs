//! Paying what an action costs.

use super::possessions::Possession;
use super::reading::Fields;
use crate::problem::Problem;
use crate::ruleset::{ActionCost, CostSource};
use crate::sandbox::Act;
use crate::world::{Owner, Value};

impl Fields<'_> {
    /// Spends the `per_round` amounts of an action that a line asks for. Outside rounds they are not counted.
    pub fn pay_for_round(self, act: &Act) -> Result<(), Problem> {
        let costs = self.costs(act, true);
        match costs.is_empty() || self.scene.round().is_none() {
            true => Ok(()),
            false => self.pay(act, None, &costs),
        }
    }

    /// Spends the stats, however the action came about. `copy` is the one that is used.
    pub fn pay_in_stats(self, act: &Act, copy: Option<&Possession>) -> Result<(), Problem> {
        let costs = self.costs(act, false);
        if costs.is_empty() { Ok(()) } else { self.pay(act, copy, &costs) }
    }

    fn costs(self, act: &Act, per_round: bool) -> Vec<ActionCost> {
        let all = act.parts(self.ruleset).1.costs.iter().copied();
        all.filter(|cost| matches!(cost.source, CostSource::PerRound(_)) == per_round).collect()
    }

    /// Each of a group pays, and an item only once.
    fn pay(self, act: &Act, copy: Option<&Possession>, all: &[ActionCost]) -> Result<(), Problem> {
        let mut payers = Vec::new();
        for owner in act.actors().into_iter().map(Owner::Character) {
            let is_free = self.holds(&owner, act.parts(self.ruleset).1.free_if)?;
            payers.extend((!is_free).then_some(owner));
        }
        for (owner, cost) in payers.iter().flat_map(|it| all.iter().map(move |cost| (it, cost))) {
            let field = cost.source.field(self.ruleset);
            match (cost.source, copy) {
                (CostSource::ItemStat(..), Some(at)) if at.owner() == *owner => {
                    let left = self.left_after(act, owner, *cost, self.copy(at).get(field)?)?;
                    self.copy(at).set(field, Some(Value::Number(left)))?;
                }
                (CostSource::ItemStat(..), _) => {}
                _ => {
                    self.left_after(act, owner, *cost, self.read(owner, field)?)?;
                    self.add(owner, field, -i128::from(cost.amount))?;
                }
            }
        }
        Ok(())
    }

    /// It is refused if there is too little.
    fn left_after(
        self,
        act: &Act,
        owner: &Owner,
        cost: ActionCost,
        has: Value,
    ) -> Result<i64, Problem> {
        let (has, ActionCost { source, amount }) = (has.as_number().unwrap_or(0).max(0), cost);
        if has >= amount {
            return Ok(has - amount);
        }
        let (skill, action) = act.parts(self.ruleset);
        let (words, name) =
            (skill.words(action), source.field(self.ruleset).name.replace('_', " "));
        let refusal = |when: &str| {
            Problem::refusal(format!(
                "{owner} has too few {name} left{when}: {has}, and {words} takes {amount}"
            ))
        };
        Err(match source {
            CostSource::PerRound(_) => {
                refusal(" this round").with_help("`round` starts the next round")
            }
            CostSource::Stat(_) | CostSource::ItemStat(..) => refusal(""),
        })
    }
}
