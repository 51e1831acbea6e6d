//! Operators. The usual cases are worked out here, and any other is left to the library.

use std::rc::Rc;

use crate::sandbox::Run;
use crate::vm::{BinaryOp, Datum, Fault, Library, OpCode, VmResult};

/// `None` leaves it to the library, which is also where errors come from.
#[inline(always)]
pub(super) fn arithmetic(code: OpCode, left: i64, right: i64) -> Option<i64> {
    if let OpCode::Arithmetic(operator) = code { operator.apply(left, right) } else { None }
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

/// For two numbers, where the operator has a result.
fn on_symbols(run: Run<'_>, code: OpCode, left: &Datum, right: &Datum) -> Option<Datum> {
    let (left, right) = left.term().zip(right.term())?;
    let (range, within) = match code {
        OpCode::Arithmetic(operator) => {
            return run.numbers().compute(operator, left, right).map(Datum::from);
        }
        OpCode::Equal | OpCode::Unequal => (0..=0, code == OpCode::Equal),
        OpCode::AtLeast | OpCode::Less => (0..=i128::MAX, code == OpCode::AtLeast),
        OpCode::Greater | OpCode::AtMost => (1..=i128::MAX, code == OpCode::Greater),
        OpCode::Until | OpCode::Through | OpCode::Other => return None,
    };
    Some(Datum::truth(run.numbers().differ_by(left, right, range) == within))
}

#[inline(never)]
pub(super) fn operate_on(
    library: &mut Library<'_>,
    operator: &BinaryOp,
    values: [Datum; 2],
) -> VmResult<Datum> {
    use Datum::{False, Int, List, Nothing, Owner, Text, True};
    if let Some(value) = on_symbols(library.run, operator.code, &values[0], &values[1]) {
        return Ok(value);
    }
    let has_nothing = values.iter().any(|it| matches!(it, Nothing(_)));
    let values = if has_nothing { values } else { values.map(|it| it.pinned(library.run)) };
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
        [Datum::Map(first), Datum::Map(second)] if operator.code == OpCode::PLUS => {
            library.run.charge(40 + values[0].bulk().work() + values[1].bulk().work());
            Datum::map(first.iter().chain(second.iter()).cloned())
        }
        [List(first), List(second)] if operator.code == OpCode::PLUS => {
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
    old: Datum,
    operator: &BinaryOp,
    value: Datum,
) -> VmResult<Datum> {
    if let OpCode::Arithmetic(_) = operator.code
        && let Some(number) = on_symbols(library.run, operator.code, &old, &value)
    {
        return Ok(number);
    }
    let (mut old, value) = (old.pinned(library.run), value.pinned(library.run));
    match (&mut old, &value) {
        (Datum::List(list), Datum::List(more)) if operator.code == OpCode::PLUS => {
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
