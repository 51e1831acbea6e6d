//! A problem, and a list of them.

use super::source::Place;

/// An error or a refusal, in the terms of whoever wrote the rule or typed the line.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    pub(crate) cause: Cause,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    pub(crate) place: Option<Place>,
    /// The calls that led to `place`, innermost first. A clash has its other place here instead.
    pub(crate) callers: Vec<Place>,
    /// The name that matched nothing, if that is the problem.
    pub(crate) missing: Option<Box<str>>,
}

/// The kinds of problem that some caller treats in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Mistake,
    /// The rules forbid the action.
    Refusal,
    /// The faces given with `dice=` do not fit the rolls.
    Faces,
    /// The cards given with `cards=` do not fit the draws.
    Cards,
    /// A saved game's rules are not where they were.
    Missing,
    /// Two rulesets in a stack cannot both have their way.
    Clash,
    /// A script used up its work or its memory.
    Limit,
    Interrupt,
    /// The fault is in houserule itself.
    Bug,
    /// Exact odds would cost more than their budget.
    TooMuchWork,
    /// Nothing is wrong: chance has no answer yet, and the run will be made again once it has.
    Paused,
}

impl Problem {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self::caused(Cause::Mistake, message)
    }

    pub(crate) fn caused(cause: Cause, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { cause, message, help: None, place: None, callers: Vec::new(), missing: None }
    }

    pub(crate) fn refusal(reason: impl Into<String>) -> Self {
        Self::caused(Cause::Refusal, reason)
    }

    pub(crate) fn clash(message: impl Into<String>, [one, other]: [Place; 2]) -> Self {
        Self { callers: vec![other], ..Self::caused(Cause::Clash, message).at(one) }
    }

    pub(crate) fn interrupted() -> Self {
        Self::caused(Cause::Interrupt, "stopped; nothing has changed")
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Gives it this help, unless it has some.
    pub(crate) fn or_help(self, help: impl Into<String>) -> Self {
        if self.help.is_some() { self } else { self.with_help(help) }
    }

    /// Points at `place`, unless a more exact place is already known.
    pub(crate) fn at(self, place: Place) -> Self {
        self.or_at(|| place)
    }

    pub(crate) fn or_at(mut self, place: impl FnOnce() -> Place) -> Self {
        self.place.get_or_insert_with(place);
        self
    }

    /// The problem, in one sentence.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// A way to fix it, if one is known.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// Whether the rules forbade the action, as opposed to something being broken.
    pub fn is_refusal(&self) -> bool {
        self.cause == Cause::Refusal
    }

    /// The file at fault and the line in it, counted from 1.
    pub fn location(&self) -> Option<(&str, usize)> {
        location_of(self.place.as_ref()?)
    }

    /// Where two house rules clash: the file and the line of the second.
    pub fn other_location(&self) -> Option<(&str, usize)> {
        location_of(self.other_place()?)
    }

    pub(crate) fn other_place(&self) -> Option<&Place> {
        self.callers.first().filter(|_| self.cause == Cause::Clash)
    }

    /// The calls that led to its place, as far as they are in files.
    pub(crate) fn calls(&self) -> impl Iterator<Item = &Place> {
        self.callers.iter().filter(|it| self.cause != Cause::Clash && it.source.file.is_some())
    }
}

fn location_of(place: &Place) -> Option<(&str, usize)> {
    Some((place.source.file.as_deref()?, place.line()))
}

/// Everything that is wrong with a ruleset or another file. Never empty.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", self.first())]
pub struct Problems(Vec<Problem>);

impl Problems {
    pub(crate) fn check(problems: Vec<Problem>) -> Result<(), Self> {
        if problems.is_empty() {
            return Ok(());
        }
        Err(Self(problems))
    }

    /// The first problem found.
    pub fn first(&self) -> &Problem {
        &self.0[0]
    }

    /// Every problem, in the order found.
    pub fn all(&self) -> &[Problem] {
        &self.0
    }

    pub(crate) fn at(self, place: &Place) -> Self {
        let placed = self.0.into_iter().map(|problem| problem.at(place.clone()));
        Self(placed.collect())
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}
