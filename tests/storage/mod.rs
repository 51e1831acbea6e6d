//! What is loaded is read as it was meant, and what is saved comes back whole.

mod crowds;
mod loading;
mod releases;
mod round_trips;
mod sweeps;
mod tables;
