//! Getting and setting the parts of a value: items, entries, properties and fields.

use std::rc::Rc;

use super::stack::{Vm, Window};
use crate::sandbox::Update;
use crate::vm::code::{Access, Arg, BinaryOp, Register};
use crate::vm::fault::{Fault, VmResult};
use crate::vm::value::{Datum, NOTHING};
use crate::world::{Owner, Value};

impl Vm<'_> {
    #[inline(always)]
    pub(super) fn get(&mut self, window: Window<'_>, from: Arg, link: &Access) -> VmResult<Datum> {
        if let (Datum::List(list), Access::Index(index)) = (self.peek(window, from), link)
            && let Datum::Int(position) = self.peek(window, *index)
        {
            return Ok(list.all()[list.find(*position)?].clone());
        }
        self.get_other(window, from, link)
    }

    fn key(&self, window: Window<'_>, link: &Access) -> VmResult<Datum> {
        match link {
            Access::Property { name, .. } => Ok(Datum::Text(name.clone())),
            Access::Index(index) => self.copy(window, *index),
        }
    }

    #[inline(never)]
    fn get_other(&mut self, window: Window<'_>, from: Arg, link: &Access) -> VmResult<Datum> {
        let key = self.key(window, link)?;
        match (self.peek(window, from), &key, link) {
            (Datum::Owner(owner), Datum::Text(name), _) => {
                Datum::of_value(&self.read_field(owner, name)?)
            }
            (Datum::List(list), _, Access::Property { name, .. }) if name == "len" => {
                Ok(Datum::Int(list.all().len() as i64))
            }
            (hand @ Datum::List(_), _, Access::Property { name, .. })
                if name == "cards" && !self.run.ruleset().decks.is_empty() =>
            {
                Ok(hand.clone())
            }
            (Datum::AbstractCard(hidden), _, Access::Property { name, .. }) => {
                self.card_property(Rc::clone(hidden), name)
            }
            (whole @ Datum::Map(_), ..) | (whole, _, Access::Index(_)) => self.part(whole, &key),
            (whole, _, Access::Property { getter, .. }) => {
                let whole = whole.clone();
                self.call_library(getter, &[whole])
            }
        }
    }

    fn read_field(&self, owner: &Owner, name: &str) -> VmResult<Value> {
        let field = self.run.ruleset().fields_of(owner).get(name);
        if field.is_some_and(|field| self.run.scene().is_trace_full_before(owner, field)) {
            return Err(Fault::Yield);
        }
        self.run.charge(100);
        Ok(self.run.fields().property(owner, name)?)
    }

    pub(super) fn part(&self, whole: &Datum, key: &Datum) -> VmResult<Datum> {
        match (whole, key) {
            (Datum::List(list), Datum::Int(position)) => {
                Ok(list.all()[list.find(*position)?].clone())
            }
            (Datum::Map(map), Datum::Text(name)) => map.get(name).cloned().ok_or(Fault::Mistake),
            (Datum::AbstractCard(hidden), _) | (_, Datum::AbstractCard(hidden)) => {
                Err(Fault::AbstractCard(Rc::clone(hidden)))
            }
            (Datum::Text(_) | Datum::Int(_), _) => {
                self.run.charge(2_000 + whole.bulk().work());
                self.program.fallbacks.part(whole, key)
            }
            _ => Err(Fault::Mistake),
        }
    }

    pub(super) fn replace_part(
        &mut self,
        window: Window<'_>,
        into: Register,
        key: &Datum,
        part: Datum,
    ) -> VmResult {
        let run = self.run;
        match (self.variable(window, into), key) {
            (Datum::List(list), Datum::Int(position)) => {
                let position = list.find(*position)?;
                Rc::make_mut(list).replace(position, part)
            }
            (Datum::Map(map), Datum::Text(name)) => Rc::make_mut(map).insert(name, part),
            (whole @ (Datum::Text(_) | Datum::Int(_)), _) => {
                let whole = whole.clone();
                run.charge(2_000 + whole.bulk().work());
                *self.variable(window, into) =
                    self.program.fallbacks.with_part(&whole, key, &part)?;
                Ok(())
            }
            _ => Err(Fault::Mistake),
        }
    }

    pub(super) fn set_part(
        &mut self,
        window: Window<'_>,
        into: Register,
        link: &Access,
        operator: Option<&BinaryOp>,
        value: Datum,
    ) -> VmResult {
        let (whole, key) = (self.peek(window, Arg::Register(into)), self.key(window, link)?);
        let part = match (whole, &key, operator) {
            (Datum::Owner(owner), Datum::Text(name), _) => {
                return self.write_field(&owner.clone(), name, operator, value);
            }
            (.., None) => value,
            (Datum::Map(map), Datum::Text(name), Some(operator)) => {
                self.updated(map.get(name).cloned().unwrap_or(NOTHING), operator, value)?
            }
            (.., Some(operator)) => self.updated(self.part(whole, &key)?, operator, value)?,
        };
        self.replace_part(window, into, &key, part)
    }

    fn write_field(
        &mut self,
        owner: &Owner,
        name: &str,
        operator: Option<&BinaryOp>,
        value: Datum,
    ) -> VmResult {
        self.run.charge(200);
        let Some(operator) = operator else {
            return Ok(self.run.fields().set_property(
                owner,
                name,
                None,
                None,
                value.to_value()?,
            )?);
        };
        let read = self.read_field(owner, name)?;
        let value = self.updated(Datum::of_value(&read)?, operator, value)?.to_value()?;
        Ok(self.run.fields().set_property(
            owner,
            name,
            Some(read),
            Update::of(&operator.symbol),
            value,
        )?)
    }

    pub(super) fn put_back(
        &mut self,
        window: Window<'_>,
        into: Register,
        link: &Access,
        part: Register,
    ) -> VmResult {
        let [part, original] = [part, part + 1].map(|it| std::mem::take(self.register(window, it)));
        if part == original {
            return Ok(());
        }
        let key = self.key(window, link)?;
        match (self.peek(window, Arg::Register(into)), &key, link) {
            (Datum::Owner(owner), Datum::Text(name), _) => {
                let read = Some(original.to_value()?);
                Ok(self.run.fields().set_property(owner, name, read, None, part.to_value()?)?)
            }
            (Datum::Map(_), ..) | (.., Access::Index(_)) => {
                self.replace_part(window, into, &key, part)
            }
            _ => Ok(()),
        }
    }
}
