//! Items as scripts hold them, and giving and taking.

use std::rc::Rc;

use rhai::{Dynamic, Engine, FuncRegistration, Map};

use super::properties::PRINTERS;
use crate::problem::Problem;
use crate::ruleset::{Carriable, Duration, Form, Period};
use crate::sandbox::{Handle, Host, Possession, Run, describe, native, to_dynamic, to_value};
use crate::script::HOLDER;
use crate::world::{Name, Owner, Value};

/// A copy of an item, as a script holds it. Wherever it is kept as a value, it becomes its name.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct ItemHandle {
    pub name: std::sync::Arc<str>,
    pub copy: Possession,
}

impl ItemHandle {
    /// The VM's way to read the variable `item`.
    pub const RUNNING: &str = "__item";

    pub fn of(run: Run<'_>, copy: &Possession) -> Result<Dynamic, Problem> {
        let name = run.fields().copy(copy).item()?.name.clone();
        Ok(Dynamic::from(Self { name, copy: copy.clone() }))
    }

    /// The copy whose skill or hook is running, if any.
    pub fn running(run: Run<'_>) -> Option<Dynamic> {
        Self::of(run, &run.calls().frame(|frame| frame.item.clone())?).ok()
    }

    /// What a script reads as `who.NAME`, where that stands for items: a kind's list, a stat that names one, or an item's name.
    pub fn property_of(
        run: Run<'_>,
        owner: &Owner,
        name: &str,
    ) -> Result<Option<Dynamic>, Problem> {
        let (ruleset, fields) = (run.ruleset(), run.fields());
        let Some(holder) = owner.character() else { return Ok(None) };
        let choice = match ruleset.fields.get(name).map(|field| (field, &field.form)) {
            Some((list, Form::Items(kind))) => {
                let handle = |(copy, at): (_, usize)| {
                    Dynamic::from(Self { name: kind.items[at].name.clone(), copy })
                };
                return Ok(Some(Dynamic::from_array(
                    fields.list(holder, list.id).copies().into_iter().map(handle).collect(),
                )));
            }
            Some((field, Form::Item(_))) => {
                ruleset.copy_choice(&fields.read(owner, field)?.to_string())
            }
            None if let Some(choice) = ruleset.copy_choice(name).filter(|_| name != "name") => {
                Some(choice)
            }
            _ => return Ok(None),
        };
        let copy = choice.and_then(|choice| fields.chosen_copy(holder, choice));
        copy.map_or(Ok(Dynamic::UNIT), |copy| Self::of(run, &copy)).map(Some)
    }

    /// Fails unless it is that character's.
    fn check_holder(&self, who: &Owner) -> Result<(), Problem> {
        let Self { name, copy } = self;
        (copy.owner() == *who).then_some(()).ok_or_else(|| {
            Problem::new(format!("this {name} is {}'s, and not {who}'s", copy.holder))
                .with_help("`item.holder` is who has it, and `other.give(item)` hands it over")
        })
    }

    /// What a line of theirs would call it.
    pub fn label_for(&self, run: Run<'_>, who: &Owner) -> Result<String, Problem> {
        self.check_holder(who).and_then(|()| run.fields().copy(&self.copy).label())
    }

    /// What `who.NAME = item` stores. A stat for an item knows which copy, and any other only its name.
    pub fn assigned_to(&self, run: Run<'_>, who: &Owner, name: &str) -> Result<Value, Problem> {
        match run.ruleset().fields_of(who).get(name).map(|field| &field.form) {
            Some(Form::Item(_)) if *who != Owner::Game => {
                Ok(Value::text(&self.label_for(run, who)?))
            }
            _ => Ok(Value::Text(self.name.clone())),
        }
    }

    /// Its stats come before what every item has.
    pub fn get(&self, run: Run<'_>, name: &str) -> Result<Value, Problem> {
        let copy = run.fields().copy(&self.copy);
        let item = copy.item()?;
        match (item.stat(name), name) {
            (Some(stat), _) => copy.get(stat),
            (None, "name") => Ok(Value::Text(self.name.clone())),
            (None, "kind") => Ok(Value::Text(copy.kind.name.clone())),
            (None, HOLDER) => Ok(Value::Character(self.copy.holder.clone())),
            (None, _) => item.find_stat(name).and_then(|stat| copy.get(stat)),
        }
    }

    /// Rhai puts a property back after any method, even in a formula, so the same value is no change.
    pub fn set(&self, run: Run<'_>, name: &str, value: Value) -> Result<(), Problem> {
        let copy = run.fields().copy(&self.copy);
        match copy.item()?.stat(name) {
            _ if self.get(run, name)? == value => Ok(()),
            Some(stat) => copy.set(stat, Some(value)),
            None => Err(Problem::new(format!("an item's `{name}` cannot be changed")).with_help(
                "`take` it, and `give` another; or hand it over with `other.give(item)`",
            )),
        }
    }
}

