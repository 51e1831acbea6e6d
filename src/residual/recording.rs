//! One segment as it is being learnt.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::code::NodeId;
use super::cost::Cost;
use super::instruction::{Instruction, Test};
use super::sites::Site;
use super::term::{
    CELLS_PER_LEVEL, Cell, FIRST_COLUMN, MOST_TEMPORARIES, SMALL, Symbol, first_cell,
};

/// A segment with this many instructions ends as soon as it can.
const LONGEST: usize = 200;

pub(crate) type Writes = IndexMap<Cell, Symbol, FxBuildHasher>;

#[derive(Default)]
pub(super) struct Recording {
    /// Where it starts. With none it is not kept, as when something that it took for granted has changed.
    pub node: Option<NodeId>,
    /// How many queries deep it is.
    pub level: usize,
    pub instructions: Vec<(Instruction, Site)>,
    /// What its guards have shown: the least and the most that some cells hold, and each test that holds.
    pub bounds: FxHashMap<Cell, (i64, i64)>,
    pub tests: FxHashSet<Test>,
    /// What some columns are to hold.
    pub written: Writes,
    /// The numbers that the paused script is to keep, in the order of their temporaries.
    pub carried: Vec<Symbol>,
    /// That of the queries which have been copied into it, and of those which it calls.
    pub inlined: Cost,
    pub called: Cost,
    next_scratch: Cell,
}

impl Recording {
    pub fn restart(&mut self, node: Option<NodeId>, level: usize) {
        (self.node, self.level) = (node, level);
        self.instructions.clear();
        self.bounds.clear();
        self.tests.clear();
        self.written.clear();
        self.carried.clear();
        (self.inlined, self.called) = Default::default();
        self.next_scratch = first_cell(level) + if level == 0 { 0 } else { MOST_TEMPORARIES };
    }

    pub fn scratch_left(&self) -> u32 {
        first_cell(self.level) + CELLS_PER_LEVEL - self.next_scratch
    }

    /// The first of some cells that nothing else in the segment uses, if there are so many left.
    pub fn scratch(&mut self, count: u32) -> Option<Cell> {
        let first = (count <= self.scratch_left()).then_some(self.next_scratch)?;
        self.next_scratch += count;
        Some(first)
    }

    pub fn is_long(&self) -> bool {
        self.instructions.len() > LONGEST || self.scratch_left() < CELLS_PER_LEVEL / 2
    }

    pub fn bounds_of(&self, cell: Cell) -> (i64, i64) {
        let widest = if cell < FIRST_COLUMN { SMALL } else { i32::MAX.into() };
        self.bounds.get(&cell).copied().unwrap_or((-widest, widest))
    }

    /// What a cell holds now, if it is a column that may have been written.
    pub fn current(&self, cell: Cell) -> Symbol {
        self.written.get(&cell).copied().unwrap_or(Symbol::at(cell))
    }
}
