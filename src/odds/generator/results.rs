//! The results that a branch carries: the last step's, and as much of the earlier ones' as is named.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::producers::{NameUse, Producers, free_names, producer, producing_steps, uses};
use crate::odds::answer::{Ending, Subject};
use crate::odds::question::{Aim, Experiment, Selector};
use crate::sandbox::Run;
use crate::step::add_to_tally;
use crate::world::{Value, Values, weight_of};

/// The last step's results as one map, and the number of the repeat in hand.
const RESULTS: &str = "results";
const REPEATS: &str = "repeats";
/// How a branch has ended.
pub(crate) const REFUSED: &str = "refused";
const REACHED: &str = "reached";

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct CarriedResults {
    /// Part way through a group's act, its total so far.
    last: Option<Values>,
    /// By the step's position.
    earlier: BTreeMap<usize, Values>,
    /// How many repeats are over, if anything names that.
    repeats: u32,
}

/// `None` where there are none.
pub(crate) type Carried = Option<Rc<CarriedResults>>;

impl CarriedResults {
    pub fn has_last(&self) -> bool {
        self.last.is_some()
    }

    pub fn weight(&self) -> usize {
        self.last.iter().chain(self.earlier.values()).map(weight_of).sum()
    }

    fn carried(self) -> Carried {
        (self != Self::default()).then(|| Rc::new(self))
    }
}

/// Says what each step's results add to those that are carried.
pub(super) struct ResultTracker<'a> {
    pub experiment: &'a Experiment,
    producing: Vec<usize>,
    /// The last step that gives results, or all of its members.
    last: Range<usize>,
    uses: Vec<NameUse>,
    pub counts_repeats: bool,
    /// The names in the formula after `--if`.
    filtered: BTreeSet<Arc<str>>,
    pub producers: RefCell<Producers>,
    /// The names of all results that have been met.
    pub encountered: RefCell<BTreeSet<Arc<str>>>,
}

impl<'a> ResultTracker<'a> {
    pub fn new(experiment: &'a Experiment, run: Run<'_>, producers: Producers) -> Self {
        let producing = producing_steps(experiment);
        let first = |at: usize| at - experiment.step(at).and_then(|it| it.member).unwrap_or(0);
        let uses = uses(experiment, run, &producers, &producing);
        Self {
            experiment,
            last: producing.last().map_or(0..0, |at| first(*at)..at + 1),
            counts_repeats: uses.iter().any(|it| *it.name == *REPEATS),
            filtered: experiment.filter.iter().flat_map(|code| free_names(run, code)).collect(),
            producing,
            uses,
            producers: producers.into(),
            encountered: RefCell::default(),
        }
    }

    /// Whether each repeat gives results of its own, so that the last one's can be dropped.
    pub fn renews(&self) -> bool {
        self.last.end > self.experiment.given.len()
    }

    /// The step that gives the results of which this one's are a part.
    fn whole_of(&self, step: usize) -> Option<usize> {
        self.experiment.step(step).filter(|it| it.step.gives_results())?;
        self.producing.get(self.producing.partition_point(|at| *at < step)).copied()
    }

    pub fn wants(&self, step: usize) -> bool {
        let is_named = |whole: usize, it: &NameUse| {
            (it.first_rival..it.reader).contains(&whole)
                || [it.producer, it.labelled].contains(&Some(whole))
        };
        self.last.contains(&step)
            || self
                .whole_of(step)
                .is_some_and(|whole| self.uses.iter().any(|it| is_named(whole, it)))
    }

    /// What is carried once a step has given its `own`. Says too whether a name has changed its meaning.
    pub fn after(&self, step: usize, carried: &Carried, own: Option<Values>) -> (Carried, bool) {
        let is_wanted = self.wants(step);
        if !is_wanted && carried.as_ref().is_none_or(|it| it.earlier.is_empty()) {
            return (carried.clone(), false);
        }
        let (mut results, mut changes_meaning) =
            (carried.as_deref().cloned().unwrap_or_default(), false);
        if is_wanted {
            results.last = match self.experiment.step(step).and_then(|it| it.member) {
                None => own.or(results.last),
                Some(member) => {
                    let mut total = results.last.filter(|_| member > 0).unwrap_or_default();
                    own.iter().for_each(|own| add_to_tally(&mut total, own));
                    Some(total)
                }
            };
            if self.whole_of(step) == Some(step) {
                changes_meaning = self.learn(step, results.last.iter().flat_map(Values::keys));
                if !self.last.contains(&step) {
                    results.earlier.extend(results.last.take().map(|own| (step, own)));
                }
                results
                    .last
                    .iter_mut()
                    .for_each(|own| own.retain(|name, _| self.is_kept_to_the_end(name)));
            }
        }
        results.earlier.retain(|producer, own| {
            own.retain(|name, _| self.is_still_named(*producer, name, step));
            !own.is_empty()
        });
        (results.carried(), changes_meaning)
    }

