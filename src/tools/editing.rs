//! `edit`: the file that holds a rule, copied first if it is built in.

use std::path::{Path, PathBuf};

use super::starter::house_rule;
use crate::command::Word;
use crate::files::{Files, GeneratedFile, RULESETS, Replaces, SCHEMA_FILE, with_slashes};
use crate::problem::{Place, Problem, Source, unknown};
use crate::ruleset::{
    OWN_KEYS, Ruleset, Script, ScriptFile, ScriptId, Section, Skill, catalogue, schema,
};
use crate::yaml::{Document, KeyPath, Node, rewritten};

const OWN_RULES: &str = include_str!("templates/own-rules.yaml");

#[derive(Debug)]
pub(crate) struct Editing {
    /// The file to open.
    pub path: PathBuf,
    pub is_copy: bool,
    /// The house rule that was made for it, if the game's rules were all built in.
    pub new_rules: Option<PathBuf>,
    /// What was taken over, in the built-in file and in the user's.
    pub spans: Option<[Place; 2]>,
}

struct Rule<'a> {
    name: String,
    script: &'a Script,
    /// The skills, hooks and modules that use it.
    users: Vec<KeyPath>,
}

/// What of the built-in rules is to become the user's own.
enum Wanted<'a> {
    /// A script, and the position of the one of its files to open.
    Rule(Rule<'a>, usize),
    Entry(KeyPath, Node),
    Nothing,
}

pub(crate) fn edit(
    ruleset: &Ruleset,
    name: Option<&Word>,
) -> Result<(Editing, Vec<GeneratedFile>), Problem> {
    let rule = name.map(|word| word.blame(find_rule(ruleset, &word.text()))).transpose()?;
    if ruleset.file().full_path().is_some_and(|path| ruleset.file().files().is_in_zip(&path)) {
        return Err(Problem::new("these rules are in a zip, where they cannot be edited")
            .with_help("unpack them with `new DIR --copy FILE.zip`, and then type `ruleset DIR`"));
    }
    if let Some(path) =
        rule.as_ref().map_or(ruleset.file(), |rule| &rule.script.top().file).full_path()
    {
        return Ok((Editing { path, is_copy: false, new_rules: None, spans: None }, Vec::new()));
    }
    let top = rule.as_ref().map_or(0, |rule| rule.script.patches.len());
    take_over(ruleset, rule.map_or(Wanted::Nothing, |rule| Wanted::Rule(rule, top)))
}

/// Makes the user's own whatever is at one byte of a built-in file: its script, or one value of its YAML.
pub(crate) fn edit_at(
    ruleset: &Ruleset,
    file: &str,
    offset: impl Fn(&str) -> usize,
) -> Result<(Editing, Vec<GeneratedFile>), Problem> {
    for (id, script) in ruleset.scripts.iter().enumerate() {
        let found = script.files().enumerate().find(|(_, it)| it.source.name() == file);
        if let Some((position, ScriptFile { source, .. })) = found {
            let rule = Rule::of(ruleset, script.base.file.stem(), ScriptId(id), None);
            let (editing, made) = take_over(ruleset, Wanted::Rule(rule, position))?;
            return Ok((
                Editing { spans: Some([Place::whole(source), Place::whole(source)]), ..editing },
                made,
            ));
        }
    }
    let mut layers = ruleset.layers.all().iter().map(|layer| &layer.document);
    let document = layers.find(|it| it.source.name() == file);
    let document = document.ok_or_else(|| Problem::new(format!("{file:.200} cannot be copied")))?;
    let (path, value) = document.entry_at(offset(&document.source.text));
    let is_path = |key: &&str| ["script", "patch", "modules", "file"].contains(key);
    let is_inherited = path.names().first().is_some_and(|key| !OWN_KEYS.contains(key));
    if !is_inherited || path.names().iter().any(is_path) || matches!(value, Node::Map(_)) {
        return take_over(ruleset, Wanted::Nothing);
    }
    let (mut editing, made) = take_over(ruleset, Wanted::Entry(path.clone(), value.clone()))?;
    editing.spans.iter_mut().for_each(|[original, _]| *original = document.place(&path));
    Ok((editing, made))
}

