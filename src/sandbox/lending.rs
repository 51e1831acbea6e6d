//! What a run lends to another executor, which calls the same primitives in stretches of its own.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Dynamic, Engine, Position};
use rustc_hash::FxHashMap;

use super::calls::Calls;
use super::fields::Trace;
use super::host::Host;
use super::instance::Sandbox;
use super::run::Run;
use super::stage::{Stage, most_rolls};
use crate::problem::{Place, Problem};
use crate::script::{Compiled, Unit};
use crate::world::World;

impl Sandbox {
    /// Begins a run that lasts until any other does, or until [`take_back`](Self::take_back).
    pub fn lend(&self, world: &World, stage: &Stage) {
        self.host.begin(world, stage);
    }

    pub fn is_lent_to(&self, trace: &Rc<RefCell<Trace>>) -> bool {
        self.host.scene.has_trace(trace)
    }

    pub fn take_back(&self) {
        self.host.end();
    }

    pub fn lent(&self) -> Run<'_> {
        Run { engine: &self.engine, host: &self.host }
    }

    /// Counts work that was done for it elsewhere.
    pub fn add_work(&self, work: u64) {
        self.host.budget.add_work(work);
    }
}

impl<'a> Run<'a> {
    pub fn engine(self) -> &'a Engine {
        self.engine
    }

    pub fn calls(self) -> &'a Calls {
        &self.host.calls
    }

    pub fn scripts(self) -> &'a [Compiled] {
        &self.host.store.code.scripts
    }

    pub fn constants(self, script: usize) -> Option<&'a FxHashMap<String, Dynamic>> {
        self.host.store.constants[script].get()
    }

    pub fn compile_typed(self, code: &Place) -> Result<Rc<Compiled>, Problem> {
        Ok(self.host.store.typed(code)?.1)
    }

    pub fn place_in_script(self, script: usize, position: Position) -> Option<Place> {
        self.host.place(Unit::Script(script), position)
    }

    /// Why a primitive has ended the run, if one has.
    pub fn take_stop(self) -> Option<Problem> {
        self.host.halt.take()
    }

    /// Counts work on a large value.
    pub fn charge(self, work: u64) {
        self.host.budget.charge(work);
    }

    /// Gives the next stretch a budget of its own.
    pub fn begin_stretch(self) {
        self.host.captured.free();
        self.host.stage.recount();
        self.host.budget.restart(self.host.scene.world.borrow().size());
        self.host.scene.traced(Trace::begin_stretch);
    }

    /// The part of play's limits that this stretch has used, with some operations and rolls that were not counted.
    /// Another executor shares what Rhai copies, and forgets words that nobody hears, so those count for more.
    pub fn load(self, operations: u64, rolls: usize) -> f32 {
        const UNDERCOUNT: f32 = 4.0;
        let Host { budget, stage, .. } = self.host;
        budget.share_of_operations(operations)
            + rolls as f32 / most_rolls(stage.characters.get()) as f32
            + UNDERCOUNT * (budget.share_of_bulk() + stage.share_said())
    }

    /// The work of this stretch so far.
    pub fn spent(self) -> u64 {
        self.host.budget.spent_lightly()
    }
}
