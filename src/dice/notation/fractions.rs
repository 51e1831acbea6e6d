//! Inside `floor`, `ceil` or `round`, each division is rounded at once. Other rollers carry the
//! fraction to the end, so whatever would then come out differently is refused.

use std::ops::Range;

use super::{Arithmetic, Part, Rounding};
use crate::dice::DiceError;

/// `inner` is what a function with this rounding has in its brackets.
pub fn check(inner: &Part, rounding: Rounding) -> Result<(), DiceError> {
    fraction(inner).map(drop).map_err(|divisor| {
        let name = rounding.function();
        DiceError::new(
            "this division would be rounded at once here, but last in other rollers",
            divisor,
        )
        .with_help(format!(
            "to round last, divide last, as in `{name}(d6*3/2)`; to round at once, give the \
                 division a `{name}` of its own, as in `{name}(d6/2)*3`"
        ))
    })
}

/// The divisor that may have left a fraction in this value. It is an error if the fraction has
/// met anything but whole numbers added to it, `min` or `max`.
fn fraction(part: &Part) -> Result<Option<Range<usize>>, Range<usize>> {
    let whole = |part| fraction(part)?.map_or(Ok(()), Err);
    match part {
        Part::Rounded(..) => Ok(None),
        Part::Bracketed(inner) | Part::Labelled(inner, _) => fraction(inner),
        Part::Chain(first, steps) => {
            let (mut carried, mut constant) = (fraction(first)?, first.constant().ok().flatten());
            for step in steps {
                let operand = step.operand.constant().ok().flatten();
                let both = constant.zip(operand);
                carried = match (step.operator, carried, fraction(&step.operand)?) {
                    (Arithmetic::Divide(_), None, None) => {
                        let is_exact =
                            both.and_then(|(left, right)| left.checked_rem(right)) == Some(0);
                        (!is_exact).then(|| step.span.clone())
                    }
                    (Arithmetic::Min | Arithmetic::Max, left, right) => left.or(right),
                    (Arithmetic::Add, None, only)
                    | (Arithmetic::Add | Arithmetic::Subtract, only, None) => only,
                    (_, Some(divisor), _) | (_, _, Some(divisor)) => return Err(divisor),
                    (_, None, None) => None,
                };
                constant = both
                    .and_then(|(left, right)| step.operator.apply(left, right, &step.span).ok());
            }
            Ok(carried)
        }
        other => other.children().into_iter().try_for_each(whole).map(|()| None),
    }
}
