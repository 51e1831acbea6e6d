//! All that one line shows and asks.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::chance::{Asked, Asker, ChanceError, Wording};
use crate::game::{OpenQuery, Player, Query};
use crate::problem::{Problem, listing};
use crate::sandbox::{Audience, Event};
use crate::save::Answers;
use crate::spelling::fold;

/// Where answers come from.
pub(crate) enum Respondent {
    Nobody,
    Player(Rc<dyn Player>),
    /// Once these run out, the dice are rolled and decisions take their defaults.
    Recorded(Answers),
    /// Once these run out, the line stops and gives its question back.
    SoFar(Vec<String>),
}

pub(crate) struct Conversation {
    respondent: Respondent,
    events: RefCell<Vec<Event>>,
    /// How many of the events a question has shown.
    shown: Cell<usize>,
    given: RefCell<Answers>,
    /// How many answers have gone to say what a line meant. The line in full is kept, and they are not.
    clarifications: Cell<usize>,
    open: Cell<Option<OpenQuery>>,
}

impl Conversation {
    pub fn with(respondent: Respondent) -> Rc<Self> {
        let (events, shown, given, clarifications, open) = Default::default();
        Rc::new(Self { respondent, events, shown, given, clarifications, open })
    }

    /// Who is asked for this, if anyone can be.
    pub fn asker(self: &Rc<Self>, asked: Asked) -> Option<Rc<dyn Asker>> {
        match &self.respondent {
            Respondent::Nobody => None,
            Respondent::Player(player) if asked == Asked::Decision && !player.decides() => None,
            _ => Some(self.clone()),
        }
    }

    pub fn event_count(&self) -> usize {
        self.events.borrow().len()
    }

    /// The events, and how many of them the player has already seen.
    pub fn take_events(&self) -> (Vec<Event>, usize) {
        (self.events.take(), self.shown.get())
    }

    pub fn has_decided(&self) -> bool {
        !self.given.borrow().decisions.is_empty()
    }

    /// Fails if any was given for a question that never came.
    pub fn take_answers(&self) -> Result<Answers, Problem> {
        match &self.respondent {
            Respondent::SoFar(answers) if answers.len() > self.answer_count() => {
                Err(spare_answers())
            }
            _ => Ok(self.given.take()),
        }
    }

    fn answer_count(&self) -> usize {
        let given = self.given.borrow();
        given.faces.len() + given.decisions.len() + self.clarifications.get()
    }

    /// Asks which of two things a line meant, each with the word for it, if anyone is there to say.
    pub fn clarify<T>(
        self: &Rc<Self>,
        question: String,
        meanings: [(&str, T); 2],
    ) -> Result<Option<T>, Problem> {
        if self.asker(Asked::Decision).is_none()
            || matches!(self.respondent, Respondent::Recorded(_))
        {
            return Ok(None);
        }
        let words = meanings.each_ref().map(|(word, _)| *word);
        let (hint, answers) = (Some(words.join("/")), words.map(str::to_owned).into());
        let question = Wording { words: question, hint, answers };
        let mut complaint = None;
        loop {
            let answer = fold(&self.hear(&question, complaint.as_deref())?);
            self.clarifications.update(|count| count + 1);
            let is_meant = |word: &&str| !answer.is_empty() && word.starts_with(&answer);
            if let Some(chosen) = words.iter().position(is_meant) {
                return Ok(meanings.into_iter().nth(chosen).map(|it| it.1));
            }
            complaint = Some(format!("type {}", listing(words)));
        }
    }

    /// The next answer from whoever is at the table.
    fn hear(&self, question: &Wording, complaint: Option<&str>) -> Result<String, ChanceError> {
        let events = self.events.borrow();
        let unseen = || &events[self.shown.replace(events.len())..];
        match &self.respondent {
            Respondent::Nobody | Respondent::Recorded(_) => Ok(String::new()),
            Respondent::Player(player) => player
                .answer(&Query { question, complaint, events: unseen() })
                .ok_or(ChanceError::Abandoned),
            Respondent::SoFar(answers) => {
                let events = unseen();
                answers.get(self.answer_count()).cloned().ok_or_else(|| {
                    let (question, complaint) = (question.clone(), complaint.map(str::to_owned));
                    self.open.set(Some(OpenQuery { question, complaint, events: events.to_vec() }));
                    ChanceError::Paused
                })
            }
        }
    }

    /// The question that the line stopped at, if it did.
    pub fn take_open(&self) -> Option<OpenQuery> {
        self.open.take()
    }
}

pub(crate) fn spare_answers() -> Problem {
    Problem::new("there are more answers than this line has questions")
        .with_help("run it with none, and add one for each question that comes back")
}

impl Asker for Conversation {
    fn ask(
        &self,
        asked: Asked,
        question: &Wording,
        complaint: Option<&str>,
    ) -> Result<String, ChanceError> {
        let heard = self.hear(question, complaint)?;
        let mut given = self.given.borrow_mut();
        let recorded =
            if let Respondent::Recorded(answers) = &self.respondent { Some(answers) } else { None };
        let (given, recorded) = match asked {
            Asked::Faces => (&mut given.faces, recorded.map(|it| &it.faces)),
            Asked::Decision => (&mut given.decisions, recorded.map(|it| &it.decisions)),
        };
        let answer = recorded.and_then(|all| all.get(given.len())).cloned().unwrap_or(heard);
        given.push(answer.clone());
        Ok(answer)
    }
}

impl Audience for Conversation {
    fn witness(&self, event: Event) {
        self.events.borrow_mut().push(event);
    }
}
