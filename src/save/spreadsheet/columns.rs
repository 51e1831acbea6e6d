//! What each column of a spreadsheet is for.

use std::collections::BTreeSet;

use super::cells::{as_text, text_of};
use crate::problem::Problem;
use crate::ruleset::{Field, Ruleset};
use crate::save::characters_file::MARK;
use crate::spelling::{fold, title};
use crate::spreadsheet::SourceCell;

pub(super) const NAME: &str = "name";
pub(super) const COUNT: &str = "count";
pub(super) const GROUP: &str = "group";
const LIKE: &str = "like";
const SPECIAL: [&str; 6] = [NAME, COUNT, GROUP, "groups", LIKE, MARK];
/// After the heading of a field that is called as one of those is.
const FIELD_ENDING: &str = "_(field)";
/// The name of the row that has the shared fields.
pub(super) const GAME: &str = "game";
const SHARED_START: &str = "game.";
/// In the last column, the key for fields whose values no cell could hold.
pub(super) const FIELDS: &str = "fields";

pub(super) enum CsvColumn<'a> {
    Name,
    Count,
    Like,
    Groups,
    Field(&'a Field),
    Shared(&'a Field),
    /// It matches no field. Its values are kept under this name.
    Unmatched(String),
    /// The same, but its heading is in brackets to say that it is meant to be.
    Aside(String),
    SharedAside(String),
    /// It has no heading, and must have nothing in it.
    Blank,
    /// It marks a file that `save` wrote, and holds what has no column of its own.
    Mark,
}

/// A ruleset's own field comes before `Count`, `Like` and `Group`, unless it has another column.
pub(super) fn read_columns<'a>(
    headings: &[SourceCell],
    ruleset: &'a Ruleset,
    problems: &mut Vec<Problem>,
) -> Vec<CsvColumn<'a>> {
    let mut seen = BTreeSet::new();
    let names: BTreeSet<String> = headings.iter().map(key).collect();
    let column = |cell: &SourceCell| {
        let mut name = key(cell);
        // Version 0.2.0 saved a field of this name under a second `Name`.
        if name == NAME && seen.contains(NAME) && names.contains(MARK) {
            name += FIELD_ENDING;
        }
        if !cell.is_empty() && !seen.insert(name.clone()) {
            let message = format!("there are two columns called `{:.60}`", cell.trimmed());
            problems.push(cell.blame("", Problem::new(message)));
        }
        let has_twin = names.contains(&format!("{name}{FIELD_ENDING}"));
        let field = ruleset.fields.get(&name).filter(|_| !(has_twin && is_special(&name)));
        match (field, name.as_str()) {
            _ if cell.is_empty() => CsvColumn::Blank,
            (_, NAME) => CsvColumn::Name,
            (_, MARK) => CsvColumn::Mark,
            (Some(field), _) => CsvColumn::Field(field),
            (_, COUNT) => CsvColumn::Count,
            (_, LIKE) => CsvColumn::Like,
            (_, name) if is_special(name) => CsvColumn::Groups,
            (_, name) => other_column(name, ruleset),
        }
    };
    headings.iter().map(column).collect()
}

fn is_special(name: &str) -> bool {
    SPECIAL.contains(&name)
}

fn other_column<'a>(name: &str, ruleset: &'a Ruleset) -> CsvColumn<'a> {
    let bracketed = name.strip_prefix('(').and_then(|name| name.strip_suffix(')'));
    if let Some(name) = name.strip_prefix(SHARED_START) {
        ruleset
            .shared
            .get(name)
            .map_or_else(|| CsvColumn::SharedAside(name.into()), CsvColumn::Shared)
    } else if let Some(name) = name.strip_suffix(FIELD_ENDING).filter(|name| is_special(name)) {
        ruleset.fields.get(name).map_or_else(|| CsvColumn::Aside(name.into()), CsvColumn::Field)
    } else if let Some(inner) = bracketed {
        let is_free = !inner.is_empty() && ruleset.fields.get(inner).is_none();
        CsvColumn::Aside(if is_free { inner } else { name }.into())
    } else {
        CsvColumn::Unmatched(name.into())
    }
}

pub(super) fn key(heading: &SourceCell) -> String {
    key_of(text_of(heading))
}

fn key_of(heading: &str) -> String {
    fold(&heading.split_whitespace().collect::<Vec<_>>().join(" "))
}

pub(super) fn heading_for(name: &str, is_shared: bool) -> String {
    let titled = Some(title(name)).filter(|titled| key_of(titled) == fold(name));
    as_text(&match titled {
        _ if is_shared => format!("{SHARED_START}{name}"),
        _ if is_special(&fold(name)) => title(&format!("{name}{FIELD_ENDING}")),
        titled => titled.unwrap_or_else(|| name.to_owned()),
    })
}

/// Whether values that are kept aside under this name would be read back under it.
pub(super) fn can_head_a_column(label: &str) -> bool {
    let is_plain = |letter: char| letter.is_alphanumeric() || letter == '_';
    !label.is_empty() && label.chars().all(is_plain) && fold(label) == label
}
