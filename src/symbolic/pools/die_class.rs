//! What one die of an open pool may be, given all that is known of it alone.

use std::rc::Rc;

use super::error::PoolError;
use crate::dice::Face;

/// One way for a die to be.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct DieCase {
    /// For each of its class's layers. A die that explodes has several faces.
    pub faces: Vec<Rc<[Face]>>,
    /// What it adds to each fact, with no zeros at the end.
    pub marks: Vec<i64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Precision {
    Exact,
    /// It is one face, or some cards, which has been asked about and may be forgotten.
    Spent,
    /// It shows one of these faces, and the chances are lost.
    Merged,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct DieClass {
    pub term: usize,
    pub layers: Vec<u32>,
    /// With the bits of their chances, which are in proportion, or for cards of their numbers of copies.
    pub cases: Vec<(DieCase, u64)>,
    pub precision: Precision,
}

impl DieClass {
    pub fn position(&self, layer: u32) -> Result<usize, PoolError> {
        self.layers.iter().position(|known| *known == layer).ok_or(PoolError::NeedsEverything)
    }

    pub fn mass(&self) -> f64 {
        self.cases.iter().map(|(_, chance)| f64::from_bits(*chance)).sum()
    }

    /// The one face that it shows in its last layer, whichever case it is.
    pub fn sole_face(&self) -> Option<&Face> {
        let mut shown = self.cases.iter().filter_map(|(case, _)| case.faces.last());
        let first = shown.next()?;
        first.first().filter(|_| first.len() == 1 && shown.all(|other| other == first))
    }
}
