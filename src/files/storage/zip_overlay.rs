//! Lets a path lead into a zip as if it were a folder. Nothing in one can be written.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::{
    LARGEST_ZIP, LogStorage, MemoryStorage, PathKind, Stamp, Storage, is_zip, too_large, unpack,
};

/// Enough for a stack of house rules, and others to compare it with.
const KEPT_OPEN: usize = 8;

#[derive(Debug, Default)]
pub(crate) struct ZipOverlay<S> {
    outer: S,
    open: Mutex<Vec<(PathBuf, PathKind, MemoryStorage)>>,
}

impl<S: Storage> ZipOverlay<S> {
    /// The zip that a path lies inside, and the path from there.
    fn split<'a>(&self, path: &'a Path) -> Option<(&'a Path, &'a Path)> {
        let is_file = |zip: &&Path| matches!(self.outer.item(zip), Ok(PathKind::File { .. }));
        let zip = path.ancestors().skip(1).filter(|it| is_zip(it)).find(is_file)?;
        Some((zip, path.strip_prefix(zip).ok()?))
    }

    fn contents(&self, zip: &Path) -> io::Result<MemoryStorage> {
        let (path, item) = (self.outer.real(zip)?, self.outer.item(zip)?);
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., contents)) = open.iter().find(|it| it.0 == path && it.1 == item) {
            return Ok(contents.clone());
        }
        if matches!(item, PathKind::File { length, .. } if length > LARGEST_ZIP) {
            return Err(too_large());
        }
        let contents = unpack(self.outer.read(zip, LARGEST_ZIP)?)?;
        open.insert(0, (path, item, contents.clone()));
        open.truncate(KEPT_OPEN);
        Ok(contents)
    }
}

impl<S: Storage> Storage for ZipOverlay<S> {
    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        self.outer.absolute(path)
    }

    fn real(&self, path: &Path) -> io::Result<PathBuf> {
        let Some((zip, inner)) = self.split(path) else { return self.outer.real(path) };
        let inner = self.contents(zip)?.real(inner)?;
        Ok(self.outer.real(zip)?.iter().chain(inner.iter().skip(1)).collect())
    }

    fn item(&self, path: &Path) -> io::Result<PathKind> {
        let Some((zip, inner)) = self.split(path) else { return self.outer.item(path) };
        let item = self.contents(zip)?.item(inner)?;
        Ok(if item == PathKind::Folder { PathKind::Other } else { item })
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        self.outer.stamp(self.split(path).map_or(path, |(zip, _)| zip))
    }

    fn is_taken(&self, path: &Path) -> bool {
        self.outer.is_taken(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        // The zip itself counts as a folder, which only a path inside it shows.
        let inside = folder.join("any");
        let Some((zip, inner)) = self.split(&inside) else { return self.outer.list(folder) };
        let paths = self.contents(zip).map(|contents| contents.list(&inner.with_file_name("")));
        paths.unwrap_or_default().into_iter().map(|path| zip.join(path)).collect()
    }

    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        match self.split(path) {
            Some((zip, inner)) => self.contents(zip)?.read(inner, most),
            None => self.outer.read(path, most),
        }
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.outer.create(path, bytes)
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.outer.replace(path, bytes)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.outer.remove(path)
    }

    fn log(&self, path: PathBuf) -> Box<dyn LogStorage> {
        self.outer.log(path)
    }
}
