//! The only way in which the library reads or writes. `storage` holds bytes, `Files` turns its
//! errors into problems, and `pack` keeps a ruleset to its own files.

mod generated;
mod handle;
mod pack;
mod paths;
mod storage;
mod text;

pub use generated::GeneratedFile;
pub(crate) use generated::{Replaces, write_generated};
pub use handle::Files;
pub(crate) use handle::LARGEST_FILE;
pub(crate) use pack::*;
pub(crate) use paths::*;
pub(crate) use storage::*;
pub(crate) use text::decode;
