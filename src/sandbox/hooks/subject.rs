//! What hooks are changing in the middle of an action: attempts, a check, or a script's own value.

use rhai::{Dynamic, ImmutableString, Map};

use crate::problem::Problem;
use crate::residual::{Symbol, Term, Tracked};
use crate::ruleset::{Moment, TARGET};
use crate::sandbox::{
    Act, Adjusted, Attempt, Check, CheckGoal, Contest, Event, GroupContest, Handle, Opaque, Picked,
    Pool, Run, describe, faces, group_winner, options_map, roll_for_row, rolled_total, to_value,
    total, tracked_to_dynamic, with_items,
};
use crate::script::VALUE;
use crate::spelling::{title, with_article};
use crate::world::{Name, Owner, Value, Values};

/// What attempts are rolled for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum RollKind {
    Total,
    Check {
        target: i64,
        is_under: bool,
    },
    Versus,
    GroupContest,
    Pool,
    Faces,
    /// By the table's position.
    Row(usize),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum HookSubject {
    /// Before they are rolled.
    Attempts {
        kind: RollKind,
        all: Vec<Attempt>,
    },
    /// Where one side has been rolled again, it has that seat, and any `check` hook that did it.
    Check {
        kind: RollKind,
        check: Check,
        only_seat: Option<usize>,
        again_in: Option<usize>,
    },
    Value {
        moment: Moment,
        who: Owner,
        value: Held,
        details: Vec<(ImmutableString, Held)>,
    },
}

/// Something that a script has handed to `adjust`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Held {
    Plain(Tracked),
    Opaque(Box<Opaque>),
}

impl Held {
    pub fn of(value: Dynamic) -> Result<Self, Problem> {
        if let Some(symbol) = value.read_lock::<Symbol>() {
            return Ok(Self::Plain(Tracked::Symbol(*symbol)));
        }
        let opaque = Opaque::of(value.flatten()).map(|it| Self::Opaque(Box::new(it)));
        opaque.or_else(|plain| to_value(&plain).map(|it| Self::Plain(it.into())))
    }

    fn to_dynamic(&self) -> Dynamic {
        match self {
            Self::Plain(value) => tracked_to_dynamic(value),
            Self::Opaque(opaque) => opaque.to_dynamic(),
        }
    }
}

impl RollKind {
    /// Whose roll it is, if the attempt does not say.
    pub fn usual_roller(self, run: Run<'_>, seat: usize) -> Option<Name> {
        match (self, seat) {
            (Self::GroupContest, _) => None,
            (Self::Versus, 1) => run.calls().frame(|frame| target_of(frame.act.as_ref()?)),
            _ => run.calls().actor(),
        }
    }

    pub(super) fn makes_check(self) -> bool {
        matches!(self, Self::Check { .. } | Self::Versus | Self::GroupContest)
    }

    /// Rolls, with no hooks.
    pub fn throw(self, run: Run<'_>, all: &[Attempt]) -> Result<Dynamic, Problem> {
        Ok(match self {
            Self::Total => tracked_to_dynamic(&rolled_total(run, &all[0])?.into()),
            Self::Check { .. } | Self::Versus => self.wrap(Check::thrown(run, self, all, false)?),
            Self::GroupContest => Dynamic::from(GroupContest { winner: group_winner(run, all)? }),
            Self::Pool => Dynamic::from(Pool::thrown(run, &all[0])?),
            Self::Faces => faces(run, &all[0])?.into(),
            Self::Row(table) => roll_for_row(run, &run.ruleset().tables[table], &all[0])?,
        })
    }

    fn wrap(self, check: Check) -> Dynamic {
        match self {
            Self::Check { .. } => Dynamic::from(check),
            _ => Dynamic::from(Contest(check)),
        }
    }

    fn word(self) -> &'static str {
        match self {
            Self::Total | Self::Row(_) => "total",
            Self::Check { .. } => "check",
            Self::Versus | Self::GroupContest => "contest",
            Self::Pool | Self::Faces => "pool",
        }
    }
}

fn target_of(act: &Act) -> Option<Name> {
    act.given.get(TARGET)?.characters().next().cloned()
}

impl HookSubject {
    pub fn moment(&self) -> &Moment {
        match self {
            Self::Attempts { .. } => &Moment::Roll,
            Self::Check { .. } => &Moment::Check,
            Self::Value { moment, .. } => moment,
        }
    }

    /// A hook runs once for each side of a contest.
    pub fn seats(&self) -> usize {
        match self {
            Self::Attempts { all, .. } => all.len(),
            Self::Check { check, .. } => check.sides().count(),
            Self::Value { .. } => 1,
        }
    }

    pub fn attempt(&self, run: Run<'_>, seat: usize) -> Result<Option<&Attempt>, Problem> {
        match self {
            Self::Attempts { all, .. } => Ok(all.get(seat)),
            Self::Check { check, .. } => {
                check.sides().nth(seat).map(|it| it.attempt(run)).transpose()
            }
            Self::Value { .. } => Ok(None),
        }
    }

