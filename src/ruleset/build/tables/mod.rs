//! Tables and their rows.

mod zeros;

use self::zeros::Zeros;
use super::builder::Builder;
use crate::dice::Expression;
use crate::problem::Problem;
use crate::ruleset::form::totalled;
use crate::ruleset::named::Named;
use crate::ruleset::spec::TableSpec;
use crate::ruleset::table::{Table, range_text};
use crate::ruleset::values::AsValue;
use crate::yaml::{Entries, KeyPath, Node};

impl Builder<'_> {
    pub(super) fn tables(&mut self, written: &Entries<TableSpec>) {
        let mut tables = Named::default();
        for (key, spec) in written {
            let path = KeyPath::top("tables").key(key);
            let Some(name) = self.declare(&path, "a table", &tables) else {
                continue;
            };
            let mut table = Table {
                name,
                help: spec.help.clone(),
                dice: self.dice(&path.key("dice"), spec),
                numbered: Vec::new(),
                worded: Named::default(),
            };
            self.rows(&mut table, &path.key("rows"), &spec.rows);
            tables.insert(&table.name.clone(), table);
        }
        self.ruleset.tables = tables;
    }

    fn dice(&mut self, path: &KeyPath, spec: &TableSpec) -> Option<Expression> {
        match (&spec.dice, &spec.rows) {
            (Some(text), _) => self.checked(
                path,
                self.ruleset
                    .notation(text)
                    .map_err(Problem::from)
                    .and_then(|dice| totalled(&dice).map(|()| dice)),
            ),
            (None, Node::List(rows)) => Expression::parse(&format!("d({})", rows.len())).ok(),
            (None, _) => None,
        }
    }

    fn rows(&mut self, table: &mut Table, path: &KeyPath, written: &Node) {
        let rows: Vec<(String, KeyPath, &Node)> = match written {
            Node::List(rows) => (rows.iter().enumerate())
                .map(|(index, row)| ((index + 1).to_string(), path.index(index), row))
                .collect(),
            Node::Map(rows) => {
                (rows.iter()).map(|(key, row)| (key.clone(), path.key(key), row)).collect()
            }
            other => return self.fault(path, other.mismatch("the table's `rows`")),
        };
        let zeros = Zeros::new(table.dice.as_ref(), rows.iter().map(|(key, ..)| key.as_str()));
        let mut numbered = Vec::new();
        for (key, path, row) in rows {
            let value = self.checked(&path, row.cell()).unwrap_or_default();
            match zeros.range(&key) {
                Some(Err(problem)) => self.key_fault(&path, problem),
                Some(Ok(range)) if range.is_empty() => {
                    let problem = Problem::new(format!("the range `{key}` runs backwards"));
                    self.key_fault(&path, problem.with_help("put the lower number first"));
                }
                Some(Ok(range)) => numbered.push((range, path, value)),
                None if table.worded.get(&key).is_some() => {
                    self.key_fault(&path, Problem::new(format!("there are two rows for `{key}`")));
                }
                None => table.worded.insert(&key, value),
            }
        }
        numbered.sort_by_key(|(range, ..)| *range.start());
        for (range, path, value) in numbered {
            match table.numbered.last() {
                Some((earlier, _)) if earlier.end() >= range.start() => {
                    let (this, other) = (path.last_name(), range_text(earlier));
                    let problem =
                        Problem::new(format!("the row `{this}` overlaps the one for {other}"))
                            .with_help(
                                "narrow one; a house rule removes an inherited row with `null`",
                            );
                    self.key_fault(&path, problem);
                }
                _ => table.numbered.push((range, value)),
            }
        }
    }
}
