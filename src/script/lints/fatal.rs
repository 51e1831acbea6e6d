//! What makes a ruleset and its scripts unfit to play together.

use rhai::Position;

use super::formulas::{cycles, unknown_names};
use super::hooks::{hook_errors, unadjusted};
use super::mistakes::{silent_mistakes, top_level};
use super::settings::{amended_settings, dice_settings};
use crate::problem::{Place, Problem, nearest};
use crate::ruleset::{MAIN, Ruleset, ScriptFile, ScriptId, Section};
use crate::script::{
    ACTOR, Code, Compiled, GAME, MOST_PROBLEMS, Unit, advice, each_once, is_closure, place_in,
    position_of,
};
use crate::yaml::{Finding, KeyPath};

pub(crate) fn script_errors(ruleset: &Ruleset, code: &Code) -> Vec<Problem> {
    let mut findings = reserved_names(ruleset, code);
    findings.extend(cycles(ruleset, code));
    findings.extend(dice_settings(ruleset, code));
    findings.extend(amended_settings(ruleset, code));
    findings.extend(empty_modules(ruleset, code));
    findings.extend(unadjusted(ruleset, code, true));
    let mut problems = Vec::new();
    missing_functions(ruleset, code, &mut findings, &mut problems);
    let in_code = code.units().flat_map(|(unit, compiled)| {
        let mut mistakes = silent_mistakes(compiled);
        mistakes.extend(match unit {
            Unit::Formula(index) => unknown_names(ruleset, index, compiled),
            Unit::Script(_) | Unit::Typed(_) => top_level(compiled),
        });
        mistakes.into_iter().map(move |(at, problem)| problem.at(place_in(ruleset, unit, at)))
    });
    problems.extend(each_once(in_code.chain(hook_errors(ruleset, code))));
    problems.extend(ruleset.layers.problems(findings));
    problems
}

/// The name in a function's definition.
pub(crate) fn definition(ruleset: &Ruleset, script: usize, file: &Compiled, name: &str) -> Place {
    let function = file.ast.iter_fn_def().find(|function| function.name == name);
    let position = function.map_or(Position::NONE, |it| position_of(it));
    let brace = place_in(ruleset, Unit::Script(script), position);
    // The lines under a `do` have no heading.
    let before = if position == Position::START { 0 } else { brace.span.start };
    match brace.source.text[..before].rfind(&format!("fn {name}")) {
        Some(start) => Place::token(&brace.source, start + "fn ".len()),
        None => brace,
    }
}

/// Names that scripts could not write after a dot, or that would hide something of the host's.
fn reserved_names(ruleset: &Ruleset, code: &Code) -> Vec<Finding> {
    let fields = ruleset.fields.iter().chain(ruleset.shared.iter());
    let fields = fields.map(|field| (&*field.name, field.path.clone(), &["name", ACTOR, GAME][..]));
    let stats = ruleset.item_kinds().flat_map(|(_, kind)| {
        kind.stats.iter().chain(kind.items.iter().flat_map(|item| &item.own_stats))
    });
    let fields = fields.chain(stats.map(|stat| (&*stat.name, stat.path.clone(), &["name"][..])));
    let actions = ruleset.skills.iter().flat_map(|skill| skill.actions.iter());
    let options = actions.flat_map(|action| action.options.iter());
    let options = options.filter_map(|option| Some((&*option.name, option.path.clone()?, &[][..])));
    let modules = ruleset.modules.names();
    let modules = modules.map(|name| (name, Section::Modules.entry(name), &["global"][..]));
    let mut checked = rustc_hash::FxHashSet::default();
    let fault = |(name, path, taken): (&str, KeyPath, &[&str])| {
        let reason = if taken.contains(&name) {
            "houserule uses that name itself"
        } else if !checked.insert(name.to_owned())
            || code.parser.compile(&format!("let {name} = 0;")).is_ok()
        {
            return None;
        } else if name.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '_') {
            "it is a word that scripts reserve"
        } else {
            "a name starts with a letter, and has only letters, digits and `_`"
        };
        let problem = Problem::new(format!("scripts could not use the name `{name}`: {reason}"));
        Some(Finding::key(path, problem.with_help("choose another name")))
    };
    fields.chain(options).chain(modules).filter_map(fault).collect()
}

fn missing_functions(
    ruleset: &Ruleset,
    code: &Code,
    findings: &mut Vec<Finding>,
    problems: &mut Vec<Problem>,
) {
    let mut need = |ScriptId(script), name: &str, arities: &[usize], form: &str, path: KeyPath| {
        let compiled = &code.scripts[script];
        if compiled.broken
            || findings.len() > Finding::ENOUGH
            || arities.iter().any(|arity| compiled.usage.defines(name, *arity))
        {
            return;
        }
        if compiled.defines(name) {
            let problem = advice(
                format!("`{name}` has the wrong parameters"),
                format!("write `fn {name}{form}`"),
            );
            let shown = (problems.len() < MOST_PROBLEMS)
                .then(|| definition(ruleset, script, compiled, name));
            return problems.extend(shown.map(|place| problem.at(place)));
        }
        let defined = compiled.ast.iter_fn_def().filter(|function| !is_closure(function));
        let ScriptFile { source, inline, .. } = &ruleset.scripts[script].base;
        let help = match nearest(name, defined.map(|function| function.name.as_str())) {
            Some(near) => format!("the script has `{near}`; rename it, or add `function: {near}`"),
            None if code.parser.compile(&format!("fn {name}() {{}}")).is_err() => {
                format!(
                    "a script can have no function called `{name}`, so name another with `function:`"
                )
            }
            None if inline.is_some() && name != MAIN => {
                "a skill's `do` replaces its whole script; to write one action, put `do` under that"
                    .to_owned()
            }
            None => format!("add `fn {name}{form} {{ ... }}` to the script"),
        };
        let file = inline.as_ref().map_or(source.name().to_owned(), |it| format!("`{}`", it.path));
        findings.push(Finding::key(path, advice(format!("{file} has no function `{name}`"), help)));
    };
    for skill in ruleset.skills.iter() {
        for action in skill.actions.iter() {
            let path = action.path.clone().unwrap_or_else(|| skill.path.key("script"));
            need(action.script, &action.function, &[2], "(actor, opts)", path);
        }
    }
    for hook in ruleset.hooks.iter() {
        need(hook.script, &hook.function, &[0, 1, 2, 3], "(actor, event)", hook.path.clone());
    }
}

/// An editor may empty a file just before it writes it, and that must not pass for a good save.
fn empty_modules<'a>(ruleset: &'a Ruleset, code: &'a Code) -> impl Iterator<Item = Finding> + 'a {
    ruleset.modules.entries().filter_map(|(name, script)| {
        let Compiled { ast, broken, usage, .. } = &code.scripts[script.0];
        (!broken && !usage.has_functions() && ast.statements().is_empty()).then(|| {
            let file = ruleset.scripts[script.0].base.source.name();
            let message = format!("{file} has no function or constant in it");
            let problem = advice(message, "add one, or remove the module");
            Finding::value(Section::Modules.entry(name), problem)
        })
    })
}
