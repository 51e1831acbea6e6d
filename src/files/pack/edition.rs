//! Which rules these are, in a form that a saved game can keep.

use std::fmt;
use std::path::PathBuf;

use crate::files::stem;

/// What finds a ruleset again, from any folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reference {
    BuiltIn(String),
    File(PathBuf),
}

/// A ruleset, as it stood at some time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Edition {
    pub reference: Reference,
    /// The checksum of all its YAML and scripts, where that is known.
    pub checksum: Option<u32>,
}

impl Default for Reference {
    fn default() -> Self {
        Self::BuiltIn(String::new())
    }
}

/// A file's path is absolute, so it always has a separator, which no built-in name has.
impl From<&str> for Reference {
    fn from(text: &str) -> Self {
        match text.contains(['/', '\\']) {
            true => Self::File(text.into()),
            false => Self::BuiltIn(text.to_owned()),
        }
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(name) => name.fmt(formatter),
            Self::File(path) => path.display().fmt(formatter),
        }
    }
}

impl Reference {
    /// Where this is, if it lay beside a file that has moved to another folder.
    pub fn moved_with(self, from: &Self, to: &Self) -> Self {
        match (&self, from, to) {
            (Self::File(own), Self::File(old), Self::File(to)) if own.parent() == old.parent() => {
                Self::File(to.with_file_name(own.file_name().unwrap_or_default()))
            }
            _ => self,
        }
    }

    /// The ruleset's short name, on whichever system the path was written.
    pub fn name(&self) -> String {
        stem(self.to_string().replace('\\', "/").as_ref())
    }
}