    fn roller(&self, run: Run<'_>, seat: usize) -> Result<Option<Name>, Problem> {
        Ok(self.attempt(run, seat)?.and_then(|attempt| attempt.who.clone()))
    }

    /// Who rolls or is adjusted, or else the game.
    pub fn owner(&self, run: Run<'_>, seat: usize) -> Result<Owner, Problem> {
        match self {
            Self::Value { who, .. } => Ok(who.clone()),
            _ => Ok(self.roller(run, seat)?.map_or(Owner::Game, Owner::Character)),
        }
    }

    pub fn value(&self, seat: usize) -> Dynamic {
        match self {
            Self::Attempts { all, .. } => Dynamic::from(all[seat].clone()),
            Self::Check { kind, check, .. } => kind.wrap(check.seen_from(seat)),
            Self::Value { value, .. } => value.to_dynamic(),
        }
    }

    /// For a roll, that is whoever is on the other side of it.
    fn target(
        &self,
        run: Run<'_>,
        seat: usize,
        act: Option<&Act>,
    ) -> Result<Option<Name>, Problem> {
        if (self.seats() == 2 || seat > 0)
            && let Some(rival) = self.roller(run, usize::from(seat == 0))?
        {
            return Ok(Some(rival));
        }
        let (Some(act), roller) = (act, self.roller(run, seat)?) else { return Ok(None) };
        let is_aimed_at = act.targets().any(|it| Some(it) == roller.as_ref());
        Ok(if is_aimed_at { Some(act.actor.clone()) } else { target_of(act) })
    }

    /// Those whose hooks with `whose: against` it sets off.
    pub fn targets(&self, run: Run<'_>, seat: usize) -> Result<Vec<Name>, Problem> {
        if let Self::Value { details, .. } = self
            && let Some((_, given)) = details.iter().find(|(key, _)| key == TARGET)
        {
            return Ok(if let Held::Plain(Tracked::Known(given)) = given {
                given.characters().cloned().collect()
            } else {
                Vec::new()
            });
        }
        let frame = run.calls().frames.borrow().last().cloned();
        let act = frame.as_ref().and_then(|frame| frame.act.as_ref());
        let all = || act.into_iter().flat_map(Act::targets).cloned().collect();
        Ok(self.target(run, seat, act)?.map_or_else(all, |one| vec![one]))
    }

    pub fn event(&self, run: Run<'_>, seat: usize) -> Result<Map, Problem> {
        let (ruleset, frame) = (run.ruleset(), run.calls().frames.borrow().last().cloned());
        let act = frame.as_ref().and_then(|frame| frame.act.as_ref());
        let parts = act.map(|act| act.parts(ruleset));
        let handle = |name: Option<&Name>| {
            name.map_or(Dynamic::UNIT, |it| Dynamic::from(Handle::character(it)))
        };
        let text = |text: Option<&str>| text.map_or(Dynamic::UNIT, Into::into);
        let options = act.map_or(Ok(Values::new()), |act| act.options_and_answers(ruleset))?;
        let mut event = Map::from([
            ("by".into(), handle(self.owner(run, seat)?.character())),
            ("target".into(), handle(self.target(run, seat, act)?.as_ref())),
            ("skill".into(), text(parts.map(|(skill, _)| &*skill.name))),
            ("action".into(), text(parts.map(|(_, action)| &*action.name))),
            (
                "opts".into(),
                with_items(
                    run,
                    options_map(&options),
                    act.map_or(&Picked::new(), |act| &act.picked),
                )?,
            ),
        ]);
        match self {
            Self::Value { details, .. } => {
                event.extend(details.iter().map(|(key, it)| (key.as_str().into(), it.to_dynamic())))
            }
            Self::Attempts { kind, .. } | Self::Check { kind, .. } => {
                let name = self.attempt(run, seat)?.and_then(|it| it.what.as_deref());
                let name = name.map(str::to_lowercase);
                event.extend([
                    ("name".into(), text(name.as_deref())),
                    ("kind".into(), kind.word().into()),
                ]);
            }
        }
        event.insert(VALUE.into(), self.value(seat));
        run.charge(200 * (event.len() + options.len()) as u64);
        Ok(event)
    }

