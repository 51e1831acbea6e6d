//! Calls into Rhai: actions, hooks, formulas and typed code.

use rhai::{CallFnOptions, Dynamic, EvalAltResult, Scope};

use super::convert::{to_dynamic, to_value};
use super::halt::RhaiResult;
use super::handle::Handle;
use crate::problem::{Place, Problem};
use crate::sandbox::{Act, Frame, Invocation, Performed, Run, as_results};
use crate::script::{FailureContext, GAME, Unit, definition, explain_failure};
use crate::world::{Value, Values};

impl Run<'_> {
    /// Runs an action's function. Its cost and its hooks are the caller's business.
    pub fn act(self, act: &Act) -> Result<Values, Problem> {
        let invocation = Invocation::action(self, act.clone())?;
        let begun = invocation.frame.act.clone();
        let results = as_results(self.invoke(invocation)?);
        self.calls()
            .performed
            .borrow_mut()
            .extend(begun.map(|act| Performed { act, results: results.clone() }));
        Ok(results)
    }

    pub fn invoke(self, invocation: Invocation<'_>) -> Result<Value, Problem> {
        let (index, function) = (invocation.script.0, invocation.function);
        let place = || definition(self.ruleset(), index, &self.code().scripts[index], function);
        to_value(&self.invoke_raw(invocation)?).map_err(|problem| problem.or_at(place))
    }

    /// The same, for a result that may be an attempt or the like.
    pub fn invoke_raw(self, invocation: Invocation<'_>) -> Result<Dynamic, Problem> {
        let Invocation { frame, script, function, arguments } = invocation;
        self.in_frame(frame, || self.call(script.0, function, arguments))
    }

    /// Runs typed Rhai, with the characters in scope by name, and these values.
    pub fn eval(self, code: &Place, named: &Values) -> Result<Value, Problem> {
        self.in_frame(Frame::typed(), || self.typed(code, |name| self.typed_variable(name, named)))
    }

    /// The same for Rhai that may change nothing, with `variable` to say what each name stands for.
    pub fn eval_read_only_with(
        self,
        code: &Place,
        variable: impl FnMut(&str) -> Option<Dynamic>,
    ) -> Result<Value, Problem> {
        self.calls().in_formula(|| self.typed(code, variable))
    }

    pub fn eval_read_only(self, code: &Place, named: &Values) -> Result<Value, Problem> {
        self.eval_read_only_with(code, |name| self.typed_variable(name, named))
    }

    pub fn holds(self, code: &Place, named: &Values) -> Result<bool, Problem> {
        match self.eval_read_only(code, named)? {
            Value::Boolean(holds) => Ok(holds),
            other => Err(Problem::new(format!("this is {}, not true or false", other.describe()))
                .with_help("compare it with something, as in `lynn.life <= 0`")
                .at(code.clone())),
        }
    }

    fn in_frame<T>(
        self,
        frame: Frame,
        body: impl FnOnce() -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        if self.calls().is_idle() {
            self.host.budget.begin_call();
        }
        self.calls().enter(frame)?;
        let result = body();
        self.calls().leave();
        result
    }

    fn typed(
        self,
        code: &Place,
        mut variable: impl FnMut(&str) -> Option<Dynamic>,
    ) -> Result<Value, Problem> {
        let (unit, compiled) = self.host.store.typed(code)?;
        self.host.budget.note_unnamed(compiled.usage.longest_text, compiled.usage.uses_this);
        let mut scope = Scope::new();
        for name in compiled.usage.free_names() {
            if let Some(value) = variable(name) {
                scope.push_dynamic(name, value);
            }
        }
        let result = self.engine.eval_ast_with_scope(&mut scope, &compiled.runnable);
        let value = self.finish(unit, result).and_then(|value| to_value(&value));
        value.map_err(|problem| problem.at(code.clone()))
    }

    fn call(
        self,
        index: usize,
        function: &str,
        arguments: Vec<Dynamic>,
    ) -> Result<Dynamic, Problem> {
        let (unit, compiled) = (Unit::Script(index), &self.code().scripts[index]);
        // The top level holds only plain constants, and only `global::NAME` needs it to run.
        let options = CallFnOptions::new().eval_ast(compiled.usage.uses_global);
        let (ast, scope) = (&compiled.runnable, &mut Scope::new());
        let result = self.engine.call_fn_with_options(options, scope, ast, function, arguments);
        self.finish(unit, result).map_err(|problem| {
            problem.or_at(|| definition(self.ruleset(), index, compiled, function))
        })
    }

    /// Ends a call into Rhai. A stop counts even if Rhai swallowed its error.
    pub(super) fn finish<T>(self, unit: Unit, result: RhaiResult<T>) -> Result<T, Problem> {
        let (stop, error) = match (self.host.halt.take(), result) {
            (None, Ok(value)) => return Ok(value),
            (Some(problem), Ok(_)) => return Err(problem),
            (stop, Err(error)) => (stop, error),
        };
        let stop = stop.or_else(|| match error.unwrap_inner() {
            EvalAltResult::ErrorRuntime(thrown, _) => Some(
                to_value(thrown).map_or_else(|problem| problem, |it| Problem::new(it.to_string())),
            ),
            _ => None,
        });
        let context = FailureContext {
            ruleset: self.ruleset(),
            code: self.code(),
            engine: self.engine,
            world: self.world(),
            action: self.running_action().map(|(_, action)| action),
            is_in_hook: match unit {
                Unit::Formula(index) => self.ruleset().formulas[index].scope.has_event,
                _ => self.calls().frame(|frame| frame.hook).is_some(),
            },
            place: &|unit, position| self.place(unit, position),
        };
        Err(explain_failure(&context, unit, stop, *error))
    }

    /// What a name stands for in typed Rhai, which a question may have `named` some values for.
    pub fn typed_variable(self, name: &str, named: &Values) -> Option<Dynamic> {
        if let Some(character) = self.host.scene.world.borrow().find(name) {
            return Some(Dynamic::from(Handle::character(character)));
        }
        let result = named.get(name).map(to_dynamic);
        let group = || self.ruleset().members(&self.world(), name).filter(|_| name != GAME);
        result.or_else(|| Some(to_dynamic(&Value::names(group()?))))
    }
}
