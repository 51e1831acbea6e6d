//! `dice=`, `sum=`, `total=` and `cards=`, wherever in a step they are written.

use super::act::given_twice;
use crate::chance::{Called, card_names};
use crate::command::{NameScope, Verb, Word, span_of};
use crate::dice::Face;
use crate::problem::{Place, Problem};
use crate::ruleset::Ruleset;
use crate::spelling::whole;

pub(crate) const CARDS: &str = "cards";
/// In a list of cards. Each shorter list is tried too, so more would be slow.
const MOST_WORDS: usize = 200;
/// After a list of faces, for the same reason.
const MOST_MODIFIERS: usize = 8;

/// What a line says has really happened at the table.
#[derive(Clone, Debug, Default)]
pub(crate) struct ManualInput {
    pub dice: Option<ManualList<Face>>,
    pub totals: Option<(Vec<Called>, Place)>,
    pub cards: Option<ManualList<String>>,
}

impl ManualInput {
    pub(super) fn places(&self) -> impl Iterator<Item = &Place> {
        let dice = self.dice.iter().map(|it| &it.place).chain(self.totals.iter().map(|it| &it.1));
        dice.chain(self.cards.iter().map(|it| &it.place))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ManualList<T> {
    /// `None` where they are to be asked for.
    pub items: Option<Vec<T>>,
    pub place: Place,
}

/// Takes `dice=` and `cards=` out of a step's words.
pub(crate) fn take_manual(
    words: &[Word],
    scope: NameScope<'_>,
) -> Result<(Vec<Word>, ManualInput), Problem> {
    let (mut rest, ruleset, verb) = (words.to_vec(), scope.ruleset, scope.verb(words));
    let takes_modifier = !matches!(verb, Some(Verb::Roll | Verb::Eval));
    let dice = take(&mut rest, "dice", |words| extent_of_faces(words, takes_modifier))?;
    let dice = dice.map(|place| read_faces(place, ruleset)).transpose()?;
    // A ruleset's own options come first.
    let skill = words.get(1).and_then(|word| ruleset.skills.get(&word.text()));
    let is_option = |name: &str| {
        skill.is_some_and(|it| it.actions.iter().any(|action| action.options.get(name).is_some()))
    };
    let mut totals = None;
    // Rhai can have variables of these names.
    let is_rhai = verb == Some(Verb::Eval);
    for name in Called::WORDS.into_iter().filter(|name| !is_option(name) && !is_rhai) {
        let Some(place) = take(&mut rest, name, |words| run_of(words, |_| false))? else {
            continue;
        };
        if dice.is_some() || totals.is_some() {
            return Err(Problem::new("give only one of `dice=`, `sum=` and `total=`").at(place));
        }
        totals = Some((read_totals(name, &place)?, place));
    }
    let extent = |words: &[Word]| {
        let is_plain = |word: &Word| word.assignment().is_none() && !is_option(&word.text());
        let names_cards = |length: &usize| {
            span_of(&words[..*length]).is_some_and(|place| read_cards(place, ruleset).is_ok())
        };
        let longest = (1..=run_of(words, is_plain).min(MOST_WORDS)).rev().find(names_cards);
        longest.unwrap_or_else(|| run_of(words, |_| false))
    };
    let has_cards = !is_option(CARDS) && !ruleset.decks.is_empty();
    let cards = if has_cards { take(&mut rest, CARDS, extent)? } else { None };
    let cards = cards.map(|place| read_cards(place, ruleset)).transpose()?;
    Ok((rest, ManualInput { dice, totals, cards }))
}

/// Whether a word starts a list of faces or of totals.
pub(crate) fn starts_manual(word: &Word) -> bool {
    word.assignment()
        .is_some_and(|(name, _)| name.is("dice") || Called::WORDS.iter().any(|it| name.is(it)))
}

/// How many words make the list that the first one starts. People type `3, 4` and `3 4` too, so it goes
/// on after a comma, and through any words that are `more` of it.
fn run_of(words: &[Word], more: impl Fn(&Word) -> bool) -> usize {
    let goes_on = |pair: &&[Word]| {
        more(&pair[1]) || pair[0].raw().ends_with(',') && pair[1].assignment().is_none()
    };
    1 + words.windows(2).take_while(goes_on).count()
}

/// Where the line can have a modifier, the list stops before it, as in `dice=3 4 +2`.
fn extent_of_faces(words: &[Word], takes_modifier: bool) -> usize {
    let is_number = |word: &Word| {
        Face::read_all(word.raw())
            .is_some_and(|faces| faces.iter().all(|it| it.symbols().is_empty()))
    };
    let reads = |length: &usize| {
        span_of(&words[..*length])
            .is_some_and(|place| list(&place).is_none_or(|it| Face::read_all(it).is_some()))
    };
    let longest = run_of(words, is_number);
    let mut shorter = (1..=longest).rev().take(MOST_MODIFIERS + 1);
    shorter.find(reads).filter(|_| takes_modifier).unwrap_or(longest)
}

/// Takes out `name=` and its list, whose `extent` is a number of words.
fn take(
    words: &mut Vec<Word>,
    name: &str,
    extent: impl Fn(&[Word]) -> usize,
) -> Result<Option<Place>, Problem> {
    let begins = |word: &Word| {
        word.assignment().is_some_and(|(own, value)| own.is(name) && !value.raw().starts_with('='))
    };
    let Some(first) = words.iter().position(begins) else { return Ok(None) };
    let end = first + extent(&words[first..]);
    let place = span_of(&words.drain(first..end).collect::<Vec<_>>());
    let twice = || given_twice(&format!("{name}=")).with_help("list them all in one");
    words.iter().find(|word| begins(word)).map_or(Ok(place), |second| second.blame(Err(twice())))
}

/// What follows the `=`, or `None` if that is `ask`.
fn list(place: &Place) -> Option<&str> {
    let (_, written) = place.text().split_once('=')?;
    Some(written.trim_matches(['"', '[', ']']))
        .filter(|written| !written.eq_ignore_ascii_case("ask"))
}

fn read_faces(place: Place, ruleset: &Ruleset) -> Result<ManualList<Face>, Problem> {
    let has_symbols = ruleset.dice.symbols().next().is_some();
    let read = |written| {
        let faces = Face::read_all(written)
            .filter(|faces| has_symbols || faces.iter().all(|it| it.symbols().is_empty()));
        faces.ok_or_else(|| {
            let symbols = if has_symbols { ", `dice=hit+luck,blank`" } else { "" };
            let help =
                format!("write `dice=3,4`{symbols} or `dice=ask`, after anything that is added");
            Problem::new("`dice=` takes the faces rolled, or `ask`")
                .with_help(help)
                .at(place.clone())
        })
    };
    Ok(ManualList { items: list(&place).map(read).transpose()?, place })
}

fn read_totals(name: &str, place: &Place) -> Result<Vec<Called>, Problem> {
    let each = |list: &str| list.split(',').map(|item| Called::read(name, whole(item)?)).collect();
    list(place).and_then(each).ok_or_else(|| {
        Problem::new(format!("`{name}=` takes a number for each roll"))
            .with_help(format!("write `{name}=14`; to be asked for each, write `dice=ask`"))
            .at(place.clone())
    })
}

fn read_cards(place: Place, ruleset: &Ruleset) -> Result<ManualList<String>, Problem> {
    let read = |written| -> Result<Vec<String>, Problem> {
        let names = card_names(written, |name| ruleset.cards.find(name).is_ok()).into_iter();
        names.map(|name| Ok(ruleset.cards.find(name)?.name.to_string())).collect()
    };
    let items = list(&place).map(read).transpose().map_err(|problem| problem.at(place.clone()))?;
    Ok(ManualList { items, place })
}
