//! Rhai's standard functions, less those that escape the budget or hide an error.

use super::budget::too_much_memory;
use super::engine::{LONGEST_LIST, LONGEST_TEXT};
use super::host::{Host, RhaiResult};
use crate::problem::Problem;
use rhai::packages::{
    BasicArrayPackage, BasicMapPackage, BasicMathPackage, CorePackage, LogicPackage,
    MoreStringPackage, Package,
};
use rhai::{Array, Dynamic, Engine, FnPtr, ImmutableString, Map, Module, NativeCallContext};
use std::rc::Rc;

pub(super) fn register(engine: &mut Engine, host: &Rc<Host>) {
    let mut library = Module::new();
    CorePackage::init(&mut library);
    LogicPackage::init(&mut library);
    BasicMathPackage::init(&mut library);
    BasicArrayPackage::init(&mut library);
    BasicMapPackage::init(&mut library);
    MoreStringPackage::init(&mut library);
    // Left lazy, the library would be searched from end to end on every call.
    library.register_lazy_functions().build_index();
    engine.register_global_module(library.into());
    remove_functions(engine, host);
    bound_functions(engine, host);
}

fn remove_functions(engine: &mut Engine, host: &Rc<Host>) {
    let absent = |name: &'static str, help: &'static str| {
        let host = Rc::clone(host);
        move |context: &NativeCallContext| -> RhaiResult<()> {
            let problem = Problem::new(format!("scripts cannot use `{name}`")).with_help(help);
            host.guard(context, |_| Err(problem))
        }
    };
    let fail = absent("sleep", "a rule has no clock");
    engine.register_fn("sleep", move |context: NativeCallContext, _: i64| fail(&context));
    // `exit` would end a run as a success from any depth.
    let fail = absent("exit", "use `return`, or `refuse(\"why\")`");
    engine.register_fn("exit", move |context: NativeCallContext| fail(&context));
    let fail = absent("exit", "use `return`, or `refuse(\"why\")`");
    engine.register_fn("exit", move |context: NativeCallContext, _: Dynamic| fail(&context));
    // These two do unbounded work in one call.
    let fail = absent("to_json", "return the map, and run with `--json`");
    engine.register_fn("to_json", move |context: NativeCallContext, _: Map| fail(&context));
    let fail = absent("parse_json", "keep data under `settings` or `tables`");
    engine.register_fn("parse_json", move |context: NativeCallContext, _: &str| fail(&context));
    // Rhai's own drops any error in the callback.
    let fail = absent("dedup` with a function, only `dedup()", "use `filter`");
    engine
        .register_fn("dedup", move |context: NativeCallContext, _: Array, _: FnPtr| fail(&context));
}

/// Rhai checks the size of these results only once it has built them.
fn bound_functions(engine: &mut Engine, host: &Rc<Host>) {
    let shared = Rc::clone(host);
    engine.register_fn(
        "replace",
        move |context: NativeCallContext, text: &mut ImmutableString, old: &str, new: &str| {
            shared.guard(&context, |_| replace(text, old, new))
        },
    );
    let shared = Rc::clone(host);
    engine.register_fn(
        "replace",
        move |context: NativeCallContext, text: &mut ImmutableString, old: char, new: &str| {
            shared.guard(&context, |_| replace(text, &old.to_string(), new))
        },
    );
    let shared = Rc::clone(host);
    engine.register_fn(
        "pad",
        move |context: NativeCallContext, items: &mut Array, length: i64, item: Dynamic| {
            shared.guard(&context, |run| {
                while (items.len() as i64) < length.min(LONGEST_LIST as i64 + 1) {
                    run.tick()?;
                    items.push(item.clone());
                }
                Ok(())
            })
        },
    );
}

fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Result<(), Problem> {
    if text.matches(old).count().saturating_mul(new.len()) > LONGEST_TEXT {
        return Err(too_much_memory());
    }
    *text = text.replace(old, new).into();
    Ok(())
}
