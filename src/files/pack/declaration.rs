//! The file in which a pack says which ruleset to play.

use std::path::{Component, Path, PathBuf};

use super::PackFile;
use crate::files::{Files, file_name, is_clutter};
use crate::problem::{Place, Problem};

/// It holds one line: a path from its own folder, or the name of a built-in ruleset.
pub(crate) const DECLARATION_FILE: &str = "ruleset-in-play.txt";

pub(crate) struct Declaration {
    /// The folder that it is in.
    pub folder: PathBuf,
    pub written: String,
    pub ruleset: PackFile,
}

impl Declaration {
    /// The one in a folder or a zip, or in the only folder that it holds.
    pub fn read(files: &Files, pack: &Path) -> Result<Option<Self>, Problem> {
        let mut inside = files.list(pack);
        inside.retain(|it| !is_clutter(&file_name(it)));
        let folder = match &inside[..] {
            [only] if !files.is_file(only) => only.clone(),
            _ => pack.to_owned(),
        };
        let file = folder.join(DECLARATION_FILE);
        if !files.is_file(&file) {
            return Ok(None);
        }
        let source = files.read_text(&file)?;
        let written = source.text.trim().to_owned();
        let path = folder.join(&written);
        let is_inside =
            Path::new(&written).components().all(|it| matches!(it, Component::Normal(_)));
        let ruleset = match is_inside && files.is_file(&path) {
            true => PackFile::at(files, &path)?,
            false => PackFile::built_in(files, &written).ok_or_else(|| {
                Problem::new("this ruleset is not in the pack, and is not built in")
                    .with_help("write the path of the one to play, or delete this file")
                    .at(Place::token(&source, 0).whole_line())
            })?,
        };
        Ok(Some(Self { folder, written, ruleset }))
    }
}
