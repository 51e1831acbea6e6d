//! Hooks that would never run, or that read what they are never told.

use std::collections::{BTreeMap, BTreeSet};

use rhai::Stmt;

use super::roll_names::unrolled;
use crate::problem::{Problem, did_you_mean, listing, nearest, unknown};
use crate::ruleset::{Accepts, BUILT_IN_WHENS, FormulaId, Hook, Moment, Ruleset, Section, Trigger};
use crate::script::{
    Call, Code, EventRead, HookUsage, MOST_PROBLEMS, Mistake, Operand, PRIMITIVES, Primitive,
    ScriptType, Unit, VALUE, advice, every_option, place_in,
};
use crate::spelling::fold;
use crate::world::Value;
use crate::yaml::Finding;

const ACTION_KEYS: [&str; 6] = ["by", "target", "skill", "action", "opts", "value"];

pub(super) fn calls_to(code: &Code, primitive: Primitive) -> impl Iterator<Item = &Call> {
    let all = code.scripts.iter().flat_map(|it| it.usage.calls());
    all.filter(move |call| call.primitive == Some(primitive))
}

/// The word that a call adjusts, unless it is worked out.
pub(crate) fn adjusted_word(call: &Call) -> Option<String> {
    match call.arguments.get(usize::from(!call.is_method))? {
        Operand::Literal(Value::Text(word), _) => Some(fold(word)),
        _ => None,
    }
}

/// Whether the word is anywhere in the rules but its hooks, so that a script could come by it.
pub(super) fn is_in_rules(ruleset: &Ruleset, code: &Code, word: &str) -> bool {
    let mut quoted = code.scripts.iter().flat_map(|it| &it.usage.words).map(|text| fold(text));
    quoted.any(|text| {
        text == word || text.split(|it: char| !it.is_alphanumeric()).any(|it| it == word)
    }) || ruleset.fields.get(word).is_some()
        || ruleset.layers.have_word(word, Section::Hooks)
}

/// Each `when` that no script adjusts. One that is near a word that would do is surely a slip, and
/// stops the rules from loading. Any other may be waiting for a house rule that is switched off.
pub(super) fn unadjusted(ruleset: &Ruleset, code: &Code, slips: bool) -> Vec<Finding> {
    let is_adjust = |hook: &&Hook| matches!(hook.moment(), Some(Moment::Adjust(_)));
    if !ruleset.hooks.iter().any(|it| is_adjust(&it)) || code.scripts.iter().any(|it| it.broken) {
        return Vec::new();
    }
    let words: BTreeSet<Option<String>> =
        calls_to(code, Primitive::Adjust).map(adjusted_word).collect();
    let known = || {
        words
            .iter()
            .flatten()
            .map(String::as_str)
            .chain(ruleset.periods.0.names())
            .chain(BUILT_IN_WHENS)
    };
    let mut adjusted = BTreeMap::new();
    let finding = |hook: &Hook| {
        let Moment::Adjust(word) = hook.moment()? else { return None };
        let is_adjusted = || {
            known().any(|it| it == &**word)
                || words.contains(&None) && is_in_rules(ruleset, code, word)
        };
        if *adjusted.entry(word.clone()).or_insert_with(is_adjusted) {
            return None;
        }
        let inside = || {
            known()
                .filter(|it| format!("_{word}_").contains(&format!("_{it}_")))
                .max_by_key(|it| it.len())
        };
        let near = nearest(word, known()).or_else(inside);
        if near.is_some() != slips {
            return None;
        }
        let help = near.map(|near| format!("did you mean `{near}`?")).unwrap_or_else(|| {
            format!(
                "use {}, or have a script call `who.adjust(\"{word:.60}\", value)`",
                listing(known())
            )
        });
        let message = match near.and_then(|near| ruleset.periods.0.get(near)) {
            Some(_) => format!("there is no period `{word:.60}`, so this hook would never run"),
            None => format!("no script adjusts `{word:.60}`, so this hook would never run"),
        };
        Some(Finding::value(hook.path.key("when"), advice(message, help)))
    };
    ruleset.hooks.iter().filter_map(finding).take(Finding::ENOUGH).collect()
}

/// The keys of a hook's `event`, unless some cannot be known by reading.
fn event_keys(hook: &Hook, adjusts: &[&Call]) -> Option<BTreeSet<String>> {
    let own: &[&str] = match &hook.trigger {
        Trigger::Action => &["by", "target", "skill", "action", "opts", "results"],
        Trigger::Change { .. } => &["by", "field", "from", "to"],
        Trigger::Lost => &["by", "expired"],
        Trigger::Value(_) => &ACTION_KEYS,
        _ => &["by"],
    };
    let mut keys: BTreeSet<String> = own.iter().map(ToString::to_string).collect();
    match hook.moment() {
        Some(Moment::Adjust(word)) => {
            let is_same = |call: &&Call| adjusted_word(call).is_none_or(|it| it == **word);
            let mut calls = adjusts.iter().copied().filter(is_same).peekable();
            calls.peek()?;
            for details in calls.filter_map(|it| it.arguments.get(2 + usize::from(!it.is_method))) {
                let Operand::Map(given) = details else { return None };
                keys.extend(given.iter().map(ToString::to_string));
            }
        }
        Some(_) => keys.extend(["name".to_owned(), "kind".to_owned()]),
        None => {}
    }
    Some(keys)
}

