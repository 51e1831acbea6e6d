//! The limits on notation. Passing one is always an error, never a shortened roll.

/// Dice in one roll, counting rerolls and explosions.
pub const MOST_DICE: usize = 10_000;

/// Sides on a die, and the size of a clamp. With [`MOST_DICE`], this keeps every sum within one
/// term far from overflow.
pub const MOST_SIDES: i64 = 1_000_000;

/// Sides on a die whose faces are listed.
pub const MOST_LISTED: usize = 1_000;

/// Characters in an expression.
pub const MOST_CHARACTERS: usize = 10_000;

/// Brackets inside brackets. Nothing else makes the tree deeper, so this bounds all recursion.
pub const MOST_NESTING: usize = 64;

/// Modifiers on one term, each of which is a pass over the pool.
pub const MOST_MODIFIERS: usize = 16;
