//! One copy of an item, as a run reads and changes it.

use super::bounds::Limits;
use super::possessions::Possession;
use super::reading::Fields;
use super::writing::wrong_kind;
use crate::problem::Problem;
use crate::residual::Facet;
use crate::ruleset::{Field, Item, ItemId, ItemKind, Mark, Start, StoredCopy, copies_in};
use crate::spelling::title;
use crate::world::{Name, Value};

#[derive(Clone, Copy)]
pub(crate) struct ItemCopy<'a, 'p> {
    fields: Fields<'a>,
    at: &'p Possession,
    pub kind: &'a ItemKind,
}

impl<'a> Fields<'a> {
    pub fn copy<'p>(self, at: &'p Possession) -> ItemCopy<'a, 'p> {
        ItemCopy { fields: self, at, kind: self.ruleset.kind_in(at.field) }
    }
}

impl<'a> ItemCopy<'a, '_> {
    /// Looks at it as it is stored, with its item's position in its kind.
    pub fn look<T>(self, look: impl FnOnce(usize, StoredCopy<'_>) -> T) -> Result<T, Problem> {
        self.look_at(Facet::Entry(self.at.index), look)
    }

    fn look_at<T>(
        self,
        facet: Facet,
        look: impl FnOnce(usize, StoredCopy<'_>) -> T,
    ) -> Result<T, Problem> {
        let stored = self.fields.stored_list(&self.at.owner(), self.at.field, facet);
        let copy = copies_in(stored.as_ref()).get(self.at.index).and_then(StoredCopy::read);
        let found = copy.and_then(|copy| Some(look(self.kind.items.position(copy.name)?, copy)));
        found.ok_or_else(|| Problem::new("this item is no longer in the game"))
    }

    pub fn id(self) -> Result<ItemId, Problem> {
        self.look_at(Facet::Outline, |position, _| ItemId { field: self.at.field, position })
    }

    pub fn item(self) -> Result<&'a Item, Problem> {
        self.look_at(Facet::Outline, |position, _| &self.kind.items[position])
    }

    pub fn is_held(self) -> Result<bool, Problem> {
        self.look_at(Facet::Outline, |_, copy| copy.is_held)
    }

    /// Which of its item's copies it is now, if it is still held.
    pub fn ordinal(self) -> Result<usize, Problem> {
        let (position, all) =
            (self.id()?.position, self.fields.list(&self.at.holder, self.at.field).copies());
        let ordinal =
            all.iter().filter(|(_, other)| *other == position).position(|(it, _)| it == self.at);
        ordinal.ok_or_else(|| self.gone())
    }

    /// What a line would call it now.
    pub fn label(self) -> Result<String, Problem> {
        Ok(self.kind.copy_name(self.item()?, self.ordinal()?))
    }

    /// Keeps it at this ordinal, whatever its values.
    pub fn pin(self, ordinal: usize) -> Result<(), Problem> {
        self.replace(|copy| copy.pinned_to(Some(ordinal)))
    }

    fn gone(self) -> Problem {
        let name = self.item().map(|item| item.name.replace('_', " ")).unwrap_or_default();
        Problem::refusal(format!("{} no longer has that {name}.", title(self.at.holder.as_str())))
    }

    /// `stat` is one of its item's.
    pub fn get(self, stat: &'a Field) -> Result<Value, Problem> {
        let own = self.look(|_, copy| copy.get(stat).cloned())?;
        if stat.is_unseen {
            let read = (self.at.holder.clone(), self.id()?, stat.id);
            self.fields.scene.traced(|trace| trace.unseen_stats.insert(read));
        }
        self.bounded(stat, own.map_or_else(|| self.start(stat), Ok)?)
    }

    fn start(self, stat: &Field) -> Result<Value, Problem> {
        match &stat.start {
            Start::Default(value) => Ok(value.clone()),
            Start::Derived(formula) | Start::Initial(formula) => {
                let value =
                    self.fields.run.formula(&self.at.owner(), Some(self.at), *formula, stat.kind);
                Ok(self.fields.numbers().pinned(value?))
            }
        }
    }

    fn bounded(self, stat: &Field, value: Value) -> Result<Value, Problem> {
        let Some(number) = value.as_number().filter(|_| !stat.bounds.is_empty()) else {
            return Ok(value);
        };
        let Limits { min, max } = self.fields.limits(&self.at.owner(), Some(self.at), stat)?;
        Ok(Value::Number(number.clamp(min, max)))
    }

    /// With no value, it goes back to its item's.
    pub fn set(self, stat: &'a Field, value: Option<Value>) -> Result<(), Problem> {
        let mut own = None;
        if let Some(value) = value {
            let value = stat.form.admit(value)?;
            if !stat.kind.admits(&value) {
                return Err(wrong_kind(stat, &value));
            }
            let usual = self.bounded(stat, self.start(stat)?)?;
            own = Some(self.bounded(stat, value)?).filter(|value| *value != usual);
        }
        self.replace(|copy| copy.entry_with(&stat.name, own))
    }

    pub(super) fn replace(
        self,
        entry: impl FnOnce(StoredCopy<'_>) -> Value,
    ) -> Result<(), Problem> {
        let (old, new) = self.look(|_, copy| (copy.entry(), entry(copy)))?;
        match old == new {
            true => self.fields.calls.forbid_in_formula("change an item"),
            false => self
                .fields
                .list(&self.at.holder, self.at.field)
                .edit(|all| all[self.at.index] = new),
        }
    }

    /// Takes it from its holder. A script that has it can still read it, or hand it on.
    pub fn take(self) -> Result<(), Problem> {
        self.is_held()?.then_some(()).ok_or_else(|| self.gone())?;
        self.let_go()?;
        self.fields.release_timer(self.at).map(drop)
    }

    fn let_go(self) -> Result<(), Problem> {
        self.replace(|copy| StoredCopy { is_held: false, ..copy }.entry())
    }

    /// Gives it to someone with its values and any time that it has left, and gives it as theirs.
    pub fn hand_to(self, taker: &Name) -> Result<Possession, Problem> {
        let (fields, item) = (self.fields, self.item()?);
        let (mut own, is_held) =
            self.look(|_, copy| (copy.own.cloned().unwrap_or_default(), copy.is_held))?;
        if is_held && *taker == self.at.holder {
            return Ok(self.at.clone());
        }
        self.let_go()?;
        let timer = fields.release_timer(self.at)?;
        own.retain(|key, _| Mark::named(key).is_none());
        own.extend(timer.is_some().then(|| (Mark::Timed.key().into(), Value::Boolean(true))));
        let theirs = fields.list(taker, self.at.field).add(StoredCopy::of(item, &own), 1)?;
        if let Some(timer) = timer {
            // Someone's timed copies of one item share a timer.
            if fields.timer(&theirs.owner(), &item.name).is_some_and(|it| it.left != timer.left) {
                let (who, name) = (title(taker.as_str()), item.name.replace('_', " "));
                return Err(Problem::refusal(format!(
                    "{who} already has a {name} that runs out at another time."
                )));
            }
            fields.extend_timer(&theirs.owner(), &item.name, timer)?;
        }
        Ok(theirs)
    }
}
