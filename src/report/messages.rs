//! The public forms of whatever is not a reply: problems, notices and queries.

use super::json;
use super::text::diagnostic::problems;
use super::text::notices::notice;
use super::text::played::lead_up_to;
use super::text::printer::{Printer, Style};
use crate::game::{Notice, Query};
use crate::problem::Problems;
use crate::report::words::shortened;

impl Problems {
    /// The problems for a person, each pointing into its file or its line.
    pub fn text(&self, style: Style) -> String {
        Printer::to_text(style, |out| problems(out, self.all()))
    }

    /// The problems as one line of JSON, with no newline.
    pub fn json(&self) -> String {
        json::problems::failure(self)
    }
}

impl Notice {
    /// The notice for a person, as whole lines.
    pub fn text(&self, style: Style) -> String {
        Printer::to_text(style, |out| notice(out, self))
    }

    /// An answer's JSON with this notice of a reload in it, under the key `reload`.
    pub fn added_to(&self, answer: &str) -> String {
        json::problems::with_reload(answer, self).unwrap_or_else(|| answer.to_owned())
    }
}

impl Query<'_> {
    /// What to show before asking: the rolls since the last question, and any complaint.
    pub fn context(&self, style: Style) -> String {
        Printer::to_text(style, |out| lead_up_to(out, self))
    }

    /// The question, as a prompt.
    pub fn prompt(&self) -> String {
        format!("  {}> ", shortened(self.question, 300))
    }
}
