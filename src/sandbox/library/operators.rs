//! Arithmetic as games do it, and operators that fail where Rhai's would be quietly wrong.

use std::cmp::Ordering;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{Dynamic, Engine, EvalAltResult, ImmutableString, Position};

use crate::problem::{Problem, unknown};
use crate::ruleset::Ruleset;
use crate::sandbox::{Handle, Host, Run, Update, are_same_item, describe, misuse, native};
use crate::script::number_too_large;

type DivideFn = fn(i64, i64) -> Result<i64, Problem>;
type Checked = fn(i64, i64) -> Option<i64>;
type OrderTest = fn(Ordering) -> bool;

pub(crate) fn register_operators(engine: &mut Engine, host: &Rc<Host>) {
    let divisions: [(&str, DivideFn); 2] = [("/", divide_down), ("%", remainder)];
    for (name, apply) in divisions {
        native!(engine, host, name, |_, left: i64, right: i64| apply(left, right));
        native!(engine, host, format!("{name}="), |run, left: &mut i64, right: i64| {
            run.host.update.set(Update::of(name));
            apply(*left, right).map(|result| *left = result)
        });
    }

    // Rhai finds its own versions of these only after trying every overload on `Dynamic`.
    let checked: [(&str, Checked); 5] = [
        ("+", i64::checked_add),
        ("-", i64::checked_sub),
        ("*", i64::checked_mul),
        ("<<", shift_left),
        (">>", shift_right),
    ];
    for (name, apply) in checked {
        let overflow =
            || Box::new(EvalAltResult::ErrorArithmetic("overflow".to_owned(), Position::NONE));
        engine.register_fn(name, move |left: i64, right: i64| {
            apply(left, right).ok_or_else(overflow)
        });
        let shared = Rc::clone(host);
        let update = Update::of(name);
        engine.register_fn(format!("{name}="), move |left: &mut i64, right: i64| {
            shared.update.set(update);
            apply(*left, right).map(|result| *left = result).ok_or_else(overflow)
        });
    }

    let orderings: [(&str, OrderTest); 4] = [
        ("<", Ordering::is_lt),
        ("<=", Ordering::is_le),
        (">", Ordering::is_gt),
        (">=", Ordering::is_ge),
    ];
    for (name, verdict) in orderings {
        engine.register_fn(name, move |left: i64, right: i64| verdict(left.cmp(&right)));
        native!(engine, host, name, |run, left: Dynamic, right: Dynamic| {
            order(run.ruleset(), &left, &right).map(verdict)
        });
    }
    // Rhai's own go by the alphabet, even for outcomes.
    for (name, first) in [("min", Ordering::Less), ("max", Ordering::Greater)] {
        native!(engine, host, name, |run, left: ImmutableString, right: ImmutableString| {
            let order = order_of_words(run.ruleset(), &left, &right)?;
            Ok(if order == first { left } else { right })
        });
    }
    for (name, wanted) in [("==", true), ("!=", false)] {
        engine.register_fn(name, move |left: i64, right: i64| (left == right) == wanted);
        native!(engine, host, name, |run, left: ImmutableString, right: ImmutableString| {
            Ok(run.card_words().are_same(&left, &right)? == wanted)
        });
        native!(engine, host, name, |run, left: Dynamic, right: Dynamic| {
            for (number, word) in [(&left, &right), (&right, &left)] {
                if let (true, Ok(word)) = (number.is_int(), word.as_immutable_string_ref()) {
                    run.card_words().check_against_number(&word)?;
                }
            }
            Ok(equal(run, &left, &right)? == wanted)
        });
    }
}

fn shift_left(number: i64, places: i64) -> Option<i64> {
    let shifted = number.checked_shl(places.try_into().ok()?)?;
    (shifted >> places == number).then_some(shifted)
}

fn shift_right(number: i64, places: i64) -> Option<i64> {
    number.checked_shr(places.try_into().ok()?)
}

pub(crate) fn divide_down(dividend: i64, divisor: i64) -> Result<i64, Problem> {
    if divisor == 0 {
        return Err(Problem::new("this divides by zero")
            .with_help("to divide by at least 1, write `max(1, ...)`"));
    }
    let toward_zero = dividend.checked_div(divisor).ok_or_else(number_too_large)?;
    let rounded_up = dividend % divisor != 0 && (dividend < 0) != (divisor < 0);
    Ok(toward_zero - i64::from(rounded_up))
}

