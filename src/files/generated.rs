//! Files that a command makes. They are written all or none, and never over someone's own work.

use std::path::{Path, PathBuf};

use super::handle::{Files, LARGEST_FILE};
use crate::problem::Problem;

/// A file that a line made: a characters file, a chart, a book, or part of a new pack.
#[derive(Clone, Debug)]
pub struct GeneratedFile {
    pub(crate) path: PathBuf,
    pub(crate) contents: Vec<u8>,
    pub(crate) replaces: Option<Replaces>,
}

/// The files that a generated one may take the place of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Replaces {
    /// Such as "a chart".
    pub what: &'static str,
    /// Given the start of a file, as much as a ruleset's may hold and a byte more.
    pub is_ours: fn(&[u8]) -> bool,
}

impl GeneratedFile {
    /// One that may take the place of no other.
    pub(crate) fn new(path: PathBuf, contents: Vec<u8>) -> Self {
        Self { path, contents, replaces: None }
    }

    /// Its path, as the line gave it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// All that it holds.
    pub fn contents(&self) -> &[u8] {
        &self.contents
    }

    fn check_room(&self, files: &Files) -> Result<(), Problem> {
        let (path, storage) = (&self.path, files.storage());
        let start = || files.is_file(path).then(|| storage.read(path, LARGEST_FILE + 1).ok())?;
        let shown = files.shown(path);
        match self.replaces {
            _ if !storage.is_taken(path) => Ok(()),
            Some(replaces) if start().is_some_and(|start| (replaces.is_ours)(&start)) => Ok(()),
            Some(Replaces { what, .. }) => {
                Err(Problem::new(format!("{shown} exists, and is not {what} that houserule wrote"))
                    .with_help("choose another name, or delete the file yourself"))
            }
            None => Err(Problem::new(format!("{shown} already exists, so nothing was written"))
                .with_help("name a new or empty folder")),
        }
    }
}

pub(crate) fn write_generated(files: &Files, generated: &[GeneratedFile]) -> Result<(), Problem> {
    generated.iter().try_for_each(|file| file.check_room(files))?;
    for (done, GeneratedFile { path, contents, replaces }) in generated.iter().enumerate() {
        let written = match replaces {
            Some(_) => files.storage().replace(path, contents),
            None => files.storage().create(path, contents),
        };
        if let Err(error) = written {
            let created = generated[..done].iter().filter(|file| file.replaces.is_none());
            created.for_each(|file| drop(files.remove(&file.path)));
            return Err(files.unwritable(path, &error));
        }
    }
    Ok(())
}
