//! Finds what a call's name stands for: a script's function, the prelude's, or the library's.

use rhai::{FnPtr, Map};

use super::stack::{CallKind, ThisSlot, Vm, Window};
use crate::ruleset::MAIN;
use crate::sandbox::{Invocation, requested_act};
use crate::script::Primitive;
use crate::vm::code::{Register, RoutineId};
use crate::vm::fault::{Fault, VmResult, require};
use crate::vm::value::{Datum, Pointer};

/// The functions in the prelude that change what they are called on.
const CHANGING: [&str; 5] = ["for_each", "retain", "drain", "sort", "sort_by"];
/// Those that also take text, for a function's name.
const TAKING_NAMES: [&str; 3] = ["map", "reduce", "reduce_rev"];

/// A call whose values have been laid out.
#[derive(Clone, Copy)]
pub(super) struct PendingCall<'n> {
    pub name: &'n str,
    /// The function that it means if the number of arguments fits.
    pub routine: Option<RoutineId>,
    pub may_be_script: bool,
    pub is_on_constant: bool,
    /// The register where the values start, counted from the very first.
    pub start: usize,
    /// Where `this` is from, or else a first argument that the library may change.
    pub subject: Option<ThisSlot>,
    pub is_method: bool,
    pub to: Register,
}

impl<'n> PendingCall<'n> {
    pub fn of(pointer: &'n Pointer, start: usize, this: Option<ThisSlot>, to: Register) -> Self {
        let (name, routine, is_method) = (&pointer.name, pointer.routine, this.is_some());
        Self {
            name,
            routine,
            may_be_script: true,
            is_on_constant: false,
            start,
            subject: this,
            is_method,
            to,
        }
    }
}

impl Vm<'_> {
    /// Rhai looks in the file of each call in progress, from the innermost out to the action's.
    pub(super) fn find_script(
        &self,
        name: &str,
        parameters: usize,
        this_type: Option<&str>,
    ) -> Option<RoutineId> {
        let outermost = self.activations.iter().rposition(|it| it.kind != CallKind::Function)?;
        let files =
            self.activations[outermost..].iter().map(|it| self.program.definition(it.routine).file);
        let mut files = files.rev().filter(|file| !self.program.is_prelude(*file));
        files.find_map(|file| self.program.find(file, name, parameters, this_type))
    }

    fn script_for(&self, request: PendingCall<'_>) -> VmResult<Option<RoutineId>> {
        let (name, count) = (request.name, self.registers.len() - request.start - 1);
        let known = request.routine.filter(|id| self.program.definition(*id).parameters == count);
        if known.is_some() || !request.may_be_script || !self.program.names.contains(name) {
            return Ok(known);
        }
        let mut typed = None;
        if request.is_method {
            let this = self.registers[request.start].to_dynamic()?;
            typed = self.find_script(
                name,
                count,
                Some(self.run.engine().map_type_name(this.type_name())),
            );
        }
        Ok(typed.or_else(|| self.find_script(name, count, None)))
    }

    pub(super) fn dispatch(&mut self, window: Window<'_>, request: PendingCall<'_>) -> VmResult {
        let PendingCall { name, start, subject, is_method, to, .. } = request;
        let script = self.script_for(request)?;
        if script.is_none_or(|id| !self.program.definition(id).takes_cells) {
            for at in start..self.registers.len() {
                if let Datum::Cell(cell) = self.registers[at] {
                    self.registers[at] = self.cells[cell].clone().unwrap_or_default();
                }
            }
        }
        if let Some(script) = script {
            return self.enter(
                script,
                start,
                CallKind::Function,
                to,
                subject.filter(|_| is_method),
            );
        }
        if !is_method {
            self.registers.remove(start);
        }
        if let Some(routine) = self.in_prelude(name, start)? {
            require(!(request.is_on_constant && CHANGING.contains(&name)))?;
            return self.enter(routine, start, CallKind::Function, to, subject);
        }
        let values = self.registers.split_off(start);
        let result = match (Primitive::named(name), subject) {
            (Some(Primitive::Perform), _) => return self.perform(&values, to),
            _ if name == "is_def_fn" => self.is_defined(&values)?,
            (primitive, _) if let Some(value) = self.with_cards(primitive, name, &values)? => value,
            (_, Some(subject)) => {
                let (result, changed) =
                    self.call_changing(name, &values, request.is_on_constant)?;
                self.give_back(window, subject, changed)?;
                result
            }
            _ if request.is_on_constant => self.call_changing(name, &values, true)?.0,
            _ => self.call_library(name, &values)?,
        };
        self.set(window, to, result);
        Ok(())
    }

    /// The prelude's function for the values from `start` on, if they include a function to call.
    fn in_prelude(&mut self, name: &str, start: usize) -> VmResult<Option<RoutineId>> {
        let (this_type, arguments) = match &mut self.registers[start..] {
            [Datum::List(_), arguments @ ..] => ("array", arguments),
            [Datum::Map(_), arguments @ ..] => ("map", arguments),
            _ => return Ok(None),
        };
        match arguments.get_mut(usize::from(name == "zip")) {
            Some(text @ Datum::Text(_)) if this_type == "array" && TAKING_NAMES.contains(&name) => {
                *text = pointer_named(text)?;
            }
            Some(Datum::Pointer(_)) => {}
            _ => return Ok(None),
        }
        let prelude = self.program.prelude();
        Ok(self.program.find(prelude, name, arguments.len(), Some(this_type)))
    }

    fn is_defined(&self, values: &[Datum]) -> VmResult<Datum> {
        let (this_type, name, count) = match values {
            [Datum::Text(name), Datum::Int(count)] => (None, name, count),
            [Datum::Text(of), Datum::Text(name), Datum::Int(count)] => {
                (Some(of.as_str()), name, count)
            }
            _ => return Err(Fault::Mistake),
        };
        let found =
            usize::try_from(*count).ok().and_then(|it| self.find_script(name, it, this_type));
        Ok(Datum::truth(found.is_some()))
    }

    fn perform(&mut self, values: &[Datum], to: Register) -> VmResult {
        let (names, options) = match values {
            [names @ .., options @ Datum::Map(_)] => (names, options.to_dynamic()?.cast()),
            names => (names, Map::new()),
        };
        let act = match names {
            [Datum::Owner(who), Datum::Text(skill)] => {
                requested_act(self.run, who, skill, MAIN, &options)
            }
            [Datum::Owner(who), Datum::Text(skill), Datum::Text(action)] => {
                requested_act(self.run, who, skill, action, &options)
            }
            _ => return Err(Fault::NoSuchFunction),
        };
        self.invoke(Invocation::action(self.run.ruleset(), act?)?, CallKind::Action, to)
    }
}

pub(super) fn pointer_named(name: &Datum) -> VmResult<Datum> {
    match name {
        Datum::Text(name) if FnPtr::new(name.clone()).is_ok() => Ok(Datum::pointer(name, None)),
        _ => Err(Fault::Mistake),
    }
}
