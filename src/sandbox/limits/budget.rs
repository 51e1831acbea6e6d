//! What one run of scripts may use. It lives in the host, since Rhai's counters restart on each
//! call from Rust. Everything is counted and nothing is timed, so no pause changes a verdict.

use std::cell::Cell;

use super::heap;
use super::interrupt::Interrupt;
use crate::problem::{Cause, Problem};

const OPERATIONS: u64 = 1_000_000;
const OPERATIONS_PER_CHARACTER: u64 = 500;
/// For finding what formulas read, which is done for every character when a game opens.
const INDEXING_OPERATIONS: u64 = 4_000_000;
const INDEXING_OPERATIONS_PER_CHARACTER: u64 = 2_000;
const MEMORY: isize = 16 << 20;
/// A command that changes everyone in a crowd holds a copy of each sheet.
const MEMORY_PER_CHARACTER: isize = 8 << 10;
/// A run that must end gets this far towards its next variable or primitive, where the error can
/// have a line. Rhai gives none to an error raised between operations.
const GRACE_OPERATIONS: u64 = 20;
const GRACE_MEMORY: isize = 8 << 20;
const CHECK_INTERVAL: u64 = 16;

/// Work is counted in units of about a nanosecond of a release build.
const RUN_WORK: u64 = 3_000;
const OPERATION_WORK: u64 = 150;
/// One operation can copy, search or sort a huge value. This much may go on that.
const BULK_WORK: u64 = 800_000_000;
/// For each byte allocated beyond the usual.
const ALLOCATION_WORK: u64 = 4;
const USUAL_ALLOCATION: u64 = 8 << 10;
const USUAL_ALLOCATION_PER_OPERATION: u64 = 400;
/// Odds count bytes in steps of this many, so as not to notice the small caches that an earlier question may have filled.
const ALLOCATION_STEP: u64 = 64 << 10;
/// No one value holds more than this.
const LARGEST_VALUE: isize = 512 << 10;

/// How scripts can reach a large value with no variable, which is where its size is counted.
#[derive(Clone, Copy, Default)]
struct Unnamed {
    /// The longest text or name that is written in them.
    longest_text: usize,
    uses_this: bool,
}

#[derive(Clone, Copy, Default)]
struct Counters {
    operations: u64,
    most_operations: u64,
    /// Work on large values, apart from allocating them.
    charged: u64,
    allocated: u64,
}

#[derive(Default)]
pub(crate) struct Budget {
    interrupt: Interrupt,
    unnamed: Cell<Unnamed>,
    operations: Cell<u64>,
    most_operations: Cell<u64>,
    charged: Cell<u64>,
    allocated_at_start: Cell<u64>,
    /// The other counters, which [`indexing`](Self::indexing) spends.
    for_indexing: Cell<Counters>,
    /// The work of every run that has ended.
    work: Cell<u64>,
    heap_ceiling: Cell<isize>,
    /// What the heap held before the script that is running was called.
    heap_floor: Cell<isize>,
}

impl Budget {
    pub fn new(interrupt: Interrupt) -> Self {
        Self { interrupt, ..Self::default() }
    }

    pub fn interrupt(&self) -> &Interrupt {
        &self.interrupt
    }

    /// Takes account of text that scripts can reach with no variable, and of their use of `this`.
    pub fn note_unnamed(&self, text_length: usize, uses_this: bool) {
        self.unnamed.update(|known| Unnamed {
            longest_text: known.longest_text.max(text_length),
            uses_this: known.uses_this || uses_this,
        });
    }

    pub fn operations(&self) -> u64 {
        self.operations.get()
    }

    pub fn restart(&self, characters: usize) {
        let most_operations = OPERATIONS + OPERATIONS_PER_CHARACTER * characters as u64;
        self.switch_to(Counters { most_operations, ..Counters::default() });
        let most_operations =
            INDEXING_OPERATIONS.max(INDEXING_OPERATIONS_PER_CHARACTER * characters as u64);
        self.for_indexing.set(Counters { most_operations, ..Counters::default() });
        let memory = MEMORY.max(MEMORY_PER_CHARACTER * characters as isize);
        self.heap_ceiling.set(heap::held().saturating_add(memory));
        self.begin_call();
    }

    /// Marks the start of a script that no other has called.
    pub fn begin_call(&self) {
        self.heap_floor.set(heap::held());
    }

    fn switch_to(&self, counters: Counters) -> Counters {
        let start = heap::allocated().wrapping_sub(counters.allocated);
        Counters {
            operations: self.operations.replace(counters.operations),
            most_operations: self.most_operations.replace(counters.most_operations),
            charged: self.charged.replace(counters.charged),
            allocated: heap::allocated().wrapping_sub(self.allocated_at_start.replace(start)),
        }
    }

    fn bulk_work(&self) -> u64 {
        let allocated = heap::allocated().wrapping_sub(self.allocated_at_start.get());
        let usual = USUAL_ALLOCATION + USUAL_ALLOCATION_PER_OPERATION * self.operations.get();
        self.charged.get() + ALLOCATION_WORK * allocated.saturating_sub(usual)
    }

