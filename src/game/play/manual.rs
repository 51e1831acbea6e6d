//! Real dice and cards, as a line gives them or asks for them.

use std::rc::Rc;

use crate::chance::{Asked, CardSupply, Roller, Supply};
use crate::command::{ManualInput, ManualList};
use crate::dice::{GivenFaces, Stream};
use crate::game::Conversation;
use crate::problem::{Cause, Place, Problem};

/// With no `stream`, every face and card must be given.
pub(super) fn roller(
    manual: &ManualInput,
    stream: Option<&Stream>,
    conversation: &Rc<Conversation>,
) -> Result<Roller, Problem> {
    let asker = |place: &Place, what: &str, help: &str| {
        let nobody = || Problem::new(format!("there is nobody here to ask for {what}"));
        conversation.asker(Asked::Faces).ok_or_else(|| nobody().with_help(help).at(place.clone()))
    };
    let mut faces = match &manual.dice {
        None if stream.is_some() => Supply::Seeded,
        None => Supply::Given(GivenFaces::of(Vec::new())),
        Some(ManualList { items: Some(faces), .. }) => Supply::Given(GivenFaces::of(faces.clone())),
        Some(ManualList { place, .. }) => {
            Supply::Asked(asker(place, "dice", "give the faces, as in `dice=3,4`")?)
        }
    };
    if let Some((totals, _)) = &manual.totals {
        let totals = totals.iter().rev().copied().collect();
        faces = Supply::Called { totals, rest: Box::new(faces) };
    }
    let cards = match &manual.cards {
        None if stream.is_some() => CardSupply::Seeded,
        None => CardSupply::given(&[]),
        Some(ManualList { items: Some(cards), .. }) => CardSupply::given(cards),
        Some(ManualList { place, .. }) => {
            CardSupply::Asked(asker(place, "cards", "name them, as in `cards=gold,junk`")?)
        }
    };
    let mut roller = Roller::new(stream.cloned().unwrap_or_else(|| Stream::new(0)), faces, cards);
    roller.decider = conversation.asker(Asked::Decision);
    Ok(roller)
}

/// Points at the faces or the cards that were given, if they are at fault.
pub(super) fn blame_manual(
    problem: Problem,
    manual: &ManualInput,
    conversation: &Conversation,
) -> Problem {
    let totals = manual.totals.as_ref().map(|(_, place)| place);
    let (word, place) = match problem.cause {
        Cause::Faces => ("dice", manual.dice.as_ref().map(|list| &list.place).or(totals)),
        Cause::Cards => ("cards", manual.cards.as_ref().map(|list| &list.place)),
        _ => return problem,
    };
    let help = format!("when a decision can bring more rolls or draws, use `{word}=ask`");
    match place.cloned() {
        place @ Some(_) => {
            let problem = Problem { place, callers: Vec::new(), ..problem };
            if conversation.has_decided() { problem.with_help(help) } else { problem }
        }
        None if problem.cause == Cause::Faces => {
            Problem::new("this line rolls dice, and a test must say what they show")
                .with_help("add `dice=` with every face, as in `dice=3,4`")
        }
        None => Problem::new("this line draws cards, and a test must say what they are")
            .with_help("add `cards=` with every card, as in `cards=gold,junk`"),
    }
}
