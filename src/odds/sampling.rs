//! Odds by playing many times, for questions too large to enumerate.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::answer::{Endings, Hotspot, Method, Odds, Subject, Tally, untouched};
use super::exact::{counts_symbols, throw};
use super::generator::{
    Abort, Assumptions, Producers, Route, SegmentRunner, State, StateGenerator, audit,
};
use super::parallel::{copier, for_each};
use super::question::{Approach, Effort, Experiment, NamedRoll, Question};
use super::study::Analyst;
use crate::dice::Stream;
use crate::problem::{Cause, Problem};
use crate::sandbox::with_stack;
use crate::symbolic::{DistributionCache, Trail};
use crate::vm::Runtime;
use crate::world::Value;

/// Each batch of runs has a stream of its own, so it gives the same on whichever thread it runs.
const BATCH: u64 = 1_000;
/// How many runs one thread takes at a time.
const SHARE: u64 = 100 * BATCH;
const USUAL_RUNS: u64 = 100_000;
/// Dice whose chances take more work than this are rolled.
const WEIGHING: u64 = 500_000;
/// The bytes that a thread may hold, of what it has learnt and of the values that it has met.
const MEMORY: usize = 64 << 20;

pub(super) struct Sampler<'a> {
    pub question: &'a Question,
    pub analyst: Analyst<'a>,
    pub effort: Effort,
    /// Set once a name proves to mean another step's result, which the runs so far had wrong.
    pub revised_producers: Mutex<Option<Producers>>,
    pub producers: Producers,
}

/// Samples on one thread.
struct Worker<'a> {
    sampler: &'a Sampler<'a>,
    runtime: &'a Runtime,
    generator: Option<StateGenerator<'a>>,
    assumptions: Assumptions,
    stream: Stream,
    tally: Tally,
    /// A run that uses this part of play's limits is played in Rhai too. Lighter ones have passed.
    doubtful_load: f32,
    /// Apart from that of the generator in use.
    work: u64,
}

