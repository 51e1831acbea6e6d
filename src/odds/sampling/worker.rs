//! Plays runs on one thread, and keeps what it learns from one batch to the next.

use std::collections::BTreeMap;
use std::ops::Range;

use super::forecast::Spent;
use crate::dice::Stream;
use crate::odds::answer::{Endings, Tally};
use crate::odds::exact::{counts_symbols, throw};
use crate::odds::generator::{
    Abort, Assumptions, Oversight, Route, SegmentRunner, State, StateGenerator, audit,
};
use crate::odds::question::{Experiment, NamedRoll, Question};
use crate::odds::study::Analyst;
use crate::problem::Problem;
use crate::symbolic::{DistributionCache, Trail};
use crate::vm::Runtime;

/// Each batch of runs has a stream of its own, so it gives the same on whichever thread it runs.
pub(super) const BATCH: u64 = 1_000;
/// Dice whose chances take more work than this are rolled.
const WEIGHING: u64 = 500_000;
/// The bytes that a thread may hold of what it has learnt.
const MEMORY: usize = 128 << 20;
const MOST_TALLY_MEMORY: usize = 256 << 20;

pub(super) struct Worker<'a> {
    question: &'a Question,
    analyst: Analyst<'a>,
    runtime: &'a Runtime,
    generator: Option<StateGenerator<'a>>,
    assumptions: Assumptions,
    stream: Stream,
    pub tally: Tally,
    /// A run that uses this part of play's limits is played in Rhai too. Lighter ones have passed.
    doubtful_load: f32,
    /// Apart from those of the generator in use.
    work: u64,
    learning: u64,
}

pub(super) fn check_memory(tally: &Tally) -> Result<(), Problem> {
    match tally.memory > MOST_TALLY_MEMORY {
        true => Err(Problem::new("these runs give too many different values to count them all")
            .with_help("ask for fewer runs, or have the script give fewer different results")),
        false => Ok(()),
    }
}

impl<'a> Worker<'a> {
    pub fn new(
        question: &'a Question,
        analyst: Analyst<'a>,
        runtime: &'a Runtime,
        assumptions: Assumptions,
    ) -> Self {
        let (generator, tally, work, learning) = Default::default();
        let (stream, doubtful_load) = (Stream::new(0), 1.0);
        Self {
            question,
            analyst,
            runtime,
            generator,
            assumptions,
            stream,
            tally,
            doubtful_load,
            work,
            learning,
        }
    }

    pub fn spent(&self) -> Spent {
        let (work, learning) =
            self.generator.as_ref().map_or((0, 0), |it| (it.meter.work, it.learning));
        let (work, learning) = (self.work + work, self.learning + learning);
        Spent { walking: work - learning, learning, memory: self.tally.memory }
    }

    fn put_down(&mut self) {
        let Spent { walking, learning, .. } = self.spent();
        (self.work, self.learning, self.generator) = (walking + learning, learning, None);
    }

    /// Plays runs with these numbers, all in one batch. Now and then, `goes_on` is told how many more are done.
    ///
    /// It asks for a restart only for what changes how dice are drawn, on which all threads must agree.
    pub fn play(&mut self, runs: Range<u64>, goes_on: &dyn Fn(u64) -> bool) -> Result<(), Abort> {
        let mut next = runs.start;
        if next.is_multiple_of(BATCH) {
            self.stream = Stream::numbered(self.analyst.seed, next / BATCH + 1);
        }
        while next < runs.end {
            self.runtime.interrupt().check()?;
            let (most, position) = (runs.end - next, self.stream.position());
            let played = match self.question {
                Question::Dice(rolls, _) => self.roll(rolls, most).map_err(Abort::from),
                Question::Steps(experiment) => self.walk(experiment, most, next == 0),
            };
            let played = match played {
                Err(Abort::Restart(weaker)) if weaker.keeps_more_than(&self.assumptions) => {
                    self.assumptions = *weaker;
                    self.put_down();
                    self.stream.seek(position);
                    0
                }
                played => played?,
            };
            check_memory(&self.tally)?;
            next = if goes_on(played) { next + played } else { runs.end };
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
            StateGenerator::new(runner, Oversight::default())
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
            generator.meter.limit = generator.meter.work.saturating_add(self.analyst.longest_run);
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