    /// Puts what a hook gave in the place of the value, and shows any change that would not show by itself.
    pub fn replace(
        &mut self,
        run: Run<'_>,
        seat: usize,
        given: Dynamic,
        cause: &str,
    ) -> Result<(), Problem> {
        let old = self.value(seat);
        let is_number = |it: &Dynamic| it.is_int() || it.is::<Symbol>();
        if given.type_id() != old.type_id()
            && !old.is_unit()
            && !(is_number(&old) && is_number(&given))
        {
            let message = format!(
                "this hook ends with {}, where `value` is {}",
                kind_of(run, &given),
                kind_of(run, &old)
            );
            let help =
                "end it with what `value` should become, or with nothing to leave that as it is";
            return Err(Problem::new(message).with_help(help));
        }
        let who = self.owner(run, seat)?.character().cloned();
        let show = |what: &str, change: Option<[Value; 2]>| {
            let Some([from, to]) = change.filter(|[from, to]| from != to) else { return };
            let (who, what, cause) = (who.clone(), title(what).into(), cause.replace('_', " "));
            run.show_kept(|| Event::Adjusted(Adjusted { who, what, from, cause, to }));
        };
        match self {
            Self::Attempts { all, .. } => {
                let (old, mut new) = (&all[seat], given.cast::<Attempt>());
                new.what = new.what.or_else(|| old.what.clone());
                new.who = new.who.or_else(|| old.who.clone());
                show(old.what.as_deref().unwrap_or_default(), unseen_change(run, old, &new));
                all[seat] = new;
            }
            Self::Check { check, .. } => {
                let new =
                    given.try_cast_result().unwrap_or_else(|it: Dynamic| it.cast::<Contest>().0);
                *check = reseated(new, seat, check.sides().count())?.seen_from(check.seat());
            }
            Self::Value { moment, value, .. } => {
                let new = Held::of(given)?;
                let change = match (&*value, &new) {
                    (Held::Plain(Tracked::Known(old)), Held::Plain(Tracked::Known(new))) => {
                        Some([old.clone(), new.clone()])
                    }
                    (Held::Opaque(old), Held::Opaque(new)) => match (&**old, &**new) {
                        (Opaque::Attempt(old), Opaque::Attempt(new)) => {
                            unseen_change(run, old, new)
                        }
                        _ => None,
                    },
                    _ => None,
                };
                if let Moment::Adjust(word) = moment {
                    show(word, change);
                }
                *value = new;
            }
        }
        Ok(())
    }

    /// What the primitive gives, once no hook is left.
    pub fn result(self, run: Run<'_>) -> Result<Dynamic, Problem> {
        match self {
            Self::Attempts { kind, all } => kind.throw(run, &all),
            Self::Check { kind: RollKind::GroupContest, check, .. } => {
                Ok(Dynamic::from(GroupContest { winner: check.winner(run)? }))
            }
            Self::Check { kind, check, .. } => Ok(kind.wrap(check)),
            Self::Value { value, .. } => Ok(value.to_dynamic()),
        }
    }

    fn held(&self) -> impl Iterator<Item = &Held> {
        let all = match self {
            Self::Value { value, details, .. } => {
                Some(details.iter().map(|it| &it.1).chain([value]))
            }
            _ => None,
        };
        all.into_iter().flatten()
    }

    pub fn has_symbols(&self) -> bool {
        self.held().any(|held| match held {
            Held::Plain(value) => matches!(value, Tracked::Symbol(_)),
            Held::Opaque(_) => false,
        })
    }

    pub fn replace_symbols(&mut self, replace: &mut dyn FnMut(Symbol) -> Term) {
        let Self::Value { value, details, .. } = self else { return };
        for held in details.iter_mut().map(|it| &mut it.1).chain([value]) {
            if let Held::Plain(value) = held {
                value.replace_symbol(replace);
            }
        }
    }

    pub fn each_throw(&self, visit: &mut dyn FnMut(usize)) {
        if let Self::Check { check, .. } = self {
            check.each_throw(visit);
        }
        for held in self.held() {
            if let Held::Opaque(opaque) = held {
                opaque.each_throw(visit);
            }
        }
    }

    pub fn size(&self) -> usize {
        let size = |held: &Held| match held {
            Held::Plain(value) => 1 + value.weight() / 32,
            Held::Opaque(opaque) => opaque.size(),
        };
        8 * self.seats() + self.held().map(size).sum::<usize>()
    }
}

fn kind_of(run: Run<'_>, value: &Dynamic) -> String {
    match Opaque::of(value.clone()) {
        Ok(_) => with_article(run.engine().map_type_name(value.type_name())),
        Err(plain) => describe(&plain),
    }
}

/// A check that a hook has given for one side, in that side's place among the rest.
fn reseated(mut check: Check, place: usize, sides: usize) -> Result<Check, Problem> {
    if check.sides().count() != sides {
        return Err(Problem::new("this hook ends with another contest, between other sides"));
    } else if let CheckGoal::Rivals { seat, .. } = &mut check.goal {
        *seat = place;
    }
    Ok(check)
}

/// An attempt before and after, in words, unless all that was done to it is in its breakdown.
fn unseen_change(run: Run<'_>, old: &Attempt, new: &Attempt) -> Option<[Value; 2]> {
    let keeps_modifiers = new.modifiers.0.starts_with(&old.modifiers.0);
    let [from, to] = run.is_watched().then(|| [old, new].map(Attempt::whole_text))?;
    let words = |dice: String, attempt: &Attempt| match keeps_modifiers {
        true => Value::text(&dice),
        false => Value::text(&format!("{dice} {:+}", total(&attempt.modifiers.0).unwrap_or(0))),
    };
    let is_only_added = keeps_modifiers
        && old.dice == new.dice
        && to.starts_with(&from)
        && old.rerolled == new.rerolled;
    (!is_only_added).then(|| [words(from, old), words(to, new)])
}
