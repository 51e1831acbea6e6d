//! Making calls by name and through function values, and returning from them.
//!
//! A call's `this` and its arguments are first laid out past the caller's registers.

use std::hash::BuildHasher;
use std::rc::Rc;

use rhai::Map;
use rustc_hash::FxBuildHasher;

use super::parts::replace_part;
use super::resolve::{PendingCall, Resolver, for_roster, in_prelude, pointer_named};
use super::shortcuts::take_shortcut;
use super::stack::{Activation, CallKind, ThisSlot, Window};
use crate::problem::{Cause, Problem};
use crate::residual::Site;
use crate::ruleset::MAIN;
use crate::sandbox::{Interception, Invocation, Opaque, requested_act};
use crate::script::{DEEPEST_CALLS, Primitive, endless_calls};
use crate::vm::queries::is_query_argument;
use crate::vm::{
    Access, Arg, CallSite, CallStyle, Datum, Fault, Op, Pointer, Register, RoutineId, Shortcut,
    VisitForm, VisitSite, Vm, VmResult, require,
};

/// The functions in the prelude that change what they are called on.
const CHANGING: [&str; 5] = ["for_each", "retain", "drain", "sort", "sort_by"];

/// The prelude's name for calling the hook that an interception waits on.
const RUN_HOOK: &str = "__run_hook";

fn interception(value: &Datum) -> Option<&Interception> {
    match value {
        Datum::Opaque(opaque) if let Opaque::Interception(it) = &**opaque => Some(it),
        _ => None,
    }
}

