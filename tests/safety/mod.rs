//! Bad input, hostile rulesets and faults.
