//! The order of things in a step. It is plain data, so that odds can stop it and copy it.

use std::hash::{BuildHasher, Hash};
use std::mem::discriminant;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::apply::Step;
use super::hooks::{HookCall, check_waves, due, set_off_by};
use super::rounds::change_round;
use super::timers::{TimerJob, can_be_timed};
use super::turns::{finish_order, following, pass_turn_to, stop_turns, take_seat, unseated};
use crate::problem::{Place, Problem};
use crate::residual::{Shelvable, Site, Symbol, Term};
use crate::ruleset::{Accepts, Period, Trigger, Turn, bad_dice};
use crate::sandbox::{Act, Invocation, Involved, Listener, Performed, PeriodStart, Run, roll_for};
use crate::world::{FieldId, Name, Owner, Value, Values, weight_of};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[rustfmt::skip]
enum Task {
    Begin,
    /// Rolls any dice that were given for a number, and then runs the action.
    Perform(Box<Act>),
    Shift,
    /// The hooks for the start of a period or the end of a round, for one character or for all.
    TimedHooks(Trigger, Option<Name>),
    /// For each character from this one on. Odds can merge between any two.
    ForEach { job: CharacterJob, character: usize },
    /// Finds the hooks that are due for what has happened. What one wave does can set off the next.
    React { wave: usize },
    Hook(HookCall),
    /// For one character's timer of this name.
    Timer(TimerJob, Name, Arc<str>),
    ChangeRound { goes_on: bool },
    /// Gives a place in the turn order to those who lack one, or to everyone.
    Order { afresh: bool },
    Seat(Name),
    FinishOrder { is_shown: bool },
    /// Finds who comes next in the round: after this character, or else after the turn that is under way.
    FindNext(Option<Name>),
    /// Passes the turn to the last of these who is not to be skipped.
    OfferTurn(Vec<Name>),
    PassTurn(Name),
    TurnHooks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum CharacterJob {
    /// One of the ruleset's own.
    Hook(usize),
    Timers(TimerJob),
    /// As a round starts.
    Refill(FieldId),
}

impl Task {
    fn for_each(job: CharacterJob) -> Self {
        Self::ForEach { job, character: 0 }
    }

    /// As far as it tells which guards are likely to fail.
    fn site(&self) -> Site {
        let job = if let Self::ForEach { job, .. } = self { Some(discriminant(job)) } else { None };
        FxBuildHasher.hash_one((discriminant(self), job)) as Site
    }
}

/// What a step needs before it can go on.
pub(crate) enum ScriptCall<'a> {
    /// The step's own action.
    Act(Invocation<'a>),
    Eval(&'a Place, &'a Values),
    Hook(Invocation<'a>),
    /// It has rolled dice of its own, and has finished with them.
    Rolled,
    /// Odds would end a segment here.
    Cut,
}

/// The script that must run next, if any.
type Advance<'a> = Result<Option<ScriptCall<'a>>, Problem>;

/// What is left of a step, with the next thing last.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct StepMachine {
    tasks: Vec<Task>,
    /// The actions that have ended, and that some hook has yet to hear of.
    unheard: Vec<Performed>,
}

const REACT: Task = Task::React { wave: 0 };

impl Shelvable for StepMachine {
    const SHELF: u8 = 1;

    fn weight(&self) -> usize {
        let events = self.tasks.iter().filter_map(|task| match task {
            Task::Hook(due) => Some(&due.event),
            _ => None,
        });
        let maps = events.chain(self.unheard.iter().map(|performed| &performed.results));
        size_of_val(&self.tasks[..]) + maps.map(weight_of).sum::<usize>()
    }

    fn replace_symbols(&mut self, replace: &mut dyn FnMut(Symbol) -> Term) {
        for task in &mut self.tasks {
            if let Task::Hook(call) = task {
                call.replace_symbols(replace);
            }
        }
    }
}

impl StepMachine {
    pub fn new() -> Self {
        Self { tasks: vec![Task::Begin], unheard: Vec::new() }
    }

    /// Tells of an action that has ended, and says whether any hook is on it. It makes no difference what its numbers are.
    pub fn announce(run: Run<'_>, act: &Act, results: &Values) -> Result<bool, Problem> {
        run.sight(|seen| seen.note_results(results));
        Ok(!set_off_by(run, act, results)?.is_empty())
    }