impl Vm<'_> {
    #[inline(always)]
    pub(super) fn make_call(&mut self, window: Window<'_>, op: &Op) -> VmResult {
        match op {
            Op::Call(site) => {
                if let Some(shortcut) = site.shortcut
                    && let Some(value) =
                        take_shortcut(&mut self.stack, &mut self.library, window, site, shortcut)?
                {
                    self.stack.set(window, site.to, value);
                    return Ok(());
                }
                self.call_by_name(window, site)
            }
            Op::Visit(visit) => self.visit(window, visit),
            Op::Enter { to, routine, arguments } => {
                let start = self.stack.lay_out(window, Datum::Absent, &[], arguments)?;
                let values = &self.stack.registers[start + 1..];
                if values.iter().all(is_query_argument)
                    && let Some(caller) = self.stack.activations.last()
                    && let Some(value) =
                        self.shared.call(self.run, *routine, values, caller.depth)?
                {
                    self.stack.registers.truncate(start);
                    self.stack.set(window, *to, value);
                    return Ok(());
                }
                self.enter(*routine, start, CallKind::Function, *to, None)
            }
            _ => Err(Fault::Mistake),
        }
    }

    #[inline(never)]
    fn call_by_name(&mut self, window: Window<'_>, site: &CallSite) -> VmResult {
        let (this, subject) = match site.style {
            CallStyle::Method(at) => {
                (self.stack.copy(window, Arg::Register(at))?, Some(ThisSlot::Register(at)))
            }
            CallStyle::OnVariable(at)
                if !matches!(self.stack.register(window, at), Datum::Cell(_)) =>
            {
                (Datum::Absent, Some(ThisSlot::Register(at)))
            }
            _ => (Datum::Absent, None),
        };
        let (is_method, to) = (matches!(site.style, CallStyle::Method(_)), site.to);
        let slot = subject.filter(|_| is_method);
        let value = match (site.shortcut, &this, &site.arguments[..]) {
            (Some(Shortcut::Call), Datum::Pointer(pointer), arguments) => {
                return self.call_pointer(window, pointer, (Datum::Absent, None), arguments, to);
            }
            (Some(Shortcut::Call), _, [first, rest @ ..]) => {
                let Datum::Pointer(pointer) = self.stack.copy(window, *first)? else {
                    return Err(Fault::Mistake);
                };
                return match is_method {
                    true => self.call_pointer(window, &pointer, (this, slot), rest, to),
                    false => self.call_first_argument(window, &pointer, site, subject),
                };
            }
            (Some(Shortcut::Curry), ..) => self
                .stack
                .curry(self.run, window, this, &site.arguments)
                .inspect(|_| self.run.charge(60))?,
            (_, Datum::Map(map), arguments)
                if let Some(Datum::Pointer(pointer)) = map.get(&site.name) =>
            {
                return self.call_pointer(window, pointer, (this.clone(), slot), arguments, to);
            }
            (Some(Shortcut::Point), _, [name]) => pointer_named(self.stack.peek(window, *name))?,
            (Some(Shortcut::IsShared), _, [only]) => {
                Datum::truth(matches!(self.stack.alias(window, *only), Datum::Cell(_)))
            }
            _ => {
                let start = self.stack.lay_out(window, this, &[], &site.arguments)?;
                return self.dispatch(window, PendingCall::at(site, start, subject));
            }
        };
        self.stack.set(window, to, value);
        Ok(())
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
        let is_linked = self.program().taking(pointer.routine, count).is_some();
        let copied = if is_linked { &[] } else { arguments };
        let start = self.stack.lay_out(window, Datum::Absent, curried, copied)?;
        let mut call = PendingCall::of(pointer, start, None, site.to);
        if is_linked {
            arguments
                .iter()
                .for_each(|it| self.stack.registers.push(self.stack.alias(window, *it)));
        } else if let (CallStyle::OnVariable(variable), []) = (site.style, curried) {
            self.stack.registers[start + 1] = self.stack.copy(window, Arg::Register(variable))?;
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
        let start = self.stack.lay_out(window, this, pointer.curried.all(), arguments)?;
        self.dispatch(window, PendingCall::of(pointer, start, slot, to))
    }

    #[inline(never)]
    fn visit(&mut self, window: Window<'_>, visit: &VisitSite) -> VmResult {
        let VisitSite { to, function, items, key, lead, forms } = *visit;
        let Datum::Pointer(pointer) = self.stack.peek(window, Arg::Register(function)) else {
            return Err(Fault::Mistake);
        };
        let (pointer, lead) = (Rc::clone(pointer), lead.as_slice());
        let curried = pointer.curried.all();
        let closure = pointer.routine.filter(|id| self.program().definition(*id).is_closure);
        for form in forms {
            let count = curried.len() + lead.len() + *form as usize;
            if closure.is_some_and(|id| self.program().definition(id).parameters != count) {
                continue;
            }
            let item =
                self.get(window, Arg::Register(items), &Access::Index(Arg::Register(key)))?;
            let start = self.stack.lay_out(window, Datum::Absent, curried, lead)?;
            let mut this = None;
            match form {
                VisitForm::AsThis
                    if curried.is_empty() || self.resolve(|it| it.has_script(&pointer, count)) =>
                {
                    (self.stack.registers[start], this) =
                        (item, Some(ThisSlot::Entry { items, key }));
                }
                VisitForm::AsThis => self.stack.registers.insert(start + 1 + curried.len(), item),
                VisitForm::AsArgument => self.stack.registers.push(item),
                VisitForm::WithPosition => {
                    let position = self.stack.copy(window, Arg::Register(key))?;
                    self.stack.registers.extend([item, position])
                }
            }
            if let Some(closure) = closure {
                return self.enter(closure, start, CallKind::Function, to, this);
            }
            let may_be_script = this.is_some() || *form != VisitForm::AsThis;
            let call = PendingCall::of(&pointer, start, this, to);
            let routine = call.routine.filter(|_| may_be_script);
            match self.dispatch(window, PendingCall { may_be_script, routine, ..call }) {
                Err(Fault::NoSuchFunction) => self.stack.registers.truncate(start),
                done => return done,
            }
        }
        Err(Fault::Mistake)
    }

    fn give_back(&mut self, window: Window<'_>, slot: ThisSlot, this: Datum) -> VmResult {
        match slot {
            ThisSlot::Register(register) => self.stack.set(window, register, this),
            ThisSlot::Entry { items, key } => {
                let key = self.stack.register(window, key).clone();
                replace_part(&self.library, self.stack.variable(window, items)?, &key, this)?;
            }
        }
        Ok(())
    }

    fn dispatch(&mut self, window: Window<'_>, call: PendingCall<'_>) -> VmResult {
        let PendingCall { name, start, subject, is_method, to, .. } = call;
        let script = self.resolve(|it| it.script_for(call))?;
        if script.is_none_or(|id| !self.program().definition(id).takes_cells) {
            for at in start..self.stack.registers.len() {
                if let Datum::Cell(cell) = self.stack.registers[at] {
                    self.stack.registers[at] = self.stack.captured(cell).clone();
                }
            }
        }
        if let Some(script) = script {
            let this = subject.filter(|_| is_method);
            return self.enter(script, start, CallKind::Function, to, this);
        }
        if !is_method {
            self.stack.registers.remove(start);
        }
        let primitive = Primitive::named(name);
        let is_for_hooks = primitive == Some(Primitive::Adjust) || name == Interception::RESUME;
        let mut routine =
            for_roster(&mut self.program_mut(), self.run, name, &self.stack.registers[start..]);
        if routine.is_none() {
            // Hooks take their value as it is.
            let kept = if is_for_hooks { 1 + usize::from(primitive.is_some()) } else { usize::MAX };
            for (at, value) in self.stack.registers[start..].iter_mut().enumerate() {
                if at != kept {
                    *value = std::mem::take(value).pinned(self.run);
                }
            }
            routine = in_prelude(
                &mut self.shared.program.borrow_mut(),
                self.run,
                name,
                &mut self.stack.registers[start..],
            )?;
        }
        if let Some(routine) = routine {
            require(!(call.is_on_constant && CHANGING.contains(&name)))?;
            return self.enter(routine, start, CallKind::Function, to, subject);
        }
        let values = self.stack.registers.split_off(start);
        let result = match (primitive, subject) {
            _ if is_for_hooks => self.library.call_for_hooks(name, &values)?,
            (Some(Primitive::Perform), _) => return self.perform(&values, to),
            _ if name == RUN_HOOK
                && let Some(waiting) = values.first().and_then(interception) =>
            {
                return self.invoke(waiting.invocation(self.run)?, CallKind::ValueHook, to);
            }
            _ if name == "is_def_fn" => self.resolve(|it| it.is_defined(&values))?,
            (primitive, _)
                if let Some(value) = self.library.call_on_cards(primitive, name, &values)? =>
            {
                value
            }
            (_, Some(subject)) => {
                let (result, changed) =
                    self.library.call_changing(name, &values, call.is_on_constant)?;
                self.give_back(window, subject, changed)?;
                result
            }
            _ if call.is_on_constant => self.library.call_changing(name, &values, true)?.0,
            _ => self.library.call(name, &values)?,
        };
        if interception(&result).is_some() && name != Interception::RESUME {
            return self.run_hooks(result, to);
        }
        self.stack.set(window, to, result);
        Ok(())
    }

    /// Carries on with a primitive that has stopped for a hook.
    fn run_hooks(&mut self, waiting: Datum, to: Register) -> VmResult {
        let (prelude, start) = (self.program_mut().prelude(self.run), self.stack.registers.len());
        let routine = self.program().find(prelude, "run_hooks", 1, None).ok_or(Fault::Mistake)?;
        self.stack.registers.extend([Datum::Absent, waiting]);
        self.enter(routine, start, CallKind::Function, to, None)
    }

    fn perform(&mut self, values: &[Datum], to: Register) -> VmResult {
        let (names, options) = match values {
            [names @ .., options @ Datum::Map(_)] => (names, options.to_dynamic(self.run)?.cast()),
            names => (names, Map::new()),
        };
        let (who, skill, action) = match names {
            [Datum::Owner(who), skill] => (who, skill, MAIN),
            [Datum::Owner(who), skill, Datum::Text(action)] => (who, skill, action.as_str()),
            _ => return Err(Fault::NoSuchFunction),
        };
        let act = requested_act(self.run, who, &skill.to_dynamic(self.run)?, action, &options)?;
        self.invoke(Invocation::action(self.run, act)?, CallKind::Action, to)
    }

    /// Begins a call whose `this` and arguments lie in the registers from `start` on.
    pub fn enter(
        &mut self,
        id: RoutineId,
        start: usize,
        kind: CallKind,
        to: Register,
        this: Option<ThisSlot>,
    ) -> VmResult {
        let routine = self.program_mut().routine(self.run, id);
        let caller = self.stack.activations.last().filter(|_| kind == CallKind::Function);
        let is_script = self.program().is_authored(id);
        let depth = caller.map_or(0, |caller| caller.depth) + u32::from(is_script);
        if depth as usize > DEEPEST_CALLS + 1 {
            // A query counts as deeper than it is, and so leaves this to its caller.
            require(!self.run.calls().is_in_query())?;
            return Err(Problem { cause: Cause::Limit, ..endless_calls() }.into());
        }
        let this = this.filter(|_| routine.uses_this);
        if let (Some(ThisSlot::Register(register)), Some(caller)) = (this, caller) {
            self.stack.registers[(caller.base + register) as usize] = Datum::Absent;
        }
        self.stack.registers.resize_with(start + routine.registers as usize, Datum::default);
        self.fuel = self.fuel.saturating_sub(2 + routine.registers / 4);
        let from = if self.stack.activations.is_empty() { 0 } else { self.site };
        // A routine's number depends on what was lowered before it, and no answer may.
        let written = (routine.positions.first(), routine.positions.last(), routine.ops.len());
        let site = FxBuildHasher.hash_one((from, written)) as Site;
        let call = Activation {
            routine: id,
            address: 0,
            base: start as u32,
            depth,
            kind,
            site,
            to,
            this,
            is_shelved: false,
        };
        self.stack.activations.push(call);
        Ok(())
    }

    /// Ends the innermost call. If that was the last, gives its value.
    #[inline(never)]
    pub(super) fn leave(&mut self, mut value: Datum) -> VmResult<Option<Datum>> {
        let Some(Activation { routine, base, kind, to, this, .. }) = self.stack.activations.pop()
        else {
            return Err(Fault::Mistake);
        };
        while self.stack.registers.len() > base as usize + 1 {
            self.stack.registers.pop().into_iter().for_each(Datum::discard);
        }
        let own_this = self.stack.registers.pop().unwrap_or_default();
        if kind != CallKind::Function {
            value = self.end_host_call(kind, value)?;
        } else if self.has_many_throws && self.program().is_authored(routine) {
            self.sites.end_soon();
        }
        let Some(caller) = self.stack.activations.last() else { return Ok(Some(value)) };
        let window = Window { base: caller.base as usize, constants: &[] };
        if caller.is_shelved {
            self.unshelve_caller(self.stack.activations.len() - 1);
        }
        match this {
            Some(slot) => self.give_back(window, slot, own_this)?,
            None => own_this.discard(),
        }
        self.stack.set(window, to, value);
        Ok(None)
    }

    fn resolve<T>(&self, look: impl FnOnce(Resolver<'_>) -> T) -> T {
        look(Resolver { program: &self.program(), stack: &self.stack, run: self.run })
    }
}
