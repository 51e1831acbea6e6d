//! A pack as plain data, for a program that has no disk.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::files::{
    DECLARATION_FILE, Declaration, Files, PackFile, SCHEMA_FILE, Stack, escaped, stem, unescaped,
    with_slashes, zip,
};
use crate::problem::Problem;
use crate::ruleset::{catalogue, schema};

/// The text of a pack's files. Each path starts at the pack's folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Bundle {
    /// The path of the ruleset to play, or the name of a built-in one. A stack has a line more for each
    /// other ruleset, which starts with `+` if that is on and `-` if it is off.
    pub ruleset: String,
    /// Each file's text, by its path.
    pub files: BTreeMap<String, String>,
}

#[cfg_attr(not(feature = "page"), allow(dead_code))]
impl Bundle {
    /// Reads the pack in a folder or a zip. It gives too the paths that it left out, which are of
    /// files that are not text, are too large, or lie outside the pack.
    pub fn read(files: &Files, path: impl AsRef<Path>) -> Result<(Self, Vec<String>), Problem> {
        let path = path.as_ref();
        let declaration = Declaration::read(files, path)?;
        // Only a pack that `zip` made has escapes in its names.
        let named = |name: String| if declaration.is_some() { unescaped(&name) } else { name };
        let (root, ruleset) = match &declaration {
            Some(Declaration { folder, written, .. }) => {
                (files.absolute(folder).unwrap_or_default(), named(written.join("\n")))
            }
            None => {
                let main = PackFile::at(files, &catalogue::rulesets_in(files, path)?[0])?;
                (main.root().unwrap_or(path).to_owned(), with_slashes(main.within_pack()))
            }
        };
        let (mut texts, mut left_out) = (BTreeMap::new(), Vec::new());
        for file in files.below(&files.absolute(path).unwrap_or_default())? {
            let inner = file.strip_prefix(&root).map(with_slashes).ok();
            if inner.as_deref().is_some_and(|it| [SCHEMA_FILE, DECLARATION_FILE].contains(&it)) {
                continue;
            }
            match (inner.map(named).filter(|it| is_inside(it)), files.read_text(&file)) {
                (Some(inner), Ok(source)) => drop(texts.insert(inner, source.text.clone())),
                (Some(inner), Err(problem)) if is_rule(&inner) => return Err(problem),
                _ => left_out.push(file.file_name().unwrap_or_default().display().to_string()),
            }
        }
        Ok((Self { ruleset, files: texts }, left_out))
    }

    /// A zip of one folder, which is named after the ruleset. It says which ruleset to play, and
    /// every system can unpack it. One that could not be read back whole is refused.
    pub fn zip(&self) -> Result<Vec<u8>, Problem> {
        self.zip_as(&stem(Path::new(&self.names().0)))
    }

    pub(super) fn zip_as(&self, name: &str) -> Result<Vec<u8>, Problem> {
        if let Some(path) = self.files.keys().find(|path| !is_inside(path)) {
            return Err(Problem::new(format!("`{path:.100}` is not a path inside a pack")));
        }
        let folder = escaped(&format!("{name:.40}"));
        let lines = self.in_play()?.written(|file| escaped(&file.path_or_name()));
        let (schema, declaration) = (schema(), lines.join("\n") + "\n");
        let own = self.files.iter().map(|(path, text)| (escaped(path), text));
        let added =
            [(SCHEMA_FILE.to_owned(), &schema), (DECLARATION_FILE.to_owned(), &declaration)];
        let all =
            own.chain(added).map(|(path, text)| (format!("{folder}/{path}"), text.as_bytes()));
        let bytes =
            zip(all).map_err(|error| Problem::new(format!("cannot make the zip: {error}")))?;
        let (trial, name) = (Files::in_memory(), format!("{folder}.zip"));
        trial.write(&name, &bytes)?;
        match Self::read(&trial, &name)?.1.first() {
            Some(file) => Err(Problem::new(format!("{file:.100} would not come back from a zip"))
                .with_help("a pack holds only text, in files of at most 2 MiB")),
            None => Ok(bytes),
        }
    }

    /// The rules to play, among the pack's files in memory.
    pub(super) fn in_play(&self) -> Result<Stack, Problem> {
        let files = Files::in_memory();
        self.write_to(&files, "")?;
        let (first, others) = self.names();
        catalogue::find_all(&files, &first, &others)
    }

    /// The first ruleset, and the others with their signs.
    pub(crate) fn names(&self) -> (String, Vec<String>) {
        match self.ruleset.split_once('\n').filter(|_| !self.files.contains_key(&self.ruleset)) {
            Some((first, others)) => {
                (first.to_owned(), others.lines().map(str::to_owned).collect())
            }
            None => (self.ruleset.clone(), Vec::new()),
        }
    }

    pub(crate) fn write_to(&self, files: &Files, folder: &str) -> Result<(), Problem> {
        self.files.iter().try_for_each(|(path, text)| files.write(format!("{folder}/{path}"), text))
    }
}

/// Whether a path stays inside a pack on every system, and is not hidden.
fn is_inside(path: &str) -> bool {
    path.split('/').all(|name| !name.is_empty() && !name.starts_with('.'))
        && !path.split(['/', '\\']).any(|name| name == "..")
}

fn is_rule(path: &str) -> bool {
    [".yaml", ".yml", ".rhai"].iter().any(|ending| path.to_lowercase().ends_with(ending))
}
