//! One step, applied to a world.

use super::machine::{ScriptCall, StepMachine};
use super::{Settable, Shift, Transfer};
use crate::problem::{Place, Problem};
use crate::ruleset::Period;
use crate::sandbox::{Act, Performed, Sandbox, Stage, Write, as_results, sole_result};
use crate::world::{Name, Owner, Value, Values, World};

/// Something that happens in a game, made for one ruleset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Act(Act),
    /// An act by whoever's turn it is when the step comes, in the place of its own actor.
    OnTurn(Act),
    /// Rhai, as it was typed, and any values that it is handed by name.
    Eval(Place, Values),
    /// Sets a field, or with no value gives it back to its default.
    Set(Vec<Owner>, Settable, Option<Value>),
    Shift(Shift),
    Transfer(Transfer),
    /// Starts a period other than a round.
    Next(Period),
    /// The next turn, or this character's.
    Turn(Option<Name>),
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
    /// Every field that was set, if anyone was watching.
    pub writes: Vec<Write>,
}

impl Step {
    /// Gives the world after this step. The one given is never touched.
    pub fn apply(
        &self,
        sandbox: &Sandbox,
        world: &World,
        stage: &Stage,
    ) -> Result<Outcome, Problem> {
        let (mut machine, mut results, mut triggered) = (StepMachine::new(), None, Vec::new());
        let (writes, world) = sandbox.run(world, stage, |run| {
            while let Some(call) = machine.advance(self, run)? {
                let mut own = None;
                match call {
                    ScriptCall::Act(action) => {
                        own = action.frame.act.clone();
                        results = Some(as_results(run.invoke(action)?));
                    }
                    ScriptCall::Eval(code, named) => {
                        results = Some(sole_result(run.eval(code, named)?))
                    }
                    ScriptCall::Hook(hook) => drop(run.invoke(hook)?),
                    ScriptCall::Rolled | ScriptCall::Cut => {}
                }
                for performed in run.take_performed() {
                    if StepMachine::announce(run, &performed.act, &performed.results)? {
                        machine.note(&performed.act, &performed.results);
                    }
                    triggered.push(performed);
                }
                if let (Some(act), Some(results)) = (own, &results)
                    && StepMachine::announce(run, &act, results)?
                {
                    machine.note(&act, results);
                }
            }
            Ok(run.scene().take_writes())
        })?;
        Ok(Outcome { world, results, triggered, writes })
    }

    pub fn gives_results(&self) -> bool {
        matches!(self, Self::Act(_) | Self::OnTurn(_) | Self::Eval(..))
    }

    pub fn act(&self) -> Option<&Act> {
        match self {
            Self::Act(act) | Self::OnTurn(act) => Some(act),
            _ => None,
        }
    }

    pub fn act_mut(&mut self) -> Option<&mut Act> {
        match self {
            Self::Act(act) | Self::OnTurn(act) => Some(act),
            _ => None,
        }
    }
}

/// Adds one member's results to their group's: numbers are summed, and each `true` counts as 1.
pub(crate) fn add_to_tally(tally: &mut Values, results: &Values) {
    for (name, value) in results {
        let number = match value {
            Value::Number(number) => *number,
            Value::Boolean(value) => i64::from(*value),
            _ => continue,
        };
        let sum = tally.get(name).and_then(Value::as_number).unwrap_or(0);
        tally.insert(name.clone(), Value::Number(sum.saturating_add(number)));
    }
}
