//! The parts of a sandbox, gathered so that the engine's callbacks can reach them.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;
use std::sync::Arc;

use rhai::EvalAltResult;

use super::{
    Budget, Calls, Captured, CodeStore, Dependents, FieldInputs, Halt, HookScope, Interrupt,
    NotationCache, Reads, Scene, Stage, StageState, Update, WordCache,
};
use crate::problem::Problem;
use crate::ruleset::{Hook, Moment, Ruleset};
use crate::script::{Code, Compiled, Sightings};
use crate::spelling::fold;
use crate::world::World;

pub(super) struct Host {
    pub ruleset: Arc<Ruleset>,
    pub store: CodeStore,
    pub budget: Budget,
    pub halt: Halt,
    pub scene: Scene,
    pub stage: StageState,
    pub calls: Calls,
    pub reads: Reads,
    pub dependents: Dependents,
    pub inputs: FieldInputs,
    pub notation: NotationCache,
    pub words: WordCache,
    pub captured: Captured,
    /// Whether any hook is on rolls or on checks.
    pub has_roll_hooks: bool,
    skill_settings: OnceCell<BTreeSet<String>>,
    /// Kept only for lint.
    pub sightings: RefCell<Option<Sightings>>,
    /// The last `+=` or the like that has run since a script read a field.
    pub update: Cell<Option<Update>>,
}

impl Host {
    pub fn new(ruleset: Arc<Ruleset>, code: Code, interrupt: Interrupt) -> Self {
        let budget = Budget::new(interrupt);
        for (_, Compiled { usage, .. }) in code.units() {
            budget.note_unnamed(usage.longest_text, usage.uses_this);
        }
        let is_on_rolls = |hook: &Hook| matches!(hook.moment(), Some(Moment::Roll | Moment::Check));
        let has_roll_hooks = ruleset.hooks.iter().any(is_on_rolls);
        let inputs = FieldInputs::new(&ruleset, &code);
        Self {
            has_roll_hooks,
            skill_settings: OnceCell::new(),
            sightings: RefCell::default(),
            dependents: Dependents::new(&ruleset),
            scene: Scene::new(Arc::clone(&ruleset), HookScope::of(&ruleset, &inputs)),
            inputs,
            ruleset,
            store: CodeStore::new(code),
            budget,
            halt: Halt::default(),
            stage: StageState::default(),
            calls: Calls::default(),
            reads: Reads::default(),
            notation: NotationCache::default(),
            words: WordCache::default(),
            captured: Captured::default(),
            update: Cell::default(),
        }
    }

    /// Whether any skill has a setting of this name.
    pub fn is_skill_setting(&self, name: &str) -> bool {
        let all = self.skill_settings.get_or_init(|| {
            self.ruleset.skills.iter().flat_map(|skill| skill.settings.names().map(fold)).collect()
        });
        all.contains(&fold(name))
    }

    /// Readies each part for a run.
    pub fn begin(&self, world: &World, stage: &Stage) {
        self.store.tidy();
        self.words.forget_uses();
        self.scene.begin(world, stage);
        self.calls.frames.borrow_mut().clear();
        self.stage.set(stage.clone());
        self.stage.characters.set(world.size());
        self.budget.restart(world.size());
    }

    /// Lets go of all that the run held, and gives its world.
    pub fn end(&self) -> World {
        self.budget.close();
        self.stage.set(Stage::default());
        self.calls.performed.take();
        self.captured.free();
        self.scene.end()
    }

    pub fn stop(&self, problem: Problem) -> Box<EvalAltResult> {
        self.halt.stop(problem, &self.budget)
    }
}
