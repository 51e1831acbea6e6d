//! The VM's values to and from Rhai's, and the world's.

use std::cell::RefCell;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};

use super::datum::{Datum, Foreign};
use crate::residual::{Symbol, Term, Tracked};
use crate::sandbox::{Handle, Opaque, Run, to_dynamic, to_value};
use crate::vm::{Fault, RoutineId, VmResult};
use crate::world::{Owner, Value};

impl Datum {
    /// This is the one way out to Rhai and the library, and it pins every symbol.
    pub fn to_dynamic(&self, run: Run<'_>) -> VmResult<Dynamic> {
        Ok(match self {
            Self::Absent | Self::Cell(_) => return Err(Fault::Mistake),
            Self::Nothing(tag) => {
                let mut nothing = Dynamic::UNIT;
                nothing.set_tag(*tag as _);
                nothing
            }
            Self::False | Self::True => (*self == Self::True).into(),
            Self::Int(number) => (*number).into(),
            Self::Symbol(_) | Self::Roster(_) => self.clone().pinned(run).to_dynamic(run)?,
            Self::Char(letter) => char::from_u32(*letter as u32).ok_or(Fault::Mistake)?.into(),
            Self::Text(text) => text.clone().into(),
            Self::List(list) => {
                let mut items = Array::with_capacity(list.all().len());
                for item in list.all() {
                    items.push(item.to_dynamic(run)?);
                }
                Dynamic::from_array(items)
            }
            Self::Map(map) => {
                let entries = map.iter().map(|(name, it)| Ok((name.into(), it.to_dynamic(run)?)));
                Dynamic::from_map(entries.collect::<VmResult<_>>()?)
            }
            Self::Owner(owner) => Dynamic::from(Handle::of(owner.clone())),
            Self::Range(bounds) if bounds.is_inclusive => (bounds.start..=bounds.end).into(),
            Self::Range(bounds) => (bounds.start..bounds.end).into(),
            // The library only carries it about, since the VM makes every call to one.
            Self::Pointer(pointer) => {
                let mut carrier = FnPtr::new("carrier").map_err(|_| Fault::Mistake)?;
                carrier.add_curry(Dynamic::from(Rc::clone(pointer)));
                carrier.into()
            }
            Self::Opaque(opaque) => opaque.to_dynamic(),
            Self::Foreign(foreign) => foreign.value.clone(),
            Self::AbstractCard(card) => return Err(Fault::AbstractCard(Rc::clone(card))),
        })
    }

    /// The same for a hook's value or details, which keep a symbol that is all of the value or one of its entries.
    pub fn to_dynamic_for_hooks(&self, run: Run<'_>, is_details: bool) -> VmResult<Dynamic> {
        match self {
            _ if let Some(symbol) = self.symbol() => Ok(Dynamic::from(symbol)),
            Self::Map(map) if is_details => {
                let entries = map
                    .iter()
                    .map(|(name, it)| Ok((name.into(), it.to_dynamic_for_hooks(run, false)?)));
                Ok(Dynamic::from_map(entries.collect::<VmResult<_>>()?))
            }
            _ => self.to_dynamic(run),
        }
    }

    pub fn of_dynamic(value: Dynamic) -> VmResult<Self> {
        Self::of_constant(value, &|_| None)
    }

    /// `find` gives the closure that a constant in the syntax tree names.
    pub fn of_constant(value: Dynamic, find: &dyn Fn(&str) -> Option<RoutineId>) -> VmResult<Self> {
        let inner = |value| Self::of_constant(value, find);
        Ok(if let Ok(number) = value.as_int() {
            Self::Int(number)
        } else if let Ok(value) = value.as_bool() {
            Self::truth(value)
        } else if value.is_unit() {
            Self::Nothing(value.tag().into())
        } else if value.is_string() {
            Self::Text(value.cast::<ImmutableString>())
        } else if value.is_array() {
            Self::list(value.cast::<Array>().into_iter().map(inner).collect::<VmResult<Vec<_>>>()?)?
        } else if value.is_map() {
            let entries = value.cast::<Map>().into_iter();
            let entries = entries.map(|(name, value)| Ok((name.into(), inner(value)?)));
            Self::map(entries.collect::<VmResult<Vec<_>>>()?)?
        } else if let Ok(letter) = value.as_char() {
            Self::letter(letter)
        } else if value.is_fnptr() {
            let function = value.cast::<FnPtr>();
            let carried = function.curry().first().and_then(|it| it.clone().try_cast());
            let name = function.fn_name();
            carried.map_or_else(|| Self::pointer(name, find(name)), Self::Pointer)
        } else if value.is::<Handle>() {
            Self::Owner(value.cast::<Handle>().owner)
        } else if value.is::<Symbol>() {
            Term::Symbol(value.cast()).into()
        } else if value.is::<Range<i64>>() {
            let range = value.cast::<Range<i64>>();
            Self::range(range.start, range.end, false)
        } else if value.is::<RangeInclusive<i64>>() {
            let range = value.cast::<RangeInclusive<i64>>();
            Self::range(*range.start(), *range.end(), true)
        } else {
            match Opaque::of(value) {
                Ok(opaque) => Self::Opaque(Rc::new(opaque)),
                Err(value) => Self::Foreign(Rc::new(Foreign { value, known: RefCell::default() })),
            }
        })
    }

    pub fn of_value(value: &Value) -> VmResult<Self> {
        match value {
            Value::Number(number) => Ok(Self::Int(*number)),
            Value::Boolean(value) => Ok(Self::truth(*value)),
            Value::Text(text) => Ok(Self::Text((&**text).into())),
            Value::Character(name) => Ok(Self::Owner(Owner::Character(name.clone()))),
            other => Self::of_dynamic(to_dynamic(other)),
        }
    }

    pub fn of_tracked(value: &Tracked) -> VmResult<Self> {
        match value {
            Tracked::Known(value) => Self::of_value(value),
            Tracked::Symbol(symbol) => Ok(Term::Symbol(*symbol).into()),
        }
    }

    pub fn to_tracked(&self, run: Run<'_>) -> VmResult<Tracked> {
        self.term().map_or_else(|| self.to_value(run).map(Into::into), |term| Ok(term.into()))
    }

    pub fn to_value(&self, run: Run<'_>) -> VmResult<Value> {
        match self {
            Self::Int(number) => Ok(Value::Number(*number)),
            Self::False | Self::True => Ok(Value::Boolean(*self == Self::True)),
            other => Ok(to_value(&other.to_dynamic(run)?)?),
        }
    }
}
