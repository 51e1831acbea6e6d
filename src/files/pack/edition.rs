//! Which rules these are, in a form that a saved game can keep.

use std::fmt;
use std::path::PathBuf;

use crate::files::stem;

/// What finds a ruleset again, from any folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reference {
    BuiltIn(String),
    File(PathBuf),
    /// Several of the others, each with whether it is switched on.
    Stack(Vec<(Reference, bool)>),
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
            Self::Stack(_) => {
                self.on().map(Self::to_string).collect::<Vec<_>>().join(" + ").fmt(formatter)
            }
        }
    }
}

impl Reference {
    /// Each ruleset, with whether it is switched on.
    pub fn members(&self) -> Vec<(&Self, bool)> {
        match self {
            Self::Stack(all) => all.iter().map(|(member, is_on)| (member, *is_on)).collect(),
            only => vec![(only, true)],
        }
    }

    pub fn on(&self) -> impl Iterator<Item = &Self> {
        self.members().into_iter().filter_map(|(member, is_on)| is_on.then_some(member))
    }

    pub fn is_built_in(&self) -> bool {
        self.on().all(|member| matches!(member, Self::BuiltIn(_)))
    }

    /// Where this is, if it lay beside a file that has moved to another folder.
    pub fn moved_with(self, from: &Self, to: &Self) -> Self {
        match (&self, from, to) {
            (Self::Stack(all), ..) => Self::Stack(
                all.iter().map(|(it, is_on)| (it.clone().moved_with(from, to), *is_on)).collect(),
            ),
            (_, Self::Stack(from), Self::Stack(to)) => {
                from.iter().zip(to).fold(self, |own, (from, to)| own.moved_with(&from.0, &to.0))
            }
            (Self::File(own), Self::File(old), Self::File(to)) if own.parent() == old.parent() => {
                Self::File(to.with_file_name(own.file_name().unwrap_or_default()))
            }
            _ => self,
        }
    }

    /// The ruleset's short name, on whichever system the path was written.
    pub fn name(&self) -> String {
        let name = |member: &Self| stem(member.to_string().replace('\\', "/").as_ref());
        self.on().map(name).collect::<Vec<_>>().join("+")
    }
}
