//! Keeps a file equal to a text that grows, whatever else happens to the file meanwhile.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use same_file::Handle;

use super::{LogFault, LogState, LogStorage, LogTail};

pub(super) struct DiskLog {
    path: PathBuf,
    open: Option<Locked>,
}

/// A file that is locked until this is dropped.
struct Locked {
    handle: Handle,
    /// Its length and date, when it was last known to be right.
    stamp: Option<(u64, SystemTime)>,
}

impl Drop for Locked {
    fn drop(&mut self) {
        // A child process that is just starting shares the file, and would keep the lock.
        self.handle.as_file().unlock().ok();
    }
}

impl LogStorage for DiskLog {
    fn reader(&mut self) -> Result<Box<dyn Read + '_>, LogFault> {
        Ok(Box::new(self.open.insert(Locked::lock(&self.path)?).handle.as_file()))
    }

    fn store(&mut self, text: &[u8], held: &mut LogState) -> Result<(), LogFault> {
        let is_new = !self.path.exists();
        if is_new {
            *held = LogState::default();
        }
        let stored = self.find(text, held).and_then(|()| self.write(text, held));
        if stored.is_err() && is_new && self.open.take().is_some() {
            fs::remove_file(&self.path).ok();
        }
        stored
    }
}

impl DiskLog {
    pub fn at(path: PathBuf) -> Self {
        Self { path, open: None }
    }

    /// Makes sure that the open file is the one at the path, and holds what it should.
    fn find(&mut self, text: &[u8], held: &LogState) -> Result<(), LogFault> {
        let kept = &text[..held.kept];
        if self.open.as_ref().is_some_and(|open| open.is_at(&self.path) && open.ends_as(kept)) {
            return Ok(());
        }
        self.open = None;
        let (open, mut found) = (Locked::lock(&self.path)?, Vec::new());
        open.handle.as_file().take(held.length() as u64 + 1).read_to_end(&mut found)?;
        if !held.describes(text, &found) {
            return Err(LogFault::Changed);
        }
        self.open = Some(open);
        Ok(())
    }

    fn write(&mut self, text: &[u8], held: &mut LogState) -> Result<(), LogFault> {
        let folder = self.path.with_file_name("");
        match (&held.rest, &self.open) {
            (LogTail::Torn(rest), Some(open)) => {
                let (mut file, kept) = (open.handle.as_file(), held.kept as u64);
                if !rest.is_empty() {
                    file.set_len(kept)?;
                }
                let more = &text[held.kept..];
                let written = file.seek(SeekFrom::Start(kept)).and_then(|_| file.write_all(more));
                let written = written.and_then(|()| file.sync_data()).map_err(LogFault::from);
                // A sync tool may have put its copy in place just now.
                let in_place = || open.is_at(&self.path).then_some(()).ok_or(LogFault::Changed);
                if let Err(fault) = written.and_then(|()| in_place()) {
                    file.set_len(kept).ok();
                    held.rest = LogTail::Torn(more.to_vec());
                    return Err(fault);
                }
            }
            _ => {
                let target = fs::canonicalize(&self.path)?;
                let mut draft = tempfile::NamedTempFile::new_in(target.with_file_name(""))?;
                draft.write_all(text)?;
                draft.as_file().set_permissions(fs::metadata(&target)?.permissions())?;
                draft.as_file().sync_all()?;
                self.open = None;
                draft.persist(&target).map_err(|failure| failure.error)?;
                self.open = Locked::lock(&self.path).ok();
            }
        }
        if held.kept == 0 {
            sync_folder(&folder);
        }
        *held = LogState::all_of(text);
        self.open.iter_mut().for_each(|open| open.stamp = open.stamp_now());
        Ok(())
    }
}

impl Locked {
    fn lock(path: &Path) -> Result<Self, LogFault> {
        // Opening a named pipe would wait for ever.
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return Err(io::Error::other("it is not a file").into());
        }
        let file = exclusive(File::options().read(true).write(true).create(true), path)?;
        Ok(Self { handle: Handle::from_file(file)?, stamp: None })
    }

    fn stamp_now(&self) -> Option<(u64, SystemTime)> {
        let metadata = self.handle.as_file().metadata().ok()?;
        Some((metadata.len(), metadata.modified().ok()?))
    }

    fn is_at(&self, path: &Path) -> bool {
        path.is_file() && Handle::from_path(path).is_ok_and(|named| named == self.handle)
    }

    /// Whether nobody else has written to it. Dates are coarse, so the last line is read too: its
    /// checksum covers all those before it.
    fn ends_as(&self, text: &[u8]) -> bool {
        let line = text.split_inclusive(|byte| *byte == b'\n').next_back().unwrap_or_default();
        let (mut file, mut found) = (self.handle.as_file(), vec![0; line.len()]);
        self.stamp.is_some_and(|stamp| Some(stamp) == self.stamp_now())
            && file.seek(SeekFrom::Start((text.len() - line.len()) as u64)).is_ok()
            && file.read_exact(&mut found).is_ok()
            && found == line
    }
}

/// Makes a new name durable, on the systems that let a folder be synced.
pub(super) fn sync_folder(folder: &Path) {
    fs::File::open(folder).and_then(|folder| folder.sync_all()).ok();
}

/// A lock on Windows would stop others from even copying the file, so it only denies them writing.
#[cfg(windows)]
fn exclusive(options: &mut fs::OpenOptions, path: &Path) -> Result<File, LogFault> {
    use std::os::windows::fs::OpenOptionsExt;

    const SHARE_READ_AND_DELETE: u32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let file = options.share_mode(SHARE_READ_AND_DELETE).open(path);
    if file.as_ref().is_err_and(|error| error.raw_os_error() == Some(SHARING_VIOLATION)) {
        check_lock(Err(TryLockError::WouldBlock))?;
    }
    Ok(file?)
}

#[cfg(not(windows))]
fn exclusive(options: &mut fs::OpenOptions, path: &Path) -> Result<File, LogFault> {
    let file = options.open(path)?;
    check_lock(file.try_lock()).map(|()| file)
}

/// Some network drives have no locks. A rival's write is still noticed there, before the next.
fn check_lock(attempt: Result<(), TryLockError>) -> Result<(), LogFault> {
    match attempt {
        Err(TryLockError::WouldBlock) => Err(LogFault::InUse),
        Ok(()) | Err(TryLockError::Error(_)) => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_lock_that_another_holds_stops_a_save() {
        let no_locks = TryLockError::Error(io::Error::other("No locks available"));
        assert!(check_lock(Err(no_locks)).is_ok());
        assert!(matches!(check_lock(Err(TryLockError::WouldBlock)), Err(LogFault::InUse)));
    }
}
