//! Attempts: dice that have not been rolled yet, and the ways to change them.

use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Array, Dynamic};

use super::pools::numbers;
use super::rolling::read_notation;
use crate::dice::Expression;
use crate::problem::Problem;
use crate::sandbox::{Modifiers, Run, describe};
use crate::world::Name;

const MOST_REROLLED: usize = 100;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Attempt {
    pub dice: Expression,
    /// Dice that have been added as modifiers are, each labelled with its reason.
    pub extra: Option<Expression>,
    /// The faces that are thrown again. Its dice already say so, and so will any that come later.
    pub rerolled: Option<Rc<[RangeInclusive<i64>]>>,
    /// Whether every die explodes, which holds in the same way.
    pub explodes: bool,
    pub modifiers: Modifiers,
    pub what: Option<Arc<str>>,
    pub who: Option<Name>,
}

/// An attempt that is only some notation.
pub(super) fn bare(run: Run<'_>, notation: &Dynamic) -> Result<Attempt, Problem> {
    read_notation(run, notation).map(Attempt::of)
}

/// Those of a contest between several.
pub(super) fn entrants(items: Array) -> Result<Vec<Attempt>, Problem> {
    let all: Option<_> = items.into_iter().map(|item| item.flatten().try_cast()).collect();
    all.ok_or_else(|| {
        Problem::new("a contest needs a list of attempts that have not been rolled")
            .with_help("make each with `dice(\"2d6\").plus(...)`, and no `.against`")
    })
}

/// The reason for a change that gives none: the name of the item or the hook that makes it, if one does.
pub(super) fn usual_reason(run: Run<'_>) -> Option<String> {
    run.calls().frame(|frame| {
        (frame.hook.is_some() || frame.item.is_some()).then(|| frame.title.replace('_', " "))
    })
}

impl Attempt {
    pub fn of(dice: Expression) -> Self {
        let (extra, rerolled, explodes, modifiers, what, who) = Default::default();
        Self { dice, extra, rerolled, explodes, modifiers, what, who }
    }

    pub fn with(self, change: impl FnOnce(Modifiers) -> Modifiers) -> Self {
        Self { modifiers: change(self.modifiers), ..self }
    }

    pub fn whole_text(&self) -> String {
        self.extra
            .as_ref()
            .map_or_else(|| self.dice.to_string(), |it| self.dice.text_plus(it.text()))
    }

    /// Its own dice and those that were added, as one roll.
    pub fn whole(&self, run: Run<'_>) -> Result<Expression, Problem> {
        match self.extra {
            Some(_) => read_notation(run, &self.whole_text().into()),
            None => Ok(self.dice.clone()),
        }
    }

    pub(super) fn plus_dice(
        self,
        run: Run<'_>,
        more: Self,
        why: Option<&str>,
    ) -> Result<Self, Problem> {
        let why = why.or(more.what.as_deref()).map(str::to_owned).or_else(|| usual_reason(run));
        let added = self.rewritten(run, more.whole(run)?)?.text_labelled(&why.unwrap_or_default());
        let all = self.extra.as_ref().map_or(added.clone(), |earlier| earlier.text_plus(&added));
        let extra = Some(read_notation(run, &all.into())?);
        Ok(Self { extra, ..self }.with(|own| own.and(more.modifiers)))
    }

    pub(super) fn using(self, run: Run<'_>, notation: &Dynamic) -> Result<Self, Problem> {
        Ok(Self { dice: self.rewritten(run, read_notation(run, notation)?)?, ..self })
    }

    pub(super) fn rerolling(mut self, run: Run<'_>, wanted: &Dynamic) -> Result<Self, Problem> {
        let more = match wanted.as_array_ref() {
            Ok(items) => items.iter().map(numbers).collect(),
            Err(_) => numbers(wanted).map(|faces| vec![faces]),
        };
        let mut faces = more.filter(|it| it.len() <= MOST_REROLLED).ok_or_else(|| {
            Problem::new(format!("expected the faces to throw again, but got {}", describe(wanted)))
                .with_help(
                    "give a number, a range such as `1..=2`, or a list of up to 100 of those",
                )
        })?;
        faces.extend(self.rerolled.iter().flat_map(|earlier| earlier.iter().cloned()));
        faces.sort_by_key(|run| (*run.start(), *run.end()));
        faces.dedup();
        run.charge(100 * faces.len() as u64);
        self.rerolled = Some(faces.into());
        self.all_rewritten(run)
    }

    pub(super) fn exploding(self, run: Run<'_>) -> Result<Self, Problem> {
        Self { explodes: true, ..self }.all_rewritten(run)
    }

    fn all_rewritten(self, run: Run<'_>) -> Result<Self, Problem> {
        let extra = self.extra.clone().map(|extra| self.rewritten(run, extra)).transpose()?;
        Ok(Self { dice: self.rewritten(run, self.dice.clone())?, extra, ..self })
    }

    /// The dice, rerolling and exploding as all of this attempt's do.
    fn rewritten(&self, run: Run<'_>, mut dice: Expression) -> Result<Expression, Problem> {
        if let Some(faces) = &self.rerolled {
            dice = read_notation(run, &dice.text_rerolling(faces).into())?;
        }
        if self.explodes { read_notation(run, &dice.text_exploding().into()) } else { Ok(dice) }
    }
}
