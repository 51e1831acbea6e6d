//! Gathers how runs or branches end, and reads their fields for a tally.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::answer::Subject;
use super::automaton::Automaton;
use super::focus::Selector;
use super::results::{Carried, Results};
use super::setback::Setback;
use super::slices::Slices;
use super::stretches::Stretches;
use super::tally::Tally;
use crate::problem::Cause;
use crate::ruleset::{Field, Role};
use crate::sandbox::Watch;
use crate::world::{FieldId, Owner, Slot};

type WeighedResults = (Carried, f64);

#[derive(Default)]
pub(super) struct Finishes {
    rows: Slices<u32>,
    weights: Vec<f64>,
    /// By address, since equal results mostly come from one control.
    results: IndexMap<Option<*const Results>, WeighedResults, FxBuildHasher>,
}

impl Finishes {
    #[inline]
    pub fn add_row(&mut self, row: &[u32], weight: f64) {
        match self.rows.keep(row) {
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
    pub fn add_to(self, tally: &mut Tally, automaton: &mut Automaton<'_>) -> Result<(), Setback> {
        for (results, weight) in self.results.values() {
            tally.add_results(&automaton.stretches.recorder.reported(results), *weight);
            automaton.meter.spend(results.as_deref().map_or(0, Results::weight) as u64 / 2)?;
        }
        let Stretches { sandbox, experiment, .. } = automaton.stretches;
        let slots = automaton.rows.columns.iter().map(|column| &column.slot);
        let run = sandbox.lent();
        let mut fields: BTreeMap<(Owner, FieldId), Option<usize>> = BTreeMap::new();
        if !automaton.rows.columns.is_empty() {
            let start = &experiment.world;
            for owner in
                sandbox.read(start, |run| run.dependents().reachable(run.fields(), start, slots))?
            {
                let followers = run.dependents().followers(Watch::Sheets, &owner);
                fields.extend(followers.iter().map(|id| ((owner.clone(), *id), None)));
            }
        }
        for (position, column) in automaton.rows.columns.iter().enumerate() {
            if let Slot::Field(owner, id) = &column.slot {
                fields.insert((owner.clone(), *id), Some(position));
            }
        }
        tally.count_worlds();
        tally.heard.extend(automaton.stretches.heard());
        let wishes = || experiment.shown.iter().flat_map(|shown| shown.wishes());
        let wanted: BTreeSet<&Subject> = wishes()
            .filter_map(|wish| if let Selector::Exactly(it) = wish { Some(it) } else { None })
            .collect();
        for ((owner, id), column) in fields {
            let field = &run.ruleset().fields_of(&owner)[id];
            let subject = Subject::Field(owner.clone(), Arc::clone(&field.name));
            let is_shown = experiment.shown.is_none() || wishes().any(|wish| wish.covers(&subject));
            if field.role != Role::Bookkeeping && is_shown && !wanted.contains(&subject) {
                self.add_field(tally, automaton, &owner, field, column)?;
            }
        }
        for subject in wanted {
            let mut weights = Vec::new();
            for (row, weight) in (0..).zip(&self.weights) {
                let reading = automaton.read_subject(subject, self.rows.get(row))?;
                weights.push((automaton.readings[reading as usize].clone(), *weight));
            }
            tally.add_field(subject.clone(), weights.into_iter(), true);
        }
        Ok(())
    }

    fn add_field(
        &self,
        tally: &mut Tally,
        automaton: &mut Automaton<'_>,
        owner: &Owner,
        field: &Field,
        column: Option<usize>,
    ) -> Result<(), Setback> {
        // A formula that fails as things stand must not block a question about mending that.
        let first = match automaton.read_each(owner, field, [&[][..]].into_iter()) {
            Err(Setback::Final(problem)) if problem.cause != Cause::Interrupt => None,
            read => read?.pop(),
        };
        let rows = || (0..self.weights.len() as u32).map(|row| self.rows.get(row));
        let readings = automaton.read_each(owner, field, rows())?;
        let (mut weights, mut is_written) = (IndexMap::<u32, f64, FxBuildHasher>::default(), false);
        for ((reading, weight), row) in readings.into_iter().zip(&self.weights).zip(rows()) {
            *weights.entry(reading).or_default() += weight;
            is_written |= Some(reading) != first
                && column.and_then(|at| row.get(at)).is_some_and(|it| *it != 0);
        }
        if weights.keys().any(|reading| Some(*reading) != first) {
            let is_major = !field.hidden
                && field.role != Role::PerRound
                && (field.role != Role::Deck || weights.len() > 1)
                && (is_written || field.role == Role::Condition);
            let values = weights
                .into_iter()
                .map(|(it, weight)| (automaton.readings[it as usize].clone(), weight));
            tally.add_field(
                Subject::Field(owner.clone(), Arc::clone(&field.name)),
                values,
                is_major,
            );
        }
        Ok(())
    }
}