    /// Takes note of an action that has ended, and that some hook is on.
    pub fn note(&mut self, act: &Act, results: &Values) {
        self.unheard.push(Performed { act: act.clone(), results: results.clone() });
    }

    /// Puts these before whatever is left, in this order.
    fn schedule(&mut self, tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>) {
        self.tasks.extend(tasks.into_iter().rev());
    }

    /// Does all that needs no script, up to the next script or the end of the step.
    pub fn advance<'a>(&mut self, step: &'a Step, run: Run<'a>) -> Advance<'a> {
        while let Some(task) = self.tasks.pop() {
            if run.numbers().recording(|it| it.sites.ends_before(task.site())) == Some(true) {
                self.tasks.push(task);
                return Ok(Some(ScriptCall::Cut));
            }
            // Odds may stop at its dice, and then come back to it.
            let done = self.run_task(&task, step, run).inspect_err(|_| self.tasks.push(task));
            if let Some(call) = done? {
                return Ok(Some(call));
            }
        }
        run.fields().tidy_items();
        Ok(None)
    }

    fn run_task<'a>(&mut self, task: &Task, step: &'a Step, run: Run<'a>) -> Advance<'a> {
        match *task {
            Task::Begin => return self.begin(step, run),
            Task::Perform(ref act) => return self.perform(act, run).map(Some),
            Task::Shift => {
                if let Step::Shift(shift) = step {
                    return shift.apply(run).map(|()| Some(ScriptCall::Rolled));
                }
            }
            Task::TimedHooks(ref trigger, ref only) => {
                self.timed_hooks(run, trigger, only.clone())?
            }
            Task::ForEach { job, character } => self.for_one(run, job, character)?,
            Task::React { wave } => self.react(run, wave)?,
            Task::Hook(ref call) => return Ok(call.invocation(run)?.map(ScriptCall::Hook)),
            Task::Timer(job, ref holder, ref name) => job.apply(run, holder, name)?,
            Task::ChangeRound { goes_on } => {
                stop_turns(run, !goes_on)?;
                change_round(run, goes_on)?;
                // A query that follows a write in one segment is dear, and finding the next turn makes several.
                run.numbers().recording(|it| it.sites.end_soon());
                let round_hooks = Task::TimedHooks(Trigger::Period(Period::Round), None);
                self.schedule(goes_on.then_some(round_hooks).into_iter().chain([REACT]));
                let refilled = run.fields().refilled_by(&Period::Round).into_iter();
                self.schedule(refilled.map(|field| Task::for_each(CharacterJob::Refill(field))));
            }
            Task::Order { afresh } => self.order(run, afresh)?,
            Task::Seat(ref name) => return take_seat(run, name).map(|()| Some(ScriptCall::Rolled)),
            Task::FinishOrder { is_shown } => finish_order(run, is_shown)?,
            Task::FindNext(ref after) => self.find_next(run, after.clone())?,
            Task::OfferTurn(ref names) => self.offer_turn(run, names)?,
            Task::PassTurn(ref name) => self.pass_turn(run, name)?,
            Task::TurnHooks => {
                self.turn_hooks(run, &Trigger::Turn)?;
                self.schedule([REACT]);
            }
        }
        Ok(None)
    }

    fn for_one(
        &mut self,
        run: Run<'_>,
        job: CharacterJob,
        character: usize,
    ) -> Result<(), Problem> {
        let character = match job {
            CharacterJob::Timers(job) => job.next_holder(run, character)?,
            _ => character,
        };
        let Some(name) = run.edit(|world| world.nth_name(character).cloned()) else {
            return Ok(());
        };
        self.schedule([Task::ForEach { job, character: character + 1 }]);
        match job {
            CharacterJob::Hook(hook) => {
                self.schedule([Task::Hook(HookCall::new(
                    Listener::own(hook),
                    Owner::Character(name),
                ))]);
                Ok(())
            }
            CharacterJob::Timers(job) => {
                let timers = job.timers_of(run, &name).into_iter();
                self.schedule(timers.map(|timer| Task::Timer(job, name.clone(), timer)));
                Ok(())
            }
            CharacterJob::Refill(field) => run.fields().refill_for(&name, field, &Period::Round),
        }
    }

