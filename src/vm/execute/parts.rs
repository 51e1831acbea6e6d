//! Getting and setting the parts of a value: items, entries, properties and fields.

use std::rc::Rc;

use super::operators::updated;
use crate::ruleset::Form;
use crate::sandbox::Update;
use crate::sandbox::{ItemHandle, Opaque};
use crate::vm::{Access, BinaryOp, Datum, Fault, Library, NOTHING, VmResult};
use crate::world::Owner;

/// `key` is the value of `access`.
#[inline(never)]
pub(super) fn get_part(
    library: &mut Library<'_>,
    whole: &Datum,
    key: &Datum,
    access: &Access,
) -> VmResult<Datum> {
    match (whole, key, access) {
        (Datum::Owner(owner), Datum::Text(name), _) => read_field(library, owner, name),
        (_, Datum::Text(name), _) if let Some(item) = as_item(whole) => {
            library.run.charge(100);
            Datum::of_value(&item.get(library.run, name)?)
        }
        (Datum::Map(_), ..) | (.., Access::Index(_)) => part(library, whole, key),
        (.., Access::Property { name, getter }) => match (whole, name.as_str()) {
            (Datum::List(list), "len") => Ok(Datum::Int(list.all().len() as i64)),
            (Datum::List(_), "cards") if !library.run.ruleset().decks.is_empty() => {
                Ok(whole.clone())
            }
            (Datum::AbstractCard(card), _) => library.card_property(Rc::clone(card), name),
            _ => library.call(getter, std::slice::from_ref(whole)),
        },
    }
}

fn as_item(value: &Datum) -> Option<&ItemHandle> {
    match value {
        Datum::Opaque(opaque) if let Opaque::ItemHandle(item) = &**opaque => Some(item),
        _ => None,
    }
}

fn read_field(library: &Library<'_>, owner: &Owner, name: &str) -> VmResult<Datum> {
    let field = library.run.ruleset().fields_of(owner).get(name);
    if field.is_some_and(|field| library.run.scene().is_trace_full_before(owner, field)) {
        return Err(Fault::Yield);
    }
    library.run.charge(100);
    if field.is_none_or(|field| matches!(field.form, Form::Items(_) | Form::Item(_)))
        && let Some(items) = ItemHandle::property_of(library.run, owner, name)?
    {
        return Datum::of_dynamic(items);
    }
    Datum::of_value(&library.run.fields().property(owner, name)?)
}

fn part(library: &Library<'_>, whole: &Datum, key: &Datum) -> VmResult<Datum> {
    match (whole, key) {
        (Datum::List(list), Datum::Int(position)) => Ok(list.all()[list.find(*position)?].clone()),
        (Datum::Map(map), Datum::Text(name)) => map.get(name).cloned().ok_or(Fault::Mistake),
        (Datum::AbstractCard(card), _) | (_, Datum::AbstractCard(card)) => {
            Err(Fault::AbstractCard(Rc::clone(card)))
        }
        (Datum::Text(_) | Datum::Int(_), _) => {
            library.run.charge(2_000 + whole.bulk().work());
            library.fallbacks.part(whole, key)
        }
        _ => Err(Fault::Mistake),
    }
}

pub(super) fn replace_part(
    library: &Library<'_>,
    whole: &mut Datum,
    key: &Datum,
    part: Datum,
) -> VmResult {
    match (whole, key) {
        (Datum::List(list), Datum::Int(position)) => {
            let position = list.find(*position)?;
            Rc::make_mut(list).replace(position, part)
        }
        (Datum::Map(map), Datum::Text(name)) => Rc::make_mut(map).insert(name, part),
        (whole @ (Datum::Text(_) | Datum::Int(_)), _) => {
            library.run.charge(2_000 + whole.bulk().work());
            library.fallbacks.with_part(whole, key, &part).map(|changed| *whole = changed)
        }
        _ => Err(Fault::Mistake),
    }
}

/// `=`, or with an operator `+=` and the like.
pub(super) fn set_part(
    library: &mut Library<'_>,
    whole: &mut Datum,
    key: &Datum,
    operator: Option<&BinaryOp>,
    value: Datum,
) -> VmResult {
    let part = match (&*whole, key, operator) {
        (Datum::Owner(owner), Datum::Text(name), _) => {
            library.run.charge(200);
            let read = operator.map(|_| read_field(library, owner, name)).transpose()?;
            let value = match read.as_ref().zip(operator) {
                Some((read, operator)) => updated(library, read.clone(), operator, value)?,
                None => value,
            };
            let value = match as_item(&value) {
                Some(item) => item.assigned_to(library.run, owner, name)?,
                None => value.to_value()?,
            };
            let update = operator.and_then(|it| Update::of(&it.symbol));
            let read = read.map(|read| read.to_value()).transpose()?;
            return Ok(library.run.fields().set_property(owner, name, read, update, value)?);
        }
        (_, Datum::Text(name), _) if let Some(item) = as_item(whole) => {
            library.run.charge(200);
            let value = match operator {
                Some(operator) => updated(
                    library,
                    Datum::of_value(&item.get(library.run, name)?)?,
                    operator,
                    value,
                )?,
                None => value,
            };
            return Ok(item.set(library.run, name, value.to_value()?)?);
        }
        (.., None) => value,
        (Datum::Map(map), Datum::Text(name), Some(operator)) => {
            updated(library, map.get(name).cloned().unwrap_or(NOTHING), operator, value)?
        }
        (.., Some(operator)) => updated(library, part(library, whole, key)?, operator, value)?,
    };
    replace_part(library, whole, key, part)
}

/// Stores a part that a method has changed, unless it was worked out by a getter.
pub(super) fn put_back(
    library: &Library<'_>,
    whole: &mut Datum,
    (key, access): (&Datum, &Access),
    [part, original]: [Datum; 2],
) -> VmResult {
    match (&*whole, key, access) {
        (Datum::Owner(owner), Datum::Text(name), _) => {
            let read = Some(original.to_value()?);
            Ok(library.run.fields().set_property(owner, name, read, None, part.to_value()?)?)
        }
        (_, Datum::Text(name), _) if let Some(item) = as_item(whole) => {
            Ok(item.set(library.run, name, part.to_value()?)?)
        }
        (Datum::Map(_), ..) | (.., Access::Index(_)) => replace_part(library, whole, key, part),
        _ => Ok(()),
    }
}
