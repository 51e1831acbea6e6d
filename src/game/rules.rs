//! Loading a ruleset whole.

use std::sync::Arc;

use super::relocation::{Relocated, gone, relocate};
use super::state::sheets::sheet;
use crate::command::reserved_words;
use crate::files::{Edition, FileSnapshot, Files, PackFile, Stack};
use crate::problem::{Cause, Problem, Problems, listing};
use crate::ruleset::{Draft, Ruleset, catalogue};
use crate::sandbox::{Interrupt, Sandbox, with_stack};
use crate::script::{compile, patch_clashes};
use crate::spelling::quoted;
use crate::vm::Runtime;

/// How many sample characters have their formulas tried at load.
const SAMPLES_READ: usize = 8;

/// A ruleset that is ready to run, and its files as they were last read.
pub(crate) struct Rules {
    pub runtime: Runtime,
    pub snapshot: FileSnapshot,
}

impl Rules {
    /// Today's copy of the rules that a game's history refers to. `named` is where the user says
    /// that some of its files are now.
    ///
    /// A file that has gone is looked for from here, as after a move to another machine. Other rules
    /// can have the same name, so those that are known to differ will not do.
    pub fn recorded(
        files: &Files,
        edition: &Edition,
        named: &[PackFile],
        interrupt: &Interrupt,
    ) -> Result<Self, Problems> {
        let Relocated { stack, guessed } = relocate(files, &edition.reference, named)?;
        let rules = Self::load(&stack, interrupt)?;
        let is_same =
            edition.checksum.is_none() || edition.checksum == rules.ruleset().edition.checksum;
        match guessed.first().filter(|_| !is_same) {
            Some((old, file)) => {
                let flags = guessed
                    .iter()
                    .map(|(_, file)| format!("-r {}", quoted(&catalogue::name_for(file))));
                let flags = flags.collect::<Vec<_>>().join(" ");
                Err(gone(old)
                    .with_help(format!(
                        "{} is not the same; to play it, add `{flags}`",
                        file.shown()
                    ))
                    .into())
            }
            None => Ok(rules),
        }
    }

    /// What the rules in force become with some house rules switched. If one that is switched off
    /// is why the rest cannot load, the problem says so.
    pub fn switched(now: &Runtime, stack: &Stack) -> Result<Self, Problems> {
        let problems = match Self::load(stack, now.interrupt()) {
            Err(problems) if problems.first().cause == Cause::Mistake => problems,
            loaded => return loaded,
        };
        let layers = &now.ruleset().layers;
        let lost = layers.all().iter().filter(|layer| stack.off().any(|file| *file == layer.file));
        let (files, names): (Vec<_>, Vec<_>) =
            lost.map(|it| (&it.file, layers.short_name(it))).unzip();
        let kept = files.into_iter().fold(stack.clone(), Stack::with);
        if names.is_empty() || Self::load(&kept, now.interrupt()).is_err() {
            return Err(problems);
        }
        let (problem, names) = (problems.first(), listing(names));
        let user = problem.location().map_or("another rule in play", |(file, _)| file);
        let message = format!("{user} needs {names}: without it, {problem}");
        let help = "switch that house rule off too, or take this out of it";
        Err(Problem { message, ..problem.clone() }.with_help(help).into())
    }

    pub fn ruleset(&self) -> &Arc<Ruleset> {
        self.runtime.ruleset()
    }

    pub fn load(stack: &Stack, interrupt: &Interrupt) -> Result<Self, Problems> {
        let mut snapshot = FileSnapshot::default();
        let runtime = load_rules(stack, interrupt, &mut snapshot)?;
        Ok(Self { runtime, snapshot })
    }
}

/// `snapshot` is filled even on failure, so that the save that mends it is noticed.
pub(super) fn load_rules(
    stack: &Stack,
    interrupt: &Interrupt,
    snapshot: &mut FileSnapshot,
) -> Result<Runtime, Problems> {
    let mut problems = Vec::new();
    let runtime = load_what_can_be(stack, interrupt, snapshot, &mut problems)?;
    Problems::check(problems)?;
    Ok(runtime)
}

/// The runtime is fit only to be inspected if this adds to `problems`.
pub(crate) fn load_what_can_be(
    stack: &Stack,
    interrupt: &Interrupt,
    snapshot: &mut FileSnapshot,
    problems: &mut Vec<Problem>,
) -> Result<Runtime, Problem> {
    let draft = Draft::read(stack, &reserved_words(), snapshot, problems)?;
    let (ruleset, code) = with_stack(|| compile(draft, problems));
    problems.extend(patch_clashes(&ruleset));
    let runtime = Runtime::new(Sandbox::new(ruleset, code, interrupt, problems));
    // While a clash is unsettled, half of a house rule is left out, and other faults may come of that.
    if problems.iter().any(|it| it.cause == Cause::Clash) {
        problems.retain(|it| it.cause == Cause::Clash);
    }
    if problems.is_empty() {
        let samples = &runtime.ruleset().samples;
        let mut owners = samples.owners().take(SAMPLES_READ);
        problems.extend(owners.find_map(|owner| sheet(&runtime, samples, &owner).err()));
    }
    Ok(runtime)
}

/// Those of the `warnings` that are not among the `earlier` ones, even on a line that has moved.
pub(super) fn new_warnings(mut earlier: Vec<Problem>, mut warnings: Vec<Problem>) -> Vec<Problem> {
    fn gist(warning: &Problem) -> (&str, Option<(&str, Option<&str>)>) {
        let line = warning.location().zip(warning.place.as_ref()).map(|((file, line), place)| {
            (file, place.source.text.lines().nth(line.saturating_sub(1)))
        });
        (warning.message(), line)
    }
    warnings.retain(|warning| {
        let known = earlier.iter().position(|it| gist(it) == gist(warning));
        known.map(|position| earlier.swap_remove(position)).is_none()
    });
    warnings
}
