//! Tables, to look up or to roll on.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Named;
use crate::dice::Expression;
use crate::problem::Problem;
use crate::spelling::{MINUS_SIGNS, whole};
use crate::world::Value;

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub name: Arc<str>,
    pub help: Option<String>,
    pub dice: Option<Expression>,
    /// In rising order, and never overlapping.
    pub numbered: Vec<(RangeInclusive<i64>, Value)>,
    pub worded: Named<Value>,
}

impl Table {
    pub fn lookup(&self, key: &Value) -> Result<&Value, Problem> {
        let Some(number) = key.as_number() else {
            let word = key.to_string();
            let missing = || self.worded.unknown(self.no_row(&word), &word);
            return self.worded.get(&word).ok_or_else(missing);
        };
        let after = self.numbered.partition_point(|(range, _)| *range.end() < number);
        match self.numbered.get(after) {
            Some((range, value)) if range.contains(&number) => Ok(value),
            _ => Err(Problem::new(self.no_row(&number.to_string()))
                .with_help("add a row; a key such as `20+` or `..0` covers all beyond it")),
        }
    }

    fn no_row(&self, key: &str) -> String {
        format!("the table `{}` has no row for `{key:.40}`", self.name)
    }
}

/// Reads `5`, `2-3`, `2..3`, `201+`, `201..` or `..0`, with both ends included.
pub(crate) fn number_range(text: &str) -> Option<RangeInclusive<i64>> {
    if let Some(number) = whole(text) {
        return Some(number..=number);
    }
    let text = text.trim().replace(MINUS_SIGNS, "-");
    let dash = || text.char_indices().skip(1).find(|(_, letter)| *letter == '-');
    let (low, high) =
        (text.split_once("..")).or_else(|| Some((text.strip_suffix('+')?, ""))).or_else(|| {
            dash().map(|(at, _)| (&text[..at], &text[at + 1..])).filter(|ends| !ends.1.is_empty())
        })?;
    let end = |text: &str, open| if text.is_empty() { Some(open) } else { whole(text) };
    Some(end(low, i64::MIN)?..=end(high, i64::MAX)?)
}

/// A range as [`number_range`] reads it.
pub(in crate::ruleset) fn range_text(range: &RangeInclusive<i64>) -> String {
    match (*range.start(), *range.end()) {
        (low, high) if low == high => low.to_string(),
        (i64::MIN, high) => format!("..{high}"),
        (low, i64::MAX) => format!("{low}+"),
        (low @ 0.., high) => format!("{low}-{high}"),
        (low, high) => format!("{low}..{high}"),
    }
}
