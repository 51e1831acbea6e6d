//! Works out a small closure that uses only numbers, such as `|face| face >= 6`, without
//! making a call. That changes nothing, so at the first sign of anything else it gives up.

use super::operators::{arithmetic, comparison};
use super::stack::{CallStack, Window};
use crate::sandbox::Run;
use crate::vm::{Arg, Binary, Datum, Op, Program, Routine, VisitForm, VisitSite};

const MOST_REGISTERS: usize = 8;

/// What a register holds, as far as inlining can use it.
#[derive(Clone, Copy)]
enum Scalar {
    Other,
    Int(i64),
    False,
    True,
}

impl Scalar {
    #[inline(always)]
    fn of(value: &Datum) -> Self {
        match value {
            Datum::Int(number) => Self::Int(*number),
            Datum::False => Self::False,
            Datum::True => Self::True,
            _ => Self::Other,
        }
    }
}

#[inline(always)]
fn run_inline(routine: &Routine, registers: &mut [Scalar; MOST_REGISTERS]) -> Option<Datum> {
    let read = |registers: &[Scalar; MOST_REGISTERS], input: &Arg| match input {
        Arg::Register(register) => registers[*register as usize],
        Arg::Constant(index) => Scalar::of(&routine.constants[*index as usize]),
    };
    let number = |value| if let Scalar::Int(number) = value { Some(number) } else { None };
    let mut address = 0;
    loop {
        let mut jump = None;
        match &routine.ops[address] {
            Op::Operate { to, binary: Binary(operator, left, right) } => {
                let (left, right) =
                    (number(read(registers, left))?, number(read(registers, right))?);
                registers[*to as usize] = match comparison(operator.code, left, right) {
                    Some(true) => Scalar::True,
                    Some(false) => Scalar::False,
                    None => Scalar::Int(arithmetic(operator.code, left, right)?),
                };
            }
            Op::Compare { binary: Binary(operator, left, right), when, target } => {
                let (left, right) =
                    (number(read(registers, left))?, number(read(registers, right))?);
                jump = (comparison(operator.code, left, right)? == *when).then_some(*target);
            }
            Op::Copy { to, from } if !matches!(read(registers, from), Scalar::Other) => {
                registers[*to as usize] = read(registers, from);
            }
            Op::Jump(target) => jump = Some(*target),
            Op::Return(value) => {
                return match read(registers, value) {
                    Scalar::Int(number) => Some(Datum::Int(number)),
                    Scalar::False => Some(Datum::False),
                    Scalar::True => Some(Datum::True),
                    Scalar::Other => None,
                };
            }
            _ => return None,
        }
        // A loop is left to the VM, which counts its turns.
        address =
            Some(jump.map_or(address + 1, |it| it as usize)).filter(|next| *next > address)?;
    }
}

/// The value of a closure that takes what it has captured, perhaps a lead, and then an item.
#[inline(always)]
pub(super) fn visit_inline(
    program: &mut Program,
    run: Run<'_>,
    stack: &CallStack,
    window: Window<'_>,
    visit: &VisitSite,
) -> Option<Datum> {
    let at = |register| stack.peek(window, Arg::Register(register));
    let (Datum::Pointer(pointer), Datum::List(list), Datum::Int(key)) =
        (at(visit.function), at(visit.items), at(visit.key))
    else {
        return None;
    };
    let id = pointer.routine?;
    // It is lowered now and not by its first call, so that its work is the same in any question.
    if program.definition(id).routine.is_none() {
        program.routine(run, id);
    }
    let (definition, curried) = (program.definition(id), pointer.curried.all());
    let (routine, count) =
        (definition.routine.as_deref()?, curried.len() + visit.lead.iter().len() + 1);
    let fits = definition.parameters == count && routine.registers as usize <= MOST_REGISTERS;
    if !fits || !definition.is_closure || visit.forms == [VisitForm::AsThis] {
        return None;
    }
    let mut registers = [Scalar::Other; MOST_REGISTERS];
    for (register, value) in registers[1..].iter_mut().zip(curried) {
        *register =
            Scalar::of(if let Datum::Cell(cell) = value { stack.captured(*cell) } else { value });
    }
    if let Some(lead) = visit.lead {
        registers[count - 1] = Scalar::of(stack.peek(window, lead));
    }
    registers[count] = Scalar::of(list.all().get(*key as usize)?);
    run_inline(routine, &mut registers)
}
