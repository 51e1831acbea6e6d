//! Checks and contests: attempts that have been rolled, and what can be asked of them.

use std::rc::Rc;

use super::attempts::{Attempt, usual_reason};
use super::rolling::{RollStyle, question, roll_title, throw, throw_apart};
use super::text::narrate;
use crate::chance::{CheckDetail, OpenRoll};
use crate::problem::Problem;
use crate::residual::{Operator, Term};
use crate::sandbox::{Adjusted, Event, RollKind, Run};
use crate::script::number_too_large;
use crate::spelling::title;
use crate::world::{Name, Value};

/// Its throws stay open: each question narrows them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Check {
    own: Side,
    pub goal: CheckGoal,
}

/// A check against others' rolls, as one side sees it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Contest(pub Check);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum CheckGoal {
    AtLeast(i64),
    AtMost(i64),
    /// To beat the best of these. `seat` is this side's position among them all.
    Rivals {
        others: Rc<[Side]>,
        seat: usize,
    },
    /// To beat a rival whose roll odds have merged into this side's, as the difference of the two.
    Lead,
}

/// One attempt, as it was rolled.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Side {
    roll: OpenRoll,
    bonus: i64,
    natural: Natural,
    ruling: Ruling,
    /// Odds leave it out until it is needed.
    attempt: Option<Rc<Attempt>>,
}

/// What a rule has made of a roll. The dice decide only between sides with the same one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Ruling {
    Failed,
    Rolled,
    Passed,
}

/// What is known of an attempt's own dice, apart from any that were added to them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Natural {
    /// They are all of the throw.
    Thrown,
    Seen {
        total: i64,
        all_ones: bool,
    },
    Merged,
}

/// Has odds start again and keep more, or tells a player that a total will not do.
fn lacking<T>(run: Run<'_>) -> Result<T, Problem> {
    run.host.stage.with_chance(|chance| Err(chance.need_whole_checks()))
}

impl Side {
    fn thrown(
        run: Run<'_>,
        attempt: &Attempt,
        usual: Option<Name>,
        style: RollStyle,
        detail: CheckDetail,
    ) -> Result<Self, Problem> {
        let kept = (detail != CheckDetail::Margin).then(|| {
            Rc::new(Attempt { who: attempt.who.clone().or(usual.clone()), ..attempt.clone() })
        });
        let thrown = match detail {
            CheckDetail::Parts => throw_apart(run, attempt, usual, style)?,
            _ => throw(run, attempt, usual, style)?,
        };
        let (roll, bonus, natural) = (thrown.throw.open(), thrown.bonus, thrown.natural);
        question(run, |chance| chance.keep_visible(roll.total()))?;
        Ok(Self { roll, bonus, natural, ruling: Ruling::Rolled, attempt: kept })
    }

    pub fn attempt(&self, run: Run<'_>) -> Result<&Attempt, Problem> {
        self.attempt.as_deref().map_or_else(|| lacking(run), Ok)
    }

    fn dice(&self, run: Run<'_>) -> Result<Term, Problem> {
        question(run, |chance| chance.total(self.roll.total()))
    }

    fn total(&self, run: Run<'_>) -> Result<i128, Problem> {
        Ok(i128::from(run.numbers().pin(self.dice(run)?)) + i128::from(self.bonus))
    }

    fn reaches(&self, run: Run<'_>, total: i128) -> Result<bool, Problem> {
        let needed = (total - i128::from(self.bonus)).clamp(i64::MIN.into(), i64::MAX.into());
        question(run, |chance| chance.at_least(self.roll.total(), needed as i64))
    }
}

fn check_detail(run: Run<'_>, is_whole: bool) -> Result<CheckDetail, Problem> {
    run.calls().forbid_in_formula("roll dice")?;
    Ok(match run.host.stage.with_chance(|chance| Ok(chance.check_detail()))? {
        CheckDetail::Margin if is_whole => CheckDetail::Parts,
        detail => detail,
    })
}

