//! Chance for odds. It has no real faces, and answers each question in every way that it can go.

mod abstraction;
mod cards;
mod chance;
mod decisions;
mod dice;
mod distribution_cache;
mod face_partition;
mod fork;
mod hands;
mod pool_requests;
mod pools;
mod revealing;
mod throw;

pub(crate) use abstraction::Abstraction;
pub(crate) use chance::{Constraint, Knowledge, Retracing, SymbolicChance, Trail, Waiting};
pub(crate) use decisions::ActionSet;
pub(crate) use distribution_cache::DistributionCache;
pub(crate) use fork::{Fork, ForkKind};
pub(crate) use pool_requests::PoolRequest;
pub(crate) use pools::{KnowledgeId, PoolTransition};
pub(crate) use throw::SymbolicThrow;
