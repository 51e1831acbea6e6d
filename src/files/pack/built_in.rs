//! The rulesets and scripts that are part of the program.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::files::{is_yaml, stem};

pub(crate) const RULESETS: &str = "rulesets";

static FOLDERS: [(&str, Dir); 2] = [
    (RULESETS, include_dir!("$CARGO_MANIFEST_DIR/rulesets")),
    ("scripts", include_dir!("$CARGO_MANIFEST_DIR/scripts")),
];

pub(crate) fn built_in_names() -> impl Iterator<Item = String> {
    FOLDERS[0].1.files().map(|file| file.path()).filter(|path| is_yaml(path)).map(stem)
}

pub(super) fn built_in_file(path: &Path) -> Option<&'static [u8]> {
    FOLDERS
        .iter()
        .find_map(|(name, folder)| Some(folder.get_file(path.strip_prefix(name).ok()?)?.contents()))
}

/// The files in a folder. Each path starts as the folder's does.
pub(super) fn built_in_files(path: &Path) -> Vec<PathBuf> {
    let inside = |(name, top): &(&str, Dir<'static>)| {
        let inner = path.strip_prefix(name).ok()?;
        let folder = if inner.as_os_str().is_empty() { top } else { top.get_dir(inner)? };
        Some(folder.files().map(|file| Path::new(name).join(file.path())).collect())
    };
    FOLDERS.iter().find_map(inside).unwrap_or_default()
}
