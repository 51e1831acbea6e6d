//! What can be asked of a pool.

use crate::dice::{End, Face, Measure, Pick};

/// A throw as it lay after one of its rerolls, and perhaps only the dice with one label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OpenPool {
    pub throw: usize,
    /// The first throw is layer 0, and each reroll lays another over it.
    pub layer: u32,
    pub part: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PoolQuestion {
    Measure(Measure),
    /// So many faces from one end, starting at that end.
    Ranked(End, usize),
}

/// The answer to a question about a pool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Showing {
    Number(i64),
    Faces(Vec<Face>),
}

/// The dice to throw again.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rethrow {
    pub pick: Pick,
    pub part: Option<usize>,
}

impl Showing {
    pub fn number(&self) -> i64 {
        if let Self::Number(number) = self { *number } else { 0 }
    }

    pub fn faces(self) -> Vec<Face> {
        if let Self::Faces(faces) = self { faces } else { Vec::new() }
    }

    /// How far it is from another answer to the same question.
    pub fn distance(&self, other: &Self) -> u64 {
        match (self, other) {
            (Self::Number(own), Self::Number(other)) => own.abs_diff(*other),
            (Self::Faces(own), Self::Faces(other)) => {
                let gap = |(own, other): (&Face, &Face)| {
                    own.number()
                        .unwrap_or(0)
                        .abs_diff(other.number().unwrap_or(0))
                        .max((own != other).into())
                };
                own.iter().zip(other).map(gap).sum::<u64>()
                    + 100 * own.len().abs_diff(other.len()) as u64
            }
            _ => u64::MAX,
        }
    }
}
