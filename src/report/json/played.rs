//! What lines did, as JSON: just now, in the log, or in a replay.

use serde_json::{Value as Json, json};

use super::problems::error;
use super::sheets::time_json;
use crate::game::{Log, OpenQuery, Played, Replay};
use crate::report::text::changes::is_worth_telling;
use crate::ruleset::Role;
use crate::sandbox::{Dealt, Event, PeriodStart, Shuffled};
use crate::step::Change;
use crate::world::Values;

pub(super) fn changes(played: &Played) -> Json {
    let told = played.changes.iter().filter(|change| is_worth_telling(change));
    told.map(|change @ Change { owner, field, from, to, base, role, .. }| {
        let mut json = json!({ "who": owner.to_string(), "field": field, "from": from, "to": to });
        base.iter().for_each(|base| json["base"] = json!(base));
        if *role == Role::Items {
            let gains = change.gains().into_iter();
            json["items"] = gains.map(|(name, gain)| (name.to_string(), gain)).collect();
        }
        json
    })
    .collect()
}

/// The rolls, and what was said.
fn events_json(events: &[Event]) -> (Vec<Json>, Vec<&String>) {
    let (mut rolls, mut said) = (Vec::new(), Vec::new());
    for event in events {
        match event {
            Event::Said(text) => said.push(text),
            Event::Rolled(rolled) => {
                let mut roll = json!({
                                          "who": rolled.who,
                                          "what": rolled.what,
                                          "dice": rolled.notation,
                                          "faces": rolled.roll.faces(),
                                          "groups": rolled.roll.groups,
                                          "modifiers": rolled.modifiers,
                                          "total": rolled.total,
                                          "against": rolled.against,
                });
                if rolled.is_under {
                    roll["under"] = true.into();
                }
                rolls.push(roll);
            }
            _ => {}
        }
    }
    (rolls, said)
}

pub(super) fn query_json(OpenQuery { question, complaint, events }: &OpenQuery) -> Json {
    let (rolls, said) = events_json(events);
    let json = json!({
        "question": question.to_string(),
        "complaint": complaint,
        "rolls": rolls,
        "said": said,
    });
    with_rare_events(json, events)
}

pub(super) fn log_json(Log { lines, notes }: &Log) -> Json {
    let lines = lines.iter().map(|entry| {
        let json = json!({
            "number": entry.number,
            "line": entry.line,
            "results": entry.results,
            "undone": entry.undone,
        });
        with_steps(json, entry.steps.iter().map(|(line, results)| (line, results)))
    });
    let notes = notes.iter().map(|(after, text)| json!({ "after": after, "text": text }));
    json!({ "log": lines.collect::<Json>(), "notes": notes.collect::<Json>() })
}

pub(super) fn replay_json(replay: &Replay) -> Json {
    let difference = replay.difference.as_ref().map(|difference| {
        let now = match &difference.now {
            Ok(played) => played_json(played),
            Err(problem) => json!({ "error": error(problem) }),
        };
        json!({
            "number": difference.number,
            "line": difference.line,
            "then": played_json(&difference.then),
            "now": now,
        })
    });
    json!({ "commands": replay.commands, "difference": difference })
}

pub(super) fn played_json(played: &Played) -> Json {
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
    let timed = played.timed.iter().map(|(who, what, time)| {
        json!({ "who": who.to_string(), "what": what, "time_left": time_json(time) })
    });
    let extras = [
        ("timed", timed.collect()),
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
    let steps = played.several_steps().iter().map(|step| (&step.line, &step.results));
    with_steps(with_rare_events(json, &played.events), steps)
}

fn with_rare_events(mut json: Json, events: &[Event]) -> Json {
    let cards = events.iter().filter_map(|event| match event {
        Event::Dealt(Dealt { who, what, deck, cards }) => {
            Some(json!({ "who": who, "what": what, "deck": deck, "cards": cards }))
        }
        Event::Shuffled(deck, Shuffled::Everything { holders }) if !holders.is_empty() => {
            let holders: Vec<String> = holders.iter().map(ToString::to_string).collect();
            Some(json!({ "deck": deck, "shuffled": true, "taken_from": holders }))
        }
        Event::Shuffled(deck, _) => Some(json!({ "deck": deck, "shuffled": true })),
        _ => None,
    });

    let adjusted = events.iter().filter_map(|event| match event {
        Event::Adjusted(change) => Some(json!(change)),
        _ => None,
    });
    let periods = events.iter().filter_map(|event| match event {
        Event::Period(PeriodStart { period, only }) => {
            Some(json!({ "period": period.name(), "who": only }))
        }
        _ => None,
    });
    let rare: [(_, Json); 3] = [
        ("draws", cards.collect()),
        ("adjustments", adjusted.collect()),
        ("periods", periods.collect()),
    ];
    for (key, all) in rare {
        if all != json!([]) {
            json[key] = all;
        }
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
