//! `load FILE.yaml`.

use std::sync::Arc;

use serde::Deserialize;

use super::{MARK, VERSION};
use crate::problem::{Problem, Problems, Source};
use crate::ruleset::{
    AsValue, Ruleset, Timers, add_groups, among_characters, fill, find_character, introduce,
};
use crate::save::ledger::{Aside, Ledger};
use crate::world::{Kind, Name, Owner, StoredFields, Value, World};
use crate::yaml::{Document, Entries, Finding, KeyPath, Node, placed, shape};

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
        clear_sheet(ruleset, world, &owner, read.houserule_characters.is_none());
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
        let mut heading = Aside::heading_for(label, &value, field);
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
pub(in crate::save) fn clear_sheet(
    ruleset: &Ruleset,
    world: &mut World,
    owner: &Owner,
    keeps_groups: bool,
) {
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
