//! Readies compiled scripts to run: their constants, and the modules.

use rhai::{Dynamic, Engine, Module, Scope};

use super::convert::{to_dynamic, to_value};
use crate::problem::{Place, Problem};
use crate::sandbox::{Host, Run, Stage};
use crate::script::{Unit, top_level};
use crate::world::{Value, World};

/// Works out each script's constants, and registers the modules.
pub(crate) fn link(engine: &mut Engine, host: &Host, problems: &mut Vec<Problem>) {
    let linked = Run { engine, host }.once(&World::default(), &Stage::default(), |run| {
        let mut modules = Vec::new();
        for index in 0..host.store.code.scripts.len() {
            let whole = || Place::token(&host.ruleset.scripts[index].top().source, 0);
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
    let compiled = &run.code().scripts[index];
    let mut scope = Scope::new();
    if top_level(compiled).is_empty() {
        let result = run.engine.run_ast_with_scope(&mut scope, &compiled.runnable);
        run.finish(Unit::Script(index), result)?;
    }
    let plain = |(name, _, value): (&str, bool, Dynamic)| {
        let value = to_value(&value)?;
        // Another file reads `module::NAME` unseen, and gets its text with no copying.
        if let Value::Text(text) = &value {
            run.host.budget.note_unnamed(text.len(), false);
        }
        Ok((name.to_owned(), to_dynamic(&value)))
    };
    let constants = scope.iter().map(plain).collect::<Result<_, Problem>>()?;
    run.host.store.constants[index].get_or_init(|| constants);
    Ok(())
}

fn module(run: Run<'_>, index: usize) -> Result<Module, Problem> {
    let compiled = &run.code().scripts[index];
    if !top_level(compiled).is_empty() {
        return Ok(Module::new());
    }
    let module = Module::eval_ast_as_new(Scope::new(), &compiled.runnable, run.engine);
    let mut module = run.finish(Unit::Script(index), module)?;
    for (name, value) in run.host.store.constants[index].get().into_iter().flatten() {
        module.set_var(name, value.clone());
    }
    module.build_index();
    Ok(module)
}
