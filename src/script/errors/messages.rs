//! Problems that are told in the same words, whether they are found by reading or by running.

use rhai::ScriptFuncDef;

use crate::dice::Expression;
use crate::problem::{Problem, nearest};
use crate::ruleset::{BUILT_IN_WHENS, Ruleset, TARGET};
use crate::script::{EVENT, Unit, Usage, item_stat_help};

pub(crate) fn advice(message: impl Into<String>, help: impl Into<String>) -> Problem {
    Problem::new(message).with_help(help)
}

/// `called` is the function's name as the call spells it.
pub(crate) fn wrong_argument_count(
    called: &str,
    given: usize,
    function: &ScriptFuncDef,
) -> Problem {
    let ScriptFuncDef { name, params, .. } = function;
    Problem::new(format!("`{called}` is given {given} values, but takes {}", params.len()))
        .with_help(format!("it is defined as `{name}({})`", params.join(", ")))
}

pub(crate) fn no_position(length: usize, position: i64) -> Problem {
    advice(
        format!("this list has {length} items, so none is at position {position}"),
        "positions count from 0",
    )
}

pub(crate) const RENAME: &str =
    "give it another name; an action can name its function with `function:`";

pub(crate) fn not_built_in(name: &str) -> Problem {
    advice(format!("`{name}` calls itself without end, and not the built-in `{name}`"), RENAME)
}

pub(crate) fn endless_calls() -> Problem {
    advice(
        "functions call each other without end",
        "calls may go 64 deep; use a loop to repeat something",
    )
}

fn unquoted_dice(name: &str) -> Option<Problem> {
    Expression::parse(name).ok()?;
    Some(advice("dice in a script go in quotes", format!("write `roll(\"{name}\")`")))
}

/// Dice or a deck, written as if it were a variable.
pub(super) fn unquoted(ruleset: &Ruleset, name: &str) -> Option<Problem> {
    let deck = ruleset.decks.get(name).map(|_| {
        Problem::new("a deck's name goes in quotes").with_help(format!("write `draw(\"{name}\")`"))
    });
    deck.or_else(|| unquoted_dice(name))
}

/// `unit` is the script which names it, and `usage` is that script's.
pub(crate) fn no_variable(ruleset: &Ruleset, name: &str, unit: Unit, usage: &Usage) -> Problem {
    let in_hook = usage.declared.contains(EVENT) && !usage.declared.contains("opts");
    let help = if let Some(problem) = unquoted(ruleset, name) {
        return problem;
    } else if in_hook && ["opts", TARGET, "value"].contains(&name) {
        format!("in a hook, write `event.{name}`")
    } else if let Some(help) = item_stat_help(ruleset, unit, name) {
        help
    } else if let Some(near) = nearest(name, usage.declared.iter().filter(|other| *other != name)) {
        format!("did you mean `{near}`?")
    } else if ruleset.fields.get(name).is_some() {
        format!("for the field, write `actor.{name}`")
    } else if usage.assigned.contains(name) && !usage.declared.contains(name) {
        format!("start a new variable with `let`, as in `let {name} = 0;`")
    } else if name == TARGET || ruleset.skills.iter().any(|skill| skill.options.get(name).is_some())
    {
        format!("for the option, write `{}opts.{name}`", if in_hook { "event." } else { "" })
    } else if ruleset.settings.get(name).is_some() {
        format!("for the setting, write `setting(\"{name}\")`")
    } else {
        "a function sees only its parameters, its own `let`s and the file's `const`s".to_owned()
    };
    advice(format!("nothing here is called `{name}`"), help)
}

pub(crate) fn no_module(ruleset: &Ruleset, name: &str) -> Problem {
    let problem = ruleset.modules.unknown(format!("there is no module `{name}`"), name);
    match problem.help {
        _ if name == "base" => problem.with_help(
            "`base::` calls a function, from a file that the ruleset lists as a `patch`",
        ),
        Some(_) => problem,
        None => problem.with_help("list it under `modules:` in the ruleset"),
    }
}

/// The problem with adjusting a folded word, if hooks already know it by another meaning.
pub(crate) fn built_in_moment(word: &str) -> Option<Problem> {
    let taken = BUILT_IN_WHENS.into_iter().find(|it| *it == word)?;
    let message = format!("`when: {taken}` is built in, so a script cannot adjust that word");
    Some(advice(message, "choose a word of your own, such as \"harm\""))
}

pub(crate) fn number_too_large() -> Problem {
    advice("this number is too large to work with", "keep every number within 18 digits")
}
