//! The odds of each result and field.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::RangeBounds;
use std::sync::Arc;

use super::intervals::widest_margin;
use super::truncation::Slack;
use crate::odds::exact::Frontier;
use crate::odds::policy::BestPlay;
use crate::odds::question::CopyStat;
use crate::problem::Place;
use crate::problem::Problem;
use crate::ruleset::OutcomeOrder;
use crate::world::{Name, Owner, Value};

/// Below this, two exact answers differ only by rounding and cut tails.
pub(crate) const SAME: f64 = 1e-9;

/// The answer to one `odds` question.
#[derive(Clone, Debug)]
pub struct Odds {
    pub(crate) method: Method,
    pub(crate) unresolved: f64,
    pub(crate) frontier: Frontier,
    pub(crate) fields: Vec<FieldOdds>,
    /// Each reason for a refusal, with its chance.
    pub(crate) refusals: Vec<(String, f64)>,
    /// The `max` that stopped some branches before their condition held, and their chance.
    pub(crate) cut_short: Option<(u32, f64)>,
    /// How the asks were answered, if that was to be as well as possible.
    pub(crate) play: Option<BestPlay>,
    pub(crate) encountered: Encountered,
}

/// The results, the asks and the refusals within groups that a question has met.
#[derive(Clone, Debug, Default)]
pub(crate) struct Encountered {
    pub results: BTreeSet<Arc<str>>,
    /// The names after `--if` that some branch has lacked, each with the error for one that is no result at all.
    pub lacking: BTreeMap<Arc<str>, Problem>,
    pub asks: BTreeSet<Arc<str>>,
    pub excused: BTreeSet<(Name, String)>,
}

impl Odds {
    pub(crate) fn of(method: Method, fields: Vec<FieldOdds>, unresolved: f64) -> Self {
        let (frontier, (refusals, cut_short, play, encountered)) =
            (Frontier::Open, Default::default());
        Self { method, unresolved, frontier, fields, refusals, cut_short, play, encountered }
    }

    /// Each member of a group who can be refused while the others go on, with the reason.
    pub(crate) fn excused(&self) -> impl Iterator<Item = &(Name, String)> {
        self.encountered.excused.iter()
    }
}

impl Encountered {
    pub fn extend(&mut self, more: Self) {
        self.results.extend(more.results);
        self.lacking.extend(more.lacking);
        self.asks.extend(more.asks);
        self.excused.extend(more.excused);
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Method {
    Exact,
    Sampled { samples: u64, hotspot: Option<Hotspot> },
}

/// What is known of why a question has been too large to be exact.
#[derive(Clone, Debug)]
pub(crate) struct Hotspot {
    /// The question about dice that has opened the most branches, unless those only add to what earlier repeats have left.
    pub place: Option<Place>,
    pub remedy: Option<Remedy>,
    /// Whether nothing has shown the question to be far past the budget.
    pub may_fit: bool,
}

/// A way to have fewer states, which the question has been seen not to take.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Remedy {
    CountFaces,
    CardTraits,
    FewerDice,
    RunningTotal,
    NoRoundNumber,
    NoRepeatNumber,
}

impl Method {
    pub fn samples(&self) -> Option<u64> {
        match self {
            Self::Exact => None,
            Self::Sampled { samples, .. } => Some(*samples),
        }
    }

    /// How far any one chance may be out, 19 times in 20, at the most.
    pub fn margin(&self) -> Option<f64> {
        self.samples().map(widest_margin)
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Sampled { .. } => "sampled",
        }
    }
}

/// What a set of odds is about, in the order shown.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Subject {
    /// Whether the condition after `--if` does.
    Holds,
    Refused,
    Reached,
    Repeats,
    /// One of several rolls, with its position.
    Roll(usize, Arc<str>),
    Result(Arc<str>),
    /// A field, added up over a group.
    Total(Name, Arc<str>),
    Field(Owner, Arc<str>),
    ItemStat(CopyStat),
}

impl Subject {
    /// The usual order, but with the fields of `thug2` before those of `thug10`.
    pub fn counting_order(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Field(Owner::Character(one), _), Self::Field(Owner::Character(another), _)) => {
                one.counting_order(another).then_with(|| self.cmp(other))
            }
            _ => self.cmp(other),
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused => formatter.pad("refused"),
            Self::Reached => formatter.pad("reached"),
            Self::Repeats => formatter.pad("repeats"),
            Self::Holds => formatter.pad("if"),
            Self::Result(name) | Self::Roll(_, name) => formatter.pad(name),
            Self::ItemStat(stat) => stat.fmt(formatter),
            Self::Total(group, name) => write!(formatter, "{group}.{name}"),
            Self::Field(owner, name) => write!(formatter, "{owner}.{name}"),
        }
    }
}

/// The chance of each value of one result or field.
#[derive(Clone, Debug)]
pub struct FieldOdds {
    pub(crate) subject: Subject,
    pub(crate) name: String,
    /// Whether it is a script's bookkeeping, or only follows from other fields.
    pub(crate) minor: bool,
    pub(crate) values: Vec<(Value, f64)>,
    /// The order of its values, where they are words that have one.
    pub(crate) ladder: Option<OutcomeOrder>,
    /// How many runs it was sampled from, unless it is exact.
    pub(crate) runs: Option<u64>,
    /// How far the cases that were too rare to count could move it.
    pub(crate) cut_tail: Slack,
    /// How far the repeats after `max` could.
    pub(crate) past_max: Slack,
}

