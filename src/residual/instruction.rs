//! The instructions of residual code.

use super::cases::CaseTable;
use super::code::{NodeId, QueryId};
use super::cost::{Cost, PackedCost};
use super::memo::MemoSlot;
use super::term::{Cell, Symbol, ZERO};

/// A position in the code.
pub(super) type Address = u32;

/// Where a way that has not been learnt leads.
pub(super) const UNKNOWN: Address = 0;

/// A segment is some guards and arithmetic, then all of its moves, and then its end. So it changes
/// nothing of the row before it is sure of its way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
#[rustfmt::skip]
pub(crate) enum Instruction {
    /// Goes on if the test holds, and otherwise to `exit`.
    Guard { test: Test, exit: Address },
    /// `to` is where the node's tree starts.
    Goto { to: Address, cost: PackedCost, node: NodeId },
    Move { to: Cell, from: Symbol },
    /// Takes the place of the guards on a cell's very value, once it has had three.
    Switch { cell: Cell, table: CaseTable },
    /// Runs a query, and keeps the number of its outcome.
    Call { slot: MemoSlot, to: Cell, query: QueryId, returns_in: Cell },
    Stop { outcome: u32, cost: PackedCost },
    /// A move to a column that a query may read.
    Store { to: Cell, from: Symbol },
    /// It goes no further unless the result is small.
    Compute { operator: Operator, to: Cell, left: Symbol, right: Symbol },
    Jump(Address),
    /// Exchanges a spare cell with a column that a query may read.
    Swap(Cell, Cell),
    /// How many of a list of scores come after the one at a position.
    Rank { to: Cell, scores: u32, of: u32 },
    /// The position of the score that comes next after one, or first of all. Past the last, it is their number.
    Following { to: Cell, scores: u32, after: Option<u32> },
    Sum { to: Cell, numbers: u32 },
    /// The position of the card that lies a fraction of the way through a deck.
    Draw { to: Cell, wants: u32, fraction: Symbol },
    /// For a segment whose cost is too large for its end to hold.
    Charge(Cost),
    Unknown,
}

/// Whether one cell less another is from `low` to `span` above it. That may wrap round, so the opposite of a test is one too.
///
/// With a `shift`, it asks about the bit that this brings to the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(Rust, packed(2))]
pub(crate) struct Test {
    pub left: Cell,
    pub right: Cell,
    pub low: i32,
    pub span: u32,
    pub shift: u8,
}

impl Test {
    pub fn equals(cell: Cell, value: i32) -> Self {
        Self { left: cell, right: ZERO, low: value, span: 0, shift: 0 }
    }

    pub fn has_bit(cell: Cell, bit: u32) -> Self {
        let (low, span) = (i32::MIN, i32::MAX.cast_unsigned());
        Self { left: cell, right: ZERO, low, span, shift: 31 - bit as u8 }
    }

    /// The cell and the value, if it only asks whether the one has the other.
    pub fn case(self) -> Option<(Cell, i32)> {
        (self == Self::equals(self.left, self.low)).then_some((self.left, self.low))
    }

    /// The bit that it asks about, if it is such a test.
    pub fn bit(self) -> Option<u32> {
        (self.shift > 0).then(|| 31 - u32::from(self.shift))
    }

    #[inline(always)]
    pub fn holds(self, cells: &[i32]) -> bool {
        self.place(cells) <= self.span
    }

    /// How far above `low` the difference is.
    #[inline(always)]
    pub fn place(self, cells: &[i32]) -> u32 {
        let difference = cells[self.left as usize].wrapping_sub(cells[self.right as usize]);
        difference.wrapping_shl(self.shift.into()).wrapping_sub(self.low).cast_unsigned()
    }

    pub fn opposite(self) -> Self {
        let low = self.low.wrapping_add_unsigned(self.span).wrapping_add(1);
        Self { low, span: u32::MAX - self.span - 1, ..self }
    }

    /// The values at which it starts or stops holding, if it asks about one cell's size.
    pub fn boundaries(self) -> Option<impl Iterator<Item = i32>> {
        let ends = [self.low, self.opposite().low].into_iter().filter(|it| *it != i32::MIN);
        ((self.right, self.shift) == (ZERO, 0) && self.case().is_none()).then_some(ends)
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
