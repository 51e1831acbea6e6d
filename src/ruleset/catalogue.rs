//! Turning a ruleset's name into its file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Section;
use crate::files::{
    Declaration, Files, Item, PackFile, RULESETS, built_in_names, has_ending, is_zip, stem,
};
use crate::problem::{Problem, listing, unknown};
use crate::spelling::{fold, quoted};
use crate::yaml::Document;

/// How many files of a pack are read to find which is its ruleset.
const MOST_CANDIDATES: usize = 20;

/// A path to a YAML file or a zip, else `rulesets/NAME.yaml` here, else a built-in ruleset, else a pack's folder.
pub(crate) fn find(files: &Files, typed: &str) -> Result<PackFile, Problem> {
    let (path, built_in) = (Path::new(typed), built_in(files, typed));
    if built_in.is_none()
        && local(files, typed).is_none()
        && let Some(declaration) = Declaration::read(files, path)?
    {
        return Ok(declaration.ruleset);
    }
    if is_zip(path) && !matches!(files.item(path), Some(Item::Folder)) {
        return match &rulesets_in(files, path)?[..] {
            [only] => PackFile::at(files, only),
            several => {
                let paths = listing(several.iter().map(|path| files.shown(path)));
                Err(Problem::new(format!("{} holds several rulesets", files.shown(path)))
                    .with_help(format!("name one: {paths}")))
            }
        };
    }
    if is_path(typed) {
        return PackFile::at(files, &in_pack(files, path).unwrap_or(path.to_owned()));
    }
    let pack =
        || built_in.is_none().then(|| in_pack(files, path).or_else(|| called(files, typed)))?;
    if let Some(path) = local(files, typed).or_else(pack) {
        return PackFile::at(files, &path);
    }
    built_in.ok_or_else(|| {
        let beside =
            yaml_files(files, Path::new(".")).find(|path| fold(&stem(path)) == fold(typed));
        match beside.as_deref().and_then(Path::file_name) {
            Some(file) => Problem::new(no_ruleset(typed))
                .with_help(format!("for the file here, write `{}`", file.display())),
            None => unknown(no_ruleset(typed), typed, names(files).iter().map(|it| quoted(it))),
        }
    })
}

/// The ruleset of a pack that `new` made: the one named after its folder, or else its only one.
fn in_pack(files: &Files, folder: &Path) -> Option<PathBuf> {
    let all: Vec<PathBuf> = yaml_files(files, &folder.join(RULESETS)).collect();
    let named = all.iter().find(|path| path.file_stem() == folder.file_name());
    named.or(all.first().filter(|_| all.len() == 1)).cloned()
}

/// The rulesets that a folder or a zip might be meant for, of which there is at least one.
pub(crate) fn rulesets_in(files: &Files, pack: &Path) -> Result<Vec<PathBuf>, Problem> {
    let mut found = files.below(pack)?;
    found.retain(|path| is_yaml(path));
    let remoteness =
        |path: &PathBuf| (!path.with_file_name("").ends_with(RULESETS), path.iter().count());
    let nearest = found.iter().map(remoteness).min().ok_or_else(|| {
        Problem::new(format!("{} holds no ruleset", files.shown(pack)))
            .with_help("a ruleset is a file whose name ends in `.yaml`")
    })?;
    let is_namesake = |path: &&PathBuf| {
        let mut holders = path.ancestors().skip(1).take(2).chain([pack]);
        holders.any(|it| [it.file_stem(), it.file_name()].contains(&path.file_stem()))
    };
    let is_house_rule = |path: &&PathBuf| {
        parsed(files, path).is_some_and(|it| it.node(&Section::Extends.path()).is_some())
    };
    let (mut found, others): (Vec<_>, Vec<_>) =
        found.into_iter().partition(|path| remoteness(path) == nearest);
    let beside_rulesets = others.iter().filter(|path| path.iter().count() + 1 == nearest.1);
    let namesake = (found.iter().find(is_namesake))
        .or_else(|| beside_rulesets.filter(is_namesake).find(is_house_rule));
    if let Some(namesake) = namesake {
        return Ok(vec![namesake.clone()]);
    }
    found.truncate(MOST_CANDIDATES);
    let likely = topmost(files, &found);
    Ok(if likely.is_empty() { found } else { likely })
}

