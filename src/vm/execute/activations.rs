//! Entering and leaving scripts' functions, actions, hooks and typed Rhai.

use std::sync::Arc;

use super::stack::{Activation, CallKind, ThisSlot, Vm, Window};
use crate::problem::{Cause, Place, Problem};
use crate::sandbox::{Frame, Invocation, as_results, sole_result};
use crate::script::{DEEPEST_CALLS, GAME, endless_calls};
use crate::vm::code::{FileKind, Register, RoutineId, THIS};
use crate::vm::fault::{Fault, VmResult};
use crate::vm::value::{Datum, NOTHING};
use crate::world::{Owner, Value, Values};

impl Vm<'_> {
    /// Begins a call whose `this` and arguments lie in the registers from `start` on.
    pub(super) fn enter(
        &mut self,
        id: RoutineId,
        start: usize,
        kind: CallKind,
        to: Register,
        this: Option<ThisSlot>,
    ) -> VmResult {
        let routine = self.program.routine(self.run, id);
        let caller = self.activations.last().filter(|_| kind == CallKind::Function);
        let is_script = self.program.is_authored(id);
        let depth = caller.map_or(0, |caller| caller.depth) + u32::from(is_script);
        if depth as usize > DEEPEST_CALLS + 1 {
            return Err(Problem { cause: Cause::Limit, ..endless_calls() }.into());
        }
        let this = this.filter(|_| routine.uses_this);
        if let (Some(ThisSlot::Register(register)), Some(caller)) = (this, caller) {
            self.registers[(caller.base + register) as usize] = Datum::Absent;
        }
        self.registers.resize_with(start + routine.registers as usize, Datum::default);
        self.fuel = self.fuel.saturating_sub(2 + routine.registers / 4);
        let base = start as u32;
        self.activations.push(Activation { routine: id, address: 0, base, depth, kind, to, this });
        Ok(())
    }

    /// Ends the innermost call. If that was the last, gives its value.
    #[inline(never)]
    pub(super) fn leave(&mut self, mut value: Datum) -> VmResult<Option<Datum>> {
        let Some(Activation { base, kind, to, this, .. }) = self.activations.pop() else {
            return Err(Fault::Mistake);
        };
        while self.registers.len() > base as usize + 1 {
            self.registers.pop().into_iter().for_each(Datum::discard);
        }
        let own_this = self.registers.pop().unwrap_or_default();
        if kind != CallKind::Function {
            value = self.end_host_call(kind, value)?;
        }
        let Some(caller) = self.activations.last() else { return Ok(Some(value)) };
        let window = Window { base: caller.base as usize, constants: &[] };
        match this {
            Some(slot) => self.give_back(window, slot, own_this)?,
            None => own_this.discard(),
        }
        self.set(window, to, value);
        Ok(None)
    }

    #[inline(never)]
    fn end_host_call(&mut self, kind: CallKind, value: Datum) -> VmResult<Datum> {
        if kind == CallKind::Condition {
            return Ok(value);
        }
        self.run.charge(100 + 40 * value.bulk().size() as u64);
        let (frame, value) = (self.run.calls().leave(), value.to_value()?);
        match (kind, frame.as_ref().and_then(|frame| frame.act.as_ref())) {
            (CallKind::Action, Some(act)) => {
                let results = as_results(value);
                self.step.note(self.run.ruleset(), act, &results);
                if !self.activations.is_empty() {
                    return Datum::of_value(&Value::Map(Arc::new(results)));
                }
                self.results = Some(results);
            }
            (CallKind::Eval, _) => self.results = Some(sole_result(value)),
            _ => {}
        }
        Ok(NOTHING)
    }

    pub fn invoke(&mut self, invocation: Invocation<'_>, kind: CallKind, to: Register) -> VmResult {
        let Invocation { frame, script, function, arguments } = invocation;
        let id =
            self.program.find(script.0, function, arguments.len(), None).ok_or(Fault::Mistake)?;
        self.run.calls().enter(frame)?;
        let start = self.registers.len();
        self.registers.push(Datum::Absent);
        for argument in arguments {
            let argument = Datum::of_dynamic(argument)?;
            self.run.charge(200 + 40 * argument.bulk().size() as u64);
            self.registers.push(argument);
        }
        self.enter(id, start, kind, to, None)
    }

    pub fn enter_typed(&mut self, code: &Place, named: &Values, kind: CallKind) -> VmResult {
        let id = self.program.typed(self.run, code)?;
        let file = self.program.definition(id).file;
        let FileKind::Typed(_, compiled) = &self.program.files[file].home else {
            return Err(Fault::Mistake);
        };
        self.registers.push(Datum::Absent);
        for name in compiled.usage.free_names() {
            self.run.charge(200);
            self.registers.push(
                match (self.run.typed_variable(name, named), self.program.named(file, name)) {
                    (Some(value), _) => Datum::of_dynamic(value)?,
                    _ if name == GAME => Datum::Owner(Owner::Game),
                    (_, [routine, ..]) => Datum::pointer(name, Some(*routine)),
                    _ => Datum::Absent,
                },
            );
        }
        if kind == CallKind::Eval {
            self.run.calls().enter(Frame::typed())?;
        }
        self.enter(id, 0, kind, THIS, None)
    }
}
