//! The files that one load read, to tell later whether any has changed.

use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;

use super::files::{PackFile, decode};
use crate::problem::{Problem, Source};

/// What all of a ruleset's files may weigh together.
const LARGEST_PACK: usize = 4 << 20;

/// Contents are compared, not times: two saves can share a timestamp.
#[derive(Debug, Default)]
pub(crate) struct Snapshot {
    /// `None` for a file that could not be read, whose arrival is a change too.
    files: IndexMap<PackFile, Option<Vec<u8>>>,
    weight: usize,
}

impl Snapshot {
    pub fn read(&mut self, file: &PackFile) -> Result<Arc<Source>, Problem> {
        if self.weight > LARGEST_PACK {
            return Err(Problem::new("this ruleset's files are too large together")
                .with_help("a ruleset and its scripts may be at most 4 MiB in all"));
        }
        let bytes = file.bytes();
        self.weight += bytes.as_ref().map_or(0, Vec::len);
        self.files.insert(file.clone(), bytes.as_ref().ok().cloned());
        decode(file.shown(), &bytes?)
    }

    /// The files on disk that now differ.
    pub fn changed(&self) -> Vec<&PackFile> {
        let differs = |(file, bytes): &(&PackFile, &Option<Vec<u8>>)| {
            file.disk_path().is_some() && file.bytes().ok() != **bytes
        };
        self.files.iter().filter(differs).map(|(file, _)| file).collect()
    }

    pub fn files(&self) -> impl Iterator<Item = &PackFile> {
        self.files.keys()
    }

    /// The folders in which a save could matter.
    pub fn folders(&self) -> Vec<PathBuf> {
        let paths = self.files().filter_map(PackFile::disk_path);
        let real = paths.map(|path| path.canonicalize().unwrap_or(path));
        let mut folders: Vec<PathBuf> = real
            .filter_map(|path| Some(path.ancestors().find(|path| path.is_dir())?.to_owned()))
            .collect();
        folders.sort();
        folders.dedup();
        folders
    }
}
