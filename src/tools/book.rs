//! Gathers what the book shows.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::party::sample_party;
use crate::game::{Fitted, Occasion, Rules, fit};
use crate::odds::{
    Analyst, Axis, Case, Comparison, Experiment, Study, Survey, Sweep, acts, translated, trial,
};
use crate::problem::{Cause, Problem, Problems};
use crate::ruleset::Ruleset;
use crate::sandbox::{Act, Sandbox};
use crate::world::{Owner, Value, World};

const MOST_CHARTS: usize = 100;

#[derive(Debug)]
pub(crate) struct Book {
    pub ruleset: Arc<Ruleset>,
    /// For each skill, the odds of its first action that ranks affect.
    pub odds: Vec<Option<RankOdds>>,
    /// For a house rule, how it moves the base game's odds.
    pub survey: Option<Survey>,
    /// The skills that have no chart because a rank gave an error, each with the error.
    pub failures: Vec<(Arc<str>, Problem)>,
}

#[derive(Debug)]
pub(crate) struct RankOdds {
    pub line: String,
    pub study: Study,
    /// The same under the base game, if a house rule has moved it.
    pub base: Option<Study>,
}

pub(crate) fn gather_book(sandbox: &Sandbox, analyst: Analyst<'_>) -> Result<Book, Problems> {
    let (ruleset, Fitted { ledger, world }) = (sandbox.ruleset(), sample_party(sandbox)?);
    let mut base = None;
    if let [bottom, _, ..] = ruleset.layers.all() {
        let rules = Rules::from_file(&bottom.file, sandbox.interrupt())?;
        base = Some((
            fit(&ledger, &rules.sandbox, Occasion::Comparison(sandbox))?.world,
            rules.sandbox,
        ));
    }
    let charts = RankCharts {
        analyst,
        own: (sandbox, &world),
        base: base.as_ref().map(|(world, sandbox)| (sandbox, world)),
    };
    let mut odds: Vec<Option<RankOdds>> = ruleset.skills.iter().map(|_| None).collect();
    let mut failures = BTreeMap::new();
    let all = world.names().take(1).flat_map(|actor| acts(ruleset, &world, actor));
    for act in all.filter(|act| act.skill < MOST_CHARTS) {
        if odds[act.skill].is_none() && act.options(ruleset).is_ok() {
            match charts.by_rank(&act) {
                Err(problem) if problem.cause == Cause::Mistake => {
                    failures.entry(act.skill).or_insert(problem);
                }
                found => odds[act.skill] = found?,
            }
        }
    }
    let survey = charts.base.map(|base| {
        analyst.survey([base, charts.own], [base.0.ruleset().name.clone(), ruleset.name.clone()])
    });
    let uncharted = failures.into_iter().filter(|(skill, _)| odds[*skill].is_none());
    let failures = uncharted
        .map(|(skill, problem)| (Arc::clone(&ruleset.skills[skill].name), problem))
        .collect();
    Ok(Book { ruleset: Arc::clone(ruleset), odds, survey: survey.transpose()?, failures })
}

struct RankCharts<'a> {
    analyst: Analyst<'a>,
    own: (&'a Sandbox, &'a World),
    base: Option<(&'a Sandbox, &'a World)>,
}

impl RankCharts<'_> {
    fn by_rank(&self, act: &Act) -> Result<Option<RankOdds>, Problem> {
        let (sandbox, world) = self.own;
        let (ruleset, owner) = (sandbox.ruleset(), Owner::Character(act.actor.clone()));
        let rank = Arc::clone(&act.parts(ruleset).0.name);
        // Some skills are refused to the untrained.
        let mut trained = world.clone();
        trained.put(
            &owner,
            ruleset.field(&owner, &rank)?.id,
            ruleset.ranks.iter().max().copied().map(Value::Number),
        );
        let (line, experiment) = trial(sandbox, &trained, act)?;
        let axis = Axis {
            name: format!("{owner}.{rank}"),
            values: ruleset.ranks.iter().copied().map(Value::Number).collect(),
        };
        let by_rank = |experiment: Experiment| {
            let (first, owner, rank) = (experiment.clone().into(), &owner, &rank);
            let cases = move |sandbox: &Sandbox, at: &[&Value]| {
                let mut experiment = experiment.clone();
                experiment.world.put(
                    owner,
                    sandbox.ruleset().field(owner, rank)?.id,
                    Some(at[0].clone()),
                );
                Ok(Case { question: experiment.into(), rules: None })
            };
            Sweep { axes: vec![axis.clone()], first, cases: Box::new(cases) }
        };
        let analyst = Analyst { peers: ruleset.skills.len().min(MOST_CHARTS), ..self.analyst };
        let twin = self.base.and_then(|(base, world)| {
            Some((base, by_rank(translated(&experiment, ruleset, base.ruleset(), world)?)))
        });
        let question = by_rank(experiment);
        let study = analyst.study(sandbox, &question)?;
        if !study.varies() {
            return Ok(None);
        }
        let Some((base, twin)) = twin else {
            return Ok(Some(RankOdds { line, study, base: None }));
        };
        let earlier = analyst.answer_each(base, &twin)?;
        let compared = Comparison::of((earlier, base, &twin), (study, sandbox, &question))?;
        let base = compared.differs().then_some(compared.base);
        Ok(Some(RankOdds { line, study: compared.other, base }))
    }
}
