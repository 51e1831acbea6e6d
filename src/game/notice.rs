//! What the user should hear about, though no line asked.

use crate::problem::{Problem, Problems};

/// Something that the user should hear about, and that no line asked for.
#[derive(Debug)]
pub struct Notice(pub(crate) NoticeKind);

#[derive(Debug)]
pub(crate) enum NoticeKind {
    /// The files that changed, any lines in them that will fail if reached, and what characters
    /// hold that the rules no longer have.
    Reloaded(Vec<String>, Vec<Problem>, Vec<String>),
    /// The last good rules are still in force.
    Broken(Vec<String>, Problems),
    Warnings(Vec<Problem>),
    /// A saved game whose last record was cut short, and has been dropped.
    Recovered(String),
    Resumed {
        file: String,
        commands: usize,
    },
    /// A file that held no game, and now holds a new one.
    Begun(String),
    /// A resumed game's rules were edited while it was closed.
    EditedRules(String),
    /// A resumed game has rules from another place than before.
    OtherRules {
        then: String,
        now: String,
    },
}

impl Notice {
    /// Whether this tells of a save that could not be loaded.
    pub fn is_broken_save(&self) -> bool {
        matches!(self.0, NoticeKind::Broken(..))
    }

    /// Whether this only says which saved game was opened.
    pub fn is_routine(&self) -> bool {
        matches!(self.0, NoticeKind::Resumed { .. })
    }
}
