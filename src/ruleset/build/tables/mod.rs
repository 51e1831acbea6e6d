//! Tables and their rows.

mod cells;
mod columns;
mod zeros;

use self::cells::Imported;
use self::zeros::Zeros;
use super::context::Builder;
use crate::dice::Expression;
use crate::problem::Problem;
use crate::ruleset::{AsValue, Named, Section, Table, TableSpec, range_text, totalled};
use crate::spreadsheet::Cell;
use crate::yaml::{Entries, KeyPath, Node};

struct WrittenRow {
    key: String,
    value: Node,
    path: KeyPath,
    /// Its first cell, unless it is YAML.
    cell: Option<Cell>,
}

impl Builder<'_> {
    pub(super) fn tables(&mut self, written: &Entries<TableSpec>) {
        let mut tables = Named::default();
        for (key, spec) in written {
            let path = Section::Tables.entry(key);
            let Some(name) = self.declare(&path, "a table", &tables) else {
                continue;
            };
            let rows = self.written_rows(&path.key("rows"), &spec.rows);
            let (rows, usual) =
                self.checked(&path.key("rows"), rows).map(|it| (it.rows, it.dice)).unzip();
            let dice = match &spec.dice {
                Some(text) => self.checked(&path.key("dice"), self.table_dice(text)),
                None => usual.flatten().and_then(|text| self.table_dice(&text).ok()),
            };
            let (help, numbered, worded) = (spec.help.clone(), Vec::new(), Named::default());
            let mut table = Table { name, help, dice, numbered, worded };
            self.rows(&mut table, &rows.unwrap_or_default());
            tables.insert(&table.name.clone(), table);
        }
        self.ruleset.tables = tables;
    }

    fn table_dice(&self, text: &str) -> Result<Expression, Problem> {
        let dice = self.ruleset.notation(text)?;
        totalled(&dice).map(|()| dice)
    }

    fn written_rows(&mut self, path: &KeyPath, written: &Node) -> Result<Imported, Problem> {
        let row =
            |key, path, value: &Node| WrittenRow { key, value: value.clone(), path, cell: None };
        match written {
            Node::List(rows) => Ok(Imported {
                rows: rows
                    .iter()
                    .enumerate()
                    .map(|(at, it)| row((at + 1).to_string(), path.index(at), it))
                    .collect(),
                dice: Some(format!("d({})", rows.len())),
            }),
            Node::Map(rows) => Ok(Imported {
                rows: rows.iter().map(|(key, it)| row(key.clone(), path.key(key), it)).collect(),
                dice: None,
            }),
            Node::Text(text) => self.import(path, text),
            other => Err(other.mismatch("the table's `rows`")),
        }
    }

    fn row_fault(&mut self, row: &WrittenRow, problem: Problem) {
        let problem = match &row.cell {
            Some(cell) => cell.blame("", problem),
            None => problem,
        };
        self.key_fault(&row.path, problem);
    }

    fn rows(&mut self, table: &mut Table, rows: &[WrittenRow]) {
        let zeros = Zeros::new(table.dice.as_ref(), rows.iter().map(|row| row.key.as_str()));
        let mut numbered = Vec::new();
        for row @ WrittenRow { key, .. } in rows {
            let value = self.checked(&row.path, row.value.cell()).unwrap_or_default();
            match zeros.range(key) {
                Some(Err(problem)) => self.row_fault(row, problem),
                Some(Ok(range)) if range.is_empty() => {
                    let problem = Problem::new(format!("the range `{key}` runs backwards"));
                    self.row_fault(row, problem.with_help("put the lower number first"));
                }
                Some(Ok(range)) => numbered.push((range, row, value)),
                None if table.worded.get(key).is_some() => {
                    self.row_fault(row, Problem::new(format!("there are two rows for `{key}`")));
                }
                None => table.worded.insert(key, value),
            }
        }
        numbered.sort_by_key(|(range, ..)| *range.start());
        for (range, row, value) in numbered {
            match table.numbered.last() {
                Some((earlier, _)) if earlier.end() >= range.start() => {
                    let message = format!(
                        "the row `{}` overlaps the one for {}",
                        row.key,
                        range_text(earlier)
                    );
                    let help = if row.cell.is_some() {
                        ""
                    } else {
                        "; a house rule removes an inherited row with `null`"
                    };
                    self.row_fault(
                        row,
                        Problem::new(message).with_help(format!("narrow one{help}")),
                    );
                }
                _ => table.numbered.push((range, value)),
            }
        }
    }
}
