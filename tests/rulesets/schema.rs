//! The JSON Schema that editors check rulesets with.

use std::fs;

use serde_json::{Value as Json, json};

use crate::harness::{Folder, built_in_names, project};

fn is_accepted(ruleset: &Json) -> bool {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    let schema = serde_json::from_str(&houserule::schema()).unwrap();
    compiler.add_resource("urn:ruleset", schema).unwrap();
    let schema = compiler.compile("urn:ruleset", &mut schemas).unwrap();
    schemas.validate(ruleset, schema).is_ok()
}

#[track_caller]
fn assert_fits(yaml: &str, name: &str) {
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
    for name in built_in_names() {
        let yaml = fs::read_to_string(project(&format!("rulesets/{name}.yaml"))).unwrap();
        assert_fits(&yaml, &name);
    }
}

#[test]
fn every_new_ruleset_refers_to_the_schema_and_fits() {
    let folder = Folder::new();
    folder.pipe(&[], "new game1\nnew game2 --extends liberi-gothica").ok();
    for name in ["game1", "game2"] {
        let yaml = folder.read(&format!("{name}/rulesets/{name}.yaml"));
        assert!(yaml.contains("$schema=../ruleset.schema.json"), "{name}");
        assert_fits(&yaml, name);
    }
}

#[test]
fn an_unknown_key_is_rejected_at_any_depth() {
    for ruleset in [
        json!({ "skils": {} }),
        json!({ "skills": { "climb": { "scirpt": "a.rhai" } } }),
        json!({ "skills": { "climb": { "options": { "wet": { "modifer": 1 } } } } }),
        json!({ "stats": { "life": { "inital": 1 } } }),
        json!({ "hooks": { "tick": { "wen": "round" } } }),
        json!({ "tests": { "a": [{ "do": "round", "reslts": {} }] } }),
    ] {
        assert!(!is_accepted(&ruleset), "{ruleset}");
    }
}

#[test]
fn a_house_rule_may_remove_keys_with_null() {
    assert!(is_accepted(&json!({ "skills": { "climb": null }, "hooks": { "tick": null } })));
}