fn unknown_reads(
    hook: &Hook,
    usage: &HookUsage,
    ruleset: &Ruleset,
    adjusts: &[&Call],
) -> Vec<Problem> {
    let keys = (!usage.reads.is_empty()).then(|| event_keys(hook, adjusts)).flatten();
    let problem = |read: &EventRead| {
        let (options, (key, at)) = (|| every_option(ruleset).map(|it| &*it.name), &read.key);
        let (problem, at) = match (&keys, read.option()) {
            (Some(keys), _) if !keys.contains(key.as_str()) && key != VALUE => {
                (unknown(format!("this hook's `event` never has `{key}`"), key, keys), at)
            }
            (_, Some((name, at))) if !options().any(|it| it == name) => {
                let help = did_you_mean(name, options());
                let problem = Problem::new(format!("no skill has an option `{name}`"));
                (Problem { help, ..problem }.or_help("declare it under `options:`"), at)
            }
            _ => (never_equal(hook, read, ruleset)?, &read.compared.as_ref()?.1),
        };
        Some(problem.at(place_in(ruleset, read.unit, *at)))
    };
    usage.reads.iter().filter_map(problem).collect()
}

/// A comparison with a word that this part of `event` can never be.
fn never_equal(hook: &Hook, read: &EventRead, ruleset: &Ruleset) -> Option<Problem> {
    let (word, skills) = (read.compared.as_ref()?.0.as_str(), &ruleset.skills);
    let is_roll = matches!(hook.moment(), Some(Moment::Roll | Moment::Check));
    let lower = word.to_lowercase().replace('_', " ");
    let possible: BTreeSet<&str> = match (read.key.0.as_str(), read.option()) {
        ("skill", _) => skills.names().collect(),
        ("action", _) => skills.iter().flat_map(|skill| skill.actions.names()).collect(),
        ("kind", _) if is_roll => ["check", "contest", "pool", "total"].into(),
        ("name", _) if is_roll => [lower.as_str()].into(),
        (_, Some((name, _))) => {
            let namesakes = every_option(ruleset).filter(|it| *it.name == **name);
            let lists = namesakes.map(|option| match &option.accepts {
                Accepts::Choice(choices) => Some(choices.names()),
                _ => None,
            });
            lists.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect()
        }
        _ => return None,
    };
    let message = format!("this is never \"{word:.60}\"");
    (!possible.contains(word)).then(|| unknown(message, word, &possible))
}

/// Uses of `value` that belong to another `when`, and an `if` that sets where it should compare.
pub(super) fn hook_errors(ruleset: &Ruleset, code: &Code) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (hook, usage) in ruleset.hooks.iter().zip(&code.hooks) {
        let of_value = usage.reads.iter().filter(|read| read.key.0 == VALUE);
        let mut misuse = of_value.filter_map(|read| Some((read.unit, out_of_time(hook, read)?)));
        let assignment =
            hook.condition.and_then(|FormulaId(at)| match code.formulas[at].ast.statements() {
                [.., last @ Stmt::Assignment(_)] => {
                    let problem = advice(
                        "one `=` sets a value, and does not compare",
                        "to compare, write `==`",
                    );
                    Some((Unit::Formula(at), (last.position(), problem)))
                }
                _ => None,
            });
        let found = misuse.next().or(assignment).filter(|_| problems.len() < MOST_PROBLEMS);
        problems.extend(found.map(|(unit, (at, problem))| problem.at(place_in(ruleset, unit, at))));
    }
    problems
}

fn out_of_time(hook: &Hook, read: &EventRead) -> Option<Mistake> {
    let Some(moment) = hook.moment() else {
        let help = "only `when: roll`, `when: check` and a word that a script adjusts have one";
        return Some((read.key.1, advice("this hook has no `value` to change", help)));
    };
    let (name, at) = read.inner.as_ref()?;
    let is_for = |kind: ScriptType| {
        kind.properties().contains(&name.as_str())
            || PRIMITIVES.iter().any(|it| it.receiver == Some(kind) && it.name() == name)
    };
    let (on_attempts, on_checks) =
        (is_for(ScriptType::Attempt), is_for(ScriptType::Check) || is_for(ScriptType::Contest));
    let problem = match moment {
        Moment::Roll if on_checks && !on_attempts => advice(
            format!("the dice have not been thrown yet, so `value` has no `{name}`"),
            "for afterwards, write `when: check`",
        ),
        Moment::Check if on_attempts && !on_checks => advice(
            format!("the dice have been thrown by now, so `value` has no `{name}`"),
            "for beforehand, write `when: roll`",
        ),
        Moment::Roll | Moment::Check if name == "reroll" => advice(
            "`reroll` is for a pool that has been thrown",
            "write `value.rerolling(1)` with `when: roll`, or `value.again()` with `when: check`",
        ),
        _ => return None,
    };
    Some((*at, problem))
}

pub(super) fn hook_warnings(ruleset: &Ruleset, code: &Code) -> Vec<Problem> {
    let mut findings = unadjusted(ruleset, code, false);
    findings.extend(unrolled(ruleset, code));
    let hooks = ruleset.hooks.iter().zip(&code.hooks);
    let adjusts = Vec::from_iter(calls_to(code, Primitive::Adjust));
    let reads = hooks.flat_map(|(hook, usage)| unknown_reads(hook, usage, ruleset, &adjusts));
    ruleset.layers.problems(findings).into_iter().chain(reads.take(Finding::ENOUGH)).collect()
}
