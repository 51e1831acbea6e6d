//! Operators. The usual cases are worked out here, and any other is left to the library.

use std::rc::Rc;

use crate::vm::{BinaryOp, Datum, Fault, Library, OpCode, VmResult};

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

#[inline(never)]
pub(super) fn operate_on(
    library: &mut Library<'_>,
    operator: &BinaryOp,
    values: [Datum; 2],
) -> VmResult<Datum> {
    use Datum::{False, Int, List, Nothing, Owner, Text, True};
    let is_equality = matches!(operator.code, OpCode::Equal | OpCode::Unequal);
    let verdict = |is_equal: bool| Ok(Datum::truth(is_equal == (operator.code == OpCode::Equal)));
    match &values {
        [Int(start), Int(end)] if matches!(operator.code, OpCode::Until | OpCode::Through) => {
            Ok(Datum::range(*start, *end, operator.code == OpCode::Through))
        }
        [Text(one), Text(other)] if is_equality => {
            verdict(library.run.card_words().are_same(one, other)?)
        }
        [False | True, False | True] | [Owner(_), Owner(_)] if is_equality => {
            verdict(values[0] == values[1])
        }
        [Nothing(_), other] | [other, Nothing(_)] if is_equality => {
            verdict(matches!(other, Nothing(_)))
        }
        [List(first), List(second)] if operator.code == OpCode::Plus => {
            library.run.charge(40 + 4 * (first.all().len() + second.all().len()) as u64);
            Datum::list(first.all().iter().chain(second.all()).cloned())
        }
        _ => library.call(&operator.symbol, &values),
    }
}

/// What `+=` or the like leaves.
#[inline(never)]
pub(super) fn updated(
    library: &mut Library<'_>,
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
            library.run.charge(4 * more.all().len() as u64);
            more.all().iter().try_for_each(|item| Rc::make_mut(list).push(item.clone()))?;
            return Ok(old);
        }
        _ => {}
    }
    let values = [old, value];
    match library.call_changing(&format!("{}=", operator.symbol), &values, false) {
        Err(Fault::NoSuchFunction) => library.call(&operator.symbol, &values),
        changed => Ok(changed?.1),
    }
}
