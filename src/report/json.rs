//! Replies as one line of JSON each. docs/embedding.md has the shapes.

use indexmap::IndexMap;
use serde_json::value::RawValue;
use serde_json::{Value as Json, json};

use super::changes::is_worth_telling;
use super::json_line::{json_line, safe_json};
use super::json_odds;
use super::page::Style;
use super::reply::{Answer, Reply};
use crate::game::{Log, Notice, NoticeKind, OpenQuery, Played, Roster, SavedGames, Sheet, Swapped};
use crate::problem::{Problem, Problems};
use crate::ruleset::Role;
use crate::sandbox::{Dealt, Event};
use crate::save::Loaded;
use crate::world::{Owner, Values};

impl Reply {
    /// The reply as one line of JSON, with no newline.
    pub fn json(&self) -> String {
        let mut body = match &self.answer {
            Answer::Analysed(analysed) => return json_odds::analysis(&analysed.analysis),
            Answer::Nothing | Answer::Quit => json!({}),
            Answer::Played(played) => played_json(played),
            Answer::Asking(OpenQuery { question, complaint, events }) => {
                let (rolls, said) = events_json(events);
                with_cards(
                    json!({ "question": question.to_string(), "complaint": complaint, "rolls": rolls, "said": said }),
                    events,
                )
            }
            Answer::Sheet(sheet) => {
                let json = json!({ "name": sheet.owner.to_string(), "fields": fields(sheet), "kept_aside": sheet.aside });
                with_decks(with_standing(json, sheet), sheet)
            }
            Answer::Roster(Roster { sheets, round, turn }) => {
                let (game, characters): (Vec<_>, Vec<_>) =
                    sheets.iter().partition(|sheet| sheet.owner == Owner::Game);
                let order: Json = characters
                    .iter()
                    .map(|sheet| with_standing(json!({ "name": sheet.owner.to_string() }), sheet))
                    .collect();
                let characters: Json = characters
                    .iter()
                    .map(|sheet| (sheet.owner.to_string(), fields(sheet)))
                    .collect();
                let json = json!({ "characters": characters, "game": game.first().map(|sheet| fields(sheet)), "round": round, "turn": turn, "order": order });
                game.into_iter().fold(json, with_decks)
            }
            Answer::Groups(groups) => json!({ "groups": groups }),
            Answer::Loaded(Loaded { names, kept_aside }) => {
                json!({ "loaded": names, "kept_aside": kept_aside })
            }
            Answer::Games(SavedGames { games, older }) => {
                let games = games.iter().map(|game| {
                    let summary = game.summary.as_ref();
                    json!({
                        "name": game.name,
                        "file": game.file,
                        "played": game.played.format("%Y-%m-%dT%H:%M:%S").to_string(),
                        "open": game.is_open,
                        "ruleset": summary.map(|it| &it.ruleset),
                        "party": summary.map(|it| &it.party),
                        "commands": summary.map(|it| it.commands),
                    })
                });
                json!({ "games": games.collect::<Json>(), "older": older })
            }
            Answer::Named(name) => json!({ "name": name }),
            Answer::Editing(editing, file) => {
                let mut json = json!({ "file": file, "files": self.names });
                if let Some([original, copy]) = &editing.spans {
                    (json["original"], json["copy"]) =
                        (json!(original.in_units()), json!(copy.in_units()));
                }
                json
            }
            Answer::Saved(_) | Answer::Book(_) => json!({ "file": self.names.first() }),
            Answer::Undone(lines, played) | Answer::Redone(lines, played) => {
                json!({ "line": lines.last(), "lines": lines, "changes": changes(played) })
            }
            Answer::Log(Log { lines, notes }) => {
                let lines = lines.iter().map(|entry| {
                    let json = json!({ "number": entry.number, "line": entry.line, "results": entry.results, "undone": entry.undone });
                    with_steps(json, entry.steps.iter().map(|(line, results)| (line, results)))
                });
                let notes =
                    notes.iter().map(|(after, text)| json!({ "after": after, "text": text }));
                json!({ "log": lines.collect::<Json>(), "notes": notes.collect::<Json>() })
            }
            Answer::Replayed(replay) => {
                let difference = replay.difference.as_ref().map(|difference| {
                    let now = difference.now.as_ref().map_or_else(|problem| json!({ "error": error(problem) }), played_json);
                    json!({ "number": difference.number, "line": difference.line, "then": played_json(&difference.then), "now": now })
                });
                json!({ "commands": replay.commands, "difference": difference })
            }
            Answer::Rulesets(names, current) => json!({ "rulesets": names, "current": current }),
            Answer::Swapped(Swapped { name, unused, .. }) => {
                json!({ "ruleset": name, "unused": unused })
            }
            Answer::Help(..) => json!({ "text": self.text(Style::Plain) }),
            Answer::Linted(lint) => {
                json!({ "problems": errors(&lint.problems), "complete": lint.unfinished == 0 && !lint.gave_up })
            }
            Answer::Tested(report) => {
                let tests = report.runs.iter().map(|run| json!({ "name": run.name, "ok": run.failures.is_empty(), "problems": errors(&run.failures) }));
                let failed = report.failed().count();
                json!({ "passed": report.runs.len() - failed, "failed": failed, "tests": tests.collect::<Json>() })
            }
            Answer::Started(started) => json!({ "ruleset": started.ruleset, "files": self.names }),
        };
        let first_fault = match &self.answer {
            Answer::Linted(lint) => lint.problems.first(),
            Answer::Tested(report) => report.failed().flat_map(|run| &run.failures).next(),
            _ => None,
        };
        if let Some(problem) = first_fault.filter(|_| !self.is_ok()) {
            body["error"] = error(problem);
        }
        json_line(self.is_ok(), body)
    }
}

