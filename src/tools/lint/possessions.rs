//! Tries the rules that conditions and items bring, by giving them to a sample and to their target.

use std::sync::Arc;

use super::{Lint, MOST_FAULTS, MOST_WORK, fill_required, time_passing, variations};
use crate::odds::{Experiment, acts, explore, typical};
use crate::problem::Problem;
use crate::ruleset::{Accepts, Carriable, EffectsId, Ruleset, Trigger};
use crate::sandbox::Act;
use crate::spelling::quoted;
use crate::step::{Step, Transfer, TransferKind};
use crate::vm::Runtime;
use crate::world::{Name, Value, World};

/// Where giving one thing at a time would take more lines than this, several are given together.
const MOST_LINES: usize = 1_000;

type Line = (String, Step);

struct PossessionTrials<'a> {
    runtime: &'a Runtime,
    world: &'a World,
    /// Whoever acts, and then whoever they act against.
    holders: Vec<Name>,
    /// What anyone can do.
    usual: Vec<Act>,
    /// About how many lines share the budget.
    peers: usize,
}

impl Lint {
    /// `failed` are the actions that are at fault whatever is held.
    pub(super) fn try_possessions(
        &mut self,
        runtime: &Runtime,
        world: &World,
        failed: &[(usize, usize)],
    ) -> Result<(), Problem> {
        let (ruleset, holders) =
            (runtime.ruleset(), Vec::from_iter(world.names().take(2).cloned()));
        let mut usual = acts(ruleset, world, &holders[0]);
        usual.retain(|act| {
            ruleset.skills[act.skill].item.is_none() && !failed.contains(&(act.skill, act.action))
        });
        let peers = MOST_LINES.min(ruleset.items.len() * usual.len());
        let (trials, start) =
            (PossessionTrials { runtime, world, holders, usual, peers }, runtime.work());
        let mut conditions =
            Vec::from_iter(ruleset.conditions().map(|it| Carriable::Condition(it.id)));
        conditions.retain(|it| hooks_of(ruleset, *it).next().is_some());
        let items = Vec::from_iter(ruleset.items.iter().copied().map(Carriable::Item));
        // A condition may refuse every action, which would hide what the items do.
        for all in [conditions, items] {
            let lines = all.len() * (trials.usual.len() + 2);
            for batch in all.chunks(lines.div_ceil(MOST_LINES).max(1)) {
                for line in trials.shared_lines(batch) {
                    self.try_holding(&trials, batch, &line, start)?;
                }
                for own in batch.chunks(1) {
                    for line in trials.own_lines(own[0]).into_iter().chain(trials.taking(own[0])) {
                        self.try_holding(&trials, own, &line, start)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn try_holding(
        &mut self,
        trials: &PossessionTrials<'_>,
        batch: &[Carriable],
        line: &Line,
        start: u64,
    ) -> Result<(), Problem> {
        let runtime = trials.runtime;
        self.gave_up |= runtime.work() - start > MOST_WORK;
        if self.gave_up || self.problems.len() >= MOST_FAULTS {
            return Ok(());
        }
        let (words, experiment) = trials.holding(batch, line);
        if batch.len() == 1 {
            return self.follow(runtime, &words, &experiment, trials.peers).map(drop);
        }
        self.explored += 1;
        match explore(runtime, &experiment, trials.peers) {
            Ok(finished) => self.unfinished += usize::from(!finished),
            // Halving finds each one that is at fault, and a line with it alone.
            Err(_) => {
                runtime.interrupt().check()?;
                for half in batch.chunks(batch.len().div_ceil(2)) {
                    self.try_holding(trials, half, line, start)?;
                }
            }
        }
        Ok(())
    }
}

/// The positions of the hooks that it brings.
fn hooks_of(ruleset: &Ruleset, what: Carriable) -> impl Iterator<Item = usize> {
    ruleset.effects_of(what).flat_map(|EffectsId(id)| ruleset.effects[id].hooks.iter().copied())
}

impl PossessionTrials<'_> {
    fn holding(&self, batch: &[Carriable], (line, step): &Line) -> (String, Experiment) {
        let ruleset = self.runtime.ruleset();
        let give = |what: &Carriable| {
            let (holders, how) = (self.holders.clone(), TransferKind::Give { copies: 1 });
            Step::Transfer(Transfer { holders, what: *what, how, values: Vec::new() }).into()
        };
        let mut experiment = Experiment::of(self.world, step.clone());
        experiment.given = batch.iter().map(give).collect();
        let mut before = String::new();
        if step.act().is_none() && !matches!(step, Step::Transfer(_)) {
            // The first starts the rounds, and only the second ends one.
            experiment.given.push(step.clone().into());
            before = format!("; {line}");
        }
        let holders = Vec::from_iter(self.holders.iter().map(|it| quoted(it.as_str())));
        let what = batch[0].name(ruleset);
        (format!("given give {} {what}{before} then {line}", holders.join(",")), experiment)
    }

    fn line(&self, mut act: Act) -> Option<Line> {
        fill_required(&mut act, self.runtime)
            .then(|| (act.line(self.runtime.ruleset()), Step::Act(act)))
    }

    /// Those that could set off its hooks, with their asks answered as usual and with yes.
    fn shared_lines(&self, batch: &[Carriable]) -> Vec<Line> {
        let ruleset = self.runtime.ruleset();
        let hooks = Vec::from_iter(
            batch.iter().flat_map(|it| hooks_of(ruleset, *it)).map(|at| &ruleset.hooks[at]),
        );
        let holder = &self.holders[0];
        let is_in_action = |it: &Trigger| {
            matches!(it, Trigger::Value(_) | Trigger::Action | Trigger::Change { .. })
        };
        let mut lines =
            time_passing(ruleset, |trigger| hooks.iter().any(|it| it.trigger == *trigger));
        for line in lines.iter_mut().filter(|(_, step)| *step == Step::Turn(None)) {
            *line = (format!("turn {}", quoted(holder.as_str())), Step::Turn(Some(holder.clone())));
        }
        let Some(first) =
            self.usual.first().filter(|_| hooks.iter().any(|it| is_in_action(&it.trigger)))
        else {
            // Any line reads their penalties and their stats' formulas.
            lines.extend(lines.is_empty().then(|| ("round".to_owned(), Step::Round)));
            return lines;
        };
        let code = self.runtime.lent().code();
        let is_put = |name: &str| {
            hooks.iter().any(|it| code.scripts[it.script.0].usage.words.contains(name))
        };
        let asks = first.parts(ruleset).1.carried_asks.iter();
        let asks =
            asks.filter(|it| matches!(it.accepts, Accepts::Switch { .. }) && is_put(&it.name));
        let yeses = Vec::from_iter(asks.map(|it| (Arc::clone(&it.name), Value::Boolean(true))));
        for mut act in self.usual.iter().cloned() {
            lines.extend(self.line(act.clone()));
            act.given.extend(yeses.iter().cloned());
            lines.extend(self.line(act).filter(|_| !yeses.is_empty()));
        }
        lines
    }

    /// The line that takes it away, if a hook is on that.
    fn taking(&self, what: Carriable) -> Option<Line> {
        let (ruleset, holder) = (self.runtime.ruleset(), &self.holders[0]);
        hooks_of(ruleset, what).find(|at| ruleset.hooks[*at].trigger == Trigger::Lost)?;
        let (holders, how) = (vec![holder.clone()], TransferKind::Take { ordinal: 0, copies: 1 });
        let line = format!("take {} {}", quoted(holder.as_str()), what.name(ruleset));
        Some((line, Step::Transfer(Transfer { holders, what, how, values: Vec::new() })))
    }

    /// Those that name it: as a skill, or as an option of one.
    fn own_lines(&self, what: Carriable) -> Vec<Line> {
        let (ruleset, Carriable::Item(id)) = (self.runtime.ruleset(), what) else {
            return Vec::new();
        };
        let (name, kind) = (what.name(ruleset), &ruleset.kind_in(id.field).name);
        let skill = ruleset.skills.position(name).filter(|at| ruleset.skills[*at].item.is_some());
        let actions = skill.into_iter().flat_map(|skill| {
            (0..ruleset.skills[skill].actions.len()).map(move |action| (skill, action))
        });
        let uses =
            actions.map(|positions| typical(ruleset, self.world, &self.holders[0], positions));
        let uses = uses.flat_map(|act| {
            [variations(&act, self.runtime, self.world), vec![act]].into_iter().rev().flatten()
        });
        let as_option = self.usual.iter().flat_map(|act| {
            let options = act.parts(ruleset).1.options.iter();
            let takers =
                options.filter(|it| matches!(&it.accepts, Accepts::Item(own) if own.name == *kind));
            takers.map(|option| {
                let mut act = act.clone();
                act.given.insert(Arc::clone(&option.name), Value::Text(Arc::clone(name)));
                act
            })
        });
        uses.chain(as_option).filter_map(|act| self.line(act)).collect()
    }
}
