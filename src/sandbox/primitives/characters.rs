//! Characters and the game as handles, and one action performing another.

use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, FuncRegistration, Map, NativeCallContext};

use crate::problem::Problem;
use crate::ruleset::{Form, MAIN, find_character};
use crate::sandbox::act::Act;
use crate::sandbox::binding::{
    Handle, Modifiers, Site, Update, guard, native, to_dynamic, to_value,
};
use crate::sandbox::fields::Dependency;
use crate::sandbox::host::Host;
use crate::sandbox::run::Run;
use crate::spelling::title;
use crate::world::{Name, Owner, Value, Values};

pub(super) fn register(engine: &mut Engine, host: &Rc<Host>) {
    engine.register_type_with_name::<Handle>("character");
    register_fields(engine, host);
    for printer in ["to_string", "to_debug", "print", "debug"] {
        engine.register_fn(printer, |handle: Handle| title(&handle.owner.to_string()));
    }
    native!(engine, host, "characters", |run| {
        run.host.reads.note(|| Dependency::Cast);
        Ok(run.world().names().map(Handle::character).map(Dynamic::from).collect::<Array>())
    });
    native!(engine, host, "character", |run, name: &str| {
        run.host.reads.note(|| Dependency::Owner(Owner::Character(Name::new(name))));
        Ok(Handle::character(find_character(name, &run.world())?))
    });
    native!(engine, host, "group", |run, name: &str| {
        run.host.reads.note(|| Dependency::Cast);
        run.charge(200 * run.world().size() as u64);
        Ok(to_dynamic(&Value::names(run.ruleset().find_group(&run.world(), name)?)))
    });
    native!(engine, host, "turn", |run| {
        Ok(to_dynamic(&run.fields().whose_turn()?.map_or(Value::Nothing, Value::Character)))
    });
    native!(engine, host, "give", |run, handle: Handle, condition: &str, rounds: i64| {
        run.fields().give(&handle.owner, run.ruleset().field(&handle.owner, condition)?, rounds)
    });
    native!(engine, host, "base", |run, handle: Handle, field: &str| {
        Ok(to_dynamic(
            &run.fields().base(&handle.owner, run.ruleset().field(&handle.owner, field)?)?,
        ))
    });
    native!(engine, host, "set_base", |run, handle: Handle, field: &str, value: Dynamic| {
        run.fields().set_base(
            &handle.owner,
            run.ruleset().field(&handle.owner, field)?,
            to_value(&value)?,
        )
    });
    native!(engine, host, "penalties", |run, handle: Handle, field: &str| {
        run.fields()
            .penalties(&handle.owner, run.ruleset().field(&handle.owner, field)?)
            .map(Modifiers)
    });
    native!(engine, host, "unset", |run, handle: Handle, field: &str| {
        run.fields().unset(&handle.owner, run.ruleset().field(&handle.owner, field)?)
    });
    native!(engine, host, "perform", |run, who: Handle, skill: &str| {
        perform(run, who, skill, MAIN, Map::new())
    });
    native!(engine, host, "perform", |run, who: Handle, skill: &str, action: &str| {
        perform(run, who, skill, action, Map::new())
    });
    native!(engine, host, "perform", |run, who: Handle, skill: &str, options: Map| {
        perform(run, who, skill, MAIN, options)
    });
    native!(engine, host, "perform", |run,
                                      who: Handle,
                                      skill: &str,
                                      action: &str,
                                      options: Map| {
        perform(run, who, skill, action, options)
    });
}

/// Rhai falls back on the indexers for any property, which is how a misspelt field gets its
/// suggestion. Each declared field has its own pair too, which is faster, and so has `tag`, which
/// Rhai would answer for any value.
///
/// Setters are marked pure, since they change the world and not the handle. Otherwise Rhai would
/// refuse them on `game` and on any constant.
fn register_fields(engine: &mut Engine, host: &Rc<Host>) {
    let declared = host.ruleset.fields.entries().chain(host.ruleset.shared.entries());
    for name in declared.map(|(name, _)| name).chain([&"tag".into()]) {
        let (shared, field) = (Rc::clone(host), name.clone());
        engine.register_get(&**name, move |context: NativeCallContext, handle: &mut Handle| {
            guard(&shared, &context, |run| get(run, &context, handle, &field))
        });
        let (shared, field) = (Rc::clone(host), name.clone());
        FuncRegistration::new_setter(&**name).with_purity(true).register_into_engine(
            engine,
            move |context: NativeCallContext, handle: &mut Handle, value: Dynamic| {
                guard(&shared, &context, |run| set(run, &context, handle, &field, &value))
            },
        );
    }
    let shared = Rc::clone(host);
    engine.register_indexer_get(
        move |context: NativeCallContext, handle: &mut Handle, field: &str| {
            guard(&shared, &context, |run| get(run, &context, handle, field))
        },
    );
    let shared = Rc::clone(host);
    FuncRegistration::new_index_setter().with_purity(true).register_into_engine(
        engine,
        move |context: NativeCallContext, handle: &mut Handle, field: &str, value: Dynamic| {
            guard(&shared, &context, |run| set(run, &context, handle, field, &value))
        },
    );
}

