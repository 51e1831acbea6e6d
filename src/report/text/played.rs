//! Rolls, narration and results.

use std::collections::BTreeSet;

use unicode_width::UnicodeWidthStr;

use super::changes::{ChangeWords, changes, flag};
use super::printer::{Printer, Tint};
use super::roster::turn_of;
use crate::game::{Played, PlayedMember, PlayedStep, Query};
use crate::report::words::{framed, shortened};
use crate::sandbox::{Adjusted, Dealt, Event, PeriodStart, Rolled, Shuffled, roll_results};
use crate::spelling::in_a_row;
use crate::world::{Name, Owner, Value, Values};

/// Of one member of a group.
const MOST_TOTALS: usize = 3;

/// Results in a few words: "success, feet 10".
pub(in crate::report) fn results_text(results: &Values) -> String {
    let mut shown: Vec<_> = results.iter().filter(|(_, value)| **value != Value::Nothing).collect();
    shown.sort_by_key(|(name, _)| &***name != "success");
    let words = shown.into_iter().map(|(name, value)| match (&**name, value) {
        ("result", value) => value.to_string(),
        ("success", Value::Boolean(false)) => "failure".to_owned(),
        (name, Value::Boolean(value)) => flag(name, *value),
        (name, value) => format!("{name} {value}"),
    });
    words.collect::<Vec<_>>().join(", ")
}

/// What a roll comes to: its total, unless it is a pool, and how many it has of each symbol.
pub(in crate::report) fn sums_text(rolled: &Rolled) -> Vec<String> {
    let symbols = rolled.roll.symbols().into_iter().filter(|(_, count)| *count > 0);
    let total = (!rolled.pool).then(|| rolled.total.to_string());
    total.into_iter().chain(symbols.map(|(symbol, count)| format!("{count} {symbol}"))).collect()
}

fn tint_of(results: &Values) -> Tint {
    match results.get("success") {
        Some(Value::Boolean(true)) => Tint::Good,
        Some(Value::Boolean(false)) => Tint::Bad,
        _ => Tint::Bold,
    }
}

fn shuffle_text(deck: &str, what: &Shuffled) -> String {
    const MOST_NAMED: usize = 6;
    match what {
        Shuffled::Discards => format!("the discards are shuffled into {deck}"),
        Shuffled::Everything { holders } => match holders.len() {
            0 => format!("{deck} is shuffled"),
            1..=MOST_NAMED => {
                format!("{deck} is shuffled, with the cards that {} held", in_a_row(holders))
            }
            many => format!("{deck} is shuffled, with the cards of all {many} who held any"),
        },
    }
}

/// What goes before a roll or a draw.
fn label(who: Option<&Name>, what: &str, names_rollers: bool) -> String {
    match who {
        Some(who) if names_rollers => format!("{who}: {what}  "),
        _ => framed("", what, "  "),
    }
}

pub(super) fn stood_for(out: &mut Printer, line: &str) {
    out.tinted(Tint::Dim, &format!("= {line}"));
}

pub(in crate::report) fn lead_up_to(out: &mut Printer, query: &Query<'_>) {
    narrate(out, query.events, true);
    query.complaint.iter().for_each(|complaint| out.tinted(Tint::Bad, complaint));
}

pub(super) fn played(out: &mut Printer, played: &Played) {
    let (mut shown, mut changed) = (played.shown, ChangeWords::of(played));
    let is_several = !played.several_steps().is_empty();
    let names_rollers = has_several_rollers(played);
    for step in played.steps.iter().filter(|step| is_several || !step.members.is_empty()) {
        let start = step.members.first().map_or(step.events, |first| first.events.start);
        narrate(out, played.events.get(shown..start).unwrap_or_default(), names_rollers);
        match step.members.is_empty() {
            true => outcome(out, &played.events[..step.events], Some(&step.line), &step.results),
            false => group_step(out, step, &played.events, (!is_several).then_some(&mut changed)),
        }
        shown = shown.max(step.events);
    }
    // A new turn is told last, after what has changed on the way to it.
    let end = played.events.len() - usize::from(played.on_turn.is_some());
    narrate(out, played.events.get(shown..end).unwrap_or_default(), names_rollers);
    if !is_several && played.steps.iter().all(|step| step.members.is_empty()) {
        outcome(out, &played.events, None, &played.results);
    }
    played.meaning.iter().for_each(|words| out.tinted(Tint::Dim, words));
    changes(out, played, changed);
    played.on_turn.iter().for_each(|sheet| turn_of(out, sheet));
}

