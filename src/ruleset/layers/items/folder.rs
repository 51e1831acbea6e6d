//! Items from a folder that has a YAML file for each.

use std::collections::HashSet;
use std::sync::Arc;

use crate::files::{FileSnapshot, PackFile, unescaped};
use crate::problem::{Problem, Source};
use crate::spelling::fold;
use crate::yaml::{Branch, Document, Node};

/// The files of the folder that is `written` in `ruleset`, in the order of their items' names.
pub(super) fn item_files(
    ruleset: &PackFile,
    written: &str,
    snapshot: &mut FileSnapshot,
) -> Result<Vec<(String, PackFile)>, Problem> {
    let folder = ruleset.join(written)?;
    let files = snapshot.yaml_files(&folder)?.into_iter();
    let mut files = Vec::from_iter(files.map(|file| (fold(&unescaped(&file.stem())), file)));
    let names: HashSet<String> = files.iter().map(|(name, _)| name.clone()).collect();
    // Such as `lucky.old.yaml`, which no item could be called.
    let is_backup = |name: &str| name.split_once('.').is_some_and(|(of, _)| names.contains(of));
    files.retain(|(name, _)| !is_backup(name));
    files.sort_by(|one, other| one.0.cmp(&other.0));
    // A zip keeps no empty folder, so one is refused wherever it is.
    if files.is_empty() { Err(no_items(ruleset, &folder, written)) } else { Ok(files) }
}

fn no_items(ruleset: &PackFile, folder: &PackFile, written: &str) -> Problem {
    let forms =
        "give the items themselves, a .csv or .md file, or a folder with a .yaml file for each";
    if folder.exists() {
        return Problem::new(format!("items cannot be read from {}", folder.shown()))
            .with_help(forms);
    }
    let has_items = |it: PackFile| it.yaml_files().is_ok_and(|files| !files.is_empty());
    let help = match ruleset.join(&format!("../{written}")).is_ok_and(has_items) {
        true => format!("a path starts from this file's folder: did you mean `../{written:.60}`?"),
        false => forms.to_owned(),
    };
    Problem::new(format!("there is no folder {:.200} with .yaml files in it", folder.shown()))
        .with_help(help)
}

pub(super) fn item(source: Arc<Source>) -> Result<Branch, Problem> {
    let item = Branch::from(Document::parse(source)?);
    match item.node() {
        Node::Map(_) => Ok(item),
        other => Err(other
            .mismatch("an item's keys")
            .with_help("each file is one item, with lines such as `help: Sharp`, or just `{}`")
            .at(item.place())),
    }
}
