//! Stretches of time, such as a day, and how long something is given for.

use std::fmt;
use std::sync::Arc;

use super::Named;
use crate::problem::{Problem, unknown};
use crate::spelling::{fold, plural, without_s};

const ROUND: &str = "round";

/// The shortest is the least.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Period {
    Round,
    /// One of the ruleset's own, by its name.
    Named(Arc<str>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Duration {
    pub count: i64,
    pub period: Period,
}

/// Those that a ruleset declares, the shortest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Periods(pub Named<Period>);

impl Periods {
    /// `days` does for `day`.
    pub fn get(&self, typed: &str) -> Option<Period> {
        let named = |name: &str| match fold(name) == ROUND {
            true => Some(Period::Round),
            false => self.0.get(name).cloned(),
        };
        let by_plural = || self.0.iter().find(|it| fold(&it.plural()) == fold(typed)).cloned();
        [typed].into_iter().chain(without_s(typed)).find_map(named).or_else(by_plural)
    }

    pub fn find(&self, typed: &str) -> Result<Period, Problem> {
        self.get(typed).ok_or_else(|| {
            let message = format!("there is no period `{typed:.60}`");
            match self.0.is_empty() {
                true => Problem::new(message)
                    .with_help("list those that the game has, as in `periods: [scene, day]`"),
                false => unknown(message, typed, self.0.names().chain([ROUND])),
            }
        })
    }

    /// Any number of a later period is longer than any number of an earlier one.
    pub fn is_longer(&self, one: &Duration, other: &Duration) -> bool {
        let length = |it: &Duration| (self.0.position(it.period.name()), it.count);
        length(one) > length(other)
    }
}

impl Period {
    pub fn name(&self) -> &str {
        match self {
            Self::Round => ROUND,
            Self::Named(name) => name,
        }
    }

    pub fn plural(&self) -> String {
        plural(&self.to_string())
    }
}

impl fmt::Display for Period {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.name().replace('_', " "))
    }
}

impl fmt::Display for Duration {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { count, period } = self;
        let period = if *count == 1 { period.to_string() } else { period.plural() };
        write!(formatter, "{count} {period}")
    }
}
