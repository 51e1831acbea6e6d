//! The roll in which every die shows 1.

use super::{FaceSource, NoFace};
use crate::dice::{Die, Face, ListedDie};

/// Shows 1 on every die, and counts the rolls that those dice could have made.
#[derive(Default)]
pub(in crate::dice) struct Ones {
    rolls: Option<f64>,
}

impl Ones {
    /// That of the dice so far all showing 1, unless there have been none.
    pub fn chance(&self) -> Option<f64> {
        Some(1.0 / self.rolls?)
    }
}

impl FaceSource for Ones {
    fn draw(&mut self, die: Die) -> Result<i64, NoFace> {
        *self.rolls.get_or_insert(1.0) *= f64::from(die.sides());
        Ok(1)
    }

    fn draw_listed(&mut self, die: &ListedDie) -> Result<Face, NoFace> {
        let ones = die.values().filter(|value| *value == 1).count();
        *self.rolls.get_or_insert(1.0) *= die.sides().len() as f64 / ones as f64;
        (ones > 0).then_some(Face::Number(1)).ok_or(NoFace { message: String::new(), help: None })
    }
}
