//! A skill's odds at each rank.

use std::sync::Arc;

use super::charted_skills;
use crate::game::Fitted;
use crate::odds::{
    Analyst, Axis, Comparison, Experiment, FieldOdds, Study, Subject, Sweep, SweepCell, translated,
    trial,
};
use crate::problem::Problem;
use crate::ruleset::{Field, Role};
use crate::sandbox::{Act, Write};
use crate::vm::Runtime;
use crate::world::{Owner, Value};

#[derive(Debug)]
pub(crate) struct RankOdds {
    pub act: Act,
    pub study: Study,
    /// The same under the base game, if a house rule has moved it.
    pub base: Option<Study>,
}

pub(super) struct RankCharts<'a> {
    pub analyst: Analyst<'a>,
    pub own: (&'a Runtime, &'a Fitted),
    pub base: Option<(&'a Runtime, &'a Fitted)>,
}

impl RankCharts<'_> {
    pub fn by_rank(&self, act: &Act) -> Result<Option<RankOdds>, Problem> {
        let (runtime, state) = self.own;
        let (ruleset, owner) = (runtime.ruleset(), Owner::Character(act.actor.clone()));
        let rank = Arc::clone(&act.parts(ruleset).0.name);
        let made = |runtime: &Runtime, state: &Fitted, value: Option<Value>| {
            let (owner, field) = (owner.clone(), runtime.ruleset().field(&owner, &rank)?.id);
            state.made_with(runtime, &[Write { owner, field, value }], &Default::default())
        };
        // Some skills are refused to the untrained.
        let trained = made(runtime, state, ruleset.ranks.iter().max().copied().map(Value::Number))?;
        let (_, act, experiment) = trial(runtime, &trained, act)?;
        let values = ruleset.ranks.iter().copied().map(Value::Number).collect();
        let axis = Axis { name: format!("{owner}.{rank}"), values };
        let by_rank = |experiment: Experiment, state: &Fitted| {
            let (first, state) = (experiment.clone().into(), state.clone());
            let cases = move |runtime: &Runtime, at: &[&Value]| {
                let world = made(runtime, &state, Some(at[0].clone()))?;
                let question = Experiment { world, ..experiment.clone() }.into();
                Ok(SweepCell { question, rules: None })
            };
            Sweep { axes: vec![axis.clone()], first, cases: Box::new(cases) }
        };
        let analyst = Analyst { peers: charted_skills(ruleset), ..self.analyst };
        let twin = self.base.and_then(|(base, state)| {
            let twin = translated(&experiment, ruleset, base.ruleset(), &state.world)?;
            Some((base, by_rank(twin, state)))
        });
        let question = by_rank(experiment, state);
        let study = self.for_players(analyst.study(runtime, &question)?);
        if !study.varies() {
            return Ok(None);
        }
        let Some((base, twin)) = twin else {
            return Ok(Some(RankOdds { act, study, base: None }));
        };
        let earlier = analyst.answer_each(base, &twin)?;
        let compared = Comparison::of((earlier, base, &twin), (study, runtime, &question))?;
        let base = compared.differs().then(|| self.for_players(compared.base));
        Ok(Some(RankOdds { act, study: self.for_players(compared.other), base }))
    }

    fn for_players(&self, mut study: Study) -> Study {
        let cells = &study.cells;
        study.order.retain(|at| cells.iter().all(|cell| self.may_show(&cell.fields[*at])));
        study
    }

    pub fn may_show(&self, odds: &FieldOdds) -> bool {
        let mut rulesets = self.base.iter().chain([&self.own]).map(|side| side.0.ruleset());
        rulesets.all(|ruleset| {
            let is_open = match &odds.subject {
                Subject::Field(owner, name) => {
                    let is_plain = |it: &Field| {
                        !matches!(it.role, Role::Deck | Role::Items) && ruleset.is_for_players(it)
                    };
                    ruleset.fields_of(owner).get(name).is_none_or(is_plain)
                }
                Subject::ItemStat(_) => false,
                Subject::Result(name) => !super::is_secret_name(ruleset, name),
                _ => true,
            };
            is_open && odds.values().iter().all(|(value, _)| super::may_show(ruleset, value))
        })
    }
}
