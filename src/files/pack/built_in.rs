//! The rulesets and scripts that are part of the program.

use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::files::stem;

pub(crate) const RULESETS: &str = "rulesets";

static FOLDERS: [(&str, Dir); 2] = [
    (RULESETS, include_dir!("$CARGO_MANIFEST_DIR/rulesets")),
    ("scripts", include_dir!("$CARGO_MANIFEST_DIR/scripts")),
];

pub(crate) fn built_in_names() -> impl Iterator<Item = String> {
    FOLDERS[0].1.files().map(|file| stem(file.path()))
}

pub(super) fn built_in_file(path: &Path) -> Option<&'static [u8]> {
    FOLDERS
        .iter()
        .find_map(|(name, folder)| Some(folder.get_file(path.strip_prefix(name).ok()?)?.contents()))
}
