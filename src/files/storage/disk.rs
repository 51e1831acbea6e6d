//! Files on the disk.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::disk_log::{DiskLog, sync_folder};
use super::{LogStorage, PathKind, Storage};

/// Longer than the coarsest tick of a disk's clock, which is two seconds on FAT.
const SETTLING: Duration = Duration::from_secs(3);

/// What the disk says of a file or a folder without its being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    length: u64,
    written: SystemTime,
    /// Unlike `written`, no program can set it back. It is there only on Unix, as `inode` is.
    changed: SystemTime,
    inode: u64,
}

impl Stamp {
    /// One that has only just changed has none, since its next save could have the same time.
    fn of(metadata: &Metadata, now: SystemTime) -> Option<Self> {
        let written = metadata.modified().ok()?;
        #[cfg(unix)]
        let (changed, inode) = {
            use std::os::unix::fs::MetadataExt;
            let seconds = Duration::from_secs(metadata.ctime().try_into().ok()?);
            (UNIX_EPOCH.checked_add(seconds)?, metadata.ino())
        };
        #[cfg(not(unix))]
        let (changed, inode) = (written, 0);
        let is_settled = now.duration_since(written.max(changed)).is_ok_and(|age| age > SETTLING);
        is_settled.then_some(Self { length: metadata.len(), written, changed, inode })
    }
}

#[derive(Debug, Default)]
pub(crate) struct DiskStorage;

impl Storage for DiskStorage {
    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        std::path::absolute(path)
    }

    fn real(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    fn item(&self, path: &Path) -> io::Result<PathKind> {
        let metadata = fs::metadata(path)?;
        let written = metadata.modified().ok().and_then(|at| at.duration_since(UNIX_EPOCH).ok());
        Ok(match metadata.file_type() {
            kind if kind.is_dir() => PathKind::Folder,
            kind if kind.is_file() => PathKind::File {
                length: metadata.len(),
                written: written.unwrap_or_default().as_nanos(),
            },
            _ => PathKind::Other,
        })
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        Stamp::of(&fs::metadata(path).ok()?, SystemTime::now())
    }

    fn is_taken(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok()
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }

    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize + 1);
        file.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(path.with_file_name(""))?;
        let written = File::create_new(path)?.write_all(bytes);
        written.inspect_err(|_| drop(fs::remove_file(path)))
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let exists = self.is_taken(path);
        // A link is kept, and what it leads to is replaced.
        let target = if exists { self.real(path)? } else { self.absolute(path)? };
        let folder = target.parent().unwrap_or(&target);
        let mut file = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        file.write_all(bytes)?;
        if exists {
            let permissions = fs::metadata(&target)?.permissions();
            if permissions.readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            file.as_file().set_permissions(permissions)?;
        }
        file.as_file().sync_all()?;
        if exists { file.persist(&target) } else { file.persist_noclobber(&target) }?;
        sync_folder(folder);
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn log(&self, path: PathBuf) -> Box<dyn LogStorage> {
        Box::new(DiskLog::at(path))
    }
}
