//! Answering a question, or a sweep of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::answer::{FieldOdds, Odds, Subject};
use super::effort::{Approach, Effort};
use super::exact::{Attempt, of_dice, of_steps};
use super::parallel::{Progress, copier, for_each};
use super::question::Question;
use super::sampling::Sampler;
use super::tally::untouched;
use crate::problem::Problem;
use crate::sandbox::Sandbox;
use crate::world::{Owner, Value, World};

/// The cells of a study times its fields.
const MOST_ENTRIES: usize = 200_000;

/// What a sweep varies.
#[derive(Clone, Debug)]
pub(crate) enum Variable {
    Field(Owner, Arc<str>),
    /// An option of every step that has it.
    Option(Arc<str>),
}

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub variable: Variable,
    pub values: Vec<Value>,
}

impl Axis {
    pub fn name(&self) -> String {
        match &self.variable {
            Variable::Field(owner, field) => format!("{owner}.{field}"),
            Variable::Option(name) => name.to_string(),
        }
    }
}

/// Odds for each combination of some axes' values, the last axis varying fastest.
/// With no axes there is one cell. Every cell has the same fields.
#[derive(Clone, Debug)]
pub(crate) struct Study {
    /// The name of the ruleset.
    pub ruleset: String,
    pub axes: Vec<Axis>,
    pub cells: Vec<Odds>,
    /// What dice count, reroll and explode, in words.
    pub meaning: Vec<String>,
    /// The step whose results these are, where several give any.
    pub results_of: Option<String>,
}

/// The value of each axis in a cell.
fn coordinates(axes: &[Axis], mut cell: usize) -> Vec<&Value> {
    let mut values = Vec::new();
    for axis in axes.iter().rev() {
        values.insert(0, &axis.values[cell % axis.values.len()]);
        cell /= axis.values.len();
    }
    values
}

impl Study {
    pub fn coordinates(&self, cell: usize) -> Vec<&Value> {
        coordinates(&self.axes, cell)
    }

    /// Whether any result differs from one cell to another.
    pub fn varies(&self) -> bool {
        self.cells.windows(2).any(|pair| pair[0].results_differ(&pair[1]))
    }
}

/// Answers questions. The seed matters only to sampling.
#[derive(Clone, Copy)]
pub(crate) struct Analyst<'a> {
    pub seed: u64,
    pub progress: Option<&'a Progress>,
    pub approach: Approach,
    /// The most work that one sampled run may take, where nobody is there to cancel it.
    pub longest_run: u64,
}

impl Analyst<'_> {
    /// For questions that no person has typed, and whose answers must not vary.
    pub const UNATTENDED: Self =
        Self { seed: 0, progress: None, approach: Approach::Usual, longest_run: 1_000_000_000 };

    pub(super) fn odds(
        self,
        sandbox: &Sandbox,
        question: &Question,
        effort: Effort,
    ) -> Result<Odds, Problem> {
        let greater =
            if let Approach::Effort(times) = self.approach { effort.times(times) } else { effort };
        let attempt = match (self.approach, question) {
            (Approach::Runs(_), _) => Attempt::TooMuch(None),
            (_, Question::Dice(dice, place)) => {
                of_dice(dice, greater).map_err(|it| it.at(place.clone()))?
            }
            (_, Question::Steps(experiment)) => {
                of_steps(sandbox, experiment, greater, self.progress)?
            }
        };
        match attempt {
            Attempt::Exact(odds) => Ok(odds),
            Attempt::TooMuch(busiest) => {
                Sampler { question, analyst: self, effort }.odds(sandbox, busiest)
            }
        }
    }

    pub fn study(
        self,
        sandbox: &Sandbox,
        question: &Question,
        axes: &[Axis],
    ) -> Result<Study, Problem> {
        self.study_among(1, sandbox, question, axes)
    }

    /// A study that shares its budget with others, `peers` in all.
    pub fn study_among(
        self,
        peers: usize,
        sandbox: &Sandbox,
        question: &Question,
        axes: &[Axis],
    ) -> Result<Study, Problem> {
        let count = axes.iter().map(|axis| axis.values.len()).product();
        let effort = Effort::shared_by(count * peers);
        let (outer, inner) = if count > 1 { (self.progress, None) } else { (None, self.progress) };
        let each = Self { progress: inner, ..self };
        let job = |sandbox: &Sandbox, cell| {
            each.odds(sandbox, &placed(sandbox, question, axes, cell), effort)
        };
        let mut study = Study {
            ruleset: sandbox.ruleset().name.clone(),
            axes: axes.to_vec(),
            meaning: match question {
                Question::Dice(dice, _) => dice.in_words(),
                Question::Steps(_) => Vec::new(),
            },
            results_of: match question {
                Question::Dice(..) => None,
                Question::Steps(experiment) => experiment.last_with_results(),
            },
            cells: for_each(sandbox, copier(sandbox), count, outer, job)?,
        };
        let subjects = subjects(&study.cells);
        study.widen(sandbox, question, &subjects)?;
        Ok(study)
    }
}

/// Every subject that any of these has, with its name and whether it is minor in all.
pub(super) fn subjects<'a>(
    cells: impl IntoIterator<Item = &'a Odds>,
) -> BTreeMap<Subject, (String, bool)> {
    let mut subjects = BTreeMap::new();
    for field in cells.into_iter().flat_map(|odds| &odds.fields) {
        let entry = subjects.entry(field.subject.clone());
        entry.or_insert_with(|| (field.name.clone(), true)).1 &= field.minor;
    }
    subjects
}

impl Study {
    /// Gives every cell all of `subjects`.
    pub(super) fn widen(
        &mut self,
        sandbox: &Sandbox,
        question: &Question,
        subjects: &BTreeMap<Subject, (String, bool)>,
    ) -> Result<(), Problem> {
        if subjects.len() * self.cells.len() > MOST_ENTRIES {
            return Err(Problem::new("this has too many different results to set side by side"));
        }
        for (cell, odds) in self.cells.iter_mut().enumerate() {
            let start = match placed(sandbox, question, &self.axes, cell) {
                Question::Steps(experiment) => experiment.world,
                Question::Dice(..) => World::default(),
            };
            let mut present = std::mem::take(&mut odds.fields).into_iter().peekable();
            for (subject, (name, minor)) in subjects {
                let values = match present.next_if(|field| field.subject == *subject) {
                    Some(field) => field.values,
                    None => vec![(untouched(sandbox, &start, subject)?, 1.0 - odds.unresolved)],
                };
                odds.fields.push(FieldOdds {
                    subject: subject.clone(),
                    name: name.clone(),
                    minor: *minor,
                    values,
                });
            }
        }
        Ok(())
    }
}

/// The question as it stands in one cell of a sweep.
fn placed(sandbox: &Sandbox, question: &Question, axes: &[Axis], cell: usize) -> Question {
    let Question::Steps(mut experiment) = question.clone() else {
        return question.clone();
    };
    for (axis, value) in axes.iter().zip(coordinates(axes, cell)) {
        match &axis.variable {
            Variable::Field(owner, field) => {
                if let Some(field) = sandbox.ruleset().fields_of(owner).get(field) {
                    experiment.world.put(owner, field.id, Some(value.clone()));
                }
            }
            Variable::Option(name) => {
                for planned in experiment.given.iter_mut().chain(&mut experiment.steps) {
                    if let Some(act) = planned.step.act_mut()
                        && let Some(option) = act.parts(sandbox.ruleset()).1.options.get(name)
                    {
                        act.given.insert(Arc::clone(&option.name), value.clone());
                    }
                }
            }
        }
    }
    Question::Steps(experiment)
}
