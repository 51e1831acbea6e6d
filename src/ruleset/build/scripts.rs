//! Modules, and the script files that anything names.

use indexmap::IndexMap;

use super::context::BuildContext;
use crate::files::PackFile;
use crate::problem::Problem;
use crate::ruleset::{Layer, ModuleSpec, Named, Patch, Script, ScriptFile, ScriptId, Section};
use crate::yaml::{Entries, Findings, KeyPath};

const MOST_MODULES: usize = 100;
const MOST_PATCHES: usize = 20;
/// A patched script is compiled for each of its users, so these multiply.
const MOST_PATCHED_BYTES: usize = 4 << 20;

/// Reads each file once, and keeps each script once.
#[derive(Default)]
pub(super) struct ScriptLoader {
    /// `None` for one that could not be read.
    files: IndexMap<PackFile, Option<ScriptFile>>,
    /// By its file and then its patches.
    pub scripts: IndexMap<Vec<PackFile>, Script>,
    pub users: Vec<(KeyPath, ScriptId)>,
}

impl ScriptLoader {
    pub fn modules(&mut self, cx: &mut BuildContext, all: &Entries<ModuleSpec>) -> Named<ScriptId> {
        if cx.is_over(Section::Modules, all.len(), MOST_MODULES, "modules") {
            return Named::default();
        }
        cx.entries(Section::Modules, all, |cx, _, path, spec| self.script(cx, &path, &spec.script))
    }

    /// The script that the skill, hook or module at `path` names, with its patches.
    pub fn script(
        &mut self,
        cx: &mut BuildContext,
        path: &KeyPath,
        written: &Option<String>,
    ) -> Option<ScriptId> {
        let (layers, key) = (cx.layers, path.key("script"));
        let missing = || no_script(path.last_name(), layers.all().len() > 1);
        let written = cx.key_checked(path, written.as_deref().ok_or_else(missing))?;
        let base = self.read(cx, layers.origin(&key), &key, written);
        let patches = layers.patches(path);
        if patches.len() > MOST_PATCHES {
            cx.key_fault(&path.key("patch"), Problem::new("a script may have 20 patches"));
            return None;
        }
        let patch = |own| Patch { own, changes: Default::default() };
        let read = patches.iter().map(|it| self.read(cx, it.layer, &it.path, &it.written));
        let patches: Vec<Option<Patch>> = read.map(|file| file.map(patch)).collect();
        let script = Script { base: base?, patches: patches.into_iter().collect::<Option<_>>()? };
        let id = self.keep(script).map_err(|problem| cx.fault(&path.key("patch"), problem)).ok()?;
        self.users.push((path.clone(), id));
        Some(id)
    }

    fn keep(&mut self, script: Script) -> Result<ScriptId, Problem> {
        let files: Vec<_> = script.files().map(|it| it.file.clone()).collect();
        let kept = || self.scripts.values().flat_map(Script::files).map(|it| it.source.text.len());
        if let Some(known) = self.scripts.get_index_of(&files) {
            Ok(ScriptId(known))
        } else if files[1..].contains(&files[0]) {
            Err(Problem::new("a script cannot be its own patch"))
        } else if files.len() > 1 && kept().sum::<usize>() > MOST_PATCHED_BYTES {
            Err(Problem::new("there is too much patched script here: the limit is 4 MB in all"))
        } else {
            Ok(ScriptId(self.scripts.insert_full(files, script).0))
        }
    }

    /// `layer` has `written` at `path`.
    fn read(
        &mut self,
        cx: &mut BuildContext,
        layer: &Layer,
        path: &KeyPath,
        written: &str,
    ) -> Option<ScriptFile> {
        let placed = |problem: Problem| problem.or_at(|| layer.document.place(path));
        let file = cx.checked(path, layer.file.join(written).map_err(placed))?;
        if let Some(known) = self.files.get(&file) {
            return known.clone();
        }
        // An error would quote the file, so a ruleset may not name just any file near it.
        let source = match written.to_lowercase().ends_with(".rhai") {
            true => cx.snapshot.read(&file),
            false => Err(Problem::new("a script's name must end in `.rhai`")),
        };
        let explained = |problem: Problem| match layer.file.join(&format!("../{written}")) {
            Ok(from_above) if !file.exists() && from_above.exists() => problem.with_help(format!(
                "a path starts from this file's folder: did you mean `../{written}`?"
            )),
            _ => problem,
        };
        let source = cx.checked(path, source.map_err(explained).map_err(placed));
        let read = source.map(|source| ScriptFile { file: file.clone(), source });
        self.files.entry(file).or_insert(read).clone()
    }
}

fn no_script(name: &str, is_house_rule: bool) -> Problem {
    Problem::new(format!("`{name}` has no script")).with_help(match is_house_rule {
        true => format!("to change one of the base's, check the spelling; to add one, indent `script: {name}.rhai` under it"),
        false => format!("it needs a line `script: {name}.rhai`, indented further than `{name}:`"),
    })
}
