//! `edit`: the file that holds a rule, copied first if it is built in.

use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::new_pack::house_rule;
use crate::command::Word;
use crate::files::{
    Files, GeneratedFile, PackFile, RULESETS, Replaces, SCHEMA_FILE, is_zip, stem, with_slashes,
};
use crate::problem::{Place, Problem, Source, unknown};
use crate::ruleset::{
    LIST, Layer, Layers, Merge, OWN_PREFIX, Ruleset, Script, ScriptFile, ScriptId, Section, called,
    catalogue, distinct_name, schema, with_item_files, without_item_files,
};
use crate::spelling::{fold, quoted, script_name};
use crate::yaml::{Document, Entries, KeyPath, Node, rewritten, yaml_text};

const OWN_RULES: &str = include_str!("templates/own-rules.yaml");

#[derive(Debug)]
pub(crate) struct Editing {
    /// The file to open.
    pub path: PathBuf,
    pub is_copy: bool,
    /// The house rule that was made for it, if the game's rules were all built in.
    pub new_rules: Option<PathBuf>,
    /// Whether that is played along with others, which it does not extend.
    pub joins_stack: bool,
    /// What was taken over, in the built-in file and in the user's.
    pub spans: Option<[Place; 2]>,
}

/// What to open, and the files to write first.
type Edited = Result<(Editing, Vec<GeneratedFile>), Problem>;

struct SharedScript<'a> {
    name: String,
    script: &'a Script,
    /// The skills, items, named hooks and modules that use it.
    users: Vec<KeyPath>,
}

/// What of the built-in rules is to become the user's own.
enum Target<'a> {
    /// A script, and the position of the one of its files to open.
    Script(SharedScript<'a>, usize),
    /// A value, with any scripts that are named inside it.
    Entry(KeyPath, Node),
    Nothing,
}

impl<'r> Target<'r> {
    /// All that the rules have at `path`, once they are merged.
    fn merged_entry(layers: &Layers, path: &KeyPath) -> Self {
        let value = layers.merge(&mut Vec::new()).0.at_mut(path).map(std::mem::take);
        // In a house rule, a key with no value would be a removal.
        let value = value.filter(|it| *it != Node::Null).unwrap_or(Node::Map(Entries::new()));
        Self::Entry(path.clone(), value)
    }

    /// The topmost file that has it and is not built in.
    fn own_file(&self, layers: &'r Layers) -> Option<&'r PackFile> {
        let file_with =
            |path: &KeyPath, layer: &'r Layer| layer.says(path).map(|_| layer.file_at(path));
        match self {
            Self::Script(rule, _) => {
                let own = rule.script.files().map(|it| &it.file).rfind(|it| !it.is_built_in());
                // An item that the house rule has in another file cannot be written in it too.
                let layer = layers.own_layer();
                let listed = || file_with(rule.users.first()?, layer?);
                own.or_else(|| listed().filter(|file| Some(*file) != layer.map(|it| &it.file)))
            }
            Self::Entry(path, _) => {
                let mut files = layers.all().iter().filter_map(|layer| file_with(path, layer));
                files.rfind(|file| !file.is_built_in())
            }
            Self::Nothing => None,
        }
    }

    /// The topmost of the layers that have a say in it.
    fn sources<'a>(&self, layers: &'a Layers) -> Vec<&'a Layer> {
        let paths: Vec<KeyPath> = match self {
            Self::Script(rule, _) => rule
                .users
                .iter()
                .flat_map(|it| ["script", "do", "patch"].map(|key| it.key(key)))
                .collect(),
            Self::Entry(path, _) => vec![path.clone()],
            Self::Nothing => return layers.tips().collect(),
        };
        let has_say =
            |layer: &&Layer| layer.position == 0 || paths.iter().any(|it| layer.says(it).is_some());
        let all = || layers.all().iter().filter(has_say);
        all().filter(|layer| !all().any(|other| other.extends(layer))).collect()
    }
}

pub(crate) fn edit(ruleset: &Ruleset, name: Option<&Word>) -> Edited {
    let layers = &*ruleset.layers;
    let open = |file| open(file, layers);
    let is_zipped = layers.is_chain()
        && !layers.all().iter().any(|it| it.file.is_editable())
        && !layers.stack().reference().is_built_in();
    let Some(word) = name else {
        return match layers.own_layer() {
            Some(own) => open(&own.file),
            None if is_zipped => open(&layers.top().file),
            None => take_over(ruleset, Target::Nothing),
        };
    };
    let known = layers.known();
    let wanted = match (find_rule(ruleset, &word.text()), &called(&word.text(), &known)[..]) {
        (Err(_), [file]) if !file.is_built_in() => return open(file),
        (found, _) => word.blame(found)?,
    };
    match wanted.own_file(layers) {
        Some(own) => open(own),
        None if is_zipped => open(&layers.top().file),
        None => take_over(ruleset, wanted),
    }
}

