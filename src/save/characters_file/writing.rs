//! `save FILE.yaml`.

use std::path::PathBuf;

use super::reading::parse;
use super::{MARK, VERSION};
use crate::files::{GeneratedFile, LARGEST_FILE, Replaces, decode};
use crate::problem::Problem;
use crate::ruleset::{Ruleset, to_node};
use crate::save::ledger::Ledger;
use crate::save::sheet::{SavedSheet, SheetPart};
use crate::save::size::{fits, too_much};
use crate::world::{Owner, Value, World};
use crate::yaml::{Document, Entries, Node, block};

fn opening() -> String {
    format!(
        "# Edit freely, then `load` this file. Fields left out have their defaults.\n\
         {MARK}: {VERSION}\ncharacters:\n"
    )
}

/// Whether this is a file that `save` wrote, and that `load` can read.
fn is_readable(bytes: &[u8]) -> bool {
    let document = decode(String::new(), bytes).and_then(parse).ok();
    document.and_then(|document: Document| document.root.get(MARK)?.as_whole()) == Some(VERSION)
}

/// Of a large file, only the start is given.
fn is_ours(start: &[u8]) -> bool {
    match start.len() as u64 > LARGEST_FILE {
        true => start.starts_with(opening().as_bytes()),
        false => is_readable(start),
    }
}

pub(crate) fn characters_file(
    path: PathBuf,
    ruleset: &Ruleset,
    ledger: &Ledger,
    world: &World,
) -> Result<GeneratedFile, Problem> {
    let contents = characters_text(ruleset, ledger, world).into_bytes();
    if !fits(contents.len(), world.size()) || !is_readable(&contents) {
        return Err(too_much());
    }
    let replaces = Some(Replaces { what: "a characters file", is_ours });
    Ok(GeneratedFile { path, contents, replaces })
}

fn characters_text(ruleset: &Ruleset, ledger: &Ledger, world: &World) -> String {
    let mut text = opening();
    let mut sections = SheetPart::ALL.map(|section| (section, String::new()));
    for owner in world.owners() {
        let (name, depth) = (owner.to_string(), usize::from(owner != Owner::Game));
        let sheet = SavedSheet::of(owner, ruleset, ledger, world);
        text += &block(depth, &name, &sheet.field_entries());
        for (section, text) in &mut sections {
            let entries = sheet.entries(*section);
            if !entries.is_empty() {
                *text += &block(1, &name, &entries);
            }
        }
    }
    let groups = ruleset.groups(world).into_iter().filter(|(_, members)| !members.is_empty());
    let groups: Entries<Node> =
        groups.map(|(name, members)| (name.to_string(), to_node(&Value::names(members)))).collect();
    if !groups.is_empty() {
        text += &block(0, "groups", &groups);
    }
    for (section, entries) in sections.into_iter().filter(|(_, entries)| !entries.is_empty()) {
        if section == SheetPart::Initial {
            text += "# What `initial` formulas gave. There is no need to edit this.\n";
        }
        text += &format!("{}:\n{entries}", section.key());
    }
    text
}
