//! Carries out operations.

use super::stack::{Activation, Vm, Window};
use crate::script::LONGEST_TEXT;
use crate::vm::code::{Address, Arg, Arms, Op, Register};
use crate::vm::fault::{Fault, VmResult, require};
use crate::vm::value::Datum;

/// This many operations take about as long as one of Rhai's, and count as one.
const OPS_PER_TICK: u32 = 32;
/// Rhai counts every variable and literal, which here are only inputs.
const MOST_RHAI_PER_OP: u64 = 5;

impl Vm<'_> {
    /// Runs until the outermost call ends, and gives its value. After a fault, the operation at
    /// fault is the next, and has changed nothing.
    pub fn execute(&mut self) -> VmResult<Datum> {
        loop {
            let level = self.activations.len() - 1;
            let Activation { routine, address, base, .. } = self.activations[level];
            let routine = self.program.routine(self.run, routine);
            let window = Window { base: base as usize, constants: &routine.constants };
            let mut address = address;
            match self.run_call(&routine.ops, window, level, &mut address) {
                Ok(None) => {}
                Ok(Some(value)) => {
                    if let Some(value) = self.leave(value)? {
                        return Ok(value);
                    }
                }
                Err(fault) => {
                    self.activations[level].address = address - 1;
                    self.registers.truncate(window.base + routine.registers as usize);
                    if !matches!(fault, Fault::AbstractCard(_)) || !self.skip_narration() {
                        return Err(fault);
                    }
                }
            }
        }
    }

    /// Runs the innermost call until it makes another, or gives a value.
    #[inline(always)]
    fn run_call(
        &mut self,
        ops: &[Op],
        window: Window<'_>,
        level: usize,
        address: &mut Address,
    ) -> VmResult<Option<Datum>> {
        loop {
            let op = &ops[*address as usize];
            *address += 1;
            if self.fuel == 0 {
                self.refuel()?;
            }
            self.fuel -= 1;
            match op {
                Op::Copy { to, from } => {
                    let value = self.copy(window, *from)?;
                    self.set(window, *to, value);
                }
                Op::Operate { to, operator, left, right } => {
                    let value = self.operate(window, operator, *left, *right)?;
                    self.set(window, *to, value);
                }
                Op::Update { target, operator, value } => {
                    self.update(window, *target, operator, *value)?
                }
                Op::Get { to, from, link } => {
                    let value = self.get(window, *from, link)?;
                    self.set(window, *to, value);
                }
                Op::Jump(target) => *address = *target,
                Op::Branch { condition, when, target } => {
                    if truth(self.peek(window, *condition))? == *when {
                        *address = *target;
                    }
                }
                Op::Compare { operator, left, right, when, target } => {
                    if self.compare(window, operator, *left, *right)? == *when {
                        *address = *target;
                    }
                }
                Op::IfNothing { condition, when, target } => {
                    if matches!(self.peek(window, *condition), Datum::Nothing(_)) == *when {
                        *address = *target;
                    }
                }
                Op::Next { items, to, done } => match self.next(window, *items)? {
                    Some(item) => self.set(window, *to, item),
                    None => *address = *done,
                },
                Op::Switch { value, tried, arms } => {
                    *address = self.switch(window, *value, *tried, arms)?
                }
                Op::Return(value) => return self.copy(window, *value).map(Some),
                Op::Visit(visit) if let Some(value) = self.visit_inline(window, visit) => {
                    self.fuel = self.fuel.saturating_sub(2);
                    self.set(window, visit.to, value);
                }
                Op::Enter { .. } | Op::Call(_) | Op::Visit(_) => {
                    self.make_call(window, op)?;
                    if self.activations.len() > level + 1 {
                        self.activations[level].address = *address;
                        return Ok(None);
                    }
                }
                rare => self.run_rare(window, rare)?,
            }
        }
    }

    /// The part of play's limits that the stretch has used, erring high. They are passed at no less than 1.
    pub fn take_load(&mut self) -> f32 {
        let operations = std::mem::take(&mut self.operations) + u64::from(OPS_PER_TICK);
        self.run.load(MOST_RHAI_PER_OP * operations, self.rolls)
    }

    #[cold]
    fn refuel(&mut self) -> VmResult {
        self.fuel = OPS_PER_TICK;
        self.operations += u64::from(OPS_PER_TICK);
        Ok(self.run.tick()?)
    }

    #[inline(never)]
    fn run_rare(&mut self, window: Window<'_>, op: &Op) -> VmResult {
        match op {
            Op::Alias { to, from } => {
                let value = self.register(window, *from).clone();
                self.set(window, *to, value);
            }
            Op::Assign { to, from } => {
                let value = self.copy(window, *from)?;
                require(std::mem::replace(self.variable(window, *to), value) != Datum::Absent)?;
            }
            Op::Share { variable, spares_handles } => {
                match self.register(window, *variable).clone() {
                    Datum::Absent => return Err(Fault::Mistake),
                    Datum::Cell(_) => {}
                    Datum::Owner(_) if *spares_handles => {}
                    value => *self.register(window, *variable) = self.new_cell(value),
                }
            }
            Op::Lock { to, variable } => {
                let value = std::mem::take(self.variable(window, *variable));
                require(value != Datum::Absent)?;
                self.set(window, *to, value);
            }
            Op::Unlock { variable, from } => {
                let value = std::mem::take(self.register(window, *from));
                *self.variable(window, *variable) = value;
            }
            Op::Same(one, other) => {
                require(
                    self.peek(window, Arg::Register(*one))
                        == self.peek(window, Arg::Register(*other)),
                )?;
            }
            Op::List { to, items } => {
                let items = items.iter().map(|item| self.copy(window, *item));
                let list = Datum::list(items.collect::<VmResult<Vec<_>>>()?)?;
                self.run.charge(30 + 4 * list.parts().count() as u64);
                self.set(window, *to, list);
            }
            Op::Append { text, part } => self.append(window, *text, *part)?,
            Op::Set { into, link, operator, value } => {
                let value = self.copy(window, *value)?;
                self.set_part(window, *into, link, operator.as_ref(), value)?;
            }
            Op::Put { into, link, part } => self.put_back(window, *into, link, *part)?,
            Op::Start(items) => self.start_loop(window, *items)?,
            _ => return Err(Fault::Mistake),
        }
        Ok(())
    }

    fn append(&mut self, window: Window<'_>, text: Register, part: Arg) -> VmResult {
        let part = match self.copy(window, part)? {
            Datum::Int(number) => Datum::Text(number.to_string().into()),
            part @ Datum::Text(_) => part,
            other => self.call_library("to_string", &[other])?,
        };
        let (Datum::Text(text), Datum::Text(part)) = (self.register(window, text), &part) else {
            return Err(Fault::Mistake);
        };
        *text += part;
        require(text.len() <= LONGEST_TEXT)?;
        self.run.charge(60);
        Ok(())
    }

    fn switch(
        &mut self,
        window: Window<'_>,
        value: Register,
        tried: Register,
        arms: &Arms,
    ) -> VmResult<Address> {
        let Datum::Int(count) = self.register(window, tried) else { return Err(Fault::Mistake) };
        let skipped = std::mem::replace(count, *count + 1) as usize;
        let arm = arms.cases.arm(self.run, self.peek(window, Arg::Register(value)), skipped)?;
        Ok(arm.map_or(arms.otherwise, |arm| arms.starts[arm]))
    }

    /// A range becomes its end, with its next number as the place.
    fn start_loop(&mut self, window: Window<'_>, items: Register) -> VmResult {
        let (all, place) = match std::mem::take(self.register(window, items)) {
            // There is no number past this end to stop at.
            Datum::Range(range)
                if range.is_inclusive
                    && range.end == i64::MAX
                    && range.start > i64::MAX - 10_000 =>
            {
                (Datum::list((range.start..=range.end).map(Datum::Int))?, 0)
            }
            Datum::Range(range) => {
                (Datum::Int(range.end.saturating_add(range.is_inclusive.into())), range.start)
            }
            all @ (Datum::List(_) | Datum::Text(_) | Datum::Foreign(_)) => (all, 0),
            Datum::AbstractCard(hidden) => return Err(Fault::AbstractCard(hidden)),
            _ => return Err(Fault::Mistake),
        };
        self.set(window, items, all);
        self.set(window, items + 1, Datum::Int(place));
        Ok(())
    }

    #[inline(always)]
    fn next(&mut self, window: Window<'_>, items: Register) -> VmResult<Option<Datum>> {
        let [all, Datum::Int(place), ..] = &mut self.registers[window.base + items as usize..]
        else {
            return Err(Fault::Mistake);
        };
        let item = match all {
            Datum::Int(end) => (place < end).then_some(Datum::Int(*place)),
            Datum::List(list) => list.all().get(*place as usize).map(|item| match item {
                Datum::Int(number) => Datum::Int(*number),
                other => other.clone(),
            }),
            Datum::Text(text) => text[*place as usize..].chars().next().map(|letter| {
                *place += letter.len_utf8() as i64 - 1;
                Datum::letter(letter)
            }),
            other => self.program.fallbacks.item(other, *place as usize)?,
        };
        *place += i64::from(item.is_some());
        Ok(item)
    }
}

#[inline(always)]
pub(crate) fn truth(value: &Datum) -> VmResult<bool> {
    match value {
        Datum::True => Ok(true),
        Datum::False => Ok(false),
        _ => Err(Fault::Mistake),
    }
}
