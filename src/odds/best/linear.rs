//! Solves for the worths of states that lead to each other, by Gaussian elimination.
//!
//! A state's chance of not coming back is added up and never found by subtracting, so no precision is lost.

/// The worth of going round for ever. It is worse than any ending, but a chance of it is less bad than a certainty.
pub(super) const ENDLESS: f64 = -1e100;

/// One state's worth: a constant, plus shares of the others' worths.
#[derive(Clone, Copy, Default)]
pub(super) struct Equation {
    pub constant: f64,
    /// One less the sum of its shares.
    pub leaves: f64,
}

#[derive(Default)]
pub(super) struct System {
    /// The shares of the equation that is being written, by state.
    pub shares: Vec<f64>,
    /// Those so far, each with where its shares of later states end.
    done: Vec<(Equation, usize)>,
    later: Vec<(u32, f64)>,
    pub work: u64,
}

impl System {
    pub fn begin(&mut self, states: usize) {
        self.shares.clear();
        self.shares.resize(states, 0.0);
        self.done.clear();
        self.later.clear();
    }

    fn start_of(&self, state: usize) -> usize {
        state.checked_sub(1).map_or(0, |before| self.done[before].1)
    }

    /// Adds the next state's equation, with `shares`. Gives `None` if its worth grows without end.
    pub fn add(&mut self, mut own: Equation) -> Option<()> {
        let state = self.done.len();
        for earlier in 0..state {
            let share = std::mem::take(&mut self.shares[earlier]);
            if share != 0.0 {
                let ((Equation { constant, leaves }, end), start) =
                    (self.done[earlier], self.start_of(earlier));
                (own.constant, own.leaves) =
                    (own.constant + share * constant, own.leaves + share * leaves);
                self.later[start..end]
                    .iter()
                    .for_each(|(to, part)| self.shares[*to as usize] += share * part);
                self.work += 2 * (end - start) as u64;
            }
        }
        self.shares[state] = 0.0;
        let rest = own.leaves + self.shares[state..].iter().sum::<f64>();
        let start = self.later.len();
        for (to, share) in
            (0..).zip(&mut self.shares).skip(state).filter(|(_, share)| **share != 0.0)
        {
            self.later.push((to, std::mem::take(share) / rest));
        }
        let own = match rest > 0.0 {
            true => Equation { constant: own.constant / rest, leaves: own.leaves / rest },
            false => Equation { constant: ENDLESS, leaves: 1.0 },
        };
        self.done.push((own, self.later.len()));
        // What is kept costs memory too.
        self.work += 20 + self.shares.len() as u64 + 60 * (self.later.len() - start) as u64;
        (rest > 0.0 || rest == 0.0 && start == self.later.len()).then_some(())
    }

    /// Each state's worth, once all have been added.
    pub fn solve(&mut self) -> &[f64] {
        for (state, (own, end)) in self.done.iter().enumerate().rev() {
            let later = self.later[self.start_of(state)..*end].iter();
            self.shares[state] = own.constant
                + later.map(|(to, share)| share * self.shares[*to as usize]).sum::<f64>();
        }
        &self.shares
    }
}
