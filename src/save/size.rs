//! How large a characters file may be, in either format.

use crate::files::LARGEST_FILE;
use crate::problem::{Problem, Source};
use crate::ruleset::MOST_CHARACTERS;

const BYTES_PER_CHARACTER: u64 = 2 << 10;
pub(crate) const LARGEST_CHARACTERS_FILE: u64 =
    (BYTES_PER_CHARACTER * MOST_CHARACTERS as u64).next_multiple_of(1 << 20);
const LIMIT: &str = "a file of characters may be 2 MiB, or 2 KiB for each of them";

pub(super) fn fits(bytes: usize, characters: usize) -> bool {
    bytes as u64 <= LARGEST_FILE.max(BYTES_PER_CHARACTER * characters as u64)
}

pub(crate) fn check_size(source: &Source, characters: usize) -> Result<(), Problem> {
    match fits(source.text.len(), characters) {
        true => Ok(()),
        false => Err(Problem::new(format!("{} is too large", source.name())).with_help(LIMIT)),
    }
}

pub(super) fn too_much() -> Problem {
    Problem::new("these characters hold too much for `load` to read back")
        .with_help(format!("{LIMIT}; a saved game has no such limit"))
}

/// How many times the usual number of values a file of this length may hold.
pub(super) fn scale_for(bytes: usize) -> usize {
    bytes.div_ceil(512 << 10).clamp(1, 10)
}
