//! Where a run gets its dice, and who watches it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{Event, FormulaEvaluator, Trace};
use crate::chance::{CardNeed, Chance, ChanceError};
use crate::problem::Problem;
use crate::residual::SharedRecorder;

const MOST_ROLLS: usize = 10_000;
/// The bytes of narration that one command may make.
const MOST_SAID: usize = 256 << 10;
const LINE_WEIGHT: usize = 64;
/// In a crowd these count instead, so that a hook can roll and speak for everyone.
const ROLLS_PER_CHARACTER: usize = 10;
const SAID_PER_CHARACTER: usize = 512;
const TOO_MANY_ROLLS: &str = "this script rolls without end";

pub(crate) fn most_rolls(characters: usize) -> usize {
    MOST_ROLLS.max(ROLLS_PER_CHARACTER * characters)
}

pub(crate) fn is_too_many_rolls(problem: &Problem) -> bool {
    problem.message.starts_with(TOO_MANY_ROLLS)
}

/// Whoever is watching a run. Odds have nobody.
pub(crate) trait Audience {
    fn witness(&self, event: Event);
}

#[derive(Clone, Default)]
pub(crate) struct Stage {
    pub chance: Option<Rc<RefCell<dyn Chance>>>,
    pub audience: Option<Rc<dyn Audience>>,
    pub trace: Option<Rc<RefCell<Trace>>>,
    /// These two are for the VM. With them, a primitive that needs a hook gives an
    /// [`Interception`](super::Interception), for its caller to carry on.
    pub recorder: Option<SharedRecorder>,
    pub evaluator: Option<Rc<dyn FormulaEvaluator>>,
    /// Few states come twice in sampling, so the recorder has more columns, such as one for each card of a deck.
    pub is_sampling: bool,
    /// Whether the past is told of every write, for odds to undo after a refusal.
    pub minds_writes: bool,
}

impl Stage {
    pub fn unwatched(chance: Rc<RefCell<dyn Chance>>) -> Self {
        Self { chance: Some(chance), ..Self::default() }
    }
}

/// The stage of the run in progress, and how much has been rolled and said on it.
#[derive(Default)]
pub(crate) struct StageState {
    stage: RefCell<Stage>,
    rolls: Cell<usize>,
    said: Cell<usize>,
    pub characters: Cell<usize>,
}

impl StageState {
    pub fn set(&self, stage: Stage) {
        self.stage.replace(stage);
        self.recount();
    }

    pub fn recount(&self) {
        self.rolls.set(0);
        self.said.set(0);
    }

    pub fn is_watched(&self) -> bool {
        self.stage.borrow().audience.is_some()
    }

    pub fn defers_hooks(&self) -> bool {
        self.stage.borrow().evaluator.is_some()
    }

    pub(super) fn evaluator(&self) -> Option<Rc<dyn FormulaEvaluator>> {
        self.stage.borrow().evaluator.clone()
    }

    pub fn show(&self, event: impl FnOnce() -> Event) {
        if let Some(audience) = &self.stage.borrow().audience {
            audience.witness(event());
        }
    }

    pub fn with_chance<T>(
        &self,
        body: impl FnOnce(&mut dyn Chance) -> Result<T, ChanceError>,
    ) -> Result<T, Problem> {
        let stage = self.stage.borrow();
        let chance =
            stage.chance.as_ref().ok_or_else(|| Problem::new("dice cannot be rolled here"))?;
        Ok(body(&mut *chance.borrow_mut())?)
    }

    pub fn need_cards(&self, deck: usize, need: CardNeed<'_>) -> Result<(), Problem> {
        let stage = self.stage.borrow();
        Ok(stage.chance.iter().try_for_each(|chance| chance.borrow_mut().need_cards(deck, need))?)
    }

    pub fn count_roll(&self) -> Result<(), Problem> {
        self.rolls.update(|rolls| rolls + 1);
        if self.rolls.get() > most_rolls(self.characters.get()) {
            return Err(Problem::new(TOO_MANY_ROLLS)
                .with_help("a command may make 10,000 rolls; look for a loop that never ends"));
        }
        Ok(())
    }

    fn most_said(&self) -> usize {
        MOST_SAID.max(SAID_PER_CHARACTER * self.characters.get())
    }

    pub fn share_said(&self) -> f32 {
        self.said.get() as f32 / self.most_said() as f32
    }

    pub fn count_line(&self, text: &str) -> Result<(), Problem> {
        self.said.update(|said| said + text.len() + LINE_WEIGHT);
        if self.said.get() > self.most_said() {
            return Err(Problem::new("this script says too much").with_help(
                "a command may say about 2,000 lines; look for a loop that never ends",
            ));
        }
        Ok(())
    }
}
