//! How much of each register the rest of a routine can still see. States that differ only in
//! what cannot be seen are one state.

use std::rc::Rc;

use super::op::{
    Access, Address, Arg, Binary, CallSite, CallStyle, Op, OpCode, Register, Routine, RoutineId,
    Shortcut, THIS,
};
use super::program::Program;
use crate::sandbox::Run;

/// A routine with more operations times registers than this keeps everything.
const LARGEST_TABLE: usize = 2 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Demand {
    Dead,
    /// If it is a list, its order will not be seen.
    Unordered,
    /// It is being looped over, so the items that have had their turn will not be seen.
    Rest,
    /// It will only be narrated, to nobody, so all that matters is whether it can be.
    Narrated,
    Whole,
}

/// For each operation, the demand on each register just before it.
pub(crate) struct Demands {
    registers: usize,
    /// Empty if everything is kept.
    table: Vec<Demand>,
}

impl Demands {
    pub fn at(&self, address: Address, register: Register) -> Demand {
        let cell = address as usize * self.registers + register as usize;
        self.table.get(cell).copied().unwrap_or(Demand::Whole)
    }
}

impl Demand {
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Dead, only) | (only, Self::Dead) => only,
            _ if self == other => self,
            _ => Self::Whole,
        }
    }

    /// The demand on a value that is copied to where this is the demand.
    pub fn of_source(self) -> Self {
        if self == Self::Narrated { self } else { self.and(Self::Unordered) }
    }
}

impl Program {
    /// `result` is the demand on what the routine gives.
    pub fn demands(&mut self, run: Run<'_>, id: RoutineId, result: Demand) -> Rc<Demands> {
        let result = if result == Demand::Unordered { result } else { Demand::Whole };
        let variant = usize::from(result == Demand::Whole);
        if let Some(known) = &self.definition(id).demands[variant] {
            return Rc::clone(known);
        }
        // A routine that calls itself finds this, and keeps its arguments whole.
        let mut demands = Rc::new(Demands { registers: 0, table: Vec::new() });
        self.definitions[id as usize].demands[variant] = Some(Rc::clone(&demands));
        let routine = self.routine(run, id);
        if routine.ops.len() * routine.registers as usize <= LARGEST_TABLE {
            demands = run.uncounted(|| Rc::new(self.analyse(run, &routine, result)));
        }
        Rc::clone(self.definitions[id as usize].demands[variant].insert(demands))
    }

    fn analyse(&mut self, run: Run<'_>, routine: &Routine, result: Demand) -> Demands {
        let registers = routine.registers as usize;
        let mut table = vec![Demand::Dead; routine.ops.len() * registers];
        let row =
            |address: Address| address as usize * registers..(address as usize + 1) * registers;
        let ops: Vec<_> =
            (0..).zip(&routine.ops).map(|(at, op)| (at, op, op.successors(at))).collect();
        let has_loop = ops.iter().any(|(at, _, next)| next.iter().any(|next| next <= at));
        let mut live = Live(vec![Demand::Dead; registers]);
        loop {
            let mut has_grown = false;
            for (address, op, successors) in ops.iter().rev() {
                live.0.fill(Demand::Dead);
                for next in successors {
                    let after = &table[row(*next)];
                    live.0.iter_mut().zip(after).for_each(|(own, it)| *own = own.and(*it));
                }
                match op {
                    Op::Enter { to, routine, arguments } => {
                        live.set(*to);
                        let callee = self.demands(run, *routine, Demand::Whole);
                        for (parameter, argument) in (1..).zip(arguments) {
                            live.read(*argument, callee.at(0, parameter).of_source());
                        }
                    }
                    Op::Return(value) => {
                        live.read(*value, result);
                        live.keep(routine.uses_this.then_some(THIS));
                    }
                    other => live.before(other),
                }
                has_grown |= table[row(*address)] != live.0;
                table[row(*address)].copy_from_slice(&live.0);
            }
            if !has_grown || !has_loop {
                return Demands { registers, table };
            }
        }
    }
}

struct Live(Vec<Demand>);

impl Live {
    /// Notes that a register is set, and gives the demand on what it is set to.
    fn set(&mut self, register: Register) -> Demand {
        std::mem::replace(&mut self.0[register as usize], Demand::Dead).of_source()
    }

    fn read(&mut self, input: Arg, demand: Demand) {
        if let Arg::Register(register) = input {
            self.0[register as usize] = self.0[register as usize].and(demand);
        }
    }

