//! Operators. The usual cases are worked out here, and any other is left to the library.

use std::rc::Rc;

use super::datum::Datum;
use super::execute::truth;
use super::fault::{Fault, MachineResult};
use super::op::{Input, Operator, Register, Sign};
use super::processor::{Vm, Window};

/// `None` leaves it to the library, which is also where errors come from.
#[inline(always)]
pub(super) fn calculate(sign: Sign, left: i64, right: i64) -> Option<i64> {
    match sign {
        Sign::Plus => left.checked_add(right),
        Sign::Minus => left.checked_sub(right),
        Sign::Times => left.checked_mul(right),
        Sign::Divide if right > 0 => Some(left.div_euclid(right)),
        Sign::Remainder if right > 0 => Some(left.rem_euclid(right)),
        _ => None,
    }
}

#[inline(always)]
pub(super) fn judge(sign: Sign, left: i64, right: i64) -> Option<bool> {
    Some(match sign {
        Sign::Equal => left == right,
        Sign::Unequal => left != right,
        Sign::Less => left < right,
        Sign::AtMost => left <= right,
        Sign::Greater => left > right,
        Sign::AtLeast => left >= right,
        _ => return None,
    })
}

impl Vm<'_> {
    #[inline(always)]
    pub(super) fn operate(
        &mut self,
        window: Window<'_>,
        operator: &Operator,
        left: Input,
        right: Input,
    ) -> MachineResult<Datum> {
        if let (Datum::Int(left), Datum::Int(right)) =
            (self.peek(window, left), self.peek(window, right))
        {
            if let Some(number) = calculate(operator.sign, *left, *right) {
                return Ok(Datum::Int(number));
            } else if let Some(verdict) = judge(operator.sign, *left, *right) {
                return Ok(Datum::truth(verdict));
            }
        }
        self.operate_on(operator, [self.copy(window, left)?, self.copy(window, right)?])
    }

    #[inline(always)]
    pub(super) fn compare(
        &mut self,
        window: Window<'_>,
        operator: &Operator,
        left: Input,
        right: Input,
    ) -> MachineResult<bool> {
        if let (Datum::Int(left), Datum::Int(right)) =
            (self.peek(window, left), self.peek(window, right))
            && let Some(verdict) = judge(operator.sign, *left, *right)
        {
            return Ok(verdict);
        }
        truth(&self.operate_on(operator, [self.copy(window, left)?, self.copy(window, right)?])?)
    }

    #[inline(never)]
    fn operate_on(&mut self, operator: &Operator, values: [Datum; 2]) -> MachineResult<Datum> {
        use Datum::{False, Int, List, Nothing, Text, True, Who};
        let is_equality = matches!(operator.sign, Sign::Equal | Sign::Unequal);
        let verdict = |is_equal: bool| Ok(Datum::truth(is_equal == (operator.sign == Sign::Equal)));
        match &values {
            [Int(start), Int(end)] if matches!(operator.sign, Sign::Until | Sign::Through) => {
                Ok(Datum::range(*start, *end, operator.sign == Sign::Through))
            }
            [Text(one), Text(other)] if is_equality => verdict(self.run.is_same_word(one, other)?),
            [False | True, False | True] | [Who(_), Who(_)] if is_equality => {
                verdict(values[0] == values[1])
            }
            [Nothing(_), other] | [other, Nothing(_)] if is_equality => {
                verdict(matches!(other, Nothing(_)))
            }
            [List(first), List(second)] if operator.sign == Sign::Plus => {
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
        operator: &Operator,
        value: Input,
    ) -> MachineResult {
        if let Datum::Int(right) = *self.peek(window, value)
            && let Datum::Int(left) = self.variable(window, target)
            && let Some(number) = calculate(operator.sign, *left, right)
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
        operator: &Operator,
        value: Datum,
    ) -> MachineResult<Datum> {
        match (&mut old, &value) {
            (Datum::Int(left), Datum::Int(right))
                if let Some(number) = calculate(operator.sign, *left, *right) =>
            {
                return Ok(Datum::Int(number));
            }
            (Datum::List(list), Datum::List(more)) if operator.sign == Sign::Plus => {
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
