//! Replies as one line of JSON each. docs/embedding.md has the shapes.

mod odds;
mod played;
pub(super) mod problems;
mod sheets;

use serde::Serialize;
use serde_json::{Value as Json, json};

use self::played::{changes, log_json, played_json, query_json, replay_json};
use self::problems::{error, errors};
use self::sheets::{roster_json, sheet_json};
use super::reply::{Answer, Reply};
use super::text::printer::Style;
use crate::game::{HouseRule, RulesetListing, SavedGames, Standing};
use crate::report::words::is_unsafe;
use crate::save::Loaded;
use crate::tools::TestReport;

pub(super) fn reply(reply: &Reply) -> String {
    let mut body = match &reply.answer {
        Answer::Analysed(analysed) => return odds::analysis(&analysed.analysis),
        Answer::Nothing | Answer::Quit => json!({}),
        Answer::Played(played) => played_json(played),
        Answer::Asking(query) => query_json(query),
        Answer::Sheet(sheet) => sheet_json(sheet),
        Answer::Roster(roster) => roster_json(roster),
        Answer::Groups(groups) => json!({ "groups": groups }),
        Answer::Loaded(Loaded { names, kept_aside, cards_taken_from, doubled }) => {
            json!({ "loaded": names, "kept_aside": kept_aside, "cards_taken_from": cards_taken_from, "doubled": doubled })
        }
        Answer::Games(games) => games_json(games),
        Answer::Named(name) => json!({ "name": name }),
        Answer::Editing(editing, file) => {
            let mut json = json!({ "file": file, "files": reply.names });
            if let Some([original, copy]) = &editing.spans {
                (json["original"], json["copy"]) =
                    (json!(original.in_units()), json!(copy.in_units()));
            }
            json
        }
        Answer::Saved(_) | Answer::Book(_) | Answer::Zipped => {
            json!({ "file": reply.names.first() })
        }
        Answer::Undone(lines, played) | Answer::Redone(lines, played) => {
            json!({ "line": lines.last(), "lines": lines, "changes": changes(played) })
        }
        Answer::Log(log) => log_json(log),
        Answer::Replayed(replay) => replay_json(replay),
        Answer::Rulesets(RulesetListing { names, current, house_rules }) => {
            let house_rules: Json = house_rules.iter().map(house_rule_json).collect();
            json!({ "rulesets": names, "current": current, "house_rules": house_rules })
        }
        Answer::Swapped(it) | Answer::Switched(it) => {
            json!({ "ruleset": it.name, "unused": it.unused, "house_rules": it.house_rules })
        }
        Answer::Help(..) => json!({ "text": reply.text(Style::Plain) }),
        Answer::Linted(lint) => {
            json!({
                "problems": errors(&lint.problems),
                "complete": lint.unfinished == 0 && !lint.gave_up,
            })
        }
        Answer::Tested(report) => tests_json(report),
        Answer::Started(started) => json!({ "ruleset": started.ruleset, "files": reply.names }),
    };
    let first_fault = match &reply.answer {
        Answer::Linted(lint) => lint.problems.first(),
        Answer::Tested(report) => report.failed().flat_map(|run| &run.failures).next(),
        _ => None,
    };
    if let Some(problem) = first_fault.filter(|_| !reply.is_ok()) {
        body["error"] = error(problem);
    }
    json_line(reply.is_ok(), body)
}

fn house_rule_json(HouseRule { name, file, standing, .. }: &HouseRule) -> Json {
    let mut json = json!({ "name": name, "ruleset": file.path_or_name(), "on": standing.is_on() });
    match standing {
        Standing::On | Standing::Off => {}
        Standing::Needed(user) => json["needed_by"] = json!(user),
        Standing::Barred(problem) => json["problem"] = error(problem),
    }
    json
}

fn games_json(SavedGames { games, older }: &SavedGames) -> Json {
    let games = games.iter().map(|game| {
        let summary = game.summary.as_ref();
        json!({
            "name": game.name,
            "file": game.file,
            "played": game.played.format("%Y-%m-%dT%H:%M:%S").to_string(),
            "open": game.is_open,
            "ruleset": summary.map(|it| it.rules.name()),
            "party": summary.map(|it| &it.party),
            "commands": summary.map(|it| it.commands),
        })
    });
    json!({ "games": games.collect::<Json>(), "older": older })
}

fn tests_json(report: &TestReport) -> Json {
    let tests = report.runs.iter().map(|run| {
json!({ "name": run.name, "ok": run.failures.is_empty(), "problems": errors(&run.failures) })
});
    let (tests, failed): (Json, _) = (tests.collect(), report.failed().count());
    json!({ "passed": report.runs.len() - failed, "failed": failed, "tests": tests })
}

fn json_line(ok: bool, body: impl Serialize) -> String {
    #[derive(Serialize)]
    struct Line<T> {
        ok: bool,
        #[serde(flatten)]
        body: T,
    }

    safe_json(&Line { ok, body })
}

/// JSON escapes only some control characters, and a terminal obeys others too.
fn safe_json(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).expect("every key is text");
    if !text.contains(is_unsafe) {
        return text;
    }
    let escape = |letter| {
        if is_unsafe(letter) { format!("\\u{:04x}", u32::from(letter)) } else { letter.to_string() }
    };
    text.chars().map(escape).collect()
}
