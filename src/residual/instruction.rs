//! The instructions of residual code.

use std::ops::AddAssign;

use super::code::{NodeId, QueryId};
use super::term::{Cell, Symbol};

/// A position in the code.
pub(super) type Address = u32;

/// Where a way that has not been learnt leads.
pub(super) const UNKNOWN: Address = 0;

/// What a query gives where it has yet to learn its way.
pub(super) const UNANSWERED: i32 = -1;

/// A segment is some guards and arithmetic, then all of its moves, and then its end. So it changes
/// nothing of the row before it is sure of its way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[rustfmt::skip]
pub(crate) enum Instruction {
    /// Goes on if the test holds, and otherwise to `exit`.
    Guard { test: Test, exit: Address },
    /// The same, if a cell has just these bits of a mask.
    Bit { cell: Cell, mask: i32, bits: i32, exit: Address },
    /// Goes on if the cell has its usual value, and otherwise by a table of cases.
    Switch { cell: Cell, usual: i32, cases: u32 },
    /// It goes no further unless the result is small.
    Compute { operator: Operator, to: Cell, left: Symbol, right: Symbol },
    Move { to: Cell, from: Symbol },
    /// A move to a column that a query may read.
    Store { to: Cell, from: Symbol },
    /// Exchanges a spare cell with such a column.
    Swap(Cell, Cell),
    /// How many of a list of scores come after the one at a position.
    Rank { to: Cell, scores: u32, of: u32 },
    /// The position of the score that comes next after one, or first of all. Past the last, it is their number.
    Following { to: Cell, scores: u32, after: Option<u32> },
    Sum { to: Cell, numbers: u32 },
    /// The position of the card that lies a fraction of the way through a deck.
    Draw { to: Cell, wants: u32, fraction: Symbol },
    /// Runs a query, and keeps the number of its outcome.
    Call { to: Cell, query: QueryId },
    Jump(Address),
    Goto { node: NodeId, cost: PackedCost },
    Stop { outcome: u32, cost: PackedCost },
    Unknown,
}

/// Whether one cell less another is from `low` to `span` above it. That may wrap round, so the opposite of a test is one too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Test {
    pub left: Cell,
    pub right: Cell,
    pub low: i32,
    pub span: u32,
}

impl Test {
    #[inline(always)]
    pub fn holds(self, cells: &[i32]) -> bool {
        self.place(cells) <= self.span
    }

    /// How far above `low` the difference is.
    #[inline(always)]
    pub fn place(self, cells: &[i32]) -> u32 {
        let difference = cells[self.left as usize].wrapping_sub(cells[self.right as usize]);
        difference.wrapping_sub(self.low).cast_unsigned()
    }

    pub fn opposite(self) -> Self {
        let low = self.low.wrapping_add_unsigned(self.span).wrapping_add(1);
        Self { low, span: u32::MAX - self.span - 1, ..self }
    }

    /// The least difference on the upper side, if it only asks which side of that one is.
    pub fn boundary(self) -> Option<i32> {
        match self.bounds()? {
            (low, high) if high == i64::from(i32::MAX) => Some(low as i32),
            (low, high) => (low == i64::from(i32::MIN)).then_some(high as i32 + 1),
        }
    }

    /// Unless it wraps round.
    pub fn bounds(self) -> Option<(i64, i64)> {
        Some((self.low.into(), self.low.checked_add_unsigned(self.span)?.into()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Plus,
    Minus,
    Times,
    Divide,
    Remainder,
    Min,
    Max,
    /// How many bits the two share.
    CountShared,
    /// The position of the bit that has so many below it, or -1.
    NthBit,
}

impl Operator {
    /// It has no result where that overflows, or for a divisor below 1.
    #[inline(always)]
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::Plus => left.checked_add(right),
            Self::Minus => left.checked_sub(right),
            Self::Times => left.checked_mul(right),
            Self::Divide => (right > 0).then(|| left.div_euclid(right)),
            Self::Remainder => (right > 0).then(|| left.rem_euclid(right)),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::CountShared => Some((left & right).count_ones().into()),
            Self::NthBit => {
                let rest = (0..right.min(64)).fold(left, |bits, _| bits & bits.wrapping_sub(1));
                Some(if rest == 0 || right < 0 { -1 } else { rest.trailing_zeros().into() })
            }
        }
    }
}

/// What the scripts would take for some code, and what the code takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Cost {
    pub work: u32,
    pub rolls: u32,
    /// The part of play's limits.
    pub load: f32,
    pub instructions: u32,
    /// For a query, the signals for the columns that it reads.
    pub reads: u32,
}

impl AddAssign for Cost {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.work = self.work.saturating_add(other.work);
        self.rolls = self.rolls.wrapping_add(other.rolls);
        self.load += other.load;
        self.instructions = self.instructions.wrapping_add(other.instructions);
        self.reads |= other.reads;
    }
}

/// The cost of one segment, small enough to keep instructions short. Only a query reads, and no query rolls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PackedCost {
    work: u32,
    load: f32,
    rolls_or_reads: u32,
    instructions: u32,
}

impl PackedCost {
    pub fn of(cost: Cost, is_query: bool) -> Self {
        let Cost { work, rolls, load, instructions, reads } = cost;
        Self { work, load, rolls_or_reads: if is_query { reads } else { rolls }, instructions }
    }

    #[inline(always)]
    pub fn unpacked(self, is_query: bool) -> Cost {
        let Self { work, load, rolls_or_reads, instructions } = self;
        let (rolls, reads) = if is_query { (0, rolls_or_reads) } else { (rolls_or_reads, 0) };
        Cost { work, rolls, load, instructions, reads }
    }
}
