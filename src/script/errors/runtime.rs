//! Errors from running.

use rhai::{Engine, EvalAltResult as Error, Position};

use super::messages::{
    advice, endless_calls, no_module, no_position, no_variable, not_built_in, number_too_large,
    unquoted,
};
use crate::problem::{Place, Problem, listing, nearest, unknown};
use crate::ruleset::{Action, Ruleset};
use crate::script::{
    Code, PRIMITIVES, Primitive, Unit, Usage, method_usage, missing_function, unpatched_name,
};
use crate::spelling::script_name;
use crate::spelling::with_article;
use crate::world::World;

const MOST_CALLERS: usize = 3;
const NOTHING: &str = "an empty value";
const LEFT_OUT: &str =
    "an option that was left out is `()`; give it a `default`, or make it `required`";
const NO_TRAIT: &str = "this card may lack that trait, or an option was left out; to count it as 0, write `(card.worth ?? 0)`";

/// How things stood when a script failed.
pub(crate) struct FailureContext<'a> {
    pub ruleset: &'a Ruleset,
    pub code: &'a Code,
    pub engine: &'a Engine,
    pub world: World,
    pub action: Option<&'a Action>,
    pub is_in_hook: bool,
    pub place: &'a dyn Fn(Unit, Position) -> Option<Place>,
}

/// `stop` is the host's own reason for the error, where it has one.
pub(crate) fn explain_failure(
    at: &FailureContext<'_>,
    mut unit: Unit,
    stop: Option<Problem>,
    mut error: Error,
) -> Problem {
    // Each call's position is in its caller's file, and its source is the file called.
    let (mut calls, mut names, mut is_handed_on) = (Vec::new(), Vec::new(), false);
    while let Error::ErrorInFunctionCall(name, source, inner, position) = error {
        calls.push((unit, position));
        // Rhai gives the caller's file for a function that was handed on, so its own is looked for.
        let (named, own) = (Unit::named(&source).unwrap_or(unit), unpatched_name(&name));
        let has = |it: &Unit| !matches!(it, Unit::Typed(_)) && at.code.unit(*it).defines(own);
        let mut files = [named].into_iter().chain(calls.iter().rev().map(|(unit, _)| *unit));
        unit = files.find(has).unwrap_or(named);
        is_handed_on |= unit != named || name.starts_with("anon$");
        names.push(name);
        error = *inner;
    }
    // Rhai moves a limit's error out to the first call, so its position is in the outer file.
    calls.push((unit, error.position()));
    let mut problem = stop.unwrap_or_else(|| reworded(at, unit, &error));
    if let [.., outer, name] = &names[..]
        && outer == name
        && Primitive::named(name).is_some()
        && problem.message == endless_calls().message
    {
        problem = not_built_in(name);
    }
    // A primitive is told the file that called such a function, and not the one that wrote it.
    if is_handed_on && problem.callers.is_empty() {
        problem.place = None;
    }
    for (unit, position) in calls.into_iter().rev() {
        let full = problem.callers.len() >= MOST_CALLERS
            || problem.is_refusal() && problem.place.is_some();
        let Some(place) = (!full).then(|| (at.place)(unit, position)).flatten() else {
            continue;
        };
        let same_line =
            |known: &Place| known.source == place.source && known.line() == place.line();
        if problem.place.is_none() {
            problem.place = Some(place);
        } else if !problem.place.iter().chain(&problem.callers).any(same_line) {
            problem.callers.push(place);
        }
    }
    problem.callers.truncate(MOST_CALLERS);
    problem
}

