//! Zips, as Windows and macOS make them.

use std::io::{self, Cursor, Read, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{MemoryStorage, Storage};
use crate::files::{LARGEST_FILE, has_ending};
use crate::spelling::composed;

/// Both as it is, and unpacked.
pub(super) const LARGEST_ZIP: u64 = 32 << 20;
const MOST_FILES: usize = 2_000;
const LONGEST_NAME: usize = 10_000;

pub(crate) fn is_zip(path: &Path) -> bool {
    has_ending(path, &["zip"])
}

/// Whether a file is one that a system or a tool keeps for itself, such as `.DS_Store`.
pub(crate) fn is_clutter(path: &str) -> bool {
    let is_hidden = |name: &str| name.starts_with('.') && !name.trim_matches('.').is_empty();
    path.split('/')
        .any(|name| is_hidden(name) || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name))
}

pub(super) fn too_large() -> io::Error {
    io::Error::other("a zip may hold at most 2,000 files, and 32 MiB")
}

pub(super) fn unpack(bytes: Vec<u8>) -> io::Result<MemoryStorage> {
    let damaged = |error: &dyn ToString| {
        io::Error::other(format!("it is damaged, or is not a plain zip ({})", error.to_string()))
    };
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    let (memory, mut files, mut weight) = (MemoryStorage::default(), 0, 0);
    for position in 0..archive.len() {
        let entry = archive.by_index(position).map_err(|error| damaged(&error))?;
        // macOS writes UTF-8 without saying so, and keeps accents apart from their letters.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.to_owned(),
            Err(_) => entry.name().map_err(|error| damaged(&error))?.into_owned(),
        };
        let name = composed(name.replace('\\', "/"));
        if name.ends_with('/') || is_clutter(&name) {
            continue;
        }
        // A byte past the limit is enough to have the file refused, should anything read it.
        let mut contents = Vec::new();
        entry.take(LARGEST_FILE + 1).read_to_end(&mut contents).map_err(|error| damaged(&error))?;
        (files, weight) = (files + 1, weight + contents.len() as u64);
        if files > MOST_FILES || weight > LARGEST_ZIP || name.len() > LONGEST_NAME {
            return Err(too_large());
        }
        let twice = |_| io::Error::other(format!("it holds {name:.100} twice"));
        memory.create(Path::new(&name), &contents).map_err(twice)?;
    }
    Ok(memory)
}

pub(crate) fn zip<'a>(files: impl IntoIterator<Item = (String, &'a [u8])>) -> io::Result<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in files {
        writer.start_file(path, SimpleFileOptions::default())?;
        writer.write_all(contents)?;
    }
    Ok(writer.finish()?.into_inner())
}
