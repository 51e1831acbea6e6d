//! Bad input, hostile rulesets and faults.

mod control_characters;
mod diagnostics;
mod encodings;
mod hostile_rulesets;
mod hostile_scripts;
mod paths;
#[cfg(unix)]
mod pauses;
mod properties;
mod spellings;
mod unquoted;
