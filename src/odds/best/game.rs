//! A grown graph as a game with a limit on its repeats, and what it is worth.
//!
//! The plain way is a pass for each repeat, from the last to the first. Where no way of playing can
//! last until the limit, one pass that goes across the repeats does for them all.

use super::backwards::{Beyond, Pass, Pins, Stop};
use super::board::{Board, Knots};
use crate::odds::graph::{Graph, NodeId, NodeRole};
use crate::odds::setback::Setback;

/// A chance of lasting until the limit that can be ignored.
const NEGLIGIBLE: f64 = 1e-14;
/// Passes stop once the rest could move no worth by this part.
const SETTLED: f64 = 1e-13;
const LARGEST_KNOT: usize = 200;
/// Each is the logarithm of the weight that a bound gives to lasting until the limit.
const BOUNDS: [f64; 2] = [92.0, 40.0];
/// The work of keeping one answer's regret, which stands in for its memory.
const KEEPING: u64 = 20;

/// What each way of ending is worth.
pub(super) struct Scores {
    /// By node, for those that have no edges.
    pub endings: Vec<f64>,
    /// By edge, for those that end the last repeat. It is empty where that is never reached.
    pub cut_short: Vec<f64>,
    /// For each repeat that leads to another.
    pub reward: f64,
}

/// The answers for one repeat.
pub(super) struct Stage {
    pub picks: Vec<u8>,
    pub regrets: Vec<f32>,
}

/// The answer that a choice is held to in a repeat, if any, and whether the repeat matters.
#[derive(Clone, Copy)]
pub(super) struct Held<'a> {
    pub to: &'a dyn Fn(usize, u32) -> Option<u8>,
    pub varies: bool,
}

pub(super) struct Game {
    pub board: Board,
    pub knots: Knots,
    pub repeats: u32,
    /// Whether the limit on repeats is out of reach.
    pub is_timeless: bool,
}

impl Game {
    pub fn of(graph: &mut Graph<'_>) -> Result<Self, Setback> {
        let experiment = graph.automaton.stretches.experiment;
        let (board, repeats) = (Board::of(graph), experiment.repeats());
        let is_held_back = |node| graph.role(node) == NodeRole::Again && !graph.is_expanded(node);
        let may_end =
            experiment.condition().is_some() && !(0..graph.len() as NodeId).any(is_held_back);
        let mut game =
            Self { board, knots: Knots::of(graph, may_end), repeats, is_timeless: may_end };
        if may_end && !game.always_ends(graph)? {
            (game.knots, game.is_timeless) = (Knots::of(graph, false), false);
        }
        graph.automaton.meter.spend(8 * graph.edges.len() as u64).map(|()| game)
    }

    /// By Chernoff's bound: the most that any play makes of a prize which grows with each repeat.
    fn always_ends(&self, graph: &mut Graph<'_>) -> Result<bool, Setback> {
        for bound in
            BOUNDS.into_iter().filter(|_| self.knots.iter().all(|(it, _)| it.len() <= LARGEST_KNOT))
        {
            let beyond =
                Beyond::Onward { gain: (bound / f64::from(self.repeats)).exp(), reward: 0.0 };
            let mut worths = vec![1.0; graph.len()];
            if self
                .pass(graph, beyond, &|_| None, &mut worths, &mut self.usual_picks(), None)?
                .is_some()
            {
                return Ok((0.0..NEGLIGIBLE * bound.exp()).contains(&worths[0]));
            }
        }
        Ok(false)
    }

    fn usual_picks(&self) -> Vec<u8> {
        self.board.choices.iter().map(|choice| choice.or_usual(None)).collect()
    }

    /// Gives `None` if worths grow without end, and otherwise the regrets if there is a `most_regret`.
    fn pass(
        &self,
        graph: &mut Graph<'_>,
        beyond: Beyond<'_>,
        pins: Pins<'_>,
        worths: &mut [f64],
        picks: &mut [u8],
        most_regret: Option<f64>,
    ) -> Result<Option<Vec<f32>>, Setback> {
        let allowance = graph.automaton.meter.limit.saturating_sub(graph.automaton.meter.work);
        let mut pass = Pass { graph, board: &self.board, beyond, pins, worths, picks };
        let (work, regrets) = match pass.run(&self.knots, allowance) {
            Ok(work) => (work, most_regret.map(|most| pass.regrets(most)).unwrap_or_default()),
            Err(Stop::Unbounded) => return Ok(None),
            Err(Stop::TooMuch) => return Err(Setback::TooMuch(None)),
        };
        graph.automaton.meter.spend(work + KEEPING * regrets.len() as u64).map(|()| Some(regrets))
    }

    /// What the start is worth with the best answers wherever none is held. If none is held at all,
    /// it gives too the answers for each repeat, from the last back until they stay the same.
    pub fn play(
        &self,
        graph: &mut Graph<'_>,
        scores: &Scores,
        held: Option<Held<'_>>,
    ) -> Result<(f64, Vec<Stage>), Setback> {
        let (mut worths, mut picks, mut stages) =
            (scores.endings.clone(), self.usual_picks(), Vec::new());
        let (reward, mut next) = (scores.reward, scores.endings.clone());
        let scale =
            worths.iter().chain(&scores.cut_short).fold(1.0, |most: f64, it| most.max(it.abs()));
        for repeat in (1..=self.repeats).rev() {
            let beyond = match () {
                () if self.is_timeless => Beyond::Onward { gain: 1.0, reward },
                () if repeat == self.repeats => Beyond::Last(&scores.cut_short),
                () => Beyond::Next { worths: &next, reward },
            };
            let pins = |choice| held.and_then(|held| (held.to)(choice, repeat));
            let most_regret =
                held.is_none().then_some(2.0 * scale + f64::from(self.repeats) * reward.abs());
            let regrets = self.pass(graph, beyond, &pins, &mut worths, &mut picks, most_regret)?;
            stages.extend(
                regrets
                    .filter(|_| held.is_none())
                    .map(|regrets| Stage { picks: picks.clone(), regrets }),
            );
            let moved = worths
                .iter()
                .zip(&next)
                .fold(0.0, |most: f64, (now, then)| most.max((now - then).abs()));
            let is_settled = repeat < self.repeats && moved * f64::from(repeat) < SETTLED * scale;
            if self.is_timeless || is_settled && held.is_none_or(|held| !held.varies) {
                break;
            }
            next.clone_from(&worths);
        }
        Ok((worths[0], stages))
    }
}

/// The position among the stages for a repeat, counted from 1.
pub(super) fn stage_of(repeat: u32, repeats: u32, stages: usize) -> usize {
    ((repeats - repeat) as usize).min(stages - 1)
}