/// A line for each, with their own `changes` taken into it, and then the sum of them.
fn group_step(
    out: &mut Printer,
    step: &PlayedStep,
    events: &[Event],
    mut changes: Option<&mut ChangeWords>,
) {
    let width = step.members.iter().map(|member| member.name.as_str().width()).max().unwrap_or(0);
    for PlayedMember { name, events: own, outcome } in &step.members {
        let label = format!("{name}{}  ", " ".repeat(width - name.as_str().width()));
        let results = match outcome {
            Ok(results) => results,
            Err(reason) => {
                let why = shortened(reason, 300);
                out.parts(&[
                    (Tint::Bold, &label),
                    (Tint::Notice, "refused: "),
                    (Tint::Plain, &why),
                ]);
                continue;
            }
        };
        let owner = Owner::Character(name.clone());
        let changed = changes.as_mut().map(|all| all.take(&owner)).unwrap_or_default();
        let (rolls, said) = in_brief(&events[own.clone()]);
        let outcome = Some(results_text(results)).filter(|text| !text.is_empty());
        let outcome = outcome.or(changed.is_empty().then_some(said)).unwrap_or_default();
        let arrow = if rolls.is_empty() || outcome.is_empty() { "" } else { " => " };
        let gap = if rolls.is_empty() && outcome.is_empty() { "" } else { "; " };
        out.parts(&[
            (Tint::Bold, &label),
            (Tint::Plain, &rolls),
            (Tint::Dim, arrow),
            (tint_of(results), &outcome),
            (Tint::Notice, &framed(gap, &changed.join(", "), "")),
        ]);
    }
    let is_count = |name: &str| {
        let mut all = step.members.iter().flat_map(|member| &member.outcome);
        all.any(|results| matches!(results.get(name), Some(Value::Boolean(_))))
    };
    let sums = step.results.iter().map(|(name, sum)| match is_count(name) {
        true => (&**name != "success", format!("{name} {sum} of {}", step.members.len())),
        false => (true, format!("{name} {sum} in all")),
    });
    let mut sums: Vec<(bool, String)> = sums.collect();
    sums.sort_by_key(|(is_later, _)| *is_later);
    let sums: Vec<String> = sums.into_iter().map(|(_, text)| text).collect();
    if !sums.is_empty() {
        out.parts(&[(Tint::Dim, "=> "), (Tint::Bold, &sums.join(", "))]);
    }
}

/// What a step gave, after the events that led to it.
fn outcome(out: &mut Printer, events: &[Event], step: Option<&str>, results: &Values) {
    let is_plain_roll = matches!(events.last(), Some(Event::Rolled(rolled))
        if rolled.what.is_empty() && *results == roll_results(&rolled.roll));
    let text = results_text(results);
    if !text.is_empty() && !is_plain_roll {
        let step = step.map(|line| format!("  ({})", shortened(line, 60))).unwrap_or_default();
        out.parts(&[(Tint::Dim, "=> "), (tint_of(results), &text), (Tint::Dim, &step)]);
    }
}

