//! Cards whose names the odds have not told apart.
//!
//! An abstract card answers for its traits, and an abstract hand can be counted. Any other use of one is a
//! fault, which starts the odds again with more of the deck told apart.

use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::problem::Problem;
use crate::ruleset::{Card, Deck, Sought};
use crate::sandbox::{deal, deal_open, is_sought, sought};
use crate::script::Primitive;
use crate::vm::code::{Demand, Op, Shortcut};
use crate::vm::execute::{Activation, Vm, Window};
use crate::vm::fault::{Fault, VmResult};
use crate::vm::value::{Datum, NOTHING};

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum AbstractCard {
    /// By the positions of its deck, and of the card that stands for it.
    Card { deck: usize, card: usize },
    /// A list of cards that may not be in its true order.
    Hand { deck: usize, cards: Datum },
}

/// What has been asked of each deck's cards, and found to be told apart.
#[derive(Default)]
pub(crate) struct Refinements {
    pub traits: FxHashSet<(usize, String)>,
    counts: FxHashSet<(usize, Sought)>,
}

impl Vm<'_> {
    fn deck(&self, position: usize) -> &Deck {
        &self.run.ruleset().decks[position]
    }

    /// The value of a call that gives or takes abstract cards, if this is one.
    pub fn with_cards(
        &mut self,
        primitive: Option<Primitive>,
        name: &str,
        values: &[Datum],
    ) -> VmResult<Option<Datum>> {
        use Datum::{Int, Text};
        let is_abstract = |value: &Datum| matches!(value, Datum::AbstractCard(_));
        Ok(Some(match (primitive, values) {
            (Some(Primitive::Draw), [Text(deck)]) => {
                self.deal(deck, 1)?.parts().next().cloned().ok_or(Fault::Mistake)?
            }
            (Some(Primitive::Deal), [Text(deck), Int(count)]) => self.deal(deck, *count)?,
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

    fn deal(&mut self, name: &str, count: i64) -> VmResult<Datum> {
        let deck = self.run.ruleset().deck(name)?;
        if let Some(hand) = deal_open(self.run, deck, count)? {
            self.commit();
            return Datum::of_dynamic(hand);
        }
        let cards = deal(self.run, deck, count)?;
        self.commit();
        let (stand_ins, is_in_order) =
            self.symbolic.borrow_mut().stand_ins(deck, self.deck(deck).cards.len(), &cards);
        let cards =
            Datum::list(cards.iter().zip(stand_ins).map(|(card, stand_in)| match stand_in {
                Some(card) => Datum::AbstractCard(Rc::new(AbstractCard::Card { deck, card })),
                None => Datum::Text((&*self.deck(deck).card(*card).name).into()),
            }))?;
        Ok(if is_in_order {
            cards
        } else {
            Datum::AbstractCard(Rc::new(AbstractCard::Hand { deck, cards }))
        })
    }

    fn count_cards(&mut self, cards: &Datum, arguments: &[Datum]) -> VmResult<Option<Datum>> {
        let (run, all) = (self.run, &self.run.ruleset().cards);
        let sought = match arguments {
            [wanted] => sought(run, None, &wanted.to_dynamic()?)?,
            [Datum::Text(among), wanted] => sought(run, Some(among), &wanted.to_dynamic()?)?,
            _ => return Ok(None),
        };
        let (mut count, mut told) = (0, None);
        for item in cards.parts() {
            count += i64::from(match item {
                Datum::AbstractCard(hidden) if let AbstractCard::Card { deck, card } = **hidden => {
                    if told.replace(deck) != Some(deck)
                        && !self.told.counts.contains(&(deck, sought.clone()))
                    {
                        all.check(&sought)?;
                        self.tell_apart(deck, |card| all.matches(card, &sought).ok())?;
                        self.told.counts.insert((deck, sought.clone()));
                    }
                    run.charge(30);
                    all.matches(self.deck(deck).card(card), &sought)?
                }
                other => is_sought(run, &other.to_value()?, &sought)?,
            });
        }
        Ok(Some(Datum::Int(count)))
    }

    fn tell_apart<T: Hash + Eq>(&self, deck: usize, look: impl Fn(&Card) -> T) -> VmResult {
        let looks: Vec<T> = self.deck(deck).cards.iter().map(|(card, _)| look(card)).collect();
        self.run.charge(100 * looks.len() as u64);
        Ok(self.symbolic.borrow_mut().require_apart(deck, looks).map_err(Problem::from)?)
    }

    pub fn card_property(&mut self, hidden: Rc<AbstractCard>, name: &str) -> VmResult<Datum> {
        let all = &self.run.ruleset().cards;
        match *hidden {
            AbstractCard::Card { .. } if name == "name" => Ok(Datum::AbstractCard(hidden)),
            AbstractCard::Card { deck, card } if all.traits.names().any(|known| known == name) => {
                if !self.told.traits.contains(&(deck, name.to_owned())) {
                    self.tell_apart(deck, |card| all.trait_of(card, name).clone())?;
                    self.told.traits.insert((deck, name.to_owned()));
                }
                self.run.charge(100);
                Datum::of_value(all.trait_of(self.deck(deck).card(card), name))
            }
            AbstractCard::Hand { .. } if name == "cards" => Ok(Datum::AbstractCard(hidden)),
            AbstractCard::Hand { ref cards, .. } if name == "len" => {
                Ok(Datum::Int(cards.parts().count() as i64))
            }
            _ => Err(Fault::AbstractCard(hidden)),
        }
    }

    /// Passes over the next operation if all that it does with an abstract value is to narrate it, to nobody.
    pub fn skip_narration(&mut self) -> bool {
        let Some(&Activation { routine: id, address, base, .. }) = self.activations.last() else {
            return false;
        };
        let routine = self.program.routine(self.run, id);
        let window = Window { base: base as usize, constants: &routine.constants };
        let is_card = |machine: &Self, part| match machine.peek(window, part) {
            list @ Datum::List(_) => {
                list.parts().all(|it| matches!(it, Datum::AbstractCard(_) | Datum::Text(_)))
            }
            other => matches!(other, Datum::AbstractCard(_)),
        };
        match &routine.ops[address as usize] {
            Op::Append { text, part } if is_card(self, *part) => {
                if self.program.demands(self.run, id, Demand::Whole).at(address + 1, *text)
                    != Demand::Narrated
                {
                    return false;
                }
            }
            Op::Call(site)
                if site.shortcut == Some(Shortcut::Say)
                    && site.arguments.first().is_some_and(|it| is_card(self, *it)) =>
            {
                self.set(window, site.to, NOTHING);
            }
            _ => return false,
        }
        if let Some(call) = self.activations.last_mut() {
            call.address += 1;
        }
        true
    }

    /// Ends the run, to start again with this card or hand made concrete.
    pub fn lift(&self, hidden: &AbstractCard) -> Problem {
        let mut symbolic = self.symbolic.borrow_mut();
        Problem::from(symbolic.want(|detail| match *hidden {
            AbstractCard::Card { deck, .. } => _ = detail.name_cards(Some(deck)),
            AbstractCard::Hand { deck, .. } => detail.order_hands(deck),
        }))
    }
}
