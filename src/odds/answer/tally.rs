//! Adds up how branches end, field by field.

use std::collections::BTreeMap;

use super::odds::{Encountered, FieldOdds, Method, Odds, Subject};
use crate::odds::generator::read_subject;
use crate::odds::question::Experiment;
use crate::problem::Problem;
use crate::sandbox::Sandbox;
use crate::world::{Value, Values, World};

/// How a branch ended.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ending {
    /// How many times all the steps ran.
    pub repeats: u32,
    pub reached: bool,
    pub refusal: Option<String>,
}

#[derive(Default)]
struct TallyColumn {
    weights: BTreeMap<Value, f64>,
    /// How many of the sets of worlds, or of results, added to it.
    entries: u64,
    major: bool,
}

/// Weights are chances for exact odds, and counts for sampled ones.
#[derive(Default)]
pub(crate) struct Tally {
    columns: BTreeMap<Subject, TallyColumn>,
    refusals: BTreeMap<String, f64>,
    total: f64,
    cut_short: f64,
    /// The weight of the branches that a filter has left out, if there is one.
    pub passed_over: Option<f64>,
    pub encountered: Encountered,
    worlds: u64,
    results: u64,
    /// Roughly the bytes held.
    pub memory: usize,
}

impl TallyColumn {
    fn add(&mut self, value: Value, weight: f64, memory: &mut usize) {
        let fresh = |value: &Value| {
            *memory += value.weight() + size_of::<f64>();
            0.0
        };
        *self.weights.entry(value).or_insert_with_key(fresh) += weight;
    }
}

impl Tally {
    pub fn of(experiment: &Experiment) -> Self {
        Self { passed_over: experiment.filter.as_ref().map(|_| 0.0), ..Self::default() }
    }

    fn add(&mut self, subject: Subject, value: Value, weight: f64) {
        let column = self.columns.entry(subject).or_default();
        column.add(value, weight, &mut self.memory);
        column.entries += 1;
        column.major = true;
    }

    pub fn add_ending(&mut self, experiment: &Experiment, ending: Ending, weight: f64) {
        self.total += weight;
        if experiment.condition().is_some() {
            self.add(Subject::Repeats, Value::Number(ending.repeats.into()), weight);
            self.add(Subject::Reached, Value::Boolean(ending.reached), weight);
            if !ending.reached && ending.refusal.is_none() {
                self.cut_short += weight;
            }
        }
        self.add(Subject::Refused, Value::Boolean(ending.refusal.is_some()), weight);
        if let Some(reason) = ending.refusal {
            self.add_refusal(reason, weight);
        }
    }

    fn add_refusal(&mut self, reason: String, weight: f64) {
        self.memory += if self.refusals.contains_key(&reason) { 0 } else { reason.len() };
        *self.refusals.entry(reason).or_default() += weight;
    }

    pub fn add_results(&mut self, results: &Values, weight: f64) {
        self.results += 1;
        for (name, value) in results {
            self.add(Subject::Result(name.clone()), value.clone(), weight);
        }
    }

    /// Begins a set of worlds, to which each field that changes in any of them is then added.
    pub fn count_worlds(&mut self) {
        self.worlds += 1;
    }

    pub fn add_field(
        &mut self,
        subject: Subject,
        weights: impl Iterator<Item = (Value, f64)>,
        major: bool,
    ) {
        let column = self.columns.entry(subject).or_default();
        weights.for_each(|(value, weight)| column.add(value, weight, &mut self.memory));
        column.entries += 1;
        column.major |= major;
    }

    fn merge_column(&mut self, subject: Subject, theirs: TallyColumn) {
        let column = self.columns.entry(subject).or_default();
        for (value, weight) in theirs.weights {
            column.add(value, weight, &mut self.memory);
        }
        column.entries += theirs.entries;
        column.major |= theirs.major;
    }

    /// Counts one throw of plain dice.
    pub fn add_throw(&mut self, values: impl IntoIterator<Item = (Subject, Value)>) {
        (self.total, self.results) = (self.total + 1.0, self.results + 1);
        values.into_iter().for_each(|(subject, value)| self.add(subject, value, 1.0));
    }

