//! Loading a ruleset whole.

use super::sheets::sheet;
use crate::problem::{Problem, Problems};
use crate::ruleset::{PackFile, Ruleset, Snapshot, catalogue};
use crate::sandbox::{Interrupt, Sandbox};

/// How many sample characters have their formulas tried at load.
const SAMPLES_READ: usize = 8;

/// The rules in force, and the files as they were last read.
pub(super) struct Rules {
    pub sandbox: Sandbox,
    pub snapshot: Snapshot,
}

impl Rules {
    pub fn named(name: &str, interrupt: &Interrupt) -> Result<Self, Problems> {
        Self::from_file(&catalogue::find(name)?, interrupt)
    }

    /// The rules that a game's history refers to.
    pub fn recorded(reference: &str, interrupt: &Interrupt) -> Result<Self, Problems> {
        Self::from_file(&catalogue::find_again(reference)?, interrupt)
    }

    pub fn from_file(file: &PackFile, interrupt: &Interrupt) -> Result<Self, Problems> {
        let mut snapshot = Snapshot::default();
        let sandbox = load(file, interrupt, &mut snapshot)?;
        Ok(Self { sandbox, snapshot })
    }
}

/// `snapshot` is filled even on failure, so that the save that mends it is noticed.
pub(super) fn load(
    file: &PackFile,
    interrupt: &Interrupt,
    snapshot: &mut Snapshot,
) -> Result<Sandbox, Problems> {
    let mut problems = Vec::new();
    let sandbox = load_what_can_be(file, interrupt, snapshot, &mut problems)?;
    Problems::check(problems)?;
    Ok(sandbox)
}

/// The sandbox is fit only to be inspected if this adds to `problems`.
pub(super) fn load_what_can_be(
    file: &PackFile,
    interrupt: &Interrupt,
    snapshot: &mut Snapshot,
    problems: &mut Vec<Problem>,
) -> Result<Sandbox, Problem> {
    let ruleset = Ruleset::read(file, snapshot, problems)?;
    let sandbox = Sandbox::load(ruleset, interrupt, problems);
    if problems.is_empty() {
        let samples = &sandbox.ruleset().samples;
        let mut owners = samples.owners().take(SAMPLES_READ);
        problems.extend(owners.find_map(|owner| sheet(&sandbox, samples, &owner).err()));
    }
    Ok(sandbox)
}
