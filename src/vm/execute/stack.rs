//! The register file, the cells that closures share, and the calls in progress.

use std::hash::Hash;
use std::rc::Rc;

use crate::residual::Site;
use crate::sandbox::Run;
use crate::vm::{
    Access, Address, Arg, Datum, Fault, Library, Register, RoutineId, VmResult, require,
};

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
    /// A hook in the middle of an action, whose result is wanted.
    ValueHook,
    Eval,
    /// A condition or a formula.
    Condition,
    /// A function that is run apart from its caller.
    Query,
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
    /// The site of its first operation.
    pub site: Site,
    /// The caller's register for its result.
    pub to: Register,
    pub this: Option<ThisSlot>,
    /// Whether its variables are on a shelf, until what it has called returns.
    pub is_shelved: bool,
}

/// The innermost call, for reading its inputs.
#[derive(Clone, Copy)]
pub(crate) struct Window<'r> {
    pub base: usize,
    pub constants: &'r [Datum],
}

/// A variable that closures share.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct SharedVariable {
    pub value: Datum,
    pub is_constant: bool,
}

#[derive(Default)]
pub(crate) struct CallStack {
    pub activations: Vec<Activation>,
    /// Past those of the innermost call lie `this` and the arguments of any that is being made.
    pub registers: Vec<Datum>,
    /// `None` where one is vacant.
    pub cells: Vec<Option<SharedVariable>>,
    pub first_vacancy: usize,
}

impl CallStack {
    pub fn clear(&mut self) {
        self.activations.clear();
        self.registers.clear();
        self.cells.clear();
        self.first_vacancy = 0;
    }

    /// The value of an input, which may be absent.
    #[inline(always)]
    pub fn peek<'s>(&'s self, window: Window<'s>, input: Arg) -> &'s Datum {
        match input {
            Arg::Constant(index) => &window.constants[index as usize],
            Arg::Register(register) => match &self.registers[window.base + register as usize] {
                Datum::Cell(cell) => self.captured(*cell),
                value => value,
            },
        }
    }

    #[inline(always)]
    pub fn copy(&self, window: Window<'_>, input: Arg) -> VmResult<Datum> {
        match self.peek(window, input) {
            Datum::Int(number) => Ok(Datum::Int(*number)),
            Datum::Absent => Err(Fault::Mistake),
            value => Ok(value.clone()),
        }
    }

    /// The register itself, whether or not it holds a cell.
    #[inline(always)]
    pub fn register(&mut self, window: Window<'_>, register: Register) -> &mut Datum {
        &mut self.registers[window.base + register as usize]
    }

    #[inline(always)]
    pub fn set(&mut self, window: Window<'_>, register: Register, value: Datum) {
        std::mem::replace(self.register(window, register), value).discard();
    }

    #[inline(always)]
    pub fn captured(&self, cell: usize) -> &Datum {
        self.cells[cell].as_ref().map_or(&Datum::Absent, |it| &it.value)
    }

    /// What a variable holds, to change it, unless it is a constant that has been captured.
    #[inline(always)]
    pub fn variable(&mut self, window: Window<'_>, register: Register) -> VmResult<&mut Datum> {
        let (value, is_constant) = self.variable_or_constant(window, register);
        if is_constant { Err(Fault::Mistake) } else { Ok(value) }
    }

    /// The same, with whether it is one.
    #[inline(always)]
    pub fn variable_or_constant(
        &mut self,
        window: Window<'_>,
        register: Register,
    ) -> (&mut Datum, bool) {
        match &mut self.registers[window.base + register as usize] {
            Datum::Cell(cell) => {
                let SharedVariable { value, is_constant } =
                    self.cells[*cell].get_or_insert_default();
                (value, *is_constant)
            }
            value => (value, false),
        }
    }

    pub fn new_cell(&mut self, value: SharedVariable) -> Datum {
        let cells = &mut self.cells;
        let cell = (self.first_vacancy..cells.len()).find(|at| cells[*at].is_none());
        let cell = cell.unwrap_or(cells.len());
        cells.resize(cells.len().max(cell + 1), None);
        (cells[cell], self.first_vacancy) = (Some(value), cell + 1);
        Datum::Cell(cell)
    }

    pub fn key(&self, window: Window<'_>, link: &Access) -> VmResult<Datum> {
        match link {
            Access::Property { name, .. } => Ok(Datum::Text(name.clone())),
            Access::Index(index) => self.copy(window, *index),
        }
    }

    pub fn alias(&self, window: Window<'_>, input: Arg) -> Datum {
        match input {
            Arg::Register(register) => self.registers[window.base + register as usize].clone(),
            constant => self.peek(window, constant).clone(),
        }
    }

    /// Pushes the values of a call that is being made, and gives where they start.
    #[inline]
    pub fn lay_out(
        &mut self,
        window: Window<'_>,
        this: Datum,
        curried: &[Datum],
        arguments: &[Arg],
    ) -> VmResult<usize> {
        let start = self.registers.len();
        self.registers.push(this);
        self.registers.extend_from_slice(curried);
        for argument in arguments {
            self.registers.push(self.copy(window, *argument)?);
        }
        Ok(start)
    }

    /// With no `this`, the function is the first argument, and captured variables stay captured.
    pub fn curry(
        &self,
        run: Run<'_>,
        window: Window<'_>,
        this: Datum,
        arguments: &[Arg],
    ) -> VmResult<Datum> {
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
            Rc::make_mut(&mut pointer).curried.push(value.pinned(run))?;
        }

        Ok(Datum::Pointer(pointer))
    }

    /// A range becomes its end, with its next number as the place.
    pub fn start_loop(&mut self, window: Window<'_>, items: Register) -> VmResult {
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
            all @ (Datum::List(_) | Datum::Roster(_) | Datum::Text(_) | Datum::Foreign(_)) => {
                (all, 0)
            }
            Datum::AbstractCard(card) => return Err(Fault::AbstractCard(card)),
            _ => return Err(Fault::Mistake),
        };
        self.set(window, items, all);
        self.set(window, items + 1, Datum::Int(place));
        Ok(())
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        window: Window<'_>,
        items: Register,
        library: &Library<'_>,
    ) -> VmResult<Option<Datum>> {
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
            other => library.fallbacks.item(library.run, other, *place as usize)?,
        };
        *place += i64::from(item.is_some());
        Ok(item)
    }
}
