//! Answering a question, or a sweep of it.

use super::arranging::{StudySide, arrange};
use super::setbacks::Setbacks;
use crate::odds::answer::{Hotspot, Odds};
use crate::odds::exact::{ExactOutcome, deepened, of_rolls, of_steps};
use crate::odds::generator::Oversight;
use crate::odds::parallel::{Progress, copier, for_each};
use crate::odds::question::{Approach, Effort, Experiment, Question};
use crate::odds::sampling::Sampler;
use crate::problem::{Cause, Problem};
use crate::vm::Runtime;
use crate::world::Value;

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub name: String,
    pub values: Vec<Value>,
}

/// A question as it stands in one cell of a sweep.
pub(crate) struct SweepCell {
    pub question: Question,
    /// The rules with its settings, if it has any of its own.
    pub rules: Option<Runtime>,
}

type CellMaker<'a> = dyn Fn(&Runtime, &[&Value]) -> Result<SweepCell, Problem> + Sync + 'a;

/// A question for each combination of some axes' values.
pub(crate) struct Sweep<'a> {
    pub axes: Vec<Axis>,
    /// That of the first cell.
    pub first: Question,
    /// It is given a value from each axis.
    pub cases: Box<CellMaker<'a>>,
}

impl Sweep<'_> {
    /// With no axes, and so one cell.
    pub fn of(question: Question) -> Self {
        let first = question.clone();
        let cases = Box::new(move |_: &Runtime, _: &[&Value]| {
            Ok(SweepCell { question: question.clone(), rules: None })
        });
        Self { axes: Vec::new(), first, cases }
    }

    pub(super) fn case(&self, runtime: &Runtime, cell: usize) -> Result<SweepCell, Problem> {
        (self.cases)(runtime, &coordinates(&self.axes, cell))
    }
}

/// Odds for each cell of a sweep, the last axis varying fastest. Every cell has the same fields.
#[derive(Clone, Debug)]
pub(crate) struct Study {
    /// The name of the ruleset.
    pub ruleset: String,
    pub axes: Vec<Axis>,
    pub cells: Vec<Odds>,
    /// The positions of the fields that a person would want to see, the most wanted first.
    pub order: Vec<usize>,
    /// Whether `--show` has chosen those.
    pub is_chosen: bool,
    pub is_dice: bool,
    /// What dice count, reroll and explode, in words.
    pub meaning: Vec<String>,
    /// The step whose results these are, where several give any.
    pub results_of: Option<String>,
    /// The condition after `--if`.
    pub filter: Option<String>,
}

/// How far along each axis a cell is.
pub(super) fn positions(axes: &[Axis], cell: usize) -> impl Iterator<Item = usize> {
    let strides = (0..axes.len())
        .map(|at| axes[at + 1..].iter().map(|it| it.values.len()).product::<usize>());
    axes.iter().zip(strides).map(move |(axis, stride)| cell / stride % axis.values.len())
}

/// The value of each axis in a cell.
fn coordinates(axes: &[Axis], cell: usize) -> Vec<&Value> {
    axes.iter().zip(positions(axes, cell)).map(|(axis, at)| &axis.values[at]).collect()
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
    /// How many studies share its budget.
    pub peers: usize,
    /// Whether every cell is answered in turn, with its work counted by the sandbox that is given.
    pub is_alone: bool,
}

/// What one cell of a sweep may spend.
#[derive(Clone, Copy)]
struct CellShare<'a> {
    cell: usize,
    effort: Effort,
    setbacks: &'a Setbacks<'a>,
}

