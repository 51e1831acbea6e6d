//! Character sheets.

use super::page::{Page, Tint};
use crate::game::{Sheet, SheetField};
use crate::ruleset::Role;
use crate::world::{Owner, Value};

impl Page {
    pub(super) fn sheets(&mut self, sheets: &[Sheet], round: Option<u32>) {
        if let Some(round) = round {
            self.tinted(Tint::Bold, &format!("Round {round}"));
        }
        if sheets.iter().all(|sheet| sheet.owner == Owner::Game) {
            self.line("there are no characters; make one with `add NAME`");
        }
        let has_any = |sheet: &&Sheet| {
            sheet.entries.iter().any(|entry| !entry.hidden) || sheet.owner != Owner::Game
        };
        sheets.iter().filter(has_any).for_each(|sheet| self.sheet(sheet));
    }

    pub(super) fn sheet(&mut self, sheet: &Sheet) {
        self.tinted(Tint::Bold, &sheet.owner.to_string());
        let groups = [
            (Role::Stat, "stats"),
            (Role::Rank, "ranks"),
            (Role::Condition, "conditions"),
            (Role::PerRound, "this round"),
        ];
        for (role, heading) in groups {
            let entries = sheet.entries.iter().filter(|entry| entry.role == role && !entry.hidden);
            let shown = entries.filter(|entry| match role {
                Role::Stat | Role::Deck => true,
                Role::Rank => entry.value != Value::Number(0) || !entry.penalties.is_empty(),
                Role::Condition => entry.value == Value::Boolean(true),
                Role::PerRound => sheet.in_rounds,
            });
            let items = shown.map(|entry| {
                let penalties = entry.penalties.iter().map(ToString::to_string);
                let notes: Vec<String> = entry
                    .overridden
                    .then(|| "set by hand".to_owned())
                    .into_iter()
                    .chain(penalties)
                    .collect();
                let value = if role == Role::Condition {
                    String::new()
                } else {
                    format!(" {}", entry.value)
                };
                let notes = if notes.is_empty() {
                    String::new()
                } else {
                    format!(" ({})", notes.join(", "))
                };
                format!("{}{value}{notes}", entry.name)
            });
            self.group(heading, &items.collect::<Vec<_>>());
        }
        sheet
            .entries
            .iter()
            .filter(|entry| entry.role == Role::Deck)
            .for_each(|deck| self.deck(deck));
        let aside: Vec<String> =
            sheet.aside.iter().map(|(name, value)| format!("{name} {value}")).collect();
        self.group("kept aside", &aside);
    }

    fn deck(&mut self, deck: &SheetField) {
        let copies = |(name, count): &(_, u32)| {
            if *count == 1 { format!("{name}") } else { format!("{name} ({count})") }
        };
        let mut items: Vec<String> = deck.drawn.iter().map(copies).collect();
        let left = format!("{} has {} left", deck.name, deck.value);
        match items.first_mut() {
            Some(first) => *first = format!("{left}; drawn: {first}"),
            None => items.push(left),
        }
        self.group("deck", &items);
    }

    fn group(&mut self, heading: &str, items: &[String]) {
        if !items.is_empty() {
            self.flowed(Tint::Dim, &format!("  {heading:<12}"), items, ", ");
        }
    }
}
