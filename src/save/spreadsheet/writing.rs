//! `save FILE.csv`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::cells::{as_cell, as_text};
use super::columns::{FIELDS, GROUP, NAME, can_head_a_column, heading_for};
use crate::files::{GeneratedFile, Replaces};
use crate::problem::Problem;
use crate::ruleset::Ruleset;
use crate::save::characters_file::MARK;
use crate::save::ledger::{Ledger, UnusedReason};
use crate::save::sheet::{SavedSheet, SheetPart};
use crate::save::size::{fits, scale_for, too_much};
use crate::spelling::title;
use crate::spreadsheet::{MOST_CELLS, write_csv};
use crate::world::{FieldId, Name, Owner, World};
use crate::yaml::{Entries, Node, flow};

/// Its heading has the mark in it.
fn is_ours(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(bytes).lines().next().is_some_and(|heading| heading.contains(MARK))
}

/// A column of values, in the order that they are written.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum ValueColumn {
    Field(FieldId),
    Aside(Name),
    Shared(FieldId),
}

/// A cell is left empty where its field is at its default, or follows its formula.
pub(crate) fn characters_spreadsheet(
    path: PathBuf,
    ruleset: &Ruleset,
    ledger: &Ledger,
    world: &World,
) -> Result<GeneratedFile, Problem> {
    let has_game = !ruleset.shared.is_empty() || !ledger.unused(&Owner::Game, ruleset).is_empty();
    let owners = world.in_counting_order().into_iter().map(Owner::Character);
    let sheets = owners.chain(has_game.then_some(Owner::Game));
    let sheets: Vec<SavedRow> =
        sheets.map(|owner| SavedRow::of(SavedSheet::of(owner, ruleset, ledger, world))).collect();
    // Without a column of its own, a field called `group` would be given the groups.
    let group = ruleset.fields.get(GROUP).map(|field| ValueColumn::Field(field.id));
    let used = sheets.iter().flat_map(|row| row.cells.keys()).chain(&group);
    let columns = BTreeSet::from_iter(used);
    let headings = columns.iter().map(|column| match column {
        ValueColumn::Field(id) => heading_for(&ruleset.fields[*id].name, false),
        ValueColumn::Aside(label) => heading_for(label.as_str(), false),
        ValueColumn::Shared(id) => heading_for(&ruleset.shared[*id].name, true),
    });
    let headings = [NAME, GROUP].map(title).into_iter().chain(headings).chain([MARK.to_owned()]);
    let mut rows = vec![headings.collect::<Vec<_>>()];
    let cells = rows[0].len() * (1 + sheets.len());
    if cells > MOST_CELLS * scale_for(usize::MAX) {
        return Err(too_much());
    }
    for SavedRow { owner, cells, rest } in &sheets {
        let groups = owner.character().map(|name| ruleset.groups_of(world, name));
        let groups: Vec<&str> = groups.iter().flatten().map(Name::as_str).collect();
        let groups = if groups.is_empty() { String::new() } else { as_text(&groups.join(", ")) };
        let values = columns.iter().map(|column| cells.get(*column).cloned().unwrap_or_default());
        let row = [as_text(&owner.to_string()), groups].into_iter().chain(values);
        rows.push(row.chain([rest.clone()]).collect());
    }
    let contents = write_csv(&rows);
    if !fits(contents.len(), world.size()) {
        return Err(too_much());
    }
    let replaces = Some(Replaces { what: "a spreadsheet", is_ours });
    Ok(GeneratedFile { path, contents, replaces })
}

struct SavedRow {
    owner: Owner,
    cells: BTreeMap<ValueColumn, String>,
    /// For the last column: whatever has no other, in the words of a characters file.
    rest: String,
}

impl SavedRow {
    fn of(mut sheet: SavedSheet<'_>) -> Self {
        let (is_game, mut cells) = (sheet.owner == Owner::Game, BTreeMap::new());
        let mut place = |column, cell: Option<String>| cell.map(|it| cells.insert(column, it));
        sheet.fields.retain(|(field, value)| {
            let column =
                if is_game { ValueColumn::Shared(field.id) } else { ValueColumn::Field(field.id) };
            place(column, as_cell(value, Some(field))).is_none()
        });
        sheet.aside.retain(|aside| {
            let has_column = !is_game
                && matches!(aside.why, UnusedReason::NoField)
                && SheetPart::holding(aside) == SheetPart::KeptAside
                && can_head_a_column(aside.field.as_str());
            let cell = as_cell(&aside.value, None).filter(|_| has_column);
            place(ValueColumn::Aside(aside.field.clone()), cell).is_none()
        });
        let sections = SheetPart::ALL.map(|section| (section.key(), sheet.entries(section)));
        let rest = [(FIELDS, sheet.field_entries())].into_iter().chain(sections);
        let rest = rest.filter(|(_, entries)| !entries.is_empty());
        let rest: Entries<Node> = rest.map(|(key, it)| (key.to_owned(), Node::Map(it))).collect();
        let rest = if rest.is_empty() { String::new() } else { flow(&Node::Map(rest)) };
        Self { owner: sheet.owner, cells, rest }
    }
}
