//! Reads one line under two rulesets, each of which may have what the other lacks.

use std::sync::Arc;

use super::sweeping::read_sweep_beside;
use crate::command::{Word, as_typed};
use crate::game::Fitted;
use crate::odds::Sweep;
use crate::problem::{Cause, Problem};
use crate::ruleset::{Named, Ruleset, SkillOption};
use crate::vm::Runtime;

/// These rules, taking an answer to each `wanted` decision that only the rival has. Nothing here
/// asks for it, so it changes nothing. `None` if there is no such decision.
pub(super) fn with_decisions_of(
    runtime: &Runtime,
    rival: &Ruleset,
    wanted: impl Fn(&SkillOption) -> bool,
) -> Option<Runtime> {
    let (mut ruleset, mut has_grown) = (Ruleset::clone(runtime.ruleset()), false);
    let mut borrow = |own: &mut Named<Arc<SkillOption>>, theirs: &Named<Arc<SkillOption>>| {
        for option in theirs.iter().filter(|it| it.is_decision() && wanted(it)) {
            if own.get(&option.name).is_none() {
                own.insert(&option.name, Arc::clone(option));
                has_grown = true;
            }
        }
    };
    // Every action has the same list of the asks that conditions and items bring.
    let carried = |rules: &Ruleset| {
        let action = rules.skills.iter().flat_map(|skill| skill.actions.iter()).next();
        action.map(|it| Named::clone(&it.carried_asks)).unwrap_or_default()
    };
    let mut carried_asks = carried(&ruleset);
    borrow(&mut carried_asks, &carried(rival));
    let carried_asks = Arc::new(carried_asks);
    for skill in ruleset.skills.iter_mut() {
        skill.actions.iter_mut().for_each(|it| it.carried_asks = Arc::clone(&carried_asks));
        let Some(twin) = rival.skills.get(&skill.name) else { continue };
        borrow(&mut skill.options, &twin.options);
        for action in skill.actions.iter_mut() {
            if let Some(twin) = twin.actions.get(&action.name) {
                borrow(&mut action.options, &twin.options);
            }
        }
    }
    has_grown.then(|| Runtime::again(&Arc::new(ruleset), runtime.interrupt()))
}

/// The first side is the one in play, and `other` is the name of the second.
pub(super) fn read_both<'a>(
    words: &[Word],
    sides: [(&'a Runtime, &'a Fitted); 2],
    other: &str,
) -> Result<[Sweep<'a>; 2], Problem> {
    let read = |own: usize, rival: usize| {
        read_sweep_beside(words, sides[own].0, sides[own].1, Some(sides[rival].0.ruleset()))
    };
    let (problem, name) = match [read(0, 1), read(1, 0)] {
        [Ok(first), Ok(second)] => return Ok([first, second]),
        [Err(problem), Err(_)] => return Err(problem),
        [Err(problem), Ok(_)] => (problem, "the rules in play"),
        [Ok(_), Err(problem)] => (problem, other),
    };
    let help = problem.missing.as_ref().map(|missing| {
        format!(
            "only the other side has `{missing}`: compare without it, or ask `odds {}` with that side in play",
            as_typed(words)
        )
    });
    Err(under(name, Problem { help: help.or(problem.help), ..problem }))
}

/// Says which side a mistake is on.
pub(super) fn under(name: &str, mut problem: Problem) -> Problem {
    if problem.cause == Cause::Mistake {
        problem.message = format!("under {name}, {}", problem.message);
    }
    problem
}
