//! The file that a game is saved in, one record after another. docs/saved-games.md has its format.

mod folder;
mod format;
mod reading;

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use self::format::Stored;
use super::Saving;
use super::history::{History, Record};
use crate::problem::Problem;
use crate::ruleset::{shown, sync_folder};
use crate::world::{Edit, World};

const HEADING: &str = "houserule game ";
const VERSION: u32 = 1;

/// A game as its file left it.
pub(super) struct Saved {
    pub path: PathBuf,
    pub seed: u64,
    pub history: History,
    pub world: World,
}

/// How much of a file is sound.
#[derive(Default)]
struct Tail {
    length: u64,
    checksum: u32,
    /// Bytes that belong at `length`, and go out with the next write.
    owed: Vec<u8>,
    /// Whether the file may hold more than `length` bytes.
    ragged: bool,
}

pub(super) struct Journal {
    path: PathBuf,
    /// Whether `path` is still the folder that the file will be made in.
    unnamed: bool,
    /// It is locked for as long as it is open.
    file: Option<File>,
    tail: Tail,
}

impl Journal {
    /// Opens and reads the file, and changes nothing on the disk.
    pub fn open(saving: &Saving) -> Result<(Option<Self>, Option<Saved>), Problem> {
        let (path, unnamed) = match saving {
            Saving::Off => return Ok((None, None)),
            Saving::NewIn(folder) => (folder.clone(), true),
            Saving::File(path) => (path.clone(), false),
            Saving::LatestIn(folder) => (folder::latest(folder)?, false),
        };
        if unnamed || !path.exists() {
            return Ok((Some(Self { path, unnamed, file: None, tail: Tail::default() }), None));
        }
        let file = lock(&path)?;
        let (saved, tail) = reading::read(&file, &path)?;
        Ok((Some(Self { path, unnamed, file: Some(file), tail }), saved))
    }

    /// The file, once there is one.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_ref().map(|_| &*self.path)
    }

    /// The file, if it ends in a record that was cut short.
    pub fn torn(&self) -> Option<PathBuf> {
        self.tail.ragged.then(|| self.path.clone())
    }

    /// Starts a new game.
    pub fn begin(&mut self, seed: u64, ruleset: &str, samples: &[Edit]) -> Result<(), Problem> {
        if self.file.is_none() && !self.unnamed {
            let file = lock(&self.path)?;
            // Another process may have started a game here since the file was found missing.
            if file.metadata().is_ok_and(|metadata| metadata.len() > 0) {
                return Err(in_use(&self.path));
            }
            self.file = Some(file);
        }
        self.tail.owed = format!("{HEADING}{VERSION}\n").into_bytes();
        self.owe(&Stored::start(seed, ruleset, samples));
        self.mend()
    }

    /// Returns once the record is on the disk. After an error it is not in the game.
    pub fn append(&mut self, record: &Record) -> Result<(), Problem> {
        let (owed, checksum) = (self.tail.owed.len(), self.tail.checksum);
        self.owe(&Stored::from(record));
        let made = match (&self.file, record) {
            // Reloading alone does not make a game worth a file.
            (None, Record::Adjust(_)) | (Some(_), _) => Ok(()),
            (None, _) => folder::create(&self.path).map(|(path, file)| {
                (self.path, self.unnamed, self.file) = (path, false, Some(file))
            }),
        };
        made.and_then(|()| self.flush()).map_err(|error| {
            self.tail.owed.truncate(owed);
            self.tail.checksum = checksum;
            unwritable(&self.path, &error).with_help(
                "the command has not taken effect; make room or fix the fault, and try again",
            )
        })
    }

    /// Drops a torn record, and writes whatever is owed.
    pub fn mend(&mut self) -> Result<(), Problem> {
        self.flush().map_err(|error| unwritable(&self.path, &error))
    }

    fn owe(&mut self, record: &Stored) {
        let json = record.to_json();
        self.tail.checksum = chain(self.tail.checksum, json.as_bytes());
        self.tail.owed.extend(format!("{:08x} {json}\n", self.tail.checksum).bytes());
    }

    fn flush(&mut self) -> io::Result<()> {
        let (Some(file), tail) = (&mut self.file, &mut self.tail) else {
            return Ok(());
        };
        if tail.ragged {
            file.set_len(tail.length)?;
            tail.ragged = false;
        }
        if tail.owed.is_empty() {
            return Ok(());
        }
        let written =
            file.seek(SeekFrom::Start(tail.length)).and_then(|_| file.write_all(&tail.owed));
        if let Err(error) = written.and_then(|()| file.sync_data()) {
            tail.ragged = file.set_len(tail.length).is_err();
            return Err(error);
        }
        if tail.length == 0 {
            sync_folder(&Path::new(".").join(self.path.with_file_name("")));
        }
        tail.length += std::mem::take(&mut tail.owed).len() as u64;
        Ok(())
    }
}

/// Each checksum continues the one before, so that a lost or moved line shows.
fn chain(previous: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(previous);
    hasher.update(bytes);
    hasher.finalize()
}

fn unwritable(path: &Path, error: &io::Error) -> Problem {
    Problem::new(format!("cannot save the game in {}: {error}", shown(path)))
}

fn lock(path: &Path) -> Result<File, Problem> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Err(Problem::new(format!(
            "cannot save the game in {}: it is not a file",
            shown(path)
        )));
    }
    let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
    let file = opened.map_err(|error| unwritable(path, &error))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::Error(error)) => Err(unwritable(path, &error)),
        Err(TryLockError::WouldBlock) => Err(in_use(path)),
    }
}

fn in_use(path: &Path) -> Problem {
    Problem::new(format!("{} is in use by another houserule", shown(path)))
        .with_help("quit that one first, or play a copy of the file")
}
