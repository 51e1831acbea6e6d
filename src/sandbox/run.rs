//! What a step, a primitive or the VM can reach of a sandbox while it runs.

use std::rc::Rc;

use rhai::{Dynamic, Engine, Position};
use rustc_hash::FxHashMap;

use super::{
    Calls, CardWords, Dependents, Event, Fields, Host, Performed, Scene, Stage, most_rolls,
};
use crate::problem::{Place, Problem};
use crate::residual::{Numbers, Term};
use crate::ruleset::{Action, Ruleset, Skill};
use crate::script::{Code, Compiled, Unit};
use crate::world::World;

/// One step's use of a sandbox, within one budget.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub(super) engine: &'a Engine,
    pub(super) host: &'a Host,
}

impl<'a> Run<'a> {
    /// Runs `body` on a copy of the world, and gives the world as it ends.
    pub(super) fn once<T>(
        self,
        world: &World,
        stage: &Stage,
        body: impl FnOnce(Self) -> Result<T, Problem>,
    ) -> Result<(T, World), Problem> {
        self.host.budget.interrupt().check()?;
        self.host.begin(world, stage);
        let result = body(self);
        let world = self.host.end();
        self.host.halt.take().map_or(result, Err).map(|value| (value, world))
    }

    pub fn ruleset(self) -> &'a Ruleset {
        &self.host.ruleset
    }

    pub fn fields(self) -> Fields<'a> {
        let Host { ruleset, scene, stage, calls, reads, budget, inputs, .. } = self.host;
        Fields { ruleset, scene, stage, calls, reads, budget, inputs, run: self }
    }

    pub fn card_words(self) -> CardWords<'a> {
        CardWords { ruleset: self.ruleset(), store: &self.host.store, cache: &self.host.words }
    }

    pub fn scene(self) -> &'a Scene {
        &self.host.scene
    }

    pub fn numbers(self) -> &'a Numbers {
        &self.host.scene.numbers
    }

    pub fn dependents(self) -> &'a Dependents {
        &self.host.dependents
    }

    pub fn world(self) -> World {
        self.host.scene.world.borrow().clone()
    }

    /// Changes the world directly, with no checks.
    pub fn edit<T>(self, edit: impl FnOnce(&mut World) -> T) -> T {
        edit(&mut self.host.scene.world.borrow_mut())
    }

    pub fn is_watched(self) -> bool {
        self.host.stage.is_watched()
    }

    pub fn show(self, event: impl FnOnce() -> Event) {
        self.host.stage.show(event);
    }

    /// As [`show`](Self::show), from inside a script, whose memory it is no part of.
    pub(super) fn show_kept(self, event: impl FnOnce() -> Event) {
        self.host.budget.out_of_reach(|| self.show(event));
    }

    /// Counts work done outside scripts against the budget.
    pub fn tick(self) -> Result<(), Problem> {
        self.host.budget.tick()
    }

    pub fn tick_interrupt(self) -> Result<(), Problem> {
        self.host.budget.interrupt().check()
    }

    /// The actions that have ended since this was last asked, innermost first.
    pub fn take_performed(self) -> Vec<Performed> {
        self.host.calls.performed.take()
    }

    pub(super) fn running_action(self) -> Option<(&'a Skill, &'a Action)> {
        self.host.calls.frame(|frame| Some(frame.act.as_ref()?.parts(self.ruleset())))
    }

    /// Whether a period's hook runs for each character, and not just once.
    pub fn is_for_each(self, hook: usize) -> bool {
        let (usage, ruleset) = (&self.code().hooks[hook], self.ruleset());
        let is_in_file = ruleset.scripts[ruleset.hooks[hook].script.0].base.inline.is_none();
        usage.needs_actor || is_in_file && usage.parameters > 0
    }

    pub fn engine(self) -> &'a Engine {
        self.engine
    }

    pub fn calls(self) -> &'a Calls {
        &self.host.calls
    }

    pub fn code(self) -> &'a Code {
        &self.host.store.code
    }

    pub fn constants(self, script: usize) -> Option<&'a FxHashMap<String, Dynamic>> {
        self.host.store.constants[script].get()
    }

    pub fn compile_typed(self, code: &Place) -> Result<Rc<Compiled>, Problem> {
        Ok(self.host.store.typed(code)?.1)
    }

    pub fn place(self, unit: Unit, position: Position) -> Option<Place> {
        self.host.store.place(self.ruleset(), unit, position)
    }

    /// Why a primitive has ended the run, if one has.
    pub fn take_stop(self) -> Option<Problem> {
        self.host.halt.take()
    }

    /// Counts work on a large value.
    pub fn charge(self, work: u64) {
        self.host.budget.charge(work);
    }

    /// Gives the next segment a budget of its own.
    pub fn begin_segment(self) {
        self.host.captured.free();
        self.host.stage.recount();
        self.host.budget.restart(self.host.scene.world.borrow().size());
    }

    /// Runs a segment of a query with a budget of its own, so that its caller's does not depend on what has been learnt.
    pub fn apart<T>(self, body: impl FnOnce() -> T) -> T {
        self.host.budget.apart(body)
    }

    /// Makes something that is kept for later questions, so that no answer's work depends on which came before.
    pub fn uncounted<T>(self, body: impl FnOnce() -> T) -> T {
        self.host.budget.uncounted(body)
    }

    /// The round's number, or 0 outside rounds. Where odds leave that out, they need it only if this is used.
    pub fn round(self) -> Term {
        let Some(round) = self.scene().round() else { return Term::Known(0) };
        self.numbers().recording(|it| it.unread_round()).flatten().map_or(round, Term::Symbol)
    }

    /// The part of play's limits that this segment has used, with some operations and rolls that were not counted.
    /// Another executor shares what Rhai copies, and forgets words that nobody hears, so those count for more.
    pub fn load(self, operations: u64, rolls: usize) -> f32 {
        const UNDERCOUNT: f32 = 4.0;
        let Host { budget, stage, .. } = self.host;
        budget.share_of_operations(operations)
            + rolls as f32 / most_rolls(stage.characters.get()) as f32
            + UNDERCOUNT * (budget.share_of_bulk() + stage.share_said())
    }

    /// The work of this segment so far.
    pub fn spent(self) -> u64 {
        self.host.budget.spent_lightly()
    }
}