    /// For endings that were added with no knowledge of their repeat.
    pub fn forget_repeats(&mut self) {
        self.columns.entry(Subject::Repeats).and_modify(|column| column.weights.clear());
    }

    pub fn pass_over(&mut self, weight: f64) {
        *self.passed_over.get_or_insert(0.0) += weight;
    }

    pub fn total(&self) -> f64 {
        self.total
    }

    pub fn merge(&mut self, other: Self) {
        for (subject, theirs) in other.columns {
            self.merge_column(subject, theirs);
        }
        for (reason, weight) in other.refusals {
            self.add_refusal(reason, weight);
        }
        self.total += other.total;
        if let Some(weight) = other.passed_over {
            self.pass_over(weight);
        }
        self.encountered.extend(other.encountered);
        self.cut_short += other.cut_short;
        self.worlds += other.worlds;
        self.results += other.results;
    }

    /// `usual` gives a subject's value on the branches that did not add to it.
    pub fn finish(
        mut self,
        method: Method,
        unresolved: f64,
        max: u32,
        usual: impl Fn(&Subject) -> Result<Value, Problem>,
    ) -> Result<Odds, Problem> {
        let is_whole = matches!(method, Method::Exact) && self.passed_over.is_none();
        let whole = if is_whole { 1.0 } else { self.total };
        if self.refusals.is_empty() {
            self.columns.remove(&Subject::Refused);
        }
        let mut fields: Vec<FieldOdds> = Vec::new();
        if let Some(passed_over) = self.passed_over {
            let weights =
                [(false, passed_over), (true, self.total)].into_iter().filter(|(_, it)| *it > 0.0);
            let all = passed_over + self.total;
            let values = weights.map(|(holds, weight)| (Value::Boolean(holds), weight / all));
            let runs = method.samples().map(|_| all as u64);
            fields.push(FieldOdds { runs, ..FieldOdds::new(Subject::Holds, values.collect()) });
            self.columns.retain(|_, _| whole > 0.0);
        }
        for (subject, mut column) in self.columns {
            let lacking = match subject {
                Subject::Result(_) => column.entries < self.results,
                Subject::Field(..) | Subject::ItemStat(_) => column.entries < self.worlds,
                _ => false,
            };
            let rest = self.total - column.weights.values().sum::<f64>();
            // A chance that the subtraction rounds away still keeps the others from being certain.
            if lacking && (rest > 0.0 || method.samples().is_none()) {
                let rest = rest.max(f64::MIN_POSITIVE);
                *column.weights.entry(usual(&subject)?).or_default() += rest;
            }
            let mut field = FieldOdds {
                minor: !column.major,
                runs: method.samples(),
                ..FieldOdds::new(subject, shares(column.weights, whole))
            };
            // A result may share its name with `if`, `refused`, `reached` or `repeats`, which come first.
            if fields.iter().take(4).any(|other| other.name == field.name) {
                field.name = format!("results.{}", field.name);
            }
            fields.push(field);
        }
        Ok(Odds {
            encountered: self.encountered,
            refusals: shares(self.refusals, whole),
            cut_short: (self.cut_short > 0.0).then_some((max, self.cut_short / whole)),
            ..Odds::of(method, fields, if whole > 0.0 { unresolved / whole } else { unresolved })
        })
    }
}

fn shares<K>(weights: BTreeMap<K, f64>, whole: f64) -> Vec<(K, f64)> {
    weights.into_iter().map(|(key, weight)| (key, weight / whole)).collect()
}

/// A subject's value where nothing touches it: no result, and a field as it began.
pub(crate) fn untouched(
    sandbox: &Sandbox,
    start: &World,
    subject: &Subject,
) -> Result<Value, Problem> {
    match subject {
        Subject::Refused => Ok(Value::Boolean(false)),
        Subject::Field(..) | Subject::ItemStat(_) | Subject::Total(..) => {
            sandbox.read(start, |run| read_subject(run, subject))
        }
        _ => Ok(Value::Nothing),
    }
}

/// Numbers are summed, and each `true` counts as 1.
pub(crate) fn group_total(values: &[Value]) -> Value {
    let number =
        |value: &Value| value.as_number().unwrap_or(i64::from(*value == Value::Boolean(true)));
    Value::Number(values.iter().map(number).fold(0, i64::saturating_add))
}
