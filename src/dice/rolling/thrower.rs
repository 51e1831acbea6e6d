//! The one place where a roll draws a face.

use crate::dice::die::AnyDie;
use crate::dice::limits::MOST_DICE;
use crate::dice::notation::Term;
use crate::dice::{DiceError, Face, FaceSource, NoFace};

/// Throws the dice of one roll, holding it to the limit on dice and its source to real faces.
pub struct Thrower<'source, S: ?Sized> {
    faces: &'source mut S,
    thrown: usize,
}

impl<'source, S: FaceSource + ?Sized> Thrower<'source, S> {
    pub fn new(faces: &'source mut S) -> Self {
        Self { faces, thrown: 0 }
    }

    pub fn source(&self) -> &S {
        self.faces
    }

    /// Throws one of the term's dice.
    #[inline]
    pub fn throw(&mut self, term: &Term) -> Result<i64, DiceError> {
        if self.thrown == MOST_DICE {
            return Err(DiceError::too_many_dice(term.span.clone()));
        }
        self.thrown += 1;
        let face = match &term.die {
            AnyDie::Run(die) => {
                self.faces.draw(*die).and_then(|face| match die.faces().contains(&face) {
                    true => Ok(face),
                    false => Err(NoFace::impossible(*die, &Face::Number(face))),
                })
            }
            AnyDie::Listed(die) => {
                self.faces.draw_listed(die).map(|face| face.number().unwrap_or(0))
            }
        };
        face.map_err(|problem| blame(term, problem))
    }
}

#[cold]
fn blame(term: &Term, NoFace { message, help }: NoFace) -> DiceError {
    DiceError { message, span: term.span.clone(), help }
}