impl Sampler<'_> {
    pub fn odds(mut self, runtime: &Runtime, hotspot: Option<Hotspot>) -> Result<Odds, Problem> {
        let tally = loop {
            let tally = with_stack(|| match self.analyst.approach {
                Approach::Runs(runs) => self.exactly(runtime, runs),
                _ => self.within_budget(runtime),
            })?;
            let Some(producers) = self.revised_producers().take() else { break tally };
            self.producers = producers;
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

    fn worker<'a>(&'a self, runtime: &'a Runtime) -> Worker<'a> {
        let assumptions =
            Assumptions { producers: self.producers.clone(), ..Assumptions::default() };
        Worker {
            sampler: self,
            runtime,
            generator: None,
            assumptions,
            stream: Stream::new(0),
            tally: Tally::default(),
            doubtful_load: 1.0,
            work: 0,
        }
    }

    fn revised_producers(&self) -> MutexGuard<'_, Option<Producers>> {
        self.revised_producers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn report(&self, done: u64, total: u64) {
        self.analyst.progress.inspect(|report| report(done as usize, total as usize));
    }

    /// Goes on to each round number of runs for as long as the last ones show that it can.
    fn within_budget(&self, runtime: &Runtime) -> Result<Tally, Problem> {
        let (mut worker, mut done, mut each) = (self.worker(runtime), 0, 0);
        let goals = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        for goal in goals.take_while(|goal| *goal <= USUAL_RUNS) {
            let (work, memory) = (worker.work(), worker.tally.memory as u64 * goal / done.max(1));
            if work + each * (goal - done) > self.effort.sampling
                || done >= BATCH && memory > self.effort.memory as u64
                || worker.tally.memory > self.effort.memory
            {
                break;
            }
            worker.play(done..goal, |runs| self.report(done + runs, USUAL_RUNS))?;
            (each, done) = ((worker.work() - work) / (goal - done), goal);
        }
        Ok(worker.tally)
    }

    fn exactly(&self, runtime: &Runtime, runs: u64) -> Result<Tally, Problem> {
        let (all, done) = (Mutex::new(Tally::default()), AtomicU64::new(0));
        let job = |runtime: &Runtime, share: usize| {
            let (mut worker, first, mut told) = (self.worker(runtime), share as u64 * SHARE, 0);
            worker.play(first..runs.min(first + SHARE), |own| {
                let more = own - std::mem::replace(&mut told, own);
                self.report(done.fetch_add(more, Relaxed) + more, runs);
            })?;
            let mut all = all.lock().unwrap_or_else(PoisonError::into_inner);
            all.merge(worker.tally);
            check_memory(&all)
        };
        for_each(runtime, copier(runtime), runs.div_ceil(SHARE) as usize, None, job)?;
        Ok(all.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

fn check_memory(tally: &Tally) -> Result<(), Problem> {
    match tally.memory > 4 * MEMORY {
        true => Err(Problem::new("these runs give too many different values to count them all")
            .with_help("ask for fewer runs, or have the script give fewer different results")),
        false => Ok(()),
    }
}

impl<'a> Worker<'a> {
    fn work(&self) -> u64 {
        self.work + self.generator.as_ref().map_or(0, |generator| generator.meter.work)
    }

    fn put_down(&mut self) {
        (self.work, self.generator) = (self.work(), None);
    }

    /// Plays the runs with these numbers, and tells `report` how many of them are done.
    fn play(&mut self, runs: Range<u64>, mut report: impl FnMut(u64)) -> Result<(), Problem> {
        let mut next = runs.start;
        while next < runs.end && self.sampler.revised_producers().is_none() {
            self.runtime.interrupt().check()?;
            if next.is_multiple_of(BATCH) {
                self.stream = Stream::numbered(self.sampler.analyst.seed, next / BATCH + 1);
            }
            let (most, position) =
                ((BATCH - next % BATCH).min(runs.end - next), self.stream.position());
            let played = match self.sampler.question {
                Question::Dice(rolls, _) => self.roll(rolls, most).map_err(Abort::from),
                Question::Steps(experiment) => self.walk(experiment, most, next == 0),
            };
            match played {
                Ok(played) => next += played,
                Err(Abort::Restart(weaker)) if weaker.producers != self.sampler.producers => {
                    *self.sampler.revised_producers() = Some(weaker.producers)
                }
                Err(Abort::Restart(weaker)) => {
                    self.assumptions = *weaker;
                    self.put_down();
                    self.stream.seek(position);
                }
                Err(Abort::TooMuch(_)) => {
                    let problem =
                        Problem::caused(Cause::Limit, "one run of this question takes too long");
                    return Err(problem.with_help("ask about fewer steps, or with a lower `max`"));
                }
                Err(Abort::Fault(problem) | Abort::Final(problem)) => return Err(*problem),
            }
            check_memory(&self.tally)?;
            report(next - runs.start);
        }
        Ok(())
    }

    fn roll(&mut self, rolls: &[NamedRoll], runs: u64) -> Result<u64, Problem> {
        let (position, has_symbols) = (self.stream.position(), counts_symbols(rolls));
        for _ in 0..runs {
            self.tally.add_throw(throw(rolls, has_symbols, &mut self.stream)?);
        }
        self.work += 200 * runs + 4 * (self.stream.position() - position);
        Ok(runs)
    }

    /// Plays some runs, or fewer if they are slow, and gives how many.
    fn walk(&mut self, experiment: &'a Experiment, most: u64, audits: bool) -> Result<u64, Abort> {
        if self.generator.as_ref().is_some_and(|it| it.memory() + it.lasting_memory() > MEMORY) {
            self.put_down();
        }
        let generator = self.generator.get_or_insert_with(|| {
            let (cache, assumed) =
                (DistributionCache::new(WEIGHING, 1.0), self.assumptions.clone());
            let runner = SegmentRunner::new(self.runtime, experiment, cache, true, assumed);
            StateGenerator::new(runner, None)
        });
        if audits && let Some(endless) = audit(generator, 0)? {
            return Err(endless.into());
        }
        let (mut endings, mut counts, mut state) =
            (Endings::default(), BTreeMap::new(), State::default());
        let (mut played, enough) = (0, generator.meter.work + 50_000_000);
        let mut tally = Tally::of(experiment);
        let (most_repeats, most_work) = (experiment.repeats(), u64::MAX);
        let mut route = Route { most_repeats, most_work, most_memory: MEMORY, ..Route::default() };
        while played < most && generator.meter.work < enough {
            let position = self.stream.position();
            state.row.clear();
            (state.control, state.work, state.rolls) = (generator.start(), 0, 0);
            generator.meter.limit =
                generator.meter.work.saturating_add(self.sampler.analyst.longest_run);
            let walked = generator.walk(&mut state, &mut self.stream, &mut route);
            let load = std::mem::take(&mut route.peak_load);
            let again = |generator: &mut StateGenerator<'_>| {
                let (mut trail, mut state) = (Trail::new(), State::at(generator.start()));
                let mut stream = self.stream.clone();
                stream.seek(position);
                let route = &mut Route { trail: Some(&mut trail), ..route };
                drop(generator.walk(&mut state, &mut stream, route));
                trail
            };
            let finish = match walked {
                Err(Abort::Fault(fault)) => {
                    let trail = again(generator);
                    return Err(generator.oracle().explain(*fault, trail));
                }
                finish => finish?,
            };
            if load >= self.doubtful_load {
                let trail = again(generator);
                generator.oracle().retrace(trail, experiment.repeats())?;
                self.doubtful_load = 1.05 * load;
            }
            if generator.passes(&finish.ending, &finish.results, &state.row)? {
                endings.add_row(&state.row, 1.0);
                endings.add_results(&finish.results, 1.0);
                *counts.entry(finish.ending).or_insert(0.0) += 1.0;
            } else {
                tally.pass_over(1.0);
            }
            (played, generator.meter.work) = (played + 1, generator.meter.work + 60);
        }
        generator.meter.limit = u64::MAX;
        endings.add_to(&mut tally, generator)?;
        counts.into_iter().for_each(|(ending, count)| tally.add_ending(experiment, ending, count));
        self.tally.merge(tally);
        Ok(played)
    }
}
