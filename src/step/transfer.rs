//! `give` and `take`.

use crate::problem::Problem;
use crate::ruleset::{Carriable, CopyChoice, Duration};
use crate::sandbox::{Event, Run};
use crate::spelling::title;
use crate::world::{FieldId, Name, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Transfer {
    /// Never empty.
    pub holders: Vec<Name>,
    pub what: Carriable,
    pub how: TransferKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TransferKind {
    /// With any values of their own for some stats.
    Give {
        copies: usize,
        values: Vec<(FieldId, Value)>,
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
            TransferKind::Give { copies, ref values } if values.is_empty() => {
                holders.try_for_each(|it| fields.give(it, what, copies).map(drop))
            }
            TransferKind::Give { copies, ref values } => {
                for holder in holders.flat_map(|it| std::iter::repeat_n(it, copies)) {
                    let Some(at) = &fields.give(holder, what, 1)? else { continue };
                    let (copy, item) = (fields.copy(at), fields.copy(at).item()?);
                    values
                        .iter()
                        .try_for_each(|(id, it)| copy.set(item.stat_at(*id), Some(it.clone())))?;
                }
                Ok(())
            }
            TransferKind::GiveFor(ref time) => holders.try_for_each(|holder| {
                if !fields.give_for(holder, what, time.clone())? {
                    let (who, name) =
                        (title(holder.as_str()), what.name(run.ruleset()).replace('_', " "));
                    run.show(|| Event::Said(format!("{who} is {name} for longer already.")));
                }
                Ok(())
            }),
            TransferKind::Take { ordinal, copies } => {
                for holder in self.able_to_give_up(run, ordinal.saturating_add(copies - 1))? {
                    (0..copies).try_for_each(|_| fields.take(holder, what, ordinal).map(drop))?;
                }
                Ok(())
            }
        }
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
