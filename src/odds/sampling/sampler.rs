//! Shares the runs out among the cores, so that the answer is the same on any number of them.
//!
//! The first batch is a pilot, whose cost settles how many runs there will be. Other cores start on
//! the next batches meanwhile, and drop any that prove not to be wanted.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::forecast::{Forecast, MOST_USUAL_RUNS};
use super::worker::{BATCH, Worker, check_memory};
use crate::odds::answer::{Hotspot, Method, Odds, Subject, Tally, untouched};
use crate::odds::generator::{Abort, Assumptions};
use crate::odds::parallel::{copier, on_each_core};
use crate::odds::question::{Approach, Effort, Question};
use crate::odds::study::Analyst;
use crate::problem::{Cause, Problem};
use crate::sandbox::with_stack;
use crate::vm::Runtime;
use crate::world::Value;

/// Each thread learns for itself, so more would add more memory than speed.
const MOST_THREADS: u64 = 10;

pub(in crate::odds) struct Sampler<'a> {
    pub question: &'a Question,
    pub analyst: Analyst<'a>,
    pub effort: Effort,
}

/// What the threads share.
#[derive(Default)]
struct Batches {
    next: AtomicU64,
    /// How many runs there are to be.
    goal: OnceLock<u64>,
    /// No run from this one on is wanted, whatever the goal proves to be.
    end: AtomicU64,
    done: AtomicU64,
    tally: Mutex<Tally>,
}

/// Tells the other threads how many runs there are to be, however the pilot ends.
struct GoalSetter<'a>(&'a Batches, u64);

impl Drop for GoalSetter<'_> {
    fn drop(&mut self) {
        self.0.end.fetch_min(*self.0.goal.get_or_init(|| self.1), Relaxed);
    }
}

impl Sampler<'_> {
    pub fn odds(&self, runtime: &Runtime, hotspot: Option<Hotspot>) -> Result<Odds, Problem> {
        let mut assumptions = Assumptions::default();
        let tally = loop {
            match self.sample(runtime, &assumptions) {
                Ok(tally) => break tally,
                Err(Abort::Restart(weaker)) => {
                    (assumptions.abstraction, assumptions.producers) =
                        (weaker.abstraction, weaker.producers)
                }
                Err(Abort::TooMuch(_)) => {
                    let problem =
                        Problem::caused(Cause::Limit, "one run of this question takes too long");
                    return Err(problem.with_help("ask about fewer steps, or with a lower `max`"));
                }
                Err(Abort::Fault(problem) | Abort::Final(problem)) => return Err(*problem),
            }
        };
        let counted = Some(tally.total()).filter(|total| *total > 0.0).or(tally.passed_over);
        let method = Method::Sampled { samples: counted.unwrap_or(0.0) as u64, hotspot };
        match self.question {
            Question::Dice(..) => tally.finish(method, 0.0, 1, |_| Ok(Value::Nothing)),
            Question::Steps(experiment) => {
                let usual = |subject: &Subject| untouched(runtime, &experiment.world, subject);
                tally.finish(method, 0.0, experiment.repeats(), usual)
            }
        }
    }

    /// Where several batches stop short, the earliest has its say.
    fn sample(&self, runtime: &Runtime, assumptions: &Assumptions) -> Result<Tally, Abort> {
        let (most, goal) = match self.analyst.approach {
            Approach::Runs(runs) => (runs, runs.into()),
            _ => (MOST_USUAL_RUNS, OnceLock::new()),
        };
        let batches = Batches { goal, end: most.into(), ..Batches::default() };
        let threads =
            if self.analyst.is_alone { 1 } else { most.div_ceil(BATCH).min(MOST_THREADS) };
        let stopped = on_each_core(runtime, copier(runtime), threads as usize, |runtime| {
            let worker = || Worker::new(self.question, self.analyst, runtime, assumptions.clone());
            with_stack(|| self.play_batches(worker(), &batches))
        });
        match stopped.into_iter().flatten().min_by_key(|(batch, _)| *batch) {
            Some((_, abort)) => Err(abort),
            None => Ok(batches.tally.into_inner().unwrap_or_else(PoisonError::into_inner)),
        }
    }

    /// Gives the batch that has stopped short, if one has.
    fn play_batches(&self, mut worker: Worker<'_>, batches: &Batches) -> Option<(u64, Abort)> {
        loop {
            let batch = batches.next.fetch_add(1, Relaxed);
            let (first, end) = (batch * BATCH, batches.end.load(Relaxed));
            let goes_on = |more| {
                let (done, end) =
                    (batches.done.fetch_add(more, Relaxed), batches.end.load(Relaxed));
                let done = end.min(done + more);
                self.analyst.progress.inspect(|report| report(done as usize, end as usize));
                first < end
            };
            let played = match batches.goal.get() {
                None if batch == 0 => self.pilot(&mut worker, batches, &goes_on),
                _ => worker.play(first..end.min(first + BATCH), &goes_on),
            };
            if played.is_err() {
                batches.end.fetch_min(first, Relaxed);
            }
            if first >= end.min(*batches.goal.wait()) {
                return None;
            }
            let mut tally = batches.tally.lock().unwrap_or_else(PoisonError::into_inner);
            tally.merge(std::mem::take(&mut worker.tally));
            if let Err(abort) = played.and_then(|()| Ok(check_memory(&tally)?)) {
                return Some((batch, abort));
            }
        }
    }

    /// Goes on to each round number of runs in the first batch, for as long as the last ones show that it can.
    fn pilot(
        &self,
        worker: &mut Worker<'_>,
        batches: &Batches,
        goes_on: &dyn Fn(u64) -> bool,
    ) -> Result<(), Abort> {
        let (mut goal, mut forecast) = (GoalSetter(batches, 1), Forecast::default());
        while let Some(next) = forecast.next(self.effort) {
            if next.runs <= BATCH {
                worker.play(forecast.runs..next.runs, goes_on)?;
                forecast = forecast.observe(next.runs, &worker.spent());
            } else {
                forecast = next;
            }
        }
        goal.1 = forecast.runs;
        Ok(())
    }
}
