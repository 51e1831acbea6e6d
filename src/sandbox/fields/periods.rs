//! What the start of a period does to fields: it counts timers down, and refills stats.

use super::reading::Fields;
use crate::problem::Problem;
use crate::ruleset::{Field, Period, Timer, Trigger};
use crate::sandbox::{Event, Possession};
use crate::world::{FieldId, Name, Owner, Value};

/// A period that has begun, for one character or for everyone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PeriodStart {
    pub period: Period,
    pub only: Option<Name>,
}

impl Fields<'_> {
    /// For any but a round. Its hooks run once the running script is over.
    pub fn start_period(self, start: PeriodStart) -> Result<(), Problem> {
        self.calls.forbid_in_formula("start a period")?;
        if start.period == Period::Round {
            let problem = Problem::new("a script cannot start a round");
            return Err(problem.with_help("`round` does that at the prompt, and in a question"));
        }
        self.stage.count_line(start.period.name())?;
        self.run.show_kept(|| Event::Period(start.clone()));
        let everyone = || self.run.world().names().cloned().collect();
        for holder in start.only.clone().map_or_else(everyone, |only| vec![only]) {
            self.budget.tick()?;
            self.count_down(&holder, &start.period)?;
        }
        self.refill(&start)?;
        if self.ruleset.hook_index.on(&Trigger::Period(start.period.clone())).is_some() {
            self.scene.past().periods.push(start);
        }
        Ok(())
    }

    fn count_down(self, holder: &Name, period: &Period) -> Result<(), Problem> {
        let owner = &Owner::Character(holder.clone());
        let mut counted = Vec::new();
        let is_counted = |timer: &Timer| [period, &Period::Round].contains(&&timer.left.period);
        for name in self.timer_names(owner) {
            let Some(mut timer) = self.timer(owner, &name).filter(is_counted) else { continue };
            // The time stands still for what other rules gave, since nothing here could end it.
            let Some(what) = self.ruleset.carriable(&name) else { continue };
            let outlasts_rounds = timer.left.period != Period::Round;
            timer.left.count = if outlasts_rounds { timer.left.count.saturating_sub(1) } else { 0 };
            self.set_timer(owner, &name, Some(&timer))?;
            counted.push((what, timer.left.count));
        }
        counted
            .into_iter()
            .filter(|(_, left)| *left <= 0)
            .try_for_each(|(what, _)| self.run_out(holder, what))
    }

    pub fn refill(self, PeriodStart { period, only }: &PeriodStart) -> Result<(), Problem> {
        if only.is_none() {
            self.refill_shared(period)?;
        }
        for field in self.refilled_by(period) {
            let is_concerned = |name: &&Name| only.as_ref().is_none_or(|it| it == *name);
            for holder in self.run.world().names().filter(is_concerned) {
                self.refill_for(holder, field, period)?;
            }
        }
        Ok(())
    }

    pub fn refill_shared(self, period: &Period) -> Result<(), Problem> {
        let mut fields = self.ruleset.shared.iter().filter(|field| field.refills.contains(period));
        fields.try_for_each(|field| self.refill_field(&Owner::Game, field))
    }

    /// The characters' stats and lists in which a period refills anything.
    pub fn refilled_by(self, period: &Period) -> Vec<FieldId> {
        let refills = |field: &&Field| match field.item_kind() {
            Some(kind) => kind.refills.contains(period),
            None => field.refills.contains(period),
        };
        self.ruleset.fields.iter().filter(refills).map(|field| field.id).collect()
    }

    pub fn refill_for(self, holder: &Name, field: FieldId, period: &Period) -> Result<(), Problem> {
        self.budget.tick()?;
        if self.ruleset.fields[field].item_kind().is_none() {
            return self
                .refill_field(&Owner::Character(holder.clone()), &self.ruleset.fields[field]);
        }
        let copies = self.list(holder, field).copies();
        copies.iter().try_for_each(|(copy, _)| self.refill_copy(copy, period))
    }

    fn refill_field(self, owner: &Owner, field: &Field) -> Result<(), Problem> {
        let Some(max) = field.bounds.max else { return self.unset(owner, field) };
        let (max, penalty) = (self.amount(owner, None, max)?, self.penalty(owner, field)?);
        self.set_base(owner, field, Value::Number(max.saturating_sub(penalty.max(0))))
    }

    fn refill_copy(self, at: &Possession, period: &Period) -> Result<(), Problem> {
        let (copy, item) = (self.copy(at), self.copy(at).item()?);
        for stat in item.stats().filter(|stat| stat.refills.contains(period)) {
            let full = stat.bounds.max.map(|max| self.amount(&at.owner(), Some(at), max));
            copy.set(stat, full.transpose()?.map(Value::Number))?;
        }
        Ok(())
    }
}
