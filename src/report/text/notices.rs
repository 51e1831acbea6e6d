//! What is said when no line asked: notices of reloads and of saved games.

use super::printer::{Printer, Style, Tint, count};
use crate::game::{Notice, NoticeKind};

impl Notice {
    /// The notice for a person, as whole lines.
    pub fn text(&self, style: Style) -> String {
        let mut page = Printer::new(style);
        self.write_on(&mut page);
        page.finish()
    }

    pub(crate) fn write_on(&self, page: &mut Printer) {
        match &self.0 {
            NoticeKind::Reloaded(files, warnings) => {
                page.tinted(Tint::Good, &format!("reloaded {}", files.join(", ")));
                page.warnings(warnings);
            }
            NoticeKind::Broken(files, problems) => {
                page.problems(problems.all());
                page.tinted(Tint::Notice, &format!("could not reload {}; the last good rules are still in force", files.join(", ")));
            }
            NoticeKind::Warnings(warnings) => page.warnings(warnings),
            NoticeKind::Recovered(file) => page.tinted(
                Tint::Notice,
                &format!("recovered {file}: its last line was cut short, as by a crash while saving, and is dropped"),
            ),
            NoticeKind::Begun(file) => page.line(&format!("started a new game in {file}")),
            NoticeKind::EditedRules(file) => page.tinted(
                Tint::Notice,
                &format!("the rules in {file} have changed since this game was last played"),
            ),
            NoticeKind::OtherRules { then, now } => {
                page.tinted(Tint::Notice, &format!("now playing {now}, in the place of {then}"));
            }
            NoticeKind::Resumed { file, commands } => {
                page.line(&format!("resumed {file} after {}", count(*commands, "command")));
            }
        }
    }
}
