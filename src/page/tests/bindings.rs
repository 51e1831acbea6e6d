//! Generates the page's TypeScript types.

use std::collections::BTreeMap;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use crate::page::*;

const BINDINGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/src/engine/bindings.ts");
const COMMAND: &str = "UPDATE_BINDINGS=1 cargo test --lib bindings";

/// Each type that has been reached, by its name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new();
        if T::output_path().is_some() {
            let text = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            let earlier = self.0.insert(T::ident(&config), text.clone());
            assert!(earlier.is_none_or(|it| it == text), "two types share a name:{text}");
        }
        T::visit_generics(self);
        T::visit_dependencies(self);
    }
}

#[test]
fn the_committed_bindings_are_those_of_the_rust_types() {
    let mut all = Declarations::default();
    all.visit::<(GameSetup, OddsQuestion, ExportFormat, WorkingCopy)>();
    all.visit::<(LoadReport, GameStatus, LineResult, OddsAnswer, WordCompletion)>();
    all.visit::<(ImportedPack, SyncResult, HouseRuleSwitch, CallError)>();
    let mut text = format!("// Generated from `houserule::page`, by `{COMMAND}`.\n");
    let declarations: String = all.0.into_values().collect();
    let declarations = declarations.replace("/**\n * ", "/** ").replace("\n */", " */");
    text.extend(declarations.lines().flat_map(|line| [line.trim_end(), "\n"]));
    if env::var_os("UPDATE_BINDINGS").is_some() {
        fs::write(BINDINGS, &text).unwrap();
    }
    assert!(fs::read_to_string(BINDINGS).unwrap() == text, "they have changed: run `{COMMAND}`");
}
