//! Pools and hands: dice or cards that come all at once, and are asked about as often as is wanted.
//!
//! What odds know of one is a number of dice of each class, and some facts: sums that run across
//! classes. Faces that have had their turn are merged together, so that a loop over faces has few states.

pub(super) mod die_class;
pub(super) mod die_classes;
pub(super) mod error;
mod joint;
pub(super) mod knowledge;
pub(super) mod model;
mod ranks;
mod rerolls;
pub(super) mod source;
mod sums;

pub(super) use error::PoolError;
pub(crate) use knowledge::KnowledgeId;
pub(crate) use model::PoolTransition;
pub(super) use model::{OperationId, PoolModel, PoolOperation};
pub(super) use source::PoolSource;