fn open(file: &PackFile, layers: &Layers) -> Edited {
    let path = file.full_path().filter(|_| file.is_editable());
    let path = path.ok_or_else(|| in_a_zip(file, layers))?;
    let editing =
        Editing { path, is_copy: false, new_rules: None, joins_stack: false, spans: None };
    Ok((editing, Vec::new()))
}

/// Says how to play an unpacked copy, with the rest of the stack as it is.
fn in_a_zip(file: &PackFile, layers: &Layers) -> Problem {
    let (files, path) = (file.files(), file.full_path().unwrap_or_default());
    let zip = path.ancestors().find(|it| is_zip(it)).unwrap_or(&path);
    let folder = unused_name(stem(zip).trim_start_matches(['+', '-']), |name| {
        files.item(Path::new(name)).is_some() || catalogue::find(files, name).is_ok()
    });
    let is_inside = |file: &PackFile| file.full_path().is_some_and(|it| it.starts_with(zip));
    // A game cannot be switched on, so it is swapped to, and the others are named again.
    let words = match is_inside(&layers.base().file) {
        true => {
            let others = layers.stack().on().filter(|it| !is_inside(it));
            let others = others.map(|it| format!("+{}", it.path_or_name()));
            [folder.clone()].into_iter().chain(others).collect()
        }
        false => vec![format!("+{folder}")],
    };
    let words = Vec::from_iter(words.iter().map(|it| quoted(it))).join(" ");
    let (folder, zip) = (quoted(&folder), quoted(&files.shown(zip)));
    Problem::new("these rules are in a zip, where they cannot be edited").with_help(format!(
        "unpack them with `new {folder} --copy {zip}`, and then type `ruleset {words}`"
    ))
}

/// Makes the user's own whatever is at one byte of a built-in file: its script, or one value of its YAML.
pub(crate) fn edit_at(ruleset: &Ruleset, file: &str, offset: impl Fn(&str) -> usize) -> Edited {
    for (id, script) in ruleset.scripts.iter().enumerate() {
        let found = script
            .files()
            .enumerate()
            .find(|(_, it)| it.inline.is_none() && it.source.name() == file);
        if let Some((position, ScriptFile { source, .. })) = found {
            let rule = SharedScript::of(ruleset, script.base.file.stem(), ScriptId(id));
            let mut users = ruleset.script_users.iter().filter(|(_, it)| *it == ScriptId(id));
            if rule.users.is_empty()
                && let Some(hooks) = users.find_map(|(hook, _)| hook.above().next())
            {
                return take_over(ruleset, Target::merged_entry(&ruleset.layers, hooks));
            }
            let (editing, made) = take_over(ruleset, Target::Script(rule, position))?;
            let spans = Some([Place::whole(source), Place::whole(source)]);
            return Ok((Editing { spans, ..editing }, made));
        }
    }
    let mut item_files = ruleset.layers.all().iter().flat_map(Layer::item_files);
    if item_files.any(|(_, source)| source.name() == file) {
        return take_over(ruleset, Target::Nothing);
    }
    let layer = ruleset.layers.all().iter().find(|it| it.document.source.name() == file);
    let layer = layer.ok_or_else(|| Problem::new(format!("{file:.200} cannot be copied")))?;
    let document = layer.as_written()?;
    let (path, value) = document.entry_at(offset(&document.source.text));
    let is_copyable = match Section::split(&path.names()).map(|(it, keys)| (it.info().merge, keys))
    {
        None | Some((Merge::Own, _)) => false,
        // A path would lead nowhere from the user's pack.
        Some((Merge::Scripts, [_])) => false,
        Some((_, [_] | [_, LIST])) if Section::of(&path) == Some(Section::Items) => false,
        Some((Merge::Scripts | Merge::ByKey, keys)) => {
            !keys.iter().any(|key| ["script", "patch", "file"].contains(key))
        }
    };
    if !is_copyable || matches!(value, Node::Map(_)) {
        return take_over(ruleset, Target::Nothing);
    }
    let (mut editing, made) = take_over(ruleset, Target::Entry(path.clone(), value.clone()))?;
    editing.spans.iter_mut().for_each(|[original, _]| *original = document.place(&path));
    Ok((editing, made))
}

