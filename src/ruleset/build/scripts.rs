//! Modules, and the script files that anything names.

use std::sync::Arc;

use super::context::Builder;
use crate::problem::Problem;
use crate::ruleset::{
    Layer, ModuleSpec, Named, Patch, PatchChanges, Script, ScriptFile, ScriptId, Section,
};
use crate::yaml::{Entries, KeyPath, Node};

const MOST_MODULES: usize = 100;
const MOST_PATCHES: usize = 20;
/// A patched script is compiled for each of its users, so these multiply.
const MOST_PATCHED_BYTES: usize = 4 << 20;

impl Builder<'_> {
    pub(super) fn modules(&mut self, written: &Entries<ModuleSpec>) {
        if written.len() > MOST_MODULES {
            return self.key_fault(
                &Section::Modules.path(),
                Problem::new("a ruleset may have 100 modules"),
            );
        }
        let mut modules = Named::default();
        for (key, spec) in written {
            let path = Section::Modules.entry(key);
            let name = self.declare(&path, "a module", &modules);
            if let (Some(name), Some(script)) = (name, self.script(&path, spec.script.as_deref())) {
                modules.insert(&name, script);
            }
        }
        self.ruleset.modules = modules;
    }

    /// The script that the skill, hook or module at `path` names, with its patches.
    pub(super) fn script(&mut self, path: &KeyPath, written: Option<&str>) -> Option<ScriptId> {
        let Some(written) = written else {
            let name = path.last_name();
            let is_house_rule = self.ruleset.layers.all().len() > 1;
            let problem = Problem::new(format!("`{name}` has no script")).with_help(match is_house_rule {
                true => format!("to change one of the base's, check the spelling; to add one, indent `script: {name}.rhai` under it"),
                false => format!("it needs a line `script: {name}.rhai`, indented further than `{name}:`"),
            });
            self.key_fault(path, problem);
            return None;
        };
        let (layers, key) = (Arc::clone(&self.ruleset.layers), path.key("script"));
        let base = self.read_script(layers.origin(&key), &key, written);
        let patches = patches(layers.all(), path);
        if patches.len() > MOST_PATCHES {
            self.key_fault(&path.key("patch"), Problem::new("a script may have 20 patches"));
            return None;
        }
        let read = |(layer, key, written): &(&Layer, KeyPath, String)| {
            Some(Patch {
                own: self.read_script(layer, key, written)?,
                changes: PatchChanges::default(),
            })
        };
        let patches: Vec<Option<Patch>> = patches.iter().map(read).collect();
        self.keep_script(
            path,
            Script { base: base?, patches: patches.into_iter().collect::<Option<_>>()? },
        )
    }

    fn keep_script(&mut self, path: &KeyPath, script: Script) -> Option<ScriptId> {
        let files: Vec<_> = script.files().map(|it| it.file.clone()).collect();
        if let Some(known) = self.scripts.get(&files) {
            return Some(*known);
        }
        let bytes = || self.ruleset.script_sources().map(|it| it.text.len()).sum::<usize>();
        let fault = match script.patches.iter().find(|it| it.own.file == script.base.file) {
            Some(_) => Some("a script cannot be its own patch"),
            None if files.len() > 1 && bytes() > MOST_PATCHED_BYTES => {
                Some("there is too much patched script here: the limit is 4 MB in all")
            }
            None => None,
        };
        if let Some(message) = fault {
            self.fault(&path.key("patch"), Problem::new(message));
            return None;
        }
        self.ruleset.scripts.push(script);
        Some(*self.scripts.entry(files).or_insert(ScriptId(self.ruleset.scripts.len() - 1)))
    }

    /// `layer` has `written` at `path`.
    fn read_script(&mut self, layer: &Layer, path: &KeyPath, written: &str) -> Option<ScriptFile> {
        let placed = |problem: Problem| problem.or_at(|| layer.document.place(path));
        let file = self.checked(path, layer.file.join(written).map_err(placed))?;
        if let Some(known) = self.script_files.get(&file) {
            return known.clone();
        }
        // An error would quote the file, so a ruleset may not name just any file near it.
        let source = match written.to_lowercase().ends_with(".rhai") {
            true => self.snapshot.read(&file),
            false => Err(Problem::new("a script's name must end in `.rhai`")),
        };
        let from_above = layer.file.join(&format!("../{written}"));
        let source = source.map_err(|problem| {
            match !file.exists() && from_above.is_ok_and(|file| file.exists()) {
                true => problem.with_help(format!(
                    "a path starts from this file's folder: did you mean `../{written}`?"
                )),
                false => problem,
            }
        });
        let source = self.checked(path, source.map_err(placed));
        let read = source.map(|source| ScriptFile { file: file.clone(), source });
        self.script_files.entry(file).or_insert(read).clone()
    }
}

/// Patches pile up from layer to layer, until one names a new script or takes them away.
fn patches<'a>(layers: &'a [Layer], owner: &KeyPath) -> Vec<(&'a Layer, KeyPath, String)> {
    let (mut patches, path) = (Vec::new(), owner.key("patch"));
    for layer in layers {
        let Some(node) = layer.document.node(owner) else { continue };
        let Node::Map(entries) = node else {
            patches.clear();
            continue;
        };
        if entries.contains_key("script") || entries.get("patch") == Some(&Node::Null) {
            patches.clear();
        }
        let written: Vec<(KeyPath, &Node)> = match entries.get("patch") {
            Some(Node::List(all)) => (0..).map(|index| path.index(index)).zip(all).collect(),
            one => one.map(|node| (path.clone(), node)).into_iter().collect(),
        };
        patches.extend(
            written.into_iter().filter_map(|(key, node)| Some((layer, key, node.as_text()?))),
        );
    }
    patches
}
