//! Numbers as spreadsheets and books print them.

use super::cell::SourceCell;
use crate::problem::Problem;
use crate::spelling::{unsigned, whole};

/// What can stand between thousands.
const GROUP_MARKS: [char; 9] = [',', '.', ' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’', '_'];
const ZERO_DECIMALS: [&str; 4] = [".0", ".00", ",0", ",00"];

impl SourceCell {
    /// The whole number in a cell such as `3`, `3.0` or `1,500`, or an error if it could be two.
    pub fn number(&self) -> Result<Option<i64>, Problem> {
        let text = self.trimmed();
        let short = ZERO_DECIMALS.into_iter().find_map(|zeros| text.strip_suffix(zeros));
        let figures = short.unwrap_or(text);
        let Some(mark) = figures.chars().rfind(|letter| GROUP_MARKS.contains(letter)) else {
            return Ok(whole(figures));
        };
        let groups: Vec<&str> = unsigned(figures).split(mark).collect();
        let is_grouped = (1..=3).contains(&groups[0].len())
            && !groups[0].starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3);
        let Some(number) = whole(&figures.replace(mark, "")).filter(|_| is_grouped) else {
            return Ok(whole(figures));
        };
        let could_be_decimal = mark == '.' || mark == ',' && self.has_decimal_comma;
        if could_be_decimal && groups.len() == 2 && short.is_none() {
            return Err(Problem::new(format!("`{text}` could be {number}, or have decimals"))
                .with_help(format!("numbers are whole, so write `{number}` if that is meant")));
        }
        Ok(Some(number))
    }

    /// Whether it starts as a number does, after any sign or currency.
    pub fn starts_with_figure(&self) -> bool {
        let text = unsigned(self.trimmed()).trim_start_matches(['$', '€', '£', '¥', '.', ' ']);
        text.starts_with(char::is_numeric)
    }
}
