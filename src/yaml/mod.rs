//! YAML as people write it: read into a tree with places, shaped into types, and written back.

mod comments;
mod document;
mod finding;
mod insert;
mod marks;
mod node;
mod numerals;
mod outline;
mod parse;
mod path;
mod shape;
mod slips;
mod syntax;
mod write;

pub(crate) use document::Document;
pub(crate) use finding::{Finding, placed};
pub(crate) use insert::with_entry;
pub(crate) use node::{Entries, Node};
pub(crate) use numerals::{unpadded, whole_number_help};
pub(crate) use path::KeyPath;
pub(crate) use shape::shape;
pub(crate) use write::{block, flow, yaml_text};
