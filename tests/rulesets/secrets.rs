//! `secret`, wherever the format has it.

use serde_json::{Value as Json, json};

use crate::harness::{Folder, assert_has, assert_lacks};

/// The keys down to each thing that can be marked, with `*` for a name.
fn markable(schema: &Json, kind: &Json, path: &str, found: &mut Vec<String>) {
    let reference = kind["$ref"].as_str().or(kind["allOf"][0]["$ref"].as_str());
    let kind = reference.map_or(kind, |it| schema.pointer(&it[1..]).unwrap());
    for (key, inner) in kind["properties"].as_object().into_iter().flatten() {
        match key.as_str() {
            "secret" => found.push(path[1..].to_owned()),
            _ => markable(schema, inner, &format!("{path}.{key}"), found),
        }
    }
    for form in kind["anyOf"].as_array().into_iter().flatten() {
        markable(schema, form, path, found);
    }
    if kind["additionalProperties"].is_object() {
        markable(schema, &kind["additionalProperties"], &format!("{path}.*"), found);
    }
}

#[test]
fn whatever_the_schema_lets_be_secret_is_kept_from_the_book() {
    let script = "own.rhai";
    let (hook, usable) = (json!({ "when": "turn", "do": "1" }), json!({ "function": "main" }));
    let examples = [
        ("conditions.*.hooks.*", "conditions.keen.hooks.zhush", hook.clone()),
        ("items.*", "items.zhush", json!({ "list": { "zhush_too": {} } })),
        ("items.*.stats.*", "items.gear.stats.zhush", json!({ "default": 1 })),
        ("items.*.hooks.*", "items.gear.hooks.zhush", hook.clone()),
        ("items.*.options.*", "items.gear.options.zhush", json!({ "modifier": 1 })),
        ("items.*.list.*", "items.gear.list.zhush", json!({ "script": script })),
        ("items.*.list.*.stats.*", "items.gear.list.wand.stats.zhush", json!({ "default": 1 })),
        ("items.*.list.*.hooks.*", "items.gear.list.wand.hooks.zhush", hook),
        ("items.*.list.*.options.*", "items.gear.list.wand.options.zhush", json!({})),
        ("items.*.list.*.actions.*", "items.gear.list.wand.actions.zhush", usable),
        (
            "items.*.list.*.actions.*.options.*",
            "items.gear.list.wand.actions.main.options.zhush",
            json!({}),
        ),
        ("decks.*", "decks.zhush", json!({ "cards": ["gold"] })),
        ("stats.*", "stats.zhush", json!({ "default": 1 })),
        ("conditions.*", "conditions.zhush", json!({})),
        ("shared.*", "shared.zhush", json!({ "default": 1 })),
        ("options.*", "options.zhush", json!({ "modifier": 1 })),
        ("skills.*.options.*", "skills.own.options.zhush", json!({ "modifier": 1 })),
        ("skills.*.actions.*.options.*", "skills.own.actions.main.options.zhush", json!({})),
        ("skills.*.actions.*", "skills.own.actions.zhush", json!({ "function": "main" })),
        ("skills.*", "skills.zhush", json!({ "script": script })),
        ("hooks.*", "hooks.zhush", json!({ "when": "turn", "script": script })),
        ("tables.*", "tables.zhush", json!({ "rows": [1, 2] })),
    ];
    let (schema, mut found) = (serde_json::from_str(&houserule::schema()).unwrap(), Vec::new());
    markable(&schema, &schema, "", &mut found);
    let mut known = examples.each_ref().map(|(pattern, ..)| *pattern);
    known.sort();
    found.sort();
    assert_eq!(found, known, "give each an example here");

    for (_, path, mut entry) in examples {
        entry["help"] = json!("zwords");
        let mut book = |is_secret: bool| {
            entry["secret"] = json!(is_secret);
            let mut rules = json!({ "name": "Own", "skills": { "own": { "script": script } } });
            rules["items"] = json!({ "gear": { "list": { "wand": { "script": script } } } });
            *path.split('.').fold(&mut rules, |node, key| &mut node[key]) = entry.clone();
            let folder = Folder::new();
            folder.write("own.yaml", rules.to_string());
            folder.write(script, "fn main(actor, opts) { #{ done: true } }");
            folder.under("own.yaml", "book rules.html").ok();
            folder.read("rules.html").to_lowercase()
        };
        assert_has(&book(false), &["zwords"]);
        assert_lacks(&book(true), &["zhush", "zwords"]);
    }
}
