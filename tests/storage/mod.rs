//! What is loaded is read as it was meant, and what is saved comes back whole.

mod characters_file;
mod crowds;
mod damage;
mod faults;
mod game_file;
mod in_memory;
mod loading;
mod migration;
mod named_games;
mod releases;
mod replay;
mod round_trips;
mod samples;
mod saved_games;
mod spreadsheets;
mod sweeps;
mod tables;
mod whole_table;
