//! Making characters under a ruleset: from YAML, or as copies.

pub(super) mod groups;
mod maxima;
mod newcomers;
mod reading;

pub(crate) use maxima::*;
pub(crate) use newcomers::{Model, Newcomers, group_of_copies, stem_of_copies};
pub(crate) use reading::*;
