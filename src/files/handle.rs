//! The files that a game is handed.

use std::collections::{BTreeSet, VecDeque};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::paths::{file_name, with_slashes};
use super::storage::{
    DiskStorage, LogStorage, MemoryStorage, PathKind, Storage, ZipOverlay, is_clutter, is_zip,
};
use super::text::decode;
use crate::problem::{Problem, Source, did_you_mean};

pub(crate) const LARGEST_FILE: u64 = 2 << 20;

/// Where a game finds and keeps its files: on the disk, which is the default, or in memory.
/// Every copy reaches the same files, and a path may lead into a zip to read from it.
#[derive(Clone, Debug)]
pub struct Files(Arc<dyn Storage>);

impl Default for Files {
    fn default() -> Self {
        Self(Arc::new(ZipOverlay::<DiskStorage>::default()))
    }
}

impl Files {
    /// No files yet, and none that touch the disk. The built-in rulesets are there as ever.
    pub fn in_memory() -> Self {
        Self(Arc::new(ZipOverlay::<MemoryStorage>::default()))
    }

    /// All of a file.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Vec<u8>, Problem> {
        self.read_within(path.as_ref(), u64::MAX)
    }

    /// Makes or replaces a file, and makes its folders.
    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<(), Problem> {
        let (path, contents) = (path.as_ref(), contents.as_ref());
        let written = match self.0.is_taken(path) {
            true => self.0.replace(path, contents),
            false => self.0.create(path, contents),
        };
        written.map_err(|error| self.unwritable(path, &error))
    }

    /// Deletes a file.
    pub fn remove(&self, path: impl AsRef<Path>) -> Result<(), Problem> {
        self.0.remove(path.as_ref()).map_err(|error| self.unwritable(path.as_ref(), &error))
    }

    /// The files and folders in a folder, in order. Each path starts as the folder's does.
    pub fn list(&self, folder: impl AsRef<Path>) -> Vec<PathBuf> {
        let mut paths = self.0.list(folder.as_ref());
        paths.sort();
        paths
    }

    /// Every file in a folder or a zip, however deep, but for those that systems keep for themselves.
    pub(crate) fn below(&self, folder: &Path) -> Result<Vec<PathBuf>, Problem> {
        self.nearest_below(folder, usize::MAX)
    }

    /// The same, among the `most` files and folders that are least deep.
    pub(crate) fn nearest_below(
        &self,
        folder: &Path,
        most: usize,
    ) -> Result<Vec<PathBuf>, Problem> {
        let (mut waiting, mut found) = (VecDeque::from(self.list(folder)), Vec::new());
        let mut seen = BTreeSet::from([Some(self.real(folder)?)]);
        // A zip that cannot be opened lists nothing, and only a look inside it tells why.
        if let Err(error) = self.0.item(&folder.join("any"))
            && error.kind() == ErrorKind::Other
        {
            return Err(self.unreadable(folder, &error));
        }
        for _ in 0..most {
            let Some(path) = waiting.pop_front() else { break };
            match self.is_file(&path) {
                _ if is_clutter(&file_name(&path)) => {}
                true => found.push(path),
                // Links can lead back to a folder that has been seen.
                false if !seen.insert(self.real(&path).ok()) => {}
                false => waiting.extend(self.list(&path)),
            }
        }
        found.sort();
        Ok(found)
    }

    pub(crate) fn is_in_zip(&self, path: &Path) -> bool {
        path.ancestors().skip(1).any(|it| is_zip(it) && self.is_file(it))
    }

    pub(super) fn storage(&self) -> &dyn Storage {
        &*self.0
    }

    pub(crate) fn item(&self, path: &Path) -> Option<PathKind> {
        self.0.item(path).ok()
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        matches!(self.item(path), Some(PathKind::File { .. }))
    }

    pub(crate) fn starts_with(&self, path: &Path, text: &str) -> bool {
        self.0.read(path, text.len() as u64).is_ok_and(|start| start == text.as_bytes())
    }

    pub(crate) fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        self.0.absolute(path)
    }

    pub(super) fn real(&self, path: &Path) -> Result<PathBuf, Problem> {
        self.0.real(path).map_err(|error| self.unreadable(path, &error))
    }

    /// Makes an empty file, unless its path is taken.
    pub(crate) fn claim(&self, path: &Path) -> io::Result<()> {
        self.0.create(path, &[])
    }

    /// For a file that may not exist yet. It stays the same one if the program changes its folder.
    pub(crate) fn log(&self, path: &Path) -> io::Result<Box<dyn LogStorage>> {
        Ok(self.0.log(self.absolute(path)?))
    }

    /// A path from the current folder, where it lies inside it.
    pub(crate) fn shown(&self, path: &Path) -> String {
        let here = self.0.real(Path::new(".")).unwrap_or_default();
        match path.strip_prefix(here).unwrap_or(path) {
            inside if inside.is_relative() => with_slashes(inside),
            outside => outside.display().to_string(),
        }
    }

    /// Reads a file that the user named, which belongs to no pack.
    pub(crate) fn read_text(&self, path: &Path) -> Result<Arc<Source>, Problem> {
        self.read_text_within(path, LARGEST_FILE)
    }

    pub(crate) fn read_text_within(&self, path: &Path, most: u64) -> Result<Arc<Source>, Problem> {
        decode(self.shown(path), &self.read_within(path, most)?)
    }

    pub(super) fn read_within(&self, path: &Path, most: u64) -> Result<Vec<u8>, Problem> {
        let unreadable = |error| self.unreadable(path, &error);
        match self.0.item(path).map_err(unreadable)? {
            PathKind::File { length, .. } if length > most => {
                Err(Problem::new(format!("{} is too large", self.shown(path)))
                    .with_help(format!("a file may be at most {} MiB", most >> 20)))
            }
            PathKind::File { .. } => self.0.read(path, most).map_err(unreadable),
            PathKind::Folder | PathKind::Other => {
                Err(Problem::new(format!("{} is not a file", self.shown(path))))
            }
        }
    }

    fn unreadable(&self, path: &Path, error: &io::Error) -> Problem {
        if error.kind() != ErrorKind::NotFound {
            return Problem::new(format!("cannot read {}: {error}", self.shown(path)));
        }
        let problem = Problem::new(format!("there is no file {}", self.shown(path)));
        let neighbours = self.list(Path::new(".").join(path.with_file_name("")));
        Problem {
            help: did_you_mean(&file_name(path), neighbours.iter().map(|it| file_name(it))),
            ..problem
        }
    }

    /// The error's own text may name a temporary file, so only its kind is told.
    pub(super) fn unwritable(&self, path: &Path, error: &io::Error) -> Problem {
        Problem::new(format!("cannot write {}: {}", self.shown(path), error.kind()))
    }
}
