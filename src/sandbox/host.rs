//! The parts of a sandbox, gathered so that the engine's callbacks can reach them.

use std::cell::Cell;
use std::sync::Arc;

use rhai::{EvalAltResult, Position};

use super::budget::Budget;
use super::calls::Calls;
use super::captured::Captured;
use super::card_words::CardWords;
use super::dependents::Dependents;
use super::halt::Halt;
use super::handle::Update;
use super::interrupt::Interrupt;
use super::notation::Notation;
use super::past::Hearing;
use super::programs::Programs;
use super::reads::Reads;
use super::scene::Scene;
use super::stage::{Stage, Staging};
use crate::problem::{Place, Problem};
use crate::ruleset::Ruleset;
use crate::script::{Code, Compiled, Unit};
use crate::world::World;

pub(super) struct Host {
    pub ruleset: Arc<Ruleset>,
    pub programs: Programs,
    pub budget: Budget,
    pub halt: Halt,
    pub scene: Scene,
    pub staging: Staging,
    pub calls: Calls,
    pub reads: Reads,
    pub dependents: Dependents,
    pub notation: Notation,
    pub card_words: CardWords,
    pub captured: Captured,
    /// The last `+=` or the like that has run since a script read a field.
    pub update: Cell<Option<Update>>,
}

impl Host {
    pub fn new(ruleset: Arc<Ruleset>, code: Code, interrupt: Interrupt) -> Self {
        let budget = Budget::new(interrupt);
        for (_, Compiled { usage, .. }) in code.units() {
            budget.note_unnamed(usage.longest_text, usage.uses_this);
        }
        Self {
            dependents: Dependents::new(&ruleset),
            scene: Scene::new(Hearing::of(&ruleset)),
            ruleset,
            programs: Programs::new(code),
            budget,
            halt: Halt::default(),
            staging: Staging::default(),
            calls: Calls::default(),
            reads: Reads::default(),
            notation: Notation::default(),
            card_words: CardWords::default(),
            captured: Captured::default(),
            update: Cell::default(),
        }
    }

    /// Readies each part for a run.
    pub fn begin(&self, world: &World, stage: &Stage) {
        self.programs.tidy();
        self.card_words.forget();
        self.scene.begin(world, stage);
        self.calls.frames.borrow_mut().clear();
        self.staging.set(stage.clone());
        self.staging.characters.set(world.size());
        self.budget.restart(world.size());
    }

    /// Lets go of all that the run held, and gives its world.
    pub fn end(&self) -> World {
        self.budget.close();
        self.staging.set(Stage::default());
        self.calls.performed.take();
        self.captured.free();
        self.scene.end()
    }

    pub fn stop(&self, problem: Problem) -> Box<EvalAltResult> {
        self.halt.stop(problem, &self.budget)
    }

    pub fn place(&self, unit: Unit, position: Position) -> Option<Place> {
        self.programs.place(&self.ruleset, unit, position)
    }
}
