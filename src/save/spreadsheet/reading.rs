//! `load FILE.csv`.

use std::sync::Arc;

use super::columns::{CsvColumn, NAME, key, read_columns};
use super::rows::RowReader;
use super::unmatched::check_unmatched;
use crate::problem::{Place, Problem, Problems, Source};
use crate::ruleset::Ruleset;
use crate::save::ledger::Ledger;
use crate::save::loader::{Loaded, Loader};
use crate::save::size::scale_for;
use crate::spelling::fold;
use crate::spreadsheet::without_totals;
use crate::spreadsheet::{MOST_CELLS, read_csv};
use crate::world::{Owner, World};
use crate::yaml::Finding;

/// Brings a spreadsheet's characters into the game, in the place of any of the same name.
pub(crate) fn read_spreadsheet(
    source: Arc<Source>,
    ruleset: &Ruleset,
    ledger: &Ledger,
    world: &World,
) -> Result<(Ledger, Loaded), Problems> {
    let most_cells = MOST_CELLS * scale_for(source.text.len());
    let all = read_csv(&source, most_cells, |text| fold(text) == NAME)?;
    let top =
        all.iter().position(|row| row.iter().any(|cell| key(cell) == NAME)).ok_or_else(|| {
            Problem::new(format!("{} has no column called Name", source.name()))
                .with_help(
                    "above the characters, put a row with Name and the names of their fields",
                )
                .at(Place::token(&source, 0))
        })?;
    let (headings, rows, mut problems) = (&all[top], without_totals(&all[top + 1..]), Vec::new());
    let columns = read_columns(headings, ruleset, &mut problems);
    problems.truncate(Finding::ENOUGH);
    Problems::check(problems)?;
    let is_saved = columns.iter().any(|column| matches!(column, CsvColumn::Mark));
    if !is_saved {
        if rows.is_empty() {
            let problem = Problem::new("there are no characters under these headings");
            return Err(headings[0].blame("", problem).into());
        }
        check_unmatched(ruleset, &columns, headings, rows)?;
    }
    let mut reader = RowReader::new(Loader::new(ruleset, world, is_saved), headings, &columns);
    // Everyone joins first, so that they can refer to each other.
    let (mut crowds, mut problems) = (Vec::new(), Vec::new());
    for row in rows {
        match reader.introduce(row) {
            Ok(crowd) => crowds.push((row, crowd)),
            Err(_) if problems.len() == Finding::ENOUGH => break,
            Err(problem) => problems.push(problem),
        }
    }
    let faults = crowds.iter().filter_map(|(row, crowd)| reader.fill(row, crowd).err());
    problems.extend(faults.take(Finding::ENOUGH));
    Problems::check(problems)?;
    let aside = columns.iter().zip(headings).filter(|(column, _)| {
        matches!(column, CsvColumn::Unmatched(_) | CsvColumn::Aside(_) | CsvColumn::SharedAside(_))
    });
    let owners = crowds.iter().flat_map(|(_, crowd)| &crowd.owners);
    let kept_aside = aside.map(|(_, cell)| cell.trimmed().to_owned()).collect();
    let names = owners.filter_map(Owner::character).cloned().collect();
    Ok(reader.loader.finish(ledger, names, kept_aside)?)
}
