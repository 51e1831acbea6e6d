//! Calls to the sandbox's own functions: its primitives and Rhai's library.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Caches, Dynamic, EvalAltResult, EvalContext, GlobalRuntimeState, Scope};

use super::abstract_cards::Refinements;
use super::fallbacks::Fallbacks;
use crate::sandbox::Run;
use crate::symbolic::SymbolicChance;
use crate::vm::{Datum, Fault, VmResult};

/// What a call costs beyond the operation that Rhai counts for it.
const CALL_WORK: u64 = 100;

/// What Rhai keeps from one call to the next.
pub(crate) struct LibraryState(GlobalRuntimeState, Caches, Scope<'static>);

pub(crate) struct Library<'a> {
    pub run: Run<'a>,
    pub symbolic: Rc<RefCell<SymbolicChance>>,
    pub fallbacks: Rc<Fallbacks>,
    pub refinements: Refinements,
    /// How many throws have been made since this was last taken.
    pub rolls: usize,
    /// Whether it runs inside a call that another VM has made, and that may have to be made again.
    pub is_nested: bool,
    pub state: Option<LibraryState>,
}

impl<'a> Library<'a> {
    pub fn new(
        run: Run<'a>,
        symbolic: Rc<RefCell<SymbolicChance>>,
        fallbacks: Rc<Fallbacks>,
    ) -> Self {
        let (refinements, rolls, is_nested, state) = Default::default();
        Self { run, symbolic, fallbacks, refinements, rolls, is_nested, state }
    }

    /// For `adjust` and what follows it, which leave numbers as symbols. Any details come fourth.
    pub fn call_for_hooks(&mut self, name: &str, arguments: &[Datum]) -> VmResult<Datum> {
        self.charge_for(arguments);
        let values =
            arguments.iter().enumerate().map(|(at, it)| it.to_dynamic_for_hooks(self.run, at == 3));
        self.call_native(name, &mut values.collect::<VmResult<Vec<_>>>()?, false)
    }

    pub fn call(&mut self, name: &str, arguments: &[Datum]) -> VmResult<Datum> {
        self.call_native(name, &mut self.dynamics(arguments)?, false)
    }

    /// Gives the result, and the first argument as the function leaves it.
    pub fn call_changing(
        &mut self,
        name: &str,
        arguments: &[Datum],
        is_constant: bool,
    ) -> VmResult<(Datum, Datum)> {
        let mut dynamics = self.dynamics(arguments)?;
        if is_constant {
            dynamics[0] = dynamics[0].take().into_read_only();
        }
        let result = self.call_native(name, &mut dynamics, true)?;
        Ok(match &arguments[0] {
            same @ (Datum::Opaque(_) | Datum::Foreign(_)) => (result, same.clone()),
            _ => (result, Datum::of_dynamic(dynamics[0].take())?),
        })
    }

    fn charge_for(&self, values: &[Datum]) {
        self.run.charge(CALL_WORK + values.iter().map(|value| value.bulk().work()).sum::<u64>());
    }

    fn dynamics(&self, values: &[Datum]) -> VmResult<Vec<Dynamic>> {
        self.charge_for(values);
        values.iter().map(|it| it.to_dynamic(self.run)).collect()
    }

    fn call_native(&mut self, name: &str, values: &mut [Dynamic], by_ref: bool) -> VmResult<Datum> {
        let fresh = || {
            LibraryState(self.run.engine().new_global_runtime_state(), Caches::new(), Scope::new())
        };
        let LibraryState(global, caches, scope) = self.state.get_or_insert_with(fresh);
        let mut values: Vec<_> = values.iter_mut().collect();
        let mut context = EvalContext::new(self.run.engine(), global, caches, scope, None);
        let result = context.call_native_fn_raw(name, by_ref, &mut values);
        match (self.run.take_stop(), result.map_err(|error| *error)) {
            (Some(problem), _) => Err(problem.into()),
            (_, Ok(value)) => {
                self.commit();
                Datum::of_dynamic(value)
            }
            (_, Err(EvalAltResult::ErrorFunctionNotFound(it, _))) if it.starts_with(name) => {
                Err(Fault::NoSuchFunction)
            }
            _ => Err(Fault::Mistake),
        }
    }

    /// Ends a call that may have thrown dice or asked about them.
    pub fn commit(&mut self) {
        if !self.is_nested {
            self.rolls += self.symbolic.borrow_mut().commit();
        }
    }
}