fn take_over(ruleset: &Ruleset, wanted: Target<'_>) -> Edited {
    let (files, layers, mut made) = (ruleset.files(), &*ruleset.layers, Vec::new());
    let (own, sources) = (layers.own_layer(), wanted.sources(layers));
    let known = layers.known();
    let name_of = |layer: &Layer| distinct_name(&layer.file, &known, None);
    let (yaml, mut document) = match own.and_then(|it| it.file.full_path()) {
        // As it now is, which after a broken save is not as it was loaded.
        Some(path) => (path.clone(), Document::parse(files.read_text(&path)?)?),
        None => {
            let under = if layers.is_chain() { layers.top() } else { layers.base() };
            let name = unused_name(&format!("{OWN_PREFIX}{}", under.file.stem()), |name| {
                files.item(Path::new(name)).is_some() || catalogue::local(files, name).is_some()
            });
            made.push(GeneratedFile::new(
                Path::new(&name).join(SCHEMA_FILE),
                schema().into_bytes(),
            ));
            let list = |all: &[&Layer]| {
                format!(
                    "[{}]",
                    Vec::from_iter(all.iter().map(|it| yaml_text(&name_of(it)))).join(", ")
                )
            };
            let extends = match &sources[..] {
                // In a list, a house rule that was switched on can still be switched off.
                _ if layers.stack().only().is_some() && under.position > 0 => list(&[under]),
                [only] if only.position == 0 => yaml_text(&name_of(only)),
                _ => list(&sources),
            };
            let text = house_rule(OWN_RULES, &format!("My {}", under.name()), &extends, ruleset);
            let path = Path::new(&name).join(RULESETS).join(format!("{name}.yaml"));
            (path, Document::parse(Source::typed(&text))?)
        }
    };
    let add = |document: &Document, key: &KeyPath, value: &Node| {
        let (mut wanted, _) = without_item_files(&document.root, |_| true);
        let keys = as_spelt_in(&wanted, key);
        wanted.put(&Vec::from_iter(keys.iter().map(String::as_str)), value.clone());
        rewritten(document, &with_item_files(wanted.clone(), &document.root, &wanted)).ok_or_else(
            || {
                let file = files.shown(&yaml);
                Problem::new(format!("cannot add `{key}` to {file} as it is written")).with_help(
                    "write that part with one key on each line and no `*` or `<<`, and try again",
                )
            },
        )
    };
    // What it takes over from a stranger would clash with that one, unless it extends it.
    let strangers = sources.iter().filter(|it| own.is_some_and(|own| own.is_stranger_to(it)));
    for stranger in strangers.filter(|_| !matches!(wanted, Target::Nothing)) {
        let path = Section::Extends.path();
        let mut names = match document.node(&path) {
            Some(Node::List(names)) => names.clone(),
            one => Vec::from_iter(one.cloned()),
        };
        names.push(Node::Text(name_of(stranger)));
        document = add(&document, &path, &Node::List(names))?;
    }
    let (mut path, mut spans, is_copy) = (yaml.clone(), None, matches!(wanted, Target::Script(..)));
    if let Target::Entry(key, value) = &wanted {
        if without_item_files(&document.root, |_| true).0.at_mut(key).is_none() {
            let mut whole = Node::Null;
            whole.put(&key.names(), value.clone());
            made.extend(copy_scripts_in(ruleset, &mut whole, &yaml)?);
            document = add(&document, key, whole.at_mut(key).map_or(value, |it| it))?;
        }
        spans = Some([document.place(key), document.place(key)]);
    }
    if let Target::Script(rule, opened) = &wanted {
        let (copies, keys) = copy_script(files, rule, &yaml)?;
        let opened = opened.checked_sub(rule.script.base.inline.iter().len());
        path = opened.and_then(|at| copies.get(at)).map_or(path, |copy| copy.path.clone());
        made.extend(copies);
        for user in &rule.users {
            for (key, value) in &keys {
                document = add(&document, &user.key(key), value)?;
            }
        }
    }
    let new_rules = own.is_none().then(|| yaml.clone());
    let has_crlf = own.unwrap_or(layers.top()).file.bytes()?.windows(2).any(|pair| pair == b"\r\n");
    let contents =
        document.source.text.replace('\n', if has_crlf { "\r\n" } else { "\n" }).into_bytes();
    let replaces = new_rules.is_none().then_some(Replaces { what: "a ruleset", is_ours: |_| true });
    made.push(GeneratedFile { path: yaml, contents, replaces });
    Ok((
        Editing { path, is_copy, new_rules, joins_stack: layers.stack().only().is_none(), spans },
        made,
    ))
}

