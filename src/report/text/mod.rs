//! Replies for a person to read. Each kind has a function that writes it on a [`Printer`].

pub(super) mod changes;
pub(super) mod diagnostic;
mod greeting;
mod help;
mod history;
mod item_help;
pub(super) mod notices;
pub(super) mod odds;
pub(super) mod played;
pub(super) mod printer;
pub(super) mod roster;
mod rulesets;
pub(super) mod sheet;
mod tools;

use self::printer::{Printer, Tint};
use super::odds::spreadsheet;
use super::reply::{Answer, Reply};
use crate::command::Format;
use crate::report::words::{count, names_text};
use crate::save::Loaded;
use crate::spelling::quoted;

const KEPT_ASIDE: &str = "kept aside, since these rules do not use them: ";

pub(super) fn reply(out: &mut Printer, Reply { answer, files, names }: &Reply) {
    match answer {
        Answer::Nothing | Answer::Quit => {}
        Answer::Played(played) => played::played(out, played),
        Answer::Asking(open) => played::lead_up_to(out, &open.query()),
        Answer::Sheet(sheet) => sheet::sheet(out, sheet),
        Answer::Roster(roster) => roster::roster(out, roster),
        Answer::Groups(groups) if groups.is_empty() => {
            out.line("there are no groups; make one with `group NAME WHO...`")
        }
        Answer::Groups(groups) => {
            groups.iter().for_each(|(name, members)| changes::members_of(out, name, members))
        }
        Answer::Loaded(it) => loaded(out, it),
        Answer::Games(games) => history::games(out, games),
        Answer::Named(name) => {
            let word = quoted(name);
            out.line(&format!("this game is now called {name}; `houserule --game {word}` opens it"))
        }
        Answer::Editing(editing, file) => tools::editing(out, editing, file),
        Answer::Saved(saved) => {
            out.line(&format!("saved {} to {}", count(*saved, "character"), names.concat()))
        }
        Answer::Undone(lines, played) => history::undone_or_redone(out, "undid", lines, played),
        Answer::Redone(lines, played) => history::undone_or_redone(out, "redid", lines, played),
        Answer::Log(log) => history::log(out, log),
        Answer::Replayed(replay) => history::replay(out, replay),
        Answer::Rulesets(listing) => rulesets::listing(out, listing),
        Answer::Swapped(swapped) => rulesets::swapped(out, swapped, false),
        Answer::Switched(swapped) => rulesets::swapped(out, swapped, true),
        Answer::Analysed(it) => match it.export.format {
            Format::Csv => out.verbatim(&spreadsheet::grid(&it.analysis, it.export.view).csv("\n")),
            Format::Markdown => odds::for_forum(out, it, it.export.view),
            Format::Text => {
                odds::odds(out, it, it.export.view);
                names.iter().for_each(|chart| out.line(&format!("wrote {chart}")));
            }
        },
        Answer::Help(ruleset, topic) => help::help(out, ruleset, topic),
        Answer::Linted(lint) => tools::lint(out, lint),
        Answer::Tested(report) => tools::tests(out, report),
        Answer::Started(started) => tools::started(out, started, files.len()),
        Answer::Zipped => {
            let file = names.concat();
            out.line(&format!(
                "wrote {file}; `houserule -r {}` plays it, and so does the page",
                quoted(&file)
            ))
        }
        Answer::Book(failures) => {
            for (skill, problem) in failures {
                out.wrapped(Tint::Notice, &format!("no chart for {skill}: "), &problem.message);
            }
            out.line(&format!("wrote {}", names.concat()));
        }
    }
}

fn loaded(out: &mut Printer, Loaded { names, kept_aside, cards_taken_from, doubled }: &Loaded) {
    let who = Some(names_text(names)).filter(|it| !it.is_empty() && !it.ends_with("and more"));
    out.line(&format!("loaded {}", who.unwrap_or_else(|| count(names.len(), "character"))));
    if !kept_aside.is_empty() {
        out.wrapped(Tint::Dim, KEPT_ASIDE, &kept_aside.join(", "));
    }
    if !cards_taken_from.is_empty() {
        let holders = names_text(cards_taken_from);
        out.wrapped(Tint::Dim, "cards that they hold were taken from ", &holders);
    }
    doubled.iter().for_each(|why| out.wrapped(Tint::Bold, "loaded as it was saved, though ", why));
}
