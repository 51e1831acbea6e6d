//! Finds the files of a saved game's rules, which may have moved since.

use std::path::{Path, PathBuf};

use crate::files::{Files, Member, PackFile, Reference, Stack};
use crate::problem::{Cause, Problem};
use crate::ruleset::{catalogue, in_whole_packs};

/// How far above a file that the user has named the others are looked for.
const FOLDERS_UP: usize = 4;

pub(super) struct Relocated<'a> {
    pub stack: Stack,
    /// Those that are on, and were found somewhere else with no word from the user.
    pub guessed: Vec<(&'a Reference, PackFile)>,
}

/// `named` are files that the user has given in the place of some.
pub(super) fn relocate<'a>(
    files: &Files,
    reference: &'a Reference,
    named: &[PackFile],
) -> Result<Relocated<'a>, Problem> {
    let (mut members, mut guessed) = (Vec::new(), Vec::new());
    let is_stack = matches!(reference, Reference::Stack(_));
    for (old, is_on) in reference.members() {
        let mut guess = || {
            let moved = || moved_alike(files, old, named).filter(|_| is_stack);
            let path = moved().or_else(|| catalogue::local(files, &old.name()))?;
            let file = PackFile::at(files, &path).ok()?;
            guessed.extend(is_on.then(|| (old, file.clone())));
            Some(file)
        };
        let file = match old {
            Reference::File(path) if files.item(path).is_some() => Some(PackFile::at(files, path)?),
            Reference::BuiltIn(name) => PackFile::built_in(files, name),
            _ => likest(old, named),
        };
        match (file.or_else(&mut guess), old) {
            (Some(file), _) => members.push(Member { file, is_on }),
            (None, _) if is_on => return Err(gone(old)),
            // It may come back before it is switched on again.
            (None, Reference::File(path)) => {
                members.push(Member { file: PackFile::at_real(files, path), is_on });
            }
            (None, _) => {}
        }
    }
    let stack = Stack::of(members).ok_or_else(|| gone(reference))?;
    Ok(Relocated { stack: in_whole_packs(stack), guessed })
}

pub(super) fn gone(reference: &Reference) -> Problem {
    Problem::caused(Cause::Missing, format!("{reference} has moved, or is gone"))
        .with_help("put it back, or say where it is with `-r FILE`")
}

/// The folders and the name in a path, on whichever system it was written.
fn parts(reference: &Reference) -> Vec<String> {
    reference.to_string().split(['/', '\\']).map(str::to_owned).collect()
}

/// The file of the same name whose folders are most like the old one's.
fn likest(old: &Reference, named: &[PackFile]) -> Option<PackFile> {
    let likeness = |file: &&PackFile| {
        let pairs = parts(old).into_iter().rev().zip(parts(&file.reference()).into_iter().rev());
        pairs.take_while(|(old, new)| old == new).count()
    };
    named.iter().filter(|file| likeness(file) > 0).max_by_key(likeness).cloned()
}

/// Where it would be if a folder that held it were now the one here, or one around a named file.
fn moved_alike(files: &Files, old: &Reference, named: &[PackFile]) -> Option<PathBuf> {
    let paths = Vec::from_iter(named.iter().filter_map(PackFile::full_path));
    let around = paths.iter().flat_map(|path| path.ancestors().skip(1).take(FOLDERS_UP));
    let (folders, parts) =
        (Vec::from_iter(around.chain([Path::new("."), Path::new("..")])), parts(old));
    let mut endings = (1..parts.len()).map(|start| PathBuf::from_iter(&parts[start..]));
    endings
        .find_map(|ending| folders.iter().map(|it| it.join(&ending)).find(|it| files.is_file(it)))
}
