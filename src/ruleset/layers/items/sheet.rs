//! Items from a spreadsheet: a row for each, and a column for each stat or key.

use std::collections::HashSet;
use std::sync::Arc;

use super::cells::{CellKind, StatKinds};
use super::files::ListedItems;
use crate::problem::{Place, Problem};
use crate::spelling::{fold, is_blank};
use crate::spreadsheet::{Row, SourceCell, without_totals};
use crate::yaml::{Branch, Entries, GraftBudget, Node};

/// As in `actions.throw.options.range.choices.far`.
const MOST_KEYS: usize = 6;

#[derive(Debug)]
pub(super) struct ItemSheet {
    headings: Row,
    /// The column that has the items' names.
    names: usize,
    rows: Vec<Row>,
}

enum ItemColumn {
    /// It has the names, or its heading is in brackets.
    Skipped,
    Unheaded,
    /// The keys that its cells go under.
    Keys(Vec<String>, CellKind),
}

/// Text as a name, whatever spaces it has.
fn as_name(text: &str) -> String {
    fold(&Vec::from_iter(text.split(is_blank).filter(|word| !word.is_empty())).join(" "))
}

pub(super) fn is_name_heading(text: &str) -> bool {
    as_name(text) == "name"
}

impl ItemSheet {
    /// Any rows above the headings are titles.
    pub fn of(mut rows: Vec<Row>) -> Result<Self, Problem> {
        let names_in = |row: &Row| row.iter().position(|cell| is_name_heading(&cell.text));
        let found = rows.iter().enumerate().find_map(|(at, row)| Some((at, names_in(row)?)));
        let Some((top, names)) = found else {
            let place = rows.first().map(|row| row[0].place.whole_line());
            let problem = Problem::new("these items have no column called Name")
                .with_help("above the items, put a row with Name and the names of their stats");
            return Err(Problem { place, ..problem });
        };
        let headings = rows.drain(..=top).next_back().unwrap_or_default();
        rows.truncate(without_totals(&rows).len());
        Ok(Self { headings, names, rows })
    }

    /// The cell that a place starts in, with the heading of its column.
    pub fn cell_at(&self, place: &Place) -> Option<(&SourceCell, &SourceCell)> {
        let is_own = Arc::ptr_eq(&self.headings[0].place.source, &place.source);
        let starts_by = |cell: &SourceCell| is_own && cell.place.span.start <= place.span.start;
        let row = &self.rows[self.rows.partition_point(|row| starts_by(&row[0])).checked_sub(1)?];
        let cell = row.iter().rfind(|cell| starts_by(cell))?;
        Some((cell, self.headings.get(cell.column)?))
    }

    pub fn items(
        &self,
        stats: &StatKinds,
        budget: &mut GraftBudget,
    ) -> Result<ListedItems, Problem> {
        let columns = self.columns(stats)?;
        // A long sheet may repeat its headings on each page.
        let is_item = |row: &&Row| row.get(self.names).is_none_or(|it| !is_name_heading(&it.text));
        self.rows.iter().filter(is_item).map(|row| self.item(row, &columns, budget)).collect()
    }

    fn columns(&self, stats: &StatKinds) -> Result<Vec<ItemColumn>, Problem> {
        let keys_of =
            |cell: &SourceCell| Vec::from_iter(cell.text.splitn(MOST_KEYS, '.').map(as_name));
        let all = Vec::from_iter(self.headings.iter().map(keys_of));
        let divided: HashSet<&String> =
            all.iter().filter(|it| it.len() > 1).map(|it| &it[0]).collect();
        let mut seen = HashSet::new();
        let column = |(cell, keys): (&SourceCell, &Vec<String>)| {
            if cell.is_empty() {
                return Ok(ItemColumn::Unheaded);
            } else if cell.trimmed().starts_with('(') && cell.trimmed().ends_with(')') {
                return Ok(ItemColumn::Skipped);
            } else if !seen.insert(keys.clone()) {
                let message = format!("there are two columns called `{:.60}`", cell.trimmed());
                return Err(cell.blame("", Problem::new(message)));
            } else if cell.column == self.names {
                return Ok(ItemColumn::Skipped);
            }
            let (keys, kind) = stats.column(keys, divided.contains(&keys[0]));
            Ok(ItemColumn::Keys(keys, kind))
        };
        self.headings.iter().zip(&all).map(column).collect()
    }

    fn item(
        &self,
        row: &Row,
        columns: &[ItemColumn],
        budget: &mut GraftBudget,
    ) -> Result<(String, Branch), Problem> {
        let Some(name) = row.get(self.names).filter(|cell| !cell.is_empty()) else {
            let problem = Problem::new("this item has no name");
            return Err(row.get(self.names).unwrap_or(&row[0]).blame("", problem));
        };
        let mut item = Branch::at(Node::Map(Entries::new()), &name.place);
        for cell in row.iter().filter(|cell| !cell.is_empty()) {
            let heading = self.headings.get(cell.column).map_or("", SourceCell::trimmed);
            let fault = |problem| cell.blame(heading, problem);
            match columns.get(cell.column).unwrap_or(&ItemColumn::Unheaded) {
                ItemColumn::Skipped => {}
                ItemColumn::Unheaded => {
                    return Err(fault(
                        Problem::new("this cell has no heading")
                            .with_help("give it one, or put text that has commas in quotes"),
                    ));
                }
                ItemColumn::Keys(keys, kind) => {
                    let value = Branch::at(kind.read(cell).map_err(fault)?, &cell.place);
                    budget.spend(keys, &value)?;
                    let twice = || Problem::new("an earlier cell in this row gives this too");
                    item.put(keys, value).map_err(|_| fault(twice().with_help("keep one")))?;
                }
            }
        }
        Ok((as_name(&name.text), item))
    }
}
