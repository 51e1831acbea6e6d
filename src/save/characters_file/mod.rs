//! The characters file that `save` writes and `load` reads.

mod reading;
mod writing;

pub(crate) use reading::read_characters;
pub(crate) use writing::characters_file;

/// The key that marks a file as one that `save` wrote. Its value is the format's version.
pub(super) const MARK: &str = "houserule_characters";
const VERSION: i64 = 1;
