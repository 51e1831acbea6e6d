//! Itemised modifiers, apart from any dice.

use std::rc::Rc;

use rhai::{Engine, Map};

use crate::problem::Problem;
use crate::sandbox::binding::{Modifiers, native, to_value};
use crate::sandbox::event::total;
use crate::sandbox::host::Host;
use crate::sandbox::run::Run;
use crate::spelling::fold;

pub(super) fn register(engine: &mut Engine, host: &Rc<Host>) {
    engine.register_type_with_name::<Modifiers>("modifiers");
    engine.register_fn("modifiers", Modifiers::default);
    native!(engine, host, "modifiers", |run, options: Map| chosen(run, &options));
    engine.register_fn("plus", Modifiers::plus);
    engine.register_fn("plus", Modifiers::and);
    engine.register_fn("without", |mut modifiers: Modifiers, why: &str| {
        modifiers.0.retain(|modifier| fold(&modifier.why) != fold(why));
        modifiers
    });
    native!(engine, host, "get$total", |_, modifiers: Modifiers| total(&modifiers.0));
    native!(engine, host, "to_string", |run, modifiers: Modifiers| {
        let mut items = Vec::new();
        for modifier in &modifiers.0 {
            run.tick()?;
            items.push(modifier.to_string());
        }
        Ok(items.join(" "))
    });
}

/// The modifiers of `options`, which may have been kept from another action of the skill.
fn chosen(run: Run<'_>, options: &Map) -> Result<Modifiers, Problem> {
    let (skill, action) = run.running_action().ok_or_else(|| {
        Problem::new("`modifiers(opts)` works only while an action runs")
            .with_help("from a hook, run the action with `actor.perform(\"skill\")`")
    })?;
    let others = (skill.options.iter()).filter(|option| action.options.get(&option.name).is_none());
    let mut modifiers = Modifiers::default();
    for option in others.chain(action.options.iter()) {
        if let Some(value) = options.get(&*option.name)
            && let Some((amount, why)) = option.modifier(&to_value(value)?)
        {
            modifiers = modifiers.plus(amount, &why);
        }
    }
    Ok(modifiers)
}
