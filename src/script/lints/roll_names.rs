//! A hook's `named` that no roll has.

use std::collections::BTreeSet;

use super::hooks::{calls_to, is_in_rules};
use super::sightings::{SeenRoll, near_miss};
use crate::problem::{did_you_mean, listing};
use crate::ruleset::{Ruleset, ScriptId};
use crate::script::{Code, Operand, Primitive, advice};
use crate::spelling::{fold, whole};
use crate::yaml::{Finding, KeyPath};

/// What reading tells of the names that attempts have, all folded.
#[derive(Default)]
struct RollNames {
    /// Those that a script gives in quotes.
    written: BTreeSet<String>,
    /// Those that an attempt has if it is given none.
    usual: BTreeSet<String>,
    /// Whether any is worked out.
    has_others: bool,
}

fn roll_names(ruleset: &Ruleset, code: &Code) -> RollNames {
    let mut found = RollNames::default();
    for call in calls_to(code, Primitive::Named) {
        match call.arguments.last() {
            Some(Operand::Literal(name, _)) => _ = found.written.insert(fold(&name.to_string())),
            _ => found.has_others = true,
        }
    }
    let makes_attempts = |ScriptId(script), function: &str| {
        let reached = code.reachable(vec![(&code.scripts[script], function.into())]);
        reached.iter().flat_map(|(_, it)| &it.calls).any(|it| it.primitive == Some(Primitive::Dice))
    };
    for skill in ruleset.skills.iter() {
        let rolling = skill.actions.iter().filter(|it| makes_attempts(it.script, &it.function));
        found.usual.extend(rolling.map(|action| fold(&skill.words(action))));
    }
    let rolling = ruleset.hooks.iter().filter(|it| makes_attempts(it.script, &it.function));
    found.usual.extend(rolling.map(|hook| fold(&hook.name)));
    if calls_to(code, Primitive::RollOn).any(|call| call.arguments.len() == 2) {
        found.usual.extend(ruleset.tables.names().map(fold));
    }
    found
}

/// Each name that hooks are for, unless a script gives it in quotes; and whether a roll could have it.
fn doubtful<'a>(ruleset: &'a Ruleset, code: &Code) -> Vec<(KeyPath, &'a str, bool)> {
    if ruleset.hooks.iter().all(|hook| hook.roll_names.is_empty()) {
        return Vec::new();
    }
    let RollNames { written: certain, usual, has_others } = roll_names(ruleset, code);
    let could_be_made = |name: &str| {
        let mut words = name.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        is_in_rules(ruleset, code, name)
            || words.all(|word| whole(word).is_some() || is_in_rules(ruleset, code, word))
    };
    let written = ruleset.hooks.iter().flat_map(|hook| {
        (0..).zip(&hook.roll_names).map(|(at, name)| (hook.path.key("named").index(at), &**name))
    });
    let unknown = written.filter(|(_, name)| !certain.contains(*name)).take(Finding::ENOUGH);
    unknown
        .map(|(path, name)| (path, name, usual.contains(name) || has_others && could_be_made(name)))
        .collect()
}

fn no_roll(path: KeyPath, name: &str, help: String) -> Finding {
    Finding::value(path, advice(format!("no attempt is named `{name:.60}`"), help))
}

/// Those that reading shows to be slips.
pub(super) fn unrolled(ruleset: &Ruleset, code: &Code) -> Vec<Finding> {
    let finding = |(path, name, _): (_, &str, _)| {
        let RollNames { written, usual, has_others } = roll_names(ruleset, code);
        let names = &written | &usual;
        let fields =
            ruleset.fields.iter().filter(|it| has_others && !it.hidden).map(|it| &*it.name);
        let near = did_you_mean(name, names.iter().map(String::as_str).chain(fields));
        let how = "a script names one with `dice(\"2d6\").named(...)`, and neither a bare `roll(\"2d6\")` nor the roll for turn order is an attempt";
        let all = || {
            if names.is_empty() {
                how.to_owned()
            } else {
                format!("use {}; {how}", listing(&names))
            }
        };
        no_roll(path, name, near.unwrap_or_else(all))
    };
    doubtful(ruleset, code).into_iter().filter(|(.., could_be)| !could_be).map(finding).collect()
}

/// Those that a roll could have, but that are only part of or near to a name which has been seen, or are an
/// action whose rolls have been seen to go by others.
pub(super) fn misnamed_rolls(
    ruleset: &Ruleset,
    code: &Code,
    seen: &BTreeSet<SeenRoll>,
) -> Vec<Finding> {
    let finding = |(path, name, _): (_, &str, _)| {
        let has_it = |text: &str| format!("_{}_", fold(text)).contains(&format!("_{name}_"));
        let is_meant = |roll: &&SeenRoll| {
            let is_near = near_miss(name, [&*fold(&roll.name)].into_iter()).is_some();
            has_it(&roll.action) || has_it(&roll.name) || is_near
        };
        let meant: BTreeSet<String> =
            seen.iter().filter(is_meant).map(|it| it.name.to_lowercase()).collect();
        let is_slip = !meant.is_empty() && seen.iter().all(|roll| fold(&roll.name) != name);
        is_slip.then(|| {
            no_roll(
                path,
                name,
                format!("did you mean {}? `named` takes a list too", listing(meant)),
            )
        })
    };
    let possible = doubtful(ruleset, code).into_iter().filter(|(.., could_be)| *could_be);
    possible.filter_map(finding).collect()
}
