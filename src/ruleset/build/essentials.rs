//! The name, the ranks and the settings.

use std::sync::Arc;

use super::context::Builder;
use crate::problem::Problem;
use crate::ruleset::{AsValue, Named, RulesetSpec, Section, number_range};
use crate::world::Value;
use crate::yaml::{Entries, KeyPath, Node};

const MOST_RANKS: usize = 30;

impl Builder<'_> {
    pub(super) fn essentials(&mut self, spec: &RulesetSpec) {
        // A misspelt key explains why the right one is missing.
        let misspelt =
            self.findings.iter().any(|finding| finding.in_key && finding.path.keys().len() == 1);
        let layers = Arc::clone(&self.ruleset.layers);
        let base = &layers.all()[0].document;
        if base.root.get("name").and_then(Node::as_text).is_none() && !misspelt {
            let problem = Problem::new("this ruleset has no name")
                .with_help("add a line such as `name: My game`");
            let path = Section::Name.path();
            self.fault(&path, problem.at(base.place(&path)));
        }
        let ranges: Option<Vec<_>> = spec.ranks.iter().map(|text| number_range(text)).collect();
        match ranges
            .map(|ranges| ranges.into_iter().flatten().take(MOST_RANKS + 1).collect::<Vec<i64>>())
        {
            _ if spec.ranks.is_empty() => {}
            Some(ranks) if (2..=MOST_RANKS).contains(&ranks.len()) => self.ruleset.ranks = ranks,
            _ => self.fault(
                &Section::Ranks.path(),
                Problem::new("`ranks` gives 2 to 30 ranks, as in `0..8` or `[4, 6, 8]`"),
            ),
        }
        if spec.skills.is_empty() && !misspelt {
            let problem = Problem::new("this ruleset has no skills")
                .with_help("add `skills:` with a `script` for each, or `extends:` another ruleset");
            self.fault(&Section::Skills.path(), problem);
        }
    }

    pub(super) fn settings(&mut self, written: &Entries<Node>, path: &KeyPath) -> Named<Value> {
        let mut settings = Named::default();
        for (key, node) in written {
            let path = path.key(key);
            if settings.get(key).is_some() {
                self.key_fault(&path, Problem::new(format!("`{key}` is declared twice")));
            }
            let value = self.checked(&path, node.guess());
            settings.insert(key, value.unwrap_or_default());
        }
        settings
    }
}
