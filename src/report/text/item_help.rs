//! `help` for an item, a kind of item and a period. It shows formulas as their author wrote them.

use super::help::{house_rules, section, usage};
use super::printer::{Printer, Tint};
use super::sheet::stat_text;
use crate::report::describe::{option_meaning, stat_limits};
use crate::report::words::{at_most, count, framed, shortened};
use crate::ruleset::{
    Amendment, Amount, Carriable, EffectsId, Field, FormulaId, Hook, Item, ItemId, Moment, Period,
    Ruleset, Section, Start, Trigger, Whose,
};
use crate::spelling::{fold, title};
use crate::world::FieldId;

/// A kind with more items than this lists only their names.
const MOST_DESCRIBED: usize = 40;
const MOST_NAMED: usize = 150;
const LONGEST_CODE: usize = 200;

pub(super) fn item(out: &mut Printer, ruleset: &Ruleset, id: ItemId) {
    let (kind, item) = (ruleset.kind_in(id.field), ruleset.item(id));
    let label = format!("{} ({})  ", title(&item.name), kind.name);
    out.wrapped(Tint::Bold, &label, item.help.as_deref().unwrap_or_default());
    stats(out, ruleset, item.stats());
    effects(out, ruleset, "While it is held", ruleset.effects_of(Carriable::Item(id)));
    let asks = ruleset.asks_of([Carriable::Item(id)]).into_iter();
    section(
        out,
        "Asks, which any line can answer:",
        asks.map(|it| (it.usage(), option_meaning(it, None))),
    );
    match ruleset.skills.get(&item.name).filter(|skill| skill.item == Some(id)) {
        Some(skill) => usage(out, ruleset, skill),
        None => out.gap(),
    }
    out.wrapped(
        Tint::Dim,
        "",
        &format!("`give WHO {0}` and `take WHO {0}` hand it out and take it back.", item.name),
    );
    let concerns = |amendment: &&Amendment| match Section::split(&amendment.path.names()) {
        Some((Section::Items, [_, "list", name, ..])) => fold(name) == fold(&item.name),
        Some((Section::Items, [name, key, ..])) => fold(name) == fold(&kind.name) && *key != "list",
        _ => false,
    };
    house_rules(out, ruleset, concerns, false);
}

pub(super) fn kind(out: &mut Printer, ruleset: &Ruleset, id: FieldId) {
    let (list, kind) = (&ruleset.fields[id], ruleset.kind_in(id));
    let help = list.help.as_deref().unwrap_or("A kind of item.");
    out.wrapped(Tint::Bold, &format!("{}  ", title(&kind.name)), help);
    stats(out, ruleset, kind.stats.iter());
    effects(out, ruleset, "For each that is held", list.effects.into_iter());
    let heading = format!("{}, which `help NAME` explains:", count(kind.items.len(), "item"));
    if kind.items.len() <= MOST_DESCRIBED {
        section(out, &heading, kind.items.iter().map(|it| (&it.name, summary(ruleset, it))));
    } else {
        out.gap();
        out.line(&heading);
        out.flowed(
            Tint::Plain,
            "  ",
            &at_most(MOST_NAMED, kind.items.names().map(String::from)),
            ", ",
        );
    }
}

pub(super) fn period(out: &mut Printer, ruleset: &Ruleset, period: &Period) {
    let name = period.name();
    let words = format!(
        "A period. `next {name}` starts one, and `give WHO THING 1 {name}` gives something until then."
    );
    out.wrapped(Tint::Bold, &format!("{}  ", title(name)), &words);
    let refills = |stat: &&Field| stat.refills.contains(period);
    let mut names =
        Vec::from_iter(ruleset.fields.iter().filter(refills).map(|it| it.name.to_string()));
    let mut add = |owner: &str, stat: &Field| names.push(format!("{owner}.{}", stat.name));
    ruleset.shared.iter().filter(refills).for_each(|stat| add("game", stat));
    for (_, kind) in ruleset.item_kinds() {
        kind.stats.iter().filter(refills).for_each(|stat| add(&kind.name, stat));
        for item in kind.items.iter() {
            let own = item.own_stats.iter().filter(refills);
            own.filter(|stat| item.usual(stat).is_none_or(|usual| !refills(&usual)))
                .for_each(|stat| add(&item.name, stat));
        }
    }
    let hooks = ruleset.hooks.iter().filter(|hook| hook.trigger == Trigger::Period(period.clone()));
    if !names.is_empty() {
        out.gap();
        out.flowed(Tint::Plain, "Refills: ", &at_most(MOST_NAMED, names), ", ");
    }
    let (shown, mut rest) = (hooks.clone().take(MOST_DESCRIBED), hooks.skip(MOST_DESCRIBED));
    let more = rest.next().map(|_| (format!("and {} more", 1 + rest.count()), String::new()));
    section(out, "Hooks:", shown.map(|it| (it.name.to_string(), doing(ruleset, it))).chain(more));
}

fn code(ruleset: &Ruleset, formula: FormulaId) -> String {
    format!("`{}`", shortened(ruleset.formulas[formula.0].text.trim(), LONGEST_CODE))
}

