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
    check: Box<dyn Fn(u64, u64) -> Option<Cutoff> + 'a>,
}

impl<'a> Meter<'a> {
    const LOOK_EVERY: u64 = 1 << 20;

    /// It has no limit until it is given one. Now and then, `check` is told the work and the limit.
    pub fn new(check: impl Fn(u64, u64) -> Option<Cutoff> + 'a) -> Self {
        let check = Box::new(check);
        Self { work: 0, limit: u64::MAX, next_look: Self::LOOK_EVERY, check }
    }

    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<(), Cutoff> {
        self.work += work;
        if self.work < self.next_look { Ok(()) } else { self.look() }
    }

    #[cold]
    fn look(&mut self) -> Result<(), Cutoff> {
        if let Some(cutoff) = (self.check)(self.work, self.limit) {
            return Err(cutoff);
        } else if self.work > self.limit {
            return Err(Cutoff::OverBudget);
        }
        self.next_look = self.work + Self::LOOK_EVERY;
        Ok(())
    }
}
