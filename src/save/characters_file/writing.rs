//! `save FILE.yaml`.

use std::path::PathBuf;

use super::{MARK, VERSION};
use crate::files::{GeneratedFile, LARGEST_FILE, Replaces, decode};
use crate::problem::Problem;
use crate::ruleset::{Role, Ruleset, to_node};
use crate::save::ledger::Ledger;
use crate::world::{Kind, Owner, Value, World};
use crate::yaml::{Document, Entries, Node, block};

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
