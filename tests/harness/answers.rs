//! Assertions about what the program answers.

use serde_json::Value as Json;

pub trait Answer {
    /// Checks for an error with these words in its message or help, and gives it.
    fn error_with(&self, words: &str) -> Json;

    /// In odds, the chance that a field has a value.
    fn chance(&self, field: &str, value: impl Into<Json>) -> f64;

    /// In odds, each value of a field as JSON text, with its chance. Odds leave out a field that
    /// cannot change, which is then certain to be `unchanged`.
    fn chances(&self, field: &str, unchanged: &Json) -> Vec<(String, f64)>;

    fn mean(&self, field: &str) -> f64;

    /// One key of each item in a list.
    fn each(&self, key: &str) -> Json;
}

impl Answer for Json {
    #[track_caller]
    fn error_with(&self, words: &str) -> Json {
        assert_eq!(self["ok"], false, "{self}");
        let text = |key: &str| self["error"][key].as_str().unwrap_or_default();
        assert_has(&format!("{}\n{}", text("message"), text("help")), &[words]);
        self["error"].clone()
    }

    #[track_caller]
    fn chance(&self, field: &str, value: impl Into<Json>) -> f64 {
        let Some(values) = self["fields"][field]["values"].as_array() else {
            panic!("no odds of {field} in {self}");
        };
        let value = value.into();
        values.iter().find(|row| row["value"] == value).map_or(0.0, |row| number(&row["p"]))
    }

    fn chances(&self, field: &str, unchanged: &Json) -> Vec<(String, f64)> {
        let Some(rows) = self["fields"][field]["values"].as_array() else {
            return vec![(unchanged.to_string(), 1.0)];
        };
        rows.iter().map(|row| (row["value"].to_string(), number(&row["p"]))).collect()
    }

    #[track_caller]
    fn mean(&self, field: &str) -> f64 {
        number(&self["fields"][field]["mean"])
    }

    #[track_caller]
    fn each(&self, key: &str) -> Json {
        self.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
    }
}

#[track_caller]
pub fn number(json: &Json) -> f64 {
    json.as_f64().unwrap_or_else(|| panic!("{json} is not a number"))
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-9, "expected {expected}, got {actual}");
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "expected `{part}` in:\n{text}");
    }
}

#[track_caller]
pub fn assert_lacks(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(!text.contains(part), "did not expect `{part}` in:\n{text}");
    }
}

/// The chance that 2d6 totals at least this, by counting.
pub fn two_dice_reach(total: i64) -> f64 {
    let totals = (1..=6).flat_map(|first| (1..=6).map(move |second| first + second));
    totals.filter(|rolled| *rolled >= total).count() as f64 / 36.0
}
