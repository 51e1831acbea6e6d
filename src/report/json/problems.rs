//! Problems as JSON, and the notice of a reload that may carry one.

use indexmap::IndexMap;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value as Json, json};

use super::{json_line, safe_json};
use crate::game::{Notice, NoticeKind};
use crate::problem::{Problem, Problems};

pub(in crate::report) fn failure(problems: &Problems) -> String {
    let mut body = json!({ "error": error(problems.first()) });
    if problems.all().len() > 1 {
        body["problems"] = errors(problems.all());
    }
    json_line(false, body)
}

pub(in crate::report) fn with_reload(answer: &str, notice: &Notice) -> Option<String> {
    let reload = match &notice.0 {
        NoticeKind::Reloaded(files, _, lost) if lost.is_empty() => {
            json!({ "ok": true, "files": files })
        }
        NoticeKind::Reloaded(files, _, lost) => {
            json!({ "ok": true, "files": files, "unused": lost })
        }
        NoticeKind::Broken(files, problems) => {
            json!({ "ok": false, "files": files, "error": error(problems.first()) })
        }
        _ => return None,
    };
    let reload = to_raw_value(&reload).ok()?;
    let mut answer: IndexMap<String, &RawValue> = serde_json::from_str(answer).ok()?;
    answer.insert("reload".to_owned(), &reload);
    Some(safe_json(&answer))
}

pub(super) fn error(problem: &Problem) -> Json {
    let mut error = json!({ "message": problem.message });
    if problem.is_refusal() {
        error["refused"] = true.into();
    }
    if let Some((file, line)) = problem.location() {
        (error["file"], error["line"]) = (file.into(), line.into());
    }
    if let Some((file, line)) = problem.other_location() {
        error["other"] = json!({ "file": file, "line": line });
    }
    if let Some(help) = problem.help() {
        error["help"] = help.into();
    }
    error
}

pub(super) fn errors(problems: &[Problem]) -> Json {
    problems.iter().map(error).collect()
}
