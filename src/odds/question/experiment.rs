//! What odds are asked about.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::selection::{Aim, Goal, Shown};
use crate::chance::{CardSupply, Roller, Supply};
use crate::dice::{Expression, Face, GivenFaces, Stream};
use crate::problem::{Cause, Place, Problem};
use crate::ruleset::{Form, Ruleset};
use crate::sandbox::{Run, Sandbox, Stage};
use crate::spelling::fold;
use crate::step::{Outcome, Quantity, Step};
use crate::world::{Value, Values, World};

#[derive(Clone, Debug)]
pub(crate) enum Question {
    /// One roll, or several to set side by side.
    Dice(Vec<NamedRoll>, Option<Shown>),
    Steps(Box<Experiment>),
}

#[derive(Clone, Debug)]
pub(crate) struct NamedRoll {
    /// As it was typed, which is the same in every cell of a sweep.
    pub name: Arc<str>,
    pub dice: Expression,
    pub place: Place,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Experiment {
    pub world: World,
    /// Steps that run once, first.
    pub given: Vec<Planned>,
    pub steps: Vec<Planned>,
    pub until: Option<Until>,
    /// What a sweep's names stand for.
    pub constants: Values,
    /// Rhai that must hold at the end, for a branch to count.
    pub filter: Option<Place>,
    pub shown: Option<Shown>,
    pub goal: Option<Goal>,
}

#[derive(Clone, Debug)]
pub(crate) struct Until {
    /// With none, the steps repeat `max` times.
    pub condition: Option<Place>,
    pub max: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Planned {
    pub step: Step,
    pub fixed: Option<Fixed>,
    /// Where it was typed, if it was.
    pub place: Option<Place>,
    /// Where it is one member's share of a group's act, how many members come before.
    pub member: Option<usize>,
    /// What later steps may call its results.
    pub label: Option<Arc<str>>,
    pub late: Vec<LateValue>,
    /// Formulas that answer its asks.
    pub policies: Vec<Policy>,
}

/// A value that is worked out when its step comes.
#[derive(Clone, Debug)]
pub(crate) struct LateValue {
    /// With none, it is what the step adds, takes away or sets.
    pub option: Option<Arc<str>>,
    pub code: Place,
}

#[derive(Clone, Debug)]
pub(crate) struct Policy {
    pub ask: Place,
    pub code: Place,
}

/// What `dice=` and `cards=` give a step, which leaves nothing to chance.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fixed {
    pub faces: Vec<Face>,
    pub cards: Vec<String>,
}

impl From<Step> for Planned {
    fn from(step: Step) -> Self {
        let (fixed, place, member, label, late, policies) = Default::default();
        Self { step, fixed, place, member, label, late, policies }
    }
}

impl Planned {
    /// All the Rhai that was typed for it.
    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Place> {
        let own = if let Step::Eval(code, _) = &self.step { Some(code) } else { None };
        let late = self.late.iter().map(|late| &late.code);
        own.into_iter().chain(late).chain(self.policies.iter().map(|policy| &policy.code))
    }

    /// The step as it is when it comes, once it has been handed the values that it names.
    pub(crate) fn bound(&self, run: Run<'_>, named: Values) -> Result<Cow<'_, Self>, Problem> {
        if self.late.is_empty() && (named.is_empty() || !matches!(self.step, Step::Eval(..))) {
            return Ok(Cow::Borrowed(self));
        }
        let mut step = self.step.clone();
        for LateValue { option, code } in &self.late {
            let value = run.eval_read_only(code, &named)?;
            let filled = fill(&mut step, option.as_deref(), value, run.ruleset());
            filled.map_err(|problem| problem.at(code.clone()))?;
        }
        if let Step::Eval(_, own) = &mut step {
            *own = named;
        }
        Ok(Cow::Owned(Self { step, ..self.clone() }))
    }

    pub(crate) fn advised(&self) -> Vec<String> {
        self.policies.iter().map(|policy| fold(policy.ask.text())).collect()
    }

    /// Applies the step, with its own faces if it has any and otherwise on `stage`.
    pub(crate) fn apply(
        &self,
        sandbox: &Sandbox,
        world: &World,
        stage: &Stage,
    ) -> Result<Outcome, Problem> {
        let outcome = match &self.fixed {
            Some(fixed) => fixed.apply(&self.step, sandbox, world),
            None => self.step.apply(sandbox, world, stage),
        };
        outcome.map_err(|problem| match &self.place {
            Some(place) => problem.at(place.clone()),
            None => problem,
        })
    }
}

fn fill(
    step: &mut Step,
    option: Option<&str>,
    value: Value,
    ruleset: &Ruleset,
) -> Result<(), Problem> {
    match (step, option, &value) {
        (Step::Act(act) | Step::OnTurn(act), Some(name), _) => {
            let (skill, action) = act.parts(ruleset);
            let option = skill.option(action, name)?;
            act.given.insert(Arc::clone(&option.name), option.admit(value)?);
        }
        (Step::Set(_, _, own), ..) => *own = Some(value),
        (Step::Shift(shift), _, Value::Number(amount)) => shift.amount = Quantity::Fixed(*amount),
        _ => return Err(Problem::new(format!("this is {}, and not a number", value.describe()))),
    }
    Ok(())
}

impl Question {
    pub fn experiment(&self) -> Option<&Experiment> {
        if let Self::Steps(experiment) = self { Some(experiment) } else { None }
    }

