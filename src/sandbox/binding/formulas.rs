//! Working out formulas, whose bare names are an owner's fields.

use rhai::{Dynamic, Scope};

use super::{Handle, pinned, to_value, tracked_to_dynamic};
use crate::problem::Problem;
use crate::residual::Tracked;
use crate::ruleset::{Form, FormulaId};
use crate::sandbox::{ItemHandle, Possession, Run};
use crate::script::{ACTOR, ITEM, Unit};
use crate::world::{Kind, Owner};

/// One occasion for a formula to be worked out.
pub(crate) struct FormulaCall<'a> {
    pub id: FormulaId,
    pub owner: &'a Owner,
    /// The copy that it is for.
    pub item: Option<&'a Possession>,
    /// What any other name stands for.
    pub variable: &'a dyn Fn(&str) -> Result<Option<Dynamic>, Problem>,
}

/// Another executor's way to work out a formula.
pub(crate) trait FormulaEvaluator {
    /// With no answer, it is left to Rhai.
    fn evaluate(&self, run: Run<'_>, call: &FormulaCall<'_>) -> Result<Option<Tracked>, Problem>;
}

impl FormulaCall<'_> {
    /// What a name in it stands for. In odds, that may be a symbol or have some in it.
    pub fn bind(&self, run: Run<'_>, name: &str) -> Result<Option<Dynamic>, Problem> {
        let owner = self.owner;
        Ok(Some(match (run.ruleset().fields_of(owner).get(name), self.item) {
            _ if name == ACTOR => Dynamic::from(Handle::of(owner.clone())),
            (Some(field), _) if matches!(field.form, Form::Items(_) | Form::Item(_)) => {
                ItemHandle::property_of(run, owner, name)?.unwrap_or_default()
            }
            (Some(field), _) => tracked_to_dynamic(&run.fields().track(owner, field)?),
            (None, Some(copy)) if name == ITEM => ItemHandle::of(run, copy)?,
            (None, _) => return (self.variable)(name),
        }))
    }
}

impl Run<'_> {
    /// `item` is the copy that it is for, if any.
    pub fn formula(
        self,
        owner: &Owner,
        item: Option<&Possession>,
        id: FormulaId,
        kind: Kind,
    ) -> Result<Tracked, Problem> {
        let of_kind = |value: Tracked| {
            let value = match value {
                Tracked::Symbol(_) if kind == Kind::Number => return Ok(value),
                value => self.numbers().pinned(value),
            };
            if kind.admits(&value) {
                return Ok(value.into());
            }
            let message =
                format!("this formula should give {kind}, but gives {}", value.describe());
            Err(Problem::new(message)
                .with_help("a stat that is not a number needs a `type`, such as `type: boolean`"))
        };
        self.formula_with(&FormulaCall { id, owner, item, variable: &|_| Ok(None) }, of_kind)
    }

    /// `read` checks its value.
    pub fn formula_with<T>(
        self,
        call: &FormulaCall<'_>,
        read: impl FnOnce(Tracked) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let value = self.calls().in_formula(|| {
            let evaluator = self.host.stage.evaluator().filter(|_| !self.host.reads.is_recording());
            match evaluator.map(|it| it.evaluate(self, call)).transpose()?.flatten() {
                Some(value) => read(value),
                None => read(self.interpret_formula(call)?),
            }
        });
        let ruleset = self.ruleset();
        value.map_err(|problem| {
            problem.or_at(|| ruleset.layers.place(&ruleset.formulas[call.id.0].path))
        })
    }

    fn interpret_formula(self, call: &FormulaCall<'_>) -> Result<Tracked, Problem> {
        let (compiled, mut scope) = (&self.code().formulas[call.id.0], Scope::new());
        for name in compiled.usage.free_names() {
            if let Some(value) = call.bind(self, name)? {
                scope.push_dynamic(name, pinned(self, value));
            }
        }
        let result = self.engine.eval_ast_with_scope(&mut scope, &compiled.runnable);
        to_value(&self.finish(Unit::Formula(call.id.0), result)?).map(Tracked::Known)
    }
}
