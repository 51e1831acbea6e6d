//! Modules, and the script files that anything names.

use super::builder::Builder;
use crate::problem::Problem;
use crate::ruleset::named::Named;
use crate::ruleset::skill::ScriptId;
use crate::yaml::{Entries, KeyPath};

const MOST_MODULES: usize = 100;

impl Builder<'_> {
    pub(super) fn modules(&mut self, written: &Entries<String>) {
        if written.len() > MOST_MODULES {
            return self.key_fault(
                &KeyPath::top("modules"),
                Problem::new("a ruleset may have 100 modules"),
            );
        }
        let mut modules = Named::default();
        for (key, file) in written {
            let path = KeyPath::top("modules").key(key);
            let name = self.declare(&path, "a module", &modules);
            if let (Some(name), Some(script)) = (name, self.read_script(&path, file)) {
                modules.insert(&name, script);
            }
        }
        self.ruleset.modules = modules;
    }

    /// The script that the skill or hook at `path` names.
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
        self.read_script(&path.key("script"), written)
    }

    fn read_script(&mut self, path: &KeyPath, written: &str) -> Option<ScriptId> {
        let file = self.ruleset.layers.origin(path).file.join(written);
        let file = self.checked(path, file)?;
        if let Some(known) = self.scripts.get(&file) {
            return *known;
        }
        // An error would quote the file, so a ruleset may not name just any file near it.
        let source = match written.to_lowercase().ends_with(".rhai") {
            true => self.snapshot.read(&file),
            false => Err(Problem::new("a script's name must end in `.rhai`")),
        };
        let from_above = self.ruleset.layers.origin(path).file.join(&format!("../{written}"));
        let source = source.map_err(|problem| {
            match !file.exists() && from_above.is_ok_and(|file| file.exists()) {
                true => problem.with_help(format!(
                    "a path starts from this file's folder: did you mean `../{written}`?"
                )),
                false => problem,
            }
        });
        let script = self.checked(path, source).map(|source| {
            self.ruleset.scripts.push(source);
            self.ruleset.script_files.push(file.clone());
            ScriptId(self.ruleset.scripts.len() - 1)
        });
        self.scripts.insert(file, script);
        script
    }
}
