//! A script: one file, and any patches that house rules lay over it.

use std::sync::Arc;

use crate::files::PackFile;
use crate::problem::Source;

/// A position in [`Ruleset::scripts`](super::Ruleset::scripts).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ScriptId(pub usize);

#[derive(Clone, Debug)]
pub(crate) struct Script {
    pub base: ScriptFile,
    /// The earliest first.
    pub patches: Vec<Patch>,
}

#[derive(Clone, Debug)]
pub(crate) struct ScriptFile {
    pub file: PackFile,
    pub source: Arc<Source>,
}

#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub own: ScriptFile,
    /// Known once it has been compiled.
    pub changes: PatchChanges,
}

/// The names of a patch's functions and constants.
#[derive(Clone, Debug, Default)]
pub(crate) struct PatchChanges {
    pub replaced: Vec<String>,
    pub added: Vec<String>,
}

impl Script {
    pub fn files(&self) -> impl DoubleEndedIterator<Item = &ScriptFile> {
        [&self.base].into_iter().chain(self.patches.iter().map(|patch| &patch.own))
    }

    /// The file whose functions win.
    pub fn top(&self) -> &ScriptFile {
        self.patches.last().map_or(&self.base, |patch| &patch.own)
    }

    /// Its lines are counted on from one file to the next. Gives a line's file, and its number there.
    pub fn locate(&self, mut line: usize) -> (&Arc<Source>, usize) {
        for file in self.files().take(self.patches.len()) {
            if line <= file.lines() {
                return (&file.source, line);
            }
            line -= file.lines();
        }
        (&self.top().source, line)
    }
}

impl ScriptFile {
    pub fn lines(&self) -> usize {
        self.source.text.matches('\n').count() + 1
    }
}
