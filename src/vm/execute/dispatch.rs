//! The interpreter's loop, with the usual case of each operation inlined.

use super::inlining::visit_inline;
use super::operators::{arithmetic, comparison, operate_on, updated};
use super::parts::{get_part, put_back, set_part};
use super::stack::{Activation, SharedVariable, Window};
use crate::residual::{Cost, Site};
use crate::script::LONGEST_TEXT;
use crate::vm::code::VisitSite;
use crate::vm::{
    Access, Address, Arg, Arms, Binary, BinaryOp, Datum, Demand, Fault, NOTHING, Op, Register,
    Shortcut, Vm, VmResult, require,
};

/// This many operations take about as long as one of Rhai's, and count as one.
const OPS_PER_TICK: u32 = 32;
/// Rhai counts every variable and literal, which here are only inputs.
const MOST_RHAI_PER_OP: u64 = 5;

const LEAST_WORK: u64 = 100;

impl Vm<'_> {
    /// Runs until the outermost call ends, and gives its value. After a fault, the operation at
    /// fault is the next, and has changed nothing.
    pub fn execute(&mut self) -> VmResult<Datum> {
        loop {
            let level = self.stack.activations.len() - 1;
            let Activation { routine, address, base, .. } = self.stack.activations[level];
            let routine = self.program_mut().routine(self.run, routine);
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
                    self.stack.activations[level].address = address - 1;
                    self.stack.registers.truncate(window.base + routine.registers as usize);
                    let op = &routine.ops[address as usize - 1];
                    let is_card = matches!(fault, Fault::AbstractCard(_));
                    if !is_card || !self.skip_narration(window, level, op) {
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
        let first_site = self.stack.activations[level].site;
        loop {
            let op = &ops[*address as usize];
            self.site = first_site.wrapping_add(*address as Site);
            *address += 1;
            if self.fuel == 0 {
                self.refuel()?;
            }
            self.fuel -= 1;
            match op {
                Op::Copy { to, from } => {
                    let value = self.stack.copy(window, *from)?;
                    self.stack.set(window, *to, value);
                }
                Op::Operate { to, binary } => {
                    let value = self.operate(window, binary)?;
                    self.stack.set(window, *to, value);
                }
                Op::Update { target, operator, value } => {
                    self.update(window, *target, operator, *value)?
                }
                Op::Get { to, from, link } => {
                    self.checkpoint()?;
                    let value = self.get(window, *from, link)?;
                    self.after_get = Some(self.site.wrapping_add(1));
                    self.stack.set(window, *to, value);
                }
                Op::Jump(target) => *address = *target,
                Op::Branch { condition, when, target } => {
                    if truth(self.stack.peek(window, *condition))? == *when {
                        *address = *target;
                    }
                }
                Op::Compare { binary, when, target } => {
                    if self.compare(window, binary)? == *when {
                        *address = *target;
                    }
                }
                Op::IfNothing { condition, when, target } => {
                    if matches!(self.stack.peek(window, *condition), Datum::Nothing(_)) == *when {
                        *address = *target;
                    }
                }
                Op::Next { items, to, done }
                    if matches!(self.stack.register(window, *items), Datum::Roster(_)) =>
                {
                    match self.next_in_roster(window, *items)? {
                        Some(Some(who)) => self.stack.set(window, *to, who),
                        Some(None) => *address -= 1,
                        None => *address = *done,
                    }
                }
                Op::Next { items, to, done } => {
                    match self.stack.next(window, *items, &self.library)? {
                        Some(item) => self.stack.set(window, *to, item),
                        None => *address = *done,
                    }
                }
                Op::Switch { value, arms } => *address = self.switch(window, *value, arms)?,
                Op::Return(value) => {
                    if level > 0 && self.stack.activations[level - 1].is_shelved {
                        self.checkpoint()?;
                    }
                    return self.stack.copy(window, *value).map(Some);
                }
                Op::Visit(visit) if let Some(value) = self.visit_inline(window, visit) => {
                    self.fuel = self.fuel.saturating_sub(2);
                    self.stack.set(window, visit.to, value);
                }
                Op::Enter { .. } | Op::Call(_) | Op::Visit(_) => {
                    self.checkpoint()?;
                    self.make_call(window, op)?;
                    if self.stack.activations.len() > level + 1 {
                        self.stack.activations[level].address = *address;
                        return Ok(None);
                    }
                }
                Op::Append { text, part } => {
                    self.append(window, *text, *part, (level, *address))?
                }
                rare => self.run_rare(window, rare)?,
            }
        }
    }

    /// Comes before any operation that could record a guard, and ends the segment there if it should.
    #[inline(always)]
    fn checkpoint(&self) -> VmResult {
        if self.sites.ends_before(self.site) { Err(Fault::Yield) } else { Ok(()) }
    }

    /// A number that has just been read is better read again in the next segment than carried to it.
    #[inline(always)]
    fn checkpoint_unless_fresh(&mut self) -> VmResult {
        if self.after_get.take() == Some(self.site) { Ok(()) } else { self.checkpoint() }
    }

    #[inline(always)]
    fn visit_inline(&self, window: Window<'_>, visit: &VisitSite) -> Option<Datum> {
        visit_inline(&mut self.program_mut(), self.run, &self.stack, window, visit)
    }

    /// Looks at just one more character, so that a segment can end between any two.
    #[inline(never)]
    fn next_in_roster(
        &mut self,
        window: Window<'_>,
        items: Register,
    ) -> VmResult<Option<Option<Datum>>> {
        self.checkpoint()?;
        let [Datum::Roster(roster), Datum::Int(place), ..] =
            &mut self.stack.registers[window.base + items as usize..]
        else {
            return Err(Fault::Mistake);
        };
        *place += 1;
        Ok(roster.look_at(self.run, *place as usize - 1))
    }

    #[inline(always)]
    fn operate(&mut self, window: Window<'_>, binary: &Binary) -> VmResult<Datum> {
        let &Binary(ref operator, left, right) = binary;
        if let (Datum::Int(left), Datum::Int(right)) =
            (self.stack.peek(window, left), self.stack.peek(window, right))
        {
            if let Some(number) = arithmetic(operator.code, *left, *right) {
                return Ok(Datum::Int(number));
            } else if let Some(verdict) = comparison(operator.code, *left, *right) {
                return Ok(Datum::truth(verdict));
            }
        }
        self.checkpoint_unless_fresh()?;
        let values = [self.stack.copy(window, left)?, self.stack.copy(window, right)?];
        operate_on(&mut self.library, operator, values)
    }

    #[inline(always)]
    fn compare(&mut self, window: Window<'_>, binary: &Binary) -> VmResult<bool> {
        let &Binary(ref operator, left, right) = binary;
        if let (Datum::Int(left), Datum::Int(right)) =
            (self.stack.peek(window, left), self.stack.peek(window, right))
            && let Some(verdict) = comparison(operator.code, *left, *right)
        {
            return Ok(verdict);
        }
        self.checkpoint_unless_fresh()?;
        let values = [self.stack.copy(window, left)?, self.stack.copy(window, right)?];
        truth(&operate_on(&mut self.library, operator, values)?)
    }

    #[inline(always)]
    fn update(
        &mut self,
        window: Window<'_>,
        at: Register,
        operator: &BinaryOp,
        by: Arg,
    ) -> VmResult {
        if let Datum::Int(right) = *self.stack.peek(window, by)
            && let Datum::Int(left) = self.stack.variable(window, at)?
            && let Some(number) = arithmetic(operator.code, *left, right)
        {
            *left = number;
            return Ok(());
        }
        self.checkpoint()?;
        let value = self.stack.copy(window, by)?;
        let old = std::mem::take(self.stack.variable(window, at)?);
        *self.stack.variable(window, at)? = updated(&mut self.library, old, operator, value)?;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn get(&mut self, window: Window<'_>, from: Arg, link: &Access) -> VmResult<Datum> {
        if let (Datum::List(list), Access::Index(index)) = (self.stack.peek(window, from), link)
            && let Datum::Int(position) = self.stack.peek(window, *index)
        {
            return Ok(list.all()[list.find(*position)?].clone());
        }
        let key = self.stack.key(window, link)?;
        get_part(&mut self.library, self.stack.peek(window, from), &key, link)
    }

    /// About how many of Rhai's operations it has carried out since this was last taken, erring high.
    pub(crate) fn take_operations(&mut self) -> u64 {
        let unused = u64::from(self.fuel);
        MOST_RHAI_PER_OP * std::mem::replace(&mut self.operations, unused).saturating_sub(unused)
    }

    /// What the segment has taken, apart from its queries. Play's limits are passed at a load of no less than 1.
    pub fn take_cost(&mut self) -> Cost {
        let of_formulas = std::mem::take(&mut self.shared.queries.borrow_mut().operations);
        let (operations, rolls) =
            (self.take_operations() + of_formulas, std::mem::take(&mut self.rolls));
        // Each segment counts for something, so that a loop of them is stopped.
        let work = (LEAST_WORK + self.run.spent()).try_into().unwrap_or(u32::MAX);
        Cost {
            work,
            rolls: rolls as u32,
            load: self.run.load(operations, rolls),
            ..Cost::default()
        }
    }

    #[cold]
    fn refuel(&mut self) -> VmResult {
        self.fuel = OPS_PER_TICK;
        self.operations += u64::from(OPS_PER_TICK);
        Ok(self.run.tick()?)
    }

    #[inline(never)]
    fn run_rare(&mut self, window: Window<'_>, op: &Op) -> VmResult {
        if self.has_many_throws && matches!(op, Op::Set { .. }) {
            self.sites.end_soon();
        }
        self.checkpoint()?;
        match op {
            Op::Alias { to, from } => {
                let value = self.stack.register(window, *from).clone();
                self.stack.set(window, *to, value);
            }
            Op::Assign { to, from } => {
                let value = self.stack.copy(window, *from)?;
                require(
                    std::mem::replace(self.stack.variable(window, *to)?, value) != Datum::Absent,
                )?;
            }
            Op::Share { variable, spares_handles, is_constant } => {
                match self.stack.register(window, *variable).clone() {
                    Datum::Absent => return Err(Fault::Mistake),
                    Datum::Cell(_) => {}
                    Datum::Owner(_) if *spares_handles => {}
                    value => {
                        let cell = self
                            .stack
                            .new_cell(SharedVariable { value, is_constant: *is_constant });
                        *self.stack.register(window, *variable) = cell;
                    }
                }
            }
            Op::Lock { to, variable } => {
                let (value, is_constant) = self.stack.variable_or_constant(window, *variable);
                let value = std::mem::take(value);
                require(value != Datum::Absent)?;
                self.stack.set(
                    window,
                    to + 1,
                    if is_constant { value.clone() } else { Datum::Absent },
                );
                self.stack.set(window, *to, value);
            }
            Op::Unlock { variable, from } => {
                let [value, original] =
                    [*from, from + 1].map(|it| std::mem::take(self.stack.register(window, it)));
                require(original == Datum::Absent || self.are_same(&value, &original))?;
                *self.stack.variable_or_constant(window, *variable).0 = value;
            }
            Op::Same(one, other) => {
                let [one, other] =
                    [one, other].map(|it| self.stack.peek(window, Arg::Register(*it)));
                require(self.are_same(one, other))?;
            }
            Op::List { to, items } => {
                let items =
                    items.iter().map(|item| Ok(self.stack.copy(window, *item)?.pinned(self.run)));
                let list = Datum::list(items.collect::<VmResult<Vec<_>>>()?)?;
                self.run.charge(30 + 4 * list.parts().count() as u64);
                self.stack.set(window, *to, list);
            }
            Op::Set { into, link, operator, value } => {
                let (value, key) =
                    (self.stack.copy(window, *value)?, self.stack.key(window, link)?);
                let whole = self.stack.variable(window, *into)?;
                set_part(&mut self.library, whole, &key, operator.as_ref(), value)?;
            }
            Op::Put { into, link, part } => {
                let both =
                    [*part, part + 1].map(|it| std::mem::take(self.stack.register(window, it)));
                if both[0] != both[1] {
                    let key = self.stack.key(window, link)?;
                    let whole = self.stack.variable(window, *into)?;
                    put_back(&self.library, whole, (&key, link), both)?;
                }
            }
            Op::Start(items) => self.stack.start_loop(window, *items)?,
            _ => return Err(Fault::Mistake),
        }
        Ok(())
    }

    fn are_same(&self, one: &Datum, other: &Datum) -> bool {
        let pinned = |it: &Datum| it.clone().wholly_pinned(self.run);
        one == other || pinned(one) == pinned(other)
    }

    fn is_only_narrated(&self, text: Register, (level, address): (usize, Address)) -> bool {
        let demands = self.program_mut().demands(
            self.run,
            self.stack.activations[level].routine,
            Demand::Whole,
        );
        demands.at(address, text) == Demand::Narrated
    }

    /// Passes over the next operation if all that it does with an abstract value is to narrate it, to nobody.
    fn skip_narration(&mut self, window: Window<'_>, level: usize, op: &Op) -> bool {
        let address = self.stack.activations[level].address;
        let is_card = |part| match self.stack.peek(window, part) {
            list @ Datum::List(_) => {
                list.parts().all(|it| matches!(it, Datum::AbstractCard(_) | Datum::Text(_)))
            }
            other => matches!(other, Datum::AbstractCard(_)),
        };
        let is_skipped = match op {
            Op::Append { text, part } if is_card(*part) => {
                self.is_only_narrated(*text, (level, address + 1))
            }
            Op::Call(site)
                if site.shortcut == Some(Shortcut::Say)
                    && site.arguments.first().is_some_and(|it| is_card(*it)) =>
            {
                self.stack.set(window, site.to, NOTHING);
                true
            }
            _ => false,
        };
        self.stack.activations[level].address += u32::from(is_skipped);
        is_skipped
    }

    /// `next` is the level of its call, and the address after it.
    #[inline(never)]
    fn append(
        &mut self,
        window: Window<'_>,
        text: Register,
        part: Arg,
        next: (usize, Address),
    ) -> VmResult {
        self.checkpoint()?;
        let part = match self.stack.copy(window, part)? {
            Datum::Int(number) => Datum::Text(number.to_string().into()),
            Datum::Symbol(_) if self.is_only_narrated(text, next) => Datum::Text("0".into()),
            part @ Datum::Text(_) => part,
            other => self.library.call("to_string", &[other])?,
        };
        let (Datum::Text(text), Datum::Text(part)) = (self.stack.register(window, text), &part)
        else {
            return Err(Fault::Mistake);
        };
        *text += part;
        require(text.len() <= LONGEST_TEXT)?;
        self.run.charge(60);
        Ok(())
    }

    fn switch(&mut self, window: Window<'_>, value: Register, arms: &Arms) -> VmResult<Address> {
        self.checkpoint()?;
        let Datum::Int(count) = self.stack.register(window, value + 1) else {
            return Err(Fault::Mistake);
        };
        let skipped = std::mem::replace(count, *count + 1) as usize;
        let arm =
            arms.cases.arm(self.run, self.stack.peek(window, Arg::Register(value)), skipped)?;
        Ok(arm.map_or(arms.otherwise, |arm| arms.starts[arm]))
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