    pub(crate) fn shown(&self) -> Option<&Shown> {
        match self {
            Self::Dice(_, shown) => shown.as_ref(),
            Self::Steps(experiment) => experiment.shown.as_ref(),
        }
    }
}

impl From<Experiment> for Question {
    fn from(experiment: Experiment) -> Self {
        Self::Steps(Box::new(experiment))
    }
}

impl Fixed {
    pub(crate) fn apply(
        &self,
        step: &Step,
        sandbox: &Sandbox,
        world: &World,
    ) -> Result<Outcome, Problem> {
        let (faces, cards) =
            (Supply::Given(GivenFaces::of(self.faces.clone())), CardSupply::given(&self.cards));
        let roller = Rc::new(RefCell::new(Roller::new(Stream::new(0), faces, cards)));
        let outcome =
            step.apply(sandbox, world, &Stage::unwatched(roller.clone())).map_err(|problem| {
                match problem.cause {
                    Cause::Faces if self.faces.is_empty() && !self.cards.is_empty() => {
                        problem.with_help(BOTH)
                    }
                    Cause::Cards if self.cards.is_empty() => problem.with_help(BOTH),
                    _ => problem,
                }
            })?;
        roller.borrow_mut().finish()?;
        Ok(outcome)
    }
}

const BOTH: &str =
    "in odds, a step that rolls and draws takes both `dice=` and `cards=`, or neither";

impl Experiment {
    pub fn of(world: &World, step: Step) -> Self {
        Self { world: world.clone(), steps: vec![step.into()], ..Self::default() }
    }

    pub fn all_steps(&self) -> impl DoubleEndedIterator<Item = &Planned> + Clone {
        self.given.iter().chain(&self.steps)
    }

    pub fn all_steps_mut(&mut self) -> impl Iterator<Item = &mut Planned> {
        self.given.iter_mut().chain(&mut self.steps)
    }

    /// By its position among [`all_steps`](Self::all_steps).
    pub(crate) fn step(&self, position: usize) -> Option<&Planned> {
        self.given.get(position).or_else(|| self.steps.get(position - self.given.len()))
    }

    /// Whether a step with `cards=` or `dice=` could name a card after others have been drawn at random.
    pub(crate) fn names_card_after_chance(&self, ruleset: &Ruleset) -> bool {
        let mut fields = ruleset.fields.iter().chain(ruleset.shared.iter());
        let may_hold = fields.any(|field| matches!(field.form, Form::Cards(..)));
        let repeated = self.steps.iter().filter(|_| self.until.is_some());
        let is_certain = |it: &&Planned| it.fixed.is_some() || matches!(it.step, Step::Set(..));
        let later = self.all_steps().chain(repeated).skip_while(is_certain);
        later.flat_map(|it| &it.fixed).any(|fixed| may_hold || !fixed.cards.is_empty())
    }

    pub(crate) fn repeats(&self) -> u32 {
        self.until.as_ref().map_or(1, |until| until.max)
    }

    pub fn condition(&self) -> Option<&Place> {
        self.until.as_ref()?.condition.as_ref()
    }

    /// The Rhai that is worked out after the last step.
    pub(crate) fn closing_formulas(&self) -> impl Iterator<Item = &Place> {
        let aim = self.goal.iter().filter(|goal| matches!(goal.aim, Aim::Formula));
        self.condition().into_iter().chain(&self.filter).chain(aim.map(|goal| &goal.place))
    }

    /// The step that gives the results, as it was typed, if a reader could take them for another's.
    pub(crate) fn last_with_results(&self) -> Option<String> {
        let gives = |it: &&Planned| it.step.gives_results() && matches!(it.member, None | Some(0));
        let last = self.all_steps().rfind(gives)?;
        let is_plain = self.steps.iter().filter(gives).count() == 1;
        Some(last.place.as_ref().filter(|_| !is_plain)?.text().to_owned())
    }

    /// The only step, where one line would reproduce a branch.
    pub(crate) fn single_step(&self) -> Option<&Step> {
        match (&self.given[..], &self.steps[..], &self.until) {
            ([], [only], None)
                if only.fixed.is_none() && only.member.is_none() && only.late.is_empty() =>
            {
                Some(&only.step)
            }
            _ => None,
        }
    }
}
