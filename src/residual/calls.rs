//! Queries: pieces of script that only read, and whose code is learnt once for all of their callers.

use rustc_hash::FxHashMap;

use super::code::{QueryCode, QueryId};
use super::cost::Cost;
use super::instruction::{Instruction, Test};
use super::recorder::Recorder;
use super::term::{
    Cell, DEEPEST_QUERIES, FIRST_COLUMN, MOST_TEMPORARIES, ROUND, Symbol, Term, ZERO,
};
use super::walker::Miss;

/// The row as it was before the segment's writes were put in it.
pub(crate) struct Unwritten(Vec<(Cell, i32)>);

/// Where a query has left the numbers in its result.
pub(crate) enum Returned {
    /// For each of its cells, what that is to the caller.
    Inlined(FxHashMap<Cell, Term>),
    Called,
}

impl Recorder {
    /// That of a query which the segment would make now, if it has room for one.
    pub fn query_level(&self) -> Option<usize> {
        let needed = MOST_TEMPORARIES as usize + 1 + self.recording.written.len();
        let has_room = self.recording.scratch_left() as usize >= needed && !self.is_suspended;
        Some(self.recording.level + 1).filter(|level| has_room && *level <= DEEPEST_QUERIES)
    }

    /// The work of the segment's queries so far.
    pub fn query_work(&self) -> u32 {
        self.recording.inlined.work.saturating_add(self.recording.called.work)
    }

    /// Puts what the segment has written in the row, for a query to read.
    pub fn enter_query(&mut self) -> Unwritten {
        let written = self.recording.written.iter();
        let mut cells: Vec<_> =
            written.map(|(cell, it)| (*cell, it.value(&self.cells) as i32)).collect();
        for (cell, value) in &mut cells {
            std::mem::swap(&mut self.cells[*cell as usize], value);
        }
        self.memo.clear();
        Unwritten(cells)
    }

    pub fn leave_query(&mut self, Unwritten(cells): Unwritten) {
        self.memo.clear();
        cells.into_iter().for_each(|(cell, value)| self.cells[cell as usize] = value);
    }

    /// Sets the caller's segment aside, to learn one of a query's.
    pub fn begin_nested(&mut self, miss: Miss) {
        let caller = std::mem::replace(&mut self.recording, self.spare.pop().unwrap_or_default());
        let progress = self.begin_at(Some(miss), caller.level + 1);
        self.callers.push((caller, progress));
    }

    pub fn resume_caller(&mut self) {
        if let Some((caller, progress)) = self.callers.pop() {
            self.spare.push(std::mem::replace(&mut self.recording, caller));
            self.sites.resume(progress);
        }
    }

    /// Has the outermost segment depend on something that no query can change.
    pub(super) fn outside_queries<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let exchange = |it: &mut Self| {
            it.callers
                .first_mut()
                .map(|(outermost, _)| std::mem::swap(outermost, &mut it.recording))
        };
        let was_suspended = std::mem::take(&mut self.is_suspended);
        exchange(self);
        let found = read(self);
        exchange(self);
        self.is_suspended = was_suspended;
        found
    }

    /// Makes the segment depend on a query that has just been run, and has given this outcome.
    pub fn record_query(&mut self, query: QueryId, outcome: u32, cost: Cost) -> Returned {
        if self.code.inline(query, self.recording.node) {
            self.recording.inlined += cost;
            return Returned::Inlined(self.inline(query));
        }
        self.recording.called += cost;
        let written = self.recording.written.iter().map(|(cell, it)| (*cell, *it));
        let written = Vec::from_iter(written.filter(|(cell, _)| self.columns.is_of_world(*cell)));
        let QueryCode { first, returns_in, .. } = self.code.queries[query as usize];
        let slot = self.memo.slot_for(query, first);
        let to = self.recording.scratch(1 + written.len() as u32).unwrap_or(ZERO);
        for (aside, (_, from)) in (to + 1..).zip(&written) {
            self.execute(Instruction::Move { to: aside, from: *from });
        }
        let swaps =
            || (to + 1..).zip(&written).map(|(aside, (cell, _))| Instruction::Swap(aside, *cell));
        swaps()
            .chain([Instruction::Call { slot, to, query, returns_in }])
            .chain(swaps())
            .for_each(|it| self.emit(it));
        self.cells[to as usize] = outcome.cast_signed();
        self.pin(Symbol::at(to).into());
        Returned::Called
    }

    /// A number in the result of the last query, as its caller has it.
    pub fn returned(&mut self, how: &Returned, symbol: Symbol) -> Term {
        match how {
            _ if symbol.cell == ROUND => symbol.into(),
            Returned::Inlined(cells) => self.translate(cells, symbol),
            Returned::Called => {
                let to = self.recording.scratch(1).unwrap_or(ZERO);
                self.execute(Instruction::Move { to, from: symbol });
                Symbol::at(to).into()
            }
        }
    }

    fn translate(&mut self, own: &FxHashMap<Cell, Term>, symbol: Symbol) -> Term {
        let held = match symbol.cell {
            cell if cell >= FIRST_COLUMN => self.recording.current(cell).into(),
            cell => own.get(&cell).copied().unwrap_or(Term::Known(0)),
        };
        let offset = i64::from(symbol.offset);
        match held {
            Term::Symbol(it)
                if it.cell != ZERO
                    && let Some(sum) = it.plus(offset) =>
            {
                sum.into()
            }
            _ => Term::Known(self.pin(held) + offset),
        }
    }

    /// Copies the way that a query has just gone into the segment.
    fn inline(&mut self, query: QueryId) -> FxHashMap<Cell, Term> {
        let (mut at, mut own) =
            (self.code.entries[self.code.first_node(query) as usize], FxHashMap::default());
        loop {
            let instruction = self.code.instructions[at as usize];
            at += 1;
            match instruction {
                Instruction::Guard { test, exit } => {
                    if !self.inline_test(&own, test) {
                        at = exit;
                    }
                }
                Instruction::Switch { cell, table } => {
                    let held = self.translate(&own, Symbol::at(cell));
                    let value = self.pin(held) as i32;
                    at = self.code.cases.get(&table, value);
                }
                Instruction::Compute { operator, to, left, right } => {
                    let [left, right] = [left, right].map(|it| self.translate(&own, it));
                    own.extend(self.compute(operator, left, right).map(|result| (to, result)));
                }
                Instruction::Move { to, from } => {
                    let value = self.translate(&own, from);
                    own.insert(to, value);
                }
                Instruction::Jump(target) => at = target,
                Instruction::Charge(_) => {}
                _ => return own,
            }
        }
    }

    fn inline_test(&mut self, own: &FxHashMap<Cell, Term>, test: Test) -> bool {
        let [left, right] = [test.left, test.right].map(|it| self.translate(own, Symbol::at(it)));
        if let Some(bit) = test.bit() {
            return self.has_bit(left, bit) == (test == Test::has_bit(test.left, bit));
        }
        let Some((low, high)) = test.bounds() else {
            return !self.inline_test(own, test.opposite());
        };
        let open = |bound: i64, end: i32, endless| {
            if bound == i64::from(end) { endless } else { bound.into() }
        };
        self.differ_by(
            left,
            right,
            open(low, i32::MIN, i128::MIN)..=open(high, i32::MAX, i128::MAX),
        )
    }
}
