//! What one run of scripts may use. It lives in the host, since Rhai's counters restart on each
//! call from Rust.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::heap;
use crate::problem::{Cause, Problem};

const OPERATIONS: u64 = 1_000_000;
const OPERATIONS_PER_CHARACTER: u64 = 500;
const MEMORY: isize = 16 << 20;
/// A run that must end gets this far towards its next variable or primitive, where the error can
/// have a line. Rhai gives none to an error raised between operations.
const GRACE_OPERATIONS: u64 = 20;
const GRACE_MEMORY: isize = 8 << 20;
const TIME: Duration = Duration::from_secs(1);
/// Reading the clock costs as much as an operation.
const CLOCK_INTERVAL: u64 = 16;

/// Work is counted in units of about a nanosecond of a release build.
const RUN_WORK: u64 = 3_000;
const OPERATION_WORK: u64 = 150;
/// One operation can copy a huge value, so each byte allocated beyond the usual is a unit too.
const USUAL_ALLOCATION: u64 = 8 << 10;
const USUAL_ALLOCATION_PER_OPERATION: u64 = 400;

/// Stops a running command from another thread or a signal handler.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// Stops the command that is running, which then changes nothing.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn clear(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    pub(crate) fn check(&self) -> Result<(), Problem> {
        match self.0.load(Ordering::Relaxed) {
            true => Err(Problem::interrupted()),
            false => Ok(()),
        }
    }
}

pub(super) struct Budget {
    interrupt: Interrupt,
    operations: Cell<u64>,
    most_operations: Cell<u64>,
    allocated_at_start: Cell<u64>,
    /// The work of every run that has ended.
    work: Cell<u64>,
    heap_ceiling: Cell<isize>,
    deadline: Cell<Instant>,
}

impl Budget {
    pub fn new(interrupt: Interrupt) -> Self {
        Self {
            interrupt,
            operations: Cell::new(0),
            most_operations: Cell::new(0),
            allocated_at_start: Cell::new(0),
            work: Cell::new(0),
            heap_ceiling: Cell::new(0),
            deadline: Cell::new(Instant::now()),
        }
    }

    pub fn interrupt(&self) -> &Interrupt {
        &self.interrupt
    }

    pub fn operations(&self) -> u64 {
        self.operations.get()
    }

    pub fn restart(&self, characters: usize) {
        self.operations.set(0);
        self.allocated_at_start.set(heap::allocated());
        (self.most_operations).set(OPERATIONS + OPERATIONS_PER_CHARACTER * characters as u64);
        self.heap_ceiling.set(heap::held().saturating_add(MEMORY));
        self.deadline.set(Instant::now() + TIME);
    }

    /// Adds the run that has just ended to [`work`](Self::work).
    pub fn close(&self) {
        let operations = self.operations.get();
        let allocated = heap::allocated().wrapping_sub(self.allocated_at_start.get());
        let bulk = allocated
            .saturating_sub(USUAL_ALLOCATION + USUAL_ALLOCATION_PER_OPERATION * operations);
        self.work.set(self.work.get() + RUN_WORK + OPERATION_WORK * operations + bulk);
    }

    pub fn work(&self) -> u64 {
        self.work.get()
    }

    /// Counts one operation.
    #[inline]
    pub fn tick(&self) -> Result<(), Problem> {
        let operations = self.operations.get() + 1;
        self.operations.set(operations);
        if heap::held() > self.heap_ceiling.get() {
            return Err(too_much_memory());
        }
        if operations.is_multiple_of(CLOCK_INTERVAL) {
            self.interrupt.check()?;
            if operations > self.most_operations.get() {
                return Err(endless());
            }
            if Instant::now() > self.deadline.get() {
                return Err(too_slow());
            }
        }
        Ok(())
    }

    /// Whether a run that was told to end after `stopped_at` operations must end at once.
    pub fn is_past_grace(&self, stopped_at: u64) -> bool {
        self.operations.get() > stopped_at + GRACE_OPERATIONS
            || heap::held() > self.heap_ceiling.get().saturating_add(GRACE_MEMORY)
    }

    /// Stops the clock while a person answers.
    pub fn waiting<T>(&self, body: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = body();
        self.deadline.set(self.deadline.get() + start.elapsed());
        result
    }

    /// Leaves out work on odds, which has a budget of its own.
    pub fn excused<T>(&self, body: impl FnOnce() -> T) -> T {
        let (held, allocated) = (heap::held(), heap::allocated());
        let result = self.waiting(body);
        let start = self.allocated_at_start.get();
        self.allocated_at_start.set(start.wrapping_add(heap::allocated().wrapping_sub(allocated)));
        self.heap_ceiling.set(self.heap_ceiling.get() + (heap::held() - held));
        result
    }
}

#[cold]
fn endless() -> Problem {
    Problem::caused(Cause::Limit, "this script ran for too long").with_help(
        "a command may take a million script operations; look for a loop that never ends",
    )
}

#[cold]
fn too_slow() -> Problem {
    Problem::caused(Cause::Limit, "this script ran for too long")
        .with_help("a command's scripts may take one second; look for heavy work inside a loop")
}

#[cold]
pub(super) fn too_much_memory() -> Problem {
    Problem::caused(Cause::Limit, "this script uses too much memory")
        .with_help("a command's scripts may hold 16 MiB; look for something that grows in a loop")
}
