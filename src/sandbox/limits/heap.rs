//! Counts the memory that each thread holds, since Rhai's own size limits miss closures and keys.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
    static ALLOCATED: Cell<u64> = const { Cell::new(0) };
}

#[cfg(feature = "metered-heap")]
#[global_allocator]
static HEAP: MeteredHeap<System> = MeteredHeap(System);

/// Wraps an allocator so that the sandbox can limit a script's memory.
///
/// The default feature `metered-heap` installs it. A program with a global allocator of its own
/// turns that feature off, and wraps its allocator in this.
#[derive(Debug)]
pub struct MeteredHeap<A = System>(pub A);

/// The bytes that this thread has allocated, less those that it has freed.
pub(super) fn held() -> isize {
    HELD.get()
}

/// The bytes that this thread has ever allocated. A block that grows counts only its growth.
pub(super) fn allocated() -> u64 {
    ALLOCATED.get()
}

fn count(gained: usize, lost: usize) {
    ALLOCATED.set(ALLOCATED.get().wrapping_add(gained.saturating_sub(lost) as u64));
    HELD.set(HELD.get().wrapping_add_unsigned(gained).wrapping_sub_unsigned(lost));
}

// SAFETY: every call passes straight to the wrapped allocator, whose contract is the same. The
// counters are constant-initialised cells with no destructor, so they neither allocate nor panic.
unsafe impl<A: GlobalAlloc> GlobalAlloc for MeteredHeap<A> {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        unsafe { self.0.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        unsafe { self.0.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(0, layout.size());
        unsafe { self.0.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size, layout.size());
        unsafe { self.0.realloc(pointer, layout, size) }
    }
}
