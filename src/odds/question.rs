//! What odds are asked about.

use std::cell::RefCell;
use std::rc::Rc;

use crate::chance::{CardSupply, Roller, Supply};
use crate::dice::{Expression, Face, GivenFaces, Stream};
use crate::problem::{Cause, Place, Problem};
use crate::sandbox::{Sandbox, Stage};
use crate::step::{Outcome, Step, add_to_tally};
use crate::world::{Values, World};

#[derive(Clone, Debug)]
pub(crate) enum Question {
    Dice(Expression, Place),
    Steps(Experiment),
}

#[derive(Clone, Debug)]
pub(crate) struct Experiment {
    pub world: World,
    /// Steps that run once, first.
    pub given: Vec<Planned>,
    pub steps: Vec<Planned>,
    pub until: Option<Until>,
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
}

/// What `dice=` and `cards=` give a step, which leaves nothing to chance.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fixed {
    pub faces: Vec<Face>,
    pub cards: Vec<String>,
}

impl From<Step> for Planned {
    fn from(step: Step) -> Self {
        Self { step, fixed: None, place: None, member: None }
    }
}

impl Planned {
    /// The results so far, once this step has given its `own`. A group's are added up.
    pub(super) fn results(
        &self,
        earlier: Option<Rc<Values>>,
        own: Option<Values>,
    ) -> Option<Rc<Values>> {
        let Some(position) = self.member else { return own.map(Rc::new).or(earlier) };
        let mut tally = earlier.filter(|_| position > 0).unwrap_or_default();
        own.iter().for_each(|own| add_to_tally(Rc::make_mut(&mut tally), own));
        Some(tally)
    }

    /// Applies the step, with its own faces if it has any and otherwise on `stage`.
    pub(super) fn apply(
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

impl Fixed {
    pub(super) fn apply(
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
        Self { world: world.clone(), given: Vec::new(), steps: vec![step.into()], until: None }
    }

    pub fn all_steps(&self) -> impl DoubleEndedIterator<Item = &Planned> {
        self.given.iter().chain(&self.steps)
    }

    /// By its position among [`all_steps`](Self::all_steps).
    pub(super) fn step(&self, position: usize) -> Option<&Planned> {
        self.all_steps().nth(position)
    }

    /// Whether `cards=` could name a card after others have been drawn at random.
    pub(super) fn names_card_after_chance(&self) -> bool {
        let repeated = self.steps.iter().filter(|_| self.until.is_some());
        let mut later = self
            .all_steps()
            .chain(repeated)
            .skip_while(|it| it.fixed.is_some() || matches!(it.step, Step::Set(..)));
        later.any(|planned| planned.fixed.as_ref().is_some_and(|fixed| !fixed.cards.is_empty()))
    }

    pub(super) fn repeats(&self) -> u32 {
        self.until.as_ref().map_or(1, |until| until.max)
    }

    pub(super) fn condition(&self) -> Option<&Place> {
        self.until.as_ref()?.condition.as_ref()
    }

    /// The step that gives the results, as it was typed, if a reader could take them for another's.
    pub(super) fn last_with_results(&self) -> Option<String> {
        let gives = |it: &&Planned| it.step.gives_results() && matches!(it.member, None | Some(0));
        let last = self.all_steps().rfind(gives)?;
        let is_plain = self.steps.iter().filter(gives).count() == 1;
        Some(last.place.as_ref().filter(|_| !is_plain)?.text().to_owned())
    }

    /// The only step, where one line would reproduce a branch.
    pub(super) fn single_step(&self) -> Option<&Step> {
        match (&self.given[..], &self.steps[..], &self.until) {
            ([], [only], None) if only.fixed.is_none() && only.member.is_none() => Some(&only.step),
            _ => None,
        }
    }
}
