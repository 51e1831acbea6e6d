//! Builds the engine that runs scripts.

use std::rc::Rc;

use rhai::{Dynamic, Engine};

use super::variables::resolve_variable;
use crate::sandbox::{
    Host, register_library, register_operators, register_primitives, register_resume,
};
use crate::script::parser;

pub(crate) fn build_engine(host: &Rc<Host>) -> Engine {
    let mut engine = parser();
    // A misspelt key would read as `()`.
    engine.set_fail_on_invalid_map_property(true);
    // Fast operators would skip the overloads that make division round down.
    engine.set_fast_operators(false);
    register_operators(&mut engine, host);
    register_primitives(&mut engine, host);
    register_library(&mut engine, host);
    register_resume(&mut engine, host);

    let shared = Rc::clone(host);
    engine.on_progress(move |_| shared.halt.progress(&shared.budget).then_some(Dynamic::UNIT));
    let shared = Rc::clone(host);
    #[allow(deprecated, reason = "Rhai marks this as volatile, not as on its way out")]
    engine.on_var(move |name, _, context| resolve_variable(&shared, name, &context));
    engine
}
