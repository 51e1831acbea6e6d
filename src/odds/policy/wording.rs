//! A tree of thresholds as lines for a player, and as a formula for `--answer`.

use indexmap::IndexMap;

use super::decision_tree::{DecisionTree, Threshold};
use super::features::Feature;
use crate::world::Value;

/// Thresholds, each with whether it is passed.
type Path = Vec<(Threshold, bool)>;

pub(super) struct PolicyWriter<'a> {
    pub features: &'a [Feature],
    pub answers: &'a [Value],
    /// Each node and repeat at which the ask can come up.
    pub points: &'a [(usize, u32)],
}

impl PolicyWriter<'_> {
    /// `is_always_open` says whether an answer can be given wherever the tree gives it.
    pub fn lines(
        &self,
        tree: &DecisionTree,
        is_always_open: impl Fn(usize) -> bool,
    ) -> Vec<String> {
        let mut leaves = Vec::new();
        gather(tree, &mut Path::new(), &mut leaves);
        self.drop_needless(&mut leaves);
        let count = |answer: usize| leaves.iter().filter(|(own, _)| *own == answer).count();
        let is_no = |answer: usize| self.answers[answer] == Value::Boolean(false);
        let usual = (0..self.answers.len())
            .rev()
            .max_by_key(|at| (count(*at) + usize::from(is_no(*at) && count(*at) > 0), is_no(*at)))
            .unwrap_or(0);
        let text = |answer: usize| {
            let proviso = if is_always_open(answer) { "" } else { ", if allowed," };
            self.answers[answer].as_answer() + proviso
        };
        let others = leaves.iter().filter(|(answer, _)| *answer != usual);
        let mut lines: Vec<String> = others
            .map(|(answer, path)| format!("{} while {}", text(*answer), self.conditions(path)))
            .collect();
        let last =
            format!("{} {}", if lines.is_empty() { "always" } else { "otherwise" }, text(usual));
        lines.push(last.trim_end_matches(',').to_owned());
        lines
    }

    /// Drops any leaf that another with its answer covers.
    fn drop_needless(&self, leaves: &mut Vec<(usize, Path)>) {
        let fits = |path: &Path, (node, repeat): (usize, u32)| {
            path.iter()
                .all(|(threshold, passed)| threshold.passes(self.features, node, repeat) == *passed)
        };
        for at in (0..leaves.len()).rev() {
            let (answer, own) = &leaves[at];
            let covers = |other: &Path| {
                self.points.iter().all(|point| !fits(own, *point) || fits(other, *point))
            };
            let mut others = leaves[..at].iter().chain(&leaves[at + 1..]);
            if others.any(|(other, path)| other == answer && covers(path)) {
                leaves.remove(at);
            }
        }
    }

    fn conditions(&self, path: &Path) -> String {
        let mut by_feature = IndexMap::<usize, Vec<(u32, bool)>>::new();
        path.iter().for_each(|(threshold, passed)| {
            by_feature.entry(threshold.feature).or_default().push((threshold.rank, *passed))
        });
        let condition = |(feature, thresholds): (usize, Vec<(u32, bool)>)| {
            let Feature { name, values, .. } = &self.features[feature];
            let ranks = |passed| thresholds.iter().filter(move |it| it.1 == passed);
            let failed: Vec<usize> = ranks(false).map(|(rank, _)| *rank as usize).collect();
            let high = ranks(true).map(|(rank, _)| *rank as usize).min();
            let state = match (values[0].as_number(), failed.iter().max().map(|it| it + 1), high) {
                (Some(_), low, Some(high)) if low.unwrap_or(0) == high => values[high].to_string(),
                (Some(_), Some(low), Some(high)) => format!("{} to {}", values[low], values[high]),
                (Some(_), Some(low), None) if low + 1 == values.len() => values[low].to_string(),
                (Some(_), Some(low), None) => format!("{} or more", values[low]),
                (Some(_), None, Some(high)) => format!("{} or less", values[high]),
                (None, _, Some(only)) => values[only].to_string(),
                _ if values.len() == 2 => values[1 - failed[0]].to_string(),
                _ => {
                    let words: Vec<_> = failed.iter().map(|at| values[*at].to_string()).collect();
                    format!("not {}", words.join(" or "))
                }
            };
            format!("{name} is {state}")
        };
        by_feature.into_iter().map(condition).collect::<Vec<_>>().join(" and ")
    }

    pub fn formula(&self, tree: &DecisionTree) -> String {
        match tree {
            DecisionTree::Answer(answer) => literal(&self.answers[*answer]),
            DecisionTree::Split(Threshold { feature, rank }, branches) => {
                let Feature { name, values, .. } = &self.features[*feature];
                let sign = if values[0].as_number().is_some() { "<=" } else { "==" };
                let value = literal(&values[*rank as usize]);
                let [passing, failing] = branches.each_ref().map(|it| self.formula(it));
                format!("if {name} {sign} {value} {{ {passing} }} else {{ {failing} }}")
            }
        }
    }
}

/// Each leaf with the thresholds on the way to it, less any whose other branch gives the same answer.
fn gather(tree: &DecisionTree, path: &mut Path, leaves: &mut Vec<(usize, Path)>) {
    match tree {
        DecisionTree::Answer(answer) => leaves.push((*answer, path.clone())),
        DecisionTree::Split(threshold, branches) => {
            for (own, passed) in [(0, true), (1, false)] {
                let first = leaves.len();
                path.push((*threshold, passed));
                gather(&branches[own], path, leaves);
                path.pop();
                for (answer, way) in &mut leaves[first..] {
                    if matches!(branches[1 - own], DecisionTree::Answer(other) if other == *answer)
                    {
                        way.remove(path.len());
                    }
                }
            }
        }
    }
}

fn literal(value: &Value) -> String {
    match value {
        Value::Text(text) => format!("{text:?}"),
        Value::Character(name) => format!("character({:?})", name.as_str()),
        other => other.to_string(),
    }
}
