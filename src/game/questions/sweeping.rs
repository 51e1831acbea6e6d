//! From a question's words to the question in each cell of its sweep.

use std::sync::Arc;

use crate::command::{
    Clauses, Factor, NameScope, Word, all_axes, check_setup, early_axes, filled, read_question,
};
use crate::game::Fitted;
use crate::game::state::remaking::Slots;
use crate::odds::{Axis, Experiment, Question, Sweep, SweepCell};
use crate::problem::Problem;
use crate::ruleset::Ruleset;
use crate::sandbox::{Stage, Write};
use crate::vm::Runtime;
use crate::world::{Value, Values};

/// `words` is not empty.
pub(crate) fn read_sweep<'a>(
    words: &[Word],
    runtime: &Runtime,
    state: &'a Fitted,
) -> Result<Sweep<'a>, Problem> {
    read_sweep_beside(words, runtime, state, None)
}

/// In a comparison, `rival` is the other side.
pub(super) fn read_sweep_beside<'a>(
    words: &[Word],
    runtime: &Runtime,
    state: &'a Fitted,
    rival: Option<&'a Ruleset>,
) -> Result<Sweep<'a>, Problem> {
    let (ruleset, world) = (runtime.ruleset(), &state.world);
    let scope = NameScope { ruleset, world };
    let clauses = Clauses::read(words, scope)?;
    let early = early_axes(&clauses, scope)?;
    let names = early.iter().flatten().filter(|(it, _)| matches!(it, Factor::Name(_)));
    let names: Vec<_> = names.map(|(it, axis)| (it, &axis.values[0])).collect();
    let usual = CellSetup::new(&clauses, &names, runtime, state)?;
    let scope = NameScope { world: &usual.state.world, ..scope };
    let first = read_question(&usual.clauses, scope, usual.constants, rival)?;
    let no_steps = Experiment { world: world.clone(), ..Experiment::default() };
    let swept = all_axes(&clauses, early, ruleset, first.experiment().unwrap_or(&no_steps))?;
    if first.experiment().is_none() && swept.iter().any(|(it, _)| !matches!(it, Factor::Name(_))) {
        let problem = words[0].fault("plain dice have no fields or settings to sweep");
        return Err(problem.with_help("put `(n)` in them, as in `odds (n)d6 for n=1..5`"));
    } else if swept.is_empty() {
        return Ok(Sweep::of(first));
    }
    let kept = match swept.iter().any(|(factor, _)| remakes(factor)) {
        true => Some(unmoved(&clauses, &swept, runtime, [state, &usual.state])?),
        false => None,
    };
    let (factors, axes): (Vec<_>, Vec<_>) = swept.into_iter().unzip();
    let cases = move |runtime: &Runtime, values: &[&Value]| {
        let at: Vec<_> = factors.iter().zip(values.iter().copied()).collect();
        let CellSetup { rules, clauses, constants, state, fields } =
            CellSetup::new(&clauses, &at, runtime, state)?;
        let runtime = rules.as_ref().unwrap_or(runtime);
        let world = match &kept {
            Some(kept) => state.made_with(runtime, &fields, kept)?,
            None => state.world,
        };
        let scope = NameScope { ruleset: runtime.ruleset(), world: &world };
        let mut question = read_question(&clauses, scope, constants, rival)?;
        if let Question::Steps(experiment) = &mut question {
            for (factor, value) in at {
                factor.give_option(value, runtime.ruleset(), experiment);
            }
        }
        Ok(SweepCell { question, rules })
    };
    Ok(Sweep { axes, first, cases: Box::new(cases) })
}

/// Whether an `initial` formula could read it.
fn remakes(factor: &Factor) -> bool {
    matches!(factor, Factor::Field(_) | Factor::ItemStat(_) | Factor::Setting(_))
}

/// One cell of a sweep, once its `add`, `remove` and `group` have been played.
struct CellSetup {
    /// With its settings, if it has any of its own.
    rules: Option<Runtime>,
    clauses: Clauses,
    constants: Values,
    state: Fitted,
    /// The swept fields' values, which `state` lacks.
    fields: Vec<Write>,
}

impl CellSetup {
    fn new(
        clauses: &Clauses,
        at: &[(&Factor, &Value)],
        runtime: &Runtime,
        state: &Fitted,
    ) -> Result<Self, Problem> {
        let (mut constants, mut changed) = (Values::new(), None);
        for (factor, value) in at {
            match factor {
                Factor::Name(name) => drop(constants.insert(Arc::clone(name), (*value).clone())),
                Factor::Setting(name) => changed
                    .get_or_insert_with(|| Ruleset::clone(runtime.ruleset()))
                    .set_everywhere(name, value),
                Factor::Field(_) | Factor::ItemStat(_) | Factor::Option(_) => {}
            }
        }
        let rules = changed.map(|ruleset| Runtime::again(&Arc::new(ruleset), runtime.interrupt()));
        let runtime = rules.as_ref().unwrap_or(runtime);
        let ruleset = runtime.ruleset();
        let clauses = filled(clauses, &constants, NameScope { ruleset, world: &state.world })?;
        let (mut state, mut fields) = (state.clone(), Vec::new());
        for statement in &clauses.setup {
            if check_setup(statement, NameScope { ruleset, world: &state.world })? {
                state.play(statement, runtime)?;
            }
        }
        for (factor, value) in at {
            let scope = NameScope { ruleset, world: &state.world };
            fields.extend(factor.writes(value, scope)?);
            if let Some(step) = factor.setter(value, scope)? {
                state.world = step.apply(runtime, &state.world, &Stage::default())?.world;
            }
        }
        Ok(Self { rules, clauses, constants, state, fields })
    }
}

/// The `initial` values that rest on what has changed since, and on nothing that is swept. Worked
/// out again, they would differ from the game's for no reason that the question gives.
fn unmoved(
    clauses: &Clauses,
    swept: &[(Factor, Axis)],
    runtime: &Runtime,
    [state, set_up]: [&Fitted; 2],
) -> Result<Slots, Problem> {
    let mut outdated = set_up.outdated(runtime)?;
    for (axis, (factor, Axis { values, .. })) in swept.iter().enumerate() {
        for value in values.iter().filter(|_| remakes(factor)) {
            if outdated.is_empty() {
                break;
            }
            let mut at: Vec<_> = swept.iter().map(|(it, axis)| (it, &axis.values[0])).collect();
            at[axis].1 = value;
            let cell = CellSetup::new(clauses, &at, runtime, state)?;
            let (rules, slots) = (cell.rules.as_ref(), outdated.iter().map(|(slot, _)| slot));
            let mut afresh =
                cell.state.afresh(rules.unwrap_or(runtime), &cell.fields, slots)?.into_iter();
            outdated.retain(|(_, usual)| afresh.next().as_ref() == Some(usual));
        }
    }
    Ok(outdated.into_iter().map(|(slot, _)| slot).collect())
}
