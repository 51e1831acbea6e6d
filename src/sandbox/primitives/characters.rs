//! Characters and the game as handles, and one action performing another.

use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, FuncRegistration, Map, NativeCallContext};

use super::modifiers::Modifiers;
use super::primitive;
use crate::problem::Problem;
use crate::ruleset::{MAIN, find_character, title};
use crate::sandbox::convert::{Handle, to_dynamic, to_value};
use crate::sandbox::host::Host;
use crate::sandbox::{Act, Run};
use crate::world::{Owner, Value, Values};

pub(super) fn register(engine: &mut Engine, host: &Rc<Host>) {
    engine.register_type_with_name::<Handle>("character");
    register_fields(engine, host);
    for printer in ["to_string", "to_debug", "print", "debug"] {
        engine.register_fn(printer, |handle: Handle| title(&handle.0.to_string()));
    }
    primitive!(engine, host, "characters", |run| {
        let handle = |name| Dynamic::from(Handle(Owner::Character(name)));
        Ok(run.world().names().cloned().map(handle).collect::<Array>())
    });
    primitive!(engine, host, "character", |run, name: &str| {
        Ok(Handle(Owner::Character(find_character(name, &run.world())?.clone())))
    });
    primitive!(engine, host, "penalties", |run, handle: Handle, field: &str| {
        run.penalties(&handle.0, run.ruleset().field(&handle.0, field)?).map(Modifiers)
    });
    primitive!(engine, host, "unset", |run, handle: Handle, field: &str| {
        run.forbid_in_formula("change a field")?;
        run.unset(&handle.0, run.ruleset().field(&handle.0, field)?)
    });
    primitive!(engine, host, "perform", |run, who: Handle, skill: &str| {
        perform(run, who, skill, MAIN, Map::new())
    });
    primitive!(engine, host, "perform", |run, who: Handle, skill: &str, action: &str| {
        perform(run, who, skill, action, Map::new())
    });
    primitive!(engine, host, "perform", |run, who: Handle, skill: &str, options: Map| {
        perform(run, who, skill, MAIN, options)
    });
    primitive!(engine, host, "perform", |run,
                                         who: Handle,
                                         skill: &str,
                                         action: &str,
                                         options: Map| {
        perform(run, who, skill, action, options)
    });
}

/// Rhai falls back on the indexers for any property, which is how a misspelt field gets its
/// suggestion. Each declared field has its own pair too: it is faster, and beats Rhai's `tag`.
///
/// Setters are marked pure, since they change the world and not the handle. Otherwise Rhai would
/// refuse them on `game` and on any constant.
fn register_fields(engine: &mut Engine, host: &Rc<Host>) {
    for (name, _) in host.ruleset.fields.entries().chain(host.ruleset.shared.entries()) {
        let (shared, field) = (Rc::clone(host), name.clone());
        engine.register_get(&**name, move |context: NativeCallContext, handle: &mut Handle| {
            shared.guard(&context, |run| get(run, handle, &field))
        });
        let (shared, field) = (Rc::clone(host), name.clone());
        FuncRegistration::new_setter(&**name).with_purity(true).register_into_engine(
            engine,
            move |context: NativeCallContext, handle: &mut Handle, value: Dynamic| {
                shared.guard(&context, |run| set(run, handle, &field, &value))
            },
        );
    }
    let shared = Rc::clone(host);
    engine.register_indexer_get(
        move |context: NativeCallContext, handle: &mut Handle, field: &str| {
            shared.guard(&context, |run| get(run, handle, field))
        },
    );
    let shared = Rc::clone(host);
    FuncRegistration::new_index_setter().with_purity(true).register_into_engine(
        engine,
        move |context: NativeCallContext, handle: &mut Handle, field: &str, value: Dynamic| {
            shared.guard(&context, |run| set(run, handle, field, &value))
        },
    );
}

fn get(run: Run<'_>, Handle(owner): &Handle, name: &str) -> Result<Dynamic, Problem> {
    if name == "name" {
        return Ok(owner.to_string().into());
    }
    Ok(to_dynamic(&run.read_for_script(owner, run.ruleset().field(owner, name)?)?))
}

fn set(run: Run<'_>, Handle(owner): &Handle, name: &str, value: &Dynamic) -> Result<(), Problem> {
    let value = to_value(value)?;
    match name {
        "name" if value == Value::text(&owner.to_string()) => Ok(()),
        "name" => Err(Problem::new("a script cannot rename a character")),
        _ => run.write(owner, run.ruleset().field(owner, name)?, value),
    }
}

fn perform(
    run: Run<'_>,
    who: Handle,
    skill: &str,
    action: &str,
    options: Map,
) -> Result<Dynamic, Problem> {
    run.forbid_in_formula("perform an action")?;
    let actor =
        who.0.character().ok_or_else(|| Problem::new("only a character can perform an action"))?;
    let (skill, action) = run.ruleset().action(skill, action)?;
    let mut act = Act { actor: actor.clone(), skill, action, given: Values::new() };
    let (skill, action) = act.parts(run.ruleset());
    for (name, value) in options.iter().filter(|(_, value)| !value.is_unit()) {
        let option = skill.option(action, name)?;
        act.given.insert(option.name.clone(), option.admit(to_value(value)?)?);
    }
    Ok(to_dynamic(&Value::Map(run.act(&act)?.into())))
}
