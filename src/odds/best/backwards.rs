//! One pass backwards through a graph, which gives each state its worth and each decision its answer.

use std::ops::Range;

use super::board::Board;
use super::linear::{Equation, System};
use super::track::{Stop, Track};
use crate::odds::graph::NONE;

/// An answer must be better by this part to replace another, so that rounding decides no tie.
const BETTER: f64 = 1e-13;

/// What it is worth to end a repeat and come to the start of another.
#[derive(Clone, Copy)]
pub(super) enum Beyond<'a> {
    /// That start's worth in this same pass, times `gain`.
    Onward { gain: f64, reward: f64 },
    /// What `worths` has for that start as the pass begins, which it leaves alone.
    Next,
    /// There is no next repeat. It has a score for each target that is a start.
    Last(&'a [Option<f64>]),
}

pub(super) struct Pass<'a> {
    pub track: &'a Track,
    pub board: &'a Board,
    pub beyond: Beyond<'a>,
    /// By choice, whether its pick may change.
    pub is_free: &'a [bool],
    /// By spot, what it is worth to come there. Those that have no edges come with theirs.
    pub worths: &'a mut [f64],
    /// By choice. Each stays as it comes unless another is better.
    pub picks: &'a mut [u8],
}

pub(super) enum Failure {
    /// A gain above 1 has made some worth grow without end.
    Unbounded,
    TooMuch,
}

impl Pass<'_> {
    /// Gives the work that it took.
    pub fn run(&mut self, allowance: u64) -> Result<u64, Failure> {
        let mut system = System::default();
        for (alone, cycle) in self.track.legs() {
            for spot in alone {
                let stop = self.track.stops[spot];
                self.improve(stop);
                match self.beyond {
                    _ if !stop.is_start => self.worths[spot] = self.mean(stop),
                    Beyond::Onward { gain, reward } => {
                        self.worths[spot] = reward + gain * self.mean(stop)
                    }
                    Beyond::Next | Beyond::Last(_) => {}
                }
            }
            self.solve_cycle(cycle, &mut system, allowance)?;
        }
        Ok(system.work + self.track.targets.len() as u64 + 6 * self.worths.len() as u64)
    }

    /// By its position among the track's targets.
    #[inline]
    fn worth_of(&self, at: usize) -> f64 {
        let onward = self.worths[self.track.targets[at] as usize];
        if let Beyond::Last(scores) = self.beyond { scores[at].unwrap_or(onward) } else { onward }
    }

    /// What a stop leads to.
    #[inline]
    pub fn mean(&self, stop: Stop) -> f64 {
        let (first, (targets, chances)) = (stop.targets as usize, self.track.ways(stop));
        match (self.picks.get(stop.choice as usize), self.beyond) {
            (Some(pick), _) => self.worth_of(first + usize::from(*pick)),
            (_, Beyond::Last(_)) => {
                (first..).zip(chances).map(|(at, chance)| chance * self.worth_of(at)).sum()
            }
            _ => targets
                .iter()
                .zip(chances)
                .map(|(spot, chance)| chance * self.worths[*spot as usize])
                .sum(),
        }
    }

    /// Says whether the stop is a decision that has found a better answer.
    #[inline]
    fn improve(&mut self, stop: Stop) -> bool {
        let (position, first) = (stop.choice as usize, stop.targets as usize);
        if stop.choice == NONE || !self.is_free[position] {
            return false;
        }
        let (earlier, choice) = (self.picks[position], &self.board.choices[position]);
        let mut best = self.worth_of(first + usize::from(earlier));
        for answer in (0..choice.answers).filter(|answer| choice.allows(*answer)) {
            let worth = self.worth_of(first + usize::from(answer));
            if worth > best + BETTER * best.abs().max(1.0) {
                (best, self.picks[position]) = (worth, answer);
            }
        }
        self.picks[position] != earlier
    }

    /// Works out the worths under the answers so far, and then improves those, until none can be.
    fn solve_cycle(
        &mut self,
        cycle: Range<usize>,
        system: &mut System,
        allowance: u64,
    ) -> Result<(), Failure> {
        let stops = &self.track.stops[cycle.clone()];
        loop {
            system.begin(stops.len());
            for stop in stops {
                let equation = self.equation(*stop, &cycle, &mut system.shares);
                system.add(equation).ok_or(Failure::Unbounded)?;
                if system.work > allowance {
                    return Err(Failure::TooMuch);
                }
            }
            self.worths[cycle.clone()].copy_from_slice(system.solve());
            if stops.iter().filter(|stop| self.improve(**stop)).count() == 0 {
                return Ok(());
            }
        }
    }

    #[inline]
    fn equation(&self, stop: Stop, cycle: &Range<usize>, shares: &mut [f64]) -> Equation {
        let (gain, reward) = match self.beyond {
            Beyond::Onward { gain, reward } if stop.is_start => (gain, reward),
            _ => (1.0, 0.0),
        };
        let (first, chances) = match self.picks.get(stop.choice as usize) {
            Some(pick) => (stop.targets as usize + usize::from(*pick), &[1.0][..]),
            None => (stop.targets as usize, self.track.ways(stop).1),
        };
        let mut equation =
            Equation { constant: reward, leaves: 1.0 - gain + gain * self.track.cut(stop) };
        for (at, chance) in (first..).zip(chances) {
            match shares.get_mut((self.track.targets[at] as usize).wrapping_sub(cycle.start)) {
                Some(share) => *share += gain * chance,
                None => {
                    equation.constant += gain * chance * self.worth_of(at);
                    equation.leaves += gain * chance;
                }
            }
        }
        equation
    }

    /// For each answer of each choice, how much less it is worth than the one picked.
    pub fn regrets(&self, most: f64) -> Vec<f32> {
        let mut regrets = Vec::with_capacity(self.board.answers());
        for (choice, pick) in self.board.choices.iter().zip(&*self.picks) {
            let first =
                self.track.stops[self.track.spots[choice.node as usize] as usize].targets as usize;
            let worth = |answer: u8| self.worth_of(first + usize::from(answer));
            let best = worth(*pick);
            let regret =
                |answer| Some(best - worth(answer)).filter(|it| *it > BETTER * best.abs().max(1.0));
            regrets.extend(
                (0..choice.answers)
                    .map(|answer| regret(answer).map_or(0.0, |it| it.min(most) as f32)),
            );
        }
        regrets
    }
}
