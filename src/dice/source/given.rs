//! Faces chosen in advance.

use std::fmt::Display;

use super::{FaceSource, NoFace};
use crate::dice::{Die, Face, ListedDie};

/// Hands out a list of faces in order, as for `dice=3,3,4`.
#[derive(Clone, Debug)]
pub struct GivenFaces {
    faces: Vec<Face>,
    used: usize,
    /// The die that there was no face left for.
    lacking: Option<String>,
}

impl GivenFaces {
    /// Starts at the first of these faces.
    pub fn new(faces: Vec<i64>) -> Self {
        Self::of(faces.into_iter().map(Face::Number).collect())
    }

    pub(crate) fn of(faces: Vec<Face>) -> Self {
        Self { faces, used: 0, lacking: None }
    }

    pub(crate) fn lacking(&self) -> Option<&str> {
        self.lacking.as_deref()
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.used == self.faces.len()
    }

    fn next(&mut self, die: &dyn Display) -> Result<&Face, NoFace> {
        self.faces.get(self.used).ok_or_else(|| {
            self.lacking = Some(die.to_string());
            NoFace {
                message: format!(
                    "too few faces: {} given, and a {die} is still to roll",
                    self.used
                ),
                help: Some(
                    "give a face for every die in order, rerolls and explosions too".to_owned(),
                ),
            }
        })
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
        let face = match *self.next(&die)? {
            Face::Number(face) if die.faces().contains(&face) => face,
            // Real dice have `0` for ten, and `00` for a hundred.
            Face::Number(0) if [Die::numbered(10), Die::numbered(100)].contains(&die) => {
                die.sides().into()
            }
            Face::Number(sum) if sum > die.highest() => {
                let fault = NoFace::impossible(die, &Face::Number(sum));
                let hint = format!(
                    "; for dice that are added up, write `sum={sum}`, or `total={sum}` if the modifiers are in it"
                );
                return Err(NoFace { help: fault.help.map(|help| help + hint.as_str()), ..fault });
            }
            ref other => return Err(NoFace::impossible(die, other)),
        };
        self.used += 1;
        Ok(face)
    }

    fn draw_listed(&mut self, die: &ListedDie) -> Result<Face, NoFace> {
        die.find(self.next(die)?).inspect(|_| self.used += 1)
    }
}
