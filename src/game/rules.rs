//! Loading a ruleset whole.

use std::sync::Arc;

use super::state::sheets::sheet;
use crate::command::reserved_words;
use crate::files::{Edition, FileSnapshot, Files, PackFile, Reference};
use crate::problem::{Cause, Problem, Problems};
use crate::ruleset::{Draft, Ruleset, catalogue};
use crate::sandbox::{Interrupt, Sandbox, with_stack};
use crate::script::compile;
use crate::vm::Runtime;

/// How many sample characters have their formulas tried at load.
const SAMPLES_READ: usize = 8;

/// A ruleset that is ready to run, and its files as they were last read.
pub(crate) struct Rules {
    pub runtime: Runtime,
    pub snapshot: FileSnapshot,
}

impl Rules {
    pub fn named(files: &Files, name: &str, interrupt: &Interrupt) -> Result<Self, Problems> {
        Self::from_file(&catalogue::find(files, name)?, interrupt)
    }

    /// Today's copy of the rules that a game's history refers to.
    ///
    /// A file that has gone is looked for in `rulesets/` here, as after a move to another machine.
    /// Other rules can have the same name, so one that is known to differ will not do.
    pub fn recorded(
        files: &Files,
        edition: &Edition,
        interrupt: &Interrupt,
    ) -> Result<Self, Problems> {
        let name = edition.reference.name();
        let file = match &edition.reference {
            Reference::BuiltIn(name) => PackFile::built_in(files, name),
            Reference::File(path) if files.item(path).is_some() => Some(PackFile::at(files, path)?),
            Reference::File(_) => None,
        };
        if let Some(file) = file {
            return Self::from_file(&file, interrupt);
        }
        let mut help = "put it back, or say where it is with `-r FILE`".to_owned();
        if let Some(file) =
            catalogue::local(files, &name).and_then(|it| PackFile::at(files, &it).ok())
        {
            let rules = Self::from_file(&file, interrupt)?;
            if edition.checksum.is_none() || edition.checksum == rules.ruleset().edition.checksum {
                return Ok(rules);
            }
            help = format!("{} is not the same; to play it, add `-r {name}`", file.shown());
        }
        let message = format!("{} has moved, or is gone", edition.reference);
        Err(Problem::caused(Cause::Missing, message).with_help(help).into())
    }

    pub fn ruleset(&self) -> &Arc<Ruleset> {
        self.runtime.ruleset()
    }

    pub fn from_file(file: &PackFile, interrupt: &Interrupt) -> Result<Self, Problems> {
        let mut snapshot = FileSnapshot::default();
        let runtime = load_rules(file, interrupt, &mut snapshot)?;
        Ok(Self { runtime, snapshot })
    }
}

/// `snapshot` is filled even on failure, so that the save that mends it is noticed.
pub(super) fn load_rules(
    file: &PackFile,
    interrupt: &Interrupt,
    snapshot: &mut FileSnapshot,
) -> Result<Runtime, Problems> {
    let mut problems = Vec::new();
    let runtime = load_what_can_be(file, interrupt, snapshot, &mut problems)?;
    Problems::check(problems)?;
    Ok(runtime)
}

/// The runtime is fit only to be inspected if this adds to `problems`.
pub(crate) fn load_what_can_be(
    file: &PackFile,
    interrupt: &Interrupt,
    snapshot: &mut FileSnapshot,
    problems: &mut Vec<Problem>,
) -> Result<Runtime, Problem> {
    let draft = Draft::read(file, &reserved_words(), snapshot, problems)?;
    let (ruleset, code) = with_stack(|| compile(draft, problems));
    let runtime = Runtime::new(Sandbox::new(ruleset, code, interrupt, problems));
    if problems.is_empty() {
        let samples = &runtime.ruleset().samples;
        let mut owners = samples.owners().take(SAMPLES_READ);
        problems.extend(owners.find_map(|owner| sheet(&runtime, samples, &owner).err()));
    }
    Ok(runtime)
}
