//! Replies as text, JSON, tables, charts and the book.

mod book;
mod describe;
mod diagnostic;
mod help;
mod json;
mod json_odds;
mod notices;
mod odds;
mod page;
mod played;
mod sheet;
mod table;
mod tools;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

pub use page::Style;

use self::page::{Page, Tint, count};
use crate::game::{Answer, Reply};
use crate::problem::{Problem, Problems};
use crate::ruleset::{replace_file, shown};

/// Marks a chart or a book as one that may be overwritten.
const MARK: &str = "<!-- Written by houserule. -->";

impl Reply {
    /// The reply for a person, as whole lines. It holds no control character but newlines, and
    /// the colour codes that `style` asks for.
    pub fn text(&self, style: Style) -> String {
        let mut page = Page::new(style);
        match &self.0 {
            Answer::Nothing | Answer::Quit => {}
            Answer::Played(played) => page.played(played),
            Answer::Sheet(sheet) => page.sheet(sheet),
            Answer::Sheets(sheets, round) => page.sheets(sheets, *round),
            Answer::Loaded(names) if (1..=10).contains(&names.len()) => {
                let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
                page.line(&format!("loaded {}", names.join(", ")));
            }
            Answer::Loaded(names) => {
                page.line(&format!("loaded {}", count(names.len(), "character")))
            }
            Answer::Saved(path, saved) => {
                page.line(&format!("saved {} to {}", count(*saved, "character"), shown(path)))
            }
            Answer::Undone(line, played) => page.travelled("undid", line, played),
            Answer::Redone(line, played) => page.travelled("redid", line, played),
            Answer::Log(lines) => page.log(lines),
            Answer::Replayed(replay) => page.replay(replay),
            Answer::Rulesets(names, current) => {
                for name in names.union(&[current.clone()].into()) {
                    page.line(&format!(
                        "{name}{}",
                        if name == current { "  (in play)" } else { "" }
                    ));
                }
            }
            Answer::Swapped { name, unused, doubts } => {
                page.line(&format!("now playing {name}"));
                if !unused.is_empty() {
                    let unused: Vec<&str> = unused.iter().map(AsRef::as_ref).collect();
                    page.wrapped(
                        Tint::Dim,
                        "kept aside, since these rules do not use them: ",
                        &unused.join(", "),
                    );
                }
                page.doubts(doubts);
            }
            Answer::Analysed(title, analysis, export) => page.analysis(title, analysis, export),
            Answer::Help(ruleset, topic) => page.help(ruleset, *topic),
            Answer::Linted(lint) => page.lint(lint),
            Answer::Tested(report) => page.tests(report),
            Answer::Started(started) => page.started(started),
            Answer::Book(path, book) => {
                for (skill, problem) in &book.failures {
                    page.wrapped(
                        Tint::Notice,
                        &format!("no chart for {skill}: "),
                        &format!("{problem}; `ranks:` sets the ranks to chart"),
                    );
                }
                page.line(&format!("wrote {}", shown(path)));
            }
        }
        page.finish()
    }

    /// Writes the chart or the book that the line asked for, if any. Call it before showing the
    /// reply, which says that the file was written.
    pub fn write_file(&self) -> Result<(), Problems> {
        let (path, extension, what, text): (&PathBuf, _, _, _) = match &self.0 {
            Answer::Analysed(title, analysis, export) if let Some(path) = &export.chart => {
                (path, "svg", "a chart", format!("{MARK}\n{}", odds::chart(title, analysis)?))
            }
            Answer::Book(path, contents) => (path, "html", "a book", book::html(contents)?),
            _ => return Ok(()),
        };
        if !path.extension().is_some_and(|given| given.eq_ignore_ascii_case(extension)) {
            return Err(
                Problem::new(format!("the name of {what} must end in `.{extension}`")).into()
            );
        }
        Ok(replace_file(path, &text, what, || is_marked(path))?)
    }
}

fn is_marked(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = path.is_file()
        && File::open(path).and_then(|file| file.take(100).read_to_end(&mut start)).is_ok();
    read && String::from_utf8_lossy(&start).contains(MARK)
}
