//! The order of things in a step. It is plain data, so that odds can stop it and copy it.

use std::hash::Hash;

use super::apply::Step;
use super::hooks::{HookCall, check_waves, due, set_off_by};
use super::rounds::change_round;
use super::timers::{count_down, expire};
use super::turns::{finish_order, next_in_round, pass_turn_to, stop_turns, take_seat, unseated};
use crate::problem::{Place, Problem};
use crate::ruleset::{Accepts, Period, Trigger, bad_dice};
use crate::sandbox::{Act, Invocation, Involved, Listener, Performed, PeriodStart, Run, roll_for};
use crate::world::{Name, Owner, Value, Values, weight_of};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[rustfmt::skip]
enum Task {
    Begin,
    /// Rolls any dice that were given for a number, and then runs the action.
    Perform(Box<Act>),
    Shift,
    /// The hooks for the start of a period or the end of a round, for one character or for all.
    TimedHooks(Trigger, Option<Name>),
    /// One of the ruleset's own hooks, for each character from this one on.
    HookForEach { hook: usize, character: usize },
    /// Finds the hooks that are due for what has happened. What one wave does can set off the next.
    React { wave: usize },
    Hook(HookCall),
    CountDown,
    /// Ends the conditions whose rounds are up, apart from any that wait for a turn to come.
    Expire { has_turns: bool },
    ChangeRound { goes_on: bool },
    /// Gives a place in the turn order to those who lack one, or to everyone.
    Order { afresh: bool },
    Seat(Name),
    FinishOrder { is_shown: bool },
    PassTurn(Option<Name>),
}

/// What a step needs before it can go on.
pub(crate) enum ScriptCall<'a> {
    /// The step's own action.
    Act(Invocation<'a>),
    Eval(&'a Place, &'a Values),
    Hook(Invocation<'a>),
    /// It has rolled dice of its own, and has finished with them.
    Rolled,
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

impl StepMachine {
    pub fn new() -> Self {
        Self { tasks: vec![Task::Begin], unheard: Vec::new() }
    }

    /// Roughly the bytes that it holds.
    pub fn weight(&self) -> usize {
        let events = self.tasks.iter().filter_map(|task| match task {
            Task::Hook(due) => Some(&due.event),
            _ => None,
        });
        let maps = events.chain(self.unheard.iter().map(|performed| &performed.results));
        size_of_val(&self.tasks[..]) + maps.map(weight_of).sum::<usize>()
    }

    /// Takes note of an action that has ended, if any hook is on it.
    pub fn note(&mut self, run: Run<'_>, act: &Act, results: &Values) -> Result<(), Problem> {
        run.sight(|seen| seen.note_results(results));
        if !set_off_by(run, act, results)?.is_empty() {
            self.unheard.push(Performed { act: act.clone(), results: results.clone() });
        }
        Ok(())
    }

    /// Puts these before whatever is left, in this order.
    fn schedule(&mut self, tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>) {
        self.tasks.extend(tasks.into_iter().rev());
    }

    /// Does all that needs no script, up to the next script or the end of the step.
    pub fn advance<'a>(&mut self, step: &'a Step, run: Run<'a>) -> Advance<'a> {
        while let Some(task) = self.tasks.pop() {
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
            Task::HookForEach { hook, character } => {
                if let Some(name) = run.edit(|world| world.nth_name(character).cloned()) {
                    let call = HookCall::new(Listener::own(hook), Owner::Character(name));
                    self.schedule([
                        Task::Hook(call),
                        Task::HookForEach { hook, character: character + 1 },
                    ]);
                }
            }
            Task::React { wave } => self.react(run, wave)?,
            Task::Hook(ref call) => return Ok(call.invocation(run)?.map(ScriptCall::Hook)),
            Task::CountDown => count_down(run)?,
            Task::Expire { has_turns } => {
                expire(run, |timer| Ok(has_turns && timer.until.is_some()))?
            }
            Task::ChangeRound { goes_on } => {
                stop_turns(run, !goes_on)?;
                change_round(run, goes_on)?;
                let round_hooks = Task::TimedHooks(Trigger::Period(Period::Round), None);
                self.schedule(goes_on.then_some(round_hooks).into_iter().chain([REACT]));
            }
            Task::Order { afresh } => self.order(run, afresh)?,
            Task::Seat(ref name) => return take_seat(run, name).map(|()| Some(ScriptCall::Rolled)),
            Task::FinishOrder { is_shown } => finish_order(run, is_shown)?,
            Task::PassTurn(ref chosen) => self.pass_turn(run, chosen.clone())?,
        }
        Ok(None)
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
                self.schedule([Task::Order { afresh: false }, Task::PassTurn(chosen.clone())]);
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
                let total = roll_for(run, Some(&act.actor), name, &dice)?;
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
            self.schedule([Task::Order { afresh }, Task::PassTurn(None)]);
        }
        self.schedule([Task::ChangeRound { goes_on }]);
        if run.scene().round().is_some() {
            let round_hooks = Task::TimedHooks(Trigger::RoundEnd, None);
            self.schedule([Task::CountDown, round_hooks, REACT, Task::Expire { has_turns }, REACT]);
        }
        Ok(())
    }

    fn react(&mut self, run: Run<'_>, wave: usize) -> Result<(), Problem> {
        run.fields().settle_cards()?;
        let due = due(run, &std::mem::take(&mut self.unheard), wave)?;
        let periods = std::mem::take(&mut run.scene().past.borrow_mut().periods);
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
                    return Some(Task::HookForEach { hook: listener.hook, character: 0 });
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

    fn pass_turn(&mut self, run: Run<'_>, chosen: Option<Name>) -> Result<(), Problem> {
        match if chosen.is_some() { chosen } else { next_in_round(run)? } {
            Some(name) => {
                pass_turn_to(run, &name)?;
                self.turn_hooks(run, &Trigger::Turn)?;
                self.schedule([REACT]);
                Ok(())
            }
            None if run.fields().turn()?.is_some() => self.end_round(run, true),
            None => Err(Problem::refusal("There is nobody who can take a turn.")),
        }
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
