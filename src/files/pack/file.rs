//! A ruleset's files, which may name only others in the same pack.

use std::hash::{Hash, Hasher};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::{RULESETS, Reference, built_in_file, built_in_files, escaped};
use crate::files::storage::Stamp;
use crate::files::{
    Files, LARGEST_FILE, file_name, is_clutter, is_yaml, is_zip, stem, with_slashes,
};
use crate::problem::Problem;

/// A file, and the pack that the paths in it must stay inside.
#[derive(Clone, Debug)]
pub(crate) struct PackFile {
    files: Files,
    /// The pack's real folder, or `None` for the built-in pack.
    root: Option<Arc<Path>>,
    /// From the root, with no `..` in it.
    path: PathBuf,
}

impl PartialEq for PackFile {
    fn eq(&self, other: &Self) -> bool {
        self.root == other.root && self.path == other.path
    }
}

impl Eq for PackFile {}

impl Hash for PackFile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.path.hash(state);
    }
}

impl PackFile {
    pub fn at(files: &Files, path: &Path) -> Result<Self, Problem> {
        Ok(Self::at_real(files, &files.real(path)?))
    }

    /// For a path that has no link in it, whether or not the file is still there.
    pub fn at_real(files: &Files, real: &Path) -> Self {
        let mut root = real.parent().unwrap_or(real);
        if root.ends_with(RULESETS) {
            root = root.parent().unwrap_or(root);
        }
        let path = real.strip_prefix(root).unwrap_or(real).to_owned();
        Self { files: files.clone(), root: Some(root.into()), path }
    }

    pub fn built_in(files: &Files, name: &str) -> Option<Self> {
        let path = Path::new(RULESETS).join(format!("{name}.yaml"));
        Some(Self { files: files.clone(), root: None, path }).filter(Self::exists)
    }

    /// The files of the game that it was found for, even if it is built in.
    pub fn files(&self) -> &Files {
        &self.files
    }

    pub fn is_built_in(&self) -> bool {
        self.root.is_none()
    }

    /// The file that `relative` names, when written in this one. In a pack that has been zipped,
    /// an odd name is escaped.
    pub fn join(&self, relative: &str) -> Result<Self, Problem> {
        let (file, portable) =
            (self.join_as_written(relative)?, escaped(&relative.replace('\\', "/")));
        let is_there = |it: &Self| it.exists() || it.yaml_files().is_ok_and(|all| !all.is_empty());
        if portable == relative || is_there(&file) {
            return Ok(file);
        }
        Ok(self.join_as_written(&portable).ok().filter(is_there).unwrap_or(file))
    }

    fn join_as_written(&self, relative: &str) -> Result<Self, Problem> {
        let mut path = self.path.with_file_name("");
        for component in Path::new(&relative.replace('\\', "/")).components() {
            match component {
                Component::CurDir => {}
                Component::Normal(name) => path.push(name),
                Component::ParentDir if path.pop() => {}
                _ => return Err(leaves_pack("this path")),
            }
        }
        Ok(Self { path, ..self.clone() })
    }

    /// The pack's folder, unless it is built in.
    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// The path from the pack's folder.
    pub fn within_pack(&self) -> &Path {
        &self.path
    }

    /// Its path among the game's files, unless it is built in.
    pub fn full_path(&self) -> Option<PathBuf> {
        Some(self.root.as_ref()?.join(&self.path))
    }

    pub fn reference(&self) -> Reference {
        self.full_path().map_or_else(|| Reference::BuiltIn(self.stem()), Reference::File)
    }

    /// Whether both lead to one file, from whichever packs and through any links.
    pub fn is_same_file(&self, other: &Self) -> bool {
        let real = |file: &Self| file.files.real(&file.full_path()?).ok();
        self == other
            || self.path.file_name() == other.path.file_name()
                && real(self).is_some_and(|own| Some(own) == real(other))
    }

