//! What can stop a question about an open pool from being weighed.

use crate::dice::{Face, OddsError};

/// Why a question about a pool has no answer yet.
#[derive(Debug)]
pub(in crate::symbolic) enum Snag {
    Odds(OddsError),
    /// It needs to know how many dice show each of these faces, which was forgotten.
    Faces(Vec<Face>),
    /// It needs something else that was forgotten.
    Everything,
}

impl From<OddsError> for Snag {
    fn from(error: OddsError) -> Self {
        Self::Odds(error)
    }
}
