//! Making calls by name, and through function values.
//!
//! A call's `this` and its arguments are first laid out past the caller's registers.

use std::rc::Rc;

use super::resolve::{PendingCall, pointer_named};
use super::stack::{CallKind, ThisSlot, Vm, Window};
use crate::vm::code::{
    Access, Arg, CallSite, CallStyle, Op, Register, Shortcut, VisitForm, VisitSite,
};
use crate::vm::fault::{Fault, VmResult, require};
use crate::vm::value::{Datum, Pointer};

impl Vm<'_> {
    #[inline(always)]
    pub(super) fn make_call(&mut self, window: Window<'_>, op: &Op) -> VmResult {
        match op {
            Op::Call(site) => {
                if let Some(shortcut) = site.shortcut
                    && let Some(value) = self.shortcut(window, site, shortcut)?
                {
                    self.set(window, site.to, value);
                    return Ok(());
                }
                self.call_by_name(window, site)
            }
            Op::Visit(visit) => self.visit(window, visit),
            Op::Enter { to, routine, arguments } => {
                let start = self.lay_out(window, Datum::Absent, &[], arguments)?;
                self.enter(*routine, start, CallKind::Function, *to, None)
            }
            _ => Err(Fault::Mistake),
        }
    }

    /// Gives where the values start.
    #[inline]
    fn lay_out(
        &mut self,
        window: Window<'_>,
        this: Datum,
        curried: &[Datum],
        arguments: &[Arg],
    ) -> VmResult<usize> {
        let start = self.registers.len();
        self.registers.push(this);
        for value in curried {
            self.registers.push(if let Datum::Cell(cell) = value {
                Datum::Cell(*cell)
            } else {
                value.clone()
            });
        }
        for argument in arguments {
            self.registers.push(self.copy(window, *argument)?);
        }
        Ok(start)
    }

    #[inline(never)]
    fn call_by_name(&mut self, window: Window<'_>, site: &CallSite) -> VmResult {
        let (this, subject) = match site.style {
            CallStyle::Method(at) => {
                (self.copy(window, Arg::Register(at))?, Some(ThisSlot::Register(at)))
            }
            CallStyle::OnVariable(at) if !matches!(self.register(window, at), Datum::Cell(_)) => {
                (Datum::Absent, Some(ThisSlot::Register(at)))
            }
            _ => (Datum::Absent, None),
        };
        let (is_method, to) = (matches!(site.style, CallStyle::Method(_)), site.to);
        let this_slot = subject.filter(|_| is_method);
        let value = match (site.shortcut, &this, &site.arguments[..]) {
            (Some(Shortcut::Call), Datum::Pointer(pointer), arguments) => {
                return self.call_pointer(window, pointer, (Datum::Absent, None), arguments, to);
            }
            (Some(Shortcut::Call), _, [first, rest @ ..]) => {
                let Datum::Pointer(pointer) = self.copy(window, *first)? else {
                    return Err(Fault::Mistake);
                };
                return match is_method {
                    true => self.call_pointer(window, &pointer, (this, this_slot), rest, to),
                    false => self.call_first_argument(window, &pointer, site, subject),
                };
            }
            (Some(Shortcut::Curry), ..) => self.curry(window, this, &site.arguments)?,
            (_, Datum::Map(map), arguments)
                if let Some(Datum::Pointer(pointer)) = map.get(&site.name) =>
            {
                return self.call_pointer(
                    window,
                    pointer,
                    (this.clone(), this_slot),
                    arguments,
                    to,
                );
            }
            (Some(Shortcut::Point), _, [name]) => pointer_named(self.peek(window, *name))?,
            (Some(Shortcut::IsShared), _, [only]) => {
                Datum::truth(matches!(self.alias(window, *only), Datum::Cell(_)))
            }
            _ => {
                let start = self.lay_out(window, this, &[], &site.arguments)?;
                let CallSite { name, routine, may_be_script, is_on_constant, .. } = site;
                let (routine, may_be_script, is_on_constant) =
                    (*routine, *may_be_script, *is_on_constant);
                let request = PendingCall {
                    name,
                    routine,
                    may_be_script,
                    is_on_constant,
                    start,
                    subject,
                    is_method,
                    to,
                };
                return self.dispatch(window, request);
            }
        };
        self.set(window, to, value);
        Ok(())
    }

    fn alias(&self, window: Window<'_>, input: Arg) -> Datum {
        match input {
            Arg::Register(register) => self.registers[window.base + register as usize].clone(),
            constant => self.peek(window, constant).clone(),
        }
    }

    /// With no `this`, the function is the first argument, and captured variables stay captured.
    fn curry(&self, window: Window<'_>, this: Datum, arguments: &[Arg]) -> VmResult<Datum> {
        let is_method = this != Datum::Absent;
        let (function, rest) = match is_method {
            true => (this, arguments),
            false => (self.copy(window, arguments[0])?, &arguments[1..]),
        };
        let Datum::Pointer(mut pointer) = function else { return Err(Fault::Mistake) };
        for argument in rest {
            let value = if is_method {
                self.copy(window, *argument)?
            } else {
                self.alias(window, *argument)
            };
            require(value != Datum::Absent)?;
            Rc::make_mut(&mut pointer).curried.push(value)?;
        }
        self.run.charge(60);
        Ok(Datum::Pointer(pointer))
    }

    /// `call(f, ...)`. Rhai hands a script's function captured variables, and not their values.
    /// A function that is only named gets its first variable last, and by reference.
    fn call_first_argument(
        &mut self,
        window: Window<'_>,
        pointer: &Pointer,
        site: &CallSite,
        subject: Option<ThisSlot>,
    ) -> VmResult {
        let (curried, arguments) = (pointer.curried.all(), &site.arguments[1..]);
        let count = curried.len() + arguments.len();
        let is_linked =
            pointer.routine.is_some_and(|id| self.program.definition(id).parameters == count);
        let start =
            self.lay_out(window, Datum::Absent, curried, if is_linked { &[] } else { arguments })?;
        let mut call = PendingCall::of(pointer, start, None, site.to);
        if is_linked {
            arguments.iter().for_each(|it| self.registers.push(self.alias(window, *it)));
        } else if let (CallStyle::OnVariable(variable), []) = (site.style, curried) {
            self.registers[start + 1] = self.copy(window, Arg::Register(variable))?;
            call.subject = subject;
        }
        self.dispatch(window, call)
    }

    fn call_pointer(
        &mut self,
        window: Window<'_>,
        pointer: &Pointer,
        (this, slot): (Datum, Option<ThisSlot>),
        arguments: &[Arg],
        to: Register,
    ) -> VmResult {
        let start = self.lay_out(window, this, pointer.curried.all(), arguments)?;
        self.dispatch(window, PendingCall::of(pointer, start, slot, to))
    }

    #[inline(never)]
    fn visit(&mut self, window: Window<'_>, visit: &VisitSite) -> VmResult {
        let VisitSite { to, function, items, key, lead, forms } = *visit;
        let Datum::Pointer(pointer) = self.peek(window, Arg::Register(function)) else {
            return Err(Fault::Mistake);
        };
        let (pointer, lead) = (Rc::clone(pointer), lead.as_slice());
        let closure = pointer.routine.filter(|id| self.program.definition(*id).is_closure);
        for form in forms {
            let count = pointer.curried.all().len() + lead.len() + *form as usize;
            if closure.is_some_and(|id| self.program.definition(id).parameters != count) {
                continue;
            }
            let item =
                self.get(window, Arg::Register(items), &Access::Index(Arg::Register(key)))?;
            let start = self.lay_out(window, Datum::Absent, pointer.curried.all(), lead)?;
            let mut this = None;
            match form {
                VisitForm::AsThis
                    if pointer.curried.all().is_empty() || self.has_script(&pointer, count) =>
                {
                    (self.registers[start], this) = (item, Some(ThisSlot::Entry { items, key }));
                }
                VisitForm::AsThis => {
                    self.registers.insert(start + 1 + pointer.curried.all().len(), item)
                }
                VisitForm::AsArgument => self.registers.push(item),
                VisitForm::WithPosition => {
                    self.registers.extend([item, self.copy(window, Arg::Register(key))?])
                }
            }
            if let Some(closure) = closure {
                return self.enter(closure, start, CallKind::Function, to, this);
            }
            let may_be_script = this.is_some() || *form != VisitForm::AsThis;
            let request = PendingCall::of(&pointer, start, this, to);
            let routine = request.routine.filter(|_| may_be_script);
            match self.dispatch(window, PendingCall { may_be_script, routine, ..request }) {
                Err(Fault::NoSuchFunction) => self.registers.truncate(start),
                done => return done,
            }
        }
        Err(Fault::Mistake)
    }

    fn has_script(&self, pointer: &Pointer, parameters: usize) -> bool {
        pointer.routine.is_some_and(|id| self.program.definition(id).parameters == parameters)
            || self.find_script(&pointer.name, parameters, None).is_some()
    }

    pub(super) fn give_back(
        &mut self,
        window: Window<'_>,
        slot: ThisSlot,
        this: Datum,
    ) -> VmResult {
        match slot {
            ThisSlot::Register(register) => self.set(window, register, this),
            ThisSlot::Entry { items, key } => {
                let key = self.register(window, key).clone();
                self.replace_part(window, items, &key, this)?;
            }
        }
        Ok(())
    }
}
