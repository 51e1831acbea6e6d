//! The files that one load read, to tell later whether any has changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use super::PackFile;
use crate::files::storage::Stamp;
use crate::files::{PathKind, decode};
use crate::problem::{Problem, Source};

/// What all of a ruleset's files may weigh together.
const LARGEST_PACK: usize = 4 << 20;

#[derive(Debug, Default)]
pub(crate) struct FileSnapshot {
    files: IndexMap<PackFile, Seen<Vec<u8>>>,
    /// The YAML files that each folder had in it.
    listings: IndexMap<PackFile, Seen<Vec<PackFile>>>,
    weight: usize,
}

/// What was in a file or a folder.
#[derive(Debug)]
struct Seen<T> {
    /// `None` for one that could not be read, whose arrival is a change too.
    contents: Option<T>,
    /// From when it was last found to be the same. While that holds, it is not read again.
    stamp: Option<Stamp>,
}

impl<T: Clone + PartialEq> Seen<T> {
    fn new(read: &Result<T, Problem>) -> Self {
        Self { contents: read.as_ref().ok().cloned(), stamp: None }
    }

    fn differs(&mut self, file: &PackFile, read: fn(&PackFile) -> Result<T, Problem>) -> bool {
        let stamp = file.stamp();
        if file.is_built_in() || stamp.is_some() && stamp == self.stamp {
            return false;
        }
        let differs = read(file).ok() != self.contents;
        self.stamp = stamp.filter(|_| !differs && self.contents.is_some());
        differs
    }
}

impl FileSnapshot {
    pub fn read(&mut self, file: &PackFile) -> Result<Arc<Source>, Problem> {
        if self.weight > LARGEST_PACK {
            return Err(Problem::new("this ruleset's files are too large together")
                .with_help("a ruleset and its scripts may be at most 4 MiB in all"));
        }
        let bytes = file.bytes();
        self.weight += bytes.as_ref().map_or(0, Vec::len);
        self.files.insert(file.clone(), Seen::new(&bytes));
        decode(file.shown(), &bytes?)
    }

    /// Those in a folder. It is a change when one comes or goes.
    pub fn yaml_files(&mut self, folder: &PackFile) -> Result<Vec<PackFile>, Problem> {
        let files = folder.yaml_files();
        self.listings.insert(folder.clone(), Seen::new(&files));
        files
    }

    /// A file's text, for comparing with another's. However often it is asked for, it is read once.
    pub fn text(&mut self, file: &PackFile) -> Option<String> {
        let source = match self.files.get(file) {
            Some(seen) => decode(String::new(), seen.contents.as_ref()?),
            None => self.read(file),
        };
        Some(source.ok()?.text.clone())
    }

    /// The files that now differ, and the folders that now have others in them.
    pub fn changed(&mut self) -> Vec<&PackFile> {
        let files = (self.files.iter_mut())
            .filter_map(|(file, seen)| seen.differs(file, PackFile::bytes).then_some(file));
        let folders = (self.listings.iter_mut())
            .filter_map(|(it, seen)| seen.differs(it, PackFile::yaml_files).then_some(it));
        files.chain(folders).collect()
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
        // A folder of items stands for all of its files.
        let is_apart = |file: &&PackFile| {
            let parent = file.within_pack().parent();
            !self
                .listings
                .keys()
                .any(|it| parent == Some(it.within_pack()) && it.root() == file.root())
        };
        let all = self.files().filter(is_apart).chain(self.listings.keys());
        let mut folders: Vec<PathBuf> = all.filter_map(folder).collect();
        folders.sort();
        folders.dedup();
        folders
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs::{self, File};
    use std::time::Duration;

    use super::*;
    use crate::files::Files;

    #[test]
    fn a_save_is_seen_though_it_keeps_the_length_and_the_date_of_a_file_that_had_settled() {
        let folder = tempfile::tempdir().unwrap();
        let (items, mut snapshot) = (folder.path().join("items"), FileSnapshot::default());
        let (files, path) = (Files::default(), items.join("rope.yaml"));
        files.write(&path, "uses: 1").unwrap();
        let listed = snapshot.yaml_files(&PackFile::at(&files, &items).unwrap()).unwrap();
        snapshot.read(&listed[0]).unwrap();
        assert_eq!(listed[0].stamp(), None);
        while listed[0].stamp().is_none() {
            std::thread::sleep(Duration::from_millis(100));
        }
        assert!(snapshot.changed().is_empty());

        let date = fs::metadata(&path).unwrap().modified().unwrap();
        fs::write(&path, "uses: 2").unwrap();
        File::open(&path).unwrap().set_modified(date).unwrap();
        assert_eq!(snapshot.changed(), [&listed[0]]);
        files.write(items.join("torch.yaml"), "{}").unwrap();
        assert_eq!(snapshot.changed().len(), 2);
    }
}
