//! Builds the engine. Each setting closes a way in which Rhai would hang, leak or mislead.

use std::rc::Rc;

use rhai::module_resolvers::DummyModuleResolver;
use rhai::packages::{
    BasicArrayPackage, BasicMapPackage, BasicMathPackage, CorePackage, LogicPackage,
    MoreStringPackage, Package,
};
use rhai::{
    Array, Dynamic, Engine, EvalContext, FnPtr, ImmutableString, Map, Module, NativeCallContext,
    OptimizationLevel, Scope,
};

use super::budget::too_much_memory;
use super::code::Unit;
use super::convert::{Handle, to_dynamic, to_value};
use super::host::{Host, RhaiResult};
use super::run::{Run, Stage};
use super::{explain, inspect, operators, primitives};
use crate::problem::{Place, Problem};
use crate::world::{Owner, World};

pub(super) const GAME: &str = "game";
const DEEPEST_CALLS: usize = 64;
pub(super) const LONGEST_TEXT: usize = 64 << 10;
const LONGEST_LIST: usize = 10_000;

/// An engine that can only compile.
pub(super) fn parser() -> Engine {
    let mut engine = Engine::new_raw();
    // The optimiser folds constants that double in size, and can roll dice while compiling.
    engine.set_optimization_level(OptimizationLevel::None);
    // The defaults differ between debug and release, and refuse a long `else if`.
    engine.set_max_expr_depths(256, 256);
    engine.set_max_call_levels(DEEPEST_CALLS + 4);
    engine.set_max_string_size(LONGEST_TEXT);
    engine.set_max_array_size(LONGEST_LIST);
    engine.set_max_map_size(LONGEST_LIST);
    engine.set_max_variables(1_000);
    engine.set_max_functions(2_000);
    // `try` would swallow refusals and misspelt fields.
    engine.disable_symbol("try");
    // These would reach files, and code that no check has seen.
    engine.disable_symbol("import");
    engine.disable_symbol("eval");
    engine.set_module_resolver(DummyModuleResolver);
    engine
}

pub(super) fn build(host: &Rc<Host>) -> Engine {
    let mut engine = parser();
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
    // A misspelt key would read as `()`.
    engine.set_fail_on_invalid_map_property(true);
    // Fast operators would skip the overloads that make division round down.
    engine.set_fast_operators(false);
    operators::register(&mut engine, host);
    primitives::register(&mut engine, host);
    tame_library(&mut engine, host);

    let shared = Rc::clone(host);
    engine.on_progress(move |_| shared.progress().then_some(Dynamic::UNIT));
    let shared = Rc::clone(host);
    #[allow(deprecated, reason = "Rhai marks this as volatile, not as on its way out")]
    engine.on_var(move |name, index, context| variable(&shared, name, index, &context));
    engine
}

/// Supplies `game` and the file's constants, which Rhai hides from functions.
fn variable(
    host: &Host,
    name: &str,
    index: usize,
    context: &EvalContext<'_, '_, '_, '_, '_, '_>,
) -> RhaiResult<Option<Dynamic>> {
    host.proceed()?;
    // Rhai's own limit is just behind this one, and would lose the line.
    if context.call_level() > DEEPEST_CALLS {
        return Err(host.stop(explain::endless_calls()));
    }
    if index > 0 && !host.has_closures.get() {
        return Ok(None);
    }
    if let Some(value) = context.scope().get(name) {
        // Rhai locks a variable that a closure captures, so `actor.foes.filter(|foe| foe != actor)`
        // would fail. A handle that is never reassigned can be copied instead.
        if !value.is_shared() && value.is::<Handle>() && !host.assigned.borrow().contains(name) {
            return Ok(Some(value.clone()));
        }
        if value.is_shared()
            && let Some(inner) = value.read_lock::<Dynamic>()
        {
            let address = std::ptr::from_ref::<Dynamic>(&inner).addr();
            host.state.borrow_mut().captured.insert(address, value.clone());
        }
        return Ok(None);
    }
    if name == GAME {
        return Ok(Some(Dynamic::from(Handle(Owner::Game))));
    }
    let Some(Unit::Script(script)) = context.source().and_then(Unit::named) else {
        return Ok(None);
    };
    let constants = host.code.scripts[script].constants.get();
    Ok(constants.and_then(|constants| constants.get(name).cloned()))
}

/// Replaces the standard functions that escape the budget or hide an error.
fn tame_library(engine: &mut Engine, host: &Rc<Host>) {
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

    // Rhai checks the size of these results only once it has built them.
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

/// Works out each script's constants, and registers the modules.
pub(super) fn link(engine: &mut Engine, host: &Host, problems: &mut Vec<Problem>) {
    let linked = host.run(engine, &World::default(), &Stage::default(), |run| {
        let mut modules = Vec::new();
        for index in 0..host.code.scripts.len() {
            let whole = || Place::token(&host.ruleset.scripts[index], 0);
            constants(run, index).map_err(|problem| problem.or_at(whole))?;
        }
        for (name, script) in host.ruleset.modules.entries() {
            modules.push((name, module(run, script.0)?));
        }
        Ok(modules)
    });
    match linked {
        Ok((modules, _)) => {
            for (name, module) in modules {
                engine.register_static_module(&**name, module.into());
            }
        }
        Err(problem) => problems.push(problem),
    }
}

fn constants(run: Run<'_>, index: usize) -> Result<(), Problem> {
    let compiled = &run.host.code.scripts[index];
    let mut scope = Scope::new();
    if inspect::top_level(compiled).is_empty() {
        let result = run.engine.run_ast_with_scope(&mut scope, &compiled.ast);
        run.finish(Unit::Script(index), result)?;
    }
    let plain = |(name, _, value): (&str, bool, Dynamic)| {
        Ok((name.to_owned(), to_dynamic(&to_value(&value)?)))
    };
    let constants = scope.iter().map(plain).collect::<Result<_, Problem>>()?;
    compiled.constants.get_or_init(|| constants);
    Ok(())
}

fn module(run: Run<'_>, index: usize) -> Result<Module, Problem> {
    let compiled = &run.host.code.scripts[index];
    if !inspect::top_level(compiled).is_empty() {
        return Ok(Module::new());
    }
    let module = Module::eval_ast_as_new(Scope::new(), &compiled.ast, run.engine);
    let mut module = run.finish(Unit::Script(index), module)?;
    for (name, value) in compiled.constants.get().into_iter().flatten() {
        module.set_var(name, value.clone());
    }
    module.build_index();
    Ok(module)
}
