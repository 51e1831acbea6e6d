//! The language that scripts are written in. Each setting closes a way for Rhai to hang or leak.

use rhai::module_resolvers::DummyModuleResolver;
use rhai::{Engine, OptimizationLevel};

/// The name by which a formula knows its character.
pub(crate) const ACTOR: &str = "actor";
pub(crate) const GAME: &str = "game";
/// The name by which an item's scripts and formulas know their copy, and its property for who has it.
pub(crate) const ITEM: &str = "item";
pub(crate) const HOLDER: &str = "holder";
/// The names by which a hook knows what set it off, and what it may change.
pub(crate) const EVENT: &str = "event";
pub(crate) const VALUE: &str = "value";

pub(crate) const DEEPEST_CALLS: usize = 64;
pub(crate) const LONGEST_TEXT: usize = 64 << 10;
pub(crate) const LONGEST_LIST: usize = 10_000;

/// An engine that can only compile.
pub(crate) fn parser() -> Engine {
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
