//! Turning a ruleset's name into its file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::layers::{titled, with_last_copies};
use super::{Section, called, simplified};
use crate::files::is_yaml;
use crate::files::{
    Declaration, Files, Member, PackFile, PathKind, RULESETS, Stack, built_in_names, is_zip,
    split_sign, stem,
};
use crate::problem::{Problem, listing, nearest, unknown};
use crate::spelling::{fold, quoted};
use crate::yaml::{Document, Node};

/// How many files of a pack are read to find which is its ruleset.
const MOST_CANDIDATES: usize = 20;

/// How many of a folder's entries are looked through for its ruleset, since it could be a whole disk.
const MOST_ENTRIES: usize = 20_000;

/// How many files of a folder are offered as house rules.
const MOST_NEARBY: usize = 100;

/// Several rulesets as one stack. They may have short names, and each after the first a sign before it.
pub(crate) fn find_all(files: &Files, first: &str, others: &[String]) -> Result<Stack, Problem> {
    if others.is_empty() {
        return find(files, first);
    }
    let mut members: Vec<Member> = Vec::new();
    for (sign, name) in [(None, first)].into_iter().chain(others.iter().map(|it| split_sign(it))) {
        let is_on = sign != Some(false);
        let found = find(files, name).or_else(|problem| {
            let mut known = Vec::from_iter(members.iter().map(|it| it.file.clone()));
            known.extend(nearby(files, &known));
            match called(name, &known)[..] {
                [only] => Ok(only.clone().into()),
                _ => Err(problem),
            }
        });
        // One that is off is not missed if it has gone.
        if is_on || found.is_ok() {
            members.extend(
                found?.members().iter().map(|it| Member { is_on: it.is_on && is_on, ..it.clone() }),
            );
        }
    }
    Stack::of(members)
        .map(with_last_copies)
        .map(simplified)
        .ok_or_else(|| Problem::new("every ruleset is switched off"))
}

/// The rulesets that a pack declares, or else the one that a name means.
pub(crate) fn find(files: &Files, typed: &str) -> Result<Stack, Problem> {
    if built_in(files, typed).is_none()
        && local(files, typed).is_none()
        && let Some(declaration) = Declaration::read(files, Path::new(typed))?
    {
        return Ok(simplified(declaration.stack));
    }
    find_file(files, typed).map(Stack::from)
}

