//! Bad input, hostile rulesets and faults.

mod characters_file;
mod control_characters;
mod damage;
mod diagnostics;
mod encodings;
mod faults;
mod game_file;
mod hostile_rulesets;
mod hostile_scripts;
mod migration;
mod paths;
#[cfg(unix)]
mod pauses;
mod properties;
mod replay;
mod samples;
mod saved_games;
mod spellings;
mod unquoted;
mod whole_table;
