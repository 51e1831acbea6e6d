//! Problems with a tree, and their places in its text.

use super::document::Document;
use super::path::KeyPath;
use crate::problem::Problem;

/// A problem whose place is still a key path.
#[derive(Debug)]
pub(crate) struct Finding {
    pub path: KeyPath,
    /// Whether the key is at fault rather than its value.
    pub in_key: bool,
    pub problem: Problem,
}

impl Finding {
    /// No more than this many are shown, so there is no point in looking for more.
    pub const ENOUGH: usize = 100;

    pub fn key(path: KeyPath, problem: Problem) -> Self {
        Self { path, in_key: true, problem }
    }

    pub fn value(path: KeyPath, problem: Problem) -> Self {
        Self { path, in_key: false, problem }
    }
}

/// Whatever gathers findings.
pub(crate) trait Findings {
    fn note(&mut self, finding: Finding);

    fn fault(&mut self, path: &KeyPath, problem: Problem) {
        self.note(Finding::value(path.clone(), problem));
    }

    fn key_fault(&mut self, path: &KeyPath, problem: Problem) {
        self.note(Finding::key(path.clone(), problem));
    }

    /// The value, or else a note of the problem with it.
    fn checked<T>(&mut self, path: &KeyPath, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.fault(path, problem)).ok()
    }

    fn key_checked<T>(&mut self, path: &KeyPath, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.key_fault(path, problem)).ok()
    }
}

impl Findings for Vec<Finding> {
    fn note(&mut self, finding: Finding) {
        self.push(finding);
    }
}

/// Gives findings their places. A second one about the same value only echoes the first.
pub(crate) fn placed<'a>(
    findings: Vec<Finding>,
    document_of: impl Fn(&KeyPath) -> &'a Document,
) -> Vec<Problem> {
    let mut seen: Vec<(KeyPath, bool)> = Vec::new();
    let mut problems = Vec::new();
    for finding in findings {
        // A fault in a value stands for its key too.
        if seen.iter().any(|(path, in_key)| *path == finding.path && (finding.in_key || !in_key)) {
            continue;
        }
        if seen.len() == Finding::ENOUGH {
            problems.push(Problem::new("there are more problems; fix these first"));
            break;
        }
        seen.push((finding.path.clone(), finding.in_key));
        let document = document_of(&finding.path);
        problems.push(finding.problem.or_at(|| match finding.in_key {
            true => document.key_place(&finding.path),
            false => document.place(&finding.path),
        }));
    }
    problems
}
