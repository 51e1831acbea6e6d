//! How scripts hold a character, and how a write through one is told from a read.

use rhai::Position;

use crate::problem::Problem;
use crate::ruleset::Field;
use crate::sandbox::Run;
use crate::world::{Name, Owner, Value};

/// A character, or the game, as scripts hold them. Every copy reaches the same fields.
#[derive(Clone, Debug)]
pub(crate) struct Handle {
    pub owner: Owner,
    /// The last read through this copy, and the value that it gave.
    pub read: Option<(Site, Value)>,
}

/// A place in the scripts: the address of its file's name, and a position in that file.
pub(crate) type Site = (Option<usize>, Position);

impl Handle {
    pub fn of(owner: Owner) -> Self {
        Self { owner, read: None }
    }

    pub fn character(name: &Name) -> Self {
        Self::of(Owner::Character(name.clone()))
    }

    pub fn field<'a>(&self, run: Run<'a>, name: &str) -> Result<&'a Field, Problem> {
        run.ruleset().field(&self.owner, name)
    }
}

/// An operator that changes what it is used on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Update {
    /// `+=` or `-=`.
    Adding,
    Other,
}

impl Update {
    /// For an operator without its `=`. The rest are Rhai's own, and pass unnoticed.
    pub fn of(symbol: &str) -> Option<Self> {
        match symbol {
            "+" | "-" => Some(Self::Adding),
            "*" | "/" | "%" | "<<" | ">>" => Some(Self::Other),
            _ => None,
        }
    }
}
