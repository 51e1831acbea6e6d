//! Where faces come from.

mod given;
mod ones;
mod stream;

pub use given::GivenFaces;
pub(super) use ones::Ones;
pub use stream::Stream;

use super::{Die, Face, ListedDie};
use crate::problem::{Cause, Problem};

/// Supplies the face of each die as it is thrown.
pub trait FaceSource {
    /// Gives one of the die's faces.
    fn draw(&mut self, die: Die) -> Result<i64, NoFace>;

    /// The same for a die whose faces are listed. Unless a source knows better, it draws the
    /// number of a side, counted from 1.
    fn draw_listed(&mut self, die: &ListedDie) -> Result<Face, NoFace> {
        let numbered = Die::numbered(die.sides().len() as u32);
        let side = self.draw(numbered)?;
        let face =
            usize::try_from(side).ok().and_then(|side| die.sides().get(side.checked_sub(1)?));
        face.cloned().ok_or_else(|| NoFace::impossible(numbered, &Face::Number(side)))
    }
}

/// Why a source could not give a face.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct NoFace {
    /// The problem.
    pub message: String,
    /// How to fix it.
    pub help: Option<String>,
}

impl NoFace {
    pub(super) fn impossible(die: Die, face: &Face) -> Self {
        Self {
            message: format!("a {die} cannot show {face:.60}"),
            help: Some(format!("its faces run from {} to {}", die.lowest(), die.highest())),
        }
    }
}

impl From<NoFace> for Problem {
    fn from(error: NoFace) -> Self {
        Self { help: error.help, ..Self::caused(Cause::Faces, error.message) }
    }
}
