//! Where to end a segment, so that branches merge again.
//!
//! Most guards never fail, and cost nothing to keep in a long segment. One that has failed marks its
//! site. A segment that has passed enough marked sites ends before the next, so its tree stays small.

use std::cell::Cell;

/// A place in a script together with the calls that led there, hashed. Two that collide only end more segments.
pub(crate) type Site = u16;

/// Marked sites that one segment may pass. A query passes more, since a small one is copied into its callers.
const BRANCHES: [u32; 2] = [1, 3];

/// How a segment stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    site: Site,
    /// The last marked site at which it had a guard.
    counted: Option<Site>,
    branches_left: u32,
    is_too_long: bool,
}

pub(crate) struct Sites {
    marked: Box<[Cell<u64>]>,
    progress: Cell<Progress>,
}

impl Default for Sites {
    fn default() -> Self {
        let marked = vec![Cell::new(0); (usize::from(Site::MAX) + 1) / 64].into();
        Self { marked, progress: Cell::default() }
    }
}

impl Sites {
    /// For a run that no segment can end in.
    pub fn never_ending() -> Self {
        Self {
            marked: Box::default(),
            progress: Progress { branches_left: 1, ..Progress::default() }.into(),
        }
    }

    /// Notes where the run has got to, and says whether its segment should end first.
    #[inline(always)]
    pub fn ends_before(&self, site: Site) -> bool {
        let progress = self.progress.get();
        self.progress.set(Progress { site, counted: None, ..progress });
        progress.branches_left == 0 && (progress.is_too_long || self.is_marked(site))
    }

    #[inline(always)]
    fn is_marked(&self, site: Site) -> bool {
        self.marked[usize::from(site / 64)].get() >> (site % 64) & 1 == 1
    }

    pub(super) fn mark(&self, site: Site) {
        self.marked[usize::from(site / 64)].update(|bits| bits | 1 << (site % 64));
    }

    /// Gives how the segment in hand stood.
    pub(super) fn begin_segment(&self, level: usize) -> Progress {
        let branches_left = BRANCHES[level.min(1)];
        self.progress.replace(Progress { branches_left, ..Progress::default() })
    }

    pub(super) fn resume(&self, progress: Progress) {
        self.progress.set(progress);
    }

    /// Counts an instruction that can branch, and gives its site.
    pub(super) fn branch(&self) -> Site {
        let mut progress = self.progress.get();
        if self.is_marked(progress.site) && progress.counted.replace(progress.site).is_none() {
            progress.branches_left = progress.branches_left.saturating_sub(1);
            self.progress.set(progress);
        }
        progress.site
    }

    pub(super) fn end_soon(&self) {
        self.progress.update(|it| Progress { branches_left: 0, is_too_long: true, ..it });
    }
}
