//! Gathers how runs or branches end, and reads their fields for a tally.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::odds::Subject;
use super::tally::Tally;
use crate::odds::generator::{
    Abort, Carried, CarriedResults, Readable, StateGenerator, VaryingStat,
};
use crate::odds::question::Selector;
use crate::odds::solve::Interner;
use crate::problem::Cause;
use crate::ruleset::{Field, Role};
use crate::sandbox::Watch;
use crate::world::{FieldId, Owner, Slot};

type WeighedResults = (Carried, f64);

#[derive(Default)]
pub(crate) struct Endings {
    rows: Interner<u32>,
    weights: Vec<f64>,
    /// By address, since equal results mostly come from one control.
    results: IndexMap<Option<*const CarriedResults>, WeighedResults, FxBuildHasher>,
}

impl Endings {
    #[inline]
    pub fn add_row(&mut self, row: &[u32], weight: f64) {
        match self.rows.intern(row) {
            (_, true) => self.weights.push(weight),
            (number, false) => self.weights[number as usize] += weight,
        }
    }

    #[inline]
    pub fn add_results(&mut self, results: &Carried, weight: f64) {
        let entry = self.results.entry(results.as_ref().map(Rc::as_ptr));
        entry.or_insert_with(|| (results.clone(), 0.0)).1 += weight;
    }

    /// Adds the results, and each field that reads differently from the start in any row.
    pub fn add_to(
        self,
        tally: &mut Tally,
        generator: &mut StateGenerator<'_>,
    ) -> Result<(), Abort> {
        for (results, weight) in self.results.values() {
            tally.add_results(&generator.reported(results), *weight);
            generator
                .meter
                .spend(results.as_deref().map_or(0, CarriedResults::weight) as u64 / 2)?;
        }
        let StateGenerator { runtime, experiment, .. } = *generator;
        let (columns, run) = (generator.changed_slots(), runtime.lent());
        let mut fields: BTreeMap<(Owner, FieldId), Vec<usize>> = BTreeMap::new();
        if !columns.is_empty() {
            let start = &experiment.world;
            for owner in runtime.read(start, |run| {
                run.dependents().reachable(
                    run.fields(),
                    start,
                    columns.iter().map(|(_, slot)| slot),
                )
            })? {
                let followers = run.dependents().followers(Watch::Sheets, &owner);
                fields.extend(followers.iter().map(|id| ((owner.clone(), *id), Vec::new())));
            }
        }
        for (position, column) in &columns {
            if let Slot::Field(owner, id) = column {
                fields.entry((owner.clone(), *id)).or_default().push(*position);
            }
        }
        tally.count_worlds();
        tally.encountered.extend(generator.encountered());
        let selectors = || experiment.shown.iter().flat_map(|shown| shown.selectors());
        let wanted: BTreeSet<&Subject> = selectors()
            .filter_map(
                |selector| if let Selector::Exactly(it) = selector { Some(it) } else { None },
            )
            .collect();
        let is_reported = |subject: &Subject| {
            let is_shown =
                experiment.shown.is_none() || selectors().any(|selector| selector.covers(subject));
            is_shown && !wanted.contains(subject)
        };
        for ((owner, id), positions) in fields {
            let field = &run.ruleset().fields_of(&owner)[id];
            let subject = Subject::Field(owner.clone(), Arc::clone(&field.name));
            if field.role != Role::Bookkeeping && is_reported(&subject) {
                let is_written =
                    |row: &[u32]| positions.iter().filter_map(|at| row.get(*at)).any(|it| *it != 0);
                self.add_field(tally, generator, subject, field, &is_written)?;
            }
        }
        for VaryingStat { subject, stat, is_written, .. } in
            generator.varying_item_stats(self.rows())?
        {
            let subject = Subject::ItemStat(subject);
            if is_reported(&subject) {
                self.add_field(tally, generator, subject, stat, &|_| is_written)?;
            }
        }
        for subject in wanted {
            let mut weights = Vec::new();
            for (row, weight) in (0..).zip(&self.weights) {
                let reading = generator.read_subject(subject, self.rows.get(row))?;
                weights.push((generator.readings[reading as usize].clone(), *weight));
            }
            tally.add_field(subject.clone(), weights.into_iter(), true);
        }
        Ok(())
    }

    fn rows(&self) -> impl Iterator<Item = &[u32]> + Clone {
        (0..self.weights.len() as u32).map(|row| self.rows.get(row))
    }

    fn add_field(
        &self,
        tally: &mut Tally,
        generator: &mut StateGenerator<'_>,
        subject: Subject,
        field: &Field,
        is_written_in: &dyn Fn(&[u32]) -> bool,
    ) -> Result<(), Abort> {
        let readable = Readable::Subject(subject.clone());
        // A formula that fails as things stand must not block a question about mending that.
        let first = match generator.read_each(&readable, [&[][..]].into_iter()) {
            Err(Abort::Final(problem)) if problem.cause != Cause::Interrupt => None,
            read => read?.pop(),
        };
        let readings = generator.read_each(&readable, self.rows())?;
        let (mut weights, mut is_written) = (IndexMap::<u32, f64, FxBuildHasher>::default(), false);
        for ((reading, weight), row) in readings.into_iter().zip(&self.weights).zip(self.rows()) {
            *weights.entry(reading).or_default() += weight;
            is_written |= Some(reading) != first && is_written_in(row);
        }
        if weights.keys().any(|reading| Some(*reading) != first) {
            let is_major = !field.hidden
                && field.role != Role::PerRound
                && (field.role != Role::Deck || weights.len() > 1)
                && (is_written || field.role == Role::Condition);
            let value = |(it, weight)| (generator.readings[it as usize].clone(), weight);
            tally.add_field(subject, weights.into_iter().map(value), is_major);
        }
        Ok(())
    }
}
