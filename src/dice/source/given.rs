//! Faces chosen in advance.

use super::{FaceSource, NoFace};
use crate::dice::Die;

/// Hands out a list of faces in order, as for `dice=3,3,4`.
#[derive(Clone, Debug)]
pub struct GivenFaces {
    faces: Vec<i64>,
    used: usize,
}

impl GivenFaces {
    /// Starts at the first of these faces.
    pub fn new(faces: Vec<i64>) -> Self {
        Self { faces, used: 0 }
    }

    /// Checks that every face was used.
    pub fn finish(&self) -> Result<(), NoFace> {
        let (given, used) = (self.faces.len(), self.used);
        if used == given {
            return Ok(());
        }
        let help = match given - used {
            _ if used == 0 => "leave out `dice=`".to_owned(),
            1 => "remove the last face".to_owned(),
            spare => format!("remove the last {spare} faces"),
        };
        Err(NoFace {
            message: format!("too many faces: {given} given, but {used} rolled"),
            help: Some(help),
        })
    }
}

impl FaceSource for GivenFaces {
    fn draw(&mut self, die: Die) -> Result<i64, NoFace> {
        let &face = self.faces.get(self.used).ok_or_else(|| NoFace {
            message: format!("too few faces: {} given, and a {die} is still to roll", self.used),
            help: Some("give a face for every die in order, rerolls and explosions too".to_owned()),
        })?;
        if !die.faces().contains(&face) {
            return Err(NoFace::impossible(die, face));
        }
        self.used += 1;
        Ok(face)
    }
}
