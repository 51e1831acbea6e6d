//! Builds the graph of the states that an experiment can reach.

mod census;
mod expansion;
mod growth;
mod hotspot;
mod overruns;
mod routes;
mod state_space;
mod traffic;

pub(crate) use state_space::StateSpace;
