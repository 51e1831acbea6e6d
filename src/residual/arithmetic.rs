//! Arithmetic and comparison on terms. Each gives the answer for the state in hand, and records what makes it so.

use std::ops::RangeInclusive;

use super::instruction::{Instruction, Operator, Test};
use super::recorder::Recorder;
use super::term::{Cell, ROUND, SMALL, Symbol, Term, ZERO, is_small};

impl Recorder {
    /// Its value in the state in hand, on which nothing that is recorded may depend.
    pub fn peek(&self, term: Term) -> i64 {
        match term {
            Term::Known(number) => number,
            Term::Symbol(symbol) => symbol.value(&self.cells),
        }
    }

    /// As an instruction takes it, unless it is too large.
    pub(super) fn operand(&mut self, term: Term) -> Option<Symbol> {
        match term {
            Term::Known(number) => Symbol::at(ZERO).plus(number),
            Term::Symbol(Symbol { cell: ROUND, offset }) => {
                self.has_read_round = true;
                Some(Symbol { cell: ZERO, offset })
            }
            Term::Symbol(symbol) => Some(symbol),
        }
    }

    /// Its value, with a guard that it is just that.
    pub fn pin(&mut self, term: Term) -> i64 {
        if let Term::Symbol(_) = term
            && let Some(Symbol { cell, .. }) = self.operand(term).filter(|it| it.cell != ZERO)
        {
            let usual = self.cells[cell as usize];
            let only = (usual.into(), usual.into());
            if self.recording.bounds.insert(cell, only) != Some(only) {
                self.branch(Test::equals(cell, usual));
            }
        }
        self.peek(term)
    }

    /// Whether one number less another is in a range.
    pub fn differ_by(&mut self, left: Term, right: Term, range: RangeInclusive<i128>) -> bool {
        let mut split = |term| match (self.operand(term), term) {
            (Some(Symbol { cell, offset }), _) => (cell, i128::from(offset)),
            (None, _) => (ZERO, i128::from(self.peek(term))),
        };
        let ((mut left, more), (mut right, less)) = (split(left), split(right));
        let [mut low, mut high] =
            [range.start(), range.end()].map(|it| it.saturating_sub(more - less));
        if left == right {
            return (low..=high).contains(&0);
        } else if left < right {
            (left, right, low, high) = (right, left, high.saturating_neg(), low.saturating_neg());
        }
        let (least, most) = match right {
            ZERO => self.recording.bounds_of(left),
            _ => (i32::MIN.into(), i32::MAX.into()),
        };
        let (least, most) = (i128::from(least), i128::from(most));
        if low > most || high < least || low > high {
            return false;
        } else if low <= least && high >= most {
            return true;
        }
        // An end that cannot be passed is left open, so that the test has one boundary.
        let low = if low <= least { i32::MIN } else { low as i32 };
        let high = if high >= most { i32::MAX } else { high as i32 };
        let test = Test { left, right, low, span: high.abs_diff(low), shift: 0 };
        let holds = self.guard(test);
        if right == ZERO {
            let (least, most, low, high) =
                (least as i64, most as i64, i64::from(low), i64::from(high));
            let narrowed = match holds {
                true => (least.max(low), most.min(high)),
                false if low <= least => (high + 1, most),
                false if high >= most => (least, low - 1),
                false => (least, most),
            };
            self.recording.bounds.insert(left, narrowed);
        }
        holds
    }

    /// Whether a number has a bit, which must be one that a small number can have.
    pub fn has_bit(&mut self, term: Term, bit: u32) -> bool {
        match term {
            Term::Symbol(Symbol { cell, offset: 0 }) if cell > ROUND && !self.is_pinned(cell) => {
                self.guard(Test::has_bit(cell, bit))
            }
            Term::Symbol(from @ Symbol { cell: ROUND.., offset: ..0 | 1.. })
                if from.cell != ROUND
                    && let Some(from) = self.storable(from)
                    && let Some(to) = self.recording.scratch(1) =>
            {
                self.execute(Instruction::Move { to, from });
                self.has_bit(Symbol::at(to).into(), bit)
            }
            _ => self.pin(term) >> bit & 1 == 1,
        }
    }

    fn is_pinned(&self, cell: Cell) -> bool {
        let (least, most) = self.recording.bounds_of(cell);
        least == most
    }

    /// Whether a test holds.
    fn guard(&mut self, test: Test) -> bool {
        let holds = test.holds(&self.cells);
        let passed = if holds { test } else { test.opposite() };
        if self.recording.tests.insert(passed) {
            self.branch(passed);
        }
        holds
    }

    pub(super) fn loosen(&mut self, number: i64) -> Option<Symbol> {
        let from = Symbol::at(ZERO).plus(number).filter(|_| is_small(number))?;
        let to = self.recording.scratch(1)?;
        self.execute(Instruction::Move { to, from });
        self.sites.end_soon();
        Some(Symbol::at(to))
    }

    /// The same number, if it is one that a cell can hold.
    pub(super) fn storable(&mut self, symbol: Symbol) -> Option<Symbol> {
        let range = (-SMALL).into()..=SMALL.into();
        self.differ_by(symbol.into(), 0.into(), range).then(|| self.operand(symbol.into()))?
    }

    /// It has no result where the operator has none.
    pub fn compute(&mut self, operator: Operator, left: Term, right: Term) -> Option<Term> {
        let shifted = match (operator, left, right) {
            (_, Term::Known(left), Term::Known(right)) => {
                return operator.apply(left, right).map(Term::Known);
            }
            (Operator::Plus, Term::Symbol(it), Term::Known(amount))
            | (Operator::Plus, Term::Known(amount), Term::Symbol(it)) => it.plus(amount),
            (Operator::Minus, Term::Symbol(it), Term::Known(amount)) => {
                amount.checked_neg().and_then(|amount| it.plus(amount))
            }
            _ => None,
        };
        if let Some(symbol) = shifted {
            return Some(symbol.into());
        }
        if operator.apply(self.peek(left), self.peek(right)).is_some_and(is_small)
            && let Some((left, right)) = self.operand(left).zip(self.operand(right))
            && let Some(to) = self.recording.scratch(1)
        {
            self.execute(Instruction::Compute { operator, to, left, right });
            return Some(Symbol::at(to).into());
        }
        operator.apply(self.pin(left), self.pin(right)).map(Term::Known)
    }
}
