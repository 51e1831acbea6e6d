//! What can stop a question about an open pool from being weighed.

use crate::dice::{Face, OddsError};

/// Why a question about a pool has no answer yet.
#[derive(Debug)]
pub(in crate::symbolic) enum PoolError {
    Odds(OddsError),
    /// It needs to know how many dice show each of these faces, which was forgotten.
    NeedsFaces(Vec<Face>),
    /// It needs something else that was forgotten.
    NeedsEverything,
}

impl From<OddsError> for PoolError {
    fn from(error: OddsError) -> Self {
        Self::Odds(error)
    }
}
