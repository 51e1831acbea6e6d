//! What scripts can hold and ask about, but cannot keep or show.

use std::hash::Hash;
use std::sync::Arc;

use rhai::Dynamic;

use crate::chance::OpenPool;
use crate::dice::PoolDice;
use crate::problem::Problem;
use crate::sandbox::{Attempt, Check, Contest, Interception, ItemHandle, Modifier, Run};
use crate::spelling::fold;
use crate::world::Name;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Modifiers(pub Vec<Modifier>);

impl Modifiers {
    /// A modifier of 0 would only clutter the breakdown.
    pub fn plus(mut self, amount: i64, why: &str) -> Self {
        if amount != 0 {
            let why = why.into();
            self.0.push(Modifier { amount, why });
        }
        self
    }

    pub fn and(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    pub fn without(mut self, why: &str) -> Self {
        self.0.retain(|modifier| fold(&modifier.why) != fold(why));
        self
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct GroupContest {
    pub winner: Option<usize>,
}

/// Dice that have been thrown to be looked at one by one. Its names are for any that are thrown again.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Pool {
    pub open: OpenPool,
    pub dice: PoolDice,
    pub what: Option<Arc<str>>,
    pub who: Option<Name>,
}

/// A hand in odds, where play has a list. It can only be counted, and any other use is a fault,
/// after which the odds start again and deal it as cards.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct OpenHand {
    pub open: OpenPool,
    pub deck: usize,
    pub size: i64,
    /// Whether cards were drawn before it, some of which may only stand for others.
    pub follows_draws: bool,
}

macro_rules! opaque {
    ($($kind:ident),+) => {
        /// Any of these, for an executor with values of its own.
        #[derive(Clone, PartialEq, Eq, Hash)]
        pub(crate) enum Opaque { $($kind($kind)),+ }

        impl Opaque {
            pub fn of(value: Dynamic) -> Result<Self, Dynamic> {
                Err(value)$(.or_else(|it: Dynamic| it.try_cast_result().map(Self::$kind)))+
            }

            pub fn to_dynamic(&self) -> Dynamic {
                match self.clone() { $(Self::$kind(it) => Dynamic::from(it)),+ }
            }
        }
    };
}
opaque!(Attempt, Check, Modifiers, Contest, GroupContest, Pool, OpenHand, Interception, ItemHandle);

impl Opaque {
    pub fn as_check(&self) -> Option<&Check> {
        if let Self::Check(check) | Self::Contest(Contest(check)) = self {
            Some(check)
        } else {
            None
        }
    }

    /// Its `.count`, if it has one.
    pub fn count(&self, run: Run<'_>, wanted: &Dynamic) -> Option<Result<i64, Problem>> {
        match self {
            Self::Pool(pool) => Some(pool.count(run, wanted)),
            Self::OpenHand(hand) => Some(hand.count(run, None, wanted)),
            _ => None,
        }
    }

    /// Visits each throw that it can still be asked about.
    pub fn each_throw(&self, visit: &mut dyn FnMut(usize)) {
        match self {
            Self::Check(check) | Self::Contest(Contest(check)) => check.each_throw(visit),
            Self::Pool(Pool { open, .. }) | Self::OpenHand(OpenHand { open, .. }) => {
                visit(open.throw)
            }
            Self::Interception(interception) => interception.each_throw(visit),
            _ => {}
        }
    }

    /// About how many values it is worth.
    pub fn size(&self) -> usize {
        match self {
            Self::Modifiers(modifiers) | Self::Attempt(Attempt { modifiers, .. }) => {
                1 + modifiers.0.len()
            }
            Self::Interception(interception) => interception.size(),
            _ => 1,
        }
    }
}

/// The problem with using an attempt, a check, a contest or a pool as if it were a value.
pub(crate) fn misuse(value: &Dynamic) -> Option<Problem> {
    let (what, help) = if value.is::<Check>() {
        ("a check", "ask it a question: `.success`, `.by(5)`, `.total` or `.margin`")
    } else if value.is::<Contest>() {
        ("a contest", "ask it a question: `.won`, `.tied`, `.by(5)` or `.margin`")
    } else if value.is::<GroupContest>() {
        ("a contest", "ask for its `.winner`")
    } else if value.is::<Pool>() {
        ("a pool", "ask it a question: `.count(6)`, `.highest(2)`, `.faces` or `.total`")
    } else if value.is::<OpenHand>() {
        ("an open hand", "ask for its `.count`")
    } else if value.is::<Attempt>() {
        let help = "roll it with `.against(12)`, `.versus(other)` or `.roll()`";
        ("an attempt that has not been rolled", help)
    } else if value.is::<Modifiers>() {
        ("a list of modifiers", "ask for its `.total`")
    } else {
        return None;
    };
    Some(Problem::new(format!("{what} is not a value")).with_help(help))
}