pub(crate) fn divide_up(dividend: i64, divisor: i64) -> Result<i64, Problem> {
    Ok(divide_down(dividend, divisor)? + i64::from(dividend % divisor != 0))
}

fn remainder(dividend: i64, divisor: i64) -> Result<i64, Problem> {
    Ok(dividend.wrapping_sub(divide_down(dividend, divisor)?.wrapping_mul(divisor)))
}

fn text(value: &Dynamic) -> Option<String> {
    (value.is_string() || value.is_char()).then(|| value.to_string())
}

fn order(ruleset: &Ruleset, left: &Dynamic, right: &Dynamic) -> Result<Ordering, Problem> {
    if let Some(problem) = misuse(left).or_else(|| misuse(right)) {
        return Err(problem);
    }
    if let (Some(left), Some(right)) = (text(left), text(right)) {
        return order_of_words(ruleset, &left, &right);
    }
    let message =
        format!("cannot tell which is greater: {} or {}", describe(left), describe(right));
    Err(Problem::new(message).with_help(match left.is_unit() || right.is_unit() {
        true => {
            "an option that was left out is `()`; give it a default, or make sure of `!= ()` first"
        }
        false => "compare a number with a number",
    }))
}

/// Outcomes go by their ladder, and other text by the alphabet.
fn order_of_words(ruleset: &Ruleset, left: &str, right: &str) -> Result<Ordering, Problem> {
    if let Some(order) = ruleset.outcomes.iter().find_map(|ladder| ladder.order(left, right)) {
        return Ok(order);
    }
    match ruleset.outcomes.entries().find(|(_, ladder)| ladder.has(left) || ladder.has(right)) {
        Some((name, ladder)) => {
            let stray = if ladder.has(left) { right } else { left };
            let message = format!("`{stray:.60}` is not among the outcomes of `{name}`");
            Err(unknown(message, stray, ladder.0.iter()))
        }
        None => Ok(left.cmp(right)),
    }
}

pub(super) fn equal(run: Run<'_>, left: &Dynamic, right: &Dynamic) -> Result<bool, Problem> {
    if left.is_unit() || right.is_unit() {
        return Ok(left.is_unit() && right.is_unit());
    } else if let Some(verdict) = are_same_item(run, left, right) {
        return verdict;
    }
    if let Some(problem) = misuse(left).or_else(|| misuse(right)) {
        return Err(problem);
    }
    if let (Ok(left), Ok(right)) = (left.as_bool(), right.as_bool()) {
        return Ok(left == right);
    }
    // Words and numbers can fairly share a list, but these pairs are always slips.
    let spells = |text: &Dynamic, number: &Dynamic| {
        text.is_string() && number.is_int() && text.to_string() == number.to_string()
    };
    if left.is_bool()
        || right.is_bool()
        || spells(left, right)
        || spells(right, left)
        || !is_same_shape(left, right)
    {
        let message = format!("{} is never equal to {}", describe(left), describe(right));
        return Err(Problem::new(message).with_help("compare two values of the same kind"));
    }
    match (left.read_lock::<Handle>(), right.read_lock::<Handle>()) {
        (Some(left), Some(right)) => Ok(left.owner == right.owner),
        (Some(_), None) | (None, Some(_)) if left.is_string() || right.is_string() => {
            Err(Problem::new("a character is never equal to text")
                .with_help("compare their `.name`, or compare with `character(\"name\")`"))
        }
        _ if left.is_fnptr() || right.is_fnptr() => {
            Err(Problem::new("a function is not a value to compare")
                .with_help("call it, with brackets after its name"))
        }
        (None, None) if text(left).or(text(right)).is_none() => {
            let is_range =
                |value: &Dynamic| value.is::<Range<i64>>() || value.is::<RangeInclusive<i64>>();
            let help = if is_range(left) || is_range(right) {
                "for a range, write `n in 1..=6`"
            } else {
                "compare two values of the same kind"
            };
            Err(Problem::new("these values cannot be compared").with_help(help))
        }
        _ => Ok(text(left).is_some_and(|left| Some(left) == text(right))),
    }
}

/// Whether both are lists, both are maps, or neither is either.
pub(super) fn is_same_shape(left: &Dynamic, right: &Dynamic) -> bool {
    left.is_array() == right.is_array() && left.is_map() == right.is_map()
}
