//! What each key of a ruleset is for, in the schema's words.

use indexmap::IndexSet;
use schemars::schema_for;
use serde_json::Value as Json;

use crate::ruleset::RulesetSpec;
use crate::spelling::fold;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct KeyHelp {
    pub key: String,
    pub meaning: String,
}

/// The keys at the top of a ruleset.
pub(crate) fn top_keys() -> Vec<KeyHelp> {
    keys_of(schema_for!(RulesetSpec).as_value()).collect()
}

/// Each meaning that a key has, and then the keys that go inside it. Empty if there is no such key.
pub(crate) fn explain_key(typed: &str) -> Vec<KeyHelp> {
    let schema = schema_for!(RulesetSpec).to_value();
    let kinds = schema["$defs"].as_object().into_iter().flat_map(|kinds| kinds.values());
    let all = [&schema].into_iter().chain(kinds).flat_map(keys_of);
    let mut found: IndexSet<KeyHelp> = all.filter(|it| it.key == fold(typed)).collect();
    let top = &schema["properties"][fold(typed)];
    let kind = top["$ref"].as_str().or(top["additionalProperties"]["$ref"].as_str());
    let inside = kind.and_then(|kind| schema.pointer(kind.strip_prefix('#')?));
    found.extend(inside.into_iter().flat_map(keys_of));
    found.into_iter().collect()
}

fn keys_of(kind: &Json) -> impl Iterator<Item = KeyHelp> {
    kind["properties"].as_object().into_iter().flatten().map(|(key, property)| KeyHelp {
        key: key.clone(),
        meaning: property["description"].as_str().unwrap_or_default().to_owned(),
    })
}
