//! A call to a primitive, stopped part of the way through for hooks to have their say.
//!
//! It is plain data, so that odds can stop inside a hook and copy the whole run. Rhai takes it from
//! hook to hook here. The VM is handed it, and does the same in `vm/code/prelude.rhai`.

use std::rc::Rc;

use rhai::{Dynamic, Engine, Map};

use super::call::HookInput;
use super::subject::{Held, HookSubject, RollKind};
use crate::problem::Problem;
use crate::ruleset::{Hook, Moment};
use crate::sandbox::{Attempt, Check, Host, Invocation, Run, native, roll_title};
use crate::script::{SeenRoll, Sightings, built_in_moment, definition};
use crate::spelling::fold;
use crate::world::Owner;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Interception {
    subject: HookSubject,
    /// The hook that is next, by its position in the ruleset.
    hook: usize,
    /// Which of a contest's sides it is next for.
    seat: usize,
}

/// Whether a hook is on this moment for a roll of this name.
fn is_on(hook: &Hook, moment: &Moment, name: Option<&str>) -> bool {
    hook.moment() == Some(moment) && name.is_none_or(|name| hook.is_for_roll(name))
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
    Interception::of(HookSubject::Attempts { kind, all: attempts.to_vec() }).carry_out(run)
}

/// Rolls a check afresh, for the hooks that would otherwise never see the new roll.
pub(crate) fn roll_again(run: Run<'_>, check: &Check, kind: RollKind) -> Result<Dynamic, Problem> {
    let running = run.calls().frame(|frame| frame.hook);
    let again_in =
        running.filter(|hook| run.ruleset().hooks[*hook].moment() == Some(&Moment::Check));
    let (check, only_seat) = (check.again(run)?, Some(check.seat()));
    Interception::of(HookSubject::Check { kind, check, only_seat, again_in }).carry_out(run)
}

pub(crate) fn adjust(
    run: Run<'_>,
    who: &Owner,
    word: &str,
    value: Dynamic,
    details: Map,
) -> Result<Dynamic, Problem> {
    if !run.has_hooks_on(word)? {
        return Ok(value);
    }
    run.sight(|seen| {
        let words = details.iter().filter(|(_, it)| it.is_string());
        words.for_each(|(key, word)| seen.note_detail(key, &word.to_string()));
    });
    let details = details.into_iter().map(|(key, it)| Ok((key.into(), Held::of(it)?)));
    let subject = HookSubject::Value {
        moment: Moment::Adjust(fold(word).into()),
        who: who.clone(),
        details: details.collect::<Result<_, Problem>>()?,
        value: Held::of(value)?,
    };
    Interception::of(subject).carry_out(run)
}

impl Run<'_> {
    /// Tells lint, if it is looking, of something that could set off a hook.
    pub fn sight(self, note: impl FnOnce(&mut Sightings)) {
        self.host.sightings.borrow_mut().as_mut().filter(|seen| !seen.is_full()).map(note);
    }

    /// Whether `adjust` has anything to do for this word.
    pub fn has_hooks_on(self, word: &str) -> Result<bool, Problem> {
        self.calls().forbid_in_formula("call `adjust`")?;
        let word = fold(word);
        built_in_moment(&word).map_or(Ok(()), Err)?;
        let is_on_word =
            |hook: &Hook| matches!(hook.moment(), Some(Moment::Adjust(it)) if **it == word);
        Ok(self.ruleset().hooks.iter().any(is_on_word))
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

    fn of(subject: HookSubject) -> Self {
        Self { subject, hook: 0, seat: 0 }
    }

    /// Gives the primitive's result, or else itself to an executor that runs hooks in its own way.
    fn carry_out(self, run: Run<'_>) -> Result<Dynamic, Problem> {
        let mut value = self.advance(run)?;
        while !run.host.stage.defers_hooks() && value.is::<Self>() {
            let waiting = value.cast::<Self>();
            let given = run.invoke_raw(waiting.invocation(run)?)?;
            value = waiting.resume(run, given)?;
        }
        Ok(value)
    }

    /// Goes on to the next hook that must run, and gives itself. After the last it gives the result.
    fn advance(mut self, run: Run<'_>) -> Result<Dynamic, Problem> {
        loop {
            while self.hook < run.ruleset().hooks.len() {
                while self.seat < self.subject.seats() {
                    if self.is_due(run)? {
                        return Ok(Dynamic::from(self));
                    }
                    self.seat += 1;
                }
                (self.hook, self.seat) = (self.hook + 1, 0);
            }
            match self.subject {
                HookSubject::Attempts { kind, all }
                    if kind.makes_check() && is_checked(run, &all) =>
                {
                    let check = Check::thrown(run, kind, &all, true)?;
                    self = Self::of(HookSubject::Check {
                        kind,
                        check,
                        only_seat: None,
                        again_in: None,
                    });
                }
                done => return done.result(run),
            }
        }
    }

    fn is_due(&self, run: Run<'_>) -> Result<bool, Problem> {
        let (hook, usage) = (&run.ruleset().hooks[self.hook], &run.code().hooks[self.hook]);
        if hook.moment() != Some(self.subject.moment()) {
            return Ok(false);
        }
        if let HookSubject::Check { only_seat, again_in, .. } = self.subject {
            // Later hooks will see whichever roll this one keeps, and each that rerolls has one go.
            let is_passed_over = again_in.is_some_and(|by| self.hook >= by || usage.rolls_again);
            if is_passed_over || only_seat.is_some_and(|seat| seat != self.seat) {
                return Ok(false);
            }
        }
        run.tick()?;
        let name = self.subject.attempt(run, self.seat)?.and_then(|it| it.what.as_deref());
        if !is_on(hook, self.subject.moment(), name) || run.calls().is_in_hook(self.hook) {
            return Ok(false);
        }
        self.with_input(run, |input| {
            let lacks_actor = usage.needs_actor && *input.actor == Owner::Game;
            Ok(!lacks_actor && input.is_allowed(run)?)
        })
    }

    /// The call to the hook that it is waiting on.
    pub fn invocation<'r>(&self, run: Run<'r>) -> Result<Invocation<'r>, Problem> {
        self.with_input(run, |input| input.invocation(run))
    }

    fn with_input<T>(
        &self,
        run: Run<'_>,
        body: impl FnOnce(&HookInput<'_>) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let Self { ref subject, hook, seat } = *self;
        let actor = &subject.owner(run, seat)?;
        body(&HookInput {
            hook,
            actor,
            event: &|| subject.event(run, seat),
            value: &|| subject.value(seat),
        })
    }

    /// Takes what that hook has given, and goes on.
    fn resume(mut self, run: Run<'_>, given: Dynamic) -> Result<Dynamic, Problem> {
        let hook @ Hook { script, function, .. } = &run.ruleset().hooks[self.hook];
        let place = || definition(run.ruleset(), script.0, &run.code().scripts[script.0], function);
        if !given.is_unit() {
            let replaced = self.subject.replace(run, self.seat, given.flatten(), hook);
            replaced.map_err(|problem| problem.or_at(place))?;
        }
        self.seat += 1;
        self.advance(run)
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

/// Whether any hook may want to see how these attempts come out.
fn is_checked(run: Run<'_>, attempts: &[Attempt]) -> bool {
    let wants = |hook| attempts.iter().any(|it| is_on(hook, &Moment::Check, it.what.as_deref()));
    !attempts.is_empty() && run.ruleset().hooks.iter().any(wants)
}
