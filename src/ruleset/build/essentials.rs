//! What a ruleset says of itself: its name, its ranks and its `changes`.

use super::context::BuildContext;
use super::settings::Settings;
use crate::problem::Problem;
use crate::ruleset::{Layer, RulesetSpec, Section, number_range};
use crate::yaml::{Findings, shape};

const MOST_RANKS: usize = 30;

/// Checks that it has a name and some skills, and gives the ranks to chart.
pub(super) fn check(cx: &mut BuildContext, spec: &RulesetSpec) -> Vec<i64> {
    // A misspelt key explains why the right one is missing.
    let misspelt = cx.findings.iter().any(|it| it.in_key && it.path.keys().len() == 1);
    let (base, path) = (&cx.layers.all()[0], Section::Name.path());
    if base.section(Section::Name).as_text().is_none() && !misspelt {
        let problem = Problem::new("this ruleset has no name")
            .with_help("add a line such as `name: My game`");
        cx.fault(&path, problem.at(base.document.place(&path)));
    }
    let ranks = cx.checked(&Section::Ranks.path(), ranks(&spec.ranks));
    if spec.skills.is_empty() && spec.items.is_empty() && !misspelt {
        let problem = Problem::new("this ruleset has no skills")
            .with_help("add `skills:` with a `script` for each, or `extends:` another ruleset");
        cx.fault(&Section::Skills.path(), problem);
    }
    ranks.flatten().unwrap_or_else(|| (0..=8).collect())
}

fn ranks(written: &[String]) -> Result<Option<Vec<i64>>, Problem> {
    let ranges: Option<Vec<_>> = written.iter().map(|text| number_range(text)).collect();
    let ranks: Vec<i64> = ranges.into_iter().flatten().flatten().take(MOST_RANKS + 1).collect();
    match ranks.len() {
        _ if written.is_empty() => Ok(None),
        2..=MOST_RANKS => Ok(Some(ranks)),
        _ => Err(Problem::new("`ranks` gives 2 to 30 ranks, as in `0..8` or `[4, 6, 8]`")),
    }
}

/// Each layer has its own, so a fault is placed in that layer.
pub(super) fn changes(cx: &mut BuildContext, settings: &Settings) -> Vec<Vec<String>> {
    let (layers, path) = (cx.layers.all(), Section::Changes.path());
    let own = |(position, layer): (usize, &Layer)| {
        let (earlier, written) = (cx.findings.len(), layer.section(Section::Changes));
        let mut sentences: Vec<String> = shape(written, path.clone(), &mut cx.findings);
        if position == 0 && !sentences.is_empty() {
            let problem = Problem::new("only a house rule has `changes`")
                .with_help("add `extends:` with the game that it changes, or use `description`");
            cx.key_fault(&path, problem);
        }
        for (index, sentence) in sentences.iter_mut().enumerate() {
            settings.fill(cx, [sentence], &path.index(index));
        }
        for finding in &mut cx.findings[earlier..] {
            finding.problem.place.get_or_insert_with(|| layer.document.place(&finding.path));
        }
        sentences
    };
    layers.iter().enumerate().map(own).collect()
}
