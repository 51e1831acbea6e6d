//! One run through an experiment, with its answers drawn at random.

use std::rc::Rc;

use super::automaton::{Automaton, State};
use super::control::Phase;
use super::junctions::{ControlId, Sequel};
use super::results::Carried;
use super::setback::Setback;
use super::tally::Ending;
use crate::dice::Stream;
use crate::symbolic::Trail;

const DRAW_WORK: u64 = 30;

/// How a run ended, apart from its world.
#[derive(PartialEq)]
pub(super) struct Finish {
    pub ending: Ending,
    pub results: Carried,
}

/// Where a walk stops, and what it keeps.
pub(super) struct Route<'a> {
    pub most_repeats: u32,
    /// No repeat begins once the meter has passed this.
    pub most_work: u64,
    /// Past this many bytes, the automaton forgets what it has learnt.
    pub most_memory: usize,
    pub trail: Option<&'a mut Trail>,
    /// The most of play's limits that any one repeat has used.
    pub peak_load: f32,
}

impl Automaton<'_> {
    /// `state` begins as the start, and is left as the end.
    #[inline]
    pub fn walk(
        &mut self,
        state: &mut State,
        stream: &mut Stream,
        route: &mut Route<'_>,
    ) -> Result<Finish, Setback> {
        let (mut repeats, mut checked) = (0, self.meter.work);
        loop {
            let pick = self.fork(state.control).map_or(0, |fork| fork.pick(stream));
            if let (Some(trail), Some(fork)) = (&mut route.trail, self.fork(state.control)) {
                trail.push((Rc::clone(fork), fork.answer(pick)));
            }
            self.meter.work += DRAW_WORK;
            let lap = self.follow(state, pick)?;
            repeats += u32::from(lap.is_some());
            let is_over = self.sequel(state.control) == Sequel::Over;
            if is_over || lap.is_some() {
                route.peak_load = route.peak_load.max(std::mem::take(&mut state.load));
            }
            if is_over {
                let results = self.control(state.control).results.clone();
                return Ok(Finish { ending: self.ending(state.control, repeats + 1), results });
            }
            if let Some(lap) =
                lap.filter(|_| repeats == route.most_repeats || self.meter.work > route.most_work)
            {
                let ending = Ending { repeats, reached: false, refusal: None };
                return Ok(Finish { ending, results: self.control(lap).results.clone() });
            }
            if self.meter.work > checked + (1 << 20) {
                checked = self.meter.work;
                if self.memory() > route.most_memory {
                    self.forget(state)?;
                }
            }
        }
    }

    /// For a control that is over, and the repeat in which it came.
    pub fn ending(&self, control: ControlId, repeat: u32) -> Ending {
        match &self.control(control).phase {
            Phase::Over(Some(reason)) => {
                Ending { repeats: repeat - 1, reached: false, refusal: Some(reason.to_string()) }
            }
            _ => Ending { repeats: repeat, reached: true, refusal: None },
        }
    }
}
