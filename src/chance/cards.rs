//! Real cards: dealt at random, named in advance, or asked for.

use std::rc::Rc;

use super::asking::{Asked, Asker};
use super::seam::{ChanceError, Purpose};
use crate::dice::Stream;
use crate::problem::{Cause, Problem};

/// What is left of a deck. Its cards are known by their positions in the deck's own order.
pub(crate) struct Pile<'a> {
    /// The deck's position in its ruleset, and its name.
    pub deck: usize,
    pub name: &'a str,
    /// How many copies of each card it has.
    pub left: &'a [u32],
    /// Finds the card that a player names.
    pub find: &'a dyn Fn(&str) -> Result<usize, Problem>,
    pub exposure: Exposure,
}

/// How much the result of a deal depends on which cards were drawn before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exposure {
    /// One card is drawn.
    Card,
    /// A hand is put in order, and none was drawn before it.
    FirstHand,
    LaterHand,
    /// Particular cards have been left out.
    Names,
    /// Odds have left it open which cards are out.
    AfterOpenHand,
}

/// What must be known of the cards that are out of a deck, where odds may have kept less.
#[derive(Clone, Copy)]
pub(crate) enum CardNeed<'a> {
    /// That no hand has been left open.
    Dealt,
    /// How many of them are of each sort, given a sort for each card of the deck.
    Sorted(&'a [usize]),
}

/// Where a roller gets its cards.
pub(crate) enum CardSupply {
    Seeded,
    /// The names that are still to come, last first.
    Given(Vec<String>),
    Asked(Rc<dyn Asker>),
}

/// A pile that cards are being taken from.
struct Dealing<'a> {
    pile: &'a Pile<'a>,
    left: Vec<u32>,
    hand: Vec<usize>,
}

impl<'a> Dealing<'a> {
    fn new(pile: &'a Pile<'a>) -> Self {
        Self { pile, left: pile.left.to_vec(), hand: Vec::new() }
    }

    fn take(&mut self, card: usize) {
        self.left[card] -= 1;
        self.hand.push(card);
    }

    fn take_named(&mut self, typed: &str) -> Result<(), Problem> {
        let card = (self.pile.find)(typed)
            .map_err(|problem| Problem { cause: Cause::Cards, ..problem })?;
        if self.left[card] == 0 {
            let message =
                format!("there is no `{typed:.64}` left in the deck `{}`", self.pile.name);
            let help = format!("`show game.{}` lists what has been drawn", self.pile.name);
            return Err(Problem::caused(Cause::Cards, message).with_help(help));
        }
        self.take(card);
        Ok(())
    }

    /// Saved games rely on a stream always giving the same cards.
    fn fill(mut self, count: usize, stream: &mut Stream) -> Vec<usize> {
        while self.hand.len() < count {
            let mut place = stream.below(self.left.iter().sum());
            let mut card = 0;
            while place >= self.left[card] {
                place -= self.left[card];
                card += 1;
            }
            self.take(card);
        }
        self.hand.sort_unstable();
        self.hand
    }
}

/// So many cards at random, in the deck's order. The pile has enough.
pub(crate) fn deal_from(pile: &Pile<'_>, count: usize, stream: &mut Stream) -> Vec<usize> {
    Dealing::new(pile).fill(count, stream)
}

/// The names in a list that a player has typed. A name may have spaces in it, so those part only
/// words that are each a card.
pub(crate) fn card_names(typed: &str, is_card: impl Fn(&str) -> bool) -> Vec<&str> {
    let names =
        typed.split(',').map(|name| name.trim().trim_matches('"')).filter(|name| !name.is_empty());
    let parted = |name| match !is_card(name) && str::split_whitespace(name).all(&is_card) {
        true => str::split_whitespace(name).collect(),
        false => vec![name],
    };
    names.flat_map(parted).collect()
}

impl CardSupply {
    pub fn given(names: &[String]) -> Self {
        Self::Given(names.iter().rev().cloned().collect())
    }

    pub(super) fn deal(
        &mut self,
        pile: &Pile<'_>,
        count: usize,
        purpose: Purpose<'_>,
        stream: &mut Stream,
    ) -> Result<Vec<usize>, ChanceError> {
        let mut dealing = Dealing::new(pile);
        match self {
            Self::Seeded => {}
            Self::Given(names) => {
                for _ in 0..count {
                    let name = names.pop().ok_or_else(|| too_few_cards(pile))?;
                    dealing.take_named(&name).map_err(ChanceError::of)?;
                }
            }
            Self::Asked(asker) => dealing = ask_for_cards(dealing, count, purpose, &**asker)?,
        }
        Ok(dealing.fill(count, stream))
    }

    /// Checks that no given card is left over.
    pub(super) fn finish(&self) -> Result<(), Problem> {
        match self {
            Self::Given(names) if let Some(spare) = names.last() => Err(Problem::caused(
                Cause::Cards,
                format!("too many cards: `{spare:.64}` was never drawn"),
            )
            .with_help("name only the cards that this line draws")),
            _ => Ok(()),
        }
    }
}

fn too_few_cards(pile: &Pile<'_>) -> ChanceError {
    let message = format!("too few cards: one is still to draw from `{}`", pile.name);
    let help = "name every card in order, with commas between them";
    ChanceError::of(Problem::caused(Cause::Cards, message).with_help(help))
}

/// Asks until there are enough cards, or an empty answer leaves the rest to chance.
fn ask_for_cards<'a>(
    mut dealing: Dealing<'a>,
    count: usize,
    purpose: Purpose<'_>,
    asker: &dyn Asker,
) -> Result<Dealing<'a>, ChanceError> {
    let (pile, mut complaint) = (dealing.pile, None::<String>);
    while dealing.hand.len() < count {
        let wanted = count - dealing.hand.len();
        let question = format!(
            "{purpose}: {wanted} card{} from {}",
            if wanted == 1 { "" } else { "s" },
            pile.name
        );
        let answer = asker.ask(Asked::Faces, &question.into(), complaint.take().as_deref())?;
        let names = card_names(&answer, |name| (pile.find)(name).is_ok());
        let mut tried = Dealing { pile, left: dealing.left.clone(), hand: dealing.hand.clone() };
        match names.iter().try_for_each(|name| tried.take_named(name)) {
            _ if names.is_empty() => break,
            _ if names.len() > wanted => {
                complaint =
                    Some(format!("too many cards: {} named, but {wanted} drawn", names.len()))
            }
            Err(problem) if problem.missing.is_some() => {
                complaint = Some(format!("{problem}; {}", problem.help().unwrap_or_default()));
            }
            Err(problem) => complaint = Some(problem.message),
            Ok(()) => dealing = tried,
        }
    }
    Ok(dealing)
}
