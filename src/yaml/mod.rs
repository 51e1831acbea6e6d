//! YAML as people write it: read into a tree with places, shaped into types, and written back.

mod comments;
mod document;
mod finding;
mod marks;
mod node;
mod numerals;
mod outline;
mod parse;
mod path;
mod rewrite;
mod shape;
mod slips;
mod syntax;
mod write;

pub(crate) use document::Document;
pub(crate) use finding::{Finding, Findings, placed};
pub(crate) use node::{Entries, Node};
pub(crate) use numerals::{unpadded, whole_number_help};
pub(crate) use path::KeyPath;
pub(crate) use rewrite::rewritten;
pub(crate) use shape::shape;
pub(crate) use write::{block, flow, yaml_text};
