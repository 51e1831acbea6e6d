//! The library, as the page's workers call it. All that crosses is JSON, whose shapes are in
//! `web/src/engine/types.ts`. An error is a list of blocks.

mod asking;
mod packs;
mod playing;
mod session;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use wasm_bindgen::prelude::wasm_bindgen;

/// JSON that the library wrote, to go inside more of it.
type Raw = Box<RawValue>;

fn raw(json: String) -> Raw {
    RawValue::from_string(json).expect("the library writes JSON")
}

fn written(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}

fn read<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|error| {
        let text = format!("this cannot be read: {error}");
        written(&serde_json::json!([{ "kind": "verbatim", "text": text }]))
    })
}

fn failure(problems: impl Into<houserule::Problems>) -> String {
    problems.into().blocks()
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
