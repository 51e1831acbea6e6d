//! Paths as text.

use std::path::Path;

/// A file's name, without its folder or its ending.
pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}

/// A file's name, without its folder.
pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// In any letter case.
pub(crate) fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

pub(crate) fn is_yaml(path: &Path) -> bool {
    has_ending(path, &["yaml", "yml"])
}

/// The same on every system, each of which reads it.
pub(crate) fn with_slashes(path: &Path) -> String {
    path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/")
}
