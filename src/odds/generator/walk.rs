//! One run through an experiment, with its answers drawn at random.

use std::rc::Rc;

use super::abort::Abort;
use super::control::Finish;
use super::junctions::Continuation;
use super::states::{State, StateGenerator};
use crate::dice::Stream;
use crate::symbolic::Trail;

const DRAW_WORK: u64 = 30;

/// Where a walk stops, and what it keeps.
#[derive(Default)]
pub(crate) struct Route<'a> {
    pub most_repeats: u32,
    /// No repeat begins once the meter has passed this.
    pub most_work: u64,
    /// Past this many bytes, the generator forgets what it has learnt.
    pub most_memory: usize,
    pub trail: Option<&'a mut Trail>,
    /// The most of play's limits that any one repeat has used.
    pub peak_load: f32,
}

impl StateGenerator<'_> {
    /// `state` begins as the start, and is left as the end.
    #[inline]
    pub fn walk(
        &mut self,
        state: &mut State,
        stream: &mut Stream,
        route: &mut Route<'_>,
    ) -> Result<Finish, Abort> {
        self.runner.recorder.borrow_mut().set_row(&state.row);
        let finish = self.walk_on(state, stream, route)?;
        self.runner.recorder.borrow().copy_row(&mut state.row);
        Ok(finish)
    }

    #[inline]
    fn walk_on(
        &mut self,
        state: &mut State,
        stream: &mut Stream,
        route: &mut Route<'_>,
    ) -> Result<Finish, Abort> {
        let (mut repeats, mut checked) = (0, self.meter.work);
        loop {
            let pick = self.fork(state.control).map_or(0, |fork| fork.pick(stream));
            if let (Some(trail), Some(fork)) = (&mut route.trail, self.fork(state.control)) {
                trail.push((Rc::clone(fork), fork.answer(pick)));
            }
            self.meter.work += DRAW_WORK;
            let repeat_end = self.advance(state, pick, &mut ())?;
            repeats += u32::from(repeat_end.is_some());
            let is_over = self.continuation(state.control) == Continuation::Over;
            if is_over || repeat_end.is_some() {
                route.peak_load = route.peak_load.max(std::mem::take(&mut state.load));
            }
            if is_over {
                return Ok(self.control(state.control).finish(repeats + 1));
            }
            let is_last = repeats == route.most_repeats || self.meter.work > route.most_work;
            if let Some(end) = repeat_end.filter(|_| is_last) {
                return Ok(self.control(end).finish(repeats));
            }
            if self.meter.work > checked + (1 << 20) {
                checked = self.meter.work;
                if self.memory() > route.most_memory {
                    self.forget(state)?;
                }
            }
        }
    }
}