type NumberOfCheck = fn(&Check, Run<'_>) -> Result<Term, Problem>;

impl Check {
    pub const NUMBERS: [(&str, NumberOfCheck); 3] =
        [("margin", Self::margin), ("total", Self::total), ("natural", Self::natural)];

    /// Rolls one attempt against a number, or several against each other. `is_whole` keeps all of each side.
    pub fn thrown(
        run: Run<'_>,
        kind: RollKind,
        all: &[Attempt],
        is_whole: bool,
    ) -> Result<Self, Problem> {
        let detail = check_detail(run, is_whole)?;
        let side = |seat: usize, style| {
            Side::thrown(run, &all[seat], kind.usual_roller(run, seat), style, detail)
        };
        match kind {
            RollKind::Check { target, is_under } => {
                let goal =
                    if is_under { CheckGoal::AtMost(target) } else { CheckGoal::AtLeast(target) };
                Ok(Self { own: side(0, goal.style())?, goal })
            }
            _ if detail == CheckDetail::Margin => {
                let side =
                    |seat| throw(run, &all[seat], kind.usual_roller(run, seat), RollStyle::Total);
                let (own, rival) = (side(0)?, side(1)?);
                let roll =
                    run.host.stage.with_chance(|it| it.difference(own.throw, rival.throw))?.open();
                question(run, |chance| chance.keep_visible(roll.total()))?;
                let (bonus, natural) = (own.bonus.saturating_sub(rival.bonus), Natural::Merged);
                Ok(Self {
                    own: Side { roll, bonus, natural, ruling: Ruling::Rolled, attempt: None },
                    goal: CheckGoal::Lead,
                })
            }
            _ => {
                let own = side(0, RollStyle::Total)?;
                let others = (1..all.len()).map(|seat| side(seat, RollStyle::Total));
                Ok(Self {
                    own,
                    goal: CheckGoal::Rivals { others: others.collect::<Result<_, _>>()?, seat: 0 },
                })
            }
        }
    }

    pub fn seat(&self) -> usize {
        if let CheckGoal::Rivals { seat, .. } = self.goal { seat } else { 0 }
    }

    fn rivals(&self) -> &[Side] {
        if let CheckGoal::Rivals { others, .. } = &self.goal { others } else { &[] }
    }

    /// In the order of their seats.
    pub fn sides(&self) -> impl Iterator<Item = &Side> {
        let (earlier, later) = self.rivals().split_at(self.seat());
        earlier.iter().chain([&self.own]).chain(later)
    }

    pub fn seen_from(&self, seat: usize) -> Self {
        if seat == self.seat() || self.rivals().is_empty() {
            return self.clone();
        }
        let mut others: Vec<Side> = self.sides().cloned().collect();
        Self { own: others.remove(seat), goal: CheckGoal::Rivals { others: others.into(), seat } }
    }

    pub fn each_throw(&self, visit: &mut dyn FnMut(usize)) {
        self.sides().for_each(|side| visit(side.roll.total().number()));
    }

    /// The margin that a success needs: a tie is no win.
    pub fn least_to_succeed(&self) -> i64 {
        matches!(self.goal, CheckGoal::Rivals { .. } | CheckGoal::Lead).into()
    }

    /// The least and the most that its margin can be, once rules have had their say.
    fn bounds(&self) -> (i64, i64) {
        let best = self.rivals().iter().map(|it| it.ruling).max().unwrap_or(Ruling::Rolled);
        match self.own.ruling {
            own if own > best => (self.least_to_succeed(), i64::MAX),
            own if own < best || own == Ruling::Failed => (i64::MIN, -1),
            _ => (i64::MIN, i64::MAX),
        }
    }

    pub fn is_overruled(&self) -> bool {
        self.bounds() != (i64::MIN, i64::MAX)
    }

    /// The total at which its margin is 0.
    fn mark(&self, run: Run<'_>) -> Result<i128, Problem> {
        let others = match &self.goal {
            CheckGoal::AtLeast(target) | CheckGoal::AtMost(target) => return Ok((*target).into()),
            CheckGoal::Lead => return Ok(0),
            CheckGoal::Rivals { others, .. } => others,
        };
        let mut best = None;
        let highest = others.iter().map(|it| it.ruling).max();
        for rival in others.iter().filter(|it| Some(it.ruling) == highest) {
            if best.map_or(Ok(true), |best| rival.reaches(run, best + 1))? {
                best = Some(rival.total(run)?);
            }
        }
        Ok(best.unwrap_or(0))
    }

    pub fn is_by(&self, run: Run<'_>, margin: i64) -> Result<bool, Problem> {
        let (least, most) = self.bounds();
        if margin <= least || margin > most {
            return Ok(margin <= least);
        }
        let (mark, margin) = (self.mark(run)?, i128::from(margin));
        match self.goal {
            CheckGoal::AtMost(_) => Ok(!self.own.reaches(run, mark - margin + 1)?),
            _ => self.own.reaches(run, mark + margin),
        }
    }

    pub fn margin(&self, run: Run<'_>) -> Result<Term, Problem> {
        let (numbers, dice, (least, most)) = (run.numbers(), self.own.dice(run)?, self.bounds());
        let lead = numbers.shift(dice, i128::from(self.own.bonus) - self.mark(run)?);
        let margin = match self.goal {
            CheckGoal::AtMost(_) => lead.and_then(|lead| numbers.compute(Operator::Minus, 0, lead)),
            _ => lead,
        };
        Ok(numbers.clamp(margin.ok_or_else(number_too_large)?, least, most))
    }

    pub fn total(&self, run: Run<'_>) -> Result<Term, Problem> {
        if self.goal == CheckGoal::Lead {
            return lacking(run);
        }
        run.numbers().shift(self.own.dice(run)?, self.own.bonus.into()).ok_or_else(number_too_large)
    }

    pub fn natural(&self, run: Run<'_>) -> Result<Term, Problem> {
        match self.own.natural {
            Natural::Thrown => self.own.dice(run),
            Natural::Seen { total, .. } => Ok(total.into()),
            Natural::Merged => lacking(run),
        }
    }

    /// One of its properties that is a number.
    pub fn number(&self, run: Run<'_>, name: &str) -> Option<Result<Term, Problem>> {
        Self::NUMBERS.iter().find(|it| it.0 == name).map(|(_, read)| read(self, run))
    }

    pub fn all_ones(&self, run: Run<'_>) -> Result<bool, Problem> {
        match self.own.natural {
            Natural::Thrown => question(run, |chance| chance.all_ones(self.own.roll)),
            Natural::Seen { all_ones, .. } => Ok(all_ones),
            Natural::Merged => lacking(run),
        }
    }

    /// The seat of the only side that has won, if one has.
    pub fn winner(&self, run: Run<'_>) -> Result<Option<usize>, Problem> {
        let highest = self.sides().map(|it| it.ruling).fold(Ruling::Rolled, Ord::max);
        let entrants = Vec::from_iter(self.sides().enumerate().filter(|it| it.1.ruling == highest));
        let (mut winner, mut best) = (None, None);
        for (at, (seat, side)) in entrants.iter().enumerate() {
            if best.map_or(Ok(true), |best| side.reaches(run, best + 1))? {
                winner = Some(*seat);
                best = (at + 1 < entrants.len()).then(|| side.total(run)).transpose()?;
            } else if best.map_or(Ok(false), |best| side.reaches(run, best))? {
                winner = None;
            }
        }
        Ok(winner)
    }

    pub(super) fn overrule(
        mut self,
        run: Run<'_>,
        succeeds: bool,
        why: Option<&str>,
    ) -> Result<Self, Problem> {
        let why = why.map(str::to_owned).or_else(|| usual_reason(run)).ok_or_else(|| {
            Problem::new("this needs a reason to show the table")
                .with_help("write `.failed(\"why\")` or `.passed(\"why\")`")
        })?;
        let verdict = if succeeds { "succeeds" } else { "fails" };
        let rival = self.own.attempt.as_ref().filter(|_| self.seat() > 0);
        let whose = rival.map(|it| it.who.as_ref().map_or("the rival", |who| who.as_str()));
        let words = whose.map_or(verdict.to_owned(), |whose| format!("{whose} {verdict}"));
        narrate(run.host, &format!("{}: {why}", title(&words)))?;
        self.own.ruling = if succeeds { Ruling::Passed } else { Ruling::Failed };
        Ok(self)
    }

    pub(super) fn plus(
        mut self,
        run: Run<'_>,
        amount: i64,
        why: Option<&str>,
    ) -> Result<Self, Problem> {
        let why = why
            .map(str::to_owned)
            .or_else(|| usual_reason(run))
            .unwrap_or_else(|| format!("{amount:+}"));
        if amount != 0 {
            self.show_change(run, why, |total| Value::Number(total.saturating_add(amount)))?;
        }
        self.own.bonus = self.own.bonus.checked_add(amount).ok_or_else(number_too_large)?;
        Ok(self)
    }

    /// With no hooks.
    pub fn again(&self, run: Run<'_>) -> Result<Self, Problem> {
        let (detail, attempt) = (check_detail(run, true)?, self.own.attempt(run)?);
        if let Some(cause) = usual_reason(run) {
            self.show_change(run, cause, |_| Value::text("rolled again"))?;
        }
        let own = Side::thrown(run, attempt, None, self.goal.style(), detail)?;
        Ok(Self { own, goal: self.goal.clone() })
    }

    fn show_change(
        &self,
        run: Run<'_>,
        cause: String,
        to: impl FnOnce(i64) -> Value,
    ) -> Result<(), Problem> {
        if run.is_watched() {
            let (total, attempt) = (run.numbers().pin(self.total(run)?), self.own.attempt(run)?);
            let (who, what) = (attempt.who.clone(), roll_title(run, attempt.what.as_ref()));
            let (from, to) = (Value::Number(total), to(total));
            run.show_kept(|| Event::Adjusted(Adjusted { who, what, from, cause, to }));
        }
        Ok(())
    }
}

impl CheckGoal {
    fn style(&self) -> RollStyle {
        match *self {
            Self::AtLeast(target) => RollStyle::Against { target, is_under: false },
            Self::AtMost(target) => RollStyle::Against { target, is_under: true },
            Self::Rivals { .. } | Self::Lead => RollStyle::Total,
        }
    }
}
