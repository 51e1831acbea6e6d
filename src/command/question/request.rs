//! The flags that say how a question is answered, and how its answer is written.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use serde::Deserialize;

use crate::command::syntax::flags::{Flag, RequestFlag, Restriction, split_flag};
use crate::command::{ArgKind, FLAGS, FlagRow, Word};
use crate::odds::{Approach, runs_within};
use crate::problem::{Problem, unknown};
use crate::spelling::{in_a_row, whole};

/// In percent.
const MARGINS: RangeInclusive<f64> = 0.01..=50.0;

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
        let message = format!("there is no format `{text:.40}`");
        match text.to_ascii_lowercase().as_str() {
            "text" => Ok(Self::Text),
            "markdown" => Ok(Self::Markdown),
            "csv" => Ok(Self::Csv),
            _ => Err(unknown(message, text, ["text", "markdown", "csv"])),
        }
    }
}

/// Which chance is given for each value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum View {
    /// That of the value itself.
    Exactly,
    /// That of the value or a greater one.
    AtLeast,
    /// That of the value or a lesser one.
    AtMost,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Export {
    pub view: Option<View>,
    pub format: Format,
    pub chart: Option<PathBuf>,
    pub title: Option<String>,
}

/// What follows `odds`. Its words are still to be read, since `compare` does so under each ruleset.
pub(crate) struct Request {
    pub words: Vec<Word>,
    pub export: Export,
    pub approach: Approach,
}

impl Request {
    /// `export` holds wherever the words do not say.
    pub fn read(words: &[Word], export: Export) -> Result<Self, Problem> {
        let mut request = Self { words: Vec::new(), export, approach: Approach::Usual };
        let (mut words, mut seen) = (words.iter(), Vec::new());
        while let Some(word) = words.next() {
            let (name, joined) = split_flag(word);
            let Some(&FlagRow { flag: Flag::Request(flag), takes, restriction, .. }) =
                FlagRow::of(&name)
            else {
                request.words.push(word.clone());
                continue;
            };
            let fault = |message| word.fault(format!("`{}` {message}", name.text()));
            let number = words.clone().next().and_then(|next| whole(next.raw()));
            let is_stray_number = number.is_some() && !request.words.is_empty();
            let value = match (takes, &joined) {
                (ArgKind::Nothing, None) if !is_stray_number => word,
                (ArgKind::Nothing, _) => return Err(fault("takes no value")),
                (_, Some(value)) => value,
                (_, None) => words.next().ok_or_else(|| fault("needs a value after it"))?,
            };
            if matches!(restriction, Restriction::Chooses(_)) && seen.contains(&restriction) {
                let rows = FLAGS.iter().filter(|row| row.restriction == restriction);
                let names = in_a_row(rows.map(|row| format!("`{}`", row.name())));
                return Err(value.fault(format!("give only one of {names}")));
            }
            seen.push(restriction);
            value.blame(request.take_flag(flag, name.raw(), value.text()))?;
        }
        Ok(request)
    }

    fn take_flag(&mut self, flag: RequestFlag, name: &str, value: String) -> Result<(), Problem> {
        let takes = |wanted: &str| Problem::new(format!("`{name}` takes {wanted}"));
        let number = |most| {
            let number = whole(&value).filter(|it| (1..=most).contains(it)).map(i64::unsigned_abs);
            number.ok_or_else(|| takes(&format!("a number from 1 to {most}")))
        };
        match flag {
            RequestFlag::Exactly => self.export.view = Some(View::Exactly),
            RequestFlag::AtLeast => self.export.view = Some(View::AtLeast),
            RequestFlag::AtMost => self.export.view = Some(View::AtMost),
            RequestFlag::Format => self.export.format = value.parse()?,
            RequestFlag::Chart => self.export.chart = Some(value.into()),
            RequestFlag::Title => self.export.title = Some(value),
            RequestFlag::Effort => self.approach = Approach::Effort(number(1_000)?),
            RequestFlag::Runs => self.approach = Approach::Runs(number(1_000_000_000)?),
            RequestFlag::Within => {
                let percent = value.strip_suffix('%').and_then(|it| it.parse().ok());
                let percent = percent.filter(|it| MARGINS.contains(it));
                let bad = || takes("a margin from 0.01% to 50%, with its `%`");
                self.approach = Approach::Runs(runs_within(percent.ok_or_else(bad)? / 100.0));
            }
        }
        Ok(())
    }
}
