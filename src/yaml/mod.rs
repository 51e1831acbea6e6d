//! YAML as people write it: read into a tree with places, shaped into types, and written back.

mod branch;
mod deserialize;
mod document;
mod finding;
mod node;
mod numerals;
mod parse;
mod path;
mod scalar;
mod write;

pub(crate) use branch::{Branch, GraftBudget};
pub(crate) use deserialize::shape;
pub(crate) use document::Document;
pub(crate) use finding::{Finding, Findings, placed};
pub(crate) use node::{Entries, Node};
pub(crate) use numerals::{unpadded, whole_number_help};
pub(crate) use path::{Key, KeyPath};
pub(crate) use scalar::place_in_scalar;
pub(crate) use write::{block, flow, rewritten, yaml_text};
