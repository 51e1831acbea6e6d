//! `book`, `edit`, `lint`, `test` and `new`.

mod book;
mod editing;
mod lint;
mod rule_tests;
mod starter;
mod working_copies;
