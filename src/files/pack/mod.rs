//! The files of one ruleset, on any storage or built in.

mod built_in;
mod declaration;
mod edition;
mod file;
mod portable;
mod snapshot;
mod stack;

pub(crate) use built_in::*;
pub(crate) use declaration::*;
pub(crate) use edition::*;
pub(crate) use file::PackFile;
pub(crate) use portable::*;
pub(crate) use snapshot::FileSnapshot;
pub(crate) use stack::*;
