//! Rolls, narration and changes, and the history of them.

use std::collections::BTreeSet;

use super::page::{Page, Style, Tint, count, safe};
use crate::game::{LogLine, Played, Query, Replay};
use crate::ruleset::Role;
use crate::sandbox::{Dealt, Event, Rolled, roll_results};
use crate::step::Change;
use crate::world::{Name, Value, Values};

/// Results in a few words: "success, feet 10".
pub(super) fn results_text(results: &Values) -> String {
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

fn flag(name: &str, value: bool) -> String {
    format!("{}{name}", if value { "" } else { "not " })
}

/// What goes before a roll or a draw.
fn label(who: Option<&Name>, what: &str, names_rollers: bool) -> String {
    match who {
        Some(who) if names_rollers => format!("{who}: {what}  "),
        _ if what.is_empty() => String::new(),
        _ => format!("{what}  "),
    }
}

/// Derived stats move with what they are made from, and would only repeat it.
pub(super) fn is_worth_telling(change: &Change) -> bool {
    change.written || change.role == Role::Condition
}

impl Page {
    pub(super) fn played(&mut self, played: &Played) {
        match played.rounds {
            (before, Some(round)) if before != Some(round) => {
                self.tinted(Tint::Bold, &format!("Round {round}"))
            }
            (Some(_), None) => self.line("Rounds are over."),
            _ => {}
        }
        let mut shown = played.shown;
        for step in &played.steps {
            self.events(
                played.events.get(shown..step.events).unwrap_or_default(),
                played.names_rollers(),
            );
            self.results(&played.events[..step.events], Some(&step.line), &step.results);
            shown = shown.max(step.events);
        }
        self.events(&played.events[shown..], played.names_rollers());
        if played.steps.is_empty() {
            self.results(&played.events, None, &played.results);
        }
        played.meaning.iter().for_each(|words| self.tinted(Tint::Dim, words));
        self.changes(played);
    }

    /// What a step gave, after the events that led to it.
    fn results(&mut self, events: &[Event], step: Option<&str>, results: &Values) {
        let is_plain_roll = matches!(events.last(), Some(Event::Rolled(rolled))
            if rolled.what.is_empty() && *results == roll_results(&rolled.roll));
        let text = results_text(results);
        if !text.is_empty() && !is_plain_roll {
            let tint = match results.get("success") {
                Some(Value::Boolean(true)) => Tint::Good,
                Some(Value::Boolean(false)) => Tint::Bad,
                _ => Tint::Bold,
            };
            let step = step.map(|line| format!("  ({line:.60})")).unwrap_or_default();
            self.parts(&[(Tint::Dim, "=> "), (tint, &text), (Tint::Dim, &step)]);
        }
    }

    fn events(&mut self, events: &[Event], names_rollers: bool) {
        for event in events {
            match event {
                Event::Rolled(rolled) => self.rolled(rolled, names_rollers),
                Event::Dealt(Dealt { who, what, deck, cards }) => {
                    let label = format!("{}{deck}: ", label(who.as_ref(), what, names_rollers));
                    self.flowed(Tint::Bold, &label, cards, ", ");
                }
                Event::Shuffled(deck) => self.tinted(Tint::Dim, &format!("{deck} is shuffled")),
                Event::Said(text) => text.lines().for_each(|line| self.line(line)),
            }
        }
    }

    fn rolled(&mut self, rolled: &Rolled, names_rollers: bool) {
        let label = label(rolled.who.as_ref(), &rolled.what, names_rollers);
        let modifiers: String =
            rolled.modifiers.iter().map(|modifier| format!(" {modifier}")).collect();
        let symbols = rolled.roll.symbols().into_iter().filter(|(_, count)| *count > 0);
        let sums = (!rolled.pool).then(|| rolled.total.to_string()).into_iter();
        let sums: Vec<String> =
            sums.chain(symbols.map(|(symbol, count)| format!("{count} {symbol}"))).collect();
        let total = if sums.is_empty() { String::new() } else { format!(" = {}", sums.join(", ")) };
        let against = rolled.against.map(|target| format!(" against {target}")).unwrap_or_default();
        let breakdown = format!("{}{modifiers}", rolled.roll);
        self.parts(&[
            (Tint::Bold, &label),
            (Tint::Plain, &breakdown),
            (Tint::Bold, &total),
            (Tint::Plain, &against),
        ]);
    }

    fn changes(&mut self, played: &Played) {
        for name in &played.joined {
            self.line(&format!("{name} joins the game"));
        }
        for name in &played.left {
            self.line(&format!("{name} leaves the game"));
        }
        let refilled =
            |change: &Change| change.role == Role::PerRound && played.rounds.0 != played.rounds.1;
        for changes in played.changes.chunk_by(|one, other| one.owner == other.owner) {
            let mut told: Vec<&Change> = (changes.iter())
                .filter(|change| is_worth_telling(change) && !change.hidden && !refilled(change))
                .collect();
            told.sort_by_key(|change| change.role != Role::Condition);
            let words = told.iter().map(|Change { field, from, to, .. }| match to {
                Value::Boolean(value) => flag(field, *value),
                _ => format!("{field} {from} -> {to}"),
            });
            if !told.is_empty() {
                self.flowed(
                    Tint::Notice,
                    &format!("{}: ", changes[0].owner),
                    &words.collect::<Vec<_>>(),
                    ", ",
                );
            }
        }
    }

    pub(super) fn travelled(&mut self, verb: &str, line: &str, played: &Played) {
        self.line(&format!("{verb} `{line}`"));
        played.ruleset.iter().for_each(|file| self.line(&format!("now playing {file}")));
        self.changes(played);
    }

    pub(super) fn log(&mut self, lines: &[LogLine]) {
        let Some(last) = lines.last() else {
            return self.line("nothing has happened yet");
        };
        let digits = last.number.to_string().len();
        for LogLine { number, line, results, steps, undone } in lines {
            let results =
                Some(results_text(results)).filter(|text| !text.is_empty() && steps.is_empty());
            let results = results.map(|text| format!("  => {text}")).unwrap_or_default();
            let (tint, mark) = if *undone { (Tint::Dim, "  (undone)") } else { (Tint::Plain, "") };
            self.parts(&[
                (Tint::Dim, &format!("{number:>digits$}  ")),
                (tint, line),
                (Tint::Dim, &results),
                (tint, mark),
            ]);
            for (line, results) in steps.iter().map(|(line, results)| (line, results_text(results)))
            {
                if !results.is_empty() {
                    self.tinted(Tint::Dim, &format!("{:digits$}    {line}  => {results}", ""));
                }
            }
        }
    }

    pub(super) fn replay(&mut self, replay: &Replay) {
        let Some(difference) = &replay.difference else {
            return self.line(&format!(
                "replayed {}, with no difference",
                count(replay.commands, "command")
            ));
        };
        let (number, line) = (difference.number, &difference.line);
        self.line(&format!(
            "the first difference is at command {number} of {}: `{line}`",
            replay.commands
        ));
        self.tinted(Tint::Bold, "As played:");
        self.played(&difference.then);
        self.tinted(Tint::Bold, "Replayed:");
        match &difference.now {
            Ok(played) => self.played(played),
            Err(problem) => self.problem(problem),
        }
    }
}

impl Played {
    /// Whether it could be unclear whose each roll is.
    fn names_rollers(&self) -> bool {
        let rollers = self.events.iter().filter_map(|event| match event {
            Event::Rolled(rolled) => rolled.who.as_ref(),
            Event::Dealt(dealt) => dealt.who.as_ref(),
            Event::Shuffled(_) | Event::Said(_) => None,
        });
        let rollers: BTreeSet<_> = rollers.chain(&self.actor).collect();
        self.actor.is_none() || rollers.len() > 1
    }
}

impl Query<'_> {
    /// What to show before asking: the rolls since the last question, and any complaint.
    pub fn context(&self, style: Style) -> String {
        let mut page = Page::new(style);
        page.events(self.events, true);
        self.complaint.iter().for_each(|complaint| page.tinted(Tint::Bad, complaint));
        page.finish()
    }

    /// The question, as a prompt.
    pub fn prompt(&self) -> String {
        format!("  {:.300}> ", safe(self.question))
    }
}
