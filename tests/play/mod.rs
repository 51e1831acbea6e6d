//! Playing, authoring and odds.

mod asking;
mod book;
mod cards;
mod characters;
mod charts;
mod compare;
mod completion;
mod dependencies;
mod editing;
mod executors;
mod exports;
mod extends;
mod fields;
mod fitting;
mod fitting_property;
mod generated;
mod groups;
mod history;
mod hooks;
mod imported_tables;
mod in_memory;
#[cfg(unix)]
mod job_control;
mod library;
mod lines;
mod lint;
mod modules;
mod named_games;
mod odds;
mod open_questions;
mod parameters;
mod pools;
mod primitives;
mod problems;
#[cfg(unix)]
mod prompt;
mod reload;
mod rounds;
mod rule_tests;
mod sampling;
mod schema;
mod shorthand;
mod silent_errors;
mod spreadsheets;
mod starter;
mod steps;
mod swaps;
mod sweeps;
#[cfg(unix)]
mod tab_paths;
mod tables;
mod turns;
mod ways_in;
mod widths;
mod wording;
mod writes;
