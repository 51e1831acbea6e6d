//! Which functions call which, and which variables hold a character or an action's options.
//!
//! These are followed from the place of each parameter, through calls, so names mean nothing.

use std::collections::BTreeSet;

use rhai::ImmutableString;
use rustc_hash::FxHashMap;

use super::operand::Operand;
use super::usage::{Call, Function};
use crate::ruleset::{Ruleset, ScriptId, TARGET};
use crate::script::{ACTOR, Code, Unit};
use crate::world::Kind;

/// A function, by its position in a unit's [`Usage`](super::Usage).
pub(crate) type FunctionId = (Unit, usize);

/// All that a variable may hold, which is nothing if no known call reaches it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct TypeSet(u8);

impl TypeSet {
    pub const UNKNOWN: Self = Self(0);
    pub const CHARACTER: Self = Self(1);
    pub const OPTIONS: Self = Self(2);
    const OTHER: Self = Self(4);

    pub fn has_options(self) -> bool {
        self.0 & Self::OPTIONS.0 != 0
    }
}

pub(crate) struct DataFlow<'a> {
    ruleset: &'a Ruleset,
    code: &'a Code,
    variables: FxHashMap<(FunctionId, ImmutableString), TypeSet>,
}

impl<'a> DataFlow<'a> {
    pub fn of(ruleset: &'a Ruleset, code: &'a Code) -> Self {
        let mut flow = Self { ruleset, code, variables: FxHashMap::default() };
        let actions = ruleset.skills.iter().flat_map(|skill| {
            skill.actions.iter().map(|action| (action.script, &action.function, TypeSet::OPTIONS))
        });
        let hooks = ruleset.hooks.iter().map(|hook| (hook.script, &hook.function, TypeSet::OTHER));
        for (ScriptId(script), name, second) in actions.chain(hooks) {
            let functions = code.scripts[script].usage.named(name);
            let most = if second == TypeSet::OPTIONS { 2 } else { 3 };
            for (index, function) in
                functions.filter(|(_, function)| function.parameters.len() <= most)
            {
                for (parameter, holds) in
                    function.parameters.iter().zip([TypeSet::CHARACTER, second])
                {
                    flow.add((Unit::Script(script), index), parameter, holds);
                }
            }
        }
        for formula in 0..code.formulas.len() {
            flow.add((Unit::Formula(formula), 0), &ACTOR.into(), TypeSet::CHARACTER);
        }
        let mut pending: BTreeSet<FunctionId> = flow.functions().map(|(id, _)| id).collect();
        while let Some(id) = pending.pop_first() {
            pending.extend(flow.spread(id));
        }
        flow
    }

    pub fn functions(&self) -> impl Iterator<Item = (FunctionId, &'a Function)> + use<'a> {
        self.code.units().flat_map(|(unit, compiled)| {
            let functions = compiled.usage.functions.iter().enumerate();
            functions.map(move |(index, function)| ((unit, index), function))
        })
    }

    fn function(&self, (unit, index): FunctionId) -> &'a Function {
        &self.code.unit(unit).usage.functions[index]
    }

    /// Says whether the variable was not yet known to hold that.
    fn add(&mut self, id: FunctionId, variable: &ImmutableString, holds: TypeSet) -> bool {
        let known = self.variables.entry((id, variable.clone())).or_default();
        std::mem::replace(known, TypeSet(known.0 | holds.0)) != *known
    }

    /// Passes on what a function's variables hold, and gives the functions that learnt anything.
    fn spread(&mut self, id: FunctionId) -> Vec<FunctionId> {
        let (function, mut changed) = (self.function(id), Vec::new());
        for (variable, value) in &function.bindings {
            if self.add(id, variable, self.value(id, value)) {
                changed.push(id);
            }
        }
        for call in &function.calls {
            for callee in self.callees(id.0, call) {
                for (parameter, value) in
                    self.function(callee).parameters.iter().zip(&call.arguments)
                {
                    if self.add(callee, parameter, self.value(id, value)) {
                        changed.push(callee);
                    }
                }
            }
        }
        changed
    }

    pub fn variable(&self, id: FunctionId, name: &ImmutableString) -> TypeSet {
        self.variables.get(&(id, name.clone())).copied().unwrap_or_default()
    }

    pub fn value(&self, id: FunctionId, value: &Operand) -> TypeSet {
        let is_reference =
            |name| self.ruleset.fields.get(name).is_some_and(|field| field.kind == Kind::Character);
        match value {
            Operand::Variable(name) => self.variable(id, name),
            Operand::Character => TypeSet::CHARACTER,
            Operand::Property(property) => match self.variable(id, &property.variable) {
                TypeSet::UNKNOWN => TypeSet::UNKNOWN,
                TypeSet::OPTIONS if property.name == TARGET => TypeSet::CHARACTER,
                TypeSet::CHARACTER if is_reference(&property.name) => TypeSet::CHARACTER,
                _ => TypeSet::OTHER,
            },
            _ => TypeSet::OTHER,
        }
    }

    /// The script functions that a call from `unit` can mean.
    pub fn callees<'c>(
        &self,
        unit: Unit,
        call: &'c Call,
    ) -> impl Iterator<Item = FunctionId> + use<'a, 'c> {
        let (code, is_closure) = (self.code, call.name.contains('$'));
        let home = match &call.module {
            Some(module) => self.ruleset.modules.get(module).map(|script| Unit::Script(script.0)),
            None => Some(unit),
        };
        home.into_iter().flat_map(move |unit| {
            let functions = code.unit(unit).usage.named(&call.name);
            functions
                .filter(move |(_, it)| is_closure || it.fits(call))
                .map(move |(index, _)| (unit, index))
        })
    }

    /// Every function that this one calls, or hands on to be called.
    pub fn reaches(&self, id: FunctionId) -> impl Iterator<Item = FunctionId> {
        let (function, usage) = (self.function(id), &self.code.unit(id.0).usage);
        let mentioned = function.mentions.iter().flat_map(|name| usage.named(name));
        let called = function.calls.iter().flat_map(move |call| self.callees(id.0, call));
        called.chain(mentioned.map(move |(index, _)| (id.0, index)))
    }
}