fn site(context: &NativeCallContext<'_>) -> Site {
    (context.call_source().map(|name| name.as_ptr().addr()), context.call_position())
}

fn get(
    run: Run<'_>,
    context: &NativeCallContext<'_>,
    handle: &mut Handle,
    name: &str,
) -> Result<Dynamic, Problem> {
    let value = run.property(&handle.owner, name)?;
    run.host.update.set(None);
    Ok(to_dynamic(&handle.read.insert((site(context), value)).1))
}

/// Rhai calls a setter for `=`, for `+=` and the like, and after any method, even `len()`. All but
/// the first have just called the getter from the same place.
fn set(
    run: Run<'_>,
    context: &NativeCallContext<'_>,
    handle: &mut Handle,
    name: &str,
    value: &Dynamic,
) -> Result<(), Problem> {
    let read = handle.read.take().filter(|(read_at, _)| *read_at == site(context));
    let read = read.map(|(_, read)| read);
    run.set_property(&handle.owner, name, read, run.host.update.get(), to_value(value)?)
}

fn perform(
    run: Run<'_>,
    who: Handle,
    skill: &str,
    action: &str,
    options: Map,
) -> Result<Dynamic, Problem> {
    let act = run.performance(&who.owner, skill, action, &options)?;
    Ok(to_dynamic(&Value::Map(run.act(&act)?.into())))
}

impl Run<'_> {
    pub fn property(self, owner: &Owner, name: &str) -> Result<Value, Problem> {
        match name {
            "name" => Ok(Value::text(&owner.to_string())),
            _ => {
                let field = self.ruleset().field(owner, name)?;
                let value = self.fields().read(owner, field)?;
                if let Form::Cards(..) = field.form {
                    self.fields().after_looking(owner, field, &value);
                }
                Ok(value)
            }
        }
    }

    /// `read` is what the property gave, where the value was made from that by `update` or a method.
    pub fn set_property(
        self,
        owner: &Owner,
        name: &str,
        read: Option<Value>,
        update: Option<Update>,
        value: Value,
    ) -> Result<(), Problem> {
        let field = || match name {
            "name" => Err(Problem::new("a script cannot rename a character")),
            _ => self.ruleset().field(owner, name),
        };
        let update = update.filter(|_| value.as_number().is_some());
        match (read, value) {
            (Some(read), value) if read == value && update != Some(Update::Other) => Ok(()),
            (Some(Value::Number(read)), Value::Number(sum)) if update == Some(Update::Adding) => {
                self.fields().add(owner, field()?, i128::from(sum) - i128::from(read))
            }
            (Some(read), _) if update.is_none() && read != self.property(owner, name)? => {
                Err(Problem::new(format!("`{name}` was changed while this was changing it"))
                    .with_help("one change would undo the other, so make them one after another"))
            }
            (_, value) => self.fields().assign(owner, field()?, value),
        }
    }

    /// The act that a call to `perform` asks for.
    pub fn performance(
        self,
        who: &Owner,
        skill: &str,
        action: &str,
        options: &Map,
    ) -> Result<Act, Problem> {
        self.host.calls.forbid_in_formula("perform an action")?;
        let actor = who
            .character()
            .ok_or_else(|| Problem::new("only a character can perform an action"))?;
        let (skill, action) = self.ruleset().action(skill, action)?;
        let mut act = Act { actor: actor.clone(), skill, action, given: Values::new() };
        let (skill, action) = act.parts(self.ruleset());
        for (name, value) in options.iter().filter(|(_, value)| !value.is_unit()) {
            let option = skill.option(action, name)?;
            act.given.insert(option.name.clone(), option.admit(to_value(value)?)?);
        }
        Ok(act)
    }
}
