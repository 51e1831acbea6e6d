//! The folder of games that the prompt saves to by default, and finding games elsewhere.

use std::io;
use std::path::{Path, PathBuf};

use super::reading;
use super::text::{HEADING, Saved};
use crate::files::{Files, PathKind};
use crate::problem::Problem;

const EXTENSION: &str = "houserule";
const LONGEST_NAME: usize = 64;
/// How many of a folder's files are looked into, to see whether they are games.
const MOST_TRIED: usize = 2_000;

/// A file that starts as a saved game does.
pub(crate) struct GameFile {
    pub path: PathBuf,
    /// In nanoseconds since 1970, on a disk.
    pub written: u128,
}

impl GameFile {
    pub fn at(files: &Files, path: PathBuf) -> Option<Self> {
        let PathKind::File { length: 1.., written } = files.item(&path)? else { return None };
        (has_extension(&path) || files.starts_with(&path, HEADING))
            .then_some(Self { path, written })
    }

    pub fn all_in(files: &Files, folder: &Path) -> Vec<Self> {
        let (named, others): (Vec<_>, Vec<_>) =
            files.list(folder).into_iter().partition(|path| has_extension(path));
        let paths = named.into_iter().chain(others.into_iter().take(MOST_TRIED));
        paths.filter_map(|path| Self::at(files, path)).collect()
    }

    /// What `--game` finds it by.
    pub fn name(&self) -> String {
        let name =
            if has_extension(&self.path) { self.path.file_stem() } else { self.path.file_name() };
        name.unwrap_or_default().display().to_string()
    }

    /// Takes no lock, and changes nothing.
    pub fn read(&self, files: &Files) -> Result<Option<Saved>, Problem> {
        Ok(reading::read(&files.read(&self.path)?[..], &files.shown(&self.path), &|_| None)?.saved)
    }
}

fn has_extension(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == EXTENSION)
}

fn number_of(path: &Path) -> Option<u64> {
    path.file_stem()?.to_str()?.strip_prefix("game-")?.parse().ok().filter(|_| has_extension(path))
}

pub(super) fn latest(files: &Files, folder: &Path) -> Result<PathBuf, Problem> {
    let games = GameFile::all_in(files, folder).into_iter().filter(|it| has_extension(&it.path));
    games.max_by_key(|it| (it.written, number_of(&it.path))).map(|it| it.path).ok_or_else(|| {
        Problem::new(format!("there is no game to resume in {}", folder.display()))
            .with_help("the prompt saves each game there; open any other with `--game FILE`")
    })
}

pub(super) fn named(folder: &Path, name: &str) -> Result<PathBuf, Problem> {
    let is_plain = |letter: char| letter.is_alphanumeric() || " _-'&,".contains(letter);
    if !name.starts_with(char::is_alphanumeric)
        || !name.chars().all(is_plain)
        || name.chars().count() > LONGEST_NAME
    {
        return Err(Problem::new(format!("a game cannot be called `{name:.70}`"))
            .with_help("use up to 64 letters, digits, spaces and hyphens"));
    }
    Ok(folder.join(format!("{}.{EXTENSION}", name.trim_end())))
}

/// Makes the next numbered file.
pub(super) fn create(files: &Files, folder: &Path) -> io::Result<PathBuf> {
    let mut number =
        files.list(folder).iter().filter_map(|path| number_of(path)).max().unwrap_or(0);
    loop {
        number = number.wrapping_add(1);
        let path = folder.join(format!("game-{number}.{EXTENSION}"));
        match files.claim(&path) {
            Err(error)
                if error.kind() == io::ErrorKind::AlreadyExists
                    && files.item(folder) == Some(PathKind::Folder) => {}
            created => return created.map(|()| path),
        }
    }
}
