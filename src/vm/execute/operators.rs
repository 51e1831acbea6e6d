//! Operators. The usual cases are worked out here, and any other is left to the library.

use std::rc::Rc;

use super::dispatch::truth;
use super::stack::{Vm, Window};
use crate::vm::code::{Arg, BinaryOp, OpCode, Register};
use crate::vm::fault::{Fault, VmResult};
use crate::vm::value::Datum;

/// `None` leaves it to the library, which is also where errors come from.
#[inline(always)]
pub(super) fn arithmetic(code: OpCode, left: i64, right: i64) -> Option<i64> {
    match code {
        OpCode::Plus => left.checked_add(right),
        OpCode::Minus => left.checked_sub(right),
        OpCode::Times => left.checked_mul(right),
        OpCode::Divide if right > 0 => Some(left.div_euclid(right)),
        OpCode::Remainder if right > 0 => Some(left.rem_euclid(right)),
        _ => None,
    }
}

#[inline(always)]
pub(crate) fn comparison(code: OpCode, left: i64, right: i64) -> Option<bool> {
    Some(match code {
        OpCode::Equal => left == right,
        OpCode::Unequal => left != right,
        OpCode::Less => left < right,
        OpCode::AtMost => left <= right,
        OpCode::Greater => left > right,
        OpCode::AtLeast => left >= right,
        _ => return None,
    })
}

impl Vm<'_> {
    #[inline(always)]
    pub(super) fn operate(
        &mut self,
        window: Window<'_>,
        operator: &BinaryOp,
        left: Arg,
        right: Arg,
    ) -> VmResult<Datum> {
        if let (Datum::Int(left), Datum::Int(right)) =
            (self.peek(window, left), self.peek(window, right))
        {
            if let Some(number) = arithmetic(operator.code, *left, *right) {
                return Ok(Datum::Int(number));
            } else if let Some(verdict) = comparison(operator.code, *left, *right) {
                return Ok(Datum::truth(verdict));
            }
        }
        self.operate_on(operator, [self.copy(window, left)?, self.copy(window, right)?])
    }

    #[inline(always)]
    pub(super) fn compare(
        &mut self,
        window: Window<'_>,
        operator: &BinaryOp,
        left: Arg,
        right: Arg,
    ) -> VmResult<bool> {
        if let (Datum::Int(left), Datum::Int(right)) =
            (self.peek(window, left), self.peek(window, right))
            && let Some(verdict) = comparison(operator.code, *left, *right)
        {
            return Ok(verdict);
        }
        truth(&self.operate_on(operator, [self.copy(window, left)?, self.copy(window, right)?])?)
    }

    #[inline(never)]
    fn operate_on(&mut self, operator: &BinaryOp, values: [Datum; 2]) -> VmResult<Datum> {
        use Datum::{False, Int, List, Nothing, Owner, Text, True};
        let is_equality = matches!(operator.code, OpCode::Equal | OpCode::Unequal);
        let verdict =
            |is_equal: bool| Ok(Datum::truth(is_equal == (operator.code == OpCode::Equal)));
        match &values {
            [Int(start), Int(end)] if matches!(operator.code, OpCode::Until | OpCode::Through) => {
                Ok(Datum::range(*start, *end, operator.code == OpCode::Through))
            }
            [Text(one), Text(other)] if is_equality => {
                verdict(self.run.card_words().are_same(one, other)?)
            }
            [False | True, False | True] | [Owner(_), Owner(_)] if is_equality => {
                verdict(values[0] == values[1])
            }
            [Nothing(_), other] | [other, Nothing(_)] if is_equality => {
                verdict(matches!(other, Nothing(_)))
            }
            [List(first), List(second)] if operator.code == OpCode::Plus => {
                self.run.charge(40 + 4 * (first.all().len() + second.all().len()) as u64);
                Datum::list(first.all().iter().chain(second.all()).cloned())
            }
            _ => self.call_library(&operator.symbol, &values),
        }
    }

    #[inline(always)]
    pub(super) fn update(
        &mut self,
        window: Window<'_>,
        target: Register,
        operator: &BinaryOp,
        value: Arg,
    ) -> VmResult {
        if let Datum::Int(right) = *self.peek(window, value)
            && let Datum::Int(left) = self.variable(window, target)
            && let Some(number) = arithmetic(operator.code, *left, right)
        {
            *left = number;
            return Ok(());
        }
        let value = self.copy(window, value)?;
        let old = std::mem::take(self.variable(window, target));
        *self.variable(window, target) = self.updated(old, operator, value)?;
        Ok(())
    }

    /// What `+=` or the like leaves.
    #[inline(never)]
    pub(super) fn updated(
        &mut self,
        mut old: Datum,
        operator: &BinaryOp,
        value: Datum,
    ) -> VmResult<Datum> {
        match (&mut old, &value) {
            (Datum::Int(left), Datum::Int(right))
                if let Some(number) = arithmetic(operator.code, *left, *right) =>
            {
                return Ok(Datum::Int(number));
            }
            (Datum::List(list), Datum::List(more)) if operator.code == OpCode::Plus => {
                self.run.charge(4 * more.all().len() as u64);
                more.all().iter().try_for_each(|item| Rc::make_mut(list).push(item.clone()))?;
                return Ok(old);
            }
            _ => {}
        }
        let values = [old, value];
        match self.call_changing(&format!("{}=", operator.symbol), &values, false) {
            Err(Fault::NoSuchFunction) => self.call_library(&operator.symbol, &values),
            changed => Ok(changed?.1),
        }
    }
}
