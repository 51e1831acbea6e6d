//! `houserule::page`, as the page's workers call it. Values cross as JSON, in the types of
//! `web/src/engine/bindings.ts`, and an error is a `CallError`.

use std::sync::Arc;

use houserule::Files;
use houserule::page::{Block, Bundle, CallError, ImportedPack, Session, SyncResult};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::wasm_bindgen;

type JsResult<T> = Result<T, String>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: usize, all: usize);
}

fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("every key is text")
}

fn thrown(error: impl Into<CallError>) -> String {
    json(error.into())
}

fn read<T: DeserializeOwned>(json: &str) -> JsResult<T> {
    let block = |error| Block::Verbatim { text: format!("this cannot be read: {error}") };
    serde_json::from_str(json).map_err(|error| thrown(CallError(vec![block(error)])))
}

#[wasm_bindgen]
pub struct WasmSession(Session);

#[wasm_bindgen]
impl WasmSession {
    #[wasm_bindgen(constructor)]
    pub fn open(setup: &str) -> JsResult<Self> {
        Session::open(&read(setup)?, Some(Arc::new(report_progress))).map(Self).map_err(thrown)
    }

    pub fn load_report(&self) -> String {
        json(self.0.load_report())
    }

    pub fn status(&self, who: &str) -> JsResult<String> {
        self.0.status(who).map(json).map_err(thrown)
    }

    pub fn complete(&self, typed: &str, is_question: bool) -> String {
        json(self.0.complete(typed, is_question))
    }

    pub fn rulesets(&self) -> Vec<String> {
        self.0.rulesets()
    }

    pub fn house_rules(&self) -> JsResult<String> {
        self.0.house_rules().map(json).map_err(thrown)
    }

    pub fn ruleset_of(&self, saved: &[u8]) -> JsResult<Option<String>> {
        self.0.ruleset_of(saved).map_err(thrown)
    }

    /// Adds a file for a line to read.
    pub fn put(&self, path: &str, contents: &[u8]) -> JsResult<()> {
        self.0.files().write(path, contents).map_err(thrown)
    }

    pub fn run(&mut self, line: &str, answers: Vec<String>) -> JsResult<String> {
        self.0.run(line, &answers).map(json).map_err(thrown)
    }

    pub fn copy_script(&mut self, file: &str) -> JsResult<String> {
        self.0.copy_script(file).map(json).map_err(thrown)
    }

    pub fn ask(&mut self, question: &str) -> JsResult<String> {
        self.0.ask(&read(question)?).map(json).map_err(thrown)
    }

    pub fn export(&mut self, question: &str, format: &str) -> JsResult<String> {
        self.0.export(&read(question)?, read(format)?).map_err(thrown)
    }
}

/// Files that the user has chosen.
#[wasm_bindgen]
pub struct Upload(Files);

#[wasm_bindgen]
impl Upload {
    #[wasm_bindgen(constructor)]
    pub fn empty() -> Self {
        Self(Files::in_memory())
    }

    pub fn put(&self, path: &str, contents: &[u8]) -> JsResult<()> {
        self.0.write(path, contents).map_err(thrown)
    }

    /// The pack in a folder or a zip among them.
    pub fn pack(&self, path: &str) -> JsResult<String> {
        let (bundle, left_out) = Bundle::read(&self.0, path).map_err(thrown)?;
        Ok(json(ImportedPack { bundle, left_out }))
    }
}

#[wasm_bindgen]
pub fn zip(bundle: &str) -> JsResult<Vec<u8>> {
    read::<Bundle>(bundle)?.zip().map_err(thrown)
}

#[wasm_bindgen]
pub fn sync(bundle: &str, copies: &str) -> JsResult<String> {
    read::<Bundle>(bundle)?.sync(&read(copies)?).map(SyncResult::from).map(json).map_err(thrown)
}

/// The JSON Schema of a ruleset.
#[wasm_bindgen]
pub fn schema() -> String {
    houserule::schema()
}

/// Text as one word of a line.
#[wasm_bindgen]
pub fn word(text: &str) -> String {
    houserule::Completions::word_for(text).unwrap_or_default()
}
