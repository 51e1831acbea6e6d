//! Cards whose names the odds have not told apart.
//!
//! An abstract card answers for its traits, and an abstract hand can be counted. Any other use of one is a
//! fault, which starts the odds again with more of the deck told apart.

use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::library::Library;
use crate::problem::Problem;
use crate::ruleset::{Card, CardQuery};
use crate::sandbox::{deal, deal_open, is_sought, sought};
use crate::script::Primitive;
use crate::vm::{Datum, Fault, VmResult};

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum AbstractCard {
    /// By the positions of its deck, and of the card that stands for it.
    Card { deck: usize, card: usize },
    /// A list of cards that may not be in its true order.
    Hand { deck: usize, cards: Datum },
}

impl From<AbstractCard> for Datum {
    fn from(card: AbstractCard) -> Self {
        Self::AbstractCard(Rc::new(card))
    }
}

/// What has been asked of each deck's cards, and found to be told apart.
#[derive(Default)]
pub(crate) struct Refinements {
    pub traits: FxHashSet<(usize, String)>,
    counts: FxHashSet<(usize, CardQuery)>,
}

impl Library<'_> {
    /// The value of a call that gives or takes abstract cards, if this is one.
    pub fn call_on_cards(
        &mut self,
        primitive: Option<Primitive>,
        name: &str,
        values: &[Datum],
    ) -> VmResult<Option<Datum>> {
        use Datum::{Int, Text};
        let is_abstract = |value: &Datum| matches!(value, Datum::AbstractCard(_));
        Ok(Some(match (primitive, values) {
            (Some(Primitive::Draw), [Text(deck)]) => {
                self.deal_cards(deck, 1)?.parts().next().cloned().ok_or(Fault::Mistake)?
            }
            (Some(Primitive::Deal), [Text(deck), Int(count)]) => self.deal_cards(deck, *count)?,
            (_, [Datum::AbstractCard(hand), rest @ ..])
                if let AbstractCard::Hand { cards, .. } = &**hand =>
            {
                match primitive {
                    None if name == "len" && rest.is_empty() => Int(cards.parts().count() as i64),
                    Some(Primitive::Count) => return self.count_cards(cards, rest),
                    _ => return Ok(None),
                }
            }
            (Some(Primitive::Count), [cards @ Datum::List(_), rest @ ..])
                if cards.parts().any(is_abstract) =>
            {
                return self.count_cards(cards, rest);
            }
            _ => return Ok(None),
        }))
    }

    fn deal_cards(&mut self, name: &str, count: i64) -> VmResult<Datum> {
        let deck = self.run.ruleset().deck(name)?;
        if let Some(hand) = deal_open(self.run, deck, count)? {
            self.commit();
            return Datum::of_dynamic(hand);
        }
        let cards = deal(self.run, deck, count)?;
        self.commit();
        let own = &self.run.ruleset().decks[deck];
        let (stand_ins, is_in_order) =
            self.symbolic.borrow_mut().stand_ins(deck, own.cards.len(), &cards);
        let cards = cards.iter().zip(stand_ins).map(|(card, stand_in)| match stand_in {
            Some(card) => AbstractCard::Card { deck, card }.into(),
            None => Datum::Text((&*own.card(*card).name).into()),
        });
        let cards = Datum::list(cards)?;
        Ok(if is_in_order { cards } else { AbstractCard::Hand { deck, cards }.into() })
    }

    fn count_cards(&mut self, cards: &Datum, arguments: &[Datum]) -> VmResult<Option<Datum>> {
        let (run, all) = (self.run, &self.run.ruleset().cards);
        let sought = match arguments {
            [wanted] => sought(run, None, &wanted.to_dynamic(run)?)?,
            [Datum::Text(among), wanted] => sought(run, Some(among), &wanted.to_dynamic(run)?)?,
            _ => return Ok(None),
        };
        let (mut count, mut last) = (0, None);
        for item in cards.parts() {
            count += i64::from(match item {
                Datum::AbstractCard(value) if let AbstractCard::Card { deck, card } = **value => {
                    if last.replace(deck) != Some(deck)
                        && !self.refinements.counts.contains(&(deck, sought.clone()))
                    {
                        all.check(&sought)?;
                        self.tell_apart(deck, |card| all.matches(card, &sought).ok())?;
                        self.refinements.counts.insert((deck, sought.clone()));
                    }
                    run.charge(30);
                    all.matches(self.run.ruleset().decks[deck].card(card), &sought)?
                }
                other => is_sought(run, &other.to_value(run)?, &sought)?,
            });
        }
        Ok(Some(Datum::Int(count)))
    }

    fn tell_apart<T: Hash + Eq>(&self, deck: usize, look: impl Fn(&Card) -> T) -> VmResult {
        let looks: Vec<T> =
            self.run.ruleset().decks[deck].cards.iter().map(|(card, _)| look(card)).collect();
        self.run.charge(100 * looks.len() as u64);
        Ok(self.symbolic.borrow_mut().require_apart(deck, looks).map_err(Problem::from)?)
    }

    pub fn card_property(&mut self, value: Rc<AbstractCard>, name: &str) -> VmResult<Datum> {
        let all = &self.run.ruleset().cards;
        match *value {
            AbstractCard::Card { .. } if name == "name" => Ok(Datum::AbstractCard(value)),
            AbstractCard::Card { deck, card } if all.traits.names().any(|known| known == name) => {
                if !self.refinements.traits.contains(&(deck, name.to_owned())) {
                    self.tell_apart(deck, |card| all.trait_of(card, name).clone())?;
                    self.refinements.traits.insert((deck, name.to_owned()));
                }
                self.run.charge(100);
                Datum::of_value(all.trait_of(self.run.ruleset().decks[deck].card(card), name))
            }
            AbstractCard::Hand { .. } if name == "cards" => Ok(Datum::AbstractCard(value)),
            AbstractCard::Hand { ref cards, .. } if name == "len" => {
                Ok(Datum::Int(cards.parts().count() as i64))
            }
            _ => Err(Fault::AbstractCard(value)),
        }
    }

    /// Ends the run, to start again with this card or hand made concrete.
    pub fn concretise(&self, value: &AbstractCard) -> Problem {
        let mut symbolic = self.symbolic.borrow_mut();
        Problem::from(symbolic.refine(|abstraction| match *value {
            AbstractCard::Card { deck, .. } => _ = abstraction.name_cards(Some(deck)),
            AbstractCard::Hand { deck, .. } => abstraction.order_hands(deck),
        }))
    }
}
