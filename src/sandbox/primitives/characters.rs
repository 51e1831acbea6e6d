//! Characters and the game as handles, and one action performing another.

use std::rc::Rc;

use rhai::{Dynamic, Engine, FuncRegistration, Map, NativeCallContext};

use super::properties::PRINTERS;
use crate::problem::Problem;
use crate::ruleset::Accepts;
use crate::sandbox::{
    Act, Handle, Host, ItemHandle, RhaiResult, Run, Site, describe, guard, to_dynamic, to_value,
};
use crate::spelling::title;
use crate::world::{Owner, Value, Values};

/// Rhai falls back on the indexers for any property, which is how a misspelt field gets its
/// suggestion. Each declared field has its own pair too, which is faster, and so has `tag`, which
/// Rhai would answer for any value.
///
/// Setters are marked pure, since they change the world and not the handle. Otherwise Rhai would
/// refuse them on `game` and on any constant.
pub(super) fn register_handles(engine: &mut Engine, host: &Rc<Host>) {
    engine.register_type_with_name::<Handle>("character");
    for printer in PRINTERS {
        engine.register_fn(printer, |handle: Handle| title(&handle.owner.to_string()));
    }
    let declared = host.ruleset.fields.entries().chain(host.ruleset.shared.entries());
    for name in declared.map(|(name, _)| name).chain([&"tag".into()]) {
        let (shared, field) = (Rc::clone(host), name.clone());
        engine.register_get(&**name, move |call: NativeCallContext, who: &mut Handle| {
            get(&shared, &call, who, &field)
        });
        let (shared, field) = (Rc::clone(host), name.clone());
        let setter = move |call: NativeCallContext, who: &mut Handle, value: Dynamic| {
            set(&shared, &call, who, &field, &value)
        };
        FuncRegistration::new_setter(&**name)
            .with_purity(true)
            .register_into_engine(engine, setter);
    }
    let shared = Rc::clone(host);
    engine.register_indexer_get(move |call: NativeCallContext, who: &mut Handle, field: &str| {
        get(&shared, &call, who, field)
    });
    let shared = Rc::clone(host);
    let setter = move |call: NativeCallContext, who: &mut Handle, field: &str, value: Dynamic| {
        set(&shared, &call, who, field, &value)
    };
    FuncRegistration::new_index_setter().with_purity(true).register_into_engine(engine, setter);
}

fn site(context: &NativeCallContext<'_>) -> Site {
    (context.call_source().map(|name| name.as_ptr().addr()), context.call_position())
}

fn get(
    host: &Host,
    call: &NativeCallContext<'_>,
    who: &mut Handle,
    name: &str,
) -> RhaiResult<Dynamic> {
    let (read, value) =
        guard(host, call, |run| match ItemHandle::property_of(run, &who.owner, name)? {
            Some(items) => Ok((to_value(&items)?, items)),
            None => {
                let read = run.numbers().pinned(run.fields().property(&who.owner, name)?);
                Ok((read.clone(), to_dynamic(&read)))
            }
        })?;
    host.update.set(None);
    who.read = Some((site(call), read));
    Ok(value)
}

/// Rhai calls a setter for `=`, for `+=` and the like, and after any method, even `len()`. All but
/// the first have just called the getter from the same place.
fn set(
    host: &Host,
    call: &NativeCallContext<'_>,
    who: &mut Handle,
    name: &str,
    value: &Dynamic,
) -> RhaiResult<()> {
    guard(host, call, |run| {
        let read = who.read.take().filter(|(at, _)| *at == site(call)).map(|(_, read)| read);
        let value = match value.read_lock::<ItemHandle>().filter(|_| read.is_none()) {
            Some(item) => item.assigned_to(run, &who.owner, name)?,
            None => to_value(value)?,
        };
        run.fields().set_property(
            &who.owner,
            name,
            read.map(Into::into),
            host.update.get(),
            value.into(),
        )
    })
}

pub(super) fn perform(
    run: Run<'_>,
    who: Handle,
    skill: &Dynamic,
    action: &str,
    options: Map,
) -> Result<Dynamic, Problem> {
    let act = requested_act(run, &who.owner, skill, action, &options)?;
    Ok(to_dynamic(&Value::Map(run.act(&act)?.into())))
}

/// The act that a call to `perform` asks for.
pub(crate) fn requested_act(
    run: Run<'_>,
    who: &Owner,
    skill: &Dynamic,
    action: &str,
    options: &Map,
) -> Result<Act, Problem> {
    run.calls().forbid_in_formula("perform an action")?;
    let actor =
        who.character().ok_or_else(|| Problem::new("only a character can perform an action"))?;
    let named = match skill.read_lock::<ItemHandle>() {
        Some(item) => item.label_for(run, who)?,
        None if skill.is_string() => skill.to_string(),
        None => {
            return Err(Problem::new(format!(
                "expected a skill's name or an item, but got {}",
                describe(skill)
            )));
        }
    };
    let (skill, ordinal) = run.ruleset().skill_and_copy(&named);
    let mut act = Act {
        ordinal,
        ..Act::new(actor.clone(), run.ruleset().action(skill, action)?, Values::new())
    };
    let (skill, action) = act.parts(run.ruleset());
    for (name, value) in options.iter().filter(|(_, value)| !value.is_unit()) {
        let option = skill.option(action, name)?;
        let value = match (value.read_lock::<ItemHandle>(), &option.accepts) {
            (Some(item), Accepts::Item(_)) => Value::text(&item.label_for(run, who)?),
            _ => to_value(value)?,
        };
        act.given.insert(option.name.clone(), option.admit(value)?);
    }
    Ok(act)
}
