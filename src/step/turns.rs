//! The turn order, and whose turn comes next.

use std::cmp::Reverse;

use crate::problem::Problem;
use crate::residual::{BuiltinQuery, Term};
use crate::ruleset::{Seat, Turn, TurnRoll, bad_dice};
use crate::sandbox::{Event, Run, roll_for_order};
use crate::world::{Kind, Name, Owner};

/// Nothing until they have a place.
fn score(run: Run<'_>, name: &Name) -> Result<Option<Term>, Problem> {
    let (owner, field) = (&Owner::Character(name.clone()), run.ruleset().score_field());
    match run.ruleset().turns.is_by_name() {
        true => Ok(Some(Term::Known(0))),
        false => Ok(run.fields().track_base(owner, field)?.term()),
    }
}

fn score_of(run: Run<'_>, turn: &Turn) -> Result<Term, Problem> {
    let own = || Ok(score(run, &turn.name)?.unwrap_or(Term::Known(0)));
    turn.score.map_or_else(own, |score| Ok(score.into()))
}

/// Everyone in the order that settles ties, and their scores.
fn scores(run: Run<'_>) -> Result<(Vec<Name>, Vec<Term>), Problem> {
    let names = run.world().in_counting_order();
    let scores = names.iter().map(|name| Ok(score(run, name)?.unwrap_or(Term::Known(0))));
    let scores = scores.collect::<Result<_, Problem>>()?;
    Ok((names, scores))
}

/// The positions of some scores, from the highest down.
fn sorted(run: Run<'_>, scores: &[Term]) -> Vec<usize> {
    let mut positions = Vec::from_iter(0..scores.len());
    positions.sort_by_cached_key(|at| Reverse(run.numbers().pin(scores[*at])));
    positions
}

/// Those with no place in the order yet, in the order that they roll.
pub(super) fn unseated(run: Run<'_>) -> Result<Vec<Name>, Problem> {
    let find = || {
        let mut names = Vec::new();
        for name in run.world().names() {
            names.extend(score(run, name)?.is_none().then(|| name.clone()));
        }
        names.sort_by(Name::counting_order);
        Ok(names)
    };
    let any =
        run.numbers().query(BuiltinQuery::AnyUnseated, || Ok((!find()?.is_empty()).into()))?;
    if any == 0 { Ok(Vec::new()) } else { find() }
}

/// Nothing is written before its dice have been read, so it can be begun again.
pub(super) fn take_seat(run: Run<'_>, name: &Name) -> Result<(), Problem> {
    let (ruleset, fields, owner) = (run.ruleset(), run.fields(), &Owner::Character(name.clone()));
    let bonus = ruleset.turns.order.map(|order| fields.formula(owner, order, Kind::Number));
    let bonus = bonus.transpose()?.and_then(|bonus| bonus.as_number()).unwrap_or(0);
    let score = match &ruleset.turns.roll {
        None => bonus.into(),
        Some(TurnRoll::Dice(dice)) => roll_for_order(run, name, dice, bonus)?,
        Some(TurnRoll::Field(id)) => {
            let text = fields.read(owner, &ruleset.fields[*id])?.to_string();
            let dice = ruleset.notation(&text).map_err(|error| bad_dice(&text, error))?;
            roll_for_order(run, name, &dice, bonus)?
        }
    };
    fields.set_tracked(owner, ruleset.score_field(), score.into())
}

/// Play shows the order. Odds keep only the order and not the scores, so that states merge.
pub(super) fn finish_order(run: Run<'_>, is_shown: bool) -> Result<(), Problem> {
    let (names, scores) = scores(run)?;
    if run.is_watched() {
        let seat =
            |at: usize| Seat { score: run.numbers().pin(scores[at]), name: names[at].clone() };
        if is_shown {
            run.show(|| Event::Ordered(sorted(run, &scores).into_iter().map(seat).collect()));
        }
    } else if run.fields().turn()?.is_none() {
        let ranks =
            run.numbers().recording(|it| it.ranks(&scores)).flatten().unwrap_or_else(|| {
                let mut ranks = scores.clone();
                (0..)
                    .zip(sorted(run, &scores).into_iter().rev())
                    .for_each(|(rank, at)| ranks[at] = rank.into());
                ranks
            });
        for (name, rank) in names.into_iter().zip(ranks) {
            run.fields().set_tracked(
                &Owner::Character(name),
                run.ruleset().score_field(),
                rank.into(),
            )?;
        }
    }
    Ok(())
}

/// Those who come after a place in the order, or from its start, with the next one last. Odds get only that one.
pub(super) fn following(run: Run<'_>, place: Option<&Turn>) -> Result<Vec<Name>, Problem> {
    let mut names = run.world().in_counting_order();
    let after = place.map(|place| {
        let at = names.partition_point(|name| name.counting_order(&place.name).is_le());
        names.insert(at, place.name.clone());
        at
    });
    let read_scores = || {
        let own = |(at, name)| match place {
            Some(place) if Some(at) == after => score_of(run, place),
            _ => Ok(score(run, name)?.unwrap_or(Term::Known(0))),
        };
        names.iter().enumerate().map(own).collect::<Result<Vec<_>, Problem>>()
    };
    let later =
        |scores: &[Term]| sorted(run, scores).into_iter().rev().take_while(|at| Some(*at) != after);
    if run.numbers().recording(|_| ()).is_none() {
        return Ok(later(&read_scores()?).map(|at| names[at].clone()).collect());
    }
    let next = run.numbers().query(BuiltinQuery::NextInOrder(place.map(Turn::value)), || {
        let scores = read_scores()?;
        let next = run.numbers().recording(|it| it.following(&scores, after)).flatten();
        Ok(next.or_else(|| later(&scores).last()).unwrap_or(scores.len()) as u32)
    })?;
    Ok(names.into_iter().skip(next as usize).take(1).collect())
}

/// Whether someone's turn in this round comes after the one that is under way.
pub(super) fn is_still_to_come(run: Run<'_>, name: &Name) -> Result<bool, Problem> {
    let Some(now) = run.fields().turn()? else { return Ok(true) };
    let own = score_of(run, &Turn { name: name.clone(), score: None })?;
    let lead = i128::from(name.counting_order(&now.name).is_le());
    Ok(run.numbers().differ_by(score_of(run, &now)?, own, lead..=i128::MAX))
}

pub(super) fn pass_turn_to(run: Run<'_>, name: &Name) -> Result<(), Problem> {
    let mut turn = Turn { name: name.clone(), score: None };
    if run.is_watched() {
        turn.score = Some(run.numbers().pin(score_of(run, &turn)?));
    }
    run.fields().set_base(&Owner::Game, run.ruleset().turn_field(), turn.value())?;
    run.show(|| Event::Turn(name.clone()));
    Ok(())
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
