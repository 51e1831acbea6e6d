//! The few library functions that are too hot to call through Rhai.

use std::rc::Rc;

use super::stack::{CallStack, Window};
use crate::ruleset::TARGET;
use crate::sandbox::{Run, roll};
use crate::vm::{Arg, CallSite, CallStyle, Datum, Library, ListValue, NOTHING, Shortcut, VmResult};

fn sort(run: Run<'_>, list: &mut ListValue, falling: bool) {
    let length = list.all().len() as u64;
    run.charge(4 * length * u64::from(length.max(2).ilog2()));
    list.sort_numbers();
    if falling {
        list.reorder().reverse();
    }
}

/// The call's value, unless its values are not the usual ones.
#[inline]
pub(super) fn take_shortcut(
    stack: &mut CallStack,
    library: &mut Library<'_>,
    window: Window<'_>,
    site: &CallSite,
    shortcut: Shortcut,
) -> VmResult<Option<Datum>> {
    use Datum::{False, Int, List, Text, True};
    let (first, second) = match site.style {
        CallStyle::Method(subject) => (Arg::Register(subject), site.arguments.first()),
        _ => (site.arguments[0], site.arguments.get(1)),
    };
    let run = library.run;
    let other = second.map_or(&Datum::Absent, |second| stack.peek(window, *second));
    Ok(match (shortcut, stack.peek(window, first), other) {
        (Shortcut::Not, value @ (False | True), _) => Some(Datum::truth(*value == False)),
        // Any character passes the guard on a change to a copy.
        (Shortcut::CopyGuard, who @ Datum::Owner(_), _) => Some(who.clone()),
        (Shortcut::Negate, Int(number), _) => number.checked_neg().map(Int),
        (Shortcut::Abs, Int(number), _) => number.checked_abs().map(Int),
        (Shortcut::Min, Int(one), Int(other)) => Some(Int(*one.min(other))),
        (Shortcut::Max, Int(one), Int(other)) => Some(Int(*one.max(other))),
        (Shortcut::Length, List(list), _) => Some(Int(list.all().len() as i64)),
        (Shortcut::IsEmpty, List(list), _) => Some(Datum::truth(list.all().is_empty())),
        (Shortcut::Contains, List(list), Int(_)) if list.are_numbers() => {
            run.charge(4 * list.all().len() as u64);
            Some(Datum::truth(list.all().contains(other)))
        }
        (Shortcut::IndexOf, List(list), Int(_)) if list.are_numbers() => {
            run.charge(4 * list.all().len() as u64);
            Some(Int(list.all().iter().position(|it| it == other).map_or(-1, |at| at as i64)))
        }
        (Shortcut::Contains, Datum::Range(range), Int(number)) => Some(Datum::truth(
            range.start <= *number
                && (*number < range.end || range.is_inclusive && *number == range.end),
        )),
        (Shortcut::Roll, dice @ Text(_), _) => {
            let total = roll(run, &dice.to_dynamic()?)?;
            library.commit();
            Some(Int(total))
        }
        (Shortcut::Adjust, Datum::Owner(who), Text(word)) => {
            let target = match site.arguments.get(2).map(|it| stack.peek(window, *it)) {
                Some(Datum::Map(details)) => details.get(TARGET),
                Some(_) => return Ok(None),
                None => None,
            };
            let Ok(target) = target.map(Datum::to_value).transpose() else { return Ok(None) };
            let is_idle = !run.has_hooks_on(who, word, target.as_ref())?;
            is_idle.then(|| stack.copy(window, site.arguments[1])).transpose()?
        }
        (Shortcut::Count, Datum::Opaque(pool), Int(_) | Text(_) | Datum::Range(_)) => {
            let count = pool.count(run, &other.to_dynamic()?).transpose()?;
            count.map(Int).inspect(|_| library.commit())
        }
        (Shortcut::Sort { in_place: false, falling }, List(list), _) if list.are_numbers() => {
            let mut sorted = ListValue::clone(list);
            sort(run, &mut sorted, falling);
            Some(List(Rc::new(sorted)))
        }
        (Shortcut::Sort { .. }, List(list), _) if !list.are_numbers() => None,
        (Shortcut::Remove, List(_), Int(_))
        | (Shortcut::Push | Shortcut::Reverse | Shortcut::Sort { .. }, List(_), _) => {
            let item = second.map(|second| stack.copy(window, *second)).transpose()?;
            let (CallStyle::Method(list) | CallStyle::OnVariable(list), false) =
                (site.style, site.is_on_constant)
            else {
                return Ok(None);
            };
            let Datum::List(list) = stack.register(window, list) else { return Ok(None) };
            Some(change(run, Rc::make_mut(list), shortcut, item)?)
        }
        _ => None,
    })
}

#[inline]
fn change(
    run: Run<'_>,
    list: &mut ListValue,
    how: Shortcut,
    item: Option<Datum>,
) -> VmResult<Datum> {
    match (how, item) {
        (Shortcut::Sort { falling, .. }, _) => sort(run, list, falling),
        (Shortcut::Remove, Some(Datum::Int(position))) => {
            run.charge(list.all().len() as u64);
            return Ok(list.remove(list.find(position)?));
        }
        (_, Some(item)) => list.push(item)?,
        (_, None) => {
            run.charge(list.all().len() as u64);
            list.reorder().reverse();
        }
    }
    Ok(NOTHING)
}
