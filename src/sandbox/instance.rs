//! A ruleset's scripts, ready to run.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rhai::Engine;

use super::{Host, Interrupt, Run, Stage, Trace, build_engine, link, with_stack};
use crate::problem::{Cause, Problem};
use crate::ruleset::Ruleset;
use crate::script::{Code, Sightings, cautions, warnings};
use crate::world::{Owner, World};

const MOST_READING: u64 = 600_000_000;
const READING_PER_CHARACTER: u64 = 300_000;

/// A ruleset with its scripts compiled. It belongs to one thread.
pub(crate) struct Sandbox {
    engine: Engine,
    host: Rc<Host>,
}

impl Sandbox {
    /// Adds to `problems` any fault in the scripts' constants.
    pub fn new(
        ruleset: Arc<Ruleset>,
        mut code: Code,
        interrupt: &Interrupt,
        problems: &mut Vec<Problem>,
    ) -> Self {
        with_stack(|| code.make_runnable(&ruleset));
        let host = Rc::new(Host::new(ruleset, code, interrupt.clone()));
        let mut engine = build_engine(&host);
        with_stack(|| link(&mut engine, &host, problems));
        Self { engine, host }
    }

    pub fn ruleset(&self) -> &Arc<Ruleset> {
        &self.host.ruleset
    }

    pub fn interrupt(&self) -> &Interrupt {
        self.host.budget.interrupt()
    }

    /// Lines that will fail if they are reached, such as a call to a function that does not exist.
    pub fn warnings(&self) -> Vec<Problem> {
        warnings(&self.engine, self.ruleset(), &self.host.store.code)
    }

    /// Runs `body` on a copy of the world, within one budget, and gives the world as it ends.
    pub fn run<T>(
        &self,
        world: &World,
        stage: &Stage,
        body: impl FnOnce(Run<'_>) -> Result<T, Problem>,
    ) -> Result<(T, World), Problem> {
        with_stack(|| self.lent().once(world, stage, body))
    }

    /// As [`run`](Self::run), for reading fields: there are no dice, and nothing is kept.
    pub fn read<T>(
        &self,
        world: &World,
        body: impl FnOnce(Run<'_>) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        Ok(self.run(world, &Stage::default(), body)?.0)
    }

    /// Whether any run has depended on the round's number, since this was last asked.
    pub fn take_round_read(&self) -> bool {
        self.host.reads.take_round()
    }

    /// Lines that work, and may not do what was meant.
    pub fn cautions(&self) -> Vec<Problem> {
        cautions(self.ruleset(), &self.host.store.code)
    }

    /// The faults in hooks that the runs in `body` show, though reading could not tell.
    pub fn sighted_problems(&self, body: impl FnOnce()) -> Vec<Problem> {
        self.host.sightings.replace((!self.ruleset().hooks.is_empty()).then(Sightings::default));
        body();
        let seen = self.host.sightings.take().filter(|seen| !seen.is_full());
        seen.map_or(Vec::new(), |seen| seen.problems(self.ruleset(), &self.host.store.code))
    }

    /// The work of all its runs so far, in units of about a nanosecond of a release build. It is
    /// counted and never timed, so a budget runs out at the same point on any machine.
    pub fn work(&self) -> u64 {
        self.host.budget.work()
    }

    /// As [`read`](Self::read) for each of some owners, with a limit on all of them together.
    pub fn read_each(
        &self,
        world: &World,
        owners: impl IntoIterator<Item = Owner>,
        mut body: impl FnMut(Run<'_>, Owner) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let start = self.work();
        let most = MOST_READING.max(READING_PER_CHARACTER * world.size() as u64);
        owners.into_iter().try_for_each(|owner| {
            self.read(world, |run| body(run, owner))?;
            match self.work() - start > most {
                true => Err(Problem::caused(
                    Cause::Limit,
                    "these characters' fields take too long to work out",
                )
                .with_help("simplify the formulas, or ask about one character at a time")),
                false => Ok(()),
            }
        })
    }

    /// For another executor: begins a run that lasts until any other does, or until [`take_back`](Self::take_back).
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
