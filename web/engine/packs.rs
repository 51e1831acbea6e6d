//! Packs, in and out.

use houserule::{Bundle, Files, Synced};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{failure, raw, read, written};

/// Files that the user has handed over.
#[wasm_bindgen]
pub struct Upload(Files);

#[wasm_bindgen]
impl Upload {
    /// With no files yet.
    #[wasm_bindgen(constructor)]
    pub fn begin() -> Self {
        Self(Files::in_memory())
    }

    /// Adds one.
    pub fn put(&self, path: &str, contents: &[u8]) -> Result<(), String> {
        self.0.write(path, contents).map_err(failure)
    }

    /// The pack in a folder or a zip among them, and the files that it leaves out.
    pub fn pack(&self, path: &str) -> Result<String, String> {
        let (bundle, left_out) = Bundle::read(&self.0, path).map_err(failure)?;
        Ok(written(&serde_json::json!({ "bundle": bundle, "left_out": left_out })))
    }
}

/// A pack as a zip.
#[wasm_bindgen]
pub fn zip(bundle: &str) -> Result<Vec<u8>, String> {
    read::<Bundle>(bundle)?.zip().map_err(failure)
}

/// Brings a pack's house rule and the typed text of its built-in game into step.
#[wasm_bindgen]
pub fn sync(bundle: &str, copies: &str) -> Result<String, String> {
    let Synced { rules, texts, warnings } =
        read::<Bundle>(bundle)?.sync(&read(copies)?).map_err(failure)?;
    let warnings = warnings.map(|it| raw(it.blocks()));
    Ok(written(&serde_json::json!({ "rules": rules, "texts": texts, "warnings": warnings })))
}
