//! From a question's words to the question in each cell of its sweep.

use std::sync::Arc;

use super::conversation::{Conversation, Respondent};
use super::fitting::Fitted;
use super::playing::play;
use super::remaking::Slots;
use crate::command::{Clauses, Variable, Word};
use crate::odds::{Axis, Case, Experiment, Question, Sweep};
use crate::problem::Problem;
use crate::ruleset::Ruleset;
use crate::sandbox::Write;
use crate::vm::Runtime;
use crate::world::{Value, Values};

/// `words` is not empty.
pub(crate) fn read_sweep<'a>(
    words: &[Word],
    sandbox: &Runtime,
    state: &'a Fitted,
) -> Result<Sweep<'a>, Problem> {
    let (ruleset, world) = (sandbox.ruleset(), &state.world);
    let clauses = Clauses::read(words, world)?;
    let early = clauses.early_axes(ruleset, world)?;
    let names =
        early.iter().flatten().filter(|(variable, _)| matches!(variable, Variable::Name(_)));
    let names: Vec<_> = names.map(|(it, axis)| (it, &axis.values[0])).collect();
    let usual = Setup::new(&clauses, &names, sandbox, state)?;
    let first = usual.clauses.question(ruleset, &usual.state.world, usual.constants)?;
    let no_steps = Experiment { world: world.clone(), ..Experiment::default() };
    let swept = clauses.axes(early, ruleset, first.experiment().unwrap_or(&no_steps))?;
    if first.experiment().is_none() && swept.iter().any(|(it, _)| !matches!(it, Variable::Name(_)))
    {
        let problem = Problem::new("plain dice have no fields or settings to sweep");
        return words[0]
            .blame(Err(problem.with_help("put `(n)` in them, as in `odds (n)d6 for n=1..5`")));
    } else if swept.is_empty() {
        return Ok(Sweep::of(first));
    }
    let kept = match swept.iter().any(|(variable, _)| remakes(variable)) {
        true => Some(unmoved(&clauses, &swept, sandbox, [state, &usual.state])?),
        false => None,
    };
    let (variables, axes): (Vec<_>, Vec<_>) = swept.into_iter().unzip();
    let cases = move |sandbox: &Runtime, values: &[&Value]| {
        let at: Vec<_> = variables.iter().zip(values.iter().copied()).collect();
        let Setup { rules, clauses, constants, state, fields } =
            Setup::new(&clauses, &at, sandbox, state)?;
        let sandbox = rules.as_ref().unwrap_or(sandbox);
        let world = match &kept {
            Some(kept) => state.made_with(sandbox, &fields, kept)?,
            None => state.world,
        };
        let mut question = clauses.question(sandbox.ruleset(), &world, constants)?;
        if let Question::Steps(experiment) = &mut question {
            for (variable, value) in at {
                variable.give_option(value, sandbox.ruleset(), experiment);
            }
        }
        Ok(Case { question, rules })
    };
    Ok(Sweep { axes, first, cases: Box::new(cases) })
}

/// Whether an `initial` formula could read it.
fn remakes(variable: &Variable) -> bool {
    matches!(variable, Variable::Field(_) | Variable::Setting(_))
}

/// One cell of a sweep, once its `add`, `remove` and `group` have been played.
struct Setup {
    /// With its settings, if it has any of its own.
    rules: Option<Runtime>,
    clauses: Clauses,
    constants: Values,
    state: Fitted,
    /// The swept fields' values, which `state` lacks.
    fields: Vec<Write>,
}

impl Setup {
    fn new(
        clauses: &Clauses,
        at: &[(&Variable, &Value)],
        sandbox: &Runtime,
        state: &Fitted,
    ) -> Result<Self, Problem> {
        let (mut constants, mut changed) = (Values::new(), None);
        for (variable, value) in at {
            match variable {
                Variable::Name(name) => drop(constants.insert(Arc::clone(name), (*value).clone())),
                Variable::Setting(name) => changed
                    .get_or_insert_with(|| Ruleset::clone(sandbox.ruleset()))
                    .set_everywhere(name, value),
                Variable::Field(_) | Variable::Option(_) => {}
            }
        }
        let rules = changed.map(|ruleset| Runtime::again(&Arc::new(ruleset), sandbox.interrupt()));
        let (clauses, sandbox) = (clauses.filled(&constants)?, rules.as_ref().unwrap_or(sandbox));
        let (mut state, mut fields) = (state.clone(), Vec::new());
        for piece in &clauses.setup {
            let nobody = Conversation::with(Respondent::Nobody);
            let done = play(piece, sandbox, &state.world, None, &nobody)?;
            state.ledger.enter(done.deeds, sandbox.ruleset());
            state.world = done.world;
        }
        for (variable, value) in at {
            fields.extend(variable.writes(value, sandbox.ruleset(), &state.world)?);
        }
        Ok(Self { rules, clauses, constants, state, fields })
    }
}

/// The `initial` values that rest on what has changed since, and on nothing that is swept. Worked
/// out again, they would differ from the game's for no reason that the question gives.
fn unmoved(
    clauses: &Clauses,
    swept: &[(Variable, Axis)],
    sandbox: &Runtime,
    [state, set_up]: [&Fitted; 2],
) -> Result<Slots, Problem> {
    let mut outdated = set_up.outdated(sandbox)?;
    for (axis, (variable, Axis { values, .. })) in swept.iter().enumerate() {
        for value in values.iter().filter(|_| remakes(variable)) {
            if outdated.is_empty() {
                break;
            }
            let mut at: Vec<_> = swept.iter().map(|(it, axis)| (it, &axis.values[0])).collect();
            at[axis].1 = value;
            let cell = Setup::new(clauses, &at, sandbox, state)?;
            let (rules, slots) = (cell.rules.as_ref(), outdated.iter().map(|(slot, _)| slot));
            let mut afresh =
                cell.state.afresh(rules.unwrap_or(sandbox), &cell.fields, slots)?.into_iter();
            outdated.retain(|(_, usual)| afresh.next().as_ref() == Some(usual));
        }
    }
    Ok(outdated.into_iter().map(|(slot, _)| slot).collect())
}
