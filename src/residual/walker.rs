//! Runs residual code.

use std::hint::black_box;

use super::code::{NodeId, QueryId, ResidualCode};
use super::instruction::{Cost, Instruction, UNANSWERED, UNKNOWN};
use super::memo::{MOST_RETURNED, QueryMemo};
use super::sites::Site;
use super::slopes::Onlooker;
use super::term::is_small;

/// What one step may take, across all its segments. It is more than play would allow.
pub(crate) const MOST_STEP_WORK: u32 = 1_000_000_000;

/// The code does not yet cover some state, or the step has taken too much work. The row is as it was at this node.
#[derive(Clone, Copy)]
pub(crate) struct Miss {
    pub node: NodeId,
    /// That of the guard which has failed, if one has.
    pub(super) site: Option<Site>,
}

pub(super) struct Walker<'a> {
    pub code: &'a ResidualCode,
    pub cells: &'a mut [i32],
    pub memo: &'a mut QueryMemo,
}

impl Walker<'_> {
    /// Goes from segment to segment until one stops, and gives its outcome.
    ///
    /// One `match` would be one indirect jump, and processors can learn ten times as many plain branches as targets for those.
    /// So it asks three kinds at a time, the commonest first, and `black_box` keeps the compiler from joining them.
    #[inline(always)]
    pub fn run<const IS_QUERY: bool>(
        &mut self,
        mut node: NodeId,
        spent: &mut Cost,
        onlooker: &mut impl Onlooker,
    ) -> Result<u32, Miss> {
        let (code, instructions, entries) =
            (self.code, &self.code.instructions[..], &self.code.entries[..]);
        let mut at = entries[node as usize] as usize;
        loop {
            let (instruction, cells) = (&instructions[at], &mut *self.cells);
            at += 1;
            onlooker.see(instruction, cells);
            let exit = match *instruction {
                Instruction::Guard { test, .. } if test.holds(cells) => continue,
                Instruction::Bit { cell, mask, bits, .. }
                    if cells[cell as usize] & mask == bits =>
                {
                    continue;
                }
                Instruction::Switch { cell, usual, .. } if cells[cell as usize] == usual => {
                    continue;
                }
                Instruction::Guard { exit, .. } | Instruction::Bit { exit, .. } => Some(exit),
                Instruction::Switch { cell, cases, .. } => {
                    Some(code.cases[cases as usize].get(cells[cell as usize]))
                }
                _ => None,
            };
            if let Some(exit) = exit {
                if exit == UNKNOWN {
                    return Err(Miss { node, site: Some(code.sites[at - 1]) });
                }
                at = exit as usize;
                continue;
            }
            match *black_box(instruction) {
                Instruction::Goto { node: next, cost } => {
                    *spent += cost.unpacked(IS_QUERY);
                    (node, at) = (next, entries[next as usize] as usize);
                    if spent.work > MOST_STEP_WORK {
                        break;
                    }
                }
                Instruction::Move { to, from } => cells[to as usize] = from.value(cells) as i32,
                Instruction::Stop { outcome, cost } => {
                    *spent += cost.unpacked(IS_QUERY);
                    return Ok(outcome);
                }
                _ => match *black_box(instruction) {
                    Instruction::Store { to, from } => {
                        let value = from.value(cells) as i32;
                        self.memo.write(cells, to, value);
                    }
                    Instruction::Call { to, query } => {
                        let outcome = self.call(query, spent);
                        if outcome == UNANSWERED {
                            self.unswap(at);
                            break;
                        }
                        self.cells[to as usize] = outcome;
                    }
                    Instruction::Compute { operator, to, left, right } => {
                        match operator.apply(left.value(cells), right.value(cells)) {
                            Some(result) if is_small(result) => cells[to as usize] = result as i32,
                            _ => break,
                        }
                    }
                    _ => match *black_box(instruction) {
                        Instruction::Swap(spare, column) => {
                            let (old, new) = (cells[column as usize], cells[spare as usize]);
                            cells[spare as usize] = old;
                            self.memo.write(cells, column, new);
                        }
                        Instruction::Jump(target) => at = target as usize,
                        Instruction::Unknown => break,
                        rare => code.carry_out(rare, cells),
                    },
                },
            }
        }
        Err(Miss { node, site: None })
    }

    #[inline(always)]
    fn call(&mut self, query: QueryId, spent: &mut Cost) -> i32 {
        let first = self.code.queries[query as usize].returns_in as usize;
        let outcome = match self.memo.recall(query) {
            Some(last) => {
                self.cells[first..first + MOST_RETURNED].copy_from_slice(&last.returned);
                *spent += last.cost;
                last.outcome.cast_signed()
            }
            None => self.run_query(query, spent),
        };
        if spent.work > MOST_STEP_WORK { UNANSWERED } else { outcome }
    }

    #[inline(never)]
    fn run_query(&mut self, query: QueryId, spent: &mut Cost) -> i32 {
        let (own, mut cost) = (&self.code.queries[query as usize], Cost::default());
        let ran = self.run::<true>(own.first, &mut cost, &mut ());
        *spent += cost;
        let Ok(outcome) = ran else { return UNANSWERED };
        if let Some(returned) = self.cells[own.returns_in as usize..].first_chunk()
            && !self.code.returns_many
        {
            self.memo.keep(query, outcome, cost, *returned);
        }
        outcome.cast_signed()
    }

    /// Puts the row back as it was, after a call that has failed.
    #[cold]
    fn unswap(&mut self, mut at: usize) {
        self.memo.clear();
        while let Instruction::Swap(spare, column) = self.code.instructions[at] {
            self.cells.swap(spare as usize, column as usize);
            at += 1;
        }
    }
}
