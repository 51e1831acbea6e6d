//! The only way in which the library reads or writes: on the disk, in memory, in a zip, or built in.

mod built_in;
mod declaration;
mod disk;
mod disk_log;
mod edition;
mod generated;
mod handle;
mod log;
mod memory;
mod pack;
mod paths;
mod portable;
mod snapshot;
mod storage;
mod text;
mod zip;
mod zipped;

pub(crate) use built_in::{RULESETS, built_in_names};
pub(crate) use declaration::{DECLARATION_FILE, Declaration};
pub(crate) use edition::{Edition, Reference};
pub use generated::GeneratedFile;
pub(crate) use generated::{Replaces, write_generated};
pub use handle::Files;
pub(crate) use handle::LARGEST_FILE;
pub(crate) use log::{Held, LogFault, Rest};
pub(crate) use pack::PackFile;
pub(crate) use paths::{has_ending, stem, with_slashes};
pub(crate) use portable::{SCHEMA_FILE, escaped, unescaped};
pub(crate) use snapshot::Snapshot;
pub(crate) use storage::{Item, LogStorage};
pub(crate) use text::decode;
pub(crate) use zip::{is_zip, zip};
