//! A pack as plain data, for a program that has no disk.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::starter::SCHEMA_FILE;
use crate::files::{Files, PackFile, stem, with_slashes, zip};
use crate::problem::Problem;
use crate::ruleset::{catalogue, schema};

/// The text of a pack's files. Each path starts at the pack's folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bundle {
    /// The path of the ruleset to play.
    pub ruleset: String,
    /// Each file's text, by its path.
    pub files: BTreeMap<String, String>,
}

impl Bundle {
    /// Reads the pack in a folder or a zip. It gives too the paths that it left out, which are of
    /// files that are not text, are too large, or lie outside the pack.
    pub fn read(files: &Files, path: impl AsRef<Path>) -> Result<(Self, Vec<String>), Problem> {
        let path = path.as_ref();
        let main = PackFile::at(files, &catalogue::rulesets_in(files, path)?[0])?;
        let root = main.root().unwrap_or(path);
        let ruleset = with_slashes(main.within_pack());
        let (mut texts, mut left_out) = (BTreeMap::new(), Vec::new());
        for file in files.below(&files.absolute(path).unwrap_or_default())? {
            let inner = file.strip_prefix(root).map(with_slashes);
            match (inner, files.read_text(&file)) {
                (Ok(inner), _) if inner == SCHEMA_FILE => {}
                (Ok(inner), Ok(source)) => drop(texts.insert(inner, source.text.clone())),
                (Ok(inner), Err(problem)) if is_rule(&inner) => return Err(problem),
                _ => left_out.push(file.file_name().unwrap_or_default().display().to_string()),
            }
        }
        Ok((Self { ruleset, files: texts }, left_out))
    }

    /// A zip of one folder, which is named after the ruleset.
    pub fn zip(&self) -> Result<Vec<u8>, Problem> {
        let (folder, mut files) = (stem(Path::new(&self.ruleset)), self.files.clone());
        let is_plain =
            |name: &str| !name.trim_matches('.').is_empty() && !name.contains(['\\', ':']);
        if let Some(path) = files.keys().chain([&folder]).find(|it| !it.split('/').all(is_plain)) {
            return Err(Problem::new(format!("`{path:.100}` is not a path inside a pack")));
        }
        files.entry(SCHEMA_FILE.to_owned()).or_insert_with(schema);
        zip(files.iter().map(|(path, text)| (format!("{folder}/{path}"), text.as_bytes())))
            .map_err(|error| Problem::new(format!("cannot make the zip: {error}")))
    }
}

fn is_rule(path: &str) -> bool {
    [".yaml", ".yml", ".rhai"].iter().any(|ending| path.to_lowercase().ends_with(ending))
}
