//! Iterative deepening: looks behind the cut of an exact answer, by asking again with a finer one.
//!
//! Values are 64-bit, so nothing behind the finest cut can move a printed mean or spread.

use super::steps::ExactOutcome;
use crate::odds::answer::{FieldOdds, Odds};
use crate::odds::question::Effort;
use crate::problem::{Cause, Problem};

/// Each share of the usual cut to try, with about how many times the usual work it takes.
/// A value that grows without end overflows before the finest, so there are others to fall back on.
const CUTS: [(f64, u64); 4] = [(1e-32, 8), (1e-20, 6), (1e-10, 3), (1e-5, 2)];
/// A change smaller than this, in a figure near 1, is not worth a longer list of values.
const SETTLED: f64 = 1e-9;

/// What could lie behind a cut.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Frontier {
    /// Only more of what has been seen: repeats of known states, or dice that add to a sum.
    Closed,
    /// A script's loop goes on to new states, and so to any value that it may give.
    InLoop,
    /// Dice go on exploding, or repeats go on to new states.
    Open,
}

/// `spent` is the work that the first answer took, and `peers` how many studies are asked together.
pub(crate) fn deepened(
    mut first: Odds,
    spent: u64,
    peers: usize,
    effort: Effort,
    ask: impl Fn(Effort) -> Result<ExactOutcome, Problem>,
) -> Result<Odds, Problem> {
    first.weigh_cut_tails();
    let could_mislead = |it: &FieldOdds| it.values().len() == 1 || it.numbers().next().is_some();
    // Best play has answers only for the decisions that are in front of the usual cut.
    if first.unresolved == 0.0 || first.play.is_some() || !first.fields.iter().any(could_mislead) {
        return Ok(first);
    }
    let is_in_doubt = first.fields.iter().any(|it| it.mean_bound().or(it.spread_bound()).is_some());
    // Exploding dice and long fights are everyday questions, so they get only a moment.
    let allowance = match first.frontier {
        _ if is_in_doubt || first.is_empty() => effort.exact / CUTS.len() as u64,
        Frontier::InLoop => effort.exact / 8,
        Frontier::Open => effort.exact / 100 / peers.max(1) as u64,
        Frontier::Closed => return Ok(first),
    };
    for (cut, _) in CUTS.into_iter().filter(|(_, times)| spent * times <= allowance) {
        match ask(Effort { exact: allowance, cut, ..effort }) {
            Ok(ExactOutcome::Exact(mut deeper)) => {
                deeper.weigh_cut_tails();
                return Ok(if is_in_doubt || differs(&first, &deeper) { *deeper } else { first });
            }
            Err(problem) if problem.cause == Cause::Interrupt => return Err(problem),
            Ok(ExactOutcome::TooMuch(_)) | Err(_) => {}
        }
    }
    Ok(first)
}

/// Whether a mean or a spread has moved, or what looked certain has proved not to be.
fn differs(first: &Odds, deeper: &Odds) -> bool {
    let has_moved = |one: Option<f64>, other: Option<f64>, by: f64| match one.zip(other) {
        Some((one, other)) => (one - other).abs() > by * (one.abs() / 100.0).max(1.0),
        None => one != other,
    };
    deeper.fields.iter().any(|new| match first.about(&new.subject) {
        Some(old) => {
            old.values().len() == 1 && new.values().len() > 1
                || has_moved(old.mean(), new.mean(), SETTLED)
                || has_moved(old.spread(), new.spread(), 1000.0 * SETTLED)
        }
        None => new.spread().is_some_and(|spread| spread > 1000.0 * SETTLED) || first.is_empty(),
    })
}