fn reworded(at: &FailureContext<'_>, unit: Unit, error: &Error) -> Problem {
    match error {
        Error::ErrorVariableNotFound(name, _) if matches!(unit, Unit::Typed(_)) => {
            let world = &at.world;
            let known = Vec::from_iter(world.names().map(|name| script_name(name.as_str())));
            let is_spelt =
                |known: &String| known.chars().all(|it| it.is_alphanumeric() || it == '_');
            let unspelt =
                nearest(name, &known).filter(|it| !is_spelt(it)).and_then(|it| world.find(it));
            let message = format!("nothing here is called `{name}`");
            let in_quotes = unspelt.map(|who| {
                advice(message.clone(), format!("write `character({:?})`", who.as_str()))
            });
            let whose = world.names().next().filter(|_| at.ruleset.fields.get(name).is_some());
            let field = whose.map(|who| {
                advice(
                    format!("`{name}` is a field, so say whose"),
                    format!("write `{who}.{name}`"),
                )
            });
            unquoted(at.ruleset, name)
                .or(field)
                .or(in_quotes)
                .unwrap_or_else(|| unknown(message, name, known.into_iter().filter(is_spelt)))
        }
        Error::ErrorVariableNotFound(name, _) => {
            let own = at.code.units().find(|(other, _)| *other == unit);
            no_variable(at.ruleset, name, unit, own.map_or(&Usage::default(), |(_, it)| &it.usage))
        }
        Error::ErrorPropertyNotFound(name, _) => no_key(at, name),
        Error::ErrorFunctionNotFound(signature, _)
            if !signature.contains(" (") && signature.contains(' ') =>
        {
            Problem::new(signature)
        }
        Error::ErrorFunctionNotFound(signature, _) => no_function(at, unit, signature),
        Error::ErrorModuleNotFound(name, _) => no_module(at.ruleset, name),
        Error::ErrorMismatchDataType(wanted, found, _) => {
            let found = at.engine.map_type_name(found);
            let problem =
                Problem::new(format!("expected {} here, but got {}", noun(wanted), noun(found)));
            with_advice(problem, wanted == "bool", found)
        }
        Error::ErrorDotExpr(message, _) => {
            let quoted: Vec<&str> = message.split('\'').skip(1).step_by(2).collect();
            match quoted[..] {
                [property, "()", ..] if at.is_in_hook => advice(
                    format!("cannot use `.{property}` of nothing"),
                    "`event.target` is `()` where there is no `vs WHOM`, as is any key that was left out; start the hook's `if` with `event.target != () &&`",
                ),
                [property, "()", ..] => Problem::new(format!(
                    "cannot use `.{property}` of nothing"
                ))
                .with_help(
                    "an option that was left out is `()`, as `opts.target` is with no `vs WHOM`; give it on the line, or declare it `required`",
                ),
                [property, owner, ..] if message.contains("getter") => {
                    no_property(at.ruleset, &noun(owner), property)
                }
                [property, ..] => Problem::new(format!("`.{property}` cannot be set to this")),
                [] => Problem::new(message),
            }
        }
        Error::ErrorIndexingType(found, _) => {
            let found = found.split(" [").next().unwrap_or(found);
            Problem::new(format!("{} cannot be looked into with `[...]` like this", noun(found)))
        }
        Error::ErrorArrayBounds(length, index, _) => no_position(*length, *index),
        Error::ErrorArithmetic(message, _) if message.contains("verflow") => number_too_large(),
        Error::ErrorDataRace(..) => advice(
            "a variable cannot be used both before the dot and after `|...|`",
            "do it in two steps, such as `let faces = dice.faces;` and then `faces.some(|face| dice.count(face) > 1)`",
        ),
        Error::ErrorFor(_) => advice(
            "`for` goes through a list, a range or some text",
            "for a pool, go through its `.faces`; to repeat, write `for n in 1..=3`",
        ),
        Error::ErrorStackOverflow(_) => endless_calls(),
        Error::ErrorParsing(..) => Problem::new("scripts cannot call this function"),
        Error::ErrorDataTooLarge(..) => advice(
            "this value has grown too large",
            "text may have 65,536 bytes, and a list or a map 10,000 items",
        ),
        other => {
            let message = other.to_string();
            Problem::new(message.split(" (line ").next().unwrap_or(&message))
        }
    }
}

fn with_advice(problem: Problem, wants_bool: bool, found: &str) -> Problem {
    let help = match found {
        "check" => "ask the check a question, such as `.success`",
        "contest" => "ask the contest a question, such as `.won`",
        "group contest" => "ask for its `.winner`",
        "pool" => "ask the pool a question, such as `.count(6) > 0`",
        "attempt" => "roll it first, as in `.against(12).success`",
        "()" => LEFT_OUT,
        _ if wants_bool => "compare it with something, as in `> 0`",
        _ => return problem,
    };
    problem.with_help(help)
}

/// A closure gave `function` a value of the type `found`.
pub(crate) fn wrong_answer(function: &str, wanted: &str, found: &str) -> Problem {
    let message = format!("`{function}` expected {wanted} for each item, but got {}", noun(found));
    match found {
        "()" => advice(message, "end the function with its answer, whichever way it goes"),
        _ => with_advice(Problem::new(message), wanted != "a number", found),
    }
}

