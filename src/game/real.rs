//! Real dice and cards, as a line gives them or asks for them.

use std::rc::Rc;

use super::conversation::Conversation;
use crate::chance::{Asked, CardSupply, Roller, Supply};
use crate::command::{Real, Told};
use crate::dice::{GivenFaces, Stream};
use crate::problem::{Cause, Place, Problem};

/// With no `stream`, every face and card must be given.
pub(super) fn roller(
    real: &Real,
    stream: Option<&Stream>,
    conversation: &Rc<Conversation>,
) -> Result<Roller, Problem> {
    let asker = |place: &Place, what: &str, help: &str| {
        conversation.asker(Asked::Faces).ok_or_else(|| {
            Problem::new(format!("there is nobody here to ask for {what}"))
                .with_help(help)
                .at(place.clone())
        })
    };
    let mut faces = match &real.dice {
        None if stream.is_some() => Supply::Seeded,
        None => Supply::Given(GivenFaces::of(Vec::new())),
        Some(Told { items: Some(faces), .. }) => Supply::Given(GivenFaces::of(faces.clone())),
        Some(Told { place, .. }) => {
            Supply::Asked(asker(place, "dice", "give the faces, as in `dice=3,4`")?)
        }
    };
    if let Some((totals, _)) = &real.totals {
        faces = Supply::Called {
            totals: totals.iter().rev().copied().collect(),
            rest: Box::new(faces),
        };
    }
    let cards = match &real.cards {
        None if stream.is_some() => CardSupply::Seeded,
        None => CardSupply::given(&[]),
        Some(Told { items: Some(cards), .. }) => CardSupply::given(cards),
        Some(Told { place, .. }) => {
            CardSupply::Asked(asker(place, "cards", "name them, as in `cards=gold,junk`")?)
        }
    };
    let mut roller = Roller::new(stream.cloned().unwrap_or_else(|| Stream::new(0)), faces, cards);
    roller.decider = conversation.asker(Asked::Decision);
    Ok(roller)
}

/// Points at the faces or the cards that were given, if they are at fault.
pub(super) fn blame_real(problem: Problem, real: &Real, conversation: &Conversation) -> Problem {
    let totals = real.totals.as_ref().map(|(_, place)| place);
    let (word, place) = match problem.cause {
        Cause::Faces => ("dice", real.dice.as_ref().map(|told| &told.place).or(totals)),
        Cause::Cards => ("cards", real.cards.as_ref().map(|told| &told.place)),
        _ => return problem,
    };
    match place.cloned() {
        place @ Some(_) if conversation.has_decided() => {
            Problem { place, callers: Vec::new(), ..problem }.with_help(format!(
                "when a decision can bring more rolls or draws, use `{word}=ask`"
            ))
        }
        place @ Some(_) => Problem { place, callers: Vec::new(), ..problem },
        None if problem.cause == Cause::Faces => {
            Problem::new("this line rolls dice, and a test must say what they show")
                .with_help("add `dice=` with every face, as in `dice=3,4`")
        }
        None => Problem::new("this line draws cards, and a test must say what they are")
            .with_help("add `cards=` with every card, as in `cards=gold,junk`"),
    }
}
