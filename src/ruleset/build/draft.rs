//! A ruleset that has been read, and still lacks what only its scripts can tell.

use std::sync::Arc;

use super::build;
use crate::files::{PackFile, Snapshot};
use crate::problem::Problem;
use crate::ruleset::{Layers, Reserved, Ruleset, Script, Skill};

pub(crate) struct Draft(Ruleset);

impl Draft {
    /// Reads a ruleset and its scripts. Whatever is wrong is added to `problems` and left out,
    /// so that later checks can still run; `Err` is for files too broken for that.
    pub fn read(
        file: &PackFile,
        reserved: &Reserved,
        snapshot: &mut Snapshot,
        problems: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        let layers = Layers::read(file, snapshot)?;
        Ok(Self(build(Arc::new(layers), reserved, snapshot, problems)))
    }

    pub fn so_far(&self) -> &Ruleset {
        &self.0
    }

    pub fn skills_mut(&mut self) -> impl Iterator<Item = &mut Skill> {
        self.0.skills.iter_mut()
    }

    pub fn scripts_mut(&mut self) -> &mut [Script] {
        &mut self.0.scripts
    }

    pub fn finish(self) -> Arc<Ruleset> {
        Arc::new(self.0)
    }
}