    /// The work since the last [`restart`](Self::restart).
    fn spent(&self) -> u64 {
        OPERATION_WORK * self.operations.get() + self.bulk_work()
    }

    /// As [`spent`](Self::spent), for an executor whose copies are mostly of numbers and pointers.
    pub fn spent_lightly(&self) -> u64 {
        let allocation = self.bulk_work() - self.charged.get();
        self.spent() - allocation
            + (allocation - allocation % (ALLOCATION_WORK * ALLOCATION_STEP)) / 16
    }

    pub fn share_of_operations(&self, uncounted: u64) -> f32 {
        (self.operations.get() + uncounted) as f32 / self.most_operations.get() as f32
    }

    pub fn share_of_bulk(&self) -> f32 {
        self.bulk_work() as f32 / BULK_WORK as f32
    }

    /// Adds the run that has just ended to [`work`](Self::work).
    pub fn close(&self) {
        self.add_work(RUN_WORK + self.spent());
    }

    pub fn add_work(&self, work: u64) {
        self.work.set(self.work.get() + work);
    }

    pub fn work(&self) -> u64 {
        self.work.get()
    }

    /// Counts work on a large value.
    #[inline]
    pub fn charge(&self, work: u64) {
        self.charged.set(self.charged.get() + work);
    }

    /// Counts one operation.
    #[inline]
    pub fn tick(&self) -> Result<(), Problem> {
        let operations = self.operations.get() + 1;
        self.operations.set(operations);
        if heap::held() > self.heap_ceiling.get() {
            return Err(too_much_memory());
        }
        if operations.is_multiple_of(CHECK_INTERVAL) { self.check() } else { Ok(()) }
    }

    fn check(&self) -> Result<(), Problem> {
        self.interrupt.check()?;
        let Unnamed { longest_text, uses_this } = self.unnamed.get();
        let held = (heap::held() - self.heap_floor.get() - USUAL_ALLOCATION as isize)
            .clamp(0, LARGEST_VALUE) as usize;
        let in_reach = longest_text.saturating_sub(1 << 10) + if uses_this { held / 4 } else { 0 };
        self.charge(CHECK_INTERVAL * in_reach as u64 / 2);
        if self.operations.get() > self.most_operations.get() {
            return Err(endless());
        }
        if self.bulk_work() > BULK_WORK {
            return Err(too_heavy());
        }
        Ok(())
    }

    /// Whether a run that was told to end after `stopped_at` operations must end at once.
    pub fn is_past_grace(&self, stopped_at: u64) -> bool {
        self.operations.get() > stopped_at + GRACE_OPERATIONS
            || heap::held() > self.heap_ceiling.get().saturating_add(GRACE_MEMORY)
    }

    /// Leaves out the memory that is used for odds or for asking a person.
    pub fn uncounted<T>(&self, body: impl FnOnce() -> T) -> T {
        // Taken first, since one of these may be inside another.
        let counted = heap::allocated().wrapping_sub(self.allocated_at_start.get());
        let bounds = [&self.heap_ceiling, &self.heap_floor].map(|it| (it, it.get() - heap::held()));
        let result = body();
        self.allocated_at_start.set(heap::allocated().wrapping_sub(counted));
        bounds.iter().for_each(|(bound, above)| bound.set(heap::held().saturating_add(*above)));
        result
    }

    /// For memory that counts towards the limit, but that no script can reach, such as a record of rolls.
    pub fn out_of_reach<T>(&self, body: impl FnOnce() -> T) -> T {
        let held = heap::held();
        let result = body();
        self.heap_floor.set(self.heap_floor.get() + heap::held() - held);
        result
    }

    fn allow_memory(&self, bytes: isize) {
        self.heap_ceiling.set(self.heap_ceiling.get() + bytes);
        self.heap_floor.set(self.heap_floor.get() + bytes);
    }

    /// Gives `body` counters that start from nothing, and leaves out the memory that it keeps.
    pub fn apart<T>(&self, body: impl FnOnce() -> T) -> T {
        let fresh = Counters { most_operations: self.most_operations.get(), ..Counters::default() };
        let (own, held) = (self.switch_to(fresh), heap::held());
        let result = body();
        self.switch_to(own);
        self.allow_memory(heap::held() - held);
        result
    }

    /// Counts apart the work that fills a cache, so that no verdict depends on what was cached.
    pub fn indexing<T>(&self, body: impl FnOnce() -> T) -> T {
        let (own, held) = (self.switch_to(self.for_indexing.get()), heap::held());
        let result = body();
        self.for_indexing.set(self.switch_to(own));
        self.allow_memory(heap::held() - held);
        result
    }
}

#[cold]
pub(crate) fn endless() -> Problem {
    Problem::caused(Cause::Limit, "this script ran for too long")
        .with_help("look for a loop that never ends; one line may do about a million things")
}

#[cold]
fn too_heavy() -> Problem {
    Problem::caused(Cause::Limit, "this script ran for too long")
        .with_help("look for a long list or text that a loop copies, searches or sorts each time")
}

#[cold]
pub(crate) fn too_much_memory() -> Problem {
    Problem::caused(Cause::Limit, "this script uses too much memory")
        .with_help("a command's scripts may hold 16 MiB; look for something that grows in a loop")
}
