//! Questions. Whatever their words, they reach only `odds` and `compare`, so a link's are safe to run.

use houserule::{Problems, View, Viewed};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::session::Session;
use crate::{Raw, failure, raw, read, written};

const KEPT_ANSWERS: usize = 12;

#[derive(Deserialize)]
struct Question {
    line: String,
    /// Whether to answer under the rules from before the edit too.
    beside_earlier: bool,
    view: Option<View>,
}

#[derive(Serialize)]
struct Answer {
    blocks: Raw,
    chart: Option<Raw>,
    headline: Raw,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Form {
    Svg,
    Csv,
    Markdown,
}

/// What follows `odds`, which may be left out; or `None` for a line that starts with `compare`.
fn after_odds(line: &str) -> Option<&str> {
    let line = line.trim_start();
    match line.split_once(' ').unwrap_or((line, "")) {
        (verb, _) if verb.eq_ignore_ascii_case("compare") => None,
        (verb, rest) if verb.eq_ignore_ascii_case("odds") => Some(rest),
        _ => Some(line),
    }
}

#[wasm_bindgen]
impl Session {
    /// Its tables, its chart and its headline.
    pub fn ask(&mut self, question: &str) -> Result<String, String> {
        let viewed = self.viewed(&read(question)?)?;
        let (blocks, headline) = (raw(viewed.blocks()), raw(viewed.headline()));
        Ok(written(&Answer { blocks, chart: viewed.chart().ok().map(raw), headline }))
    }

    /// The text of a file.
    pub fn export(&mut self, question: &str, form: &str) -> Result<String, String> {
        let viewed = self.viewed(&read(question)?)?;
        match read(form)? {
            Form::Svg => viewed.svg().map_err(failure),
            Form::Csv => Ok(format!("\u{feff}{}", viewed.csv())),
            Form::Markdown => Ok(viewed.markdown()),
        }
    }

    /// As [`complete`](Self::complete), where `odds` may be left out.
    pub fn complete_question(&self, typed: &str) -> String {
        self.complete(&after_odds(typed).map_or(typed.to_owned(), |rest| format!("odds {rest}")))
    }
}

impl Session {
    fn viewed(&mut self, question: &Question) -> Result<Viewed<'_>, String> {
        let position = match after_odds(&question.line) {
            None => self.answer(question.line.clone()),
            Some(rest) => {
                // The earlier rules may lack what it names.
                let is_compared = question.beside_earlier && !rest.trim().is_empty();
                let compared = is_compared.then(|| self.answer(format!("compare previous {rest}")));
                compared
                    .and_then(Result::ok)
                    .map_or_else(|| self.answer(format!("odds {rest}")), Ok)
            }
        };
        let (_, reply) = &self.answered[position.map_err(failure)?];
        reply.viewed(question.view).ok_or_else(|| reply.blocks())
    }

    /// Its position among those that are answered.
    fn answer(&mut self, line: String) -> Result<usize, Problems> {
        if let Some(position) = self.answered.iter().position(|(known, _)| *known == line) {
            return Ok(position);
        }
        if after_odds(&line).is_none() {
            self.recall_earlier();
        }
        let reply = self.game.run(&line)?;
        self.answered.insert(0, (line, reply));
        self.answered.truncate(KEPT_ANSWERS);
        Ok(0)
    }
}
