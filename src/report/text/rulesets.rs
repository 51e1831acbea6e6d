//! What `ruleset` reports.

use super::printer::{Printer, Tint};
use super::{KEPT_ASIDE, diagnostic};
use crate::game::{HouseRule, RulesetListing, Standing, Swapped};
use crate::report::words::shortened;
use crate::ruleset::Replacement;
use crate::spelling::fold;

pub(super) fn listing(
    out: &mut Printer,
    RulesetListing { names, current, house_rules }: &RulesetListing,
) {
    for name in names.union(&[current.clone()].into()) {
        out.line(&format!("{name}{}", if name == current { "  (in play)" } else { "" }));
    }
    if house_rules.is_empty() {
        return;
    }
    out.gap();
    out.line("House rules, which `ruleset +NAME` and `ruleset -NAME` switch:");
    let width = house_rules.iter().map(|it| it.name.chars().count()).max().unwrap_or(0).min(24);
    for HouseRule { name, title, summary, standing, .. } in house_rules {
        let (tint, state, note) = match standing {
            Standing::On => (Tint::Good, "on", None),
            Standing::Needed(user) => (Tint::Good, "on", Some(format!("(`{user}` needs it)"))),
            Standing::Off => (Tint::Dim, "off", None),
            Standing::Barred(problem) => {
                (Tint::Notice, "off", Some(format!("({})", shortened(problem, 200))))
            }
        };
        let title =
            (!fold(title).contains(&fold(name))).then(|| format!("\"{}\"", shortened(title, 60)));
        let summary = summary.iter().map(|it| shortened(it, 200));
        let words = Vec::from_iter(title.into_iter().chain(summary).chain(note));
        out.wrapped(tint, &format!("  {state:<3}  {name:<width$}  "), &words.join(" "));
    }
}

pub(super) fn swapped(out: &mut Printer, swapped: &Swapped, is_switch: bool) {
    let Swapped { name, house_rules, replaced, unused, warnings } = swapped;
    out.line(&format!("now playing {name}"));
    match house_rules.is_empty() {
        _ if !is_switch => {}
        true => out.line("no house rule is on"),
        false => out.flowed(Tint::Plain, "house rules on: ", house_rules, ", "),
    }
    for Replacement { old, new } in replaced {
        out.line(&format!("{} takes the place of {}", new.shown(), old.shown()));
    }
    if !unused.is_empty() {
        out.wrapped(Tint::Dim, KEPT_ASIDE, &Vec::from_iter(unused.clone()).join(", "));
    }
    diagnostic::warnings(out, warnings);
}
