//! Rule tests as they are written, and the files that hold them.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::files::{FileSnapshot, PackFile};
use crate::problem::Problem;
use crate::ruleset::{Layer, Section};
use crate::yaml::{Document, Entries, Findings, KeyPath, Node, placed, shape};

const MOST_FILES: usize = 200;
const MOST_PROBLEMS: usize = 20;

/// A test. It starts from the sample characters.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TestSpec {
    /// Lines to run in order, each alone or with what it expects.
    pub steps: Vec<StepSpec>,
    /// Characters to add, or fields to change on the samples.
    pub characters: Entries<Entries<Node>>,
    /// Settings that differ for this test.
    pub settings: Entries<Node>,
}

/// A line of a test, and what it expects.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct StepSpec {
    /// The line, as at the prompt, with `dice=` for whatever it rolls and `cards=` for whatever it draws.
    #[serde(rename = "do")]
    pub line: String,
    /// How many times to run it. Only the last is checked.
    pub times: Option<i64>,
    /// Results that it gives. `null` expects a result to be absent.
    pub results: Entries<Node>,
    /// Fields afterwards, as `lynn.life: 15`.
    pub fields: Entries<Node>,
    /// Words that its narration contains, or for `odds` its best policy.
    pub says: Option<String>,
    /// That the rules refuse it: `true`, or words that the refusal contains.
    pub refused: Option<Node>,
    /// That it is an error: `true`, or words that the error contains.
    pub error: Option<Node>,
    /// For `odds`: the mean of each field. A sweep takes a list, with a figure for each cell.
    pub mean: Entries<Node>,
    /// For `odds`: for each field, the chance of a value or a range, as `1/6`, `0.25` or `75%`. A lone figure is the chance that it is true.
    pub chance: Entries<Node>,
}

/// A test, and where it is written.
#[derive(Debug)]
pub(crate) struct RuleTest {
    pub name: String,
    pub spec: TestSpec,
    pub document: Arc<Document>,
    pub path: KeyPath,
}

/// One layer's own tests. They are read only when wanted, so that they cost play nothing.
pub(crate) fn read_tests(layer: &Layer, problems: &mut Vec<Problem>) -> Vec<RuleTest> {
    let own = &layer.document;
    let mut tests = tests_in(own, &Section::Tests.path(), problems);
    let mut snapshot = FileSnapshot::default();
    let earlier = problems.len();
    for (path, file) in test_files(layer, problems) {
        if problems.len() > earlier + MOST_PROBLEMS {
            break;
        }
        match snapshot.read(&file).and_then(Document::parse).map(Arc::new) {
            Ok(file) => tests.extend(tests_in(&file, &KeyPath::default(), problems)),
            Err(problem) => problems.push(problem.or_at(|| own.place(&path))),
        }
    }
    tests
}

pub(crate) fn test_files(layer: &Layer, problems: &mut Vec<Problem>) -> Vec<(KeyPath, PackFile)> {
    let (document, path) = (&layer.document, Section::TestFiles.path());
    let mut findings = Vec::new();
    let listed: Vec<String> = shape(layer.section(Section::TestFiles), path.clone(), &mut findings);
    if listed.len() > MOST_FILES {
        findings.key_fault(&path, Problem::new("a ruleset may have 200 test files"));
    }
    problems.extend(placed(findings, |_| document));
    let files = listed.iter().enumerate().take(MOST_FILES).filter_map(|(index, written)| {
        let path = path.index(index);
        let file = layer.file.join(written);
        let file = file.map_err(|problem| problems.push(problem.at(document.place(&path))));
        Some((path, file.ok()?))
    });
    files.collect()
}

fn tests_in(file: &Arc<Document>, path: &KeyPath, problems: &mut Vec<Problem>) -> Vec<RuleTest> {
    let mut findings = Vec::new();
    let specs: Entries<TestSpec> =
        shape(file.node(path).unwrap_or(&Node::Null), path.clone(), &mut findings);
    problems.extend(placed(findings, |_| file));
    let test = |(name, spec): (String, _)| RuleTest {
        path: path.key(&name),
        document: Arc::clone(file),
        name,
        spec,
    };
    specs.into_iter().map(test).collect()
}

impl RuleTest {
    /// The path of a step, whether or not the test spells out `steps:`.
    pub fn step_path(&self, index: usize) -> KeyPath {
        match self.document.node(&self.path).and_then(|test| test.get("steps")) {
            Some(_) => self.path.key("steps").index(index),
            None => self.path.index(index),
        }
    }
}
