//! `load FILE.yaml`.

use std::sync::Arc;

use serde::Deserialize;

use super::{MARK, VERSION};
use crate::problem::{Problem, Problems, Source};
use crate::ruleset::{Ruleset, add_groups, fill, find_character, introduce};
use crate::save::ledger::Ledger;
use crate::save::loader::{Loaded, Loader};
use crate::save::sheet::SheetPart;
use crate::save::size::scale_for;
use crate::world::{Owner, World};
use crate::yaml::{Document, Entries, Finding, KeyPath, Node, placed, shape};

type ByOwner = Entries<Entries<Node>>;

#[derive(Default, Deserialize)]
#[serde(default)]
struct CharactersSpec {
    characters: ByOwner,
    houserule_characters: Option<i64>,
    game: Option<Entries<Node>>,
    groups: Entries<Vec<String>>,
    rounds_left: ByOwner,
    initial: ByOwner,
    overrides: ByOwner,
    kept_aside: ByOwner,
    kept_aside_characters: ByOwner,
}

impl CharactersSpec {
    fn section(&self, section: SheetPart) -> &ByOwner {
        match section {
            SheetPart::RoundsLeft => &self.rounds_left,
            SheetPart::Initial => &self.initial,
            SheetPart::Overrides => &self.overrides,
            SheetPart::KeptAside => &self.kept_aside,
            SheetPart::KeptAsideCharacters => &self.kept_aside_characters,
        }
    }
}

pub(super) fn parse(source: Arc<Source>) -> Result<Document, Problem> {
    let scale = scale_for(source.text.len());
    Document::parse_large(source, scale)
}

/// Brings a file's characters into the game, in the place of any of the same name.
pub(crate) fn read_characters(
    source: Arc<Source>,
    ruleset: &Ruleset,
    ledger: &Ledger,
    world: &World,
) -> Result<(Ledger, Loaded), Problems> {
    let document = parse(source)?;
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
    let mut loader = Loader::new(ruleset, world, read.houserule_characters.is_some());
    let introduced = introduce(ruleset, &read.characters, &path, &mut loader.world, findings);
    let sheets = introduced
        .iter()
        .map(|(name, path, values)| (Owner::Character(name.clone()), path.clone(), *values));
    let no_values = Entries::new();
    let game = read.game.as_ref().or(loader.is_saved.then_some(&no_values));
    for (owner, path, values) in
        sheets.chain(game.map(|it| (Owner::Game, KeyPath::top("game"), it)))
    {
        loader.clear(&owner, !loader.is_saved);
        fill(ruleset, (owner.clone(), &path, values), &mut loader.world, findings);
        let given = loader.world.stored(&owner).into_iter().flat_map(|stored| stored.iter());
        let given: Vec<_> = given.map(|(id, value)| (id, value.clone())).collect();
        loader.imply_maxima(&owner, &given, None);
    }
    add_groups(ruleset, &read.groups, &mut loader.world, findings);
    for section in SheetPart::ALL {
        for (name, written) in read.section(section) {
            let path = KeyPath::top(section.key()).key(name);
            let owner = match (name.as_str(), find_character(name, &loader.world)) {
                ("game", _) => Owner::Game,
                (_, Ok(name)) => Owner::Character(name.clone()),
                // Whoever cuts a character from the file need not look for this too.
                (_, Err(_)) if matches!(section, SheetPart::Initial | SheetPart::Overrides) => {
                    continue;
                }
                (_, Err(problem)) => {
                    findings.push(Finding::key(path, problem));
                    continue;
                }
            };
            loader.read_section(section, (&owner, &path, written), findings);
        }
    }
    Problems::check(placed(std::mem::take(findings), |_| &document))?;
    let names = introduced.into_iter().map(|(name, ..)| name).collect();
    Ok(loader.finish(ledger, names, Vec::new())?)
}
