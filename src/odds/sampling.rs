//! Odds by playing many times, for questions too large to enumerate.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::answer::{Busiest, Method, Odds, Subject};
use super::automaton::{Automaton, State};
use super::effort::{Approach, Effort, Meter};
use super::finishes::Finishes;
use super::origins::Givers;
use super::parallel::{copier, for_each};
use super::question::{Experiment, NamedRoll, Question};
use super::rolls::{counts_symbols, throw};
use super::setback::{Assumptions, Setback};
use super::stretches::Stretches;
use super::study::Analyst;
use super::tally::{Tally, untouched};
use super::walk::Route;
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
    pub revised_givers: Mutex<Option<Givers>>,
    pub givers: Givers,
}

/// Samples on one thread.
struct Worker<'a> {
    sampler: &'a Sampler<'a>,
    sandbox: &'a Runtime,
    automaton: Option<Automaton<'a>>,
    assumptions: Assumptions,
    stream: Stream,
    tally: Tally,
    /// A run that uses this part of play's limits is played in Rhai too. Lighter ones have passed.
    doubtful_load: f32,
    /// Apart from that of the automaton in use.
    work: u64,
}

impl Sampler<'_> {
    pub fn odds(mut self, sandbox: &Runtime, busiest: Option<Busiest>) -> Result<Odds, Problem> {
        let tally = loop {
            let tally = with_stack(|| match self.analyst.approach {
                Approach::Runs(runs) => self.exactly(sandbox, runs),
                _ => self.within_budget(sandbox),
            })?;
            let Some(givers) = self.revised_givers().take() else { break tally };
            self.givers = givers;
        };
        let counted = Some(tally.total()).filter(|total| *total > 0.0).or(tally.passed_over);
        let method = Method::Sampled { samples: counted.unwrap_or(0.0) as u64, busiest };
        match self.question {
            Question::Dice(..) => tally.finish(method, 0.0, 1, |_| Ok(Value::Nothing)),
            Question::Steps(experiment) => {
                let usual = |subject: &Subject| untouched(sandbox, &experiment.world, subject);
                tally.finish(method, 0.0, experiment.repeats(), usual)
            }
        }
    }

    fn worker<'a>(&'a self, sandbox: &'a Runtime) -> Worker<'a> {
        let assumptions = Assumptions { givers: self.givers.clone(), ..Assumptions::default() };
        Worker {
            sampler: self,
            sandbox,
            automaton: None,
            assumptions,
            stream: Stream::new(0),
            tally: Tally::default(),
            doubtful_load: 1.0,
            work: 0,
        }
    }

    fn revised_givers(&self) -> MutexGuard<'_, Option<Givers>> {
        self.revised_givers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn report(&self, done: u64, total: u64) {
        self.analyst.progress.inspect(|report| report(done as usize, total as usize));
    }

    /// Goes on to each round number of runs for as long as the last ones show that it can.
    fn within_budget(&self, sandbox: &Runtime) -> Result<Tally, Problem> {
        let (mut worker, mut done, mut each) = (self.worker(sandbox), 0, 0);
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

    fn exactly(&self, sandbox: &Runtime, runs: u64) -> Result<Tally, Problem> {
        let (all, done) = (Mutex::new(Tally::default()), AtomicU64::new(0));
        let job = |sandbox: &Runtime, share: usize| {
            let (mut worker, first, mut told) = (self.worker(sandbox), share as u64 * SHARE, 0);
            worker.play(first..runs.min(first + SHARE), |own| {
                let more = own - std::mem::replace(&mut told, own);
                self.report(done.fetch_add(more, Relaxed) + more, runs);
            })?;
            let mut all = all.lock().unwrap_or_else(PoisonError::into_inner);
            all.merge(worker.tally);
            check_memory(&all)
        };
        for_each(sandbox, copier(sandbox), runs.div_ceil(SHARE) as usize, None, job)?;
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
        self.work + self.automaton.as_ref().map_or(0, |automaton| automaton.meter.work)
    }

    fn put_down(&mut self) {
        (self.work, self.automaton) = (self.work(), None);
    }

    /// Plays the runs with these numbers, and tells `report` how many of them are done.
    fn play(&mut self, runs: Range<u64>, mut report: impl FnMut(u64)) -> Result<(), Problem> {
        let mut next = runs.start;
        while next < runs.end && self.sampler.revised_givers().is_none() {
            self.sandbox.interrupt().check()?;
            if next.is_multiple_of(BATCH) {
                self.stream = Stream::numbered(self.sampler.analyst.seed, next / BATCH + 1);
            }
            let (most, position) =
                ((BATCH - next % BATCH).min(runs.end - next), self.stream.position());
            let played = match self.sampler.question {
                Question::Dice(rolls, _) => self.roll(rolls, most).map_err(Setback::from),
                Question::Steps(experiment) => self.walk(experiment, most, next == 0),
            };
            match played {
                Ok(played) => next += played,
                Err(Setback::Assumed(weaker)) if weaker.givers != self.sampler.givers => {
                    *self.sampler.revised_givers() = Some(weaker.givers)
                }
                Err(Setback::Assumed(weaker)) => {
                    self.assumptions = *weaker;
                    self.put_down();
                    self.stream.seek(position);
                }
                Err(Setback::TooMuch(_)) => {
                    let problem =
                        Problem::caused(Cause::Limit, "one run of this question takes too long");
                    return Err(problem.with_help("ask about fewer steps, or with a lower `max`"));
                }
                Err(Setback::Fault(problem) | Setback::Final(problem)) => return Err(*problem),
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
    fn walk(
        &mut self,
        experiment: &'a Experiment,
        most: u64,
        audits: bool,
    ) -> Result<u64, Setback> {
        if self.automaton.as_ref().is_some_and(|it| it.memory() + it.lasting_memory() > MEMORY) {
            self.put_down();
        }
        let automaton = self.automaton.get_or_insert_with(|| {
            let stretches = Stretches::new(
                self.sandbox,
                experiment,
                DistributionCache::new(WEIGHING),
                true,
                self.assumptions.clone(),
            );
            Automaton::new(stretches, Meter::new(self.sandbox.interrupt(), None))
        });
        if audits && let Some(endless) = automaton.audit(0)? {
            return Err(endless.into());
        }
        let (mut finishes, mut endings, mut state) =
            (Finishes::default(), BTreeMap::new(), State::default());
        let (mut played, enough) = (0, automaton.meter.work + 50_000_000);
        let mut tally = Tally::default();
        tally.passed_over = experiment.filter.as_ref().map(|_| 0.0);
        let mut route = Route {
            most_repeats: experiment.repeats(),
            most_work: u64::MAX,
            most_memory: MEMORY,
            trail: None,
            peak_load: 0.0,
        };
        while played < most && automaton.meter.work < enough {
            let position = self.stream.position();
            state.row.clear();
            (state.control, state.work, state.rolls) = (automaton.start(), 0, 0);
            automaton.meter.limit =
                automaton.meter.work.saturating_add(self.sampler.analyst.longest_run);
            let walked = automaton.walk(&mut state, &mut self.stream, &mut route);
            let load = std::mem::take(&mut route.peak_load);
            let again = |automaton: &mut Automaton<'_>| {
                let (mut trail, mut state) =
                    (Trail::new(), State { control: automaton.start(), ..State::default() });
                let mut stream = self.stream.clone();
                stream.seek(position);
                let route = &mut Route { trail: Some(&mut trail), ..route };
                drop(automaton.walk(&mut state, &mut stream, route));
                trail
            };
            let finish = match walked {
                Err(Setback::Fault(fault)) => {
                    let trail = again(automaton);
                    return Err(automaton.explain(*fault, trail));
                }
                finish => finish?,
            };
            if load >= self.doubtful_load {
                let trail = again(automaton);
                automaton.retrace(trail, experiment.repeats()).0?;
                self.doubtful_load = 1.05 * load;
            }
            if automaton.passes(&finish.ending, &finish.results, &state.row)? {
                finishes.add_row(&state.row, 1.0);
                finishes.add_results(&finish.results, 1.0);
                *endings.entry(finish.ending).or_insert(0.0) += 1.0;
            } else {
                tally.pass_over(1.0);
            }
            (played, automaton.meter.work) = (played + 1, automaton.meter.work + 60);
        }
        automaton.meter.limit = u64::MAX;
        finishes.add_to(&mut tally, automaton)?;
        endings.into_iter().for_each(|(ending, count)| tally.add_ending(experiment, ending, count));
        self.tally.merge(tally);
        Ok(played)
    }
}
