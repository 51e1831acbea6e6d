//! Writes a file whole or not at all, and never over someone's own work.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::files::shown;
use crate::problem::Problem;

/// `is_ours` says whether the file already at `path` is `what` houserule itself wrote.
pub(crate) fn replace_file(
    path: &Path,
    text: &str,
    what: &str,
    is_ours: impl FnOnce() -> bool,
) -> Result<(), Problem> {
    let exists = fs::symlink_metadata(path).is_ok();
    if exists && !is_ours() {
        let message = format!("{} exists, and is not {what} that houserule wrote", shown(path));
        return Err(
            Problem::new(message).with_help("choose another name, or delete the file yourself")
        );
    }
    write(path, text, exists).map_err(|error| {
        // The error's own text may name the temporary file.
        Problem::new(format!("cannot write {}: {}", shown(path), error.kind()))
    })
}

fn write(path: &Path, text: &str, exists: bool) -> io::Result<()> {
    // A link is kept, and what it leads to is replaced.
    let target = if exists { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let folder = target.parent().unwrap_or(&target);
    let create = |temporary: &Path| fs::File::create_new(temporary);
    let mut file = tempfile::Builder::new().make_in(folder, create)?;
    file.write_all(text.as_bytes())?;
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

/// Makes a new name durable, on the systems that let a folder be synced.
pub(crate) fn sync_folder(folder: &Path) {
    fs::File::open(folder).and_then(|folder| folder.sync_all()).ok();
}
