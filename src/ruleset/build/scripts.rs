//! Modules, and the script files that anything names.

use std::sync::Arc;

use indexmap::IndexMap;

use super::context::BuildContext;
use crate::files::PackFile;
use crate::problem::Problem;
use crate::ruleset::{
    InlineScript, Layer, ModuleSpec, Named, Patch, Script, ScriptFile, ScriptId, ScriptKey, Section,
};
use crate::yaml::{Entries, Findings, Key, KeyPath};

const MOST_MODULES: usize = 100;
const MOST_PATCHES: usize = 20;
/// A patched script is compiled for each of its users, and so is an alias of a `do`, so these multiply.
const MOST_BYTES: usize = 4 << 20;

/// Reads each file once, and keeps each script once.
#[derive(Default)]
pub(super) struct ScriptLoader {
    /// `None` for one that could not be read.
    files: IndexMap<PackFile, Option<ScriptFile>>,
    /// By its file and then its patches.
    pub scripts: IndexMap<Vec<ScriptKey>, Script>,
    bytes: usize,
    pub users: Vec<(KeyPath, ScriptId)>,
}

impl ScriptLoader {
    pub fn modules(&mut self, cx: &mut BuildContext, all: &Entries<ModuleSpec>) -> Named<ScriptId> {
        if cx.is_over(Section::Modules, all.len(), MOST_MODULES, "modules") {
            return Named::default();
        }
        cx.entries(Section::Modules, all, |cx, _, path, spec| {
            self.script(cx, &path, &spec.script, &None)
        })
    }

    /// The same as [`script`](Self::script), for a hook.
    pub fn hook(
        &mut self,
        cx: &mut BuildContext,
        path: &KeyPath,
        written: &Option<String>,
        inline: &Option<String>,
    ) -> Option<ScriptId> {
        let id = self.script(cx, path, written, inline)?;
        self.scripts[id.0].base.inline.iter_mut().for_each(|inline| inline.is_hook = true);
        Some(id)
    }

    /// The script that the skill, item or module at `path` names or has written out, with its patches.
    pub fn script(
        &mut self,
        cx: &mut BuildContext,
        path: &KeyPath,
        written: &Option<String>,
        inline: &Option<String>,
    ) -> Option<ScriptId> {
        let (layers, key) = (cx.layers, path.key("script"));
        let base = match (written, inline) {
            (Some(written), None) => self.read(cx, layers.origin(&key), &key, written),
            (None, Some(text)) => written_out(cx, path, text),
            (None, None) => {
                return cx.key_checked(path, Err(no_script(path, layers.all().len() > 1)));
            }
            (Some(_), Some(_)) => {
                let problem = Problem::new("this has both `script` and `do`").with_help("keep one");
                return cx.key_checked(&path.key("do"), Err(problem));
            }
        };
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

    /// The script that the action at `path` has written out.
    pub fn action(
        &mut self,
        cx: &mut BuildContext,
        path: &KeyPath,
        text: &str,
    ) -> Option<ScriptId> {
        let script = Script { base: written_out(cx, path, text)?, patches: Vec::new() };
        cx.checked(&path.key("do"), self.keep(script))
    }

    fn keep(&mut self, script: Script) -> Result<ScriptId, Problem> {
        let files: Vec<_> = script.files().map(ScriptFile::key).collect();
        let is_plain_file = files.len() == 1 && script.base.inline.is_none();
        if let Some(known) = self.scripts.get_index_of(&files) {
            Ok(ScriptId(known))
        } else if files[1..].contains(&files[0]) {
            Err(Problem::new("a script cannot be its own patch"))
        } else if !is_plain_file && self.bytes > MOST_BYTES {
            let what = if files.len() > 1 { "patched script" } else { "script" };
            Err(Problem::new(format!("there is too much {what} here: the limit is 4 MB in all")))
        } else {
            self.bytes += script.files().map(|it| it.text().len()).sum::<usize>();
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
        let file = cx.checked(path, layer.file_at(path).join(written).map_err(placed))?;
        if let Some(known) = self.files.get(&file) {
            return known.clone();
        }
        // An error would quote the file, so a ruleset may not name just any file near it.
        let source = match written.to_lowercase().ends_with(".rhai") {
            true => cx.snapshot.read(&file),
            false => Err(Problem::new("a script's name must end in `.rhai`")),
        };
        let explained = |problem: Problem| match layer.file_at(path).join(&format!("../{written}"))
        {
            Ok(from_above) if !file.exists() && from_above.exists() => problem.with_help(format!(
                "a path starts from this file's folder: did you mean `../{written}`?"
            )),
            _ => problem,
        };
        let source = cx.checked(path, source.map_err(explained).map_err(placed));
        let read = source.map(|source| ScriptFile { file: file.clone(), source, inline: None });
        self.files.entry(file).or_insert(read).clone()
    }
}

fn written_out(cx: &mut BuildContext, owner: &KeyPath, text: &str) -> Option<ScriptFile> {
    let path = owner.key("do");
    if text.trim().ends_with(".rhai") && !text.contains([';', '(']) {
        let problem = Problem::new("`do` takes a script itself, and not a file's name");
        return cx.key_checked(&path, Err(problem.with_help("for a file, write `script:`")));
    }
    let layer = cx.layers.origin(&path);
    let (file, start) = (layer.file_at(&path).clone(), layer.document.place(&path));
    let source = Arc::clone(&start.source);
    let inline = Some(InlineScript { text: text.into(), start, path, is_hook: false });
    Some(ScriptFile { file, source, inline })
}

fn no_script(path: &KeyPath, is_house_rule: bool) -> Problem {
    if let Some(Key::Index(_)) = path.keys().last() {
        return Problem::new("this hook does nothing")
            .with_help("give it `do: ...`, or a `script`");
    }
    let name = path.last_name();
    let or_inline = if Section::of(path) == Some(Section::Modules) { "" } else { " or `do: ...`" };
    let line = format!("`script: {name}.rhai`{or_inline}");
    Problem::new(format!("`{name}` has no script")).with_help(match is_house_rule {
        true => format!(
            "to change one of the base's, check the spelling; to add one, indent {line} under it"
        ),
        false => format!("it needs a line {line}, indented further than `{name}:`"),
    })
}
