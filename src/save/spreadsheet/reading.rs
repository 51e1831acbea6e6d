//! `load FILE.csv`.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::cells::{loose_value, number_text, text_of, value_of};
use super::columns::{Column, NAME, key, read_columns};
use crate::problem::{Place, Problem, Problems, Source};
use crate::ruleset::{Ruleset, character_name, check_room, group_of_copies, stem_of_copies};
use crate::save::characters_file::{Loaded, clear_sheet};
use crate::save::ledger::{Aside, Ledger};
use crate::spelling::{fold, whole};
use crate::spreadsheet::{Cell, Row, read_csv};
use crate::world::{Name, Owner, StoredFields, Value, World};
use crate::yaml::Finding;

/// What starts a last row that only adds up the others.
const TOTALS: [&str; 4] = ["total", "totals", "grand_total", "sum"];
/// What all the copies of all rows may weigh together.
const HEAVIEST: usize = 32 << 20;

/// Brings a spreadsheet's characters into the game, in the place of any of the same name.
pub(crate) fn read_spreadsheet(
    source: Arc<Source>,
    ruleset: &Ruleset,
    ledger: &Ledger,
    world: &World,
) -> Result<(Ledger, Loaded), Problems> {
    let all = read_csv(&source, |text| fold(text) == NAME)?;
    let top =
        all.iter().position(|row| row.iter().any(|cell| key(cell) == NAME)).ok_or_else(|| {
            Problem::new(format!("{} has no column called Name", source.name()))
                .with_help(
                    "above the characters, put a row with Name and the names of their fields",
                )
                .at(Place::token(&source, 0))
        })?;
    let (headings, mut rows, mut problems) = (&all[top], &all[top + 1..], Vec::new());
    let first_word =
        |row: &Row| row.iter().find(|cell| !cell.is_empty()).map(key).unwrap_or_default();
    if let [above @ .., last] = rows
        && above.len() > 1
        && TOTALS.contains(&first_word(last).trim_end_matches(':'))
    {
        rows = above;
    }
    let columns = read_columns(headings, ruleset, &mut problems);
    problems.truncate(Finding::ENOUGH);
    Problems::check(problems)?;
    let mut reader = Reader {
        ruleset,
        headings,
        columns,
        world: world.clone(),
        ledger: ledger.clone(),
        weight: 0,
    };
    let mut problems = Vec::new();
    // Everyone joins first, so that they can refer to each other.
    let mut rows_by_name = BTreeMap::new();
    let mut crowds = Vec::new();
    for row in rows {
        match reader.introduce(row, &mut rows_by_name) {
            Ok(crowd) => crowds.push((row, crowd)),
            Err(_) if problems.len() == Finding::ENOUGH => break,
            Err(problem) => problems.push(problem),
        }
    }
    let faults = crowds.iter().filter_map(|(row, crowd)| reader.fill(row, crowd).err());
    problems.extend(faults.take(Finding::ENOUGH));
    if rows.is_empty() {
        problems.push(
            headings[0].blame("", Problem::new("there are no characters under these headings")),
        );
    }
    Problems::check(problems)?;
    let is_aside = |(column, _): &(&Column<'_>, _)| matches!(column, Column::Aside(_));
    let kept_aside = reader
        .columns
        .iter()
        .zip(headings)
        .filter(is_aside)
        .map(|(_, cell)| cell.trimmed().to_owned());
    let loaded = Loaded {
        kept_aside: kept_aside.collect(),
        names: crowds.into_iter().flat_map(|(_, it)| it.names).collect(),
    };
    Ok((reader.ledger, loaded))
}

/// Those whom one row stands for.
struct Crowd {
    names: Vec<Name>,
    /// For copies, what they are called without their numbers.
    stem: Option<String>,
}

struct Reader<'a> {
    ruleset: &'a Ruleset,
    headings: &'a Row,
    columns: Vec<Column<'a>>,
    world: World,
    ledger: Ledger,
    weight: usize,
}