pub(super) fn register_items(engine: &mut Engine, host: &Rc<Host>) {
    engine.register_type_with_name::<ItemHandle>("item");
    if host.ruleset.items.is_empty() {
        return;
    }
    for printer in PRINTERS {
        engine.register_fn(printer, |item: ItemHandle| item.name.replace('_', " "));
    }
    native!(engine, host, ItemHandle::RUNNING, |run| {
        ItemHandle::running(run).ok_or_else(|| Problem::new("no item is running"))
    });
    engine.register_indexer_get(native!(@guarded host, |run, item: &mut ItemHandle, name: &str| {
        item.get(run, name).map(|value| to_dynamic(&value))
    }));
    // As with a character, a setter changes the world and not the handle.
    let set = native!(@guarded host, |run, item: &mut ItemHandle, name: &str, value: Dynamic| {
        item.set(run, name, to_value(&value)?)
    });
    FuncRegistration::new_index_setter().with_purity(true).register_into_engine(engine, set);
    // Rhai would answer this for any value.
    native!(engine, host, "get$tag", |run, item: &mut ItemHandle| item
        .get(run, "tag")
        .map(|it| to_dynamic(&it)));
    let set = native!(@guarded host, |run, item: &mut ItemHandle, value: Dynamic| item.set(run, "tag", to_value(&value)?));
    FuncRegistration::new_setter("tag").with_purity(true).register_into_engine(engine, set);
}

pub(super) fn holder(who: &Handle) -> Result<&Name, Problem> {
    who.owner.character().ok_or_else(|| Problem::new("only a character has conditions and items"))
}

fn or_nothing(run: Run<'_>, copy: Option<Possession>) -> Result<Dynamic, Problem> {
    copy.map_or(Ok(Dynamic::UNIT), |copy| ItemHandle::of(run, &copy))
}

pub(super) fn give(
    run: Run<'_>,
    who: &Handle,
    name: &str,
    values: &Map,
) -> Result<Dynamic, Problem> {
    let copy = run.fields().give(holder(who)?, run.ruleset().find_carriable(name)?, 1)?;
    for (stat, value) in values {
        let copy = run
            .fields()
            .copy(copy.as_ref().ok_or_else(|| Problem::new("a condition has no stats"))?);
        copy.set(copy.item()?.find_stat(stat)?, Some(to_value(value)?))?;
    }
    or_nothing(run, copy)
}

/// With no `period`, they are rounds.
pub(super) fn give_for(
    run: Run<'_>,
    who: &Handle,
    name: &str,
    count: i64,
    period: Option<&str>,
) -> Result<(), Problem> {
    let what = run.ruleset().find_carriable(name)?;
    let period = match (period, what) {
        (Some(period), _) => run.ruleset().periods.find(period)?,
        (None, Carriable::Condition(_)) => Period::Round,
        (None, Carriable::Item(_)) => {
            let help = format!(
                "write `.give(\"{name}\", {count}, \"round\")`; for several, give it in a loop"
            );
            return Err(
                Problem::new("this number could be rounds, or how many to give").with_help(help)
            );
        }
    };
    run.fields().give_for(holder(who)?, what, Duration { count, period }).map(drop)
}

pub(super) fn take(run: Run<'_>, who: &Handle, what: &Dynamic) -> Result<Dynamic, Problem> {
    match what.read_lock::<ItemHandle>() {
        Some(item) => item
            .check_holder(&who.owner)
            .and_then(|()| run.fields().copy(&item.copy).take())
            .map(|()| what.clone()),
        None => or_nothing(run, run.fields().take(holder(who)?, named(run, what)?, 0)?),
    }
}

pub(super) fn has(run: Run<'_>, who: &Handle, what: &Dynamic) -> Result<bool, Problem> {
    match what.read_lock::<ItemHandle>() {
        Some(item) => Ok(item.copy.owner() == who.owner && run.fields().is_kept(&item.copy)?),
        None => run.fields().has(&who.owner, named(run, what)?),
    }
}

fn named(run: Run<'_>, what: &Dynamic) -> Result<Carriable, Problem> {
    let expected =
        |_| Problem::new(format!("expected an item or its name, but got {}", describe(what)));
    run.ruleset().find_carriable(&what.as_immutable_string_ref().map_err(expected)?)
}

/// `==`, if either value is an item. Text is equal to any copy of the item that it names.
pub(crate) fn are_same_item(
    run: Run<'_>,
    left: &Dynamic,
    right: &Dynamic,
) -> Option<Result<bool, Problem>> {
    let (item, other) = match left.read_lock::<ItemHandle>() {
        Some(item) => (item, right),
        None => (right.read_lock::<ItemHandle>()?, left),
    };
    Some(match (other.read_lock::<ItemHandle>(), other.as_immutable_string_ref()) {
        (Some(other), _) => Ok(*item == *other),
        (_, Ok(name)) => run
            .ruleset()
            .items
            .find(&name, "item")
            .map(|id| run.ruleset().item(*id).name == item.name),

        _ => Err(Problem::new(format!("an item is never equal to {}", describe(other)))
            .with_help("compare one of its stats, or compare it with a name")),
    })
}
