//! `help`, which for a skill comes wholly from its YAML.

use std::mem::replace;

use indexmap::IndexSet;

use super::item_help;
use super::printer::{Printer, Tint};
use crate::command::{COMMANDS, FLAGS, Topic, Verb};
use crate::report::amendments::amendment_text;
use crate::report::describe::{cost_text, deck_text, faces_text, option_meaning, options_of};
use crate::report::words::count;
use crate::ruleset::{
    Action, Amendment, KeyHelp, Role, Ruleset, Section, Skill, explain_key, with_settings,
};
use crate::script::PRIMITIVES;
use crate::spelling::{fold, title};

pub(super) fn help(out: &mut Printer, ruleset: &Ruleset, topic: &Topic) {
    match *topic {
        Topic::Overview => overview(out, ruleset),
        Topic::Skill(position) => skill_help(out, ruleset, &ruleset.skills[position]),
        Topic::Item(id) => item_help::item(out, ruleset, id),
        Topic::Kind(id) => item_help::kind(out, ruleset, id),
        Topic::Period(ref period) => item_help::period(out, ruleset, period),
        Topic::Command(verb) => {
            let row = verb.row();
            out.tinted(Tint::Bold, row.usage);
            out.line(&format!("{}.", row.summary));
            for line in row.details.lines() {
                if line.contains("  ") {
                    out.line(line)
                } else {
                    out.wrapped(Tint::Plain, "", line)
                }
            }
            if verb == Verb::Odds {
                section(out, "Flags:", FLAGS.iter().map(|it| (it.usage, it.summary)));
            }
        }
        Topic::Keys(ref keys) => keys_help(out, keys),
        Topic::Primitive(name) => {
            out.line("In a script:");
            let own = PRIMITIVES
                .iter()
                .filter(|it| it.name() == name || it.usage.split('.').next() == Some(name));
            entries(out, own.map(|it| (it.usage, it.gives)));
            // Such as `penalties`, which is a key too.
            let keys = explain_key(name);
            if !keys.is_empty() {
                out.gap();
                keys_help(out, &keys);
            }
        }
        Topic::Scripts => {
            let opening = "Scripts are written in Rhai, a small programming language. \
                An action is `fn main(actor, opts) { ... }`, and ends with its results, such as `#{ success: true }`. \
                Read and change fields as `actor.life`, `opts.target.life` and `game.FIELD`.";
            out.wrapped(Tint::Plain, "", opening);
            out.gap();
            entries(out, PRIMITIVES.iter().map(|it| (it.usage, it.gives)));
        }
    }
}

fn keys_help(out: &mut Printer, keys: &[KeyHelp]) {
    out.line("In a ruleset:");
    entries(out, keys.iter().map(|it| (&it.key, &it.meaning)));
}

/// Entries under a heading, if there are any.
pub(super) fn section(
    out: &mut Printer,
    heading: &str,
    rows: impl Iterator<Item = (impl ToString, impl ToString)>,
) {
    let mut rows = rows.peekable();
    if rows.peek().is_some() {
        out.gap();
        out.line(heading);
        entries(out, rows);
    }
}

/// Terms with their meanings in a column.
fn entries(out: &mut Printer, rows: impl Iterator<Item = (impl ToString, impl ToString)>) {
    let entries: Vec<_> =
        rows.map(|(term, meaning)| (term.to_string(), meaning.to_string())).collect();
    let widths = entries.iter().map(|(term, _)| term.chars().count());
    let width = widths.filter(|width| *width <= out.width() / 3 - 2).max().unwrap_or(0);
    for (term, meaning) in &entries {
        let long = term.chars().count() > width;
        if long {
            out.tinted(Tint::Bold, &format!("  {term}"));
        }
        if !long || !meaning.is_empty() {
            let label = format!("  {:<width$}  ", if long { "" } else { term });
            out.wrapped(Tint::Bold, &label, meaning);
        }
    }
}

