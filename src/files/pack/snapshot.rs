//! The files that one load read, to tell later whether any has changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use super::PackFile;
use crate::files::{PathKind, decode};
use crate::problem::{Problem, Source};

/// What all of a ruleset's files may weigh together.
const LARGEST_PACK: usize = 4 << 20;

/// Contents are compared, not times: two saves can share a timestamp.
#[derive(Debug, Default)]
pub(crate) struct FileSnapshot {
    /// `None` for a file that could not be read, whose arrival is a change too.
    files: IndexMap<PackFile, Option<Vec<u8>>>,
    /// The YAML files that each folder had in it.
    listings: IndexMap<PackFile, Option<Vec<PackFile>>>,
    weight: usize,
}

impl FileSnapshot {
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

    /// Those in a folder. It is a change when one comes or goes.
    pub fn yaml_files(&mut self, folder: &PackFile) -> Result<Vec<PackFile>, Problem> {
        let files = folder.yaml_files();
        self.listings.insert(folder.clone(), files.as_ref().ok().cloned());
        files
    }

    /// A file's text, for comparing with another's. However often it is asked for, it is read once.
    pub fn text(&mut self, file: &PackFile) -> Option<String> {
        let source = match self.files.get(file) {
            Some(bytes) => decode(String::new(), bytes.as_ref()?),
            None => self.read(file),
        };
        Some(source.ok()?.text.clone())
    }

    /// The files that now differ, and the folders that now have others in them.
    pub fn changed(&self) -> Vec<&PackFile> {
        let differs = |(file, bytes): &(&PackFile, &Option<Vec<u8>>)| {
            !file.is_built_in() && file.bytes().ok() != **bytes
        };
        let folders = self.listings.iter().filter(|(it, files)| it.yaml_files().ok() != **files);
        let files = self.files.iter().filter(differs).map(|(file, _)| file);
        files.chain(folders.map(|(folder, _)| folder)).collect()
    }

    pub fn files(&self) -> impl Iterator<Item = &PackFile> {
        self.files.keys()
    }

    /// The folders in which a save could matter.
    pub fn folders(&self) -> Vec<PathBuf> {
        let folder = |file: &PackFile| {
            let (files, path) = (file.files(), file.full_path()?);
            let real = files.real(&path).unwrap_or(path);
            real.ancestors()
                .find(|path| files.item(path) == Some(PathKind::Folder))
                .map(Path::to_owned)
        };
        let all = self.files().chain(self.listings.keys());
        let mut folders: Vec<PathBuf> = all.filter_map(folder).collect();
        folders.sort();
        folders.dedup();
        folders
    }
}
