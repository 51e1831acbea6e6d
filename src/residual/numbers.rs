//! Terms for code that play and odds share. With no recorder, every term is known.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::{Operator, Recorder, Term, Tracked};
use crate::world::Value;

pub(crate) type SharedRecorder = Rc<RefCell<Recorder>>;

#[derive(Default)]
pub(crate) struct Numbers(RefCell<Option<SharedRecorder>>);

impl Numbers {
    pub fn record_to(&self, recorder: Option<SharedRecorder>) {
        self.0.replace(recorder);
    }

    #[inline]
    pub fn recording<T>(&self, note: impl FnOnce(&mut Recorder) -> T) -> Option<T> {
        self.0.borrow().as_ref().map(|recorder| note(&mut recorder.borrow_mut()))
    }

    /// Its value, on which whatever is running then depends.
    pub fn pin(&self, term: impl Into<Term>) -> i64 {
        match term.into() {
            Term::Known(number) => number,
            symbol => self.recording(|it| it.pin(symbol)).unwrap_or_default(),
        }
    }

    pub fn pinned(&self, value: Tracked) -> Value {
        match value {
            Tracked::Known(value) => value,
            Tracked::Symbol(symbol) => Value::Number(self.pin(symbol)),
        }
    }

    /// It has no result where the operator has none.
    pub fn compute(
        &self,
        operator: Operator,
        left: impl Into<Term>,
        right: impl Into<Term>,
    ) -> Option<Term> {
        match (left.into(), right.into()) {
            (Term::Known(left), Term::Known(right)) => operator.apply(left, right).map(Term::Known),
            (left, right) => self.recording(|it| it.compute(operator, left, right))?,
        }
    }

    /// The sum, unless it overflows.
    pub fn shift(&self, term: Term, amount: i128) -> Option<Term> {
        match i64::try_from(amount) {
            Ok(amount) => self.compute(Operator::Plus, term, amount),
            Err(_) => (i128::from(self.pin(term)) + amount).try_into().ok().map(Term::Known),
        }
    }

    /// No more than `max`, and then no less than `min`.
    pub fn clamp(&self, term: Term, min: i64, max: i64) -> Term {
        let limit = |term, operator, bound, none| match bound == none {
            true => term,
            false => self.compute(operator, term, bound).unwrap_or(term),
        };
        limit(limit(term, Operator::Min, max, i64::MAX), Operator::Max, min, i64::MIN)
    }

    /// The same by guards, for a number that is seldom out of range. It then stays the symbol that it was.
    pub fn confine(&self, term: Term, min: i64, max: i64) -> Term {
        if self.differ_by(term, 0, min.into()..=max.into()) {
            return term;
        }
        let is_above = max < i64::MAX && self.differ_by(term, max, 1..=i128::MAX);
        let term = if is_above { max.into() } else { term };
        let is_below = min > i64::MIN && self.differ_by(min, term, 1..=i128::MAX);
        if is_below { min.into() } else { term }
    }

    /// A symbol for a number that is known here, so that it keeps no later paths apart.
    pub fn loosen(&self, number: i64) -> Term {
        self.recording(|it| it.loosen(number)).flatten().map_or(Term::Known(number), Term::Symbol)
    }

    /// Whether one number less another is in a range.
    pub fn differ_by(
        &self,
        left: impl Into<Term>,
        right: impl Into<Term>,
        range: RangeInclusive<i128>,
    ) -> bool {
        match (left.into(), right.into()) {
            (Term::Known(left), Term::Known(right)) => {
                range.contains(&(i128::from(left) - i128::from(right)))
            }
            (left, right) => self.recording(|it| it.differ_by(left, right, range)) == Some(true),
        }
    }

    pub fn has_bit(&self, term: Term, bit: u32) -> bool {
        match term {
            Term::Known(number) => number >> bit & 1 == 1,
            symbol => self.recording(|it| it.has_bit(symbol, bit)) == Some(true),
        }
    }

    pub fn are_equal(&self, one: &Tracked, other: &Tracked) -> bool {
        match one.term().zip(other.term()) {
            Some((one, other)) => self.differ_by(one, other, 0..=0),
            None => one == other,
        }
    }
}
