//! The characters file that `save` writes and `load` reads.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Deserialize;

use super::ledger::{Aside, Ledger};
use crate::files::{GeneratedFile, LARGEST_FILE, Replaces, decode};
use crate::problem::{Problem, Problems, Source};
use crate::ruleset::{
    AsValue, Role, Ruleset, Timers, add_groups, among_characters, fill, find_character, introduce,
    to_node,
};
use crate::world::{Kind, Name, Owner, StoredFields, Value, World};
use crate::yaml::{Document, Entries, Finding, KeyPath, Node, block, placed, shape};

/// The key that marks a file as one that `save` wrote. Its value is the format's version.
pub(super) const MARK: &str = "houserule_characters";
const VERSION: i64 = 1;

#[derive(Default, Deserialize)]
#[serde(default)]
struct CharactersSpec {
    characters: Entries<Entries<Node>>,
    houserule_characters: Option<i64>,
    game: Option<Entries<Node>>,
    groups: Entries<Vec<String>>,
    rounds_left: Entries<Entries<Node>>,
    kept_aside: Entries<Entries<Node>>,
    kept_aside_characters: Entries<Entries<Node>>,
}

/// What a file brought into the game.
#[derive(Debug)]
pub(crate) struct Loaded {
    pub names: Vec<Name>,
    /// The columns of a spreadsheet that the rules have no field for.
    pub kept_aside: Vec<String>,
}

/// Whether this is a file that `save` wrote, and that `load` can read.
fn is_characters_file(bytes: &[u8]) -> bool {
    let document = decode(String::new(), bytes).and_then(Document::parse).ok();
    let version = |document: Document| document.root.get(MARK)?.as_whole();
    bytes.len() as u64 <= LARGEST_FILE && document.and_then(version) == Some(VERSION)
}

pub(crate) fn characters_file(
    path: PathBuf,
    ruleset: &Ruleset,
    ledger: &Ledger,
    world: &World,
) -> Result<GeneratedFile, Problem> {
    let contents = characters_text(ruleset, ledger, world).into_bytes();
    if !is_characters_file(&contents) {
        return Err(Problem::new("these characters hold too much for `load` to read back")
            .with_help("a characters file may be 2 MiB; a saved game has no such limit"));
    }
    let replaces = Some(Replaces { what: "a characters file", is_ours: is_characters_file });
    Ok(GeneratedFile { path, contents, replaces })
}

fn characters_text(ruleset: &Ruleset, ledger: &Ledger, world: &World) -> String {
    let [mut characters, mut game, mut timers, mut aside, mut aside_characters] =
        [const { String::new() }; 5];
    for owner in world.owners() {
        let (shown, name) = (ledger.shown(&owner, ruleset), owner.to_string());
        if let Node::Map(running) = to_node(&ruleset.timers(world, &owner).value())
            && !running.is_empty()
        {
            timers += &block(1, &name, &running);
        }
        let shown = shown.iter().filter(|(field, _)| field.role != Role::Bookkeeping);
        let sheet = shown.map(|(field, value)| (field.name.to_string(), to_node(value))).collect();
        match owner {
            Owner::Character(_) => characters += &block(1, &name, &sheet),
            Owner::Game => game = block(0, &name, &sheet),
        }
        // YAML cannot tell a character from text, so values with no field are kept in two lots.
        let kept = ledger.aside(&owner, ruleset).into_iter();
        let (naming, plain): (Vec<_>, _) =
            kept.partition(|aside| aside.kind == Kind::Characters || aside.value.holds_character());
        for (text, kept) in [(&mut aside, plain), (&mut aside_characters, naming)] {
            let values: Entries<Node> =
                kept.iter().map(|aside| (aside.label(), to_node(&aside.value))).collect();
            if !values.is_empty() {
                *text += &block(1, &name, &values);
            }
        }
    }
    let mut text = format!(
        "# Edit freely, then `load` this file. Fields left out have their defaults.\n\
         {MARK}: {VERSION}\ncharacters:\n{characters}{game}"
    );
    let groups = ruleset.groups(world).into_iter().filter(|(_, members)| !members.is_empty());
    let groups: Entries<Node> =
        groups.map(|(name, members)| (name.to_string(), to_node(&Value::names(members)))).collect();
    if !groups.is_empty() {
        text += &block(0, "groups", &groups);
    }
    for (key, entries) in [
        ("rounds_left", timers),
        ("kept_aside", aside),
        ("kept_aside_characters", aside_characters),
    ] {
        if !entries.is_empty() {
            text += &format!("{key}:\n{entries}");
        }
    }
    text
}

