//! Gathers the files of a ruleset, or of a stack from several packs, into one folder or zip.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::edit::unused_name;
use crate::files::{
    FileSnapshot, GeneratedFile, PackFile, RULESETS, Stack, decode, is_clutter, is_zip, stem,
    with_slashes,
};
use crate::game::Rules;
use crate::problem::{Problem, Problems};
use crate::ruleset::{Layers, test_files};
use crate::sandbox::Interrupt;
use crate::spelling::fold;
use crate::tools::Bundle;

pub(super) struct CopiedRules {
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// The stack among those files, as a declaration has it.
    pub written: Vec<String>,
}

pub(crate) fn zip_pack(
    path: PathBuf,
    stack: &Stack,
    interrupt: &Interrupt,
) -> Result<GeneratedFile, Problems> {
    if stack.files().item(&path).is_some() {
        let message =
            format!("{} already exists, so nothing was written", stack.files().shown(&path));
        return Err(Problem::new(message)
            .with_help("choose another name, or delete it yourself")
            .into());
    }
    let CopiedRules { files, written } = CopiedRules::of(&Rules::load(stack, interrupt)?)?;
    let text = |(path, bytes): (PathBuf, Vec<u8>)| {
        Ok((with_slashes(&path), decode(with_slashes(&path), &bytes)?.text.clone()))
    };
    let files = files.into_iter().map(text).collect::<Result<_, Problem>>()?;
    let bundle = Bundle { ruleset: written.join("\n"), files };
    let name = stem(&path);
    Ok(GeneratedFile::new(path, bundle.zip_as(&name)?))
}

impl CopiedRules {
    /// What is built in is only named, unless it is the one ruleset that was asked for.
    pub fn of(rules: &Rules) -> Result<Self, Problem> {
        let layers = &*rules.ruleset().layers;
        let mut used: IndexSet<PackFile> = rules.snapshot.files().cloned().collect();
        used.extend(files_of(layers));
        let mut members = layers.stack().members().to_vec();
        members.retain(|member| {
            let mut snapshot = FileSnapshot::default();
            // One that is off comes along to be switched on, unless it has gone or is broken.
            let with =
                (!member.is_on).then(|| Layers::read(&layers.with(&member.file), &mut snapshot));
            if let Some(Ok(with)) = &with {
                used.extend(snapshot.files().cloned().chain(files_of(with)));
            }
            with.is_none_or(|it| it.is_ok())
        });
        let stack = Stack::of(members).unwrap_or_else(|| layers.stack().clone());
        let is_built_in = layers.stack().only().is_some_and(PackFile::is_built_in);
        used.retain(|file| file.is_built_in() == is_built_in && file.exists());
        let folders = PackFolders::of(&used);
        let name = |file: &PackFile| match used.contains(file) {
            true => with_slashes(&folders.path_of(file)),
            false => file.stem(),
        };
        let files = used.iter().map(|file| Ok((folders.path_of(file), file.bytes()?)));
        Ok(Self { files: files.collect::<Result<_, Problem>>()?, written: stack.written(name) })
    }
}

/// With their tests, and with what they would use were some other switched off.
fn files_of(layers: &Layers) -> impl Iterator<Item = PackFile> {
    layers.all().iter().flat_map(|layer| {
        let tests = test_files(layer, &mut Vec::new()).into_iter().map(|(_, file)| file);
        layer.named_files().into_iter().chain(tests)
    })
}

/// The folder that each pack is copied to. One that lies inside another stays there, since the
/// outer one may name its files.
struct PackFolders(Vec<(PathBuf, String)>);

impl PackFolders {
    fn of(files: &IndexSet<PackFile>) -> Self {
        let mut folders = Self(Vec::new());
        let mut packs = Vec::from_iter(files.iter().filter_map(|it| Some((it.root()?, it))));
        packs.sort_by_key(|(root, _)| root.components().count());
        for (root, file) in packs {
            if folders.holding(file).is_none() {
                let is_taken = |name: &str| {
                    name == RULESETS || folders.0.iter().any(|(_, other)| fold(other) == fold(name))
                };
                let mut names =
                    file.pack_names().map(|it| it.trim_start_matches(['.', '+', '-']).to_owned());
                let first = names.next().filter(|it| !it.is_empty()).unwrap_or("pack".to_owned());
                let name = names.find(|it| is_taken(&first) && !it.is_empty()).unwrap_or(first);
                folders.0.push((root.to_owned(), unused_name(&name, is_taken)));
            }
        }
        if let [(_, only)] = &mut folders.0[..] {
            only.clear();
        }
        folders
    }

    /// The copy of the folder that holds a file's pack, and the way from there to that pack.
    fn holding<'a>(&'a self, file: &'a PackFile) -> Option<(&'a str, &'a Path)> {
        self.0.iter().find_map(|(root, folder)| {
            let inner = file.root()?.strip_prefix(root).ok()?;
            let is_apart = inner.ancestors().any(is_zip) || is_clutter(&with_slashes(inner));
            (!is_apart).then_some((folder.as_str(), inner))
        })
    }

    fn path_of(&self, file: &PackFile) -> PathBuf {
        let (folder, inner) = self.holding(file).unwrap_or(("", Path::new("")));
        Path::new(folder).join(inner).join(file.within_pack())
    }
}
