//! What a skill's script says that its YAML may leave out.

use std::collections::BTreeSet;
use std::sync::Arc;

use rhai::FnAccess;

use super::errors::position_of;
use super::usage::Argument;
use crate::ruleset::{Accepts, Action, MAIN, Ruleset, Skill, SkillOption, TARGET};
use crate::sandbox::code::{Code, Compiled};
use crate::world::Value;

const MOST_IMPLIED_OPTIONS: usize = 20;

pub(in crate::sandbox) fn complete(ruleset: &mut Ruleset, code: &Code) {
    let mut users = vec![0; code.scripts.len()];
    ruleset.skills.iter().for_each(|skill| users[skill.script.0] += 1);
    let hooks: BTreeSet<_> =
        ruleset.hooks.iter().map(|hook| (hook.script.0, &*hook.function)).collect();
    let options: Vec<_> = code.scripts.iter().map(options_in).collect();
    for skill in ruleset.skills.iter_mut() {
        let compiled = &code.scripts[skill.script.0];
        add_options(skill, &options[skill.script.0]);
        if users[skill.script.0] == 1 {
            let script = skill.script.0;
            add_actions(skill, compiled, |function| hooks.contains(&(script, function)));
        }
        let assumed = skill.actions.get(MAIN).is_some_and(|main| main.path.is_none());
        if assumed && skill.actions.len() > 1 && compiled.arities(MAIN).next().is_none() {
            skill.actions.remove(MAIN);
        }
    }
}

/// Where no actions are declared, each function of `(actor, opts)` that the script does not call
/// itself is one.
fn add_actions<'a>(skill: &mut Skill, compiled: &'a Compiled, is_hook: impl Fn(&'a str) -> bool) {
    let main = skill.actions[0].clone();
    if skill.actions.len() > 1 || main.path.is_some() {
        return;
    }
    let is_called = |name: &str| {
        compiled.usage.calls.iter().any(|call| {
            call.module.is_none()
                && !call.is_method
                && call.arguments.len() == 2
                && call.name == name
        })
    };
    let mut functions: Vec<_> = (compiled.ast.iter_fn_def())
        .filter(|function| {
            function.access == FnAccess::Public && function.params[..] == ["actor", "opts"]
        })
        .filter(|function| {
            function.name != MAIN && !is_called(&function.name) && !is_hook(&function.name)
        })
        .filter(|function| skill.options.get(&function.name).is_none())
        .collect();
    functions.sort_by_key(|function| position_of(function));
    for name in functions.into_iter().map(|function| function.name.as_str()) {
        let action = Action { name: name.into(), function: name.to_owned(), ..main.clone() };
        skill.actions.insert(name, action);
    }
}

/// A script that reads `opts.target` takes `vs`, and each `ask` can be answered on the line.
fn options_in(compiled: &Compiled) -> Vec<Arc<SkillOption>> {
    let usage = &compiled.usage;
    let reads_target =
        (usage.properties.iter()).any(|read| read.variable == "opts" && read.name == TARGET);
    let target = reads_target.then(|| SkillOption::implied(TARGET, Accepts::Character));
    let asked = usage.calls.iter().filter(|call| call.name == "ask").filter_map(|call| {
        let default = match call.arguments.get(1)? {
            Argument::Literal(default, _) => default,
            Argument::Condition => &Value::Boolean(false),
            Argument::Setting(_) | Argument::Other => return None,
        };
        let help = match call.arguments.get(2) {
            Some(Argument::Literal(question, _)) => question.to_string(),
            _ => "The prompt asks, if the line leaves it out.".to_owned(),
        };
        Some(SkillOption { help: Some(help), ..SkillOption::like(call.text()?.0, default)? })
    });
    target.into_iter().chain(asked).take(MOST_IMPLIED_OPTIONS).map(Arc::new).collect()
}

fn add_options(skill: &mut Skill, implied: &[Arc<SkillOption>]) {
    for option in implied {
        let name = &option.name;
        let declared = skill.actions.iter().any(|action| action.options.get(name).is_some());
        if declared || skill.options.get(name).is_some() || skill.actions.get(name).is_some() {
            continue;
        }
        skill.options.insert(name, Arc::clone(option));
        for action in skill.actions.iter_mut() {
            action.options.insert(name, Arc::clone(option));
        }
    }
}