fn overview(out: &mut Printer, ruleset: &Ruleset) {
    out.tinted(Tint::Bold, &ruleset.name);
    for text in ruleset.description.iter().chain(&ruleset.credit) {
        out.wrapped(Tint::Plain, "", text);
    }
    out.gap();
    out.line("Skills: WHO SKILL [ACTION] [vs WHOM] [OPTION...] [dice=3,4 | dice=ask]");
    let skills = ruleset.skills.iter().filter(|skill| skill.item.is_none());
    entries(out, skills.map(|it| (&it.name, it.help.as_deref().unwrap_or_default())));
    let kinds = ruleset.item_kinds().map(|(list, kind)| {
        let help = list.help.as_deref().unwrap_or_default();
        (&kind.name, format!("{}. {help}", count(kind.items.len(), "item")))
    });
    section(out, "Items: help KIND, help ITEM, give WHO ITEM, and WHO ITEM to use one", kinds);
    let conditions = ruleset.fields.iter().filter(|field| field.role == Role::Condition);
    let conditions: Vec<&str> = conditions.map(|field| &*field.name).collect();
    if !conditions.is_empty() {
        out.gap();
        out.flowed(Tint::Plain, "Conditions: ", &conditions, ", ");
    }
    let tables =
        ruleset.tables.iter().filter(|table| table.dice.is_some()).map(|table| &*table.name);
    for (label, names) in [
        ("Periods, which `next` starts: ", ruleset.periods.0.names().collect()),
        ("Templates: ", ruleset.templates.names().collect::<Vec<_>>()),
        ("Tables to roll on: ", tables.collect()),
    ] {
        if !names.is_empty() {
            out.flowed(Tint::Plain, label, &names, ", ");
        }
    }
    let dice = ruleset.dice.iter().map(|die| (die, faces_text(die)));
    section(out, "Dice, with each face as dice= takes it:", dice);
    let heading = "Decks: draw DECK [COUNT], shuffle DECK [discards]. Name real cards with cards=NAME,NAME or cards=ask";
    section(out, heading, ruleset.decks.iter().map(|deck| (&deck.name, deck_text(ruleset, deck))));
    let outcomes = ruleset.outcomes.entries().map(|(name, it)| (name, it.0.join(", ")));
    section(out, "Outcomes, from worst to best:", outcomes);
    house_rules(
        out,
        ruleset,
        |amendment| amendment.path.last_name() == "patch",
        !ruleset.layers.is_chain(),
    );
    section(out, "Commands:", COMMANDS.iter().map(|row| (row.usage, row.summary)));
}

fn skill_help(out: &mut Printer, ruleset: &Ruleset, skill: &Skill) {
    let label = format!("{}  ", title(&skill.name));
    out.wrapped(Tint::Bold, &label, skill.help.as_deref().unwrap_or_default());
    usage(out, ruleset, skill);
    let concerns = |amendment: &&Amendment| match Section::split(&amendment.path.names()) {
        Some((Section::Skills, [name, ..])) => fold(name) == fold(&skill.name),
        Some((Section::Items, [_, "list", ..])) => false,
        _ => true,
    };
    house_rules(out, ruleset, concerns, false);
}

/// The actions, the options and the script of a skill, or of an item that can be used.
pub(super) fn usage(out: &mut Printer, ruleset: &Ruleset, skill: &Skill) {
    let action = |action: &Action| {
        let cost = Some(cost_text(ruleset, action)).filter(|cost| !cost.is_empty());
        let meaning = cost.map(|cost| format!("({cost})")).into_iter().chain(action.help.clone());
        let meaning = meaning.chain(left_out(skill, action));
        (format!("WHO {}", skill.words(action)), meaning.collect::<Vec<_>>().join(" "))
    };
    section(out, "Actions:", skill.actions.iter().map(action));
    let options = options_of(skill).into_iter();
    section(out, "Options:", options.map(|(it, takers)| (it.usage(), option_meaning(it, takers))));
    out.gap();
    let file = ruleset.scripts[skill.script.0].top().file.shown();
    out.wrapped(Tint::Plain, "Script: ", &format!("{file}, which `edit {}` opens", skill.name));
}

/// What concerns a reader among the changes. Where there are several house rules, each has a heading.
pub(super) fn house_rules(
    out: &mut Printer,
    ruleset: &Ruleset,
    concerns: impl Fn(&&Amendment) -> bool,
    with_own_words: bool,
) {
    let (layers, mut lines) = (&ruleset.layers, IndexSet::new());
    for layer in layers.house_rules() {
        let amendments = ruleset.amendments.iter().filter(|it| it.layer == layer.position);
        let told =
            amendments.filter(&concerns).filter_map(|change| amendment_text(ruleset, change));
        let (changes, description) =
            (&ruleset.changes[layer.position], layer.section(Section::Description));
        let description = description.as_text().filter(|_| changes.is_empty());
        let description =
            description.map(|text| with_settings(&text, &[&ruleset.settings], |_| ()));
        let own_words = changes.iter().cloned().chain(description).filter(|_| with_own_words);
        let heading = (!layers.is_chain()).then(|| layer.name());
        let mut all = own_words.chain(told).peekable();
        if with_own_words && all.peek().is_none() {
            lines.insert((heading.clone(), String::new()));
        }
        lines.extend(all.map(|line| (heading.clone(), line)));
    }
    if !lines.is_empty() {
        out.gap();
        out.line(&format!("House rules, over {}:", layers.base().name()));
    }
    let mut last = &None;
    for (heading, line) in &lines {
        if let Some(name) = heading.as_ref().filter(|_| replace(&mut last, heading) != heading) {
            out.tinted(Tint::Bold, &format!("  {name}"));
        }
        if !line.is_empty() {
            out.wrapped(Tint::Plain, if heading.is_some() { "    " } else { "  " }, line);
        }
    }
}

/// Says so if an action does not take all of its skill's options.
fn left_out(skill: &Skill, action: &Action) -> Option<String> {
    skill.options.names().find(|name| action.options.get(name).is_none())?;
    let taken: Vec<&str> = action.options.names().collect();
    Some(if taken.is_empty() {
        "[no options]".to_owned()
    } else {
        format!("[takes only {}]", taken.join(", "))
    })
}
