//! Calls into Rhai: actions, hooks, formulas and typed code.

use rhai::{CallFnOptions, Dynamic, Engine, EvalAltResult, Scope};

use super::act::{Act, Performed};
use super::binding::{Handle, RhaiResult, to_dynamic, to_value};
use super::calls::Frame;
use super::event::Event;
use super::fields::{Dependents, Fields, Formulas, Scene, Write};
use super::host::Host;
use super::invocation::{Invocation, as_results};
use super::stage::Stage;
use crate::problem::{Place, Problem};
use crate::ruleset::{Action, FormulaId, Ruleset, ScriptId, Skill};
use crate::script::{ACTOR, FailureContext, Unit, definition, explain_failure};
use crate::world::{Kind, Owner, Value, Values, World};

/// One step's use of a sandbox, within one budget.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub(super) engine: &'a Engine,
    pub(super) host: &'a Host,
}

impl<'a> Run<'a> {
    /// Runs `body` on a copy of the world, and gives the world as it ends.
    pub(super) fn once<T>(
        self,
        world: &World,
        stage: &Stage,
        body: impl FnOnce(Self) -> Result<T, Problem>,
    ) -> Result<(T, World), Problem> {
        self.host.budget.interrupt().check()?;
        self.host.begin(world, stage);
        let result = body(self);
        let world = self.host.end();
        self.host.halt.take().map_or(result, Err).map(|value| (value, world))
    }

    pub fn ruleset(self) -> &'a Ruleset {
        &self.host.ruleset
    }

    pub fn fields(&self) -> Fields<'_> {
        let Host { ruleset, scene, stage, calls, reads, budget, .. } = self.host;
        Fields { ruleset, scene, stage, calls, reads, budget, formulas: self }
    }

    pub fn scene(self) -> &'a Scene {
        &self.host.scene
    }

    pub fn dependents(self) -> &'a Dependents {
        &self.host.dependents
    }

    pub fn world(self) -> World {
        self.host.scene.world.borrow().clone()
    }

    /// Changes the world directly, with no checks.
    pub fn edit<T>(self, edit: impl FnOnce(&mut World) -> T) -> T {
        edit(&mut self.host.scene.world.borrow_mut())
    }

    pub fn is_watched(self) -> bool {
        self.host.stage.is_watched()
    }

    pub fn show(self, event: impl FnOnce() -> Event) {
        self.host.stage.show(event);
    }

    /// Counts work done outside scripts against the budget.
    pub fn tick(self) -> Result<(), Problem> {
        self.host.budget.tick()
    }

    /// The actions that have ended since this was last asked, innermost first.
    pub fn take_performed(self) -> Vec<Performed> {
        self.host.calls.performed.take()
    }

    /// The last write to each field, if anyone was watching.
    pub fn take_writes(self) -> Vec<Write> {
        self.host.scene.take_writes()
    }

    pub(super) fn running_action(self) -> Option<(&'a Skill, &'a Action)> {
        self.host.calls.frame(|frame| Some(frame.act.as_ref()?.parts(self.ruleset())))
    }

    /// Runs an action's function. Its cost and its hooks are the caller's business.
    pub fn act(self, act: &Act) -> Result<Values, Problem> {
        let results = as_results(self.invoke(self.action_invocation(act.clone())?)?);
        let performed = Performed { act: act.clone(), results: results.clone() };
        self.host.calls.performed.borrow_mut().push(performed);
        Ok(results)
    }

    pub fn invoke(self, invocation: Invocation<'_>) -> Result<Value, Problem> {
        let Invocation { frame, script, function, arguments } = invocation;
        self.in_frame(frame, || self.call(script, function, arguments))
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
        self.host.calls.in_formula(|| self.typed(code, variable))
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
        if self.host.calls.is_idle() {
            self.host.budget.begin_call();
        }
        self.host.calls.enter(frame)?;
        let result = body();
        self.host.calls.leave();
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
        ScriptId(index): ScriptId,
        function: &str,
        arguments: Vec<Dynamic>,
    ) -> Result<Value, Problem> {
        let (unit, compiled) = (Unit::Script(index), &self.host.store.code.scripts[index]);
        // The top level holds only plain constants, and only `global::NAME` needs it to run.
        let options = CallFnOptions::new().eval_ast(compiled.usage.uses_global);
        let (ast, scope) = (&compiled.runnable, &mut Scope::new());
        let result = self.engine.call_fn_with_options(options, scope, ast, function, arguments);
        let value = self.finish(unit, result).and_then(|value| to_value(&value));
        value.map_err(|problem| {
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
            code: &self.host.store.code,
            engine: self.engine,
            world: self.world(),
            action: self.running_action().map(|(_, action)| action),
            place: &|unit, position| self.host.place(unit, position),
        };
        Err(explain_failure(&context, unit, stop, *error))
    }
}

impl Formulas for Run<'_> {
    fn formula(
        &self,
        owner: &Owner,
        FormulaId(index): FormulaId,
        kind: Kind,
    ) -> Result<Value, Problem> {
        let (ruleset, compiled) = (self.ruleset(), &self.host.store.code.formulas[index]);
        let value = self.host.calls.in_formula(|| {
            let mut scope = Scope::new();
            for name in compiled.usage.free_names() {
                if name == ACTOR {
                    scope.push(name, Handle::of(owner.clone()));
                } else if let Some(field) = ruleset.fields_of(owner).get(name) {
                    scope.push_dynamic(name, to_dynamic(&self.fields().read(owner, field)?));
                }
            }
            let result = self.engine.eval_ast_with_scope(&mut scope, &compiled.runnable);
            let value = to_value(&self.finish(Unit::Formula(index), result)?)?;
            if !kind.admits(&value) {
                let message =
                    format!("this formula should give {kind}, but gives {}", value.describe());
                return Err(Problem::new(message).with_help(
                    "a stat that is not a number needs a `type`, such as `type: boolean`",
                ));
            }
            Ok(value)
        });
        value.map_err(|problem| {
            problem.or_at(|| ruleset.layers.place(&ruleset.formulas[index].path))
        })
    }
}