/// The names of a path as a tree spells them, since a house rule may spell an item in its own way.
fn as_spelt_in(root: &Node, path: &KeyPath) -> Vec<String> {
    let mut node = root;
    let spell = |name: &str| {
        let own = node.entries().into_iter().flatten().find(|(key, _)| fold(key) == fold(name));
        node = own.map_or(&Node::Null, |(_, inner)| inner);
        own.map_or(name, |(key, _)| key).to_owned()
    };
    path.names().into_iter().map(spell).collect()
}

/// Copies of the script files of the hooks in part of a ruleset, which is made to name those.
fn copy_scripts_in(
    ruleset: &Ruleset,
    part: &mut Node,
    yaml: &Path,
) -> Result<Vec<GeneratedFile>, Problem> {
    let mut made = Vec::new();
    for (user, id) in ruleset.script_users.iter().filter(|(user, _)| is_listed_hook(user)) {
        let script = &ruleset.scripts[id.0];
        let Some(hook) = part.at_mut(user) else { continue };
        let owner = user.above().nth(1).map_or("", KeyPath::last_name);
        let name = format!("{}-hook{}", script_name(owner), made.len() + 1);
        let (copies, keys) =
            copy_script(ruleset.files(), &SharedScript { name, script, users: Vec::new() }, yaml)?;
        made.extend(copies);
        keys.into_iter().for_each(|(key, value)| hook.put(&[key], value));
    }
    Ok(made)
}

type ScriptKeys = Vec<(&'static str, Node)>;

/// Copies of a script's files, and the keys that name them in the ruleset at `yaml`.
/// A new script would drop the patches, so they are named again with it.
fn copy_script(
    files: &Files,
    SharedScript { name, script, .. }: &SharedScript<'_>,
    yaml: &Path,
) -> Result<(Vec<GeneratedFile>, ScriptKeys), Problem> {
    let folder = yaml.with_file_name("");
    let (from_yaml, scripts) = match folder.ends_with(RULESETS) {
        true => ("../scripts/", folder.with_file_name("scripts")),
        false => ("", folder),
    };
    let (mut copies, mut keys, mut patches) = (Vec::new(), Vec::new(), Vec::new());
    for (position, ScriptFile { file, inline, .. }) in script.files().enumerate() {
        if let Some(inline) = inline {
            keys.push(("do", Node::Text(inline.text.to_string())));
            continue;
        }
        let stem = if position == 0 { name.clone() } else { format!("{name}-patch{position}") };
        let path = |stem: &str| scripts.join(format!("{stem}.rhai"));
        let written = if file.is_built_in() {
            let stem = unused_name(&stem, |stem| files.item(&path(stem)).is_some());
            copies.push(GeneratedFile::new(path(&stem), file.bytes()?));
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
pub(super) fn unused_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names =
        [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

/// A skill comes before anything else of its name, and an item with no script after them all.
fn find_rule<'a>(ruleset: &'a Ruleset, typed: &str) -> Result<Target<'a>, Problem> {
    let mut users = Vec::from_iter(ruleset.script_users.iter().filter(|it| !is_listed_hook(&it.0)));
    users.sort_by_key(|(path, _)| !is_skill(path));
    let names = users.iter().map(|(path, _)| script_name(path.last_name()));
    let Some((name, (path, script))) =
        names.clone().zip(&users).find(|it| fold(&it.0) == fold(typed))
    else {
        let mut kinds = ruleset.fields.iter().filter_map(|field| field.item_kind());
        if let Some(item) = kinds.find_map(|kind| kind.items.get(typed)) {
            return Ok(Target::merged_entry(&ruleset.layers, &item.path));
        }
        let all: IndexSet<String> = names.chain(ruleset.items.names().map(String::from)).collect();
        let message = format!("there is no skill, item, module or hook `{typed:.60}`");
        return Err(unknown(message, typed, all));
    };
    let mut rule = SharedScript::of(ruleset, name, *script);
    // Hooks and modules in the same file go with a skill. Other skills that share it stay as they are.
    rule.users.retain(|user| user == path || !is_skill(user) || !is_skill(path));
    let top = rule.script.patches.len();
    Ok(Target::Script(rule, top))
}

fn is_skill(path: &KeyPath) -> bool {
    matches!(Section::of(path), Some(Section::Skills | Section::Items))
}

/// Whether it is one of an item's or a condition's, which a house rule can replace only all together.
fn is_listed_hook(path: &KeyPath) -> bool {
    path.keys().len() > path.names().len()
}

impl<'a> SharedScript<'a> {
    fn of(ruleset: &'a Ruleset, name: String, id: ScriptId) -> Self {
        let users = ruleset.script_users.iter().filter(|(_, script)| *script == id);
        let users = users.map(|(path, _)| path.clone()).filter(|it| !is_listed_hook(it)).collect();
        Self { name, script: &ruleset.scripts[id.0], users }
    }
}
