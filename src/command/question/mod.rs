//! Reads what follows `odds` and `compare`: its flags and clauses, and then what they name.

pub(super) mod clauses;
pub(super) mod placeholders;
pub(super) mod request;
pub(super) mod resolve;
pub(super) mod selectors;
pub(super) mod steps;
pub(super) mod sweep;
