//! The places that keep files, which are the disk and memory, and what each must be able to do.

mod disk;
mod disk_log;
mod log;
mod memory;
mod zip;
mod zip_overlay;

use std::fmt::Debug;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub(super) use self::disk::{DiskStorage, Stamp};
pub(crate) use self::log::*;
pub(super) use self::memory::MemoryStorage;
pub(crate) use self::zip::*;
pub(super) use self::zip_overlay::ZipOverlay;

pub(super) trait Storage: Debug + Send + Sync {
    /// The path from the root, whether or not anything is there.
    fn absolute(&self, path: &Path) -> io::Result<PathBuf>;

    /// The one path of something that exists, with no link or `..` in it.
    fn real(&self, path: &Path) -> io::Result<PathBuf>;

    /// What a path leads to, through any links.
    fn item(&self, path: &Path) -> io::Result<PathKind>;

    /// Any later change to a file, or to the names in a folder, gives it another stamp or none.
    fn stamp(&self, _path: &Path) -> Option<Stamp> {
        None
    }

    /// Whether anything has this path, even a link that leads nowhere.
    fn is_taken(&self, path: &Path) -> bool;

    /// The paths in a folder, each starting as the folder's does.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// The first `most` bytes of a file.
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>>;

    /// Makes a file and its folders. It fails if the path is taken, and then leaves nothing.
    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Writes a file in a folder that exists, whole or not at all.
    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    /// For a file that may not exist yet. The path is absolute.
    fn log(&self, path: PathBuf) -> Box<dyn LogStorage>;
}

/// One file that grows, and is kept from other writers once it has been read or stored.
pub(crate) trait LogStorage {
    fn reader(&mut self) -> Result<Box<dyn Read + '_>, LogFault>;

    /// Returns once the file is `text`, if it was as `held` says. After an error it has gained
    /// nothing, and `held` says what it may now be.
    fn store(&mut self, text: &[u8], held: &mut LogState) -> Result<(), LogFault>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PathKind {
    File {
        length: u64,
        /// Greater for a file that was written later.
        written: u128,
    },
    Folder,
    /// A folder in a zip; or a device or a named pipe, which could keep a reader waiting for ever.
    Other,
}
