//! The JSON Schema of a ruleset: for editors, and for what `help` says of each key.

use indexmap::IndexSet;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{Schema, json_schema, schema_for};
use serde_json::Value as Json;

use crate::ruleset::RulesetSpec;
use crate::spelling::fold;

/// The JSON Schema of a ruleset file, with which editors complete and check its keys.
pub fn schema() -> String {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(loosen));
    let schema = settings.into_generator().into_root_schema_for::<RulesetSpec>();
    format!("{:#}\n", schema.as_value())
}

/// Admits the short forms that the reader does, and the `null` with which a house rule removes.
fn loosen(schema: &mut Schema) {
    schema.remove("default");
    let is_root = schema.get("title").is_some();
    let types = match schema.get("type") {
        Some(Json::Array(types)) => types.first(),
        single => single,
    };
    let looser: &[&str] = match types.and_then(Json::as_str) {
        _ if is_root || schema.get("enum").or(schema.get("const")).is_some() => return,
        Some("object") if schema.get("properties").is_some() => {
            // A list stands for the first key's list.
            let first = schema.get("properties").and_then(|keys| keys.as_object()?.values().next());
            if let Some(items) = first.and_then(|first| first.get("items")).cloned() {
                schema.insert("items".to_owned(), items);
            }
            &["object", "string", "integer", "boolean", "array", "null"]
        }
        Some("object") => &["object", "array", "null"],
        Some("array") => &["array", "string", "object", "null"],
        Some("string") => &["string", "number", "null"],
        Some("integer") => &["integer", "string", "null"],
        Some("boolean") => &["boolean", "string", "null"],
        _ => return,
    };
    schema.remove("format");
    schema.ensure_object().extend(json_schema!({ "type": looser }).ensure_object().clone());
}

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
