//! `dice=` and `cards=`, wherever in a step they are written.

use super::words::{Word, span_of};
use crate::chance::card_names;
use crate::dice::Face;
use crate::problem::{Place, Problem};
use crate::ruleset::Ruleset;

pub(super) const CARDS: &str = "cards";

/// What a line says has really happened at the table.
#[derive(Clone, Debug, Default)]
pub(crate) struct Real {
    pub dice: Option<Told<Face>>,
    pub cards: Option<Told<String>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Told<T> {
    /// `None` where they are to be asked for.
    pub items: Option<Vec<T>>,
    pub place: Place,
}

/// Takes `dice=` and `cards=` out of a step's words.
pub(crate) fn take_real(words: &[Word], ruleset: &Ruleset) -> Result<(Vec<Word>, Real), Problem> {
    let mut rest = words.to_vec();
    let is_number = |word: &Word| {
        Face::read_all(word.place.text())
            .is_some_and(|faces| faces.iter().all(|it| it.symbols().is_empty()))
    };
    let dice =
        take(&mut rest, "dice", is_number)?.map(|place| read_faces(place, ruleset)).transpose()?;
    // A ruleset's own option of that name comes first.
    let skill = words.get(1).and_then(|word| ruleset.skills.get(&word.text()));
    let is_option = skill.is_some_and(|skill| {
        skill.actions.iter().any(|action| action.options.get(CARDS).is_some())
    });
    let is_card = |word: &Word| {
        let is_short =
            |name: &str| ruleset.cards.all.get(name).is_none() && ruleset.cards.find(name).is_ok();
        card_names(word.place.text(), is_short).into_iter().all(is_short)
    };
    let cards =
        if is_option || ruleset.decks.is_empty() { None } else { take(&mut rest, CARDS, is_card)? };
    Ok((rest, Real { dice, cards: cards.map(|place| read_cards(place, ruleset)).transpose()? }))
}

/// Takes out `name=` and its list. People type `3, 4` and `3 4` too, so it goes on after a comma,
/// and through any words that can only be `more` of it.
fn take(
    words: &mut Vec<Word>,
    name: &str,
    more: impl Fn(&Word) -> bool,
) -> Result<Option<Place>, Problem> {
    let begins = |word: &Word| {
        word.assignment()
            .is_some_and(|(own, value)| own.is(name) && !value.place.text().starts_with('='))
    };
    let Some(first) = words.iter().position(begins) else { return Ok(None) };
    let goes_on = |pair: &&[Word]| {
        more(&pair[1]) || pair[0].place.text().ends_with(',') && pair[1].assignment().is_none()
    };
    let end = first + 1 + words[first..].windows(2).take_while(goes_on).count();
    let place = span_of(&words.drain(first..end).collect::<Vec<_>>());
    match words.iter().find(|word| begins(word)) {
        Some(second) => {
            second
                .blame(Err(Problem::new(format!("`{name}=` is given twice"))
                    .with_help("list them all in one")))
        }
        None => Ok(place),
    }
}

/// What follows the `=`, or `None` if that is `ask`.
fn list(place: &Place) -> Option<&str> {
    let (_, written) = place.text().split_once('=')?;
    Some(written.trim_matches(['"', '[', ']']))
        .filter(|written| !written.eq_ignore_ascii_case("ask"))
}

fn read_faces(place: Place, ruleset: &Ruleset) -> Result<Told<Face>, Problem> {
    let has_symbols = ruleset.dice.symbols().next().is_some();
    let read = |written| {
        let faces = Face::read_all(written)
            .filter(|faces| has_symbols || faces.iter().all(|it| it.symbols().is_empty()));
        faces.ok_or_else(|| {
            let symbols = if has_symbols { ", `dice=hit+luck,blank`" } else { "" };
            Problem::new("`dice=` takes the faces rolled, or `ask`")
                .with_help(format!("write `dice=3,4`{symbols} or `dice=ask`"))
                .at(place.clone())
        })
    };
    Ok(Told { items: list(&place).map(read).transpose()?, place })
}

fn read_cards(place: Place, ruleset: &Ruleset) -> Result<Told<String>, Problem> {
    let read = |written| -> Result<Vec<String>, Problem> {
        let names = card_names(written, |name| ruleset.cards.find(name).is_ok()).into_iter();
        names.map(|name| Ok(ruleset.cards.find(name)?.name.to_string())).collect()
    };
    Ok(Told {
        items: list(&place).map(read).transpose().map_err(|problem| problem.at(place.clone()))?,
        place,
    })
}