/// Leaves out the files that hold no rules, and those that another extends.
fn topmost(files: &Files, paths: &[PathBuf]) -> Vec<PathBuf> {
    let documents: Vec<_> = paths.iter().map(|path| (path, parsed(files, path))).collect();
    let extends = Section::Extends.path();
    let base = |document: &Document| Some(stem(document.node(&extends)?.as_text()?.as_ref()));
    let is_base = |path: &PathBuf| {
        let mut others = documents.iter().filter(|(other, _)| *other != path);
        others.any(|(_, document)| document.as_ref().and_then(base) == Some(stem(path)))
    };
    let has_rules =
        |it: &Document| it.node(&Section::Skills.path()).or(it.node(&extends)).is_some();
    let kept =
        documents.iter().filter(|(path, it)| it.as_ref().is_none_or(has_rules) && !is_base(path));
    kept.map(|(path, _)| (*path).clone()).collect()
}

fn parsed(files: &Files, path: &Path) -> Option<Document> {
    files.read_text(path).and_then(Document::parse).ok()
}

/// The file of that name in `rulesets/` here.
pub(crate) fn local(files: &Files, name: &str) -> Option<PathBuf> {
    yaml_files(files, Path::new(RULESETS)).find(|path| fold(&stem(path)) == fold(name))
}

/// What `extends` names: a path in the pack, else a ruleset beside this one, else a built-in one.
pub(super) fn find_base(overlay: &PackFile, written: &str) -> Result<PackFile, Problem> {
    if is_path(written) {
        return overlay.join(written);
    }
    let files = overlay.files();
    let beside = Some(overlay.join(&format!("{written}.yaml"))?).filter(PackFile::exists);
    // A file may share its name with the built-in ruleset that it extends.
    let other = beside.clone().filter(|file| file != overlay);
    let found = other.or_else(|| built_in(files, written)).or(beside);
    found.ok_or_else(|| match find(files, written) {
        Ok(_) => Problem::new(format!(
            "`{written}` is not in this ruleset's pack, and is not built in"
        ))
        .with_help(format!(
            "move this file beside it, or start with `houserule new DIR --extends {written}`"
        )),
        Err(_) => unknown(no_ruleset(written), written, names(files)),
    })
}

/// Every name that [`find`] knows, in order.
pub(crate) fn names(files: &Files) -> BTreeSet<String> {
    local_names(files).into_iter().chain(built_in_names()).collect()
}

/// The rulesets in the folder here.
pub(crate) fn local_names(files: &Files) -> BTreeSet<String> {
    yaml_files(files, Path::new(RULESETS)).map(|path| stem(&path)).collect()
}

/// A ruleset in the folder here, when a built-in one is being played instead.
pub(crate) fn overlooked(in_play: &PackFile) -> Option<String> {
    in_play.is_built_in().then(|| local_names(in_play.files()))?.pop_first()
}

/// The one in `rulesets/` here that has this as its `name`.
fn called(files: &Files, name: &str) -> Option<PathBuf> {
    let own_name = |path: &PathBuf| parsed(files, path)?.node(&Section::Name.path())?.as_text();
    let mut all = yaml_files(files, Path::new(RULESETS)).take(MOST_CANDIDATES);
    all.find(|path| own_name(path).is_some_and(|own| fold(&own) == fold(name)))
}

pub(crate) fn built_in(files: &Files, typed: &str) -> Option<PackFile> {
    let name = built_in_names().find(|name| fold(name) == fold(typed))?;
    PackFile::built_in(files, &name)
}

fn no_ruleset(typed: &str) -> String {
    format!("there is no ruleset `{typed:.60}`")
}

fn is_path(text: &str) -> bool {
    text.contains(['/', '\\']) || is_yaml(Path::new(text))
}

fn is_yaml(path: &Path) -> bool {
    has_ending(path, &["yaml", "yml"])
}

fn yaml_files(files: &Files, folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    files.list(folder).into_iter().filter(|path| is_yaml(path))
}
