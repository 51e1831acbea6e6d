//! Playing, authoring and odds.
