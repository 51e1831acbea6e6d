//! The VM itself: its registers, its cells and the calls in progress.

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;

use rhai::{Caches, GlobalRuntimeState, Scope};

use crate::problem::Place;
use crate::sandbox::Run;
use crate::step::StepMachine;
use crate::symbolic::SymbolicChance;
use crate::vm::bridge::Refinements;
use crate::vm::code::{Address, Arg, Program, Register, RoutineId};
use crate::vm::fault::{Fault, VmResult};
use crate::vm::runtime::Runtime;
use crate::vm::value::Datum;
use crate::world::Values;

/// Where a method's `this` came from, and goes back to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum ThisSlot {
    Register(Register),
    Entry { items: Register, key: Register },
}

/// What a call was made for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum CallKind {
    Function,
    Action,
    Hook,
    Eval,
    Condition,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Activation {
    pub routine: RoutineId,
    /// The next operation. That of the innermost call is kept in the VM while it runs.
    pub address: Address,
    /// Where its registers start.
    pub base: u32,
    /// How many of a script's functions deep it is, within its action or hook.
    pub depth: u32,
    pub kind: CallKind,
    /// The caller's register for its result.
    pub to: Register,
    pub this: Option<ThisSlot>,
}

pub(crate) struct Vm<'a> {
    pub(super) sandbox: &'a Runtime,
    pub run: Run<'a>,
    pub program: Box<Program>,
    pub symbolic: Rc<RefCell<SymbolicChance>>,
    pub library: (GlobalRuntimeState, Caches, Scope<'static>),
    pub activations: Vec<Activation>,
    /// Past those of the innermost call lie `this` and the arguments of any that is being made.
    pub registers: Vec<Datum>,
    /// `None` where one is vacant.
    pub cells: Vec<Option<Datum>>,
    pub first_vacancy: usize,
    pub step: StepMachine,
    /// Those of the step's own action or `eval`, while its hooks run.
    pub results: Option<Values>,
    pub told: Refinements,
    /// The operations left before the budget is next told.
    pub(super) fuel: u32,
    /// How many have been carried out since this was last taken, to the nearest refuelling.
    pub(super) operations: u64,
    /// How many throws have been made since this was last taken.
    pub rolls: usize,
}

/// The innermost call, for reading its inputs.
#[derive(Clone, Copy)]
pub(crate) struct Window<'r> {
    pub base: usize,
    pub constants: &'r [Datum],
}

impl<'a> Vm<'a> {
    /// `typed` is all the typed Rhai that it may be given, and `watched` the variables that a policy names.
    pub fn new<'p>(
        sandbox: &'a Runtime,
        symbolic: Rc<RefCell<SymbolicChance>>,
        typed: impl Iterator<Item = &'p Place>,
        watched: Vec<String>,
    ) -> Self {
        let run = sandbox.lent();
        let kept = watched.is_empty().then(|| sandbox.lowered.take()).flatten();
        let mut program = kept.unwrap_or_else(|| Box::new(Program::new(run, watched)));
        // What does not compile is an error only once it is reached.
        typed.for_each(|code| drop(program.typed(run, code)));
        let (activations, registers, cells, step) = Default::default();
        Self {
            sandbox,
            run,
            program,
            symbolic,
            library: (run.engine().new_global_runtime_state(), Caches::new(), Scope::new()),
            activations,
            registers,
            cells,
            first_vacancy: 0,
            step,
            results: None,
            told: Refinements::default(),
            fuel: 0,
            operations: 0,
            rolls: 0,
        }
    }

    /// The value of an input, which may be absent.
    #[inline(always)]
    pub fn peek<'s>(&'s self, window: Window<'s>, input: Arg) -> &'s Datum {
        match input {
            Arg::Constant(index) => &window.constants[index as usize],
            Arg::Register(register) => match &self.registers[window.base + register as usize] {
                Datum::Cell(cell) => self.cells[*cell].as_ref().unwrap_or(&Datum::Absent),
                value => value,
            },
        }
    }

    #[inline(always)]
    pub(super) fn copy(&self, window: Window<'_>, input: Arg) -> VmResult<Datum> {
        match self.peek(window, input) {
            Datum::Int(number) => Ok(Datum::Int(*number)),
            Datum::Absent => Err(Fault::Mistake),
            value => Ok(value.clone()),
        }
    }

    /// The register itself, whether or not it holds a cell.
    #[inline(always)]
    pub(super) fn register(&mut self, window: Window<'_>, register: Register) -> &mut Datum {
        &mut self.registers[window.base + register as usize]
    }

    #[inline(always)]
    pub fn set(&mut self, window: Window<'_>, register: Register, value: Datum) {
        self.register(window, register).overwrite(value);
    }

    /// What a variable holds, to change it.
    #[inline(always)]
    pub(super) fn variable(&mut self, window: Window<'_>, register: Register) -> &mut Datum {
        match &mut self.registers[window.base + register as usize] {
            Datum::Cell(cell) => self.cells[*cell].get_or_insert_default(),
            value => value,
        }
    }

    pub(super) fn new_cell(&mut self, value: Datum) -> Datum {
        let cells = &mut self.cells;
        let cell = (self.first_vacancy..cells.len()).find(|at| cells[*at].is_none());
        let cell = cell.unwrap_or(cells.len());
        cells.resize(cells.len().max(cell + 1), None);
        (cells[cell], self.first_vacancy) = (Some(value), cell + 1);
        Datum::Cell(cell)
    }
}

impl Datum {
    /// As `=`, but quick where there is nothing to free.
    #[inline(always)]
    pub(super) fn overwrite(&mut self, value: Self) {
        std::mem::replace(self, value).discard();
    }

    #[inline(always)]
    pub(super) fn discard(self) {
        if matches!(
            self,
            Self::Absent
                | Self::Nothing(_)
                | Self::False
                | Self::True
                | Self::Int(_)
                | Self::Char(_)
                | Self::Cell(_)
        ) {
            std::mem::forget(self);
        }
    }
}

impl Drop for Vm<'_> {
    fn drop(&mut self) {
        if self.program.is_worth_keeping() {
            self.sandbox.lowered.set(Some(std::mem::take(&mut self.program)));
        }
    }
}
