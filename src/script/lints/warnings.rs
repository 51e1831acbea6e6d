//! Lines that will fail if they are ever reached. The rest of the ruleset can still be played.

use std::collections::BTreeSet;

use rhai::{Engine, FnAccess};

use super::arguments::quoted_argument;
use super::cards::card_warnings;
use super::fields::{FieldChecker, assignments_under_penalties};
use super::hooks::hook_warnings;
use super::items::{ItemChecker, RunningItems, no_running_item};
use super::patches::idle_patches;
use super::shadowing::patch_captures;
use super::withdrawn::withdrawn;
use crate::problem::{Problem, nearest, unknown};
use crate::ruleset::Ruleset;
use crate::script::ITEM;
use crate::script::{
    Call, Code, Compiled, DataFlow, FailureContext, FreeVariable, GAME, Mistake, Primitive,
    ScriptType, Unit, advice, each_once, named_functions, no_module, no_variable, place_in,
    wrong_argument_count,
};

/// Functions that are part of Rhai's syntax, and so are in no module.
const KEYWORDS: [&str; 9] =
    ["print", "debug", "type_of", "Fn", "call", "curry", "is_shared", "is_def_var", "is_def_fn"];

pub(crate) fn warnings(engine: &Engine, ruleset: &Ruleset, code: &Code) -> Vec<Problem> {
    let (library, flow) = (library(engine), DataFlow::of(ruleset, code));
    let mut users = vec![Vec::new(); code.scripts.len()];
    for action in ruleset.skills.iter().flat_map(|skill| skill.actions.iter()) {
        users[action.script.0].push(action);
    }
    let running = RunningItems::of(ruleset);
    let found = code.units().flat_map(|(unit, compiled)| {
        let is_script = matches!(unit, Unit::Script(_));
        let actions = if let Unit::Script(index) = unit { &users[index][..] } else { &[] };
        let checker = NameChecker { ruleset, code, compiled, library: &library };
        let usage = &compiled.usage;
        let calls = usage.calls().filter_map(move |call| checker.call(call));
        let free = usage.free.iter().filter(move |variable| is_script || variable.module.is_some());
        let running = &running;
        let has_item = move || running.in_unit(unit).is_some();
        let free = free.filter(move |it| it.name != ITEM || it.module.is_some() || !has_item());
        let variables = free.filter_map(move |variable| checker.variable(unit, variable));
        let items = ItemChecker { ruleset, flow: &flow, running, unit, actions };
        let fields = FieldChecker { ruleset, flow: &flow, unit, usage, actions };
        let warnings = calls.chain(variables).chain(fields.warnings()).chain(items.warnings(code));
        let captures = match unit {
            Unit::Script(at) => {
                patch_captures(&ruleset.scripts[at], compiled, |it| library.contains(it))
            }
            _ => Vec::new(),
        };
        let warnings = warnings.chain(card_warnings(ruleset, compiled)).chain(captures);
        warnings.map(move |(position, problem)| problem.at(place_in(ruleset, unit, position)))
    });
    each_once(found.chain(idle_patches(ruleset, code, &flow)).chain(hook_warnings(ruleset, code)))
}

/// Lines that work, and may not do what was meant. Only `lint` tells of them.
pub(crate) fn cautions(ruleset: &Ruleset, code: &Code) -> Vec<Problem> {
    let flow = DataFlow::of(ruleset, code);
    each_once(flow.functions().flat_map(|(id, function)| {
        let found = assignments_under_penalties(ruleset, &flow, id, function).into_iter();
        found.map(move |(position, problem)| problem.at(place_in(ruleset, id.0, position)))
    }))
}

fn library(engine: &Engine) -> BTreeSet<String> {
    let name = |function: rhai::FuncInfo<'_>| {
        let name = &function.metadata.name;
        (function.namespace.is_empty() && !name.contains('$') && !name.starts_with("__"))
            .then(|| name.to_string())
    };
    let names = engine.collect_fn_metadata(None, name, true);
    names.into_iter().chain(KEYWORDS.map(str::to_owned)).collect()
}

/// For where there is no engine yet to ask.
pub(crate) fn is_built_in(name: &str) -> bool {
    thread_local!(static NAMES: BTreeSet<String> = library(&Engine::new()));
    let is_rhais = || NAMES.with(|it| it.contains(name)) && withdrawn(name).is_none();
    Primitive::named(name).is_some() || is_rhais()
}

fn own_functions(compiled: &Compiled) -> impl Iterator<Item = &str> {
    let named = named_functions(&compiled.ast);
    let names: BTreeSet<&str> = named.map(|function| function.name.as_str()).collect();
    names.into_iter()
}

