//! What a skill's script says that its YAML may leave out.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;
use std::sync::Arc;

use rhai::FnAccess;
use rustc_hash::{FxHashMap, FxHashSet};

use super::code::{Code, Unit};

use crate::ruleset::{
    ACTORS, Accepts, Action, Draft, Hook, MAIN, Moment, Named, Ruleset, ScriptId, ScriptKey, Skill,
    SkillOption, TARGET, TARGETS,
};
use crate::script::{
    Call, DataFlow, Function, FunctionId, Operand, Primitive, ScriptType, TypeSet, adjusted_word,
    is_closure, position_of,
};
use crate::spelling::fold;
use crate::world::Value;

const MOST_IMPLIED_OPTIONS: usize = 100;

type Implied = Vec<Arc<SkillOption>>;

pub(crate) fn add_implied(draft: &mut Draft, code: &Code) {
    let ruleset = draft.so_far();
    // A patch gives a skill a script of its own, but what its file is used for stays the same.
    let files: Vec<ScriptKey> = ruleset.scripts.iter().map(|it| it.base.key()).collect();
    let mut users = FxHashMap::<&ScriptKey, usize>::default();
    ruleset.skills.iter().for_each(|skill| *users.entry(&files[skill.script.0]).or_default() += 1);
    let helpers = helpers(ruleset, code, &files);
    for skill in draft.skills_mut() {
        let file = &files[skill.script.0];
        if users[file] == 1 && skill.actions.get(MAIN).is_some_and(|it| it.script == skill.script) {
            add_actions(skill, code, |name| helpers.contains(&(file, name)));
        }
        let assumed = skill.actions.get(MAIN).is_some_and(|main| main.path.is_none());
        let has_main = code.scripts[skill.script.0].defines(MAIN);
        if assumed && skill.actions.len() > 1 && !has_main {
            skill.actions.remove(MAIN);
        }
    }
    let options = options_by_script(draft.so_far(), code);
    let carried_asks = Arc::new(carried_asks(draft.so_far(), &options));
    for skill in draft.skills_mut() {
        add_options(skill, &options);
        skill.actions.iter_mut().for_each(|action| action.carried_asks = Arc::clone(&carried_asks));
    }
}

/// Those that conditions and items can put in the middle of an action.
fn carried_asks(ruleset: &Ruleset, by_script: &[Implied]) -> Named<Arc<SkillOption>> {
    let mut asks: Named<Arc<SkillOption>> = Named::default();
    let carried =
        ruleset.hooks.iter().filter(|hook| hook.carrier.is_some() && hook.moment().is_some());
    for ask in carried.flat_map(|hook| &by_script[hook.script.0]).filter(|it| it.is_decision()) {
        let wanted = match asks.get(&ask.name) {
            Some(known) if discriminant(&known.accepts) == discriminant(&ask.accepts) => {
                known.widened(ask).map(Arc::new)
            }
            Some(_) => Some(Arc::new(SkillOption::implied(&ask.name, Accepts::Answer))),
            None => Some(Arc::clone(ask)),
        };
        wanted.into_iter().for_each(|wanted| asks.insert(&ask.name, wanted));
    }
    asks
}

/// The functions of two parameters that a script or a hook calls, each with its script's file.
fn helpers<'a>(
    ruleset: &Ruleset,
    code: &'a Code,
    files: &'a [ScriptKey],
) -> FxHashSet<(&'a ScriptKey, &'a str)> {
    let flow = DataFlow::of(ruleset, code);
    let hooks = ruleset.hooks.iter().flat_map(|hook| {
        let functions = code.scripts[hook.script.0].usage.named(&hook.function);
        functions.map(|(index, _)| (Unit::Script(hook.script.0), index))
    });
    let called = flow.functions().flat_map(|(id, _)| flow.reaches(id)).chain(hooks);
    let helper = |(unit, index): FunctionId| {
        let (Unit::Script(script), function) = (unit, &code.unit(unit).usage.functions[index])
        else {
            return None;
        };
        (function.parameters.len() == 2).then(|| (&files[script], function.name.as_str()))
    };
    called.filter_map(helper).collect()
}

