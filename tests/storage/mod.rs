//! What is loaded is read as it was meant, and what is saved comes back whole.

mod characters_file;
mod crowds;
mod journal;
mod loading;
mod round_trips;
mod spreadsheets;
mod sweeps;
mod tables;
