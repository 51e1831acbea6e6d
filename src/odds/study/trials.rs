//! Makes up a line for an action, where there is none to go on.

use std::collections::BTreeSet;

use super::item_changes::{held_items, is_rewritten, mentions};
use crate::odds::exact::{ExactOutcome, of_steps};
use crate::odds::generator::Oversight;
use crate::odds::question::{Effort, Experiment};
use crate::problem::{Cause, Problem};
use crate::ruleset::{Accepts, Ruleset, SkillOption, TARGET, copies_in};
use crate::sandbox::Act;
use crate::step::Step;
use crate::vm::Runtime;
use crate::world::{Name, Owner, Value, Values, World};

pub(super) const MOST_TRIALS: usize = 5_000;
/// How many of a skill's actions are tried as the way into another.
const MOST_OPENINGS: usize = 4;

/// Every action that one character has.
pub(crate) fn acts(ruleset: &Ruleset, world: &World, actor: &Name) -> Vec<Act> {
    let held = BTreeSet::from_iter(held_items(ruleset, world, actor));
    let skills = ruleset
        .skills
        .iter()
        .enumerate()
        .filter(|(_, it)| it.item.is_none() || held.contains(&*it.name));
    let positions = skills.flat_map(|(skill, declared)| {
        (0..declared.actions.len()).map(move |action| (skill, action))
    });
    positions.map(|positions| typical(ruleset, world, actor, positions)).collect()
}

/// Every value that an option can take for this actor, where those can be listed. Equal copies of an item count once.
pub(crate) fn option_values(
    option: &SkillOption,
    ruleset: &Ruleset,
    world: &World,
    actor: &Name,
) -> Option<Vec<Value>> {
    let Accepts::Item(kind) = &option.accepts else { return option.every_value(world) };
    let list =
        copies_in(world.get(&Owner::Character(actor.clone()), ruleset.fields.get(&kind.name)?.id));
    let mut labels = Vec::new();
    for copies in kind.in_order(list).chunk_by(|one, other| one.1 == other.1) {
        let distinct =
            (0..copies.len()).filter(|at| *at == 0 || copies[at - 1].2.own != copies[*at].2.own);
        labels
            .extend(distinct.map(|at| Value::text(&kind.copy_name(&kind.items[copies[at].1], at))));
    }
    Some(labels)
}

/// An action with each option's example, and the next character as its target.
pub(crate) fn typical(
    ruleset: &Ruleset,
    world: &World,
    actor: &Name,
    (skill, action): (usize, usize),
) -> Act {
    let mut given = Values::new();
    for option in ruleset.skills[skill].actions[action].options.iter() {
        let value = match &option.accepts {
            Accepts::Character if option.required || &*option.name == TARGET => {
                let mut others = world.names().filter(|name| *name > actor).chain(world.names());
                others.find(|name| *name != actor).cloned().map(Value::Character)
            }
            Accepts::Choice(_) if option.required && option.example.is_none() => {
                option.every_value(world).and_then(|values| values.into_iter().next())
            }
            Accepts::Item(_) => {
                let held = option_values(option, ruleset, world, actor).unwrap_or_default();
                let example = option.example.clone().filter(|it| held.contains(it));
                example.or(held.into_iter().next().filter(|_| option.required))
            }
            _ => option.example.clone(),
        };
        given.extend(value.map(|value| (option.name.clone(), value)));
    }
    Act::new(actor.clone(), (skill, action), given)
}

/// The line that asks about an action, the act as it is tried, and the experiment. If the action is
/// always refused as things stand, it goes without its target, or follows another of the skill's
/// actions or a round, where that allows it.
pub(crate) fn trial(
    runtime: &Runtime,
    world: &World,
    act: &Act,
) -> Result<(String, Act, Experiment), Problem> {
    let ruleset = runtime.ruleset();
    let direct = Experiment::of(world, Step::Act(act.clone()));
    let quick = Effort::shared_by(MOST_TRIALS);
    let is_refused = |tried| matches!(tried, ExactOutcome::Exact(odds) if odds.is_always_refused());
    let allowed = |experiment: &Experiment| match of_steps(
        runtime,
        experiment,
        quick,
        Oversight::default(),
    ) {
        Err(problem) if matches!(problem.cause, Cause::Limit | Cause::Interrupt) => Err(problem),
        answer => Ok(!answer.is_ok_and(is_refused)),
    };
    if allowed(&direct)? {
        return Ok((act.line(ruleset), act.clone(), direct));
    }
    let mut unopposed = act.clone();
    if unopposed.given.remove(TARGET).is_some() && unopposed.options(ruleset).is_ok() {
        let alone = Experiment::of(world, Step::Act(unopposed.clone()));
        if of_steps(runtime, &alone, quick, Oversight::default())
            .is_ok_and(|tried| !is_refused(tried))
        {
            return Ok((unopposed.line(ruleset), unopposed, alone));
        }
    }
    let actions = 0..ruleset.skills[act.skill].actions.len().min(MOST_OPENINGS);
    let opponent = act.given.get(TARGET).into_iter().flat_map(Value::characters);
    let starters = [&act.actor].into_iter().chain(opponent);
    let openings =
        actions.flat_map(|action| starters.clone().map(move |starter| (starter, action)));
    let openings =
        openings.map(|(starter, action)| typical(ruleset, world, starter, (act.skill, action)));
    let openings = openings.filter(|first| first != act && first.options(ruleset).is_ok());
    let preludes = openings.map(|first| (first.line(ruleset), Step::Act(first)));
    for (line, step) in preludes.chain([("round".to_owned(), Step::Round)]) {
        let experiment = Experiment { given: vec![step.into()], ..direct.clone() };
        if allowed(&experiment)? {
            let line = format!("given {line} then {}", act.line(ruleset));
            return Ok((line, act.clone(), experiment));
        }
    }
    Ok((act.line(ruleset), act.clone(), direct))
}

