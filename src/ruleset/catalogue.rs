//! Turning a ruleset's name into its file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::files::{Files, PackFile, RULESETS, built_in_names, stem};
use crate::problem::{Problem, unknown};
use crate::spelling::fold;

/// A path to a YAML file, else `rulesets/NAME.yaml` here, else a built-in ruleset, else a pack's folder.
pub(crate) fn find(files: &Files, typed: &str) -> Result<PackFile, Problem> {
    let path = Path::new(typed);
    if is_path(typed) {
        return PackFile::at(files, &in_pack(files, path).unwrap_or(path.to_owned()));
    }
    let built_in = built_in(files, typed);
    let pack = || in_pack(files, path).filter(|_| built_in.is_none());
    if let Some(path) = local(files, typed).or_else(pack) {
        return PackFile::at(files, &path);
    }
    built_in.ok_or_else(|| {
        let beside =
            yaml_files(files, Path::new(".")).find(|path| fold(&stem(path)) == fold(typed));
        match beside.as_deref().and_then(Path::file_name) {
            Some(file) => Problem::new(no_ruleset(typed))
                .with_help(format!("for the file here, write `{}`", file.display())),
            None => unknown(no_ruleset(typed), typed, names(files)),
        }
    })
}

/// The ruleset of a pack that `new` made: the one named after its folder, or else its only one.
fn in_pack(files: &Files, folder: &Path) -> Option<PathBuf> {
    let all: Vec<PathBuf> = yaml_files(files, &folder.join(RULESETS)).collect();
    let named = all.iter().find(|path| path.file_stem() == folder.file_name());
    named.or(all.first().filter(|_| all.len() == 1)).cloned()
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
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("yaml") || extension.eq_ignore_ascii_case("yml")
}

fn yaml_files(files: &Files, folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    files.list(folder).into_iter().filter(|path| is_yaml(path))
}
