//! Keeps what is left of the step, and its past, out of the way of a script that has paused.

use super::machine::Vm;
use crate::sandbox::Past;
use crate::step::StepMachine;

impl Vm<'_> {
    pub(super) fn begin_shelves(&mut self) {
        self.step_shelf.begin_empty();
        self.shared.past_shelf.borrow_mut().begin_empty();
    }

    pub(super) fn step(&mut self) -> &mut StepMachine {
        let (shelf, recorder) = (&mut self.step_shelf, &self.shared.recorder);
        self.step.get_or_insert_with(|| shelf.take_down(&mut recorder.borrow_mut()))
    }

    /// With `keeps`, it gives the step and leaves its shelf empty.
    pub(super) fn shelve_step(&mut self, keeps: bool) -> Option<StepMachine> {
        let kept = keeps.then(|| std::mem::take(self.step()));
        let recorder = &mut self.shared.recorder.borrow_mut();
        match self.step.take() {
            _ if keeps => self.step_shelf.clear(recorder),
            Some(step) => self.step_shelf.put_up(step, recorder),
            None => {}
        }
        kept
    }

    pub(super) fn shelve_past(&mut self, keeps: bool) -> Option<Box<Past>> {
        let scene = self.run.scene();
        if !keeps && scene.past_on_shelf.take().is_some() {
            return None;
        }
        let past = std::mem::take(&mut *scene.past());
        let (mut shelf, mut recorder) =
            (self.shared.past_shelf.borrow_mut(), self.shared.recorder.borrow_mut());
        if keeps {
            shelf.clear(&mut recorder);
            return Some(past.into());
        }
        shelf.put_up(past, &mut recorder);
        None
    }

    /// For the end of a step.
    pub fn clear_shelves(&mut self) {
        self.unshelve_callers();
        self.shelve_step(true);
        self.shelve_past(true);
    }
}
