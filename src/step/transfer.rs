//! `give` and `take`.

use crate::problem::Problem;
use crate::ruleset::{Carriable, CopyChoice, Duration};
use crate::sandbox::{Event, Possession, Run};
use crate::spelling::title;
use crate::world::{FieldId, Name, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Transfer {
    /// Never empty.
    pub holders: Vec<Name>,
    pub what: Carriable,
    pub how: TransferKind,
    /// For some of the stats of each copy that is given.
    pub values: Vec<(FieldId, Value)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TransferKind {
    Give {
        copies: usize,
    },
    GiveFor(Duration),
    /// Some copies, from this one on, counted from 0.
    Take {
        ordinal: usize,
        copies: usize,
    },
}

impl Transfer {
    pub(super) fn apply(&self, run: Run<'_>) -> Result<(), Problem> {
        let (fields, what, mut holders) = (run.fields(), self.what, self.holders.iter());
        match self.how {
            TransferKind::Give { copies } if self.values.is_empty() => {
                holders.try_for_each(|it| fields.give(it, what, copies).map(drop))
            }
            TransferKind::Give { copies } => holders
                .flat_map(|it| std::iter::repeat_n(it, copies))
                .try_for_each(|it| self.fill_in(run, fields.give(it, what, 1)?)),
            TransferKind::GiveFor(ref time) => holders.try_for_each(|holder| {
                if !fields.give_for(holder, what, time.clone())? {
                    let (who, name) =
                        (title(holder.as_str()), what.name(run.ruleset()).replace('_', " "));
                    let has = if let Carriable::Item(_) = what { "has" } else { "is" };
                    run.show(|| Event::Said(format!("{who} {has} {name} for longer already.")));
                    return Ok(());
                }
                let Carriable::Item(id) = what else { return Ok(()) };
                self.fill_in(
                    run,
                    fields.list(holder, id.field).timed(id.position).into_iter().next(),
                )
            }),
            TransferKind::Take { ordinal, copies } => {
                for holder in self.able_to_give_up(run, ordinal.saturating_add(copies - 1))? {
                    (0..copies).try_for_each(|_| fields.take(holder, what, ordinal).map(drop))?;
                }
                Ok(())
            }
        }
    }

    /// Its values do not put it before the copies that were there.
    fn fill_in(&self, run: Run<'_>, given: Option<Possession>) -> Result<(), Problem> {
        let Some(at) = given.as_ref().filter(|_| !self.values.is_empty()) else { return Ok(()) };
        let copy = run.fields().copy(at);
        let (item, ordinal) = (copy.item()?, copy.ordinal()?);
        self.values
            .iter()
            .try_for_each(|(id, it)| copy.set(item.stat_at(*id), Some(it.clone())))?;
        copy.pin(ordinal)
    }

    /// Those who have that copy. It is refused only if none has.
    fn able_to_give_up(&self, run: Run<'_>, ordinal: usize) -> Result<Vec<&Name>, Problem> {
        let Carriable::Item(item) = self.what else { return Ok(self.holders.iter().collect()) };
        let choice = CopyChoice { item, ordinal };
        let able = Vec::from_iter(
            self.holders.iter().filter(|it| run.fields().chosen_copy(it, choice).is_some()),
        );
        if able.is_empty() {
            run.fields().needed_copy(&self.holders[0], choice)?;
        }
        Ok(able)
    }
}
