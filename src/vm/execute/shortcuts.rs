//! The few library functions that are too hot to call through Rhai.

use std::rc::Rc;

use super::stack::{CallStack, Window};
use crate::residual::Operator;
use crate::ruleset::TARGET;
use crate::sandbox::{Run, roll};
use crate::vm::value::Roster;
use crate::vm::{Arg, CallSite, CallStyle, Datum, Library, ListValue, NOTHING, Shortcut, VmResult};
use crate::world::{Name, Owner};

fn sort(run: Run<'_>, list: &mut ListValue, falling: bool) {
    let length = list.all().len() as u64;
    run.charge(4 * length * u64::from(length.max(2).ilog2()));
    list.sort_numbers();
    if falling {
        list.reorder().reverse();
    }
}

fn roster_with(run: Run<'_>, list: &Datum, name: &Name) -> Option<Roster> {
    match list {
        Datum::Roster(roster) => roster.with(run, name),
        Datum::List(list) if list.all().is_empty() => Roster::empty(run)?.with(run, name),
        _ => None,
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
    let run = library.run;
    let (first, second) = match site.style {
        _ if shortcut == Shortcut::Round => return Ok(Some(run.round().into())),
        CallStyle::Method(subject) => (Arg::Register(subject), site.arguments.first()),
        _ => (site.arguments[0], site.arguments.get(1)),
    };
    let other = second.map_or(&Datum::Absent, |second| stack.peek(window, *second));
    let compute = |operator, left: &Datum, right: &Datum| {
        run.numbers().compute(operator, left.term()?, right.term()?).map(Datum::from)
    };
    Ok(match (shortcut, stack.peek(window, first), other) {
        (Shortcut::Not, value @ (False | True), _) => Some(Datum::truth(*value == False)),
        // Any character passes the guard on a change to a copy.
        (Shortcut::CopyGuard, who @ Datum::Owner(_), _) => Some(who.clone()),
        (Shortcut::StoredGuard, Datum::Owner(_) | Datum::Map(_), _) => Some(NOTHING),
        (Shortcut::Negate, value, _) => compute(Operator::Minus, &Int(0), value),
        (Shortcut::Abs, value, _) => compute(Operator::Minus, &Int(0), value)
            .and_then(|it| compute(Operator::Max, &it, value)),
        (Shortcut::Min, one, other) => compute(Operator::Min, one, other),
        (Shortcut::Max, one, other) => compute(Operator::Max, one, other),
        (Shortcut::TypeOf, Int(_) | Datum::Symbol(_), _) => Some(Text("i64".into())),
        (Shortcut::TypeOf, Datum::Map(_), _) => Some(Text("map".into())),
        (Shortcut::Get, Datum::Map(map), Text(name)) => {
            Some(map.get(name).cloned().unwrap_or(NOTHING))
        }
        (Shortcut::Get, Datum::Roster(roster), position) => {
            position.term().and_then(|it| roster.get(run, it))
        }
        (Shortcut::Length, Datum::Roster(roster), _) => roster.len(run).map(Datum::from),
        (Shortcut::IsEmpty, Datum::Roster(roster), _) => Some(Datum::truth(roster.is_empty(run))),
        (Shortcut::Contains, Datum::Roster(roster), Datum::Owner(Owner::Character(name))) => {
            Some(Datum::truth(roster.contains(run, name)))
        }
        (Shortcut::Push, list, Datum::Owner(Owner::Character(name)))
            if let (CallStyle::Method(at) | CallStyle::OnVariable(at), false) =
                (site.style, site.is_on_constant)
                && !matches!(stack.alias(window, Arg::Register(at)), Datum::Cell(_))
                && let Some(longer) = roster_with(run, list, name) =>
        {
            stack.set(window, at, Datum::Roster(Rc::new(longer)));
            Some(NOTHING)
        }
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
        (Shortcut::Contains, Datum::Range(range), number) => number.term().map(|number| {
            let last = i128::from(range.end) - i128::from(!range.is_inclusive);
            Datum::truth(run.numbers().differ_by(number, 0, range.start.into()..=last))
        }),
        (Shortcut::Roll, dice @ Text(_), _) => {
            let total = roll(run, &dice.to_dynamic(run)?)?;
            library.commit();
            Some(total.into())
        }
        (Shortcut::Adjust, Datum::Owner(who), Text(word)) => {
            let target = match site.arguments.get(2).map(|it| stack.peek(window, *it)) {
                Some(Datum::Map(details)) => details.get(TARGET),
                Some(_) => return Ok(None),
                None => None,
            };
            let Ok(target) = target.map(|it| it.to_value(run)).transpose() else { return Ok(None) };
            let is_idle = !run.has_hooks_on(who, word, target.as_ref())?;
            is_idle.then(|| stack.copy(window, site.arguments[1])).transpose()?
        }
        (Shortcut::Count, Datum::Opaque(pool), Int(_) | Text(_) | Datum::Range(_)) => {
            let count = pool.count(run, &other.to_dynamic(run)?).transpose()?;
            let is_sampling = library.symbolic.borrow().is_sampling;
            let datum =
                |count| if is_sampling { run.numbers().loosen(count).into() } else { Int(count) };
            count.map(datum).inspect(|_| library.commit())
        }
        (Shortcut::Sort { in_place: false, falling }, List(list), _) if list.are_numbers() => {
            let mut sorted = ListValue::clone(list);
            sort(run, &mut sorted, falling);
            Some(List(Rc::new(sorted)))
        }
        (Shortcut::Sort { .. }, List(list), _) if !list.are_numbers() => None,
        (Shortcut::Remove, List(_), Int(_))
        | (Shortcut::Push | Shortcut::Reverse | Shortcut::Sort { .. }, List(_), _) => {
            let keeps_symbol = shortcut == Shortcut::Push && library.symbolic.borrow().is_sampling;
            let item = second.map(|second| stack.copy(window, *second)).transpose()?;
            let item =
                item.map(|it| if keeps_symbol { it.into_entry(run) } else { it.pinned(run) });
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
