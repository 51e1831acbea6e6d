//! `--format`, `--chart`, `--title` and the views.

use std::path::PathBuf;
use std::str::FromStr;

use serde::Deserialize;

use super::words::Word;
use crate::problem::{Problem, unknown};

/// How odds are written as text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// Tables and bars for a terminal.
    #[default]
    Text,
    /// Tables for a forum.
    Markdown,
    /// One table for a spreadsheet.
    Csv,
}

impl FromStr for Format {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        match text.to_ascii_lowercase().as_str() {
            "text" => Ok(Self::Text),
            "markdown" => Ok(Self::Markdown),
            "csv" => Ok(Self::Csv),
            _ => Err(unknown(
                format!("there is no format `{text:.40}`"),
                text,
                ["text", "markdown", "csv"],
            )),
        }
    }
}

/// Which chance is given for each value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum View {
    /// That of the value itself.
    Exactly,
    /// That of the value or a greater one.
    AtLeast,
    /// That of the value or a lesser one.
    AtMost,
}

const VIEWS: [(&str, View); 3] =
    [("--exactly", View::Exactly), ("--at-least", View::AtLeast), ("--at-most", View::AtMost)];

#[derive(Clone, Debug, Default)]
pub(crate) struct Export {
    pub view: Option<View>,
    pub format: Format,
    pub chart: Option<PathBuf>,
    pub title: Option<String>,
}

impl Export {
    /// Takes its flags out of a line's words.
    pub(crate) fn take_from(&mut self, words: &[Word]) -> Result<Vec<Word>, Problem> {
        let mut rest = Vec::new();
        for word in words {
            match VIEWS.iter().find(|(flag, _)| word.is(flag)) {
                Some((_, view)) if self.view.replace(*view).is_some() => {
                    return word.blame(Err(Problem::new(
                        "give only one of `--exactly`, `--at-least` and `--at-most`",
                    )));
                }
                Some(_) => {}
                None => rest.push(word.clone()),
            }
        }
        take_flags(&rest, &["--format", "--chart", "--title"], |flag, value| {
            if flag.is("--format") {
                self.format = value.text().parse()?;
            } else if flag.is("--chart") {
                self.chart = Some(value.text().into());
            } else {
                self.title = Some(value.text());
            }
            Ok(())
        })
    }
}

/// Hands each of these flags to `take` with its value, and gives the other words.
pub(super) fn take_flags(
    words: &[Word],
    flags: &[&str],
    mut take: impl FnMut(&Word, &Word) -> Result<(), Problem>,
) -> Result<Vec<Word>, Problem> {
    let mut rest = Vec::new();
    let mut words = words.iter();
    while let Some(word) = words.next() {
        let (flag, value) =
            word.assignment().map_or((word.clone(), None), |(flag, value)| (flag, Some(value)));
        if !flags.iter().any(|known| flag.is(known)) {
            rest.push(word.clone());
            continue;
        }
        let missing = || Problem::new(format!("`{}` needs a value after it", flag.text()));
        let value = word.blame(value.or_else(|| words.next().cloned()).ok_or_else(missing))?;
        value.blame(take(&flag, &value))?;
    }
    Ok(rest)
}
