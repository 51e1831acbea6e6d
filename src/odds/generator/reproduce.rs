//! Finds the `dice=` and `cards=` that lead down a branch with an error.

use crate::chance::{LandedPool, sole_highest};
use crate::dice::{Expression, Face, PoolDice, Roll, find_rolls};
use crate::odds::question::{Experiment, Fixed};
use crate::problem::{Cause, Problem};
use crate::ruleset::Ruleset;
use crate::sandbox::Sandbox;
use crate::spelling::quoted;
use crate::symbolic::{Constraint, SymbolicThrow};

const MOST_FACES_SHOWN: usize = 200;

/// Adds faces and cards to an error, if playing the step with them gives that same error.
pub(super) fn with_dice(
    mut problem: Problem,
    sandbox: &Sandbox,
    experiment: &Experiment,
    fixed: impl FnOnce() -> Option<Fixed>,
) -> Problem {
    let Some(step) = experiment.single_step().filter(|_| problem.cause == Cause::Mistake) else {
        return problem;
    };
    let Some(fixed) =
        fixed().filter(|it| (1..=MOST_FACES_SHOWN).contains(&(it.faces.len() + it.cards.len())))
    else {
        return problem;
    };
    let again = fixed.apply(step, sandbox, &experiment.world);
    if again.is_err_and(|again| again.message == problem.message) {
        let faces: Vec<String> = fixed.faces.iter().map(Face::to_string).collect();
        let cards: Vec<String> = fixed.cards.iter().map(|name| quoted(name)).collect();
        let lists =
            [("dice", faces), ("cards", cards)].into_iter().filter(|(_, list)| !list.is_empty());
        let lists: Vec<String> =
            lists.map(|(word, list)| format!("{word}={}", list.join(","))).collect();
        problem.message += &format!(", with {}", lists.join(" "));
    }
    problem
}

/// Faces and cards that give all that is known of a run.
pub(super) fn fixed_for(
    throws: &[Option<SymbolicThrow>],
    constraints: &[Constraint],
    ruleset: &Ruleset,
) -> Option<Fixed> {
    let mut names = Vec::new();
    for constraint in constraints {
        if let Constraint::Cards { deck, cards } = constraint {
            let cards = cards.iter().map(|card| ruleset.decks[*deck].card(*card));
            names.extend(cards.map(|card| card.short.as_ref().unwrap_or(&card.name).to_string()));
        }
    }
    let faces = rolls_for(throws, constraints)?.iter().flat_map(Roll::faces).cloned().collect();
    Some(Fixed { faces, cards: names })
}

fn rolls_for(throws: &[Option<SymbolicThrow>], constraints: &[Constraint]) -> Option<Vec<Roll>> {
    let mut throws: Vec<ConstrainedThrow> = (throws.iter().flatten())
        .map(|open| ConstrainedThrow { open, parts: None, kept: None, of_pool: Vec::new() })
        .collect();
    for constraint in constraints {
        match constraint {
            Constraint::Difference { throw, parts } => throws.get_mut(*throw)?.parts = Some(*parts),
            Constraint::Kept { throw, faces } => throws.get_mut(*throw)?.kept = Some(faces),
            // Dice that were thrown again are not among the throws.
            Constraint::Pool { pool, .. } if pool.layer > 0 => return None,
            Constraint::Pool { pool, .. } => throws.get_mut(pool.throw)?.of_pool.push(constraint),
            Constraint::Winner { .. } | Constraint::Cards { .. } => {}
        }
    }
    let rolled = || throws.iter().filter(|thrown| thrown.parts.is_none());
    if rolled().count() > MOST_FACES_SHOWN {
        return None;
    }
    let expressions: Vec<Expression> = rolled().map(|it| it.open.dice.first.clone()).collect();
    find_rolls(&expressions, |rolls| {
        let mut rolls = rolls.iter();
        let (mut totals, mut distance) = (Vec::<i64>::new(), 0_u64);
        for thrown in &throws {
            let roll = thrown.parts.is_none().then(|| rolls.next()).flatten();
            let total = match thrown.parts {
                Some((first, second)) => totals[first].saturating_sub(totals[second]),
                None => roll.map_or(0, |roll| roll.total),
            };
            let range = &thrown.open.range;
            let outside = total.abs_diff(total.clamp(*range.start(), *range.end()));
            distance =
                distance.saturating_add(outside + roll.map_or(0, |roll| misfit(thrown, roll)));
            totals.push(total);
        }
        distance
            .saturating_add(constraints.iter().map(|constraint| upset(constraint, &totals)).sum())
    })
}

struct ConstrainedThrow<'a> {
    open: &'a SymbolicThrow,
    /// For a difference, the positions of its two throws.
    parts: Option<(usize, usize)>,
    kept: Option<&'a [i64]>,
    of_pool: Vec<&'a Constraint>,
}

/// How far a roll's faces are from what is known about them.
fn misfit(thrown: &ConstrainedThrow<'_>, roll: &Roll) -> u64 {
    let ones = match thrown.open.all_ones {
        Some(true) => roll.drawn().iter().filter(|face| **face != 1).count() as u64,
        Some(false) => u64::from(roll.all_ones()),
        None => 0,
    };
    let pool = thrown.kept.map_or(0, |wanted| {
        let kept = roll.kept();
        let gaps = kept.iter().zip(wanted).map(|(face, wanted)| face.abs_diff(*wanted));
        gaps.sum::<u64>() + 100 * kept.len().abs_diff(wanted.len()) as u64
    });
    let dice = thrown.of_pool.first().and_then(|_| PoolDice::of(roll.expression()).ok());
    let landed = dice.map(|dice| LandedPool::new(&dice, roll));
    let answers = thrown.of_pool.iter().filter_map(|constraint| match (constraint, &landed) {
        (Constraint::Pool { pool, question, showing }, Some(landed)) => {
            Some(landed.answer(*pool, question).distance(showing))
        }
        _ => None,
    });
    ones + pool + answers.sum::<u64>()
}

/// How far a contest is from having the winner that it should.
fn upset(constraint: &Constraint, totals: &[i64]) -> u64 {
    let Constraint::Winner { entrants, winner } = constraint else { return 0 };
    let score = |(throw, bonus): &(usize, i64)| totals[*throw].saturating_add(*bonus);
    let mut scores: Vec<i64> = entrants.iter().map(score).collect();
    if sole_highest(&scores) == *winner {
        return 0;
    }
    let wanted = winner.map(|winner| scores[winner]);
    scores.sort_unstable_by(|left, right| right.cmp(left));
    match (wanted, &scores[..]) {
        (Some(wanted), [top, ..]) => top.abs_diff(wanted) + 1,
        (None, [top, next, ..]) => top.abs_diff(*next),
        _ => 1,
    }
}
