//! Files in memory. The current folder is the root, and a folder exists while a file is in it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Component, MAIN_SEPARATOR_STR, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{LogFault, LogState, LogStorage, PathKind, Storage};

#[derive(Clone, Debug, Default)]
pub(crate) struct MemoryStorage(Arc<Mutex<FileTree>>);

#[derive(Debug, Default)]
struct FileTree {
    files: BTreeMap<PathBuf, MemoryFile>,
    /// How many writes there have been, which stands in for a clock.
    writes: u128,
    /// The logs that are open.
    locked: BTreeSet<PathBuf>,
}

#[derive(Debug, Default)]
struct MemoryFile {
    bytes: Vec<u8>,
    written: u128,
}

fn from_root(path: &Path) -> PathBuf {
    let mut whole = PathBuf::from(MAIN_SEPARATOR_STR);
    for component in path.components() {
        match component {
            Component::Normal(name) => whole.push(name),
            Component::ParentDir => drop(whole.pop()),
            Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
        }
    }
    whole
}

impl FileTree {
    /// Every file at or below a path.
    fn below<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        let later = self.files.range(path.to_owned()..).map(|(path, _)| path);
        later.take_while(move |file| file.starts_with(path))
    }

    fn item(&self, path: &Path) -> io::Result<PathKind> {
        let is_folder = || path.parent().is_none() || self.below(path).next().is_some();
        match self.files.get(path) {
            Some(file) => {
                Ok(PathKind::File { length: file.bytes.len() as u64, written: file.written })
            }
            None => is_folder().then_some(PathKind::Folder).ok_or(ErrorKind::NotFound.into()),
        }
    }

    /// A file that is about to change, which is made if need be.
    fn writing(&mut self, path: &Path) -> io::Result<&mut MemoryFile> {
        if self.item(path).ok() == Some(PathKind::Folder) {
            return Err(ErrorKind::IsADirectory.into());
        }
        if path.ancestors().skip(1).any(|folder| self.files.contains_key(folder)) {
            return Err(ErrorKind::NotADirectory.into());
        }
        self.writes += 1;
        let file = self.files.entry(path.to_owned()).or_default();
        file.written = self.writes;
        Ok(file)
    }
}

impl MemoryStorage {
    fn tree(&self) -> MutexGuard<'_, FileTree> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for MemoryStorage {
    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(from_root(path))
    }

    fn real(&self, path: &Path) -> io::Result<PathBuf> {
        self.item(path).map(|_| from_root(path))
    }

    fn item(&self, path: &Path) -> io::Result<PathKind> {
        self.tree().item(&from_root(path))
    }

    fn is_taken(&self, path: &Path) -> bool {
        self.item(path).is_ok()
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let (tree, whole) = (self.tree(), from_root(folder));
        let names = tree.below(&whole).filter_map(|file| file.iter().nth(whole.iter().count()));
        let mut paths: Vec<PathBuf> = names.map(|name| folder.join(name)).collect();
        paths.dedup();
        paths
    }

    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let tree = self.tree();
        let bytes = &tree.files.get(&from_root(path)).ok_or(ErrorKind::NotFound)?.bytes;
        Ok(bytes[..most.min(bytes.len() as u64) as usize].to_vec())
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let (mut tree, path) = (self.tree(), from_root(path));
        if tree.item(&path).is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        tree.writing(&path).map(|file| file.bytes = bytes.to_vec())
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.tree().writing(&from_root(path)).map(|file| file.bytes = bytes.to_vec())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.tree().files.remove(&from_root(path)).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn log(&self, path: PathBuf) -> Box<dyn LogStorage> {
        Box::new(MemoryLog { memory: self.clone(), path, is_locked: false, written: None })
    }
}

struct MemoryLog {
    memory: MemoryStorage,
    path: PathBuf,
    is_locked: bool,
    /// When this last wrote the file, so that one which nobody else has touched is not compared.
    written: Option<u128>,
}

impl MemoryLog {
    fn lock(&mut self) -> Result<(), LogFault> {
        if !self.is_locked && !self.memory.tree().locked.insert(self.path.clone()) {
            return Err(LogFault::InUse);
        }
        self.is_locked = true;
        Ok(())
    }
}

impl Drop for MemoryLog {
    fn drop(&mut self) {
        if self.is_locked {
            self.memory.tree().locked.remove(&self.path);
        }
    }
}

impl LogStorage for MemoryLog {
    fn reader(&mut self) -> Result<Box<dyn Read + '_>, LogFault> {
        self.lock()?;
        Ok(Box::new(Cursor::new(self.memory.read(&self.path, u64::MAX)?)))
    }

    fn store(&mut self, text: &[u8], held: &mut LogState) -> Result<(), LogFault> {
        self.lock()?;
        let mut tree = self.memory.tree();
        let kept = match tree.files.get(&self.path) {
            None => 0,
            Some(file) if self.written == Some(file.written) => held.kept,
            Some(file) if held.describes(text, &file.bytes) => held.kept,
            Some(_) => return Err(LogFault::Changed),
        };
        let file = tree.writing(&self.path)?;
        file.bytes.truncate(kept);
        file.bytes.extend(&text[kept..]);
        (self.written, *held) = (Some(file.written), LogState::all_of(text));
        Ok(())
    }
}