    /// The task, if anything in these rules can have a timer.
    fn for_timers(run: Run<'_>, job: TimerJob) -> Option<Task> {
        can_be_timed(run.ruleset()).then(|| Task::for_each(CharacterJob::Timers(job)))
    }

    fn begin<'a>(&mut self, step: &'a Step, run: Run<'a>) -> Advance<'a> {
        let fields = run.fields();
        match step {
            Step::Act(act) | Step::OnTurn(act) => {
                let mut act = Box::new(act.clone());
                if let Step::OnTurn(_) = step {
                    let nobody =
                        || Problem::new("it is nobody's turn").with_help("put `turn` first");
                    act.actor = fields.whose_turn()?.ok_or_else(nobody)?;
                }
                fields.pay_for_round(&act)?;
                self.schedule([Task::Perform(act), REACT]);
            }
            Step::Eval(code, named) => {
                self.schedule([REACT]);
                return Ok(Some(ScriptCall::Eval(code, named)));
            }
            Step::Set(owners, target, value) => {
                owners.iter().try_for_each(|owner| target.set(run, owner, value.clone()))?;
                fields.settle_cards()?;
            }
            Step::Shift(_) => self.schedule([Task::Shift, REACT]),
            Step::Transfer(transfer) => {
                transfer.apply(run)?;
                self.schedule([REACT]);
            }
            Step::Next(period) => {
                fields.start_period(PeriodStart { period: period.clone(), only: None })?;
                self.schedule([REACT]);
            }
            Step::Turn(chosen) => {
                let pass = chosen.clone().map_or(Task::FindNext(None), Task::PassTurn);
                self.schedule([Task::Order { afresh: false }, pass]);
                self.schedule(
                    run.scene().round().is_none().then_some(Task::ChangeRound { goes_on: true }),
                );
                self.turn_hooks(run, &Trigger::TurnEnd)?;
            }
            Step::EndRounds if run.scene().round().is_none() => {
                return Err(Problem::new("no round is under way").with_help("`round` starts one"));
            }
            Step::Round | Step::EndRounds => {
                self.end_round(run, *step == Step::Round)?;
                self.turn_hooks(run, &Trigger::TurnEnd)?;
            }
        }
        Ok(None)
    }

