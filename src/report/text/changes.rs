//! What a line has changed.

use std::collections::BTreeMap;

use super::printer::{Printer, Tint};
use crate::game::Played;
use crate::report::words::{names_text, times};
use crate::ruleset::Role;
use crate::step::Change;
use crate::world::{Name, Owner, Value};

pub(super) fn flag(name: &str, value: bool) -> String {
    format!("{}{name}", if value { "" } else { "not " })
}

/// Derived stats move with what they are made from, and would only repeat it. An item's name does not say what it moves.
pub(in crate::report) fn is_worth_telling(change: &Change) -> bool {
    change.written || change.follows_items || change.role == Role::Condition
}

/// Each owner's changes in words, conditions first, until they are told.
pub(super) struct ChangeWords(BTreeMap<Owner, Vec<String>>);

impl ChangeWords {
    pub fn of(played: &Played) -> Self {
        let mut words = BTreeMap::<Owner, Vec<String>>::new();
        for (owner, condition, time) in &played.timed {
            let text = format!("{condition} for {time}");
            words.entry(owner.clone()).or_default().push(text);
        }
        let is_refill =
            |change: &Change| change.role == Role::PerRound && played.rounds.0 != played.rounds.1;
        let mut told: Vec<&Change> = (played.changes.iter())
            .filter(|change| is_worth_telling(change) && !change.hidden && !is_refill(change))
            .collect();
        told.sort_by_key(|change| (change.role != Role::Condition, !change.written));
        for change @ Change { owner, field, from, to, base, role, .. } in told {
            let own = words.entry(owner.clone()).or_default();
            let is_timed = |name: &str| {
                played.timed.iter().any(|(who, what, _)| who == owner && **what == *name)
            };
            if *role == Role::Items {
                own.extend(gains_text(change, is_timed));
                continue;
            }
            let is_of_copy = field.contains('.');
            let is_told = *role == Role::Condition && is_timed(field);
            own.extend((!is_told).then(|| match (to, base) {
                _ if is_of_copy => format!("{field} {from} -> {to}"),
                (Value::Boolean(value), _) => flag(field, *value),
                (_, Some(base)) => format!("{field} {from} -> {to} (base {base})"),
                _ => format!("{field} {from} -> {to}"),
            }));
        }
        words.retain(|_, own| !own.is_empty());
        Self(words)
    }

    pub fn take(&mut self, owner: &Owner) -> Vec<String> {
        self.0.remove(owner).unwrap_or_default()
    }
}

/// "gear +torch x3", "-sword". A copy that was given for a time has been told already.
fn gains_text(list: &Change, is_timed: impl Fn(&str) -> bool) -> Vec<String> {
    let words = list.gains().into_iter().filter_map(|(name, gain)| {
        let gain = gain - i64::from(gain > 0 && is_timed(&name.to_string()));
        let sign = if gain > 0 { '+' } else { '-' };
        (gain != 0).then(|| times(format!("{sign}{name}"), gain.unsigned_abs() as usize))
    });
    let mut words = Vec::from_iter(words);
    words.iter_mut().take(1).for_each(|first| *first = format!("{} {first}", list.field));
    words
}

pub(super) fn changes(out: &mut Printer, played: &Played, ChangeWords(mut words): ChangeWords) {
    for (names, verb) in [(&played.joined, "join"), (&played.left, "leave")] {
        if !names.is_empty() {
            let ending = if names.len() == 1 { "s" } else { "" };
            out.line(&format!("{} {verb}{ending} the game", names_text(names)));
        }
    }
    played.regrouped.iter().for_each(|(group, members)| members_of(out, group, members));
    let shared = words.remove(&Owner::Game);
    let named = |(owner, words): (Owner, _)| Some((owner.character()?.clone(), words));
    let mut words: Vec<(Name, Vec<String>)> = words.into_iter().filter_map(named).collect();
    words.sort_by(|one, other| one.0.counting_order(&other.0));
    let is_alike = |one: &(Name, _), next: &(Name, _)| {
        one.1 == next.1 && one.0.numbered().0 == next.0.numbered().0
    };
    for alike in words.chunk_by(is_alike) {
        let names: Vec<Name> = alike.iter().map(|(name, _)| name.clone()).collect();
        out.flowed(Tint::Notice, &format!("{}: ", names_text(&names)), &alike[0].1, ", ");
    }
    shared.iter().for_each(|words| out.flowed(Tint::Notice, "game: ", words, ", "));
}

pub(super) fn members_of(out: &mut Printer, group: &Name, members: &[Name]) {
    let members = if members.is_empty() { "nobody".to_owned() } else { names_text(members) };
    out.wrapped(Tint::Plain, &format!("group {group}: "), &members);
}
