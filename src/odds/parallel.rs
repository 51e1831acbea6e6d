//! Spreads independent jobs over the cores, with a sandbox for each.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::problem::Problem;
use crate::sandbox::with_stack;
use crate::vm::Runtime;

/// Told how many parts of some long work are done, and of how many. It is called from any thread.
pub type Progress = Arc<dyn Fn(usize, usize) + Send + Sync>;

/// Runs `job` for each number below `count`. The answers, and the first error, do not depend on
/// the number of threads. `prepare` makes what each thread needs.
pub(super) fn for_each<S, T: Send>(
    own: &S,
    prepare: impl Fn() -> S + Sync,
    count: usize,
    progress: Option<&Progress>,
    job: impl Fn(&S, usize) -> Result<T, Problem> + Sync,
) -> Result<Vec<T>, Problem> {
    let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let work = |prepared: &S| {
        let mut answers = Vec::new();
        loop {
            let index = next.fetch_add(1, Relaxed);
            if index >= count {
                return answers;
            }
            let answer = job(prepared, index);
            if answer.is_err() {
                next.fetch_max(count, Relaxed);
            }
            answers.push((index, answer));
            progress.inspect(|report| report(done.fetch_add(1, Relaxed) + 1, count));
        }
    };
    let mut answers = Vec::from_iter(on_each_core(own, prepare, count, work).into_iter().flatten());
    answers.sort_unstable_by_key(|(index, _)| *index);
    answers.into_iter().map(|(_, answer)| answer).collect()
}

/// Runs `work` once on each core, up to `most` of them. `prepare` makes what each needs, unless `own` will do.
pub(super) fn on_each_core<S, T: Send>(
    own: &S,
    prepare: impl Fn() -> S + Sync,
    most: usize,
    work: impl Fn(&S) -> T + Sync,
) -> Vec<T> {
    // Inside a job the cores are already busy.
    if most < 2 || rayon::current_thread_index().is_some() || rayon::current_num_threads() == 1 {
        return vec![work(own)];
    }
    let on_thread = |thread: rayon::BroadcastContext<'_>| {
        (thread.index() < most).then(|| with_stack(|| work(&prepare())))
    };
    rayon::broadcast(on_thread).into_iter().flatten().collect()
}

/// Makes another runtime like this one, on whichever thread calls it.
pub(super) fn copier(runtime: &Runtime) -> impl Fn() -> Runtime + Sync + use<> {
    let (ruleset, interrupt) = (Arc::clone(runtime.ruleset()), runtime.interrupt().clone());
    move || Runtime::again(&ruleset, &interrupt)
}
