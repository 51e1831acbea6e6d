//! Calls out of Rhai, into the host's functions.

use rhai::NativeCallContext;

use super::halt::RhaiResult;
use crate::problem::Problem;
use crate::sandbox::{Host, Run};
use crate::script::Unit;

/// Runs a function for a script, and ends the whole run if it fails.
pub(crate) fn guard<T>(
    host: &Host,
    context: &NativeCallContext<'_>,
    body: impl FnOnce(Run<'_>) -> Result<T, Problem>,
) -> RhaiResult<T> {
    host.halt.proceed()?;
    let run = Run { engine: context.engine(), host };
    body(run).map_err(|mut problem| {
        let unit = context.call_source().and_then(Unit::named);
        let here = unit.and_then(|unit| run.place(unit, context.call_position()));
        match problem.place {
            Some(_) => problem.callers.extend(here),
            None => problem.place = here,
        }
        host.stop(problem)
    })
}

/// Registers a function whose body can fail with a [`Problem`], and reaches the run by the first
/// name. With `mut` it changes its first argument, and Rhai then refuses it on a constant.
macro_rules! native {
    ($engine:expr, $host:expr, mut $name:expr, $($function:tt)+) => {
        rhai::FuncRegistration::new($name)
            .with_purity(false)
            .register_into_engine($engine, native!(@guarded $host, $($function)+))
    };
    (@guarded $host:expr, |$run:tt $(, $parameter:tt: $kind:ty)*| $body:expr) => {{
        let host = std::rc::Rc::clone($host);
        move |context: rhai::NativeCallContext $(, $parameter: $kind)*| {
            $crate::sandbox::binding::guard(&host, &context, |$run| $body)
        }
    }};
    ($engine:expr, $host:expr, $name:expr, $($function:tt)+) => {
        _ = $engine.register_fn($name, native!(@guarded $host, $($function)+))
    };
}
pub(crate) use native;