    fn perform<'a>(&mut self, act: &Act, run: Run<'a>) -> Result<ScriptCall<'a>, Problem> {
        let (options, mut act) = (&act.parts(run.ruleset()).1.options, act.clone());
        for (name, value) in &mut act.given {
            if let Value::Text(text) = value
                && let Some(Accepts::Number { min, max, .. }) =
                    options.get(name).map(|it| &it.accepts)
            {
                let dice = run.ruleset().notation(text).map_err(|error| bad_dice(text, error))?;
                let total = run.numbers().pin(roll_for(run, Some(&act.actor), name, &dice)?);
                *value =
                    Value::Number(total.clamp(min.unwrap_or(i64::MIN), max.unwrap_or(i64::MAX)));
                self.schedule([Task::Perform(Box::new(act))]);
                return Ok(ScriptCall::Rolled);
            }
        }
        Invocation::action(run, act).map(ScriptCall::Act)
    }

    /// Ends any round that is under way. Where there are turns, the next round begins with its first.
    fn end_round(&mut self, run: Run<'_>, goes_on: bool) -> Result<(), Problem> {
        let has_turns = goes_on && run.fields().turn()?.is_some();
        if has_turns {
            let afresh = run.ruleset().turns.each_round;
            self.schedule([Task::Order { afresh }, Task::FindNext(None)]);
        }
        self.schedule([Task::ChangeRound { goes_on }]);
        if run.scene().round().is_some() {
            let round_hooks = Task::TimedHooks(Trigger::RoundEnd, None);
            let jobs = [TimerJob::CountDown, TimerJob::RoundEnd { has_turns }];
            let [count_down, expire] = jobs.map(|job| Self::for_timers(run, job));
            self.schedule(
                [count_down, Some(round_hooks), Some(REACT), expire, Some(REACT)]
                    .into_iter()
                    .flatten(),
            );
        }
        Ok(())
    }

    fn react(&mut self, run: Run<'_>, wave: usize) -> Result<(), Problem> {
        run.fields().settle_cards()?;
        let due = due(run, &std::mem::take(&mut self.unheard), wave)?;
        let periods = std::mem::take(&mut run.scene().past().periods);
        if !due.is_empty() || !periods.is_empty() {
            check_waves(wave)?;
            self.schedule([Task::React { wave: wave + 1 }]);
        }
        let timed = |PeriodStart { period, only }| Task::TimedHooks(Trigger::Period(period), only);
        self.schedule(due.into_iter().map(Task::Hook).chain(periods.into_iter().map(timed)));
        Ok(())
    }

    /// A hook that needs no character runs once, and any other once for each character, or for each holder.
    fn timed_hooks(
        &mut self,
        run: Run<'_>,
        trigger: &Trigger,
        only: Option<Name>,
    ) -> Result<(), Problem> {
        let only = only.map(Owner::Character);
        let task = |listener: Listener| {
            let subject = match (&listener.brought_by, &only, run.is_for_each(listener.hook)) {
                (Some(possession), ..) => possession.owner(),
                (None, None, true) => {
                    return Some(Task::for_each(CharacterJob::Hook(listener.hook)));
                }
                (None, None, false) => Owner::Game,
                (None, Some(only), is_for_each) => is_for_each.then(|| only.clone())?,
            };
            Some(Task::Hook(HookCall::new(listener, subject)))
        };
        self.schedule(
            run.listeners(trigger, &Involved::only(only.as_ref()))?.into_iter().filter_map(task),
        );
        Ok(())
    }

    fn order(&mut self, run: Run<'_>, afresh: bool) -> Result<(), Problem> {
        let turns = &run.ruleset().turns;
        let new = unseated(run)?;
        let is_shown = !new.is_empty() || turns.roll.is_some();
        let names =
            if afresh && !turns.is_by_name() { run.world().in_counting_order() } else { new };
        self.schedule((!names.is_empty()).then_some(Task::FinishOrder { is_shown }));
        self.schedule(names.into_iter().map(Task::Seat));
        Ok(())
    }

    fn find_next(&mut self, run: Run<'_>, after: Option<Name>) -> Result<(), Problem> {
        let place = match after {
            Some(name) => Some(Turn { name, score: None }),
            None => run.fields().turn()?,
        };
        let names = following(run, place.as_ref())?;
        self.schedule([Task::OfferTurn(names)]);
        Ok(())
    }

    fn offer_turn(&mut self, run: Run<'_>, names: &[Name]) -> Result<(), Problem> {
        for name in names.iter().rev() {
            if !run.fields().holds(&Owner::Character(name.clone()), run.ruleset().turns.skip)? {
                return self.pass_turn(run, name);
            }
        }
        match names.first() {
            Some(last) => self.schedule([Task::FindNext(Some(last.clone()))]),
            None if run.fields().turn()?.is_some() => self.end_round(run, true)?,
            None => return Err(Problem::refusal("There is nobody who can take a turn.")),
        }
        Ok(())
    }

    /// It ends whatever was lasting until this point in the order.
    fn pass_turn(&mut self, run: Run<'_>, name: &Name) -> Result<(), Problem> {
        pass_turn_to(run, name)?;
        let expire = Self::for_timers(run, TimerJob::TurnStart);
        self.schedule(expire.into_iter().chain([Task::TurnHooks]));
        Ok(())
    }

    /// For whoever's turn it is, if anyone's.
    fn turn_hooks(&mut self, run: Run<'_>, moment: &Trigger) -> Result<(), Problem> {
        if run.ruleset().hook_index.on(moment).is_some()
            && let Some(subject) = run.fields().whose_turn()?.map(Owner::Character)
        {
            let listeners = run.listeners(moment, &Involved::only(Some(&subject)))?;
            let react = (!listeners.is_empty()).then_some(REACT);
            let task = |listener| Task::Hook(HookCall::new(listener, subject.clone()));
            self.schedule(listeners.into_iter().map(task).chain(react));
        }
        Ok(())
    }
}
