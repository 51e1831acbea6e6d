//! Finds a small tree of thresholds that loses little beside the best answers.

use super::features::Feature;

const MOST_LEAVES: usize = 6;
const DEEPEST: usize = 4;
/// A tree is good enough once it loses only this part of what the best single answer does.
const ENOUGH: f64 = 0.01;
/// One split must beat another by this part, so that the feature which is listed first wins a tie.
const BETTER: f64 = 1e-7;

#[derive(Clone, Copy)]
pub(super) struct Threshold {
    pub feature: usize,
    /// A number passes with at most this rank, and anything else with exactly this one.
    pub rank: u32,
}

#[derive(Clone)]
pub(super) enum DecisionTree {
    /// By its position among all the ask's answers.
    Answer(usize),
    /// With the branch for passing, and then for failing.
    Split(Threshold, Box<[DecisionTree; 2]>),
}

impl Threshold {
    #[inline]
    pub fn passes(self, features: &[Feature], node: usize, repeat: u32) -> bool {
        let feature = &features[self.feature];
        match feature.values[0].as_number() {
            Some(_) => feature.rank(node, repeat) <= self.rank,
            None => feature.rank(node, repeat) == self.rank,
        }
    }
}

impl DecisionTree {
    pub fn answer(&self, features: &[Feature], node: usize, repeat: u32) -> usize {
        match self {
            Self::Answer(answer) => *answer,
            Self::Split(threshold, branches) => branches
                [usize::from(!threshold.passes(features, node, repeat))]
            .answer(features, node, repeat),
        }
    }

    pub fn uses(&self, feature: usize) -> bool {
        matches!(self, Self::Split(threshold, branches) if threshold.feature == feature || branches.iter().any(|it| it.uses(feature)))
    }
}

/// One time that the ask comes up.
pub(super) struct Sample {
    /// Its position among those that the features were read from.
    pub node: usize,
    pub repeat: u32,
    /// Where its costs start.
    pub costs: usize,
}

pub(super) struct Fitter<'a> {
    pub features: &'a [Feature],
    pub answers: usize,
    /// What each answer loses, for each sample.
    pub costs: &'a [f64],
}

fn least(costs: &[f64]) -> (usize, f64) {
    let lesser = |best: (usize, f64), next: (usize, f64)| if next.1 < best.1 { next } else { best };
    costs.iter().copied().enumerate().fold((0, f64::INFINITY), lesser)
}

/// Gini's measure, which falls as the answers come apart even before any one wins.
fn impurity(costs: &[f64]) -> f64 {
    1.0 / costs.iter().map(|cost| 1.0 / cost.max(f64::MIN_POSITIVE)).sum::<f64>()
}

impl Fitter<'_> {
    /// The tree, and about what it loses.
    pub fn fit(&self, samples: &[&Sample]) -> (f64, DecisionTree) {
        let mut trees = self.trees(samples, DEEPEST);
        let (worst, best) = (trees[0].0, trees[MOST_LEAVES - 1].0);
        let slack = if best == 0.0 { 0.0 } else { best.max(ENOUGH * worst) * (1.0 + ENOUGH) };
        trees.swap_remove(trees.iter().position(|(loss, _)| *loss <= slack).unwrap_or(0))
    }

    /// For each number of leaves from 1 up, the best tree that it finds with no more.
    fn trees(&self, samples: &[&Sample], depth: usize) -> Vec<(f64, DecisionTree)> {
        let (answer, loss) = least(&self.sums(samples, 1, |_| 0));
        let mut trees = vec![(loss, DecisionTree::Answer(answer)); MOST_LEAVES];
        if depth == 0 || loss == 0.0 {
            return trees;
        }
        for (threshold, depth) in self.best_thresholds(samples).into_iter().zip([0, depth - 1]) {
            let Some(threshold) = threshold else { continue };
            let (passing, failing): (Vec<_>, Vec<_>) =
                samples.iter().partition(|it| threshold.passes(self.features, it.node, it.repeat));
            let (passing, failing) = (self.trees(&passing, depth), self.trees(&failing, depth));
            for (leaves, tree) in trees.iter_mut().enumerate() {
                for (one, other) in passing[..leaves].iter().zip(failing[..leaves].iter().rev()) {
                    if one.0 + other.0 < tree.0 * (1.0 - BETTER) {
                        let branches = Box::new([one.1.clone(), other.1.clone()]);
                        *tree = (one.0 + other.0, DecisionTree::Split(threshold, branches));
                    }
                }
            }
        }
        trees
    }

    /// Each answer's costs, added up within each of some classes.
    fn sums(
        &self,
        samples: &[&Sample],
        classes: usize,
        class: impl Fn(&Sample) -> u32,
    ) -> Vec<f64> {
        let mut sums = vec![0.0; classes * self.answers];
        for sample in samples {
            let costs = &self.costs[sample.costs..][..self.answers];
            let own = &mut sums[class(sample) as usize * self.answers..];
            own.iter_mut().zip(costs).for_each(|(sum, cost)| *sum += cost);
        }
        sums
    }

    /// The threshold that loses least as the last one, and the one that best parts the answers for more.
    fn best_thresholds(&self, samples: &[&Sample]) -> [Option<Threshold>; 2] {
        let mut best = [(f64::INFINITY, None); 2];
        let add = |sum: &[f64], more: &[f64]| {
            sum.iter().zip(more).map(|(sum, more)| sum + more).collect::<Vec<f64>>()
        };
        for (position, feature) in self.features.iter().enumerate() {
            let sums =
                self.sums(samples, feature.values.len(), |it| feature.rank(it.node, it.repeat));
            let (own, none): (Vec<&[f64]>, _) =
                (sums.chunks(self.answers).collect(), vec![0.0; self.answers]);
            let mut above = vec![none.clone(); own.len()];
            (1..own.len()).rev().for_each(|rank| above[rank - 1] = add(&above[rank], own[rank]));
            let mut below = none;
            for (rank, (own, above)) in (0..).zip(own.into_iter().zip(above)) {
                let through = add(&below, own);
                let sides = match feature.values[0].as_number() {
                    Some(_) => [through.clone(), above],
                    None => [own.to_vec(), add(&below, &above)],
                };
                let marks = [
                    least(&sides[0]).1 + least(&sides[1]).1,
                    impurity(&sides[0]) + impurity(&sides[1]),
                ];
                let parts_them = sides.iter().all(|side| side.iter().any(|it| *it > 0.0));
                for (best, mark) in best.iter_mut().zip(marks) {
                    if parts_them && mark < best.0 * (1.0 - BETTER) {
                        *best = (mark, Some(Threshold { feature: position, rank }));
                    }
                }
                below = through;
            }
        }
        best.map(|(_, threshold)| threshold)
    }
}
