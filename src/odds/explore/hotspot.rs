//! Where a question's states multiply most, and what its author could do about that.

use std::collections::{BTreeMap, BTreeSet};

use super::state_space::StateSpace;
use crate::odds::answer::{Hotspot, Remedy};
use crate::odds::generator::{JunctionId, Phase};
use crate::problem::Place;
use crate::symbolic::ForkKind;

/// A script that has had this many different lists at one roll is keeping its rolls in them.
const MANY_LISTS: usize = 50;

impl StateSpace<'_> {
    /// Going by the states that have been explored.
    pub fn hotspot(&mut self) -> Hotspot {
        self.hotspot_among(self.traffic.states().collect())
    }

    /// Going by how many states have each control.
    pub(super) fn hotspot_among(&mut self, states: Vec<(JunctionId, usize)>) -> Hotspot {
        let (place, controls) = self.busiest_place(states).unwrap_or_default();
        let (own, repeats) = (self.remedy(&controls), self.generator.experiment.repeats() > 1);
        Hotspot {
            place: place
                .filter(|_| own.is_some() || !repeats || self.generator.experiment.goal.is_some()),
            remedy: own.or(self.generator.counter_to_drop().filter(|_| repeats)),
            may_fit: self.growth.may_fit == Some(true),
        }
    }

    /// The question that opens the most branches, with its controls. It has no place unless it is in a script.
    fn busiest_place(
        &mut self,
        states: Vec<(JunctionId, usize)>,
    ) -> Option<(Option<Place>, Vec<JunctionId>)> {
        let mut by_point = BTreeMap::<_, (usize, Vec<JunctionId>)>::new();
        for (control, count) in states {
            let Some(fork) = self.generator.fork(control) else { continue };
            let (branches, controls) = by_point.entry(self.generator.point(control)).or_default();
            *branches += count * fork.answers.len().saturating_sub(1);
            controls.push(control);
        }
        let placed = by_point.into_iter().map(|(point, (branches, controls))| {
            (branches, point.and_then(|at| self.generator.place(at)), controls)
        });
        let (_, place, controls) = placed.max_by_key(|(branches, place, _)| {
            (*branches, place.as_ref().map(|it| it.span.start))
        })?;
        Some((place, controls))
    }

    /// For the controls at one place in a script.
    fn remedy(&self, controls: &[JunctionId]) -> Option<Remedy> {
        let has_kind = |kind| {
            controls.iter().filter_map(|it| self.generator.fork(*it)).any(|it| it.kind == kind)
        };
        let lists = controls.iter().filter_map(|it| match &self.generator.control(*it).phase {
            Phase::Within(snapshot) => Some(snapshot.hash_of_number_lists()),
            _ => None,
        });
        if has_kind(ForkKind::Kept) {
            Some(Remedy::CountFaces)
        } else if has_kind(ForkKind::Cards) {
            self.generator.needs_card_names().then_some(Remedy::CardTraits)
        } else {
            (has_kind(ForkKind::Total) && BTreeSet::from_iter(lists).len() >= MANY_LISTS)
                .then_some(Remedy::RunningTotal)
        }
    }
}
