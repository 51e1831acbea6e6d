//! One line of JSON.

use serde::Serialize;

use crate::report::text::printer::is_unsafe;

pub(super) fn json_line(ok: bool, body: impl Serialize) -> String {
    #[derive(Serialize)]
    struct Line<T> {
        ok: bool,
        #[serde(flatten)]
        body: T,
    }

    safe_json(&Line { ok, body })
}

/// JSON escapes only some control characters, and a terminal obeys others too.
pub(in crate::report) fn safe_json(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).expect("every key is text");
    if !text.contains(is_unsafe) {
        return text;
    }
    let escape = |letter| {
        if is_unsafe(letter) { format!("\\u{:04x}", u32::from(letter)) } else { letter.to_string() }
    };
    text.chars().map(escape).collect()
}
