//! Values in and out of Rhai.

use std::sync::Arc;

use rhai::{Array, Dynamic, Map};

use super::handle::Handle;
use super::opaque::misuse;
use crate::problem::Problem;
use crate::residual::{Symbol, Tracked};
use crate::sandbox::{ItemHandle, Picked, Run};
use crate::world::{Owner, Value, Values};

/// The tag on the `()` of an option that was left out. Any other `()` is empty text, which lets
/// `${if wet { "slowly" }}` work.
pub(crate) const LEFT_OUT: i16 = 1;
const DEEPEST: usize = 16;
const ITEM_WEIGHT: usize = 32;

pub(crate) fn to_dynamic(value: &Value) -> Dynamic {
    match value {
        Value::Nothing => Dynamic::UNIT,
        Value::Boolean(value) => (*value).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => (&**text).into(),
        Value::Character(name) => Dynamic::from(Handle::character(name)),
        Value::List(items) => Dynamic::from_array(items.iter().map(to_dynamic).collect()),
        Value::Map(entries) => to_map(entries),
    }
}

/// A symbol is only for the VM, and must be [`pinned`] before Rhai has it.
pub(crate) fn tracked_to_dynamic(value: &Tracked) -> Dynamic {
    match value {
        Tracked::Known(value) => to_dynamic(value),
        Tracked::Symbol(symbol) => Dynamic::from(*symbol),
    }
}

/// With a number in the place of a symbol, or of any that is an entry of a map.
pub(crate) fn pinned(run: Run<'_>, mut value: Dynamic) -> Dynamic {
    let pin = |value: &mut Dynamic| {
        if let Some(symbol) = value.read_lock::<Symbol>().map(|it| *it) {
            *value = run.numbers().pin(symbol).into();
        }
    };
    pin(&mut value);
    value.as_map_mut().iter_mut().flat_map(|map| map.values_mut()).for_each(pin);
    value
}

pub(crate) fn to_value(dynamic: &Dynamic) -> Result<Value, Problem> {
    convert(dynamic, DEEPEST, &mut { Value::HEAVIEST })
}

fn convert(dynamic: &Dynamic, depth: usize, room: &mut usize) -> Result<Value, Problem> {
    spend(room, ITEM_WEIGHT)?;
    if let Ok(number) = dynamic.as_int() {
        return Ok(Value::Number(number));
    }
    if let Ok(value) = dynamic.as_bool() {
        return Ok(Value::Boolean(value));
    }
    if dynamic.is_unit() {
        return Ok(Value::Nothing);
    }
    if let Ok(text) = dynamic.as_immutable_string_ref() {
        spend(room, text.len())?;
        return Ok(Value::text(&text));
    }
    if let Ok(letter) = dynamic.as_char() {
        return Ok(Value::text(&letter.to_string()));
    }
    if let Some(Handle { owner: Owner::Character(name), .. }) =
        dynamic.read_lock::<Handle>().as_deref()
    {
        return Ok(Value::Character(name.clone()));
    }
    if let Some(item) = dynamic.read_lock::<ItemHandle>() {
        return Ok(Value::Text(item.name.clone()));
    }
    let depth = depth.checked_sub(1).ok_or_else(|| {
        Problem::new("this value is nested too deeply to keep")
            .with_help(format!("lists and maps may nest {DEEPEST} levels"))
    })?;
    if let Some(items) = dynamic.read_lock::<Array>() {
        let items = items.iter().map(|item| convert(item, depth, room));
        return Ok(Value::List(items.collect::<Result<_, _>>()?));
    }
    if let Some(entries) = dynamic.read_lock::<Map>() {
        let mut values = Values::new();
        for (key, item) in entries.iter() {
            spend(room, key.len())?;
            values.insert(key.as_str().into(), convert(item, depth, room)?);
        }
        return Ok(Value::Map(Arc::new(values)));
    }
    Err(misuse(dynamic).unwrap_or_else(|| {
        Problem::new("only numbers, true or false, text, characters, lists and maps can be kept")
            .with_help("a function, a range or `game` cannot be a result, a field or a constant")
    }))
}

fn spend(room: &mut usize, bytes: usize) -> Result<(), Problem> {
    *room = room.checked_sub(bytes).ok_or_else(Value::too_heavy)?;
    Ok(())
}

/// What sort of value this is, for a message.
pub(crate) fn describe(dynamic: &Dynamic) -> String {
    if let Some(item) = dynamic.read_lock::<ItemHandle>() {
        return format!("the item {}", item.name);
    }
    to_value(dynamic).map_or_else(|_| "something else".to_owned(), |value| value.describe())
}

/// An option that was left out is marked, so that it cannot pass for empty text.
pub(crate) fn options_map(options: &Values) -> Dynamic {
    let mut map = to_map(options);
    for value in map.as_map_mut().iter_mut().flat_map(|map| map.values_mut()) {
        if value.is_unit() {
            value.set_tag(LEFT_OUT.into());
        }
    }
    map
}

/// A map of options, with copies in place of the names of items.
pub(crate) fn with_items(
    run: Run<'_>,
    mut options: Dynamic,
    picked: &Picked,
) -> Result<Dynamic, Problem> {
    for (name, copy) in picked {
        if let Ok(mut options) = options.as_map_mut() {
            options.insert((&**name).into(), ItemHandle::of(run, copy)?);
        }
    }
    Ok(options)
}

pub(crate) fn to_map(values: &Values) -> Dynamic {
    let entries = values.iter().map(|(name, value)| ((&**name).into(), to_dynamic(value)));
    Dynamic::from_map(entries.collect::<Map>())
}
