//! A ruleset's costs, options, dice and decks in words, for `help` and the book.

use crate::dice::{Face, ListedDie};
use crate::report::words::count;
use crate::ruleset::{
    Accepts, Action, Amount, Deck, Field, FormulaId, MAIN, Ruleset, Section, Skill, SkillOption,
};
use crate::world::Value;

/// What an action costs: "1 action", "2 actions".
pub(super) fn cost_text(ruleset: &Ruleset, action: &Action) -> String {
    let costs = action.costs.iter().map(|it| amount_text(it.amount, it.source.field(ruleset)));
    costs.collect::<Vec<_>>().join(", ")
}

/// So much of a field.
pub(super) fn amount_text(amount: i64, field: &Field) -> String {
    let name = field.name.replace('_', " ");
    let singular = name.strip_suffix('s').filter(|rest| amount == 1 && !rest.ends_with('s'));
    format!("{amount} {}", singular.unwrap_or(&name))
}

/// A stat's bounds and when it refills: "at most 10", "refills each day". A bound whose formula has no words is left vague.
pub(super) fn stat_limits(
    stat: &Field,
    in_words: impl Fn(FormulaId) -> Option<String>,
) -> Vec<String> {
    let bounds = [
        (stat.bounds.min, "at least", "has a lower limit"),
        (stat.bounds.max, "at most", "has an upper limit"),
    ];
    let bounds = bounds.into_iter().filter_map(|(bound, lead, vaguely)| {
        let amount = match bound? {
            Amount::Fixed(amount) => Some(amount.to_string()),
            Amount::Formula(formula) => in_words(formula),
        };
        Some(amount.map_or(vaguely.to_owned(), |amount| format!("{lead} {amount}")))
    });
    let periods = Vec::from_iter(stat.refills.iter().map(ToString::to_string));
    bounds
        .chain(
            (!periods.is_empty()).then(|| format!("refills each {}", periods.join(" and each "))),
        )
        .collect()
}

pub(super) fn faces_text(die: &ListedDie) -> String {
    die.sides().iter().map(Face::to_string).collect::<Vec<_>>().join(", ")
}

/// Its size, what happens when it runs out, and its help.
pub(super) fn deck_text(ruleset: &Ruleset, deck: &Deck) -> String {
    let size = count(deck.whole().iter().sum::<u32>() as usize, "card");
    let end = if deck.reshuffles { ", shuffled when it runs out" } else { "" };
    let help = ruleset.shared.get(&deck.name).and_then(|field| field.help.as_deref());
    format!("{size}{end}. {}", help.unwrap_or_default())
}

/// Each option of a skill once. One that is meant for only some actions names them.
pub(super) fn options_of(skill: &Skill) -> Vec<(&SkillOption, Option<String>)> {
    let mut options: Vec<(&SkillOption, Vec<&str>)> = Vec::new();
    for action in skill.actions.iter() {
        for option in action.options.iter() {
            match options.iter_mut().find(|(known, _)| is_same(known, option)) {
                Some((_, takers)) => takers.push(&action.name),
                None => options.push((option, vec![&action.name])),
            }
        }
    }
    options.sort_by_key(|(option, _)| {
        option.path.as_ref().and_then(Section::of) == Some(Section::Options)
    });
    let named = |option: &SkillOption, takers: Vec<&str>| {
        let inherited = skill.options.get(&option.name).is_some();
        let usual = takers.len() == skill.actions.len() || (inherited && takers.contains(&MAIN));
        let names = takers.iter().map(|name| if *name == MAIN { "the main action" } else { name });
        (!usual).then(|| names.collect::<Vec<_>>().join(", "))
    };
    options.into_iter().map(|(option, takers)| (option, named(option, takers))).collect()
}

fn is_same(one: &SkillOption, other: &SkillOption) -> bool {
    one.name == other.name && option_meaning(one, None) == option_meaning(other, None)
}

/// An option's modifier, its limits and its default, apart from any choices.
pub(super) fn option_notes(option: &SkillOption) -> Vec<String> {
    let mut notes = Vec::new();
    match option.accepts {
        Accepts::Switch { modifier } if modifier != 0 => notes.push(format!("{modifier:+}")),
        Accepts::Number { modifier, min, max } => {
            notes.extend((modifier != 0).then(|| format!("{modifier:+} for each")));
            let limits = || option.accepted().replace("a whole number ", "").replace("of at", "at");
            notes.extend(min.or(max).map(|_| limits()));
        }
        _ => {}
    }
    match &option.default {
        _ if option.required => notes.push("required".to_owned()),
        Value::Nothing | Value::Boolean(false) | Value::Number(0) | Value::List(_) => {}
        default => notes.push(format!("default {default}")),
    }
    notes
}

pub(super) fn option_meaning(option: &SkillOption, takers: Option<String>) -> String {
    let mut notes = option_notes(option);
    if let Accepts::Choice(choices) = &option.accepts {
        let modifies = choices.iter().any(|modifier| *modifier != 0);
        let choice = |(name, modifier): (_, &i64)| {
            if modifies { format!("{name} {modifier:+}") } else { format!("{name}") }
        };
        notes.insert(0, choices.entries().map(choice).collect::<Vec<_>>().join(", "));
    }
    notes.extend(takers.map(|takers| format!("for {takers}")));
    let notes = (!notes.is_empty()).then(|| format!("[{}]", notes.join("; ")));
    option.help.clone().into_iter().chain(notes).collect::<Vec<_>>().join(" ")
}
