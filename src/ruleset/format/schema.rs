//! The JSON Schema of a ruleset, for editors.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{Schema, json_schema};
use serde_json::Value as Json;

use crate::ruleset::RulesetSpec;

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
