//! From a question's words to the question in each cell of its sweep.

use std::sync::Arc;

use super::conversation::{Conversation, Respondent};
use super::playing::play;
use crate::command::{Clauses, Variable, Word};
use crate::odds::{Case, Experiment, Question, Sweep};
use crate::problem::Problem;
use crate::ruleset::Ruleset;
use crate::sandbox::Sandbox;
use crate::step::initial_values;
use crate::world::{Value, Values, World};

/// `words` is not empty.
pub(crate) fn read_sweep<'a>(
    words: &[Word],
    sandbox: &Sandbox,
    world: &'a World,
) -> Result<Sweep<'a>, Problem> {
    let (ruleset, clauses) = (sandbox.ruleset(), Clauses::read(words, world)?);
    let early = clauses.early_axes(ruleset, world)?;
    let names =
        early.iter().flatten().filter(|(variable, _)| matches!(variable, Variable::Name(_)));
    let first = case(
        &clauses,
        &names.map(|(it, axis)| (it, &axis.values[0])).collect::<Vec<_>>(),
        sandbox,
        world,
    )?
    .question;
    let no_steps = Experiment { world: world.clone(), ..Experiment::default() };
    let axes = clauses.axes(early, ruleset, first.experiment().unwrap_or(&no_steps))?;
    let (variables, axes): (Vec<_>, Vec<_>) = axes.into_iter().unzip();
    if first.experiment().is_none() && variables.iter().any(|it| !matches!(it, Variable::Name(_))) {
        let problem = Problem::new("plain dice have no fields or settings to sweep");
        return words[0]
            .blame(Err(problem.with_help("put `(n)` in them, as in `odds (n)d6 for n=1..5`")));
    } else if axes.is_empty() {
        return Ok(Sweep::of(first));
    }
    let cases = move |sandbox: &Sandbox, at: &[&Value]| {
        case(
            &clauses,
            &variables.iter().zip(at.iter().copied()).collect::<Vec<_>>(),
            sandbox,
            world,
        )
    };
    Ok(Sweep { axes, first, cases: Box::new(cases) })
}

fn case(
    clauses: &Clauses,
    at: &[(&Variable, &Value)],
    sandbox: &Sandbox,
    world: &World,
) -> Result<Case, Problem> {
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
    let rules = changed.map(|ruleset| Sandbox::again(&Arc::new(ruleset), sandbox.interrupt()));
    let mut world = rules
        .as_ref()
        .map_or(Ok(world.clone()), |rules| with_initial_values_redone(world, sandbox, rules))?;
    let (clauses, sandbox) = (clauses.filled(&constants)?, rules.as_ref().unwrap_or(sandbox));
    for piece in &clauses.setup {
        world = play(piece, sandbox, &world, None, &Conversation::with(Respondent::Nobody))?.world;
    }
    let mut question = clauses.question(sandbox.ruleset(), &world, constants)?;
    if let Question::Steps(experiment) = &mut question {
        at.iter().try_for_each(|(variable, value)| {
            variable.place(value, sandbox.ruleset(), experiment)
        })?;
    }
    Ok(Case { question, rules })
}

/// The world with each `initial` value that play has not changed worked out under other settings.
fn with_initial_values_redone(
    world: &World,
    usual: &Sandbox,
    other: &Sandbox,
) -> Result<World, Problem> {
    let mut cleared = world.clone();
    usual.read_each(world, world.owners(), |run, owner| {
        for field in run.ruleset().fields_of(&owner).iter().filter(|field| field.is_initial()) {
            if world.get(&owner, field.id) == Some(&run.fields().start(&owner, field)?) {
                cleared.put(&owner, field.id, None);
            }
        }
        Ok(())
    })?;
    Ok(initial_values(other, &cleared, cleared.owners())?.0)
}