/// The problem with calling `name` from `unit`, if nothing at all has that name.
pub(crate) fn missing_function(at: &FailureContext<'_>, unit: Unit, name: &str) -> Option<Problem> {
    let (FailureContext { ruleset, code, engine, .. }, blank) = (at, Compiled::default());
    let compiled = if let Unit::Script(index) = unit { &code.scripts[index] } else { &blank };
    let checker = NameChecker { ruleset, code, compiled, library: &library(engine) };
    match name.split_once("::") {
        Some((module, name)) => checker.in_module(module, name, None),
        None => checker.unknown_function(name),
    }
}

#[derive(Clone, Copy)]
struct NameChecker<'a> {
    ruleset: &'a Ruleset,
    code: &'a Code,
    compiled: &'a Compiled,
    library: &'a BTreeSet<String>,
}

impl<'a> NameChecker<'a> {
    fn module(self, name: &str) -> Result<&'a Compiled, Problem> {
        let script = self.code.module(name).ok_or_else(|| no_module(self.ruleset, name))?;
        Ok(&self.code.scripts[script])
    }

    fn call(self, call: &Call) -> Option<Mistake> {
        let (name, count) = (call.name.as_str(), call.arguments.len());
        let problem = match &call.module {
            Some(module) => self.in_module(module, name, Some(count)),
            None if !self.compiled.defines(name)
                && let Some(problem) = withdrawn(name) =>
            {
                Some(problem)
            }
            None if name.contains('$') => None,
            None if self.library.contains(name) => {
                return quoted_argument(self.ruleset, &self.compiled.usage, call);
            }
            // A map can hold a function under any key.
            None if call.is_method && self.compiled.usage.words.contains(name) => None,
            None => self.unknown_function(name).or_else(|| wrong_count(self.compiled, name, count)),
        };
        Some((call.position, problem?))
    }

    fn unknown_function(self, name: &str) -> Option<Problem> {
        if self.library.contains(name) || self.compiled.defines(name) {
            return None;
        }
        let mut modules = self.ruleset.modules.entries();
        let home = modules.find(|(_, script)| self.code.scripts[script.0].defines(name));
        let known = own_functions(self.compiled).chain(self.library.iter().map(String::as_str));
        let help = match (home, nearest(name, known)) {
            (Some((module, script)), _) if self.code.scripts[script.0].usage.uses_this => format!(
                "a module's function has no `this`: give it a parameter, and call `{module}::{name}(actor, ...)`"
            ),
            (Some((module, _)), _) => format!("did you mean `{module}::{name}`?"),
            (None, _)
                if [ScriptType::Check, ScriptType::Contest]
                    .iter()
                    .any(|it| it.properties().contains(&name)) =>
            {
                format!("write `.{name}`, with no brackets")
            }
            (None, Some(near)) => format!("did you mean `{near}`?"),
            (None, None) => "`help scripts` lists the built-in ones".to_owned(),
        };
        Some(advice(format!("there is no function `{name}`"), help))
    }

    fn in_module(self, module: &str, name: &str, count: Option<usize>) -> Option<Problem> {
        let compiled = match self.module(module) {
            Ok(compiled) => Some(compiled).filter(|compiled| !compiled.broken)?,
            Err(problem) => return Some(problem),
        };
        let mut functions = compiled.ast.iter_fn_def();
        if !functions.any(|function| function.name == name && function.access == FnAccess::Public) {
            let message = format!("the module `{module}` has no function `{name}` to call");
            let others = own_functions(compiled).filter(|other| *other != name);
            return Some(unknown(message, name, others));
        }
        wrong_count(compiled, name, count?)
    }

    fn variable(self, unit: Unit, variable: &FreeVariable) -> Option<Mistake> {
        let name = variable.name.as_str();
        let has = |compiled: &Compiled| compiled.broken || compiled.usage.constants.contains(name);
        let problem = match variable.module.as_deref() {
            Some("global") | None if has(self.compiled) => return None,
            None if name == GAME || self.compiled.defines(name) => return None,
            None if name == ITEM && !self.ruleset.items.is_empty() => no_running_item(),
            Some("global") | None => no_variable(self.ruleset, name, unit, &self.compiled.usage),
            Some(module) => match self.module(module) {
                Ok(compiled) if has(compiled) => return None,
                Ok(compiled) if compiled.defines(name) => advice(
                    "a module's function cannot be handed on by name",
                    format!("write `|x| {module}::{name}(x)`"),
                ),
                Ok(_) => Problem::new(format!("the module `{module}` has no constant `{name}`")),
                Err(problem) => problem,
            },
        };
        Some((variable.position, problem))
    }
}

fn wrong_count(compiled: &Compiled, name: &str, count: usize) -> Option<Problem> {
    if compiled.usage.defines(name, count) {
        return None;
    }
    let function = compiled.ast.iter_fn_def().find(|function| function.name == name)?;
    Some(wrong_argument_count(name, count, function))
}
