//! `save FILE.csv`.

use std::path::PathBuf;

use indexmap::IndexSet;

use super::cells::{as_cell, as_text};
use super::columns::{GROUPS, NAME};
use crate::files::{GeneratedFile, LARGEST_FILE, Replaces};
use crate::problem::Problem;
use crate::ruleset::{Field, Ruleset};
use crate::save::characters_file::MARK;
use crate::save::ledger::{Aside, Ledger, Unused};
use crate::spelling::title;
use crate::spreadsheet::write_csv;
use crate::world::{Name, Owner, World};

/// Its heading has the mark in it.
fn is_ours(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(bytes).lines().next().is_some_and(|heading| heading.contains(MARK))
}

/// A cell is left empty where its field is at its default, or follows its formula.
pub(crate) fn characters_spreadsheet(
    path: PathBuf,
    ruleset: &Ruleset,
    ledger: &Ledger,
    world: &World,
) -> Result<GeneratedFile, Problem> {
    let names = world.in_counting_order();
    let is_used = |field: &&Field| world.holders(field.id).next().is_some();
    let fields: Vec<&Field> = ruleset.fields.iter().filter(is_used).collect();
    let aside = |name: &Name| -> Vec<Aside> {
        let all = ledger.aside(&Owner::Character(name.clone()), ruleset).into_iter();
        all.filter(|aside| matches!(aside.why, Unused::NoField)).collect()
    };
    let labels: IndexSet<Name> = names.iter().flat_map(aside).map(|aside| aside.field).collect();
    let groups = GROUPS.into_iter().find(|name| ruleset.fields.get(name).is_none());
    let headings = [NAME].into_iter().chain(groups).chain(fields.iter().map(|field| &*field.name));
    let headings =
        headings.chain(labels.iter().map(Name::as_str)).map(|name| as_text(&title(name)));
    let mut rows = vec![headings.chain([MARK.to_owned()]).collect::<Vec<_>>()];
    for name in &names {
        let (owner, aside) = (Owner::Character(name.clone()), aside(name));
        let own: Vec<String> = ruleset.groups_of(world, name).iter().map(Name::to_string).collect();
        let own =
            groups.map(|_| if own.is_empty() { String::new() } else { as_text(&own.join(", ")) });
        let values = fields.iter().map(|field| world.get(&owner, field.id));
        let kept = labels
            .iter()
            .map(|label| aside.iter().find(|it| it.field == *label).map(|it| &it.value));
        let cells = values.chain(kept).map(|value| value.map(as_cell).unwrap_or_default());
        rows.push(
            [as_text(name.as_str())]
                .into_iter()
                .chain(own)
                .chain(cells)
                .chain([String::new()])
                .collect(),
        );
    }
    let contents = write_csv(&rows);
    if contents.len() as u64 > LARGEST_FILE {
        return Err(Problem::new("these characters hold too much for `load` to read back")
            .with_help("a spreadsheet may be 2 MiB; a saved game has no such limit"));
    }
    Ok(GeneratedFile {
        path,
        contents,
        replaces: Some(Replaces { what: "a spreadsheet", is_ours }),
    })
}