impl Reader<'_> {
    fn cell<'r>(&self, row: &'r Row, wanted: fn(&Column<'_>) -> bool) -> Option<&'r Cell> {
        row.get(self.columns.iter().position(wanted)?).filter(|cell| !cell.is_empty())
    }

    fn blame<T>(&self, cell: &Cell, result: Result<T, Problem>) -> Result<T, Problem> {
        result.map_err(|problem| {
            cell.blame(self.headings.get(cell.column).map_or("", Cell::trimmed), problem)
        })
    }

    fn introduce(
        &mut self,
        row: &Row,
        rows_by_name: &mut BTreeMap<Name, usize>,
    ) -> Result<Crowd, Problem> {
        let Some(cell) = self.cell(row, |column| matches!(column, Column::Name)) else {
            return Err(row[0].blame("", Problem::new("this row has no name")));
        };
        let count = match self.cell(row, |column| matches!(column, Column::Count)) {
            None => 1,
            Some(cell) => {
                let count = whole(number_text(cell)).and_then(|count| usize::try_from(count).ok());
                let count = count.ok_or_else(|| {
                    Problem::new(format!(
                        "expected how many there are, but found `{:.40}`",
                        cell.trimmed()
                    ))
                });
                self.blame(
                    cell,
                    count.and_then(|count| check_room(&World::default(), count).map(|()| count)),
                )?
            }
        };
        let (text, mut names) = (text_of(cell), Vec::new());
        for number in 1..=count {
            let text = if count == 1 {
                text.to_owned()
            } else {
                format!("{}{number}", stem_of_copies(text))
            };
            let name = self.blame(cell, character_name(&text, &self.ruleset.reserved))?;
            if let Some(earlier) = rows_by_name.insert(name.clone(), cell.row) {
                let problem = Problem::new(format!("row {earlier} has {name} too"));
                return self.blame(
                    cell,
                    Err(problem.with_help("rename one, or make copies with a Count column")),
                );
            } else if !self.world.has(&name) {
                self.blame(cell, check_room(&self.world, 1))?;
                self.world.join(name.clone());
                self.ledger.join(name.clone());
            }
            names.extend(self.world.find(name.as_str()).cloned());
        }
        Ok(Crowd { names, stem: (count > 1).then(|| text.to_owned()) })
    }

    fn fill(&mut self, row: &Row, Crowd { names, stem }: &Crowd) -> Result<(), Problem> {
        let (ruleset, world) = (self.ruleset, &self.world);
        let (mut template, mut values, mut aside, mut groups) =
            (None, Vec::new(), Vec::new(), Vec::new());
        for cell in row.iter().filter(|cell| !cell.is_empty()) {
            let mut read = || {
                match self.columns.get(cell.column).unwrap_or(&Column::Blank) {
                    Column::Name => groups.extend(
                        stem.as_ref().map(|it| group_of_copies(it, ruleset, world)).transpose()?,
                    ),
                    Column::Like => {
                        template = Some(ruleset.templates.find(text_of(cell), "template")?)
                    }
                    Column::Groups => {
                        for text in
                            text_of(cell).split([',', ';']).filter(|text| !text.trim().is_empty())
                        {
                            groups.push(ruleset.group_name(world, text.trim())?);
                        }
                    }
                    Column::Field(field) => values.push((field.id, value_of(cell, field, world)?)),
                    Column::Aside(label) => aside.push((label, loose_value(cell)?)),
                    Column::Count | Column::Mark => {}
                    Column::Blank => {
                        return Err(Problem::new("this cell has no heading")
                            .with_help("give it one, or put text that has commas in quotes"));
                    }
                }
                Ok(())
            };
            self.blame(cell, read())?;
        }
        let copied = template
            .into_iter()
            .flat_map(StoredFields::iter)
            .map(|(id, value)| (id, value.clone()));
        let values: Vec<_> = copied.chain(values).collect();
        let all = values.iter().map(|(_, value)| value).chain(aside.iter().map(|(_, value)| value));
        self.weight +=
            names.len() * (all.map(Value::weight).sum::<usize>() + 32 * groups.len().pow(2));
        if self.weight > HEAVIEST {
            return Err(row[0].blame(
                "",
                Problem::new("these characters hold too much, with all of their copies"),
            ));
        }
        let has_groups = self.columns.iter().any(|column| matches!(column, Column::Groups));
        for name in names {
            let owner = Owner::Character(name.clone());
            clear_sheet(ruleset, &mut self.world, &owner, !has_groups);
            values.iter().for_each(|(id, value)| self.world.put(&owner, *id, Some(value.clone())));
            for group in &groups {
                if let Some(all) = ruleset.regrouped(&self.world, name, group, true) {
                    self.world.put(&owner, ruleset.groups_field().id, Some(all));
                }
            }
            self.ledger.replace(
                &owner,
                self.world.stored(&owner).unwrap_or(&StoredFields::default()),
                ruleset,
            );
            for (label, value) in &aside {
                self.ledger.put(
                    &owner,
                    Aside::heading_for(label, value, None),
                    Some(value.clone()),
                );
            }
        }
        Ok(())
    }
}
