//! The hooks of a condition or an item, which need no names.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use super::spec::HookSpec;
use crate::yaml::{Entries, Finding, KeyPath, Node, shape};

#[derive(Default, Deserialize)]
#[serde(transparent)]
pub(crate) struct CarriedHooks {
    written: Node,
    /// Once they have been read.
    #[serde(skip)]
    pub all: Vec<(KeyPath, HookSpec)>,
}

impl CarriedHooks {
    /// They may be a list, one alone, or named as the ruleset's own hooks are.
    pub fn read(&mut self, owner: &KeyPath, findings: &mut Vec<Finding>) {
        let path = owner.key("hooks");
        let is_named = |all: &Entries<Node>| all.values().all(|hook| hook.entries().is_some());
        let each = match std::mem::take(&mut self.written) {
            Node::Null => Vec::new(),
            Node::List(all) => (0..).map(|index| path.index(index)).zip(all).collect(),
            Node::Map(all) if is_named(&all) => {
                all.into_iter().map(|(name, it)| (path.key(&name), it)).collect()
            }
            one => vec![(path, one)],
        };
        let read = |(path, node): (KeyPath, Node)| (path.clone(), shape(&node, path, findings));
        self.all = each.into_iter().map(read).collect();
    }
}

impl JsonSchema for CarriedHooks {
    fn schema_name() -> Cow<'static, str> {
        "CarriedHooks".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let (list, named) = (
            generator.subschema_for::<Vec<HookSpec>>(),
            generator.subschema_for::<Entries<HookSpec>>(),
        );
        json_schema!({ "anyOf": [list, named] })
    }
}