/// Where no actions are declared, each function of two parameters that nothing calls is one.
fn add_actions(skill: &mut Skill, code: &Code, is_helper: impl Fn(&str) -> bool) {
    let (main, compiled) = (skill.actions[0].clone(), &code.scripts[skill.script.0]);
    if skill.actions.len() > 1 || main.path.is_some() {
        return;
    }
    let mut functions: Vec<_> = (compiled.ast.iter_fn_def())
        .filter(|function| function.access == FnAccess::Public && function.params.len() == 2)
        .filter(|function| {
            function.name != MAIN && !is_closure(function) && !is_helper(&function.name)
        })
        .filter(|function| skill.options.get(&function.name).is_none())
        .collect();
    functions.sort_by_key(|function| position_of(function));
    for name in functions.into_iter().map(|function| function.name.as_str()) {
        let action = Action { name: name.into(), function: name.to_owned(), ..main.clone() };
        skill.actions.insert(name, action);
    }
}

/// A script takes `vs` if it reads the option `target`, and each `ask` can be answered on the line.
/// So too for whatever it calls in a module, and for the asks of a skill that it performs
/// or of a hook that it sets off.
fn options_by_script(ruleset: &Ruleset, code: &Code) -> Vec<Implied> {
    let flow = DataFlow::of(ruleset, code);
    let (mut options, own_hooks) =
        (BTreeMap::<FunctionId, Implied>::new(), Vec::from_iter(ruleset.own_hooks()));
    // Each with whether its own options are passed on.
    let mut callers = BTreeMap::<FunctionId, Vec<(FunctionId, bool)>>::new();
    for (id, function) in flow.functions() {
        let people = people_read(&flow, id, function, TypeSet::has_options);
        let asks = function.calls.iter().filter_map(|call| asked(call, ruleset));
        merge(options.entry(id).or_default(), people.into_iter().chain(asks));
        let performed = function.calls.iter().flat_map(|call| performed(call, ruleset, code));
        let performed =
            performed.chain(function.calls.iter().flat_map(|call| hooked(call, &own_hooks, code)));
        let called = flow.reaches(id).map(|callee| (callee, true));
        let callees = called.chain(performed.map(|callee| (callee, false)));
        callees.for_each(|(callee, shares)| callers.entry(callee).or_default().push((id, shares)));
    }
    let mut pending: BTreeSet<FunctionId> = options.keys().copied().collect();
    while let Some(callee) = pending.pop_first() {
        let own = options[&callee].clone();
        for &(caller, shares) in callers.get(&callee).into_iter().flatten() {
            let passed = own.iter().filter(|option| shares || option.is_decision()).cloned();
            if merge(options.entry(caller).or_default(), passed) {
                pending.insert(caller);
            }
        }
    }
    let mut by_script = vec![Implied::new(); code.scripts.len()];
    for (id, function) in flow.functions() {
        if let Unit::Script(script) = id.0 {
            // A function that is called through a pointer may be handed the options too.
            let may_read = people_read(&flow, id, function, |holds| holds == TypeSet::UNKNOWN);
            merge(&mut by_script[script], may_read.into_iter().chain(options[&id].iter().cloned()));
        }
    }
    by_script
}

/// Which of the options `target`, `targets` and `actors` a function needs.
fn people_read(
    flow: &DataFlow<'_>,
    id: FunctionId,
    function: &Function,
    fits: fn(TypeSet) -> bool,
) -> Implied {
    let reads = |name: &str| {
        function.properties.iter().filter(|read| read.name == name).any(|read| {
            let holds = flow.variable(id, &read.variable);
            fits(holds)
                && (holds.has_options()
                    || name == TARGET && function.parameters.contains(&read.variable))
        })
    };
    let group = |name, help: &str| SkillOption {
        help: Some(help.to_owned()),
        ..SkillOption::implied(name, Accepts::Characters)
    };
    let options = [
        (reads(TARGET) || reads(TARGETS)).then(|| SkillOption::implied(TARGET, Accepts::Character)),
        reads(TARGETS).then(|| group(TARGETS, "Against several at once.")),
        reads(ACTORS).then(|| group(ACTORS, "They all do it together.")),
    ];
    options.into_iter().flatten().map(Arc::new).collect()
}