/// Brings a file's characters into the game, in the place of any of the same name.
pub(crate) fn read_characters(
    source: Arc<Source>,
    ruleset: &Ruleset,
    ledger: &Ledger,
    world: &World,
) -> Result<(Ledger, Loaded), Problems> {
    let (mut ledger, world) = (ledger.clone(), &mut world.clone());
    let document = Document::parse(source)?;
    let (root, findings) = (&document.root, &mut Vec::new());
    if *root == Node::Null {
        return Err(Problem::new(format!("{} is empty", document.source.name())).into());
    }
    let version = root.get(MARK).and_then(Node::as_whole);
    if version.is_some_and(|version| version > VERSION) {
        let problem = Problem::new("this characters file comes from a newer version of houserule");
        return Err(problem.at(document.place(&KeyPath::top(MARK))).into());
    }
    // A file written by hand may be just the characters.
    let (read, path) = match root.get(MARK).or(root.get("characters")) {
        Some(_) => (shape(root, KeyPath::default(), findings), KeyPath::top("characters")),
        None => {
            let characters = shape(root, KeyPath::default(), findings);
            (CharactersSpec { characters, ..CharactersSpec::default() }, KeyPath::default())
        }
    };
    let introduced = introduce(ruleset, &read.characters, &path, world, findings);
    let mut sheets = Vec::new();
    for (name, path, values) in &introduced {
        let owner = Owner::Character(name.clone());
        if !ledger.has(name) {
            ledger.join(name.clone());
        }
        sheets.push((owner, path.clone(), *values));
    }
    let no_values = Entries::new();
    if read.game.is_some() || read.houserule_characters.is_some() {
        ruleset.shared.iter().for_each(|field| ledger.write(&Owner::Game, field, None, ruleset));
        sheets.push((Owner::Game, KeyPath::top("game"), read.game.as_ref().unwrap_or(&no_values)));
    }
    let owners: Vec<Owner> = sheets.iter().map(|(owner, ..)| owner.clone()).collect();
    for (owner, path, values) in sheets {
        blank(ruleset, world, &owner, read.houserule_characters.is_none());
        fill(ruleset, (owner, &path, values), world, findings);
    }
    add_groups(ruleset, &read.groups, world, findings);
    add_timers(ruleset, &read.rounds_left, world, findings);
    let members = read
        .groups
        .values()
        .flatten()
        .chain(read.rounds_left.keys())
        .filter_map(|name| world.find(name));
    for owner in members.cloned().map(Owner::Character) {
        for field in [ruleset.groups_field(), ruleset.timers_field()] {
            ledger.write(&owner, field, world.get(&owner, field.id).cloned(), ruleset);
        }
    }
    for owner in &owners {
        ledger.replace(owner, world.stored(owner).unwrap_or(&StoredFields::default()), ruleset);
    }
    let names = |node: &Node| node.to_kind(Kind::Characters).or(node.to_kind(Kind::Character));
    let mut aside = kept_aside(&read.kept_aside, "kept_aside", Node::exact, world, findings);
    let plain = aside.len();
    aside.extend(kept_aside(
        &read.kept_aside_characters,
        "kept_aside_characters",
        names,
        world,
        findings,
    ));
    for (index, (owner, label, value)) in aside.into_iter().enumerate() {
        let field = ruleset.fields_of(&owner).get(Aside::parts(label).0);
        let mut heading = Aside::slot_for(label, &value, field);
        if index >= plain && heading.kind == Kind::List {
            heading.kind = Kind::Characters;
        }
        ledger.put(&owner, heading, Some(value));
    }
    Problems::check(placed(std::mem::take(findings), |_| &document))?;
    let names = introduced.into_iter().map(|(name, ..)| name).collect();
    Ok((ledger, Loaded { names, kept_aside: Vec::new() }))
}

/// Clears an owner's values for a file to fill in. No file has the turn order, so that stays.
pub(super) fn blank(ruleset: &Ruleset, world: &mut World, owner: &Owner, keeps_groups: bool) {
    let (owner, kept) = match owner.character().and_then(|name| world.find(name.as_str())) {
        Some(name) => {
            let groups = keeps_groups.then(|| ruleset.groups_field());
            (Owner::Character(name.clone()), [Some(ruleset.score_field()), groups])
        }
        None => (Owner::Game, [Some(ruleset.turn_field()), None]),
    };
    let kept = kept
        .into_iter()
        .flatten()
        .filter_map(|field| Some((field.id, world.get(&owner, field.id)?.clone())));
    world.replace(&owner, kept.collect());
}

fn add_timers(
    ruleset: &Ruleset,
    written: &Entries<Entries<Node>>,
    world: &mut World,
    findings: &mut Vec<Finding>,
) {
    for (name, conditions) in written {
        let timers = Node::Map(conditions.clone()).exact().and_then(|value| {
            let owner = Owner::Character(find_character(name, world)?.clone());
            let timers = Timers::read(&value);
            match timers.0.len() == conditions.len() {
                true => Ok((owner, timers)),
                false => Err(Problem::new("expected each condition with a number of rounds")),
            }
        });
        match timers {
            Ok((owner, timers)) => {
                world.put(&owner, ruleset.timers_field().id, Some(timers.value()))
            }
            Err(problem) => {
                findings.push(Finding::key(KeyPath::top("rounds_left").key(name), problem))
            }
        }
    }
}

/// Each value, with its owner and its label.
fn kept_aside<'a>(
    written: &'a Entries<Entries<Node>>,
    key: &str,
    read: impl Fn(&Node) -> Result<Value, Problem>,
    world: &World,
    findings: &mut Vec<Finding>,
) -> Vec<(Owner, &'a str, Value)> {
    let mut aside = Vec::new();
    for (name, values) in written {
        let path = KeyPath::top(key).key(name);
        let owner = match (name.as_str(), find_character(name, world)) {
            ("game", _) => Owner::Game,
            (_, Ok(name)) => Owner::Character(name.clone()),
            (_, Err(problem)) => {
                findings.push(Finding::key(path, problem));
                continue;
            }
        };
        for (label, node) in values {
            match read(node).and_then(|value| among_characters(value, world)) {
                Ok(value) => aside.push((owner.clone(), label.as_str(), value)),
                Err(problem) => findings.push(Finding::value(path.key(label), problem)),
            }
        }
    }
    aside
}
