//! A saved game opens as it was left, whatever has happened to its file.

mod damage;
mod faults;
mod game_file;
mod in_memory;
mod migration;
mod named_games;
mod releases;
mod replay;
mod samples;
mod saved_games;
mod whole_table;