/// One of Rhai's type names, for a sentence.
fn noun(name: &str) -> String {
    match name.trim_start_matches("&mut ") {
        "i64" => "a number".to_owned(),
        "bool" => "true or false".to_owned(),
        "()" => NOTHING.to_owned(),
        "array" => "a list".to_owned(),
        "Fn" => "a function".to_owned(),
        "modifiers" => "a list of modifiers".to_owned(),
        text if text.contains("str") || text == "char" => "text".to_owned(),
        other => with_article(other),
    }
}

fn no_property(ruleset: &Ruleset, owner: &str, name: &str) -> Problem {
    let (message, traits) = (format!("{owner} has no `.{name}`"), &ruleset.cards.traits);
    let is_field = ruleset.fields.get(name).is_some();
    match method_usage(name) {
        Some(usage) => advice(message, format!("write `{usage}`")),
        None if is_field && owner == noun("array") => advice(
            message,
            format!(
                "ask about each member, as in `GROUP.map(|who| who.{name})`, or use `all` or `some` in the same way"
            ),
        ),
        None if is_field && owner == noun("string") => advice(
            message,
            format!("for a character with that name, write `character(\"NAME\").{name}`"),
        ),
        None if owner == noun("string") && !traits.is_empty() => {
            traits.unknown(format!("{message}, and no card has that trait"), name)
        }
        None => Problem::new(message),
    }
}

fn no_key(at: &FailureContext<'_>, name: &str) -> Problem {
    let options = at.action.into_iter().flat_map(|action| action.options.names());
    let help = match nearest(name, options).filter(|near| *near != name) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!(
            "declare an option in the ruleset; in any other map, look with `\"{name}\" in map`"
        ),
    };
    advice(format!("there is no option or key `{name}` here"), help)
}

/// Rhai describes the call that it could not make as `name (type, type)`.
fn no_function(at: &FailureContext<'_>, unit: Unit, signature: &str) -> Problem {
    let (name, types) = signature.split_once(" (").unwrap_or((signature, ")"));
    let name = unpatched_name(name);
    let types = types.strip_suffix(')').unwrap_or(types).split(", ");
    let mut nouns: Vec<String> = types.filter(|name| !name.is_empty()).map(noun).collect();
    let left_out = nouns.iter().any(|noun| noun == NOTHING);

    let primitives: Vec<_> =
        PRIMITIVES.iter().filter(|primitive| primitive.name() == name).collect();
    if primitives.first().is_some_and(|first| first.is_method())
        && nouns.first().is_some_and(|noun| noun == "an attempt")
    {
        nouns.remove(0);
    }
    let given = match nouns.is_empty() {
        true => "no values".to_owned(),
        false if nouns.len() > 2 => nouns.join(", "),
        false => nouns.join(" and "),
    };
    let mismatch = Problem::new(format!("`{name}` does not work with {given}"));
    let is_operator = !name.contains(char::is_alphabetic);
    if !is_operator && let Some(missing) = missing_function(at, unit, name) {
        return missing;
    }
    let usages = format!("write {}", listing(primitives.iter().map(|it| it.usage)));
    let has = |kind: &str| nouns.contains(&noun(kind));
    let help = if left_out {
        if at.ruleset.cards.traits.is_empty() { LEFT_OUT } else { NO_TRAIT }
    } else if Primitive::named(name) == Some(Primitive::Draw) && nouns.len() == 2 {
        "for several cards, write `deal(\"loot\", 7)`"
    } else if !primitives.is_empty() {
        &usages
    } else if is_operator && has("modifiers") {
        "add them up first, as in `modifiers(opts).total`"
    } else if has("pool") {
        "a pool gives numbers as `.count(6)` and `.total`, and a list as `.faces`"
    } else if ["check", "contest", "attempt"].into_iter().any(has) {
        "an attempt takes `.plus(2, \"why\")`; a check gives numbers as `.total` and `.margin`"
    } else if is_operator && has("array") && has("i64") {
        "take one item from the list, such as `[0]` for the first"
    } else if is_operator {
        return mismatch;
    } else {
        "check how many values the function takes, and of what kind"
    };
    mismatch.with_help(help)
}
