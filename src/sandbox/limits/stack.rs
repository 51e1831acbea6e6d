//! Room for scripts to nest.

/// Runs `body` on a stack that scripts cannot overflow. It is cheap when already on one.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn with_stack<T>(body: impl FnOnce() -> T) -> T {
    /// Scripts can nest values so deeply that dropping them needs a stack this large.
    const STACK: usize = 64 << 20;
    stacker::maybe_grow(STACK / 4 * 3, STACK, body)
}

/// A browser's stack cannot be enlarged. Overflowing it is a trap, which the page catches.
#[cfg(target_family = "wasm")]
pub(crate) fn with_stack<T>(body: impl FnOnce() -> T) -> T {
    body()
}
