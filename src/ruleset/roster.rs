//! The characters file that `save` writes and `load` reads.

use std::sync::Arc;

use serde::Deserialize;

use super::Ruleset;
use super::characters::{fill, introduce};
use super::field::among_characters;
use super::files::LARGEST_FILE;
use super::layers::placed;
use super::yaml::{self, Document, Entries, Finding, KeyPath, Node, shape};
use crate::problem::{Problem, Problems, Source};
use crate::world::{Kind, Name, Owner, Value, Values, World};

/// The key that marks a file as one that `save` wrote. Its value is the format's version.
const MARK: &str = "houserule_characters";
const VERSION: i64 = 1;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Read {
    characters: Entries<Entries<Node>>,
    houserule_characters: Option<i64>,
    game: Option<Entries<Node>>,
    kept_aside: Entries<Entries<Node>>,
    kept_aside_characters: Entries<Entries<Node>>,
}

/// Whether this is a file that `save` wrote, and that `load` can read.
pub(crate) fn is_roster(source: Arc<Source>) -> bool {
    let version = |document: Document| document.root.get(MARK)?.as_whole();
    source.text.len() as u64 <= LARGEST_FILE
        && Document::parse(source).ok().and_then(version) == Some(VERSION)
}

pub(crate) fn roster_text(ruleset: &Ruleset, world: &World) -> String {
    let [mut characters, mut game, mut aside, mut aside_characters] = [const { String::new() }; 4];
    for owner in world.owners() {
        let mut stored = world.values(&owner).cloned().unwrap_or_default();
        let sheet = ruleset.fields_of(&owner).iter().filter_map(|field| {
            stored.get(&field.name).filter(|value| field.kind.admits(value))?;
            stored.remove_entry(&field.name)
        });
        let (sheet, name) = (sheet.collect::<Vec<_>>(), owner.to_string());
        match owner {
            Owner::Character(_) => characters += &yaml::block(1, &name, &sheet),
            Owner::Game => game = yaml::block(0, &name, &sheet),
        }
        // YAML cannot tell a character from text, so values with no field are kept in two lots.
        let (naming, plain): (Vec<_>, _) =
            stored.into_iter().partition(|(_, value)| value.characters().next().is_some());
        for (text, values) in [(&mut aside, plain), (&mut aside_characters, naming)] {
            if !values.is_empty() {
                *text += &yaml::block(1, &name, &values);
            }
        }
    }
    let mut text = format!(
        "# Edit freely, then `load` this file. Fields left out have their defaults.\n\
         {MARK}: {VERSION}\ncharacters:\n{characters}{game}"
    );
    for (key, entries) in [("kept_aside", aside), ("kept_aside_characters", aside_characters)] {
        if !entries.is_empty() {
            text += &format!("{key}:\n{entries}");
        }
    }
    text
}

/// Brings a file's characters into `world`, in the place of any of the same name.
pub(crate) fn read_roster(
    source: Arc<Source>,
    ruleset: &Ruleset,
    world: &mut World,
) -> Result<Vec<Name>, Problems> {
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
            (Read { characters, ..Read::default() }, KeyPath::default())
        }
    };
    let introduced = introduce(&read.characters, &path, world, findings);
    for (name, path, values) in &introduced {
        world.join(name.clone(), Values::new());
        fill(ruleset, (Owner::Character(name.clone()), path, values), world, findings);
    }
    if read.game.is_some() || read.houserule_characters.is_some() {
        for field in ruleset.shared.iter() {
            world.put(&Owner::Game, &field.name, None);
        }
        let values = read.game.unwrap_or_default();
        fill(ruleset, (Owner::Game, &KeyPath::top("game"), &values), world, findings);
    }
    restore(&read.kept_aside, "kept_aside", Node::exact, world, findings);
    let names = |node: &Node| node.to_kind(Kind::Characters).or(node.to_kind(Kind::Character));
    restore(&read.kept_aside_characters, "kept_aside_characters", names, world, findings);
    Problems::check(placed(std::mem::take(findings), |_| &document))?;
    Ok(introduced.into_iter().map(|(name, ..)| name).collect())
}

fn restore(
    aside: &Entries<Entries<Node>>,
    key: &str,
    read: impl Fn(&Node) -> Result<Value, Problem>,
    world: &mut World,
    findings: &mut Vec<Finding>,
) {
    for (owner_key, values) in aside {
        let owner = match owner_key.as_str() {
            "game" => Owner::Game,
            name => Owner::Character(Name::new(name)),
        };
        for (field, node) in values {
            match read(node).and_then(|value| among_characters(value, world)) {
                Ok(value) => world.put(&owner, &field.as_str().into(), Some(value)),
                Err(problem) => {
                    let path = KeyPath::top(key).key(owner_key).key(field);
                    findings.push(Finding::value(path, problem));
                }
            }
        }
    }
}