impl Odds {
    /// Whether every branch was enumerated. Otherwise the chances come from sampling.
    pub fn is_exact(&self) -> bool {
        matches!(self.method, Method::Exact)
    }

    /// The odds of a result such as `feet`, or of a field such as `lynn.life`.
    pub fn field(&self, name: &str) -> Option<&FieldOdds> {
        self.fields.iter().find(|field| field.name == name)
    }

    pub(crate) fn about(&self, subject: &Subject) -> Option<&FieldOdds> {
        let found = self.fields.binary_search_by(|field| field.subject.cmp(subject));
        found.ok().map(|index| &self.fields[index])
    }

    /// Whether `--if` has left no branch at all.
    pub(crate) fn is_empty(&self) -> bool {
        self.about(&Subject::Holds).is_some_and(|field| field.chance(&Value::Boolean(true)) == 0.0)
    }

    /// Compares with odds that have the same fields.
    pub(crate) fn results_differ(&self, other: &Self) -> bool {
        let mut pairs = self.fields.iter().zip(&other.fields);
        pairs.any(|(one, other)| {
            matches!(one.subject, Subject::Result(_)) && one.distance(other) > SAME
        })
    }

    pub(crate) fn is_always_refused(&self) -> bool {
        let refused = self.about(&Subject::Refused);
        refused.is_some_and(|field| field.chance(&Value::Boolean(false)) == 0.0)
    }
}

impl FieldOdds {
    pub(crate) fn new(subject: Subject, values: Vec<(Value, f64)>) -> Self {
        let (name, (minor, ladder, runs, cut_tail, past_max)) =
            (subject.to_string(), Default::default());
        Self { name, subject, minor, values, ladder, runs, cut_tail, past_max }
    }

    /// Those of its values that are numbers, in rising order, with their chances.
    pub(crate) fn numbers(&self) -> impl DoubleEndedIterator<Item = (i64, f64)> + Clone {
        self.values.iter().filter_map(|(value, chance)| Some((value.as_number()?, *chance)))
    }

    /// Whether it has a value in any case.
    pub(crate) fn is_given(&self) -> bool {
        self.values.iter().any(|(value, _)| *value != Value::Nothing)
    }

    /// Where a value comes, if it is a number or is on the ladder.
    pub(crate) fn rank(&self, value: &Value) -> Option<i64> {
        match &self.ladder {
            Some(ladder) => ladder.rung(value).map(|rung| rung as i64),
            None => value.as_number(),
        }
    }

    /// The chance of a value that has a rank within these.
    pub(crate) fn chance_within(&self, ranks: impl RangeBounds<i64>) -> f64 {
        let within = self
            .values
            .iter()
            .filter(|(value, _)| self.rank(value).is_some_and(|it| ranks.contains(&it)));
        within.fold(0.0, |sum, (_, chance)| sum + chance)
    }

    /// Its values as a table lists them: any ladder's from the worst up.
    pub(crate) fn in_order(&self) -> Vec<&(Value, f64)> {
        let mut values: Vec<_> = self.values.iter().collect();
        if let Some(ladder) = &self.ladder {
            values.sort_by_key(|(value, _)| ladder.rung(value).unwrap_or(usize::MAX));
        }
        values
    }

    /// Each value that can occur, in rising order, with its chance.
    pub fn values(&self) -> &[(Value, f64)] {
        &self.values
    }

    /// The chance of exactly this value.
    pub fn chance(&self, value: &Value) -> f64 {
        let found = self.values.binary_search_by(|(other, _)| other.cmp(value));
        found.map_or(0.0, |index| self.values[index].1)
    }

    /// The average, leaving out branches with no value. True counts as 1 and false as 0.
    /// Where values grow without end it may be only a [bound](Self::mean_bound).
    pub fn mean(&self) -> Option<f64> {
        self.average(|number| number)
    }

    /// The standard deviation.
    pub(crate) fn spread(&self) -> Option<f64> {
        let mean = self.mean()?;
        Some(self.average(|number| (number - mean).powi(2))?.sqrt())
    }

    pub(super) fn average(&self, measure: impl Fn(f64) -> f64) -> Option<f64> {
        let (mut sum, mut mass) = (0.0, 0.0);
        for (value, chance) in &self.values {
            let number = match value {
                Value::Nothing => continue,
                Value::Number(number) => *number as f64,
                Value::Boolean(value) => f64::from(*value),
                _ => return None,
            };
            sum += measure(number) * chance;
            mass += chance;
        }
        (mass > 0.0).then(|| sum / mass)
    }

    /// The chance that a branch lacks this result.
    pub(crate) fn absent(&self) -> f64 {
        self.chance(&Value::Nothing)
    }

    /// The total variation distance: how much of the chance has moved to other values.
    pub(crate) fn distance(&self, other: &Self) -> f64 {
        let mut gaps: BTreeMap<&Value, f64> =
            self.values.iter().map(|(value, p)| (value, *p)).collect();
        for (value, chance) in &other.values {
            *gaps.entry(value).or_default() -= chance;
        }
        gaps.values().map(|gap| gap.abs()).sum::<f64>() / 2.0
    }
}
