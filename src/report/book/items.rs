//! A chapter for each kind of item, and what the game's periods do.

use maud::{Markup, html};

use super::effects;
use super::reference::{grid, limits, meaning, section, start};
use super::skills::{has_modifier, is_worth_a_row, notes_on, open_choices, without_secrets};
use crate::report::describe::{cost_text, options_of};
use crate::report::words::{at_most, framed};
use crate::ruleset::{Field, Item, ItemKind, MAIN, Period, Ruleset, Section, Skill, Start};
use crate::spelling::{in_a_row, title};

/// The stats past these go in the last column, for the items that have them otherwise than their kind.
const MOST_COLUMNS: usize = 6;
const MOST_REFILLS: usize = 20;

/// Those that players may know of.
pub(super) fn open_kinds(ruleset: &Ruleset) -> impl Iterator<Item = (&Field, &ItemKind)> {
    ruleset.item_kinds().filter(|(list, _)| ruleset.is_for_players(list))
}

pub(super) fn anchor(list: &Field) -> String {
    format!("kind-{}", list.id.0)
}

pub(super) fn sections(ruleset: &Ruleset) -> Markup {
    html! {
        @for (list, kind) in open_kinds(ruleset) { (chapter(ruleset, list, kind)) }
        (periods(ruleset))
    }
}

fn chapter(ruleset: &Ruleset, list: &Field, kind: &ItemKind) -> Markup {
    let stats = Vec::from_iter(kind.stats.iter().filter(|stat| ruleset.is_for_players(stat)));
    let columns = &stats[..stats.len().min(MOST_COLUMNS)];
    let names = columns.iter().map(|stat| title(&stat.name));
    let headings = Vec::from_iter(
        ["Item".to_owned()].into_iter().chain(names).chain(["What it does".to_owned()]),
    );
    let rows = ruleset.open_items(kind).map(|item| {
        let cells = columns.iter().map(|stat| {
            let is_own = item.own_stats.iter().any(|own| own.id == stat.id);
            match is_own && ruleset.is_stat_for_players(item, stat) {
                true => value(ruleset, item.stat_at(stat.id)),
                false => String::new(),
            }
        });
        let own = item.stats().filter(|stat| ruleset.is_stat_for_players(item, stat));
        let own = own.filter_map(|stat| {
            own_stat(ruleset, item, stat, columns.iter().all(|it| it.id != stat.id))
        });
        let usage = ruleset.skills.get(&item.name).filter(|skill| skill.item.is_some());
        let sentences = (item.help.clone().or_else(|| effects::occasions(ruleset, item.effects)))
            .into_iter()
            .chain(own)
            .chain(effects::sentences(ruleset, item.effects))
            .chain(usage.into_iter().flat_map(|skill| usage_of(ruleset, skill)));
        [title(&item.name)]
            .into_iter()
            .chain(cells)
            .chain([Vec::from_iter(sentences).join(" ")])
            .collect()
    });
    let meanings = stats
        .iter()
        .map(|stat| vec![title(&stat.name), value(ruleset, stat), meaning(ruleset, stat)]);
    let shared = effects::sentences(ruleset, list.effects).join(" ");
    html! {
        section.kind id=(anchor(list)) {
            h2 { (title(&kind.name)) }
            @if let Some(help) = &list.help { p { (help) } }
            @if !shared.is_empty() { p { "For each that you have: " (shared) } }
            (grid(&Vec::from_iter(headings.iter().map(String::as_str)), rows.collect()))
            (grid(&["Stat", "Unless an item says otherwise", "Meaning"], meanings.collect()))
        }
    }
}

/// A copy follows a formula only until it is changed, so that is not "always".
fn value(ruleset: &Ruleset, stat: &Field) -> String {
    let words = start(ruleset, stat);
    match stat.start {
        Start::Derived(_) => words.strip_prefix("always ").unwrap_or(&words).to_owned(),
        _ => words,
    }
}

/// What an item says of a stat that no column shows: "Uses: refills each scene."
fn own_stat(ruleset: &Ruleset, item: &Item, stat: &Field, lacks_column: bool) -> Option<String> {
    let usual = item.usual(stat);
    let value =
        (lacks_column && item.is_unusual(stat)).then(|| format!("{}.", value(ruleset, stat)));
    let help = stat.help.clone().filter(|_| usual.is_none_or(|it| it.help != stat.help));
    let usual_limits = usual.and_then(|it| limits(ruleset, it));
    let limits = limits(ruleset, stat).filter(|own| Some(own) != usual_limits.as_ref());
    let words = Vec::from_iter(value.into_iter().chain(help).chain(limits)).join(" ");
    (!words.is_empty()).then(|| format!("{}: {words}", title(&stat.name)))
}

/// Each way to use an item, with its cost; and the options that it has beyond the game's own.
fn usage_of(ruleset: &Ruleset, skill: &Skill) -> Vec<String> {
    let skill = without_secrets(ruleset, skill);
    let actions = skill.actions.iter().map(|action| {
        let (cost, help) = (
            cost_text(ruleset, action),
            framed(" ", action.help.as_deref().unwrap_or_default(), ""),
        );
        match &*action.name {
            MAIN => format!("You can use it{}.{help}", framed(" for ", &cost, "")),
            name => format!("Action: {}{}.{help}", title(name), framed(", for ", &cost, "")),
        }
    });
    let options = options_of(&skill).into_iter().filter(|(option, _)| {
        is_worth_a_row(option)
            && option.path.as_ref().and_then(Section::of) != Some(Section::Options)
    });
    let options = options.map(|(option, takers)| {
        let is_weighted = has_modifier(option);
        let weighted = open_choices(ruleset, option)
            .filter(|_| is_weighted)
            .map(|(name, it)| format!("{name} {it:+}"));
        let notes = Vec::from_iter(weighted.chain(notes_on(ruleset, option, takers.as_deref())));
        let notes = framed(" (", &notes.join("; "), ")");
        let help = framed(" ", option.help.as_deref().unwrap_or_default(), "");
        format!("Option: {}{notes}.{help}", title(&option.name))
    });
    actions.chain(options).collect()
}

fn periods(ruleset: &Ruleset) -> Markup {
    let rows = ruleset.periods.0.iter().map(|period| {
        let refilled = in_a_row(at_most(MOST_REFILLS, refilled_by(ruleset, period)));
        vec![title(period.name()), framed("Refills ", &refilled, ".")]
    });
    let help = "Whatever you have for a time ends as its last period does.";
    section(
        "Periods",
        Some(help).filter(|_| !ruleset.periods.0.is_empty()),
        &["Period", "As it starts"],
        rows,
    )
}

fn refilled_by(ruleset: &Ruleset, period: &Period) -> Vec<String> {
    let refills = |stat: &&Field| stat.refills.contains(period) && ruleset.is_for_players(stat);
    let fields = ruleset.fields.iter().chain(ruleset.shared.iter()).filter(refills);
    let mut names = Vec::from_iter(fields.map(|field| title(&field.name)));
    for (_, kind) in open_kinds(ruleset) {
        let of = |stat: &Field, owner: &str| format!("{} of {}", title(&stat.name), title(owner));
        names.extend(kind.stats.iter().filter(refills).map(|stat| of(stat, &kind.name)));
        for item in ruleset.open_items(kind) {
            let own = item.own_stats.iter().filter(refills);
            let own = own.filter(|stat| item.usual(stat).is_none_or(|usual| !refills(&usual)));
            let own = own.filter(|stat| ruleset.is_stat_for_players(item, stat));
            names.extend(own.map(|stat| of(stat, &item.name)));
        }
    }
    names
}