fn take_over(
    ruleset: &Ruleset,
    wanted: Wanted<'_>,
) -> Result<(Editing, Vec<GeneratedFile>), Problem> {
    let (files, mut made) = (ruleset.file().files(), Vec::new());
    let (yaml, mut document) = match ruleset.file().full_path() {
        // As it now is, which after a broken save is not as it was loaded.
        Some(path) => (path.clone(), Document::parse(files.read_text(&path)?)?),
        None => {
            let name = unused_name(&format!("my-{}", ruleset.file().stem()), |name| {
                files.item(Path::new(name)).is_some() || catalogue::local(files, name).is_some()
            });
            made.push(created(Path::new(&name).join(SCHEMA_FILE), schema().into_bytes()));
            let text = house_rule(
                OWN_RULES,
                &format!("My {}", ruleset.name),
                &ruleset.file().stem(),
                ruleset,
            );
            (
                Path::new(&name).join(RULESETS).join(format!("{name}.yaml")),
                Document::parse(Source::typed(&text))?,
            )
        }
    };
    let add = |document: &Document, key: &KeyPath, value: &Node| {
        let mut wanted = document.root.clone();
        wanted.put(&key.names(), value.clone());
        rewritten(document, &wanted).ok_or_else(|| {
            let file = ruleset.file().shown();
            Problem::new(format!("cannot add `{key}` to {file} as it is written")).with_help(
                "write that part with one key on each line and no `*` or `<<`, and try again",
            )
        })
    };
    let (mut path, mut spans, is_copy) = (yaml.clone(), None, matches!(wanted, Wanted::Rule(..)));
    if let Wanted::Entry(key, value) = &wanted {
        if document.node(key).is_none() {
            document = add(&document, key, value)?;
        }
        spans = Some([document.place(key), document.place(key)]);
    }
    if let Wanted::Rule(rule, opened) = &wanted {
        let (copies, keys) = copy_script(files, rule, &yaml)?;
        if let Some(copy) = copies.get(*opened) {
            path = copy.path.clone();
        }
        made.extend(copies);
        for user in &rule.users {
            for (key, value) in &keys {
                document = add(&document, &user.key(key), value)?;
            }
        }
    }
    let new_rules = ruleset.file().is_built_in().then(|| yaml.clone());
    let has_crlf = ruleset.file().bytes()?.windows(2).any(|pair| pair == b"\r\n");
    let contents =
        document.source.text.replace('\n', if has_crlf { "\r\n" } else { "\n" }).into_bytes();
    let replaces = new_rules.is_none().then_some(Replaces { what: "a ruleset", is_ours: |_| true });
    made.push(GeneratedFile { path: yaml, contents, replaces });
    Ok((Editing { path, is_copy, new_rules, spans }, made))
}

fn created(path: PathBuf, contents: Vec<u8>) -> GeneratedFile {
    GeneratedFile { path, contents, replaces: None }
}

type ScriptKeys = Vec<(&'static str, Node)>;

/// Copies of a script's files, and the keys that name them in the ruleset at `yaml`.
/// A new script would drop the patches, so they are named again with it.
fn copy_script(
    files: &Files,
    Rule { name, script, .. }: &Rule<'_>,
    yaml: &Path,
) -> Result<(Vec<GeneratedFile>, ScriptKeys), Problem> {
    let folder = yaml.with_file_name("");
    let (from_yaml, scripts) = match folder.ends_with(RULESETS) {
        true => ("../scripts/", folder.with_file_name("scripts")),
        false => ("", folder),
    };
    let (mut copies, mut keys, mut patches) = (Vec::new(), Vec::new(), Vec::new());
    for (position, ScriptFile { file, .. }) in script.files().enumerate() {
        let stem = match position {
            0 => name.clone(),
            _ => format!("{name}-patch{position}"),
        };
        let path = |stem: &str| scripts.join(format!("{stem}.rhai"));
        let written = if file.is_built_in() {
            let stem = unused_name(&stem, |stem| files.item(&path(stem)).is_some());
            copies.push(created(path(&stem), file.bytes()?));
            Node::Text(format!("{from_yaml}{stem}.rhai"))
        } else {
            let up = from_yaml.trim_end_matches("scripts/");
            Node::Text(format!("{up}{}", with_slashes(file.within_pack())))
        };
        match position {
            0 => keys.push(("script", written)),
            _ => patches.push(written),
        }
    }
    if !patches.is_empty() {
        keys.push(("patch", Node::List(patches)));
    }
    Ok((copies, keys))
}

/// The first of `name`, `name-2` and so on that is free.
fn unused_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names =
        [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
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
    Ok(Rule::of(ruleset, name.to_string(), script, skill))
}

impl<'a> Rule<'a> {
    /// For one skill, or else for all that use the script.
    fn of(ruleset: &'a Ruleset, name: String, script: ScriptId, skill: Option<&Skill>) -> Self {
        let Ruleset { skills, modules, hooks, .. } = ruleset;
        let users = skills
            .iter()
            .filter(|other| other.script == script && skill.is_none_or(|it| it.name == other.name));
        let hooks = hooks.iter().filter(|hook| hook.script == script).map(|hook| &hook.path);
        let modules = modules
            .entries()
            .filter(|(_, own)| **own == script)
            .map(|(name, _)| Section::Modules.entry(name));
        let users = users.map(|skill| &skill.path).chain(hooks).cloned().chain(modules).collect();
        Self { name, script: &ruleset.scripts[script.0], users }
    }
}
