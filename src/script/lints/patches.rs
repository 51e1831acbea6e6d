//! A patch's functions that were surely meant to replace one, and do nothing at all.

use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::ScriptFuncDef;

use crate::problem::{Problem, nearest};
use crate::ruleset::Ruleset;
use crate::script::{Code, DataFlow, Unit, named_functions, place_in, position_of};

pub(super) fn idle_patches(ruleset: &Ruleset, code: &Code, flow: &DataFlow<'_>) -> Vec<Problem> {
    let (mut problems, mut reached) = (Vec::new(), None);
    for (index, compiled) in code.scripts.iter().enumerate() {
        let is_added =
            |name: &str| compiled.changes.iter().any(|it| it.added.iter().any(|own| own == name));
        let is_hook =
            |name: &str| ruleset.hooks.iter().any(|it| it.script.0 == index && it.function == name);
        let skills = || ruleset.skills.iter().filter(|skill| skill.script.0 == index);
        let declared =
            skills().flat_map(|skill| skill.actions.iter()).filter(|it| it.path.is_some());
        let declared: Vec<&str> = declared.map(|action| action.function.as_str()).collect();
        let (script, unit) = (&ruleset.scripts[index], Unit::Script(index));
        let is_own = |it: &&Rc<ScriptFuncDef>| position_of(it).line() > Some(script.base.lines());
        for function in named_functions(&compiled.ast).filter(|it| is_added(&it.name) && is_own(it))
        {
            let (name, count) = (function.name.as_str(), function.params.len());
            let reached: &BTreeSet<_> = reached.get_or_insert_with(|| {
                flow.functions().flat_map(|(id, _)| flow.reaches(id)).collect()
            });
            let mut own = compiled.usage.named(name).filter(|(_, it)| it.parameters.len() == count);
            if own.any(|(at, _)| reached.contains(&(unit, at)))
                || is_hook(name)
                || declared.contains(&name)
            {
                continue;
            }
            let others: Vec<_> =
                named_functions(&compiled.ast).filter(|it| !Rc::ptr_eq(it, function)).collect();
            let near = nearest(name, others.iter().map(|it| it.name.as_str()));
            let help = match others.iter().find(|it| Some(it.name.as_str()) == near) {
                Some(it) => format!("did you mean `fn {}({})`?", it.name, it.params.join(", ")),
                // It is a new action.
                None if count == 2 && skills().any(|it| it.actions.get(name).is_some()) => continue,
                None => "a patch replaces a function with the same name and as many parameters"
                    .to_owned(),
            };
            let problem = Problem::new(format!("`{name}` replaces nothing, and nothing calls it"));
            let place = place_in(ruleset, unit, position_of(function));
            problems.push(problem.with_help(help).at(place));
        }
    }
    problems
}
