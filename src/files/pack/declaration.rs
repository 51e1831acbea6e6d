//! The file in which a pack says which rulesets to play.

use std::path::{Component, Path, PathBuf};

use super::{Member, PackFile, Stack, split_sign};
use crate::files::{Files, file_name, is_clutter};
use crate::problem::{Place, Problem};

/// Its first line is a path from its own folder, or the name of a built-in ruleset. Each later line
/// is another, after `+` or `-`.
pub(crate) const DECLARATION_FILE: &str = "ruleset-in-play.txt";
const MOST_LINES: usize = 200;

pub(crate) struct Declaration {
    /// The folder that it is in.
    pub folder: PathBuf,
    /// Its lines, of which there is at least one.
    pub written: Vec<String>,
    pub stack: Stack,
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
        let missing = |line: usize| {
            Problem::new("this ruleset is not in the pack, and is not built in")
                .with_help("write the path of the one to play, or delete this file")
                .at(Place::at_column(&source, line, 1).whole_line())
        };
        let (mut written, mut members) = (Vec::new(), Vec::new());
        let lines = (1..).zip(source.text.lines().map(str::trim));
        for (number, line) in lines.filter(|(_, line)| !line.is_empty()) {
            if members.len() == MOST_LINES {
                return Err(Problem::new(format!("{} names too many rulesets", source.name())));
            }
            let (sign, name) = if members.is_empty() { (None, line) } else { split_sign(line) };
            let path = folder.join(name);
            let is_inside =
                Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
            let file = match is_inside && files.is_file(&path) {
                true => PackFile::at(files, &path)?,
                false => PackFile::built_in(files, name).ok_or_else(|| missing(number))?,
            };
            members.push(Member { file, is_on: sign != Some(false) });
            written.push(line.to_owned());
        }
        Ok(Some(Self { folder, written, stack: Stack::of(members).ok_or_else(|| missing(1))? }))
    }
}
