//! A ruleset as it is written: its sections, their keys, and the values in them.

mod annotations;
mod carried_hooks;
mod items;
mod rule_tests;
mod schema;
mod section;
mod spec;
mod values;

pub(super) use items::{ItemSpec, KindSpec};
pub(crate) use rule_tests::{RuleTest, StepSpec, read_tests, test_files};
pub use schema::schema;
pub(crate) use schema::{KeyHelp, explain_key, top_keys};
pub(crate) use section::{FieldOwner, Merge, Phrasing, Secrecy};
pub(crate) use spec::Section;
pub(super) use spec::*;
pub(crate) use values::{AsValue, to_node};
