//! Finds what a call's name stands for: a script's function, the prelude's, or the library's.

use rhai::FnPtr;

use super::stack::{CallKind, CallStack, ThisSlot};
use crate::sandbox::Run;
use crate::script::TAKING_NAMES;
use crate::vm::{
    CallSite, CallStyle, Datum, Fault, Pointer, Program, Register, RoutineId, VmResult,
};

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
    pub fn of(pointer: &'n Pointer, start: usize, subject: Option<ThisSlot>, to: Register) -> Self {
        let (name, routine, is_method) = (&pointer.name, pointer.routine, subject.is_some());
        let (may_be_script, is_on_constant) = (true, false);
        Self { name, routine, may_be_script, is_on_constant, start, subject, is_method, to }
    }

    pub fn at(site: &'n CallSite, start: usize, subject: Option<ThisSlot>) -> Self {
        let CallSite { ref name, routine, may_be_script, is_on_constant, to, .. } = *site;
        let is_method = matches!(site.style, CallStyle::Method(_));
        Self { name, routine, may_be_script, is_on_constant, start, subject, is_method, to }
    }
}

/// The scripts' functions that the calls in progress have in reach.
#[derive(Clone, Copy)]
pub(super) struct Resolver<'v> {
    pub program: &'v Program,
    pub stack: &'v CallStack,
    pub run: Run<'v>,
}

impl Resolver<'_> {
    pub fn has_script(self, pointer: &Pointer, parameters: usize) -> bool {
        self.program.taking(pointer.routine, parameters).is_some()
            || self.find(&pointer.name, parameters, None).is_some()
    }

    /// Rhai looks in the file of each call in progress, from the innermost out to the action's.
    fn find(self, name: &str, arity: usize, this_type: Option<&str>) -> Option<RoutineId> {
        let outermost =
            self.stack.activations.iter().rposition(|it| it.kind != CallKind::Function)?;
        let files = self.stack.activations[outermost..]
            .iter()
            .map(|it| self.program.definition(it.routine).file);
        let mut files = files.rev().filter(|file| !self.program.is_prelude(*file));
        let found = files.find_map(|file| self.program.find(file, name, arity, this_type));
        // It would have gone on to the files of the query's callers.
        if found.is_none() && self.stack.activations[outermost].kind == CallKind::Query {
            self.run.calls().note_context();
        }
        found
    }

    pub fn script_for(self, call: PendingCall<'_>) -> VmResult<Option<RoutineId>> {
        let (name, count) = (call.name, self.stack.registers.len() - call.start - 1);
        let known = self.program.taking(call.routine, count);
        if known.is_some() || !call.may_be_script || !self.program.names.contains(name) {
            return Ok(known);
        }
        let this = call
            .is_method
            .then(|| self.stack.registers[call.start].to_dynamic(self.run))
            .transpose()?;
        let typed = this.and_then(|it| {
            self.find(name, count, Some(self.run.engine().map_type_name(it.type_name())))
        });
        Ok(typed.or_else(|| self.find(name, count, None)))
    }

    pub fn is_defined(self, values: &[Datum]) -> VmResult<Datum> {
        let (this_type, name, count) = match values {
            [Datum::Text(name), Datum::Int(count)] => (None, name, count),
            [Datum::Text(of), Datum::Text(name), Datum::Int(count)] => {
                (Some(of.as_str()), name, count)
            }
            _ => return Err(Fault::Mistake),
        };
        let found = usize::try_from(*count).ok().and_then(|it| self.find(name, it, this_type));
        Ok(Datum::truth(found.is_some()))
    }
}

pub(super) fn pointer_named(name: &Datum) -> VmResult<Datum> {
    match name {
        Datum::Text(name) if FnPtr::new(name.clone()).is_ok() => Ok(Datum::pointer(name, None)),
        _ => Err(Fault::Mistake),
    }
}

/// The same for a roster and a closure that takes one character.
pub(super) fn for_roster(
    program: &mut Program,
    run: Run<'_>,
    name: &str,
    values: &[Datum],
) -> Option<RoutineId> {
    let [Datum::Roster(_), Datum::Pointer(pointer)] = values else { return None };
    let closure = program.taking(pointer.routine, pointer.curried.all().len() + 1)?;
    let prelude = program.definition(closure).is_closure.then(|| program.prelude(run))?;
    program.find(prelude, name, 1, Some("roster"))
}

/// The prelude's function for these values, if they include a function to call.
pub(crate) fn in_prelude(
    program: &mut Program,
    run: Run<'_>,
    name: &str,
    values: &mut [Datum],
) -> VmResult<Option<RoutineId>> {
    let (this_type, arguments) = match values {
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
    let prelude = program.prelude(run);
    Ok(program.find(prelude, name, arguments.len(), Some(this_type)))
}