impl Analyst<'_> {
    /// For questions that no person has typed, and whose answers must not vary.
    pub const UNATTENDED: Self = Self {
        seed: 0,
        progress: None,
        approach: Approach::Usual,
        longest_run: 1_000_000_000,
        peers: 1,
        is_alone: false,
    };

    fn odds(
        self,
        runtime: &Runtime,
        question: &Question,
        share: CellShare<'_>,
    ) -> Result<Odds, Problem> {
        let (Question::Steps(experiment), false) = (question, runtime.ruleset().items.is_empty())
        else {
            return self.answer(runtime, question, share);
        };
        let tolerant = Experiment::clone(experiment).allowing_for_lost_copies(runtime.ruleset());
        let mut odds = self.answer(runtime, &tolerant.into(), share)?;
        if let Some((play, goal)) = odds.play.as_mut().zip(experiment.goal.as_ref()) {
            goal.place.text().clone_into(&mut play.aim);
        }
        Ok(odds)
    }

    fn answer(
        self,
        runtime: &Runtime,
        question: &Question,
        share: CellShare<'_>,
    ) -> Result<Odds, Problem> {
        let CellShare { cell, effort, setbacks } = share;
        let exactly = |effort, oversight| match question {
            Question::Dice(rolls, _) => of_rolls(runtime, rolls, effort),
            Question::Steps(experiment) => of_steps(runtime, experiment, effort, oversight),
        };
        let (start, gives_up) = (runtime.work(), |work| setbacks.gives_up(cell, work));
        let mut tried = match self.approach {
            Approach::Runs(_) => ExactOutcome::TooMuch(None),
            _ => exactly(effort, Oversight { progress: self.progress, gives_up: Some(&gives_up) })?,
        };
        let spent = runtime.work() - start;
        if question.experiment().is_some()
            && !setbacks.note(cell, spent, matches!(tried, ExactOutcome::Exact(_)))
        {
            tried = ExactOutcome::TooMuch(None);
        }
        let mut odds = match (tried, question.experiment().and_then(|it| it.goal.as_ref())) {
            (ExactOutcome::Exact(odds), _) => {
                deepened(*odds, spent, self.peers, effort, |finer| {
                    exactly(finer, Oversight::default())
                })?
            }
            (ExactOutcome::TooMuch(hotspot), Some(goal)) => {
                return Err(self.unsolved(hotspot).or_at(|| goal.asks[0].clone()));
            }
            (ExactOutcome::TooMuch(hotspot), None) => {
                Sampler { question, analyst: self, effort }.odds(runtime, hotspot)?
            }
        };
        odds.weigh_max();
        Ok(odds)
    }

    fn unsolved(self, hotspot: Option<Hotspot>) -> Problem {
        let by_hand = "or try a policy of your own with `--answer`, which can be sampled";
        match self.approach {
            Approach::Runs(_) => Problem::new("best play cannot be sampled")
                .with_help(format!("leave out `--runs` and `--within`, {by_hand}")),
            _ => Problem {
                place: hotspot.and_then(|it| it.place),
                ..Problem::caused(Cause::Limit, "this has too many cases to find the best play")
                    .with_help(format!("add `--effort 10`, make the question smaller, {by_hand}"))
            },
        }
    }

    pub fn study(self, runtime: &Runtime, sweep: &Sweep<'_>) -> Result<Study, Problem> {
        let mut study = self.answer_each(runtime, sweep)?;
        arrange(&mut [StudySide { study: &mut study, runtime, sweep }]).map(|()| study)
    }

    /// A study whose cells have yet to be given the same fields.
    pub fn answer_each(self, runtime: &Runtime, sweep: &Sweep<'_>) -> Result<Study, Problem> {
        let count = sweep.axes.iter().map(|axis| axis.values.len()).product();
        let times = if let Approach::Effort(times) = self.approach { times } else { 1 };
        let effort = Effort::shared_by(count * self.peers).times(times);
        let setbacks = &Setbacks::new(&sweep.axes, effort);
        let (outer, inner) = if count > 1 { (self.progress, None) } else { (None, self.progress) };
        let job = |runtime: &Runtime, cell| {
            let SweepCell { question, rules } = sweep.case(runtime, cell)?;
            let own = rules.as_ref().unwrap_or(runtime);
            let odds = Self { progress: inner, ..self }.odds(
                own,
                &question,
                CellShare { cell, effort, setbacks },
            );
            rules.inspect(|rules| runtime.add_work(rules.work()));
            odds
        };
        let mut cells = match self.is_alone {
            true => (0..count).map(|cell| job(runtime, cell)).collect::<Result<_, _>>()?,
            false => for_each(runtime, copier(runtime), count, outer, job)?,
        };
        for cell in setbacks.heard_too_late() {
            cells[cell] = job(runtime, cell)?;
        }
        let experiment = sweep.first.experiment();
        Ok(Study {
            ruleset: runtime.ruleset().name.clone(),
            axes: sweep.axes.clone(),
            cells,
            order: Vec::new(),
            is_chosen: sweep.first.shown().is_some(),
            is_dice: experiment.is_none(),
            meaning: match &sweep.first {
                Question::Dice(rolls, _) if count == 1 => {
                    rolls.iter().flat_map(|roll| roll.dice.in_words()).collect()
                }
                _ => Vec::new(),
            },
            results_of: experiment
                .filter(|it| it.shown.is_none())
                .and_then(|it| it.last_with_results()),
            filter: experiment.and_then(|it| Some(it.filter.as_ref()?.text().to_owned())),
        })
    }
}
