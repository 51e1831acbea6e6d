//! What the start of a period does to fields: it counts timers down, and refills stats.

use super::reading::Fields;
use crate::problem::Problem;
use crate::ruleset::{Field, Period, Timer, Trigger};
use crate::sandbox::{Event, Possession};
use crate::world::{Name, Owner, Value};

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
            self.scene.past.borrow_mut().periods.push(start);
        }
        Ok(())
    }

    fn count_down(self, holder: &Name, period: &Period) -> Result<(), Problem> {
        let owner = &Owner::Character(holder.clone());
        let (mut timers, mut counted) = (self.timers(owner)?, Vec::new());
        let is_counted = |timer: &Timer| [period, &Period::Round].contains(&&timer.left.period);
        for (name, timer) in timers.0.iter_mut().filter(|(_, timer)| is_counted(timer)) {
            // The time stands still for what other rules gave, since nothing here could end it.
            let Some(what) = self.ruleset.carriable(name) else { continue };
            let outlasts_rounds = timer.left.period != Period::Round;
            timer.left.count = if outlasts_rounds { timer.left.count.saturating_sub(1) } else { 0 };
            counted.push((what, timer.left.count));
        }
        if !counted.is_empty() {
            self.set_timers(owner, &timers)?;
        }
        counted
            .into_iter()
            .filter(|(_, left)| *left <= 0)
            .try_for_each(|(what, _)| self.run_out(holder, what))
    }

    pub fn refill(self, PeriodStart { period, only }: &PeriodStart) -> Result<(), Problem> {
        let refills = |stat: &Field| stat.refills.contains(period);
        let concerned = |field: &&Field| match field.item_kind() {
            Some(kind) => kind.refills.contains(period),
            None => refills(field),
        };
        for field in self.ruleset.shared.iter().filter(|field| only.is_none() && refills(field)) {
            self.refill_field(&Owner::Game, field)?;
        }
        for field in self.ruleset.fields.iter().filter(concerned) {
            for holder in
                self.run.world().names().filter(|name| only.as_ref().is_none_or(|it| it == *name))
            {
                self.budget.tick()?;
                match field.item_kind() {
                    Some(_) => self
                        .list(holder, field.id)
                        .copies()
                        .iter()
                        .try_for_each(|(copy, _)| self.refill_copy(copy, period))?,
                    None => self.refill_field(&Owner::Character(holder.clone()), field)?,
                }
            }
        }
        Ok(())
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