fn narrate(out: &mut Printer, events: &[Event], names_rollers: bool) {
    for (position, event) in events.iter().enumerate() {
        match event {
            // Of several rounds that go by, only those in which something happens are named.
            Event::Round(_) if matches!(events.get(position + 1), Some(Event::Round(_))) => {}
            Event::Round(Some(round)) => out.tinted(Tint::Bold, &format!("Round {round}")),
            Event::Meant(line) => stood_for(out, line),
            Event::Period(PeriodStart { period, only }) => {
                let whose = only.as_ref().map(|name| format!(" for {name}")).unwrap_or_default();
                out.tinted(Tint::Bold, &format!("Next {period}{whose}"));
            }
            Event::Round(None) => out.line("Rounds are over."),
            Event::Ordered(seats) => {
                let seats = seats.iter().map(|seat| format!("{} {}", seat.name, seat.score));
                out.flowed(Tint::Bold, "Order  ", &Vec::from_iter(seats), ", ");
            }
            Event::Turn(name) => out.tinted(Tint::Bold, &format!("{name}'s turn")),
            Event::Rolled(rolled) => roll(out, rolled, names_rollers),
            Event::Dealt(Dealt { who, what, deck, cards }) => {
                let label = format!("{}{deck}: ", label(who.as_ref(), what, names_rollers));
                out.flowed(Tint::Bold, &label, cards, ", ");
            }
            Event::Adjusted(change) => {
                let who = change.who.as_ref().filter(|_| names_rollers);
                out.line(&format!(
                    "{}{}",
                    framed("", who.map_or("", Name::as_str), ": "),
                    change_text(change)
                ));
            }
            Event::Shuffled(deck, what) => out.tinted(Tint::Dim, &shuffle_text(deck, what)),
            Event::Said(text) => text.lines().for_each(|line| out.line(line)),
        }
    }
}

/// "Harm 9, fireproof: 4".
fn change_text(Adjusted { what, from, cause, to, .. }: &Adjusted) -> String {
    match to {
        Value::Boolean(is_on) => format!("{what}, {cause}: {}", if *is_on { "yes" } else { "no" }),
        _ => format!("{what} {}, {cause}: {}", shortened(from, 100), shortened(to, 100)),
    }
}

fn goal_text(rolled: &Rolled) -> String {
    let ending = if rolled.is_under { " or less" } else { "" };
    rolled.against.map(|target| format!(" against {target}{ending}")).unwrap_or_default()
}

fn roll(out: &mut Printer, rolled: &Rolled, names_rollers: bool) {
    let label = label(rolled.who.as_ref(), &rolled.what, names_rollers);
    let modifiers: String = rolled.modifiers.iter().map(|it| format!(" {it}")).collect();
    let total = framed(" = ", &sums_text(rolled).join(", "), "");
    let against = goal_text(rolled);
    let breakdown = format!("{}{modifiers}", rolled.roll);
    out.parts(&[
        (Tint::Bold, &label),
        (Tint::Plain, &breakdown),
        (Tint::Bold, &total),
        (Tint::Plain, &against),
    ]);
}

/// The totals rolled and the cards drawn, and what was said.
fn in_brief(events: &[Event]) -> (String, String) {
    let (mut totals, mut said) = (Vec::new(), Vec::new());
    for event in events {
        match event {
            Event::Rolled(Rolled { pool: true, roll, .. }) => totals.push(roll.to_string()),
            Event::Rolled(rolled) => totals.push(format!("{}{}", rolled.total, goal_text(rolled))),
            Event::Adjusted(change) => totals.push(format!("({})", change_text(change))),
            Event::Dealt(dealt) => totals.push(dealt.cards.join(", ")),
            Event::Said(text) => said.push(text.as_str()),
            _ => {}
        }
    }
    // A hook's change needs room for itself, and for the roll that it may lead to.
    let changes = events.iter().filter(|it| matches!(it, Event::Adjusted(_))).count();
    let most = MOST_TOTALS + 2 * changes.min(MOST_TOTALS);
    if totals.len() > most {
        totals.truncate(most - 1);
        totals.push("…".to_owned());
    }
    (totals.join(", "), shortened(said.join(" "), 300))
}

/// Whether it could be unclear whose each roll is.
fn has_several_rollers(played: &Played) -> bool {
    let rollers = played.events.iter().filter_map(|event| match event {
        Event::Rolled(rolled) => rolled.who.as_ref(),
        Event::Dealt(dealt) => dealt.who.as_ref(),
        Event::Adjusted(change) => change.who.as_ref(),
        _ => None,
    });
    let rollers: BTreeSet<_> = rollers.chain(&played.actor).collect();
    played.actor.is_none() || rollers.len() > 1
}
