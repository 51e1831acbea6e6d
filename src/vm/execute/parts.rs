//! Getting and setting the parts of a value: items, entries, properties and fields.

use std::rc::Rc;

use super::operators::updated;
use crate::ruleset::Form;
use crate::sandbox::{ItemHandle, Opaque, Update};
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
        (Datum::Roster(roster), _, Access::Index(_))
            if let Some(who) =
                key.term().and_then(|position| roster.get(library.run, position)) =>
        {
            Ok(who)
        }
        (Datum::Map(_), ..) | (.., Access::Index(_)) => part(library, whole, key),
        (.., Access::Property { name, getter }) => match (whole, name.as_str()) {
            (Datum::List(list), "len") => Ok(Datum::Int(list.all().len() as i64)),
            (Datum::Roster(roster), "len") if let Some(length) = roster.len(library.run) => {
                Ok(length.into())
            }
            (Datum::Opaque(opaque), _)
                if let Some(number) =
                    opaque.as_check().and_then(|it| it.number(library.run, name)) =>
            {
                library.run.charge(100);
                Ok(number.inspect(|_| library.commit())?.into())
            }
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
    library.run.charge(100);
    if field.is_none_or(|field| matches!(field.form, Form::Items(_) | Form::Item(_)))
        && let Some(items) = ItemHandle::property_of(library.run, owner, name)?
    {
        return Datum::of_dynamic(items);
    }
    Datum::of_tracked(&library.run.fields().property(owner, name)?)
}

fn part(library: &Library<'_>, whole: &Datum, key: &Datum) -> VmResult<Datum> {
    match (whole, key) {
        (Datum::Symbol(_) | Datum::Roster(_), _) | (_, Datum::Symbol(_)) => {
            part(library, &whole.clone().pinned(library.run), &key.clone().pinned(library.run))
        }
        (Datum::List(list), Datum::Int(position)) => Ok(list.all()[list.find(*position)?].clone()),
        (Datum::Map(map), Datum::Text(name)) => map.get(name).cloned().ok_or(Fault::Mistake),
        (Datum::AbstractCard(card), _) | (_, Datum::AbstractCard(card)) => {
            Err(Fault::AbstractCard(Rc::clone(card)))
        }
        (Datum::Text(_) | Datum::Int(_), _) => {
            library.run.charge(2_000 + whole.bulk().work());
            library.fallbacks.part(library.run, whole, key)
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
    *whole = std::mem::take(whole).pinned(library.run);
    match (whole, &key.clone().pinned(library.run)) {
        (Datum::List(list), Datum::Int(position)) => {
            let position = list.find(*position)?;
            Rc::make_mut(list).replace(position, part.pinned(library.run))
        }
        (Datum::Map(map), Datum::Text(name)) => {
            Rc::make_mut(map).insert(name, part.into_entry(library.run))
        }
        (whole @ (Datum::Text(_) | Datum::Int(_)), key) => {
            library.run.charge(2_000 + whole.bulk().work());
            library
                .fallbacks
                .with_part(library.run, whole, key, &part)
                .map(|changed| *whole = changed)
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
                Some(item) => item.assigned_to(library.run, owner, name)?.into(),
                None => value.to_tracked(library.run)?,
            };
            let update = operator.and_then(|it| Update::of(&it.symbol));
            let read = read.map(|read| read.to_tracked(library.run)).transpose()?;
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
            return Ok(item.set(library.run, name, value.to_value(library.run)?)?);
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
            let read = Some(original.to_tracked(library.run)?);
            Ok(library.run.fields().set_property(
                owner,
                name,
                read,
                None,
                part.to_tracked(library.run)?,
            )?)
        }
        (_, Datum::Text(name), _) if let Some(item) = as_item(whole) => {
            Ok(item.set(library.run, name, part.to_value(library.run)?)?)
        }
        (Datum::Map(_), ..) | (.., Access::Index(_)) => replace_part(library, whole, key, part),
        _ => Ok(()),
    }
}
