//! A test's own files.

use std::path::{Path, PathBuf};

use houserule::Files;
use tempfile::TempDir;

pub struct Folder {
    pub files: Files,
    /// `None` in memory.
    disk: Option<TempDir>,
}

/// A path in the project.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Folder {
    /// An empty folder on the disk, which is also the program's home.
    pub fn new() -> Self {
        Self { files: Files::default(), disk: Some(TempDir::new().unwrap()) }
    }

    pub fn in_memory() -> Self {
        Self { files: Files::in_memory(), disk: None }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.disk.as_ref().map_or(name.into(), |disk| disk.path().join(name))
    }

    #[track_caller]
    pub(super) fn on_disk(&self) -> &Path {
        self.disk.as_ref().expect("the real program needs a folder on the disk").path()
    }

    /// Writes a file in place, as an editor might, making its folders.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        match self.disk.is_some() && path.exists() {
            true => std::fs::write(path, contents).unwrap(),
            false => self.files.write(path, contents).unwrap(),
        }
        self
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        String::from_utf8(self.files.read(self.path(name)).unwrap()).unwrap()
    }

    /// With the files of a folder in the project.
    pub fn with_copy_of(self, folder: &str) -> Self {
        for entry in std::fs::read_dir(project(folder)).unwrap().map(Result::unwrap) {
            if entry.path().is_file() {
                self.write(
                    entry.file_name().to_str().unwrap(),
                    std::fs::read(entry.path()).unwrap(),
                );
            }
        }
        self
    }

    /// Changes some text in a file.
    #[track_caller]
    pub fn edit(&self, name: &str, from: &str, to: &str) {
        let text = self.read(name);
        assert!(text.contains(from), "{name} lacks {from}");
        self.write(name, text.replacen(from, to, 1));
    }
}