    fn learn<'n>(&self, step: usize, names: impl Iterator<Item = &'n Arc<str>>) -> bool {
        let (mut producers, mut encountered, mut changes_meaning) =
            (self.producers.borrow_mut(), self.encountered.borrow_mut(), false);
        let action =
            |at: usize| self.experiment.step(at)?.step.act().map(|act| (act.skill, act.action));
        for name in names {
            if !encountered.contains(name) {
                encountered.insert(Arc::clone(name));
            }
            let mut uses = self
                .uses
                .iter()
                .filter(|it| it.name == *name && it.first_rival < it.reader)
                .peekable();
            if uses.peek().is_some()
                && !producers.get(name).is_some_and(|steps| steps.contains(&step))
            {
                let alike = self.producing.iter().filter(|at| {
                    **at == step || action(**at).is_some_and(|it| Some(it) == action(step))
                });
                producers.entry(Arc::clone(name)).or_default().extend(alike);
                changes_meaning |= uses.any(|it| {
                    it.producer != producer(&producers, &self.producing, name, it.reader)
                });
            }
        }
        changes_meaning
    }

    /// Whether anything looks at one of the results of a step that [`wants`](Self::wants) them.
    pub fn wants_value(&self, step: usize, name: &Arc<str>) -> bool {
        !self.last.contains(&step) || self.is_kept_to_the_end(name)
    }

    fn is_kept_to_the_end(&self, name: &Arc<str>) -> bool {
        let last = self.producing.last().copied();
        let is_named =
            |it: &NameUse| it.name == *name || *it.name == *RESULTS || it.labelled == last;
        let subject = Subject::Result(Arc::clone(name));
        self.experiment.shown.as_ref().is_none_or(|shown| shown.position(&subject).is_some())
            || self.uses.iter().any(is_named)
    }

    /// Whether a result is named again, once the step `done` is.
    fn is_still_named(&self, producer: usize, name: &str, done: usize) -> bool {
        let repeated = self.experiment.given.len();
        self.uses.iter().any(|it| {
            let comes_again =
                self.experiment.until.is_some() && producer < repeated && it.reader >= repeated;
            (it.reader > done || comes_again)
                && (it.labelled == Some(producer)
                    || it.producer == Some(producer) && *it.name == *name)
        })
    }

    /// What is carried into the next repeat.
    pub fn again(&self, carried: &Carried) -> Carried {
        let mut results = carried.as_deref().cloned().unwrap_or_default();
        results.last.take_if(|_| self.renews());
        results.earlier.retain(|producer, _| *producer < self.experiment.given.len());
        results.repeats += u32::from(self.counts_repeats);
        results.carried()
    }

    /// The values that a step names. Past the last step, those that are named at the end.
    pub fn named(&self, reader: usize, carried: &Carried) -> Values {
        let results = carried.as_deref();
        let of = |step: Option<usize>| match step? {
            step if self.last.contains(&step) => results?.last.as_ref(),
            step => results?.earlier.get(&step),
        };
        let as_map = |own: Option<&Values>| Value::Map(Arc::new(own.cloned().unwrap_or_default()));
        let value = |it: &NameUse| match (self.experiment.constants.get(&it.name), of(it.producer))
        {
            (Some(constant), _) => Some(constant.clone()),
            (_, Some(own)) if own.contains_key(&it.name) => own.get(&it.name).cloned(),
            _ if *it.name == *RESULTS => Some(as_map(of(self.producing.last().copied()))),
            _ if *it.name == *REPEATS => {
                Some(Value::Number(1 + i64::from(results.map_or(0, |it| it.repeats))))
            }
            _ => it.labelled.map(|step| as_map(of(Some(step)))),
        };
        let first = self.uses.partition_point(|it| it.reader < reader);
        let own = self.uses[first..].iter().take_while(|it| it.reader == reader);
        own.filter_map(|it| Some((Arc::clone(&it.name), value(it)?))).collect()
    }

    pub fn named_at_end(&self, carried: &Carried) -> Values {
        self.named(self.experiment.all_steps().count(), carried)
    }

    /// The same, with how the branch has ended.
    pub fn named_for(&self, ending: &Ending, carried: &Carried) -> Values {
        let mut named = self.named_at_end(carried);
        for (name, holds) in [(REFUSED, ending.refusal.is_some()), (REACHED, ending.reached)] {
            if self.names_at_end(name) {
                named.entry(name.into()).or_insert(Value::Boolean(holds));
            }
        }
        named
    }

    fn uses_at_end(&self) -> impl Iterator<Item = &NameUse> {
        let end = self.experiment.all_steps().count();
        self.uses.iter().filter(move |it| it.reader == end)
    }

    pub fn names_at_end(&self, name: &str) -> bool {
        self.uses_at_end().any(|it| *it.name == *name)
    }

    /// Gives `()` to each result that is named at the end, and that only other branches have. Says whether there are any.
    pub fn mark_missing(&self, named: &mut Values, is_refused: bool) -> bool {
        let (encountered, mut lacks_any) = (self.encountered.borrow(), false);
        let mut mark = |values: &mut Values, name: &Arc<str>| {
            lacks_any |= *values.entry(Arc::clone(name)).or_default() == Value::Nothing;
        };
        for NameUse { name, labelled, .. } in self.uses_at_end() {
            match named.get_mut(name) {
                Some(Value::Map(own)) if labelled.is_some() || **name == *RESULTS => {
                    encountered.iter().for_each(|name| mark(Arc::make_mut(own), name))
                }
                Some(count) if is_refused && **name == *REPEATS => *count = Value::Nothing,
                _ if encountered.contains(name) => mark(named, name),
                _ => {}
            }
        }
        lacks_any || is_refused
    }

    /// Whether `--if` could name a result, of which a refused branch has none.
    pub fn filters_on_results(&self) -> bool {
        let is_result = |it: &NameUse| {
            it.labelled.is_some()
                || it.first_rival < it.reader && ![REFUSED, REACHED].contains(&&*it.name)
                || self.producers.borrow().contains_key(&it.name)
        };
        self.uses_at_end()
            .filter(|it| self.filtered.contains(&it.name))
            .any(|it| !self.experiment.constants.contains_key(&it.name) && is_result(it))
    }

    /// The results to report for a branch that ends with these.
    pub fn reported(&self, carried: &Carried) -> Values {
        let Experiment { shown, goal, constants, .. } = self.experiment;
        let mut reported = carried.as_ref().and_then(|it| it.last.clone()).unwrap_or_default();
        if shown.is_none() && goal.is_none() {
            return reported;
        }
        let is_label =
            |name: &str| self.uses.iter().any(|it| *it.name == *name && it.labelled.is_some());
        let is_selected = |subject: &Subject, selector: &Selector| match selector {
            Selector::Name(name) => name.plain().is_some() && selector.covers(subject),
            _ => selector.covers(subject),
        };
        for (name, value) in self.named_at_end(carried) {
            let parts = match &value {
                _ if constants.contains_key(&name) || [RESULTS, REPEATS].contains(&&*name) => {
                    Values::new()
                }
                Value::Map(own) if is_label(&name) => own
                    .iter()
                    .map(|(key, it)| (format!("{name}.{key}").into(), it.clone()))
                    .collect(),
                _ => Values::from([(name, value)]),
            };
            reported.extend(parts.into_iter().filter(|(name, _)| {
                let subject = Subject::Result(Arc::clone(name));
                shown
                    .iter()
                    .flat_map(|it| it.selectors())
                    .any(|selector| is_selected(&subject, selector))
                    || goal
                        .iter()
                        .any(|goal| matches!(&goal.aim, Aim::Subject(aim) if *aim == subject))
            }));
        }
        reported
    }
}
