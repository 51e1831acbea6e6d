//! A grown graph as a decision process with a limit on its repeats, and what it is worth.
//!
//! The plain way is a pass for each repeat, from the last to the first. Where no way of playing can
//! last until the limit, one pass that goes across the repeats does for them all.

use super::backwards::{Beyond, Failure, Pass};
use super::board::Board;
use super::track::Track;
use crate::odds::effort::Meter;
use crate::odds::graph::{Graph, Knots, NodeId, NodeRole};
use crate::odds::setback::Setback;

/// A chance of lasting until the limit that can be ignored.
const NEGLIGIBLE: f64 = 1e-11;
/// Passes stop once the rest could move no worth by this part.
const SETTLED: f64 = 1e-13;
const LARGEST_KNOT: u32 = 200;
/// Each is the logarithm of the weight that a bound gives to lasting until the limit.
const BOUNDS: [f64; 3] = [70.0, 35.0, 140.0];
/// The work of keeping one answer's regret, which stands in for its memory.
const KEEPING: u64 = 20;

/// What each way of ending is worth.
pub(super) struct Scores {
    /// By spot, for those that have no edges.
    pub endings: Vec<f64>,
    /// By the track's targets, for those that end the last repeat. It is empty where that is never reached.
    pub cut_short: Vec<Option<f64>>,
    /// For each repeat that leads to another.
    pub reward: f64,
}

/// The answers for one repeat.
pub(super) struct RepeatPlan {
    pub picks: Vec<u8>,
    pub regrets: Vec<f32>,
}

impl RepeatPlan {
    /// Gives some choices of one dilemma the same answer, if any is as good as the best for them all.
    pub fn agree(&mut self, board: &Board, choices: &[usize]) -> bool {
        let (first, answers) = (self.picks[choices[0]], board.choices[choices[0]].answers);
        let serves = |answer: &u8| {
            choices.iter().map(|at| &board.choices[*at]).all(|choice| {
                choice.allows(*answer)
                    && self.regrets[choice.first_answer + usize::from(*answer)] == 0.0
            })
        };
        let common = [first].into_iter().chain(0..answers).find(serves);
        common.inspect(|answer| choices.iter().for_each(|at| self.picks[*at] = *answer)).is_some()
    }
}

/// The answer that a choice is held to in a repeat, if any, and whether the repeat matters.
#[derive(Clone, Copy)]
pub(super) struct Held<'a> {
    pub to: &'a dyn Fn(usize, u32) -> Option<u8>,
    pub varies: bool,
}

pub(super) struct Process {
    pub board: Board,
    pub track: Track,
    pub repeats: u32,
    /// Whether the limit on repeats is out of reach.
    pub is_timeless: bool,
}

impl Process {
    pub fn of(graph: &mut Graph<'_>) -> Result<Self, Setback> {
        let experiment = graph.automaton.stretches.experiment;
        let (board, repeats) = (Board::of(graph), experiment.repeats());
        let is_held_back = |node| graph.role(node) == NodeRole::Again && !graph.is_expanded(node);
        let may_end =
            experiment.condition().is_some() && !(0..graph.len() as NodeId).any(is_held_back);
        let (track, meter) =
            (Track::of(graph, &board, Knots::of(graph, may_end)), &mut graph.automaton.meter);
        let mut process = Self { board, track, repeats, is_timeless: may_end };
        meter.spend(8 * process.track.targets.len() as u64)?;
        if may_end && !process.always_ends(meter)? {
            (process.track, process.is_timeless) =
                (Track::of(graph, &process.board, Knots::of(graph, false)), false);
        }
        Ok(process)
    }