/// Follows an experiment's branches, looking only for errors. Says whether the budget reached all.
pub(crate) fn explore(
    runtime: &Runtime,
    experiment: &Experiment,
    peers: usize,
) -> Result<bool, Problem> {
    let effort = Effort::shared_by(peers.max(100) * 2);
    Ok(matches!(
        of_steps(runtime, experiment, effort, Oversight::default())?,
        ExactOutcome::Exact(_)
    ))
}

/// The action with each value of an option whose modifier differs under the other ruleset,
/// with each held item that differs there, and with yes to each `ask`.
pub(super) fn reweighted(act: &Act, from: &Ruleset, to: &Ruleset, world: &World) -> Vec<Act> {
    let (skill, action) = act.parts(from);
    let twin = to.skills.get(&skill.name).and_then(|skill| skill.actions.get(&action.name));
    let mut acts = Vec::new();
    for option in action.options.iter() {
        let Some(other) = twin.and_then(|twin| twin.options.get(&option.name)) else {
            continue;
        };
        let values = option_values(option, from, world, &act.actor)
            .unwrap_or_else(|| vec![Value::Number(1)]);
        let usual = act.given.get(&option.name).unwrap_or(&option.default);
        for value in values.into_iter().filter(|value| value != usual) {
            let admitted =
                || option.admit(value.clone()).is_ok() && other.admit(value.clone()).is_ok();
            let is_decision = option.is_decision() && value == Value::Boolean(true);
            let is_other_item = matches!(option.accepts, Accepts::Item(_))
                && from
                    .copy_choice(&value.to_string())
                    .is_some_and(|copy| is_rewritten(&from.item(copy.item).name, [from, to]));
            if (is_decision || is_other_item || option.modifier(&value) != other.modifier(&value))
                && admitted()
            {
                let mut varied = act.clone();
                varied.given.insert(option.name.clone(), value);
                acts.push(varied);
            }
        }
    }
    let held = act.targets().chain([&act.actor]).flat_map(|it| held_items(from, world, it));
    let rewritten = Vec::from_iter(held.filter(|it| is_rewritten(it, [from, to])));
    for ask in action.carried_asks.iter().filter(|it| matches!(it.accepts, Accepts::Switch { .. }))
    {
        let puts_it = |item: &&str| [from, to].iter().any(|it| mentions(it, item, &ask.name));
        if action.options.get(&ask.name).is_none() && rewritten.iter().any(puts_it) {
            let mut varied = act.clone();
            varied.given.insert(ask.name.clone(), Value::Boolean(true));
            acts.push(varied);
        }
    }
    acts
}

/// The same experiment under another ruleset, if that has its actions.
pub(crate) fn translated(
    experiment: &Experiment,
    from: &Ruleset,
    to: &Ruleset,
    world: &World,
) -> Option<Experiment> {
    let mut twin = Experiment { world: world.clone(), ..experiment.clone() };
    for planned in twin.all_steps_mut() {
        if let Step::Act(act) = &mut planned.step {
            let (skill, action) = act.parts(from);
            let positions = to.action(&skill.name, &action.name).ok()?;
            let mut same = typical(to, world, &act.actor, positions);
            // Only an option that is new needs a value made up for it.
            same.given.retain(|name, _| action.options.get(name).is_none());
            let twin = same.parts(to).1;
            let shared = act.given.iter().filter_map(|(name, value)| {
                let option = twin.option(name)?;
                Some((option.name.clone(), option.admit(value.clone()).ok()?))
            });
            same.given.extend(shared);
            *act = same;
        }
    }
    Some(twin)
}
