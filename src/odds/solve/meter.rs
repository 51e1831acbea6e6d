//! Counts work, and ends it at a limit.

/// Why work has been stopped.
#[derive(Debug)]
pub(crate) enum Cutoff {
    OverBudget,
    Cancelled,
}

/// Work is counted and never timed, so a budget runs out at the same point on any machine.
pub(crate) struct Meter<'a> {
    pub work: u64,
    pub limit: u64,
    next_look: u64,
    may_go_on: Box<dyn Fn(u64, u64) -> bool + 'a>,
}

impl<'a> Meter<'a> {
    const LOOK_EVERY: u64 = 1 << 20;

    /// It has no limit until it is given one. Now and then, `may_go_on` is told the work and the limit.
    pub fn new(may_go_on: impl Fn(u64, u64) -> bool + 'a) -> Self {
        let may_go_on = Box::new(may_go_on);
        Self { work: 0, limit: u64::MAX, next_look: Self::LOOK_EVERY, may_go_on }
    }

    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<(), Cutoff> {
        self.work += work;
        if self.work < self.next_look { Ok(()) } else { self.look() }
    }

    #[cold]
    fn look(&mut self) -> Result<(), Cutoff> {
        if !(self.may_go_on)(self.work, self.limit) {
            return Err(Cutoff::Cancelled);
        } else if self.work > self.limit {
            return Err(Cutoff::OverBudget);
        }
        self.next_look = self.work + Self::LOOK_EVERY;
        Ok(())
    }
}