/// Says whether any was new.
fn merge(known: &mut Implied, more: impl Iterator<Item = Arc<SkillOption>>) -> bool {
    let mut has_grown = false;
    for option in more {
        match known.iter_mut().find(|other| other.name == option.name) {
            Some(other) => {
                if let Some(wider) = other.widened(&option) {
                    (*other, has_grown) = (Arc::new(wider), true);
                }
            }
            None => {
                if known.len() < MOST_IMPLIED_OPTIONS {
                    known.push(option);
                    has_grown = true;
                }
            }
        }
    }
    has_grown
}

fn asked(call: &Call, ruleset: &Ruleset) -> Option<Arc<SkillOption>> {
    let [ScriptType::OptionName, second] = *call.primitive?.signature().parameters else {
        return None;
    };
    let (name, _) = call.text()?;
    let default = match call.arguments.get(1)? {
        _ if second == ScriptType::List => None,
        Operand::Literal(default, _) => Some(default),
        Operand::Condition => Some(&Value::Boolean(false)),
        Operand::Setting(setting) => ruleset.settings.get(setting),
        _ => None,
    };
    let option = default.and_then(|default| SkillOption::like(name, default));
    let option = option.unwrap_or_else(|| match &call.arguments[1] {
        Operand::List(choices) => SkillOption::among(name, choices),
        _ => SkillOption::implied(name, Accepts::Answer),
    });
    let help = match call.arguments.get(2) {
        Some(Operand::Literal(question, _)) => question.to_string(),
        _ => "The prompt asks, if the line leaves it out.".to_owned(),
    };
    Some(Arc::new(SkillOption { help: Some(help), ..option }))
}

/// The function of the action that a call performs, where it names one in quotes.
fn performed(call: &Call, ruleset: &Ruleset, code: &Code) -> Option<FunctionId> {
    let skill = ruleset
        .skills
        .get(call.text().filter(|_| call.primitive == Some(Primitive::Perform))?.0)?;
    let action = match call.arguments.get(1) {
        Some(Operand::Literal(Value::Text(action), _)) => action,
        _ => MAIN,
    };
    let Action { script, function, .. } = skill.actions.get(action)?;
    let mut functions = code.scripts[script.0].usage.named(function);
    let (index, _) = functions.find(|(_, function)| function.parameters.len() == 2)?;
    Some((Unit::Script(script.0), index))
}

/// The functions of the hooks that a call may set off in the middle of an action.
fn hooked(call: &Call, own_hooks: &[&Hook], code: &Code) -> Vec<FunctionId> {
    let Some(primitive @ (Primitive::Dice | Primitive::Adjust)) = call.primitive else {
        return Vec::new();
    };
    let is_set_off = |moment: &Moment| match moment {
        Moment::Adjust(word) => {
            primitive == Primitive::Adjust && adjusted_word(call).is_none_or(|it| it == **word)
        }
        Moment::Roll | Moment::Check => primitive == Primitive::Dice,
    };
    let hooks = own_hooks.iter().filter(|hook| hook.moment().is_some_and(is_set_off));
    let functions = hooks.flat_map(|hook| {
        let namesakes = code.scripts[hook.script.0].usage.named(&hook.function);
        namesakes.map(|(index, _)| (Unit::Script(hook.script.0), index))
    });
    functions.collect()
}

/// An action with a `do` of its own gets that script's options, and no others.
fn add_options(skill: &mut Skill, by_script: &[Implied]) {
    if skill.actions.iter().all(|action| by_script[action.script.0].is_empty()) {
        return;
    }
    let words: Vec<String> = skill.actions.names().map(fold).collect();
    let declared = skill.actions.iter().flat_map(|action| action.options.names());
    let declared: Vec<String> = declared.chain(skill.options.names()).map(fold).collect();
    let free = |script: ScriptId, taken: &[String]| -> Implied {
        let is_free = |name: &String| !words.contains(name) && !taken.contains(name);
        by_script[script.0].iter().filter(|it| is_free(&fold(&it.name))).cloned().collect()
    };
    let shared = free(skill.script, &declared);
    shared.iter().for_each(|option| skill.options.insert(&option.name, Arc::clone(option)));
    for action in skill.actions.iter_mut() {
        let own = (action.script != skill.script)
            .then(|| free(action.script, &Vec::from_iter(action.options.names().map(fold))));
        for option in own.as_ref().unwrap_or(&shared) {
            action.options.insert(&option.name, Arc::clone(option));
        }
    }
}
