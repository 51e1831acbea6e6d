//! Markov chains and decision processes, on a plain sparse graph. Nothing here knows of scripts.

mod absorption;
mod backward_pass;
mod components;
mod decisions;
mod elimination;
mod fixpoint;
mod graph;
mod interner;
mod matrix;
mod meter;
mod ordered_graph;
mod process;
#[cfg(test)]
mod tests;
mod transient;
mod visits;

pub(crate) use absorption::{Absorption, absorb, absorption_work};
pub(crate) use components::Components;
pub(crate) use decisions::{DecisionNode, OptimalPolicy, decision_nodes};
pub(crate) use elimination::ENDLESS;
pub(crate) use fixpoint::fixpoint;
pub(crate) use graph::{Edge, NONE, NodeId, NodeKind, SparseGraph};
pub(crate) use interner::{Interner, is_same};
pub(crate) use matrix::{EndsBy, Sink};
pub(crate) use meter::{Cutoff, Meter};
pub(crate) use process::{DecisionProcess, Pinned, Rewards};
pub(crate) use transient::{Destinations, TransientSolver, total_chance};
pub(crate) use visits::{DecisionVisit, visits};