impl Problems {
    /// The problems as one line of JSON, with no newline.
    pub fn json(&self) -> String {
        let mut body = json!({ "error": error(self.first()) });
        if self.all().len() > 1 {
            body["problems"] = errors(self.all());
        }
        json_line(false, body)
    }
}

impl Notice {
    /// An answer's JSON with this notice of a reload in it, under the key `reload`.
    pub fn added_to(&self, answer: &str) -> String {
        #[derive(serde::Serialize)]
        struct WithReload<'a> {
            #[serde(flatten)]
            answer: IndexMap<String, &'a RawValue>,
            reload: Json,
        }

        let reload = match &self.0 {
            NoticeKind::Reloaded(files, _) => json!({ "ok": true, "files": files }),
            NoticeKind::Broken(files, problems) => {
                json!({ "ok": false, "files": files, "error": error(problems.first()) })
            }
            _ => return answer.to_owned(),
        };
        serde_json::from_str(answer)
            .map_or_else(|_| answer.to_owned(), |answer| safe_json(&WithReload { answer, reload }))
    }
}

fn error(problem: &Problem) -> Json {
    let mut error = json!({ "message": problem.message });
    if problem.is_refusal() {
        error["refused"] = true.into();
    }
    if let Some((file, line)) = problem.location() {
        (error["file"], error["line"]) = (file.into(), line.into());
    }
    if let Some(help) = problem.help() {
        error["help"] = help.into();
    }
    error
}

fn errors(problems: &[Problem]) -> Json {
    problems.iter().map(error).collect()
}

fn fields(sheet: &Sheet) -> Json {
    sheet.entries.iter().map(|entry| (&*entry.name, json!(entry.value))).collect()
}

fn changes(played: &Played) -> Json {
    let told = played.changes.iter().filter(|change| is_worth_telling(change));
    told.map(|change| json!({ "who": change.owner.to_string(), "field": change.field, "from": change.from, "to": change.to })).collect()
}

/// The rolls, and what was said.
fn events_json(events: &[Event]) -> (Vec<Json>, Vec<&String>) {
    let (mut rolls, mut said) = (Vec::new(), Vec::new());
    for event in events {
        match event {
            Event::Said(text) => said.push(text),
            Event::Rolled(rolled) => rolls.push(json!({
                "who": rolled.who.as_ref().map(|who| who.as_str()),
                "what": rolled.what,
                "dice": rolled.notation,
                "faces": rolled.roll.faces(),
                "groups": rolled.roll.groups,
                "modifiers": rolled.modifiers,
                "total": rolled.total,
                "against": rolled.against,
            })),
            _ => {}
        }
    }
    (rolls, said)
}

fn played_json(played: &Played) -> Json {
    let (rolls, said) = events_json(&played.events);
    let triggered =
        played.triggered.iter().map(|(line, results)| json!({ "line": line, "results": results }));
    let mut json = json!({
        "results": played.results,
        "rolls": rolls,
        "changes": changes(played),
        "said": said,
        "triggered": triggered.collect::<Json>(),
        "round": played.rounds.1,
    });
    let members =
        played.steps.iter().flat_map(|step| &step.members).map(|member| match &member.outcome {
            Ok(results) => json!({ "who": member.name, "results": results }),
            Err(reason) => json!({ "who": member.name, "refused": reason }),
        });
    let order = played.events.iter().rev().find_map(|event| match event {
        Event::Ordered(seats) => {
            Some(seats.iter().map(|it| json!({ "who": it.name, "score": it.score })).collect())
        }
        _ => None,
    });
    let extras = [
        ("meaning", json!(played.meaning)),
        ("line", json!(played.stood_for)),
        ("members", members.collect()),
        ("order", order.unwrap_or_default()),
        ("turn", json!(played.turn)),
    ];
    for (key, value) in extras {
        if !value.is_null() && value != json!([]) {
            json[key] = value;
        }
    }
    with_steps(
        with_cards(json, &played.events),
        played.several_steps().iter().map(|step| (&step.line, &step.results)),
    )
}

fn with_cards(mut json: Json, events: &[Event]) -> Json {
    let cards = events.iter().filter_map(|event| match event {
        Event::Dealt(Dealt { who, what, deck, cards }) => {
            Some(json!({ "who": who.as_ref().map(|who| who.as_str()), "what": what, "deck": deck, "cards": cards }))
        }
        Event::Shuffled(deck) => Some(json!({ "deck": deck, "shuffled": true })),
        _ => None,
    });
    let draws: Vec<Json> = cards.collect();
    if !draws.is_empty() {
        json["draws"] = draws.into();
    }
    json
}

/// Adds a character's groups, and the rounds left of any conditions that end by themselves.
fn with_standing(mut json: Json, sheet: &Sheet) -> Json {
    if !sheet.groups.is_empty() {
        json["groups"] = json!(sheet.groups);
    }
    for (name, timer) in
        sheet.entries.iter().filter_map(|entry| Some((&entry.name, entry.timer.as_ref()?)))
    {
        json["rounds_left"][&**name] = timer.rounds.into();
    }
    json
}

fn with_decks(mut json: Json, sheet: &Sheet) -> Json {
    for deck in sheet.entries.iter().filter(|entry| entry.role == Role::Deck) {
        let drawn: Json = deck.drawn.iter().map(|(name, count)| (&**name, *count)).collect();
        json["decks"][&*deck.name] = json!({ "left": deck.value, "drawn": drawn });
    }
    json
}

fn with_steps<'a>(mut json: Json, steps: impl Iterator<Item = (&'a String, &'a Values)>) -> Json {
    let steps: Vec<_> =
        steps.map(|(line, results)| json!({ "line": line, "results": results })).collect();
    if !steps.is_empty() {
        json["steps"] = steps.into();
    }
    json
}
