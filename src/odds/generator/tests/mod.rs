//! Fights made at random. Code that has been learnt from some runs must take any other run where Rhai does.

#[expect(dead_code)]
#[path = "../../../../tests/harness/writer.rs"]
mod writer;

use writer::{Writer, number_from_env};

use super::audit::audit_within;
use super::{Abort, Assumptions, Continuation, Oversight, SegmentRunner, State, StateGenerator};
use crate::command::split_words;
use crate::dice::{self, Stream};
use crate::files::Files;
use crate::game::{Fitted, Rules, read_sweep};
use crate::odds::Experiment;
use crate::problem::Cause;
use crate::residual::Slopes;
use crate::ruleset::catalogue;
use crate::sandbox::{Interrupt, with_stack};
use crate::symbolic::DistributionCache;
use crate::vm::Runtime;

const RUNS: u64 = 24;

/// Follows each answer of an interval by itself, all along one run, and gives how many there were.
fn check_slopes(generator: &mut StateGenerator<'_>, number: u64) -> Result<usize, Abort> {
    let (mut state, mut stream) = (State::at(generator.start()), Stream::numbered(1, number));
    let (mut slopes, mut checked) = (Slopes::default(), 0);
    for _ in 0..40 {
        let (from, fork) = (state.clone(), generator.fork(state.control).cloned());
        let pick = fork.as_ref().map_or(0, |fork| fork.pick(&mut stream));
        let followed = generator.follow(&from.row, &mut state, pick, &mut slopes)?;
        for (other, fork) in (pick + 1..pick + followed.answers as u64).zip(fork.iter().cycle()) {
            let (mut found, mut row) = (from.clone(), state.row.clone());
            let own = generator.follow(&from.row, &mut found, other, &mut Slopes::default())?;
            slopes.shift(&mut row, (fork.answer(other) - fork.answer(pick)) as i32);
            assert_eq!(
                (own.repeat_end, found.control, found.row),
                (followed.repeat_end, state.control, row)
            );
            checked += 1;
        }
        if generator.continuation(state.control) == Continuation::Over {
            break;
        }
    }
    Ok(checked)
}

/// Gives how many answers were checked against their slopes, and the work that was counted.
fn check(
    runtime: &Runtime,
    experiment: &Experiment,
    is_sampling: bool,
) -> Result<(usize, u64), String> {
    let mut assumptions = Assumptions::default();
    loop {
        let cache = DistributionCache::new(500_000, 1.0);
        let runner = SegmentRunner::new(runtime, experiment, cache, is_sampling, assumptions);
        let generator = &mut StateGenerator::new(runner, Oversight::default());
        let one_run = |number| {
            audit_within(generator, number, u32::MAX, u64::MAX)?;
            check_slopes(generator, number)
        };
        match (0..RUNS).map(one_run).sum() {
            Ok(checked) => return Ok((checked, generator.learning)),
            Err(Abort::Restart(weaker)) => assumptions = *weaker,
            Err(Abort::TooMuch(_)) => return Ok((0, 0)),
            Err(Abort::Fault(problem) | Abort::Final(problem)) => {
                assert_eq!(problem.cause, Cause::Bug, "the grammar has a slip: {problem}");
                return Err(problem.to_string());
            }
        }
    }
}

/// `FIGHTS=1000` asks for more.
#[test]
fn learnt_code_and_rhai_agree_on_any_fight() {
    let (mut whole, first) =
        (Writer::new(include_str!("fights.txt")), number_from_env("FIRST_SCRIPT", 0));
    let mut sloped = 0;
    for number in first..first + number_from_env("FIGHTS", 8) {
        whole.start(number);
        let (files, mut writer) = (Files::in_memory(), whole.narrowed());
        let [rules, script, line] = [include_str!("fight.yaml"), include_str!("fight.rhai"), "§q"]
            .map(|it| writer.fill(it, 2));
        files.write("fight.yaml", &rules).and(files.write("fight.rhai", &script)).unwrap();
        let shown = format!("fight {number}: {line}\n{rules}\n{script}");
        let stack = catalogue::find(&files, "fight.yaml").unwrap();
        let loaded = Rules::load(&stack, &Interrupt::default());
        let runtime =
            &loaded.unwrap_or_else(|problems| panic!("{shown}{}", problems.json())).runtime;
        let state = Fitted::start(runtime).unwrap();
        let sweep = read_sweep(&split_words(&line).unwrap(), runtime, &state).unwrap();
        let [cold, warm] = [(); 2].map(|()| {
            with_stack(|| check(runtime, sweep.first.experiment().unwrap(), number % 2 == 0))
                .unwrap_or_else(|difference| panic!("{shown}{difference}"))
        });
        assert_eq!(cold, warm, "{shown}its work depends on what was asked before");
        sloped += cold.0;
    }
    assert!(sloped > 100, "only {sloped} answers were in intervals");
}
