//! Runs residual code.

use std::hint::black_box;

use super::code::{NodeId, QueryId, ResidualCode};
use super::cost::{Cost, PackedCost};
use super::instruction::{Address, Instruction, UNKNOWN};
use super::memo::{MOST_RETURNED, MemoSlot, QueryMemo, Remembered};
use super::slopes::Onlooker;
use super::term::is_small;

/// What one step may take, across all its segments. It is more than play would allow.
pub(crate) const MOST_STEP_WORK: u32 = 1_000_000_000;

/// The code does not yet cover some state, or the step has taken too much work. Unless it has, the row is as it was at this node.
#[derive(Clone, Copy)]
pub(crate) struct Miss {
    pub node: NodeId,
    /// The guard or the switch that has failed, if one has.
    pub(super) failed: Option<Address>,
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
    pub fn run(
        self,
        mut node: NodeId,
        total: &mut Cost,
        onlooker: &mut impl Onlooker,
    ) -> Result<u32, Miss> {
        let Self { code, cells, memo } = self;
        let (instructions, mut spent) = (&code.instructions[..], PackedCost::default());
        let mut at = code.entries[node as usize] as usize;
        let failed = loop {
            let instruction = &instructions[at];
            at += 1;
            onlooker.see(instruction, cells);
            if let Instruction::Guard { test, exit } = *instruction {
                if !test.holds(cells) {
                    if exit == UNKNOWN {
                        break Some(at as Address - 1);
                    }
                    at = exit as usize;
                }
                continue;
            }
            match *instruction {
                Instruction::Goto { cost, node: next, to } => {
                    (node, at) = (next, to as usize);
                    if !can_spend(&mut spent, total, cost) {
                        break None;
                    }
                }
                Instruction::Move { to, from } => cells[to as usize] = from.value(cells) as i32,
                _ => match *black_box(instruction) {
                    Instruction::Switch { cell, ref table } => {
                        match code.cases.get(table, cells[cell as usize]) {
                            UNKNOWN => break Some(at as Address - 1),
                            case => at = case as usize,
                        }
                    }
                    Instruction::Call { slot, to, query, returns_in } => {
                        let outcome = match memo.recall(slot, query) {
                            Some(last) => {
                                cells[returns_in as usize..][..MOST_RETURNED]
                                    .copy_from_slice(&last.returned);
                                Some((last.outcome, last.cost))
                            }
                            None => Walker { code, cells, memo }.call(slot, query, total),
                        };
                        match outcome {
                            Some((outcome, cost)) if can_spend(&mut spent, total, cost) => {
                                cells[to as usize] = outcome.cast_signed()
                            }
                            _ => {
                                Walker { code, cells, memo }.unswap(at);
                                break None;
                            }
                        }
                    }
                    Instruction::Stop { cost, outcome } => {
                        spent.add(cost);
                        *total += spent.unpacked();
                        return Ok(outcome);
                    }
                    _ => match *black_box(instruction) {
                        Instruction::Store { to, from } => {
                            let value = from.value(cells) as i32;
                            memo.write(cells, to, value);
                        }
                        Instruction::Compute { operator, to, left, right } => {
                            match operator.apply(left.value(cells), right.value(cells)) {
                                Some(result) if is_small(result) => {
                                    cells[to as usize] = result as i32
                                }
                                _ => break None,
                            }
                        }
                        Instruction::Jump(target) => at = target as usize,
                        _ => match *black_box(instruction) {
                            Instruction::Swap(spare, column) => {
                                let (old, new) = (cells[column as usize], cells[spare as usize]);
                                cells[spare as usize] = old;
                                memo.write(cells, column, new);
                            }
                            Instruction::Charge(cost) if overruns(total, cost) => break None,
                            Instruction::Charge(_) => {}
                            Instruction::Unknown => break None,
                            ref rare => code.carry_out(rare, cells),
                        },
                    },
                },
            }
        };
        *total += spent.unpacked();
        Err(Miss { node, failed })
    }

    /// Runs a query, and gives its outcome and its cost, unless it has yet to learn its way. A large cost goes in `total`.
    #[inline(never)]
    fn call(self, slot: MemoSlot, query: QueryId, total: &mut Cost) -> Option<(u32, PackedCost)> {
        let Self { code, cells, memo } = self;
        let (own, mut spent) = (&code.queries[query as usize], Cost::default());
        let ran = Walker { code, cells, memo }.run(own.first, &mut spent, &mut ());
        let (Ok(outcome), Some(cost)) = (ran, PackedCost::of(spent)) else {
            return if overruns(total, spent) {
                None
            } else {
                Some((ran.ok()?, PackedCost::default()))
            };
        };
        if let Some(&returned) = cells[own.returns_in as usize..].first_chunk()
            && !code.returns_many
        {
            memo.keep(slot, Remembered { query, outcome, cost: cost.recalled(), returned });
        }
        Some((outcome, cost))
    }

    /// Puts the row back as it was, after a call that has failed.
    #[cold]
    fn unswap(self, mut at: usize) {
        self.memo.clear();
        while let Instruction::Swap(spare, column) = self.code.instructions[at] {
            self.cells.swap(spare as usize, column as usize);
            at += 1;
        }
    }
}

/// Adds to what has been spent, and moves that to the total whenever it is too large for one word.
#[inline(always)]
fn can_spend(spent: &mut PackedCost, total: &mut Cost, more: PackedCost) -> bool {
    !(spent.add(more) && overruns(total, std::mem::take(spent).unpacked()))
}

#[cold]
fn overruns(total: &mut Cost, more: Cost) -> bool {
    *total += more;
    total.work > MOST_STEP_WORK
}
