//! A script: one file, and any patches that house rules lay over it.

use std::sync::Arc;

use crate::files::PackFile;
use crate::problem::{Place, Source};
use crate::yaml::KeyPath;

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
    /// Where the file is a ruleset, the part of it that is the script.
    pub inline: Option<InlineScript>,
}

/// What is written under a `do`.
#[derive(Clone, Debug)]
pub(crate) struct InlineScript {
    pub text: Arc<str>,
    pub path: KeyPath,
    pub start: Place,
    /// Whether it is a hook's, and so sees `event` and `value` in place of `opts`.
    pub is_hook: bool,
}

/// What tells one script's text from another's.
pub(crate) type ScriptKey = (PackFile, Option<KeyPath>);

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
    pub fn locate(&self, mut line: usize) -> (&ScriptFile, usize) {
        for file in self.files().take(self.patches.len()) {
            if line <= file.lines() {
                return (file, line);
            }
            line -= file.lines();
        }
        (self.top(), line)
    }
}

impl ScriptFile {
    pub fn text(&self) -> &str {
        self.inline.as_ref().map_or(&self.source.text, |inline| &inline.text)
    }

    pub fn key(&self) -> ScriptKey {
        (self.file.clone(), self.inline.as_ref().map(|inline| inline.path.clone()))
    }

    pub fn lines(&self) -> usize {
        self.text().matches('\n').count() + 1
    }
}
