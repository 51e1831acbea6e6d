//! A call to a primitive, stopped part of the way through for hooks to have their say.
//!
//! It is plain data, so that odds can stop inside a hook and copy the whole run. Rhai takes it from
//! hook to hook here. The VM is handed it, and does the same in `vm/code/prelude.rhai`.

use std::rc::Rc;

use rhai::{Dynamic, Engine, Map};

use super::call::HookInput;
use super::subject::{Held, HookSubject, RollKind};
use crate::problem::Problem;
use crate::residual::{Symbol, Term};
use crate::ruleset::{Hook, Moment, Trigger};
use crate::sandbox::{
    Attempt, Check, Frame, Host, Invocation, Involved, ItemHandle, Listener, Possession, Run,
    native, roll_title,
};
use crate::script::{SeenRoll, Sightings, built_in_moment, definition};
use crate::spelling::fold;
use crate::world::{Owner, Value};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Interception {
    subject: HookSubject,
    /// The hook that it is waiting on.
    due: Stop,
}

/// A hook's turn, for one of a contest's sides. They come in this order.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Stop {
    /// By its position in the ruleset.
    hook: usize,
    seat: usize,
    brought_by: Option<Possession>,
}

/// Rolls attempts, with any hooks before and after.
pub(crate) fn roll_attempts(
    run: Run<'_>,
    kind: RollKind,
    attempts: &mut [Attempt],
) -> Result<Dynamic, Problem> {
    if !run.host.has_roll_hooks {
        return kind.throw(run, attempts);
    }
    run.calls().forbid_in_formula("roll dice")?;
    let usual = roll_title(run, None);
    for (seat, attempt) in attempts.iter_mut().enumerate() {
        let name = attempt.what.get_or_insert_with(|| usual.clone());
        run.sight(|seen| {
            let (action, name) = (usual.clone(), name.clone());
            seen.note_roll(SeenRoll { action, name, is_check: kind.makes_check() });
        });
        attempt.who = attempt.who.take().or_else(|| kind.usual_roller(run, seat));
    }
    carry_out(run, HookSubject::Attempts { kind, all: attempts.to_vec() })
}

/// Rolls a check afresh, for the hooks that would otherwise never see the new roll.
pub(crate) fn roll_again(run: Run<'_>, check: &Check, kind: RollKind) -> Result<Dynamic, Problem> {
    let running = run.calls().frame(|frame| frame.hook);
    let again_in =
        running.filter(|hook| run.ruleset().hooks[*hook].moment() == Some(&Moment::Check));
    let (check, only_seat) = (check.again(run)?, Some(check.seat()));
    carry_out(run, HookSubject::Check { kind, check, only_seat, again_in })
}

pub(crate) fn adjust(
    run: Run<'_>,
    who: &Owner,
    word: &str,
    value: Dynamic,
    details: Map,
) -> Result<Dynamic, Problem> {
    let moment = adjusted_moment(run, word)?;
    if run.ruleset().hook_index.on(&Trigger::Value(moment.clone())).is_none() {
        return Ok(value);
    }
    run.sight(|seen| {
        let words = details.iter().filter(|(_, it)| it.is_string());
        words.for_each(|(key, word)| seen.note_detail(key, &word.to_string()));
    });
    let details = details.into_iter().map(|(key, it)| Ok((key.into(), Held::of(it)?)));
    let subject = HookSubject::Value {
        moment,
        who: who.clone(),
        details: details.collect::<Result<_, Problem>>()?,
        value: Held::of(value)?,
    };
    carry_out(run, subject)
}

fn adjusted_moment(run: Run<'_>, word: &str) -> Result<Moment, Problem> {
    run.calls().forbid_in_formula("call `adjust`")?;
    let word = fold(word);
    built_in_moment(&word).map_or_else(|| Ok(Moment::Adjust(word.into())), Err)
}

impl Run<'_> {
    /// Tells lint, if it is looking, of something that could set off a hook.
    pub fn sight(self, note: impl FnOnce(&mut Sightings)) {
        self.host.sightings.borrow_mut().as_mut().filter(|seen| !seen.is_full()).map(note);
    }

    /// Whether `adjust` may have anything to do. `target` is any that it is handed in the place of the action's.
    pub fn has_hooks_on(
        self,
        who: &Owner,
        word: &str,
        target: Option<&Value>,
    ) -> Result<bool, Problem> {
        let trigger = Trigger::Value(adjusted_moment(self, word)?);
        let Some(subscribers) = self.ruleset().hook_index.on(&trigger) else { return Ok(false) };
        let of_action = |frame: &Frame| Some(frame.act.as_ref()?.targets().cloned().collect());
        let targets = &|| match target {
            Some(given) => Ok(given.characters().cloned().collect()),
            None => Ok(self.calls().frame(of_action).unwrap_or_default()),
        };
        let involved = Involved { by: Some(who), targets };
        Ok(!subscribers.own.is_empty()
            || !self.carried_listeners(&trigger, subscribers, &involved)?.is_empty())
    }
}

pub(crate) fn register_resume(engine: &mut Engine, host: &Rc<Host>) {
    engine.register_type_with_name::<Interception>("interception");
    native!(engine, host, Interception::RESUME, |run, it: Interception, given: Dynamic| {
        it.resume(run, given)
    });
}

impl Interception {
    /// The VM's name for [`resume`](Self::resume).
    pub const RESUME: &str = "__resume";

