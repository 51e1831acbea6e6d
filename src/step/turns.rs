//! The turn order, and whose turn comes next.

use super::timers::expire;
use crate::problem::Problem;
use crate::ruleset::{Seat, TurnRoll, bad_dice};
use crate::sandbox::{Event, Run, roll_for_order};
use crate::world::{Kind, Name, Owner, Value};

fn score(run: Run<'_>, name: &Name) -> Result<Value, Problem> {
    match run.ruleset().turns.is_by_name() {
        true => Ok(Value::Number(0)),
        false => run.fields().base(&Owner::Character(name.clone()), run.ruleset().score_field()),
    }
}

fn seat(run: Run<'_>, name: &Name) -> Result<Seat, Problem> {
    Ok(Seat::new(name.clone(), Some(&score(run, name)?)))
}

fn order(run: Run<'_>) -> Result<Vec<Seat>, Problem> {
    let mut seats =
        run.world().names().map(|name| seat(run, name)).collect::<Result<Vec<_>, _>>()?;
    seats.sort();
    Ok(seats)
}

/// Those with no place in the order yet, in the order that they roll.
pub(super) fn unseated(run: Run<'_>) -> Result<Vec<Name>, Problem> {
    let mut names = Vec::new();
    for name in run.world().names() {
        names.extend((score(run, name)? == Value::Nothing).then(|| name.clone()));
    }
    names.sort_by(Name::counting_order);
    Ok(names)
}

/// Nothing is written before its dice have been read, so it can be begun again.
pub(super) fn take_seat(run: Run<'_>, name: &Name) -> Result<(), Problem> {
    let (ruleset, fields, owner) = (run.ruleset(), run.fields(), &Owner::Character(name.clone()));
    let bonus = ruleset.turns.order.map(|order| fields.formula(owner, order, Kind::Number));
    let bonus = bonus.transpose()?.and_then(|bonus| bonus.as_number()).unwrap_or(0);
    let score = match &ruleset.turns.roll {
        None => bonus,
        Some(TurnRoll::Dice(dice)) => roll_for_order(run, name, dice, bonus)?,
        Some(TurnRoll::Field(id)) => {
            let text = fields.read(owner, &ruleset.fields[*id])?.to_string();
            let dice = ruleset.notation(&text).map_err(|error| bad_dice(&text, error))?;
            roll_for_order(run, name, &dice, bonus)?
        }
    };
    fields.set_base(owner, ruleset.score_field(), Value::Number(score))
}

/// Play shows the order. Odds keep only the order and not the scores, so that states merge.
pub(super) fn finish_order(run: Run<'_>, is_shown: bool) -> Result<(), Problem> {
    let seats = order(run)?;
    if run.is_watched() {
        if is_shown {
            run.show(|| Event::Ordered(seats));
        }
    } else if run.fields().turn()?.is_none() {
        for (score, Seat { name, .. }) in (0..).zip(seats.into_iter().rev()) {
            let owner = Owner::Character(name);
            run.fields().set_base(&owner, run.ruleset().score_field(), Value::Number(score))?;
        }
    }
    Ok(())
}

/// Who has the next turn in this round, if anyone.
pub(super) fn next_in_round(run: Run<'_>) -> Result<Option<Name>, Problem> {
    let (now, skip) = (run.fields().turn()?, run.ruleset().turns.skip);
    for Seat { name, .. } in order(run)?.into_iter().filter(|seat| Some(seat) > now.as_ref()) {
        if !run.fields().holds(&Owner::Character(name.clone()), skip)? {
            return Ok(Some(name));
        }
    }
    Ok(None)
}

/// Ends the conditions that were lasting until this point in the order.
pub(super) fn pass_turn_to(run: Run<'_>, name: &Name) -> Result<(), Problem> {
    let now = seat(run, name)?;
    run.fields().set_base(&Owner::Game, run.ruleset().turn_field(), now.value())?;
    run.show(|| Event::Turn(name.clone()));
    expire(run, |timer| match timer.until.as_ref().filter(|name| run.world().has(name)) {
        Some(name) => Ok(seat(run, name)? > now),
        None => Ok(false),
    })
}

/// Leaves it nobody's turn, and with `for_good` forgets the order.
pub(super) fn stop_turns(run: Run<'_>, for_good: bool) -> Result<(), Problem> {
    if run.fields().turn()?.is_none() {
        return Ok(());
    }
    for name in run.world().names().filter(|_| for_good) {
        run.fields().unset(&Owner::Character(name.clone()), run.ruleset().score_field())?;
    }
    run.fields().unset(&Owner::Game, run.ruleset().turn_field())
}
