//! Asking someone at the table for real faces, or for a decision.

use std::fmt;

use super::called::Called;
use super::seam::{ChanceError, Decision, Purpose};
use crate::dice::{Die, Expression, Face, FaceSource, GivenFaces, ListedDie, NoFace, Roll, Stream};
use crate::world::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Asked {
    Faces,
    Decision,
}

/// A question, as a player meets it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wording {
    pub words: String,
    /// What may be typed, and what Enter does.
    pub hint: Option<String>,
    /// Every answer, where they can be listed. Any default is first.
    pub answers: Vec<String>,
}

impl From<String> for Wording {
    fn from(words: String) -> Self {
        Self { words, ..Self::default() }
    }
}

impl fmt::Display for Wording {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.words)?;
        self.hint.iter().try_for_each(|hint| write!(formatter, " [{hint}]"))
    }
}

pub(crate) trait Asker {
    /// Gives the line that they answer with. `complaint` is about their last one.
    fn ask(
        &self,
        asked: Asked,
        question: &Wording,
        complaint: Option<&str>,
    ) -> Result<String, ChanceError>;
}

/// Asks until the answer will do. An empty one is `None`.
pub(super) fn decide_asking(
    decision: &dyn Decision,
    asker: &dyn Asker,
) -> Result<Option<Value>, ChanceError> {
    let (question, mut complaint) = (decision.question(), None);
    loop {
        match asker.ask(Asked::Decision, &question, complaint.as_deref())?.trim() {
            "" => return Ok(None),
            answer => match decision.read(answer) {
                Ok(answer) => return Ok(Some(answer)),
                Err(problem) => complaint = Some(problem.message),
            },
        }
    }
}

/// Given faces, and then any from a stream. It keeps whatever was wrong with the given ones.
struct TypedFaces<'a> {
    given: &'a mut GivenFaces,
    rest: Option<&'a mut Stream>,
    fault: Option<NoFace>,
}

impl TypedFaces<'_> {
    fn next<T>(
        &mut self,
        draw: impl FnOnce(&mut dyn FaceSource) -> Result<T, NoFace>,
    ) -> Result<T, NoFace> {
        match &mut self.rest {
            Some(stream) if self.given.is_spent() => draw(*stream),
            _ => draw(self.given).inspect_err(|fault| self.fault = Some(fault.clone())),
        }
    }
}

impl FaceSource for TypedFaces<'_> {
    fn draw(&mut self, die: Die) -> Result<i64, NoFace> {
        self.next(|source| source.draw(die))
    }

    fn draw_listed(&mut self, die: &ListedDie) -> Result<Face, NoFace> {
        self.next(|source| source.draw_listed(die))
    }
}

/// Rolls with given faces and then the `rest`, telling a wrong face apart from a fault in the notation.
pub(super) fn roll_from(
    dice: &Expression,
    given: &mut GivenFaces,
    rest: Option<&mut Stream>,
) -> Result<Roll, ChanceError> {
    let mut source = TypedFaces { given, rest, fault: None };
    dice.roll(&mut source)
        .map_err(|error| source.fault.map_or(ChanceError::Dice(error), ChanceError::Faces))
}

/// Asks until the faces make a whole roll. An empty answer leaves the rest to the stream.
pub(super) fn roll_asking(
    dice: &Expression,
    purpose: Purpose<'_>,
    asker: &dyn Asker,
    stream: &mut Stream,
) -> Result<Roll, ChanceError> {
    let (mut accepted, mut faces, mut complaint) = (Vec::new(), Vec::new(), None);
    loop {
        let mut given = GivenFaces::of(faces.clone());
        let attempt = roll_from(dice, &mut given, None);
        match attempt.and_then(|roll| given.finish().map(|()| roll).map_err(ChanceError::Faces)) {
            Err(ChanceError::Faces(_)) if given.lacking().is_some() => accepted.clone_from(&faces),
            Err(ChanceError::Faces(wrong)) => {
                let help = match &faces[accepted.len()..] {
                    _ if !dice.symbols().is_empty() => wrong.help,
                    [Face::Number(sum)] if accepted.is_empty() => Some(format!(
                        "for dice that are added up, type `sum {sum}`, or `total {sum}` if the modifiers are in it"
                    )),
                    _ => None,
                };
                complaint = Some(match help {
                    Some(help) => format!("{}; {help}", wrong.message),
                    None => wrong.message,
                });
                faces.clone_from(&accepted);
                continue;
            }
            done => return done,
        }
        let question = match given.lacking() {
            Some(die) if !faces.is_empty() => {
                let faces: Vec<String> = faces.iter().map(Face::to_string).collect();
                format!("{purpose}: {dice} [{}], next {die}", faces.join(", "))
            }
            _ => format!("{purpose}: {dice}"),
        };
        let answer = asker.ask(Asked::Faces, &question.into(), complaint.take().as_deref())?;
        match Called::in_answer(&answer).map(|called| called.roll(dice, purpose.bonus)) {
            Some(Err(ChanceError::Faces(wrong))) => {
                complaint = Some(wrong.message);
                continue;
            }
            Some(roll) => return roll,
            None => {}
        }
        let has_symbols = !dice.symbols().is_empty();
        match Face::read_all(&answer) {
            Some(more) if more.is_empty() => {
                return roll_from(dice, &mut GivenFaces::of(faces), Some(stream));
            }
            Some(more) if has_symbols || more.iter().all(|face| face.symbols().is_empty()) => {
                faces.extend(more)
            }
            _ => {
                let example = if has_symbols { "hit+luck blank" } else { "3 5" };
                complaint =
                    Some(format!("type each face, as in `{example}`, or press Enter to roll"));
            }
        }
    }
}
