//! Replies for a person to read.

use super::printer::{Printer, Style, Tint, count, names_text};
use crate::game::Swapped;
use crate::report::reply::{Answer, Reply};
use crate::save::Loaded;
use crate::spelling::quoted;

const KEPT_ASIDE: &str = "kept aside, since these rules do not use them: ";

impl Reply {
    /// The reply for a person, as whole lines. It holds no control character but newlines, and
    /// the colour codes that `style` asks for.
    pub fn text(&self, style: Style) -> String {
        let mut page = Printer::new(style);
        self.write_on(&mut page);
        page.finish() + self.query().map(|it| it.prompt() + "\n").unwrap_or_default().as_str()
    }

    pub(crate) fn write_on(&self, page: &mut Printer) {
        match &self.answer {
            Answer::Nothing | Answer::Quit => {}
            Answer::Played(played) => page.played(played),
            Answer::Asking(open) => page.lead_up_to(&open.query()),
            Answer::Sheet(sheet) => page.sheet(sheet),
            Answer::Roster(roster) => page.roster(roster),
            Answer::Groups(groups) if groups.is_empty() => {
                page.line("there are no groups; make one with `group NAME WHO...`")
            }
            Answer::Groups(groups) => {
                groups.iter().for_each(|(name, members)| page.members_of(name, members))
            }
            Answer::Loaded(Loaded { names, kept_aside, cards_taken_from, doubled }) => {
                let some = Some(names_text(names))
                    .filter(|text| !text.is_empty() && !text.ends_with("and more"));
                page.line(&format!(
                    "loaded {}",
                    some.unwrap_or_else(|| count(names.len(), "character"))
                ));
                if !kept_aside.is_empty() {
                    page.wrapped(Tint::Dim, KEPT_ASIDE, &kept_aside.join(", "));
                }
                if !cards_taken_from.is_empty() {
                    page.wrapped(
                        Tint::Dim,
                        "cards that they hold were taken from ",
                        &names_text(cards_taken_from),
                    );
                }
                if let Some(why) = doubled {
                    page.wrapped(Tint::Bold, "loaded as it was saved, though ", why);
                }
            }
            Answer::Games(games) => page.games(games),
            Answer::Named(name) => page.line(&format!(
                "this game is now called {name}; `houserule --game {}` opens it",
                quoted(name)
            )),
            Answer::Editing(editing, file) => page.editing(editing, file),
            Answer::Saved(saved) => page.line(&format!(
                "saved {} to {}",
                count(*saved, "character"),
                self.names.concat()
            )),
            Answer::Undone(lines, played) => page.undone_or_redone("undid", lines, played),
            Answer::Redone(lines, played) => page.undone_or_redone("redid", lines, played),
            Answer::Log(log) => page.log(log),
            Answer::Replayed(replay) => page.replay(replay),
            Answer::Rulesets(names, current) => {
                for name in names.union(&[current.clone()].into()) {
                    page.line(&format!(
                        "{name}{}",
                        if name == current { "  (in play)" } else { "" }
                    ));
                }
            }
            Answer::Swapped(Swapped { name, unused, warnings }) => {
                page.line(&format!("now playing {name}"));
                if !unused.is_empty() {
                    let unused: Vec<&str> = unused.iter().map(AsRef::as_ref).collect();
                    page.wrapped(Tint::Dim, KEPT_ASIDE, &unused.join(", "));
                }
                page.warnings(warnings);
            }
            Answer::Analysed(analysed) => {
                page.analysis(analysed, &analysed.export, self.names.first())
            }
            Answer::Help(ruleset, topic) => page.help(ruleset, topic),
            Answer::Linted(lint) => page.lint(lint),
            Answer::Tested(report) => page.tests(report),
            Answer::Started(started) => page.started(started, self.files.len()),
            Answer::Book(failures) => {
                for (skill, problem) in failures {
                    page.wrapped(
                        Tint::Notice,
                        &format!("no chart for {skill}: "),
                        &problem.message,
                    );
                }
                page.line(&format!("wrote {}", self.names.concat()));
            }
        }
    }
}
