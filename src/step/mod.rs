//! One step, with its costs and its hooks, applied to a world. Play, odds and tests all use this.

mod changes;
mod hooks;
mod rounds;

pub(crate) use changes::{Change, changes};

use crate::problem::{Place, Problem};
use crate::ruleset::{Field, Named, Start};
use crate::sandbox::{Act, Performed, Run, Sandbox, Stage};
use crate::world::{Owner, Value, Values, World};

/// Something that happens in a game, made for one ruleset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Act(Act),
    /// Rhai, as it was typed.
    Eval(Place),
    /// Sets a field, by its position, or with no value gives it back to its default.
    Set(Owner, usize, Option<Value>),
    Round,
    EndRounds,
}

#[derive(Debug)]
pub(crate) struct Outcome {
    pub world: World,
    /// The results of a skill or `eval`.
    pub results: Option<Values>,
    /// The other actions that scripts and hooks performed along the way.
    pub triggered: Vec<Performed>,
}

impl Step {
    /// Gives the world after this step. The one given is never touched.
    pub fn apply(
        &self,
        sandbox: &Sandbox,
        world: &World,
        stage: &Stage,
    ) -> Result<Outcome, Problem> {
        let mut triggered = Vec::new();
        let (results, world) = sandbox.run(world, stage, |run| match self {
            Self::Act(act) => {
                rounds::pay(run, act)?;
                let results = run.act(act)?;
                let performed = run.take_performed();
                triggered.extend_from_slice(&performed[..performed.len() - 1]);
                hooks::react(run, world, performed, &mut triggered)?;
                Ok(Some(results))
            }
            Self::Eval(code) => {
                let value = run.eval(code)?;
                hooks::follow(run, world, &mut triggered)?;
                Ok(Some(Values::from([("result".into(), value)])))
            }
            Self::Set(owner, position, value) => {
                let field = &run.ruleset().fields_of(owner)[*position];
                match value {
                    Some(_) => run.edit(|world| world.put(owner, &field.name, value.clone())),
                    None => run.unset(owner, field)?,
                }
                Ok(None)
            }
            Self::Round => rounds::next(run, &mut triggered).map(|()| None),
            Self::EndRounds => rounds::leave(run, &mut triggered).map(|()| None),
        })?;
        Ok(Outcome { world, results, triggered })
    }
}

/// Stores the initial values that these owners lack.
pub(crate) fn settle(
    sandbox: &Sandbox,
    world: &World,
    mut owners: impl Iterator<Item = Owner>,
) -> Result<World, Problem> {
    let initial = |fields: &'_ Named<Field>| -> Vec<usize> {
        (0..fields.len()).filter(|at| matches!(fields[*at].start, Start::Initial(_))).collect()
    };
    let ruleset = sandbox.ruleset();
    let (personal, shared) = (initial(&ruleset.fields), initial(&ruleset.shared));
    let settle = |run: Run<'_>| {
        owners.try_for_each(|owner| {
            let positions = if owner == Owner::Game { &shared } else { &personal };
            positions.iter().try_for_each(|at| run.settle(&owner, &ruleset.fields_of(&owner)[*at]))
        })
    };
    Ok(sandbox.run(world, &Stage::default(), settle)?.1)
}
