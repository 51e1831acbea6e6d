//! What each column of a spreadsheet is for.

use std::collections::BTreeSet;

use super::cells::text_of;
use crate::problem::{Problem, nearest};
use crate::ruleset::{Field, Ruleset};
use crate::save::characters_file::MARK;
use crate::spelling::fold;
use crate::spreadsheet::Cell;

pub(super) const NAME: &str = "name";
const COUNT: &str = "count";
const LIKE: &str = "like";
pub(super) const GROUPS: [&str; 2] = ["group", "groups"];

pub(super) enum Column<'a> {
    Name,
    Count,
    Like,
    Groups,
    Field(&'a Field),
    /// With the name that its values are kept under.
    Aside(String),
    /// It has no heading, and must have nothing in it.
    Blank,
    Mark,
}

/// A ruleset's own field comes before any of the columns that have a meaning here.
pub(super) fn read_columns<'a>(
    headings: &[Cell],
    ruleset: &'a Ruleset,
    problems: &mut Vec<Problem>,
) -> Vec<Column<'a>> {
    let mut seen = BTreeSet::new();
    let names: BTreeSet<String> = headings.iter().map(key).collect();
    let column = |cell: &Cell| {
        let (name, mut fault) = (key(cell), |problem| problems.push(cell.blame("", problem)));
        if !cell.is_empty() && !seen.insert(name.clone()) {
            fault(Problem::new(format!("there are two columns called `{:.60}`", cell.trimmed())));
        }
        match (ruleset.fields.get(&name), name.as_str()) {
            _ if cell.is_empty() => Column::Blank,
            (_, NAME) => Column::Name,
            (Some(field), _) => Column::Field(field),
            (_, COUNT) => Column::Count,
            (_, LIKE) => Column::Like,
            (_, MARK) => Column::Mark,
            (_, name) if GROUPS.contains(&name) => Column::Groups,
            _ => {
                // What `save` kept aside is no slip, and nor is a name beside the one that it resembles.
                let known = ruleset.fields.names().chain([COUNT, GROUPS[0]]);
                let missing =
                    known.filter(|known| !names.contains(&fold(known)) && !names.contains(MARK));
                if let Some(near) = nearest(&name, missing) {
                    let help = format!(
                        "did you mean `{near}`? If not, give the column a name less like it"
                    );
                    fault(
                        Problem::new(format!("there is no field `{:.60}`", cell.trimmed()))
                            .with_help(help),
                    );
                }
                Column::Aside(name)
            }
        }
    };
    headings.iter().map(column).collect()
}

pub(super) fn key(heading: &Cell) -> String {
    fold(&text_of(heading).split_whitespace().collect::<Vec<_>>().join(" "))
}
