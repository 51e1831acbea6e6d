//! Follows how each cell would change if an answer were greater, so that a roll is followed once for each interval.
//!
//! This is forward differentiation. The slack is how much greater it could be, with every guard going the same way.

use super::instruction::{Instruction, Operator, Test};
use super::term::{ANSWER, Cell, FIRST_COLUMN, SMALL, Symbol};

/// Anything steeper is given up on, so that nothing here overflows.
const STEEPEST: i64 = 1 << 16;

/// Looks on as code runs, outside any query.
pub(crate) trait Onlooker {
    /// It is told of each instruction before that is carried out.
    #[inline(always)]
    fn see(&mut self, _: &Instruction, _: &[i32]) {}

    /// Some of the way has been gone without it.
    fn lose_track(&mut self) {}
}

impl Onlooker for () {}

#[derive(Default)]
pub(crate) struct Slopes {
    /// By cell.
    slopes: Vec<i32>,
    /// Those that may not be 0.
    sloped: Vec<Cell>,
    /// Whether one is a column that a query may read.
    has_stored: bool,
    pub slack: u32,
}

impl Slopes {
    /// Starts afresh, for an answer that may be so much greater.
    #[inline]
    pub fn begin(&mut self, slack: u32) {
        self.sloped.drain(..).for_each(|cell| self.slopes[cell as usize] = 0);
        (self.slack, self.has_stored) = (slack, false);
        self.set(ANSWER, (slack > 0).into());
    }

    /// Each position in the row that changes with the answer, and by how much.
    #[inline]
    fn of_row(&self) -> impl Iterator<Item = (usize, i32)> {
        let columns = self.sloped.iter().filter(|cell| **cell >= FIRST_COLUMN);
        let slopes =
            columns.map(|cell| ((cell - FIRST_COLUMN) as usize, self.slopes[*cell as usize]));
        slopes.filter(|(_, slope)| *slope != 0)
    }

    #[inline]
    pub fn moves_row(&self) -> bool {
        self.of_row().next().is_some()
    }

    /// Makes the row that was reached into that for an answer which is so much greater, within the slack.
    #[inline]
    pub fn shift(&self, row: &mut Vec<u32>, greater: i32) {
        for (at, slope) in self.of_row() {
            row.resize(row.len().max(at + 1), 0);
            row[at] = row[at].wrapping_add_signed(slope * greater);
        }
        while row.pop_if(|cell| *cell == 0).is_some() {}
    }

    #[inline(always)]
    fn get(&self, cell: Cell) -> i64 {
        self.slopes.get(cell as usize).map_or(0, |it| (*it).into())
    }

    #[inline(always)]
    fn set(&mut self, cell: Cell, slope: i64) {
        if slope.abs() > STEEPEST {
            self.lose_track();
        } else if slope != self.get(cell) {
            self.slopes.resize(self.slopes.len().max(cell as usize + 1), 0);
            self.slopes[cell as usize] = slope as i32;
            if !self.sloped.contains(&cell) {
                self.sloped.push(cell);
            }
        }
    }

    /// Keeps something that moves at this rate from going further than so much down or up.
    #[inline(always)]
    fn limit(&mut self, rate: i64, down: i64, up: i64) {
        if rate != 0 {
            let room = if rate > 0 { up } else { down };
            let steps = if rate.abs() == 1 { room } else { room / rate.abs() };
            self.slack = steps.min(self.slack.into()) as u32;
        }
    }

    #[inline(always)]
    fn guard(&mut self, test: Test, cells: &[i32]) {
        let rate = self.get(test.left) - self.get(test.right);
        if test.bit().is_some() {
            self.limit(rate, 0, 0);
        } else if rate != 0 {
            let test = if test.holds(cells) { test } else { test.opposite() };
            self.limit(rate, test.place(cells).into(), (test.span - test.place(cells)).into());
        }
    }

    fn compute(&mut self, operator: Operator, operands: [Symbol; 2], cells: &[i32]) -> i64 {
        let [left, right] = operands.map(|it| it.value(cells));
        let [of_left, of_right] = operands.map(|it| self.get(it.cell));
        let slope = match operator {
            _ if (of_left, of_right) == (0, 0) => return 0,
            Operator::Plus => of_left + of_right,
            Operator::Minus => of_left - of_right,
            Operator::Times if of_left == 0 || of_right == 0 => of_left * right + left * of_right,
            Operator::Min | Operator::Max => {
                let (down, up) =
                    if left < right { (i64::MAX, right - left) } else { (left - right, i64::MAX) };
                self.limit(of_left - of_right, down, up);
                if (left < right) == (operator == Operator::Min) { of_left } else { of_right }
            }
            _ => i64::MAX,
        };
        let result = operator.apply(left, right).unwrap_or(0).clamp(-SMALL, SMALL);
        self.limit(slope, SMALL + result, SMALL - result);
        slope
    }

    #[inline(always)]
    fn follow(&mut self, instruction: &Instruction, cells: &[i32]) {
        use Instruction::*;
        match *instruction {
            Guard { test, .. } => self.guard(test, cells),
            Switch { cell, .. } => self.limit(self.get(cell), 0, 0),
            Compute { operator, to, left, right } => {
                let slope = self.compute(operator, [left, right], cells);
                self.set(to, slope);
            }
            Move { to, from } => self.set(to, self.get(from.cell)),
            Store { to, from } => {
                self.has_stored |= self.get(from.cell) != 0;
                self.set(to, self.get(from.cell));
            }
            Swap(spare, column) => self.limit(self.get(spare) | self.get(column), 0, 0),
            Call { to, .. } if !self.has_stored => self.set(to, 0),
            Goto { .. } | Stop { .. } | Jump(_) | Charge(_) => {}
            Call { .. } | Rank { .. } | Following { .. } | Sum { .. } | Draw { .. } | Unknown => {
                self.lose_track()
            }
        }
    }
}

impl Onlooker for Slopes {
    #[inline(always)]
    fn see(&mut self, instruction: &Instruction, cells: &[i32]) {
        if self.slack > 0 {
            self.follow(instruction, cells);
        }
    }

    fn lose_track(&mut self) {
        self.slack = 0;
    }
}
