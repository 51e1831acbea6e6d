//! Reading rulesets, and laying house rules over them.

mod extends;
mod fields;
mod imported_tables;
mod item_files;
mod patches;
mod schema;
mod secrets;
mod tables;
mod wording;
mod zips;
