//! Tables and their rows.

mod cells;
mod columns;
mod zeros;

use std::sync::Arc;

use self::zeros::Zeros;
use super::context::BuildContext;
use crate::dice::{Expression, NamedDice};
use crate::problem::{Problem, Source};
use crate::ruleset::{AsValue, Named, Section, Table, TableSpec, range_text, totalled};
use crate::spreadsheet::SourceCell;
use crate::yaml::{Entries, Findings, KeyPath, Node};

#[derive(Default)]
struct WrittenTable {
    rows: Vec<WrittenRow>,
    /// What the first column's heading says to roll, or else a die for a plain list.
    dice: Option<String>,
}

struct WrittenRow {
    key: String,
    value: Node,
    path: KeyPath,
    /// Its first cell, unless it is YAML.
    cell: Option<SourceCell>,
}

/// The tables, and the files that they have their rows from.
pub(super) fn build(
    cx: &mut BuildContext,
    written: &Entries<TableSpec>,
    named: &NamedDice,
) -> (Named<Table>, Vec<Arc<Source>>) {
    let mut files = Vec::new();
    let read_dice = |text: &str| {
        let dice = Expression::parse_with(text, named)?;
        totalled(&dice).map(|()| dice)
    };
    let tables = cx.entries(Section::Tables, written, |cx, name, path, spec| {
        let (name, rows) = (name?, &path.key("rows"));
        let written = match &spec.rows {
            Node::Text(text) => cells::import(cx, rows, text, named, &mut files),
            node => from_yaml(rows, node),
        };
        let written = cx.checked(rows, written).unwrap_or_default();
        let dice = match &spec.dice {
            Some(text) => cx.checked(&path.key("dice"), read_dice(text)),
            None => written.dice.and_then(|text| read_dice(&text).ok()),
        };
        let (help, numbered, worded) = (spec.help.clone(), Vec::new(), Named::default());
        let mut table = Table { name, help, dice, numbered, worded };
        add_rows(cx, &mut table, &written.rows);
        Some(table)
    });
    (tables, files)
}

fn from_yaml(path: &KeyPath, written: &Node) -> Result<WrittenTable, Problem> {
    let row = |key, path, value: &Node| WrittenRow { key, value: value.clone(), path, cell: None };
    match written {
        Node::List(all) => {
            let rows = (0..).zip(all).map(|(at, it)| row((at + 1).to_string(), path.index(at), it));
            Ok(WrittenTable { rows: rows.collect(), dice: Some(format!("d({})", all.len())) })
        }
        Node::Map(all) => {
            let rows = all.iter().map(|(key, it)| row(key.clone(), path.key(key), it));
            Ok(WrittenTable { rows: rows.collect(), dice: None })
        }
        other => Err(other.mismatch("the table's `rows`")),
    }
}

impl WrittenRow {
    fn fault(&self, cx: &mut BuildContext, problem: Problem) {
        match &self.cell {
            Some(cell) => cx.key_fault(&self.path, cell.blame("", problem)),
            None => cx.key_fault(&self.path, problem),
        }
    }
}

fn add_rows(cx: &mut BuildContext, table: &mut Table, rows: &[WrittenRow]) {
    let zeros = Zeros::new(table.dice.as_ref(), rows.iter().map(|row| row.key.as_str()));
    let mut numbered = Vec::new();
    for row @ WrittenRow { key, .. } in rows {
        let value = cx.checked(&row.path, row.value.cell()).unwrap_or_default();
        match zeros.range(key) {
            Some(Err(problem)) => row.fault(cx, problem),
            Some(Ok(range)) if range.is_empty() => {
                let problem = Problem::new(format!("the range `{key}` runs backwards"));
                row.fault(cx, problem.with_help("put the lower number first"));
            }
            Some(Ok(range)) => numbered.push((range, row, value)),
            None if table.worded.get(key).is_some() => {
                row.fault(cx, Problem::new(format!("there are two rows for `{key}`")));
            }
            None => table.worded.insert(key, value),
        }
    }
    numbered.sort_by_key(|(range, ..)| *range.start());
    for (range, row @ WrittenRow { key, .. }, value) in numbered {
        match table.numbered.last() {
            Some((last, _)) if last.end() >= range.start() => {
                let message = format!("the row `{key}` overlaps the one for {}", range_text(last));
                let help = match row.cell {
                    Some(_) => "narrow one",
                    None => "narrow one; a house rule removes an inherited row with `null`",
                };
                row.fault(cx, Problem::new(message).with_help(help));
            }
            _ => table.numbered.push((range, value)),
        }
    }
}
