//! `edit`: the file that holds a rule, copied first if it is built in.

use std::path::{Path, PathBuf};

use super::starter::{SCHEMA_FILE, house_rule};
use crate::command::Word;
use crate::files::{Files, GeneratedFile, RULESETS, Replaces};
use crate::problem::{Problem, Source, unknown};
use crate::ruleset::{Ruleset, Script, ScriptFile, schema};
use crate::yaml::{Document, KeyPath, Node, with_entry};

const OWN_RULES: &str = include_str!("templates/own-rules.yaml");

#[derive(Debug)]
pub(crate) struct Editing {
    /// The file to open.
    pub path: PathBuf,
    pub is_copy: bool,
    /// The house rule that was made for it, if the game's rules were all built in.
    pub new_rules: Option<PathBuf>,
}

struct Rule<'a> {
    name: &'a str,
    script: &'a Script,
    /// The skills, hooks and modules that use it.
    users: Vec<KeyPath>,
}

pub(crate) fn edit(
    ruleset: &Ruleset,
    name: Option<&Word>,
) -> Result<(Editing, Vec<GeneratedFile>), Problem> {
    let rule = name.map(|word| word.blame(find_rule(ruleset, &word.text()))).transpose()?;
    if let Some(path) =
        rule.as_ref().map_or(ruleset.file(), |rule| &rule.script.top().file).full_path()
    {
        return Ok((Editing { path, is_copy: false, new_rules: None }, Vec::new()));
    }
    let (files, mut made) = (ruleset.file().files(), Vec::new());
    let created = |path, contents| GeneratedFile { path, contents, replaces: None };
    let (yaml, mut document) = match ruleset.file().full_path() {
        Some(path) => (path, Document::parse(ruleset.layers.top().document.source.clone())?),
        None => {
            let name = vacant(files, &format!("my-{}", ruleset.file().stem()), |name| name.into());
            made.push(created(Path::new(&name).join(SCHEMA_FILE), schema().into_bytes()));
            let text = house_rule(OWN_RULES, &name, &ruleset.file().stem(), ruleset);
            (
                Path::new(&name).join(RULESETS).join(format!("{name}.yaml")),
                Document::parse(Source::typed(&text))?,
            )
        }
    };
    let mut path = yaml.clone();
    if let Some(Rule { name, script, users }) = rule {
        let folder = yaml.with_file_name("");
        let (from_yaml, scripts) = match folder.ends_with(RULESETS) {
            true => ("../scripts/", folder.with_file_name("scripts")),
            false => ("", folder),
        };
        // A new script would drop the patches, so they are copied with it.
        let mut copies = Vec::new();
        for (position, ScriptFile { file, .. }) in script.files().enumerate() {
            let stem =
                if position == 0 { name.to_owned() } else { format!("{name}-patch{position}") };
            let copy = format!(
                "{}.rhai",
                vacant(files, &stem, |name| scripts.join(format!("{name}.rhai")))
            );
            copies.push(Node::Text(format!("{from_yaml}{copy}")));
            path = scripts.join(copy);
            made.push(created(path.clone(), file.bytes()?));
        }
        let patches = Some(copies.split_off(1))
            .filter(|it| !it.is_empty())
            .map(|it| ("patch", Node::List(it)));
        let entries: Vec<_> =
            copies.pop().map(|copy| ("script", copy)).into_iter().chain(patches).collect();
        for (key, value) in
            users.iter().flat_map(|user| entries.iter().map(|(key, value)| (user.key(key), value)))
        {
            document = with_entry(&document, &key.names(), value).ok_or_else(|| {
                Problem::new(format!(
                    "cannot add `{key}` to {} as it is written",
                    ruleset.file().shown()
                ))
                .with_help(
                    "write that part with one key on each line and no `*` or `<<`, and try again",
                )
            })?;
        }
    }
    let new_rules = ruleset.file().is_built_in().then(|| yaml.clone());
    let has_crlf = ruleset.file().bytes()?.windows(2).any(|pair| pair == b"\r\n");
    let contents =
        document.source.text.replace('\n', if has_crlf { "\r\n" } else { "\n" }).into_bytes();
    let replaces = new_rules.is_none().then_some(Replaces { what: "a ruleset", is_ours: |_| true });
    made.push(GeneratedFile { path: yaml, contents, replaces });
    Ok((Editing { path, is_copy: name.is_some(), new_rules }, made))
}

/// The first of `name`, `name-2` and so on that has nothing at its path.
fn vacant(files: &Files, name: &str, path: impl Fn(&str) -> PathBuf) -> String {
    let mut names =
        [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
    names.find(|name| files.item(&path(name)).is_none()).unwrap_or_default()
}

/// Hooks and modules in the same file go with a skill. Other skills that share it stay as they are.
fn find_rule<'a>(ruleset: &'a Ruleset, typed: &str) -> Result<Rule<'a>, Problem> {
    let Ruleset { skills, modules, hooks, .. } = ruleset;
    let skill = skills.get(typed);
    let module = modules.position(typed).and_then(|at| modules.entries().nth(at));
    let hook = hooks.get(typed).map(|hook| (&hook.name, &hook.script));
    let (name, &script) =
        skill.map(|it| (&it.name, &it.script)).or(module).or(hook).ok_or_else(|| {
            let known = skills.names().chain(modules.names()).chain(hooks.names());
            unknown(format!("there is no skill, module or hook `{typed:.60}`"), typed, known)
        })?;
    let users = skills
        .iter()
        .filter(|other| other.script == script && skill.is_none_or(|it| it.name == other.name));
    let hooks = hooks.iter().filter(|hook| hook.script == script).map(|hook| &hook.path);
    let modules = modules
        .entries()
        .filter(|(_, own)| **own == script)
        .map(|(name, _)| KeyPath::top("modules").key(name));
    let users = users.map(|skill| &skill.path).chain(hooks).cloned().chain(modules).collect();
    Ok(Rule { name, script: &ruleset.scripts[script.0], users })
}
