//! The JSON Schema that editors check rulesets with.

use std::fs;

use serde_json::{Value as Json, json};

use crate::support::{Folder, project};

/// Whether a value fits a part of the schema, for the keywords that the schema uses.
fn fits(value: &Json, part: &Json, whole: &Json) -> bool {
    let Some(keywords) = part.as_object() else {
        return part == true;
    };
    let list = |rule: &Json| rule.as_array().cloned().unwrap_or_else(|| vec![rule.clone()]);
    let entries = || value.as_object().into_iter().flatten();
    keywords.iter().all(|(keyword, rule)| match keyword.as_str() {
        "$schema" | "title" | "description" | "definitions" => true,
        "$ref" => fits(value, whole.pointer(&rule.as_str().unwrap()[1..]).unwrap(), whole),
        "type" => list(rule).iter().any(|name| is_a(value, name.as_str().unwrap())),
        "const" => value == rule,
        "enum" => list(rule).contains(value),
        "anyOf" => list(rule).iter().any(|part| fits(value, part, whole)),
        "oneOf" => list(rule).iter().filter(|part| fits(value, part, whole)).count() == 1,
        "items" => value.as_array().into_iter().flatten().all(|item| fits(item, rule, whole)),
        "properties" => {
            entries().all(|(key, item)| rule.get(key).is_none_or(|part| fits(item, part, whole)))
        }
        "additionalProperties" => entries()
            .all(|(key, item)| part["properties"].get(key).is_some() || fits(item, rule, whole)),
        other => panic!("this walk does not know the keyword `{other}`"),
    })
}

fn is_a(value: &Json, name: &str) -> bool {
    match value {
        Json::Null => name == "null",
        Json::Bool(_) => name == "boolean",
        Json::Number(number) => name == "number" || (name == "integer" && number.is_i64()),
        Json::String(_) => name == "string",
        Json::Array(_) => name == "array",
        Json::Object(_) => name == "object",
    }
}

fn is_accepted(ruleset: &Json) -> bool {
    let schema = serde_json::from_str(&houserule::schema()).unwrap();
    fits(ruleset, &schema, &schema)
}

#[track_caller]
fn assert_refers_to_the_schema_and_fits(yaml: &str, name: &str) {
    assert!(yaml.contains("$schema=../ruleset.schema.json"), "{name}");
    let mut tree: serde_yaml::Value = serde_yaml::from_str(yaml).unwrap();
    tree.apply_merge().unwrap();
    assert!(is_accepted(&serde_json::to_value(tree).unwrap()), "{name}");
}

#[test]
fn the_committed_schema_is_the_one_that_the_program_prints() {
    let committed = fs::read_to_string(project("ruleset.schema.json")).unwrap();
    let printed = Folder::new().run(&["--schema"]).ok();
    assert!(committed.lines().eq(printed.lines()), "write it again with `houserule --schema`");
}

#[test]
fn every_shipped_ruleset_fits() {
    for name in crate::shipped::built_in_names() {
        let yaml = fs::read_to_string(project(&format!("rulesets/{name}.yaml"))).unwrap();
        assert_refers_to_the_schema_and_fits(&yaml, &name);
    }
}

#[test]
fn every_new_ruleset_fits() {
    let folder = Folder::new();
    folder.pipe(&[], "new game1\nnew game2 --extends liberi-gothica").ok();
    for name in ["game1", "game2"] {
        let yaml = folder.read(&format!("{name}/rulesets/{name}.yaml"));
        assert_refers_to_the_schema_and_fits(&yaml, name);
    }
}

#[test]
fn an_unknown_key_is_rejected_at_any_depth() {
    for ruleset in [
        json!({ "skils": {} }),
        json!({ "skills": { "climb": { "scirpt": "a.rhai" } } }),
        json!({ "skills": { "climb": { "options": { "wet": { "modifer": 1 } } } } }),
        json!({ "stats": { "life": { "inital": 1 } } }),
        json!({ "hooks": { "tick": { "when": "tuesday" } } }),
        json!({ "tests": { "a": [{ "do": "round", "reslts": {} }] } }),
    ] {
        assert!(!is_accepted(&ruleset), "{ruleset}");
    }
}

#[test]
fn a_house_rule_may_remove_keys_with_null() {
    assert!(is_accepted(&json!({ "skills": { "climb": null }, "hooks": { "tick": null } })));
}
