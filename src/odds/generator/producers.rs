//! Which step each name in a question comes from.
//!
//! A result's name means the latest step before it that gives such a result on any branch. Which
//! steps do is learnt as they run, and the work starts again if that changes what a name means.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::odds::answer::Subject;
use crate::odds::question::{Aim, Experiment, Selector};
use crate::problem::{Place, Problem};
use crate::sandbox::Run;
use crate::script::GAME;
use crate::spelling::fold;

/// For each name, the steps that are known to give it.
pub(crate) type Producers = BTreeMap<Arc<str>, BTreeSet<usize>>;

/// A name that a step uses, or that is used at the end.
pub(super) struct NameUse {
    pub name: Arc<str>,
    /// The position of the step, or else the number of steps.
    pub reader: usize,
    /// The step whose result it is, as far as is known.
    pub producer: Option<usize>,
    /// The first step that could prove to be that instead.
    pub first_rival: usize,
    /// The step that it stands for, where it is no result.
    pub labelled: Option<usize>,
}

/// The positions of the steps that give results. A group's are those of its last member.
pub(super) fn producing_steps(experiment: &Experiment) -> Vec<usize> {
    let all: Vec<_> = experiment.all_steps().collect();
    let is_followed =
        |at: usize| all.get(at + 1).is_some_and(|next| next.member.is_some_and(|it| it > 0));
    (0..all.len()).filter(|at| all[*at].step.gives_results() && !is_followed(*at)).collect()
}

/// The latest producer before a reader. Until one is known, the latest step is as good as any.
pub(super) fn producer(
    producers: &Producers,
    producing: &[usize],
    name: &str,
    reader: usize,
) -> Option<usize> {
    let known = producers.get(name).and_then(|steps| steps.range(..reader).next_back());
    known.or(producing[..producing.partition_point(|at| *at < reader)].last()).copied()
}

pub(super) fn free_names(run: Run<'_>, code: &Place) -> Vec<Arc<str>> {
    run.compile_typed(code).unwrap_or_default().usage.free_names().map(Arc::from).collect()
}

/// The name in some typed code that stands for nothing, if that is its problem.
pub(super) fn unknown_name(run: Run<'_>, code: &Place, problem: &Problem) -> Option<Arc<str>> {
    let name = problem
        .missing
        .as_deref()
        .filter(|it| problem.place.as_ref().is_some_and(|at| at.text() == *it))?;
    free_names(run, code).into_iter().find(|it| **it == *name)
}

/// In the order of their readers.
pub(super) fn uses(
    experiment: &Experiment,
    run: Run<'_>,
    producers: &Producers,
    producing: &[usize],
) -> Vec<NameUse> {
    let (ruleset, world) = (run.ruleset(), &experiment.world);
    let free = |code: &Place| free_names(run, code);
    let by_steps =
        experiment.all_steps().map(|planned| planned.formulas().flat_map(free).collect());
    let at_end: BTreeSet<_> =
        experiment.closing_formulas().flat_map(free).chain(reported_names(experiment)).collect();
    let (mut labels, mut uses) = (BTreeMap::new(), Vec::new());
    for (reader, names) in by_steps.chain([at_end]).enumerate() {
        let (names, planned): (BTreeSet<Arc<str>>, _) = (names, experiment.step(reader));
        for name in names.into_iter().filter(|name| **name != *GAME && world.find(name).is_none()) {
            let is_group = ruleset.members(world, &name).is_some();
            let is_known =
                producers.get(&name).is_some_and(|steps| steps.range(..reader).next().is_some());
            let producer = producer(producers, producing, &name, reader)
                .filter(|_| !is_group || planned.is_none());
            let first_rival = producer
                .filter(|_| !is_group)
                .map_or(reader, |at| if is_known { at + 1 } else { 0 });
            let labelled = labels.get(&fold(&name)).copied().filter(|_| !is_group);
            uses.push(NameUse { name, reader, producer, first_rival, labelled });
        }
        if let Some(planned) = planned.filter(|_| producing.binary_search(&reader).is_ok()) {
            let skill = planned.step.act().map(|act| &act.parts(ruleset).0.name);
            labels.extend(planned.label.as_ref().or(skill).map(|label| (fold(label), reader)));
        }
    }
    uses
}

/// The results and the labels that `--show` and an aim ask for by name.
fn reported_names(experiment: &Experiment) -> impl Iterator<Item = Arc<str>> {
    let selectors = experiment.shown.iter().flat_map(|shown| shown.selectors());
    let shown = selectors.filter_map(|selector| match selector {
        Selector::Name(name) => name.plain().cloned(),
        Selector::Step { label, .. } => Some(Arc::clone(label)),
        _ => None,
    });
    let aim = experiment.goal.iter().filter_map(|goal| match &goal.aim {
        Aim::Subject(Subject::Result(name)) => name.split('.').next().map(Arc::from),
        _ => None,
    });
    shown.chain(aim).filter(|name| **name != *Subject::Repeats.to_string())
}
