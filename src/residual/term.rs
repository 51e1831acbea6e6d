//! Numbers that may differ from one state to another, and the cells that hold them.

use crate::world::Value;

/// A position in the array of numbers. Three fixed cells come first, then some for each level of query, and then the row.
pub(crate) type Cell = u32;

pub(super) const ZERO: Cell = 0;
/// The total that dice have just given.
pub(crate) const ANSWER: Cell = 1;
/// Always 0. It stands for the round where states leave that out, so that any use of it is noticed.
pub(super) const ROUND: Cell = 2;

pub(crate) const DEEPEST_QUERIES: usize = 8;
pub(super) const CELLS_PER_LEVEL: Cell = 128;
/// How many numbers a paused script can keep. In a query they are the first cells of its level.
pub(super) const MOST_TEMPORARIES: Cell = 32;
pub(crate) const FIRST_COLUMN: Cell = first_cell(DEEPEST_QUERIES + 1);

/// No larger number is kept in a cell, so that no guard can overflow.
pub(super) const SMALL: i64 = 1 << 28;

pub(super) const fn first_cell(level: usize) -> Cell {
    ROUND + 1 + CELLS_PER_LEVEL * level as Cell
}

pub(crate) fn is_small(number: i64) -> bool {
    (-SMALL..=SMALL).contains(&number)
}

/// What a cell held as the segment began, or has since been worked out to be, plus an offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol {
    pub(super) cell: Cell,
    pub(super) offset: i32,
}

impl Symbol {
    pub const ANSWER: Self = Self::at(ANSWER);

    pub(super) const fn at(cell: Cell) -> Self {
        Self { cell, offset: 0 }
    }

    pub fn to_bits(self) -> u64 {
        u64::from(self.cell) << 32 | u64::from(self.offset.cast_unsigned())
    }

    pub fn from_bits(bits: u64) -> Self {
        Self { cell: (bits >> 32) as Cell, offset: bits as i32 }
    }

    #[inline(always)]
    pub(super) fn value(self, cells: &[i32]) -> i64 {
        i64::from(cells[self.cell as usize]) + i64::from(self.offset)
    }

    /// Unless the offset would be too large.
    pub(super) fn plus(self, amount: i64) -> Option<Self> {
        let offset = amount.checked_add(self.offset.into()).filter(|it| is_small(it / 4))?;
        Some(Self { offset: offset as i32, ..self })
    }
}

/// A number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    Known(i64),
    Symbol(Symbol),
}

impl From<i64> for Term {
    fn from(number: i64) -> Self {
        Self::Known(number)
    }
}

impl From<Symbol> for Term {
    fn from(symbol: Symbol) -> Self {
        Self::Symbol(symbol)
    }
}

impl Term {
    pub fn replace_symbol(&mut self, replace: &mut dyn FnMut(Symbol) -> Term) {
        if let Self::Symbol(symbol) = *self {
            *self = replace(symbol);
        }
    }
}

/// A value that may be a number which varies.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tracked {
    Known(Value),
    Symbol(Symbol),
}

impl Tracked {
    pub fn term(&self) -> Option<Term> {
        match self {
            Self::Known(value) => value.as_number().map(Term::Known),
            Self::Symbol(symbol) => Some(Term::Symbol(*symbol)),
        }
    }

    pub fn replace_symbol(&mut self, replace: &mut dyn FnMut(Symbol) -> Term) {
        if let Self::Symbol(symbol) = *self {
            *self = replace(symbol).into();
        }
    }

    pub fn weight(&self) -> usize {
        if let Self::Known(value) = self { value.weight() } else { size_of::<Self>() }
    }
}

impl From<Value> for Tracked {
    fn from(value: Value) -> Self {
        Self::Known(value)
    }
}

impl From<Term> for Tracked {
    fn from(term: Term) -> Self {
        match term {
            Term::Known(number) => Self::Known(Value::Number(number)),
            Term::Symbol(symbol) => Self::Symbol(symbol),
        }
    }
}