    /// By Chernoff's bound: the most that any play makes of a prize which grows with each repeat.
    fn always_ends(&self, meter: &mut Meter<'_>) -> Result<bool, Setback> {
        let (track, board, is_free) =
            (&self.track, &self.board, &vec![true; self.board.choices.len()]);
        for bound in BOUNDS
            .into_iter()
            .filter(|_| track.cycles.iter().all(|(start, end)| end - start <= LARGEST_KNOT))
        {
            let beyond =
                Beyond::Onward { gain: (bound / f64::from(self.repeats)).exp(), reward: 0.0 };
            let (worths, picks) = (&mut vec![1.0; track.nodes.len()], &mut self.usual_picks());
            let is_bounded =
                run(&mut Pass { track, board, beyond, is_free, worths, picks }, meter)?;
            if is_bounded && (0.0..NEGLIGIBLE * bound.exp()).contains(&worths[track.start()]) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn usual_picks(&self) -> Vec<u8> {
        self.board.choices.iter().map(|choice| choice.or_usual(None)).collect()
    }

    /// The most that any play can make of the start.
    pub fn most(&self, meter: &mut Meter<'_>, scores: &Scores) -> Result<f64, Setback> {
        // Holding nothing still spares the pass from keeping its answers.
        Ok(self.play(meter, scores, Some(Held { to: &|_, _| None, varies: false }))?.0)
    }

    /// What the start is worth with the best answers wherever none is held. If none is held at all,
    /// it gives too the answers for each repeat, from the last back until they stay the same.
    pub fn play(
        &self,
        meter: &mut Meter<'_>,
        scores: &Scores,
        held: Option<Held<'_>>,
    ) -> Result<(f64, Vec<RepeatPlan>), Setback> {
        let (track, board, reward) = (&self.track, &self.board, scores.reward);
        let (mut worths, mut picks, mut plans) =
            (scores.endings.clone(), self.usual_picks(), Vec::new());
        let scale = worths
            .iter()
            .chain(scores.cut_short.iter().flatten())
            .fold(1.0, |most: f64, it| most.max(it.abs()));
        let starts: Vec<usize> = (0..track.stops.len())
            .filter(|spot| !self.is_timeless && track.stops[*spot].is_start)
            .collect();
        let mut is_free = vec![true; picks.len()];
        for repeat in (1..=self.repeats).rev() {
            if let Some(held) = held.filter(|held| held.varies || repeat == self.repeats) {
                for (choice, pin) in
                    (0..picks.len()).filter_map(|choice| Some((choice, (held.to)(choice, repeat)?)))
                {
                    (picks[choice], is_free[choice]) = (pin, false);
                }
            }
            let beyond = if self.is_timeless {
                Beyond::Onward { gain: 1.0, reward }
            } else if repeat == self.repeats {
                Beyond::Last(&scores.cut_short)
            } else {
                Beyond::Next
            };
            let mut pass = Pass {
                track,
                board,
                beyond,
                is_free: &is_free,
                worths: &mut worths,
                picks: &mut picks,
            };
            run(&mut pass, meter)?;
            if held.is_none() {
                meter.spend(KEEPING * board.answers() as u64)?;
                let regrets = pass.regrets(2.0 * scale + f64::from(self.repeats) * reward.abs());
                plans.push(RepeatPlan { picks: pass.picks.to_vec(), regrets });
            }
            let earlier: Vec<f64> =
                starts.iter().map(|spot| reward + pass.mean(track.stops[*spot])).collect();
            let moves = starts
                .iter()
                .zip(earlier)
                .map(|(spot, worth)| (std::mem::replace(&mut worths[*spot], worth) - worth).abs());
            let is_settled = moves.fold(0.0, f64::max) * f64::from(repeat) < SETTLED * scale
                && repeat < self.repeats;
            if self.is_timeless || is_settled && held.is_none_or(|held| !held.varies) {
                break;
            }
        }
        Ok((worths[track.start()] - reward, plans))
    }
}

/// Says whether every worth is bounded.
fn run(pass: &mut Pass<'_>, meter: &mut Meter<'_>) -> Result<bool, Setback> {
    match pass.run(meter.limit.saturating_sub(meter.work)) {
        Ok(work) => meter.spend(work).map(|()| true),
        Err(Failure::Unbounded) => Ok(false),
        Err(Failure::TooMuch) => Err(Setback::TooMuch(None)),
    }
}

/// The position among the plans for a repeat, counted from 1.
pub(super) fn plan_of(repeat: u32, repeats: u32, plans: usize) -> usize {
    ((repeats - repeat) as usize).min(plans - 1)
}