    /// Whether it can be written to, as one that is built in or is in a zip cannot.
    pub fn is_editable(&self) -> bool {
        self.full_path().is_some_and(|path| !self.files.is_in_zip(&path))
    }

    /// The name of its pack's folder, and then that of any zip which holds it.
    pub fn pack_names(&self) -> impl Iterator<Item = String> {
        let folders = self.root().into_iter().flat_map(Path::ancestors).enumerate();
        folders.filter_map(|(depth, it)| match is_zip(it) {
            true => Some(stem(it)),
            false => (depth == 0).then(|| file_name(it)).filter(|name| !name.is_empty()),
        })
    }

    /// What finds it from the folder here: its path, or its name if it is built in.
    pub fn path_or_name(&self) -> String {
        if self.is_built_in() { self.stem() } else { self.shown() }
    }

    pub fn stem(&self) -> String {
        stem(&self.path)
    }

    pub fn exists(&self) -> bool {
        match self.full_path() {
            Some(path) => self.files.is_file(&path),
            None => built_in_file(&self.path).is_some(),
        }
    }

    /// The path as its author would recognise it.
    pub fn shown(&self) -> String {
        match self.full_path() {
            Some(path) => self.files.shown(&path),
            None => format!("built-in {}", with_slashes(&self.path)),
        }
    }

    pub fn bytes(&self) -> Result<Vec<u8>, Problem> {
        let Some(path) = self.path_inside()? else {
            let missing = || Problem::new(format!("there is no file {}", self.shown()));
            return built_in_file(&self.path).map(<[u8]>::to_vec).ok_or_else(missing);
        };
        self.files.read_within(&path, LARGEST_FILE).map_err(|problem| match self.namesake() {
            Some(other) if !self.exists() => {
                let (inside, shown) = (with_slashes(&other.path), other.shown());
                problem.with_help(format!(
                    "there is one at {shown}; from a file in `{RULESETS}`, write `../{inside}`"
                ))
            }
            _ => problem,
        })
    }

    pub(super) fn stamp(&self) -> Option<Stamp> {
        self.files.storage().stamp(&self.full_path()?)
    }

    /// If this is a folder, the YAML files in it, but for those that systems and editors hide.
    pub fn yaml_files(&self) -> Result<Vec<Self>, Problem> {
        let paths = self.path_inside()?.map(|folder| self.files.list(folder));
        let paths = paths.unwrap_or_else(|| built_in_files(&self.path));
        let kept = paths.iter().filter(|path| is_yaml(path) && !is_clutter(&file_name(path)));
        let names = kept.filter_map(|path| path.file_name());
        Ok(names.map(|name| Self { path: self.path.join(name), ..self.clone() }).collect())
    }

    /// Its [full path](Self::full_path), unless a link leads that out of the pack.
    fn path_inside(&self) -> Result<Option<PathBuf>, Problem> {
        let (Some(root), Some(path)) = (&self.root, self.full_path()) else { return Ok(None) };
        // The nearest folder that exists counts too, or a missing file's help could list another.
        let real = path.ancestors().find_map(|path| self.files.storage().real(path).ok());
        if real.is_some_and(|real| !real.starts_with(root)) && self.files.item(root).is_some() {
            return Err(leaves_pack(&format!("the link {}", self.shown())));
        }
        Ok(Some(path))
    }

    /// A file of the same name, in one of the places where a pack usually keeps its scripts.
    fn namesake(&self) -> Option<Self> {
        let name = Path::new(self.path.file_name()?);
        let places = [Path::new("scripts").join(name), name.to_owned()];
        places.into_iter().map(|path| Self { path, ..self.clone() }).find(Self::exists)
    }
}

fn leaves_pack(what: &str) -> Problem {
    Problem::new(format!("{what} leaves the ruleset's pack")).with_help(
        "keep files in the ruleset's own folder or, if that is named `rulesets`, in its parent",
    )
}
