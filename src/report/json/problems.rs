//! Problems as JSON, and the notice of a reload that may carry one.

use indexmap::IndexMap;
use serde_json::value::RawValue;
use serde_json::{Value as Json, json};

use super::line::{json_line, safe_json};
use crate::game::{Notice, NoticeKind};
use crate::problem::{Problem, Problems};

impl Problems {
    /// The problems as one line of JSON, with no newline.
    pub fn json(&self) -> String {
        let mut body = json!({ "error": error(self.first()) });
        if self.all().len() > 1 {
            body["problems"] = errors(self.all());
        }
        json_line(false, body)
    }
}

impl Notice {
    /// An answer's JSON with this notice of a reload in it, under the key `reload`.
    pub fn added_to(&self, answer: &str) -> String {
        #[derive(serde::Serialize)]
        struct WithReload<'a> {
            #[serde(flatten)]
            answer: IndexMap<String, &'a RawValue>,
            reload: Json,
        }

        let reload = match &self.0 {
            NoticeKind::Reloaded(files, _) => json!({ "ok": true, "files": files }),
            NoticeKind::Broken(files, problems) => {
                json!({ "ok": false, "files": files, "error": error(problems.first()) })
            }
            _ => return answer.to_owned(),
        };
        serde_json::from_str(answer)
            .map_or_else(|_| answer.to_owned(), |answer| safe_json(&WithReload { answer, reload }))
    }
}

pub(super) fn error(problem: &Problem) -> Json {
    let mut error = json!({ "message": problem.message });
    if problem.is_refusal() {
        error["refused"] = true.into();
    }
    if let Some((file, line)) = problem.location() {
        (error["file"], error["line"]) = (file.into(), line.into());
    }
    if let Some(help) = problem.help() {
        error["help"] = help.into();
    }
    error
}

pub(super) fn errors(problems: &[Problem]) -> Json {
    problems.iter().map(error).collect()
}