/// A path to a YAML file or a zip, else `rulesets/NAME.yaml` here, else a built-in ruleset, else a pack's folder.
fn find_file(files: &Files, typed: &str) -> Result<PackFile, Problem> {
    let (path, built_in) = (Path::new(typed), built_in(files, typed));
    let is_folder = || !files.list(path).is_empty();
    let is_zip = is_zip(path) && !matches!(files.item(path), Some(PathKind::Folder));
    if is_zip || is_path(typed) && is_folder() {
        return only_ruleset(files, path, &rulesets_in(files, path)?);
    } else if is_path(typed) {
        return PackFile::at(files, path);
    } else if let Some(path) = local(files, typed) {
        return PackFile::at(files, &path);
    } else if built_in.is_none() {
        // A folder of tests or characters may have a ruleset's name, and must not hide it.
        let is_ruleset = |path: &PathBuf| {
            is_in_rulesets(path) || parsed(files, path).as_ref().is_none_or(has_rules)
        };
        let mut inside = rulesets_in(files, path).unwrap_or_default();
        inside.retain(is_ruleset);
        if inside.len() != 1
            && let Some(file) = local_titled(files, typed)
        {
            return Ok(file);
        } else if !inside.is_empty() {
            return only_ruleset(files, path, &inside);
        }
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

fn only_ruleset(files: &Files, pack: &Path, found: &[PathBuf]) -> Result<PackFile, Problem> {
    let [only] = found else {
        let paths = listing(found.iter().map(|path| files.shown(path)));
        return Err(Problem::new(format!("{} holds several rulesets", files.shown(pack)))
            .with_help(format!("name one: {paths}")));
    };
    PackFile::at(files, only)
}

/// The rulesets that a folder or a zip might be meant for, of which there is at least one.
pub(crate) fn rulesets_in(files: &Files, pack: &Path) -> Result<Vec<PathBuf>, Problem> {
    let mut found = files.nearest_below(pack, MOST_ENTRIES)?;
    found.retain(|path| is_yaml(path));
    let remoteness = |path: &PathBuf| (!is_in_rulesets(path), path.iter().count());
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
    let extended = |document: &Document, path: &Path| {
        let names = match document.node(&extends) {
            Some(Node::List(names)) => names.iter().collect(),
            one => Vec::from_iter(one),
        };
        names.into_iter().filter_map(Node::as_text).any(|name| stem(name.as_ref()) == stem(path))
    };
    let is_base = |path: &PathBuf| {
        let mut others = documents.iter().filter(|(other, _)| *other != path);
        others.any(|(_, document)| document.as_ref().is_some_and(|it| extended(it, path)))
    };
    let kept =
        documents.iter().filter(|(path, it)| it.as_ref().is_none_or(has_rules) && !is_base(path));
    kept.map(|(path, _)| (*path).clone()).collect()
}

fn has_rules(document: &Document) -> bool {
    [Section::Skills, Section::Extends].iter().any(|it| document.node(&it.path()).is_some())
}

fn is_in_rulesets(path: &Path) -> bool {
    path.with_file_name("").ends_with(RULESETS)
}

fn parsed(files: &Files, path: &Path) -> Option<Document> {
    files.read_text(path).and_then(Document::parse).ok()
}

/// The shortest text by which [`find`] gives this file.
pub(crate) fn name_for(file: &PackFile) -> String {
    let by_name = find_file(file.files(), &file.stem());
    if by_name.is_ok_and(|it| it == *file) { file.stem() } else { file.shown() }
}

/// The file of that name in `rulesets/` here.
pub(crate) fn local(files: &Files, name: &str) -> Option<PathBuf> {
    yaml_files(files, Path::new(RULESETS)).find(|path| fold(&stem(path)) == fold(name))
}

/// What `extends` names: a path in the pack, else a ruleset beside this one, else a built-in one.
pub(super) fn find_base(overlay: &PackFile, written: &str) -> Result<Option<PackFile>, Problem> {
    if is_path(written) {
        return overlay.join(written).map(Some);
    }
    let beside = Some(overlay.join(&format!("{written}.yaml"))?).filter(PackFile::exists);
    // A file may share its name with the built-in ruleset that it extends.
    let other = beside.clone().filter(|file| file != overlay);
    Ok(other.or_else(|| built_in(overlay.files(), written)).or(beside))
}

/// The problem with an `extends` that names nothing in its pack, built in or in the stack.
pub(super) fn no_base(overlay: &PackFile, written: &str, is_in_list: bool) -> Problem {
    let files = overlay.files();
    if find(files, written).is_ok() {
        return Problem::new(format!("`{written}` is not in this ruleset's pack, and is not built in"))
            .with_help(format!(
                "move this file beside it, stack the two with another `-r {written}`, or start with `houserule new DIR --extends {written}`"
            ));
    }
    let beside = overlay
        .full_path()
        .into_iter()
        .flat_map(|path| yaml_files(files, &path.with_file_name("")));
    let mut known = names(files);
    known.extend(beside.map(|path| stem(&path)).filter(|name| *name != overlay.stem()));
    match known.iter().find(|name| fold(name).ends_with(&format!("_{}", fold(written)))) {
        Some(whole) => {
            Problem::new(no_ruleset(written)).with_help(format!("did you mean `{whole}`?"))
        }
        None if is_in_list && nearest(written, &known).is_none() => {
            Problem::new(no_ruleset(written))
                .with_help("if it is in another folder or a zip, stack that too, with another `-r`")
        }
        None => unknown(no_ruleset(written), written, known),
    }
}

/// The YAML files beside the `known` rulesets, here and in `rulesets/` here; and then the built-in rulesets.
pub(super) fn nearby(files: &Files, known: &[PackFile]) -> Vec<PackFile> {
    let beside = known.iter().filter_map(|file| Some(file.full_path()?.with_file_name("")));
    let folders: IndexSet<PathBuf> = beside.chain([RULESETS, "."].map(PathBuf::from)).collect();
    let paths = folders.iter().flat_map(|folder| yaml_files(files, folder).take(MOST_NEARBY));
    let found = paths.filter_map(|path| PackFile::at(files, &path).ok());
    let built_in = built_in_names().filter_map(|name| PackFile::built_in(files, &name));
    let all: IndexSet<PackFile> = found.chain(built_in).collect();
    all.into_iter().filter(|file| !known.iter().any(|it| it.is_same_file(file))).collect()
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
pub(crate) fn overlooked(in_play: &Stack) -> Option<String> {
    in_play.on().all(PackFile::is_built_in).then(|| local_names(in_play.files()))?.pop_first()
}

/// The one in `rulesets/` here that has this as its `name`.
fn local_titled(files: &Files, name: &str) -> Option<PackFile> {
    let paths = yaml_files(files, Path::new(RULESETS)).take(MOST_CANDIDATES);
    let all = Vec::from_iter(paths.filter_map(|path| PackFile::at(files, &path).ok()));
    titled(name, &all).first().copied().cloned()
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

fn yaml_files(files: &Files, folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    files.list(folder).into_iter().filter(|path| is_yaml(path))
}
