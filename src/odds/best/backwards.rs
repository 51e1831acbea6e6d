//! One pass backwards through a graph, which gives each state its worth and each decision its answer.

use super::board::{Board, Knots};
use super::linear::{Equation, System};
use crate::odds::graph::{Graph, NONE, NodeId};

/// An answer must be better by this part to replace another, so that rounding decides no tie.
const BETTER: f64 = 1e-13;

/// What an edge that ends a repeat is worth.
#[derive(Clone, Copy)]
pub(super) enum Beyond<'a> {
    /// The state that it leads to, in this same pass, times `gain`.
    Onward { gain: f64, reward: f64 },
    /// The state that it leads to, in the pass for the next repeat.
    Next { worths: &'a [f64], reward: f64 },
    /// There is no next repeat. It has a score for each edge.
    Last(&'a [f64]),
}

/// The answer that a choice is held to, if any.
pub(super) type Pins<'a> = &'a dyn Fn(usize) -> Option<u8>;

pub(super) struct Pass<'a> {
    pub graph: &'a Graph<'a>,
    pub board: &'a Board,
    pub beyond: Beyond<'a>,
    pub pins: Pins<'a>,
    /// By node. Those that have no edges come with theirs.
    pub worths: &'a mut [f64],
    /// By choice. Each stays as it comes unless another is better.
    pub picks: &'a mut [u8],
}

pub(super) enum Stop {
    /// A gain above 1 has made some worth grow without end.
    Unbounded,
    TooMuch,
}

impl Pass<'_> {
    /// Gives the work that it took.
    pub fn run(&mut self, knots: &Knots, allowance: u64) -> Result<u64, Stop> {
        let (mut system, mut slots) = (System::default(), vec![NONE; self.worths.len()]);
        for (choice, pick) in self.picks.iter_mut().enumerate() {
            *pick = (self.pins)(choice).unwrap_or(*pick);
        }
        for (nodes, is_cycle) in knots.iter() {
            if is_cycle {
                self.solve_cycle(nodes, &mut system, &mut slots, allowance)?;
            } else {
                self.improve(nodes[0]);
                self.worths[nodes[0] as usize] = self.mean(nodes[0]);
            }
        }
        Ok(system.work + 2 * self.graph.edges.len() as u64 + 8 * self.worths.len() as u64)
    }

    #[inline]
    pub fn worth_of(&self, at: usize) -> f64 {
        let edge = self.graph.edges[at];
        match self.beyond {
            _ if edge.lap == NONE => self.worths[edge.target as usize],
            Beyond::Onward { gain, reward } => reward + gain * self.worths[edge.target as usize],
            Beyond::Next { worths, reward } => reward + worths[edge.target as usize],
            Beyond::Last(scores) => scores[at],
        }
    }

    /// The position of the first edge that a node can go along, and the bits of each one's chance and then of what is cut.
    #[inline]
    fn ways(&self, node: NodeId) -> (usize, &[u64]) {
        const SURE: [u64; 2] = [1_f64.to_bits(), 0];
        match self.board.choice_at[node as usize] {
            NONE => (self.graph.first_edge(node), self.graph.chances.get(self.graph.moves(node).1)),
            choice => {
                (self.graph.first_edge(node) + usize::from(self.picks[choice as usize]), &SURE)
            }
        }
    }

    #[inline]
    fn mean(&self, node: NodeId) -> f64 {
        let (first, chances) = self.ways(node);
        (first..)
            .zip(&chances[..chances.len() - 1])
            .map(|(at, bits)| f64::from_bits(*bits) * self.worth_of(at))
            .sum()
    }

    /// Says whether the node is a decision that has found a better answer.
    #[inline]
    fn improve(&mut self, node: NodeId) -> bool {
        let position = self.board.choice_at[node as usize] as usize;
        let Some(choice) =
            self.board.choices.get(position).filter(|_| (self.pins)(position).is_none())
        else {
            return false;
        };
        let (earlier, first) = (self.picks[position], choice.first_edge as usize);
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
        nodes: &[NodeId],
        system: &mut System,
        slots: &mut [u32],
        allowance: u64,
    ) -> Result<(), Stop> {
        (0..).zip(nodes).for_each(|(slot, node)| slots[*node as usize] = slot);
        loop {
            system.begin(nodes.len());
            for node in nodes {
                let equation = self.equation(*node, slots, &mut system.shares);
                system.add(equation).ok_or(Stop::Unbounded)?;
                if system.work > allowance {
                    return Err(Stop::TooMuch);
                }
            }
            nodes
                .iter()
                .zip(system.solve())
                .for_each(|(node, worth)| self.worths[*node as usize] = *worth);
            if nodes.iter().filter(|node| self.improve(**node)).count() == 0 {
                nodes.iter().for_each(|node| slots[*node as usize] = NONE);
                return Ok(());
            }
        }
    }

    fn equation(&self, node: NodeId, slots: &[u32], shares: &mut [f64]) -> Equation {
        let (first, chances) = self.ways(node);
        let (cut, chances) = chances.split_last().unwrap_or((&0, &[]));
        let mut equation = Equation { constant: 0.0, leaves: f64::from_bits(*cut) };
        for (at, chance) in (first..).zip(chances.iter().copied().map(f64::from_bits)) {
            let edge = self.graph.edges[at];
            let slot = slots[edge.target as usize];
            let (gain, constant) = match self.beyond {
                _ if slot != NONE && edge.lap == NONE => (1.0, 0.0),
                Beyond::Onward { gain, reward } if slot != NONE => (gain, reward),
                _ => (0.0, self.worth_of(at)),
            };
            shares.get_mut(slot as usize).into_iter().for_each(|share| *share += chance * gain);
            equation.constant += chance * constant;
            equation.leaves += chance * (1.0 - gain);
        }
        equation
    }

    /// For each answer of each choice, how much less it is worth than the one picked.
    pub fn regrets(&self, most: f64) -> Vec<f32> {
        let mut regrets = Vec::with_capacity(self.board.answers());
        for (choice, pick) in self.board.choices.iter().zip(&*self.picks) {
            let worth =
                |answer: u8| self.worth_of(choice.first_edge as usize + usize::from(answer));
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
