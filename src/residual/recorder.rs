//! Learns residual code from segments as they run.
//!
//! A slot that no segment has changed is taken to be constant, and gets no guard. The first change
//! drops the code that has taken that for granted.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::builtin_queries::BuiltinQuery;
use super::code::{NodeId, QueryId, ResidualCode};
use super::columns::{Columns, Facet, Location};
use super::cost::{Cost, PackedCost};
use super::instruction::{Instruction, Test, UNKNOWN};
use super::memo::{MOST_RETURNED, QueryMemo};
use super::recording::{Recording, Writes};
use super::sites::{Progress, Sites};
use super::slopes::Onlooker;
use super::term::{
    Cell, FIRST_COLUMN, MOST_TEMPORARIES, ROUND, SMALL, Symbol, Term, ZERO, first_cell,
};
use super::walker::{Miss, Walker};
use crate::world::{Slot, Value};

/// What follows a segment.
#[derive(Clone, Copy)]
pub(crate) enum SegmentEnd {
    Goto(NodeId),
    /// With a number that means something to whoever runs it.
    Stop(u32),
}

pub(crate) struct Recorder {
    pub code: ResidualCode,
    pub columns: Columns,
    /// The state in hand.
    pub cells: Vec<i32>,
    pub(super) memo: QueryMemo,
    pub(super) builtin_queries: FxHashMap<(BuiltinQuery, usize), QueryId>,
    pub sites: Rc<Sites>,
    /// The number that every round goes by, where states do not tell them apart.
    pub merged_round: Option<u32>,
    pub has_merged_rounds: bool,
    pub has_read_round: bool,
    /// Whether the segment is looking at some other world, having pinned all of its own.
    pub is_suspended: bool,
    pub(super) recording: Recording,
    /// Those of the callers, while a query is learnt; and some that are spare.
    pub(super) callers: Vec<(Recording, Progress)>,
    pub(super) spare: Vec<Recording>,
    /// The nodes whose code has a guard on every column that there was.
    pinned_all: Vec<NodeId>,
}

impl Recorder {
    pub fn new(merged_round: Option<u32>) -> Self {
        Self {
            code: ResidualCode::new(),
            columns: Columns::default(),
            cells: vec![0; FIRST_COLUMN as usize],
            memo: QueryMemo::default(),
            builtin_queries: FxHashMap::default(),
            sites: Rc::default(),
            merged_round,
            has_merged_rounds: false,
            has_read_round: false,
            is_suspended: false,
            recording: Recording::default(),
            callers: Vec::new(),
            spare: Vec::new(),
            pinned_all: Vec::new(),
        }
    }

    /// Drops all code and all nodes. Rows keep their meaning.
    pub fn forget(&mut self) {
        (self.pinned_all, self.builtin_queries) = Default::default();
        self.code = ResidualCode::new();
        self.memo.forget();
        self.columns.usage.values_mut().for_each(|usage| usage.assumed_by = Vec::new());
    }

    pub fn row(&self) -> &[i32] {
        &self.cells[FIRST_COLUMN as usize..]
    }

    #[inline]
    pub fn set_row(&mut self, row: &[u32]) {
        let (own, rest) = self.cells[FIRST_COLUMN as usize..].split_at_mut(row.len());
        own.iter_mut().zip(row).for_each(|(cell, it)| *cell = it.cast_signed());
        rest.fill(0);
        self.memo.clear();
    }

    /// Without the zeros at its end.
    #[inline]
    pub fn copy_row(&self, row: &mut Vec<u32>) {
        let own = self.row();
        let length = own.iter().rposition(|cell| *cell != 0).map_or(0, |last| last + 1);
        row.clear();
        row.extend(own[..length].iter().map(|cell| cell.cast_unsigned()));
    }

    #[inline]
    pub fn run(
        &mut self,
        node: NodeId,
        spent: &mut Cost,
        onlooker: &mut impl Onlooker,
    ) -> Result<u32, Miss> {
        Walker { code: &self.code, cells: &mut self.cells, memo: &mut self.memo }
            .run(node, spent, onlooker)
    }

    /// Begins the segment that the code has lacked. One with no miss is not kept.
    pub fn begin(&mut self, miss: Option<Miss>) {
        self.callers.clear();
        self.is_suspended = false;
        self.begin_at(miss, 0);
    }

    pub(super) fn begin_at(&mut self, miss: Option<Miss>, level: usize) -> Progress {
        if let Some(at) = miss.and_then(|it| it.failed).map(|it| it as usize) {
            let is_switch = matches!(self.code.instructions[at], Instruction::Switch { .. });
            self.sites.mark(self.code.sites[at], is_switch);
        }
        self.recording.restart(miss.map(|it| it.node), level);
        let progress = self.sites.begin_segment(self.recording.node, level);
        for cell in self.columns.temporaries.iter().filter(|_| level == 0) {
            self.recording.bounds.insert(*cell, (-SMALL, SMALL));
        }
        progress
    }

