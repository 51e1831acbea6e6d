//! Where to end a segment, so that branches merge again.
//!
//! Most guards never fail, and cost nothing to keep in a long segment. One that has failed marks its
//! site. A segment that has passed enough marked sites ends before the next, so its tree stays small.

use std::cell::Cell;

use super::code::NodeId;

/// A place in a script together with the calls that led there, hashed. Two that collide only end more segments.
pub(crate) type Site = u16;

/// Marked sites that one segment may pass. A query passes more, since a small one is copied into its callers.
const BRANCHES: u32 = 1;
const BRANCHES_IN_QUERY: u32 = 4;
/// So does one from the first nodes, which are the busiest, and so are worth larger trees.
const EARLY_BRANCHES: u32 = 2;
const EARLY_NODES: NodeId = 600;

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
    /// By site, how many of a segment's branches it counts for.
    weights: Box<[Cell<u8>]>,
    progress: Cell<Progress>,
}

impl Default for Sites {
    fn default() -> Self {
        let weights = vec![Cell::new(0); usize::from(Site::MAX) + 1].into();
        Self { weights, progress: Cell::default() }
    }
}

impl Sites {
    /// For a run that no segment can end in.
    pub fn never_ending() -> Self {
        Self {
            weights: Box::default(),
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
        self.weights[usize::from(site)].get() > 0
    }

    /// One that has gone many ways counts twice.
    pub(super) fn mark(&self, site: Site, is_switch: bool) {
        self.weights[usize::from(site)].update(|it| it.max(1 + u8::from(is_switch)));
    }

    /// Gives how the segment in hand stood.
    pub(super) fn begin_segment(&self, node: Option<NodeId>, level: usize) -> Progress {
        let branches_left = match node {
            _ if level > 0 => BRANCHES_IN_QUERY,
            Some(..EARLY_NODES) => EARLY_BRANCHES,
            _ => BRANCHES,
        };
        self.progress.replace(Progress { branches_left, ..Progress::default() })
    }

    pub(super) fn resume(&self, progress: Progress) {
        self.progress.set(progress);
    }

    /// Counts an instruction that can branch, and gives its site.
    pub(super) fn branch(&self) -> Site {
        let mut progress = self.progress.get();
        if self.is_marked(progress.site) && progress.counted.replace(progress.site).is_none() {
            let weight = self.weights[usize::from(progress.site)].get();
            progress.branches_left = progress.branches_left.saturating_sub(weight.into());
            self.progress.set(progress);
        }
        progress.site
    }

    pub fn end_soon(&self) {
        self.progress.update(|it| Progress { branches_left: 0, is_too_long: true, ..it });
    }
}