    fn read_whole(&mut self, inputs: impl IntoIterator<Item = Arg>) {
        inputs.into_iter().for_each(|input| self.read(input, Demand::Whole));
    }

    fn keep(&mut self, registers: impl IntoIterator<Item = Register>) {
        self.read_whole(registers.into_iter().map(Arg::Register));
    }

    /// From the demands after an operation to those before it.
    fn before(&mut self, op: &Op) {
        let index =
            |link: &Access| if let Access::Index(index) = link { Some(*index) } else { None };
        match op {
            Op::Copy { to, from } => {
                let demand = self.set(*to);
                self.read(*from, demand);
            }
            Op::Alias { to, from } => {
                self.set(*to);
                self.keep([*from]);
            }
            Op::Lock { to, variable } => {
                self.set(*to);
                self.set(to + 1);
                self.keep([*variable]);
            }
            Op::Assign { to, from } => self.read_whole([Arg::Register(*to), *from]),
            Op::Share { variable, .. } => self.keep([*variable]),
            Op::Unlock { variable, from } => self.keep([*variable, *from, from + 1]),
            Op::Same(one, other) => self.keep([*one, *other]),
            Op::Operate { to, binary: Binary(_, left, right) } => {
                self.set(*to);
                self.read_whole([*left, *right]);
            }
            Op::Update { target, operator, value } => {
                let adds = operator.code == OpCode::PLUS;
                let demand = if adds { Demand::Unordered } else { Demand::Whole };
                self.read(Arg::Register(*target), demand);
                self.read_whole([*value]);
            }
            Op::List { to, items } => {
                self.set(*to);
                self.read_whole(items.iter().copied());
            }
            Op::Append { text, part } if self.0[*text as usize] == Demand::Narrated => {
                self.read(*part, Demand::Narrated);
            }
            Op::Append { text, part } => self.read_whole([Arg::Register(*text), *part]),
            Op::Get { to, from, link } => {
                self.set(*to);
                let counts = matches!(link, Access::Property { name, .. } if name == "len");
                self.read(*from, if counts { Demand::Unordered } else { Demand::Whole });
                self.read_whole(index(link));
            }
            Op::Set { into, link, value, .. } => {
                self.read_whole([Arg::Register(*into), *value].into_iter().chain(index(link)));
            }
            Op::Put { into, link, part, .. } => {
                self.keep([*into, *part, part + 1]);
                self.read_whole(index(link));
            }
            Op::Branch { condition, .. } | Op::IfNothing { condition, .. } => {
                self.read_whole([*condition])
            }
            Op::Compare { binary: Binary(_, left, right), .. } => self.read_whole([*left, *right]),
            Op::Switch { value, .. } => self.keep([*value, value + 1]),
            Op::Start(items) => {
                self.set(items + 1);
                self.keep([*items]);
            }
            Op::Next { items, to, .. } => {
                self.set(*to);
                self.read(Arg::Register(*items), Demand::Rest);
                self.keep([items + 1]);
            }
            Op::Call(site) => self.before_call(site),
            Op::Visit(visit) => {
                self.set(visit.to);
                self.keep([visit.function, visit.items, visit.key]);
                self.read_whole(visit.lead);
            }
            Op::Jump(_) | Op::Fail | Op::Enter { .. } | Op::Return(_) => {}
        }
    }

    fn before_call(&mut self, site: &CallSite) {
        self.set(site.to);
        let subject =
            if let CallStyle::Method(at) = site.style { Some(Arg::Register(at)) } else { None };
        let mut inputs = subject.into_iter().chain(site.arguments.iter().copied());
        if let Some(Shortcut::Sort { in_place: true, .. }) = site.shortcut
            && let CallStyle::Method(list) | CallStyle::OnVariable(list) = site.style
        {
            self.set(list);
        }
        if site.shortcut.is_some_and(Shortcut::ignores_order)
            && let Some(list) = inputs.next()
        {
            self.read(list, Demand::Unordered);
        }
        if let (Some(Shortcut::Call), CallStyle::OnVariable(variable)) = (site.shortcut, site.style)
        {
            self.keep([variable]);
        }
        let is_narration = site.shortcut == Some(Shortcut::Say);
        let demand = if is_narration { Demand::Narrated } else { Demand::Whole };
        inputs.for_each(|input| self.read(input, demand));
    }
}
