//! What is said when no line asked: notices of reloads and of saved games.

use super::printer::{Printer, Tint};
use super::{KEPT_ASIDE, diagnostic};
use crate::game::{Notice, NoticeKind};
use crate::report::words::count;

pub(in crate::report) fn notice(out: &mut Printer, notice: &Notice) {
    let alert = match &notice.0 {
        NoticeKind::Reloaded(files, warnings, lost) => {
            out.tinted(Tint::Good, &format!("reloaded {}", files.join(", ")));
            if !lost.is_empty() {
                out.wrapped(Tint::Dim, KEPT_ASIDE, &lost.join(", "));
            }
            return diagnostic::warnings(out, warnings);
        }
        NoticeKind::Warnings(warnings) => return diagnostic::warnings(out, warnings),
        NoticeKind::Begun(file) => return out.line(&format!("started a new game in {file}")),
        NoticeKind::Resumed { file, commands } => {
            return out.line(&format!("resumed {file} after {}", count(*commands, "command")));
        }
        NoticeKind::Broken(files, problems) => {
            diagnostic::problems(out, problems.all());
            format!("could not reload {}; the last good rules are still in force", files.join(", "))
        }
        NoticeKind::Recovered(file) => format!(
            "recovered {file}: its last line was cut short, as by a crash while saving, and is dropped"
        ),
        NoticeKind::EditedRules(file) => {
            format!("the rules in {file} have changed since this game was last played")
        }
        NoticeKind::OtherRules { then, now } => {
            format!("now playing {now}, in the place of {then}")
        }
    };
    out.tinted(Tint::Notice, &alert);
}
