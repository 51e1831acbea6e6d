//! Rhai's standard functions, less those that escape the budget, hide a mistake or vary between runs.

mod callbacks;
mod guards;
mod lists;
mod operators;
mod refusals;
mod text;

use std::rc::Rc;

use rhai::packages::{
    BasicArrayPackage, BasicMapPackage, BasicMathPackage, CorePackage, LogicPackage,
    MoreStringPackage, Package,
};
use rhai::{Engine, Module};

use crate::sandbox::Host;

pub(crate) use guards::case_for;
pub(crate) use operators::{divide_down, divide_up, register_operators};

pub(super) fn register_library(engine: &mut Engine, host: &Rc<Host>) {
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
    // What is registered on the engine itself comes before any module.
    refusals::register(engine, host);
    callbacks::register(engine, host);
    guards::register(engine, host);
    lists::register(engine, host);
    text::register(engine, host);
}