    /// Whether the segment has depended on anything that varies.
    pub fn has_instructions(&self) -> bool {
        !self.recording.instructions.is_empty()
    }

    pub(super) fn emit(&mut self, instruction: Instruction) {
        self.recording.instructions.push((instruction, 0));
        if self.recording.is_long() {
            self.sites.end_soon();
        }
    }

    pub(super) fn branch(&mut self, test: Test) {
        let site = self.sites.branch();
        self.emit(Instruction::Guard { test, exit: UNKNOWN });
        self.recording.instructions.last_mut().into_iter().for_each(|last| last.1 = site);
    }

    /// Records an instruction that cannot branch here, and carries it out.
    pub(super) fn execute(&mut self, instruction: Instruction) {
        self.code.carry_out(&instruction, &mut self.cells);
        self.emit(instruction);
    }

    /// Its position among those that have been used, and whether it is new there.
    pub fn locate(&mut self, location: Location) -> (usize, bool) {
        let (count, entry) = (self.columns.usage.len(), self.columns.usage.entry(location));
        let position = entry.index();
        entry.or_default();
        (position, position == count)
    }

    fn assume(&mut self, location: usize) {
        let (nodes, own) = (&mut self.columns.usage[location].assumed_by, self.recording.node);
        nodes.extend(own.filter(|node| nodes.last() != Some(node)));
    }

    fn disprove(&mut self, nodes: Vec<NodeId>) {
        self.memo.clear();
        if self.code.invalidate(nodes, self.recording.node) {
            self.recording.node = None;
        }
    }

    /// Makes the segment depend on just what a location holds.
    pub fn read(&mut self, location: usize) {
        match self.columns.usage[location].cell {
            _ if self.is_suspended => {}
            Some(cell) => _ = self.pin(self.recording.current(cell).into()),
            None => self.assume(location),
        }
    }

    /// What it holds, if that is a number which varies. Otherwise this is a [`read`](Self::read).
    pub fn read_number(&mut self, location: usize) -> Option<Symbol> {
        let number =
            self.columns.usage[location].cell.filter(|_| !self.is_suspended).and_then(|cell| {
                let (column, held) = (self.columns.at(cell), self.recording.current(cell));
                let ((least, most), base) = (column.numbers(), column.base);
                if held.cell == ZERO || !column.has_numbers {
                    return None;
                } else if !column.has_others() {
                    self.assume(location);
                } else if !self.differ_by(held.into(), 0.into(), least.into()..=i128::MAX) {
                    return None;
                }
                if held == Symbol::at(cell) {
                    let (low, high) = self.recording.bounds_of(cell);
                    self.recording.bounds.insert(cell, (low.max(least), high.min(most)));
                }
                held.plus(base)
            });
        if number.is_none() {
            self.read(location);
        }
        number
    }

    /// The parts of a slot that have ever changed. The segment depends on there being no others.
    pub fn varying_parts(&mut self, location: usize) -> Vec<Slot> {
        self.assume(location);
        self.columns.usage[location].parts.clone()
    }

    /// Makes the segment depend on the whole world.
    pub fn read_all(&mut self) {
        let positions: Vec<usize> = self.columns.slots().map(|(at, _)| at).collect();
        for at in positions {
            self.pin(self.recording.current(FIRST_COLUMN + at as Cell).into());
        }
        self.pinned_all.extend(self.recording.node.filter(|it| self.pinned_all.last() != Some(it)));
    }

    /// Changes a location from `old` to `new`, which is the value of `symbol` if there is one.
    /// `default` is the number that having no value stands for there.
    pub fn write(
        &mut self,
        location: usize,
        [old, new]: [Option<&Value>; 2],
        symbol: Option<Symbol>,
        default: Option<i64>,
    ) {
        let cell = match self.columns.usage[location].cell {
            Some(cell) => cell,
            None if old == new => {
                symbol.inspect(|it| _ = self.pin((*it).into()));
                return self.assume(location);
            }
            None => self.add_column(location, old.cloned(), default),
        };
        let had_others = self.columns.at(cell).has_others();
        let (code, column) = (self.columns.encode(cell, new.cloned()), self.columns.at(cell));
        let (base, is_number) = (column.base, i64::from(code) >= column.numbers().0);
        if !had_others && column.has_others() {
            let nodes = std::mem::take(&mut self.columns.usage[location].assumed_by);
            self.disprove(nodes);
        }
        let held = symbol.and_then(|symbol| {
            let held = is_number.then(|| self.storable(symbol)?.plus(-base)).flatten();
            held.is_none().then(|| self.pin(symbol.into()));
            held
        });
        self.recording.written.insert(cell, held.unwrap_or(Symbol { cell: ZERO, offset: code }));
    }

    /// Gives a slot that has yet to change a column, so that less code is learnt without it.
    pub fn expect_change(&mut self, slot: Slot, start: Option<Value>, default: Option<i64>) {
        let (location, _) = self.locate(Location::Of(slot, Facet::Whole));
        if self.columns.usage[location].cell.is_none() {
            self.add_column(location, start, default);
        }
    }

