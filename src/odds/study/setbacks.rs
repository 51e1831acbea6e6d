//! The cells of a sweep that have proved too large to be exact, so that those after them need not prove it again.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::analyst::{Axis, positions};
use crate::odds::question::Effort;

/// A cell that comes after one that was too large has its budget divided by this.
const BRIEF: u64 = 10;

pub(super) struct Setbacks<'a> {
    axes: &'a [Axis],
    brief_work: u64,
    cells: Mutex<Tried>,
}

#[derive(Default)]
struct Tried {
    too_large: Vec<usize>,
    /// Those that have worked for more than a brief while, having heard of no setback.
    unwarned: Vec<usize>,
}

impl<'a> Setbacks<'a> {
    pub fn new(axes: &'a [Axis], effort: Effort) -> Self {
        Self { axes, brief_work: effort.exact / BRIEF, cells: Mutex::default() }
    }

    fn cells(&self) -> MutexGuard<'_, Tried> {
        self.cells.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether some cell that is no further along any axis has been too large.
    fn is_after_setback(&self, cell: usize) -> bool {
        let is_before = |other: &usize| {
            let mut both = positions(self.axes, *other).zip(positions(self.axes, cell));
            *other != cell && both.all(|(theirs, own)| theirs <= own)
        };
        self.cells().too_large.iter().any(is_before)
    }

    pub fn gives_up(&self, cell: usize, work: u64) -> bool {
        work > self.brief_work && self.is_after_setback(cell)
    }

    /// Notes how a cell's try has ended, and says whether that stands.
    pub fn note(&self, cell: usize, work: u64, is_exact: bool) -> bool {
        let stands = !self.gives_up(cell, work);
        let mut cells = self.cells();
        cells.too_large.extend((!is_exact).then_some(cell));
        cells.unwarned.extend((stands && work > self.brief_work).then_some(cell));
        stands
    }

    /// The cells that would have given up, if those before them had not been on other cores.
    pub fn heard_too_late(&self) -> Vec<usize> {
        let unwarned = std::mem::take(&mut self.cells().unwarned);
        unwarned.into_iter().filter(|cell| self.is_after_setback(*cell)).collect()
    }
}