fn stats<'a>(out: &mut Printer, ruleset: &Ruleset, all: impl Iterator<Item = &'a Field>) {
    let row = |stat: &'a Field| {
        let start = match &stat.start {
            Start::Default(value) => shortened(value, LONGEST_CODE),
            Start::Derived(formula) | Start::Initial(formula) => code(ruleset, *formula),
        };
        let limits = stat_limits(stat, |formula| Some(code(ruleset, formula))).join(", ");
        let help = framed(". ", stat.help.as_deref().unwrap_or_default(), "");
        let words = [start, framed(" [", &limits, "]"), help].concat();
        (&stat.name, words.trim_start_matches(". ").to_owned())
    };
    section(out, "Stats:", all.filter(|stat| !stat.hidden).map(row));
}

/// Its help, or else the stats and the penalties that set it apart.
fn summary(ruleset: &Ruleset, item: &Item) -> String {
    let is_shown = |stat: &&Field| !stat.hidden && item.is_unusual(stat);
    let stats = item.own_stats.iter().filter(is_shown).filter_map(|stat| match &stat.start {
        Start::Default(value) => Some(stat_text(&stat.name, value)),
        _ => None,
    });
    let words = stats.chain(item.effects.into_iter().flat_map(|id| penalties(ruleset, id)));
    item.help.clone().unwrap_or_else(|| Vec::from_iter(words).join(", "))
}

fn penalties(ruleset: &Ruleset, id: EffectsId) -> impl Iterator<Item = String> {
    let effects = &ruleset.effects[id.0];
    let immunities =
        effects.immunities.iter().map(|it| format!("never {}", ruleset.fields[*it].name));
    effects
        .penalties
        .iter()
        .map(|penalty| {
            let field = &ruleset.fields[penalty.field].name;
            match penalty.amount {
                Amount::Fixed(amount) => format!("{amount:+} to {field}"),
                Amount::Formula(formula) => format!("{} to {field}", code(ruleset, formula)),
            }
        })
        .chain(immunities)
}

fn effects(
    out: &mut Printer,
    ruleset: &Ruleset,
    heading: &str,
    all: impl Iterator<Item = EffectsId>,
) {
    let (mut exceptions, mut lines) = (Vec::new(), Vec::new());
    for id in all {
        let effects = &ruleset.effects[id.0];
        exceptions.extend(effects.unless.map(|formula| code(ruleset, formula)));
        lines.extend(penalties(ruleset, id));
        let hooks = effects.hooks.iter().map(|at| &ruleset.hooks[*at]);
        lines.extend(
            hooks.map(|hook| format!("{}: {}", occasion(ruleset, hook), doing(ruleset, hook))),
        );
    }
    if !lines.is_empty() {
        out.gap();
        let exceptions = framed(", unless ", &exceptions.join(" or "), "");
        out.wrapped(Tint::Plain, "", &format!("{heading}{exceptions}:"));
        lines.iter().for_each(|line| out.wrapped(Tint::Plain, "  - ", line));
    }
}

/// When a carried hook runs: "Before the holder rolls damage, if `item.uses > 0`".
fn occasion(ruleset: &Ruleset, hook: &Hook) -> String {
    let whose = hook.carrier.map(|carrier| carrier.whose).unwrap_or_default();
    let who = if whose == Whose::Own { "the holder" } else { "anyone" };
    let against = if whose == Whose::Against { " against the holder" } else { "" };
    let rolls = framed(" ", &hook.roll_names.join(" or "), "");
    let when = match &hook.trigger {
        Trigger::Period(period) => format!("As each {period} starts"),
        Trigger::RoundEnd => "As each round ends".to_owned(),
        Trigger::Turn => format!("As {who}'s turn starts"),
        Trigger::TurnEnd => format!("As {who}'s turn ends"),
        Trigger::Action => {
            let act =
                hook.skill.as_ref().map_or("acts".to_owned(), |skill| format!("uses {skill}"));
            let result =
                framed(", with the result ", hook.result.as_deref().unwrap_or_default(), "");
            format!("After {who} {act}{against}{result}")
        }
        Trigger::Change { field, shared: true } => {
            format!("When game.{} changes", ruleset.shared[*field].name)
        }
        Trigger::Change { field, .. } => {
            format!("When {who}'s {} changes", ruleset.fields[*field].name)
        }
        Trigger::Gained => "When it is gained".to_owned(),
        Trigger::Lost => "When it is lost".to_owned(),
        Trigger::Value(Moment::Roll) => format!("Before {who} rolls{rolls}{against}"),
        Trigger::Value(Moment::Check) => format!("After {who}'s{rolls} check{against}"),
        Trigger::Value(Moment::Adjust(word)) => format!("On {who}'s {word}{against}"),
    };
    when + hook
        .condition
        .map(|it| format!(", if {}", code(ruleset, it)))
        .unwrap_or_default()
        .as_str()
}

/// Its help, or else its script.
fn doing(ruleset: &Ruleset, hook: &Hook) -> String {
    let script = ruleset.scripts[hook.script.0].top();
    hook.help.clone().unwrap_or_else(|| match &script.inline {
        Some(inline) => {
            let words = Vec::from_iter(inline.text.split_whitespace());
            format!("`{}`", shortened(words.join(" "), LONGEST_CODE))
        }
        None => format!("runs {}", script.file.shown()),
    })
}
