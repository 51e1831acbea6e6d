//! Questions for the person at the table.

use crate::chance::Wording;
use crate::sandbox::Event;

/// Someone who can be asked for real dice (`dice=ask`) and for decisions (`ask`).
pub trait Player {
    /// The line that they answer with, or `None` to abandon the command.
    fn answer(&self, query: &Query<'_>) -> Option<String>;

    /// Whether to ask them for decisions too. If not, each takes its default.
    fn decides(&self) -> bool;
}

/// A question for a [`Player`].
#[derive(Debug)]
pub struct Query<'a> {
    pub(crate) question: &'a Wording,
    /// What was wrong with the last answer.
    pub(crate) complaint: Option<&'a str>,
    /// What has happened since the last question.
    pub(crate) events: &'a [Event],
}

impl Query<'_> {
    /// Whether the last answer would not do, so that this is the same question again.
    pub fn is_repeated(&self) -> bool {
        self.complaint.is_some()
    }
}

/// A question that a line has stopped at, having changed nothing.
#[derive(Debug)]
pub(crate) struct OpenQuery {
    pub question: Wording,
    pub complaint: Option<String>,
    pub events: Vec<Event>,
}

impl OpenQuery {
    pub fn query(&self) -> Query<'_> {
        let Self { question, complaint, events } = self;
        Query { question, complaint: complaint.as_deref(), events }
    }
}
