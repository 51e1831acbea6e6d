//! Builds the graph of the states that an experiment can reach.

mod expansion;
mod growth;
mod overruns;
mod state_space;

pub(crate) use state_space::StateSpace;
