//! Rounds, and what actions cost during them.

use crate::problem::Problem;
use crate::ruleset::{Period, Role};
use crate::sandbox::{Act, Event, PeriodStart, Run};
use crate::world::Owner;

/// Spends an action's costs. Outside rounds nothing is counted.
pub(super) fn pay(run: Run<'_>, act: &Act) -> Result<(), Problem> {
    let (skill, action) = act.parts(run.ruleset());
    if action.costs.is_empty() || run.scene().round().is_none() {
        return Ok(());
    }
    let mut payers = Vec::new();
    for owner in act.actors().into_iter().map(Owner::Character) {
        payers.extend((!run.fields().holds(&owner, action.free_if)?).then_some(owner));
    }
    for (owner, cost) in
        payers.iter().flat_map(|owner| action.costs.iter().map(move |cost| (owner, cost)))
    {
        let field = &run.ruleset().fields[cost.field];
        let left = run.fields().read(owner, field)?.as_number().unwrap_or(0);
        if left < cost.amount {
            let (words, amount, name) =
                (skill.words(action), cost.amount, field.name.replace('_', " "));
            let reason = format!(
                "{owner} has too few {name} left this round: {}, and {words} takes {amount}",
                left.max(0)
            );
            return Err(Problem::refusal(reason).with_help("`round` starts the next round"));
        }
        run.fields().add(owner, field, -i128::from(cost.amount))?;
    }
    Ok(())
}

/// Refills what everyone may spend, and starts the next round or leaves rounds.
pub(super) fn change_round(run: Run<'_>, goes_on: bool) -> Result<(), Problem> {
    let world = run.world();
    for field in run.ruleset().fields.iter().filter(|field| field.role == Role::PerRound) {
        for name in world.names() {
            run.fields().unset(&Owner::Character(name.clone()), field)?;
        }
    }
    let next = run.scene().round().unwrap_or(0).saturating_add(1);
    run.scene().set_round(goes_on.then_some(next));
    run.show(|| Event::Round(goes_on.then_some(next)));
    run.fields().refill(&PeriodStart { period: Period::Round, only: None })
}
