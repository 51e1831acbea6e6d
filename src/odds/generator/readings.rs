//! Reads fields and formulas off states, once for each way that they can come out.

use std::sync::Arc;

use super::abort::Abort;
use super::control::Phase;
use super::junctions::JunctionId;
use super::producers::unknown_name;
use super::results::{Carried, REFUSED};
use super::states::{REMEMBERED_WORK, SEGMENT_WORK, StateGenerator};
use crate::odds::answer::{Encountered, Ending, Subject, group_total};
use crate::odds::question::{Aim, Goal};
use crate::problem::{Cause, Problem};
use crate::residual::{Cost, NodeId, SegmentEnd};
use crate::ruleset::{Carriable, Field, ItemId};
use crate::sandbox::{ItemHandle, Run};
use crate::vm::Features;
use crate::world::{Owner, Value, Values};

/// Something that has a value in each world.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Readable {
    Subject(Subject),
    /// Whether someone has an item.
    Holding(Owner, ItemId),
    /// A stat of the copy that a paused script holds.
    HeldStat(ItemHandle, Arc<str>),
}

impl Readable {
    pub fn field(owner: &Owner, field: &Field) -> Self {
        Self::Subject(Subject::Field(owner.clone(), Arc::clone(&field.name)))
    }

    fn read(&self, run: Run<'_>) -> Result<Value, Problem> {
        match self {
            Self::Subject(subject) => read_subject(run, subject),
            Self::Holding(owner, item) => {
                run.fields().has(owner, Carriable::Item(*item)).map(Value::Boolean)
            }
            Self::HeldStat(copy, stat) => copy.get(run, stat),
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Probe {
    Of(Readable),
    /// With the values that are named at the end.
    Filter(Values),
    Aim(Values),
    Until,
}

impl StateGenerator<'_> {
    fn root(&mut self, probe: Probe) -> NodeId {
        *self
            .probes
            .entry(probe)
            .or_insert_with(|| self.runner.recorder.borrow_mut().code.add_nodes(1))
    }

    /// Gives a position among the readings.
    #[inline]
    fn read(
        &mut self,
        root: NodeId,
        row: &[u32],
        read: impl FnOnce(Run<'_>) -> Result<Value, Problem>,
    ) -> Result<u32, Abort> {
        self.meter.spend(2 * REMEMBERED_WORK)?;
        let ran = {
            let recorder = &mut *self.runner.recorder.borrow_mut();
            recorder.set_row(row);
            recorder.run(root, &mut Cost::default(), &mut ())
        };
        let miss = match ran {
            Ok(reading) => return Ok(reading),
            Err(miss) => miss,
        };
        let value = read(self.runner.begin(Some(miss)));
        let value =
            value.map_err(|problem| self.runner.miscounted_rounds().unwrap_or(problem.into()))?;
        let (reading, is_new) = self.readings.insert_full(value);
        self.readings_memory += if is_new { self.readings[reading].weight() } else { 0 };
        let (_, work) = self.runner.end(SegmentEnd::Stop(reading as u32), 0)?;
        self.meter.spend(SEGMENT_WORK + work)?;
        Ok(reading as u32)
    }

    /// What something reads as in each of some rows, as positions among the readings.
    pub fn read_each<'r>(
        &mut self,
        what: &Readable,
        rows: impl Iterator<Item = &'r [u32]>,
    ) -> Result<Vec<u32>, Abort> {
        let root = self.root(Probe::Of(what.clone()));
        rows.map(|row| self.read(root, row, |run| what.read(run))).collect()
    }

    /// The same for a subject, in one row.
    pub fn read_subject(&mut self, subject: &Subject, row: &[u32]) -> Result<u32, Abort> {
        let root = self.root(Probe::Of(Readable::Subject(subject.clone())));
        self.read(root, row, |run| read_subject(run, subject))
    }

    /// Whether reading it at the start looks at anything that has changed on some branch.
    pub(super) fn may_vary(&mut self, what: &Readable) -> Result<bool, Abort> {
        self.runner.recorder.borrow_mut().set_row(&[]);
        // One that fails is as it was, unless what it had read by then changes.
        drop(what.read(self.runner.begin(None)));
        let has_guards = self.runner.recorder.borrow().has_instructions();
        let (_, work) = self.runner.end(SegmentEnd::Stop(0), 0)?;
        self.meter.spend(SEGMENT_WORK + work)?;
        Ok(has_guards)
    }

    /// Whether a branch that ends like this counts. A result that it lacks is `()`, and a mistake for want of that leaves it out.
    pub fn passes(
        &mut self,
        ending: &Ending,
        results: &Carried,
        row: &[u32],
    ) -> Result<bool, Abort> {
        let (tracker, filter) = (&self.runner.tracker, &self.experiment.filter);
        let Some(code) = filter else { return Ok(true) };
        if ending.refusal.is_some() && tracker.filters_on_results() {
            return Ok(false);
        }
        let (mut named, mut lacking) = (tracker.named_for(ending, results), Vec::new());
        let may_lack = tracker.filters_on_results();
        let root = self.root(Probe::Filter(named.clone()));
        let holds = |run: Run<'_>| loop {
            match run.holds(code, &named) {
                Err(problem)
                    if may_lack
                        && let Some(name) = unknown_name(run, code, &problem)
                        && !named.contains_key(&name) =>
                {
                    named.insert(Arc::clone(&name), Value::Nothing);
                    lacking.push((name, problem));
                }
                verdict => return or_nothing(verdict.map(Value::Boolean), !lacking.is_empty()),
            }
        };
        let verdict = self.read(root, row, holds)?;
        self.runner.lacking.extend(lacking);
        Ok(self.readings[verdict as usize] == Value::Boolean(true))
    }

    /// Whether the condition after `until` holds in a row, with no results to go on.
    pub fn is_finished(&mut self, row: &[u32]) -> Result<bool, Abort> {
        let Some(code) = self.experiment.condition() else { return Ok(false) };
        let (root, named) = (self.root(Probe::Until), &self.experiment.constants);
        let holds = |run: Run<'_>| or_nothing(run.holds(code, named).map(Value::Boolean), true);
        let verdict = self.read(root, row, holds)?;
        Ok(self.readings[verdict as usize] == Value::Boolean(true))
    }

    /// What the variables show of a script that has paused, in any world in which it has.
    pub fn read_variables(&mut self, control: JunctionId, row: &[u32]) -> Features {
        let Phase::Within(snapshot) = &self.junctions.control(control).phase else {
            return Features::default();
        };
        self.runner.recorder.borrow_mut().set_row(row);
        self.runner.begin(None);
        self.runner.vm.thaw(snapshot, None);
        self.runner.vm.features()
    }

    /// The results to report for a branch that ends with these.
    pub fn reported(&self, results: &Carried) -> Values {
        self.runner.tracker.reported(results)
    }

    pub fn encountered(&self) -> Encountered {
        self.runner.encountered()
    }

    pub fn aim_names_refusals(&self) -> bool {
        self.runner.tracker.names_at_end(REFUSED)
    }

    /// What best play aims at, for a branch that ends like this. It is nothing where that has no value.
    pub fn aimed_at(
        &mut self,
        goal: &Goal,
        ending: &Ending,
        results: &Carried,
        row: &[u32],
    ) -> Result<Value, Abort> {
        let tracker = &self.runner.tracker;
        let reading = match &goal.aim {
            Aim::Subject(Subject::Result(name)) => {
                return Ok(tracker.reported(results).remove(name).unwrap_or_default());
            }
            Aim::Subject(Subject::Repeats) if ending.refusal.is_some() => {
                return Ok(Value::Nothing);
            }
            Aim::Subject(Subject::Repeats) => return Ok(Value::Number(ending.repeats.into())),
            Aim::Subject(Subject::Reached) => return Ok(Value::Boolean(ending.reached)),
            Aim::Subject(subject) => self.read_subject(subject, row)?,
            Aim::Formula => {
                let mut named = tracker.named_for(ending, results);
                let lacks_any = tracker.mark_missing(&mut named, ending.refusal.is_some());
                let root = self.root(Probe::Aim(named.clone()));
                self.read(root, row, |run| {
                    or_nothing(run.eval_read_only(&goal.place, &named), lacks_any)
                })?
            }
        };
        Ok(self.readings[reading as usize].clone())
    }
}

/// Takes a mistake for want of a result as no value.
fn or_nothing(value: Result<Value, Problem>, lacks_results: bool) -> Result<Value, Problem> {
    match value {
        Err(problem) if lacks_results && problem.cause == Cause::Mistake => Ok(Value::Nothing),
        value => value,
    }
}

/// A field, an item's stat or a group's total. It is nothing where the world or the rules lack it.
pub(crate) fn read_subject(run: Run<'_>, subject: &Subject) -> Result<Value, Problem> {
    let read = |owner: &Owner, name: &str| match run.ruleset().fields_of(owner).get(name) {
        Some(field) if run.edit(|world| world.stored(owner).is_some()) => {
            run.fields().read(owner, field)
        }
        _ => Ok(Value::Nothing),
    };
    match subject {
        Subject::Field(owner, name) => read(owner, name),
        Subject::ItemStat(stat) => stat.read(run),
        Subject::Total(group, name) => {
            let members = run.ruleset().members(&run.world(), group.as_str()).unwrap_or_default();
            let values = members.into_iter().map(|member| read(&Owner::Character(member), name));
            Ok(group_total(&values.collect::<Result<Vec<_>, _>>()?))
        }
        _ => Ok(Value::Nothing),
    }
}