    /// The call to the hook that it is waiting on.
    pub fn invocation<'r>(&self, run: Run<'r>) -> Result<Invocation<'r>, Problem> {
        self.due.with_input(run, &self.subject, |input| input.invocation(run))
    }

    /// Takes what that hook has given, and goes on.
    fn resume(self, run: Run<'_>, given: Dynamic) -> Result<Dynamic, Problem> {
        let Self { mut subject, due } = self;
        let Hook { script, function, .. } = &run.ruleset().hooks[due.hook];
        let place = || definition(run.ruleset(), script.0, &run.code().scripts[script.0], function);
        // `give` and `take` end with an item, which is seldom meant for the value.
        let is_aside = given.is::<ItemHandle>() && !subject.value(due.seat).is::<ItemHandle>();
        if !given.is_unit() && !is_aside {
            let cause = due.with_input(run, &subject, |input| input.title(run))?;
            let replaced = subject.replace(run, due.seat, given.flatten(), &cause);
            replaced.map_err(|problem| problem.or_at(place))?;
        }
        advance(run, subject, Some(&due))
    }

    pub fn has_symbols(&self) -> bool {
        self.subject.has_symbols()
    }

    pub fn replace_symbols(&mut self, replace: &mut dyn FnMut(Symbol) -> Term) {
        self.subject.replace_symbols(replace);
    }

    /// Visits each throw that it can still ask about.
    pub fn each_throw(&self, visit: &mut dyn FnMut(usize)) {
        self.subject.each_throw(visit);
    }

    /// About how many values it is worth.
    pub fn size(&self) -> usize {
        self.subject.size()
    }
}

/// Gives the primitive's result, or else an interception to an executor that runs hooks in its own way.
fn carry_out(run: Run<'_>, subject: HookSubject) -> Result<Dynamic, Problem> {
    let mut value = advance(run, subject, None)?;
    while !run.host.stage.defers_hooks() && value.is::<Interception>() {
        let waiting = value.cast::<Interception>();
        let given = run.invoke_raw(waiting.invocation(run)?)?;
        value = waiting.resume(run, given)?;
    }
    Ok(value)
}

/// Gives an interception for the next hook that must run. After the last it gives the result.
fn advance(run: Run<'_>, subject: HookSubject, after: Option<&Stop>) -> Result<Dynamic, Problem> {
    for due in stops(run, &subject, subject.moment(), after)? {
        if due.is_due(run, &subject)? {
            return Ok(Dynamic::from(Interception { subject, due }));
        }
    }
    match &subject {
        &HookSubject::Attempts { kind, ref all }
            if kind.makes_check() && is_checked(run, &subject)? =>
        {
            let check = Check::thrown(run, kind, all, true)?;
            advance(run, HookSubject::Check { kind, check, only_seat: None, again_in: None }, None)
        }
        _ => subject.result(run),
    }
}

/// The hooks that are on a moment for these sides and their names, in order.
fn stops(
    run: Run<'_>,
    subject: &HookSubject,
    moment: &Moment,
    after: Option<&Stop>,
) -> Result<Vec<Stop>, Problem> {
    let (trigger, mut stops) = (Trigger::Value(moment.clone()), Vec::new());
    let Some(subscribers) = run.ruleset().hook_index.on(&trigger) else { return Ok(stops) };
    let passed =
        after.map_or(0, |after| subscribers.own.partition_point(|hook| *hook < after.hook));
    for seat in 0..subject.seats() {
        let involved = Involved {
            by: Some(&subject.owner(run, seat)?),
            targets: &|| subject.targets(run, seat),
        };
        let carried = run.carried_listeners(&trigger, subscribers, &involved)?;
        let all = subscribers.own[passed..].iter().copied().map(Listener::own).chain(carried);
        let name = subject.attempt(run, seat)?.and_then(|it| it.what.as_deref()).map(fold);
        let is_for_it = |it: &Listener| {
            name.as_ref().is_none_or(|name| run.ruleset().hooks[it.hook].is_for_roll(name))
        };
        let all = all.filter(is_for_it).map(|Listener { hook, brought_by }| Stop {
            hook,
            seat,
            brought_by,
        });
        stops.extend(all.filter(|stop| Some(stop) > after));
    }
    run.charge(10 * stops.len() as u64);
    stops.sort();
    Ok(stops)
}

/// Whether any hook may want to see how some attempts come out.
fn is_checked(run: Run<'_>, attempts: &HookSubject) -> Result<bool, Problem> {
    Ok(!stops(run, attempts, &Moment::Check, None)?.is_empty())
}

impl Stop {
    fn is_due(&self, run: Run<'_>, subject: &HookSubject) -> Result<bool, Problem> {
        let usage = &run.code().hooks[self.hook];
        if let HookSubject::Check { only_seat, again_in, .. } = *subject {
            // Later hooks will see whichever roll this one keeps, and each that rerolls has one go.
            let is_passed_over = again_in.is_some_and(|by| self.hook >= by || usage.rolls_again);
            if is_passed_over || only_seat.is_some_and(|seat| seat != self.seat) {
                return Ok(false);
            }
        }
        run.tick()?;
        // The dice that a roll's hook adds get none of their own from another holder.
        let holder = self.brought_by.as_ref().filter(|_| *subject.moment() != Moment::Roll);
        if run.calls().is_in_hook(self.hook, holder.map(|it| &it.holder)) {
            return Ok(false);
        }
        self.with_input(run, subject, |input| {
            let lacks_actor =
                usage.needs_actor && input.listener.actor(input.subject) == Owner::Game;
            Ok(!lacks_actor && input.is_allowed(run)?)
        })
    }

    fn with_input<T>(
        &self,
        run: Run<'_>,
        subject: &HookSubject,
        body: impl FnOnce(&HookInput<'_>) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        body(&HookInput {
            listener: &Listener { hook: self.hook, brought_by: self.brought_by.clone() },
            subject: &subject.owner(run, self.seat)?,
            event: &|| subject.event(run, self.seat),
            value: &|| subject.value(self.seat),
        })
    }
}