    fn add_column(&mut self, location: usize, start: Option<Value>, default: Option<i64>) -> Cell {
        let Some((own, _)) = self.columns.usage.get_index(location) else { return ZERO };
        let (own, mut nodes) = (own.clone(), Vec::new());
        let cell = self.columns.add(&own, start, default);
        self.cells.push(0);
        self.memo.add_column();
        let usage = &mut self.columns.usage[location];
        usage.cell = Some(cell);
        nodes.append(&mut usage.assumed_by);
        if own.is_whole() {
            nodes.append(&mut self.pinned_all);
        }
        if let Location::Of(part @ Slot::Part(..), Facet::Whole) = own {
            let whole =
                self.columns.usage.entry(Location::Of(part.whole(), Facet::Whole)).or_default();
            nodes.append(&mut whole.assumed_by);
            whole.parts.push(part);
        }
        self.disprove(nodes);
        cell
    }

    /// What the segment has written so far, to go back to after supposing something else.
    pub fn writes(&self) -> Writes {
        self.recording.written.clone()
    }

    pub fn restore_writes(&mut self, writes: Writes) {
        self.recording.written = writes;
    }

    /// The round's number, where states leave that out.
    pub fn unread_round(&self) -> Option<Symbol> {
        Symbol::at(ROUND).plus(self.merged_round?.into())
    }

    /// What stands for a number in the segments that follow this one.
    pub fn carry(&mut self, symbol: Symbol) -> Term {
        let (number, level) = (self.recording.carried.len(), self.recording.level);
        if symbol.cell == ROUND {
            return symbol.into();
        }
        let Some(kept) =
            (number < MOST_TEMPORARIES as usize).then(|| self.storable(symbol)).flatten()
        else {
            return self.pin(symbol.into()).into();
        };
        self.recording.carried.push(kept);
        Symbol::at(self.temporary(level, number)).into()
    }

    /// A symbol for a number that may be known here, but that would keep many paths apart if it were carried so.
    pub fn generalise(&mut self, term: Term) -> Term {
        self.operand(term).filter(|_| self.has_instructions()).map_or(term, Term::Symbol)
    }

    /// How many numbers are carried so far.
    pub fn carried(&self) -> usize {
        self.recording.carried.len()
    }

    fn temporary(&mut self, level: usize, number: usize) -> Cell {
        if level > 0 {
            return first_cell(level) + number as Cell;
        }
        let cell = self.columns.temporary(number);
        if cell as usize == self.cells.len() {
            self.cells.push(0);
            self.memo.add_column();
        }
        cell
    }

    /// Ends the segment and makes its changes to the row. `inherited` is how many numbers were carried into it.
    /// Gives its cost, with that of its queries.
    pub fn end(&mut self, end: SegmentEnd, inherited: usize, mut cost: Cost) -> Cost {
        let (level, count) = (self.recording.level, self.carried());
        let mut moves: Vec<(Cell, Symbol)> = self.recording.written.drain(..).collect();
        self.code.returns_many |=
            level > 0 && count > MOST_RETURNED && matches!(end, SegmentEnd::Stop(_));
        // A temporary that is done with must keep no states apart.
        for number in 0..if level == 0 { count.max(inherited) } else { count } {
            let from = self.recording.carried.get(number).copied().unwrap_or(Symbol::at(ZERO));
            moves.push((self.temporary(level, number), from));
        }
        moves.retain(|(to, from)| *from != Symbol::at(*to));
        let mut overwritten = FxHashSet::default();
        for (to, from) in &mut moves {
            if overwritten.contains(&from.cell) {
                *from = self.set_aside(*from);
            }
            overwritten.insert(*to);
        }
        for (to, from) in moves {
            self.execute(match self.columns.is_of_world(to) {
                true => Instruction::Store { to, from },
                false => Instruction::Move { to, from },
            });
        }
        self.memo.clear();

        cost += self.recording.inlined;
        cost.instructions = self.recording.instructions.len() as u32 + 1;
        let packed = PackedCost::of(cost).unwrap_or_else(|| {
            self.emit(Instruction::Charge(cost));
            PackedCost::default()
        });
        self.emit(match end {
            SegmentEnd::Goto(node) => Instruction::Goto { cost: packed, node, to: UNKNOWN },
            SegmentEnd::Stop(outcome) => Instruction::Stop { outcome, cost: packed },
        });
        if let Some(node) = self.recording.node.take() {
            self.code.file(node, &self.recording.instructions);
            if level > 0 {
                self.memo.note(node, self.code.dependencies(&self.recording.instructions));
            }
        }
        cost += self.recording.called;
        cost
    }

    /// The same number, where no move will overwrite it.
    fn set_aside(&mut self, symbol: Symbol) -> Symbol {
        let Some(to) = self.recording.scratch(1) else {
            return Symbol { cell: ZERO, offset: self.pin(symbol.into()) as i32 };
        };
        self.execute(Instruction::Move { to, from: symbol });
        Symbol::at(to)
    }
}
