//! Real dice that a player has added up, and called out.

use super::seam::ChanceError;
use crate::dice::{Expression, NoFace, Roll};
use crate::spelling::whole;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Called {
    /// The dice alone.
    Sum(i64),
    /// With every modifier.
    Total(i64),
}

impl Called {
    pub const WORDS: [&str; 2] = ["sum", "total"];

    pub fn read(word: &str, number: i64) -> Option<Self> {
        match word.to_ascii_lowercase().as_str() {
            "sum" => Some(Self::Sum(number)),
            "total" => Some(Self::Total(number)),
            _ => None,
        }
    }

    /// An answer such as `total 14`.
    pub(super) fn in_answer(answer: &str) -> Option<Self> {
        let (word, number) = answer.trim().split_once([' ', '='])?;
        Self::read(word, whole(number.trim_start_matches([' ', '=']))?)
    }

    /// `bonus` is what the script adds to these dice.
    pub(super) fn roll(self, dice: &Expression, bonus: i64) -> Result<Roll, ChanceError> {
        let (sum, what) = match self {
            Self::Sum(sum) => match dice.addend().ok_or_else(|| needs_total(dice))? {
                0 => (sum, format!("{dice} cannot add up to {sum}")),
                addend => (
                    sum.saturating_add(addend),
                    format!("the dice of {dice} cannot add up to {sum}"),
                ),
            },
            Self::Total(total) if bonus == 0 => (total, format!("{dice} cannot total {total}")),
            Self::Total(total) => {
                (total.saturating_sub(bonus), format!("{dice}{bonus:+} cannot total {total}"))
            }
        };
        if !dice.symbols().is_empty() {
            return Err(needs_faces("each die's symbols"));
        }
        Roll::called(dice, sum).ok_or_else(|| {
            let help = "`sum` is the dice alone, and `total` has every modifier in it";
            ChanceError::Faces(NoFace { message: what, help: Some(help.to_owned()) })
        })
    }
}

fn needs_total(dice: &Expression) -> ChanceError {
    ChanceError::Faces(NoFace {
        message: format!("{dice} does more to its dice than add them up"),
        help: Some("give each face with `dice=`, or what it all comes to with `total=`".to_owned()),
    })
}

pub(super) fn needs_faces(what: &str) -> ChanceError {
    ChanceError::Faces(NoFace {
        message: format!("this rule looks at {what}, which a total does not tell"),
        help: Some("give each face, as in `dice=3,4`".to_owned()),
    })
}
