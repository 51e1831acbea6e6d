//! Keeps each card in one place while scripts run.
//!
//! A script may have a card in two fields as it moves it, so doubles are settled only before hooks hear of them.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use super::reading::Fields;
use crate::chance::CardNeed;
use crate::problem::Problem;
use crate::residual::{Operator, Term};
use crate::ruleset::{Deck, Field, Holding, find_holdings};
use crate::sandbox::{Event, Shuffled};
use crate::world::{FieldId, Owner, Slot, Value};

/// The work of looking in one field.
const LOOK_WORK: u64 = 100;

/// A field, as a place for the cards of one deck.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct CardPlace {
    deck: usize,
    owner: Owner,
    field: FieldId,
}

/// What scripts have done with cards since doubles were last settled.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CardMoves {
    /// The latest last.
    receivers: Vec<CardPlace>,
    /// Those that have been read since they were last changed, and so may be where a card has come from.
    sources: BTreeSet<CardPlace>,
}

/// One deck as a run has it: the cards that have been drawn, and the fields that hold some.
#[derive(Clone, Copy)]
pub(crate) struct DeckState<'a> {
    pub(super) fields: Fields<'a>,
    pub(super) position: usize,
    pub deck: &'a Deck,
}

impl<'a> DeckState<'a> {
    fn field(self) -> &'a Field {
        self.fields.ruleset.deck_field(self.deck)
    }

    fn place(self, owner: &Owner, field: &Field) -> CardPlace {
        CardPlace { deck: self.position, owner: owner.clone(), field: field.id }
    }

    fn is_moving(self, moves: &CardMoves) -> bool {
        moves.receivers.iter().any(|it| it.deck == self.position)
    }

    /// What the world stores of the cards that have been drawn.
    pub fn drawn(self) -> Option<Value> {
        self.fields.scene.stored(&Owner::Game, self.field().id)
    }

    pub fn set_drawn(self, drawn: Option<Value>) {
        self.fields.scene.store(&Owner::Game, self.field(), drawn.map(Into::into));
    }

    fn holdings(self) -> Vec<Holding<'a>> {
        let Fields { ruleset, scene, budget, .. } = self.fields;
        find_holdings(ruleset, self.deck, &scene.world.borrow(), |owner, field| {
            budget.charge(LOOK_WORK);
            scene.stored(owner, field.id)
        })
    }

    fn store(self, Holding { owner, field, value }: &Holding<'_>) {
        self.fields.scene.store(owner, field, Some(value.clone().into()));
    }

    /// How many copies of each card are in fields. One that is being passed on counts once.
    pub fn held(self) -> Vec<u32> {
        self.fields.calls.note_context();
        let (mut holdings, moves) = (self.holdings(), &self.fields.scene.past().card_moves);
        if self.is_moving(moves) && !moves.sources.is_empty() {
            self.drop_doubles(&mut holdings, moves);
        }
        self.deck.held(&holdings)
    }

    /// How many copies of each card can still be drawn.
    pub fn left(self) -> Vec<u32> {
        self.deck.left(self.drawn().as_ref(), &self.held())
    }

    /// Where odds count each card and no field holds any: its slots, and for each how many are out less how many there are.
    fn wants(self) -> Option<(Rc<[Slot]>, Vec<Term>)> {
        let scene = self.fields.scene;
        let slots = scene.card_counts(&Slot::Field(Owner::Game, self.field().id))?;
        self.deck.held(&self.holdings()).iter().all(|held| *held == 0).then_some(())?;
        let want = |(slot, copies): (&Slot, u32)| {
            let out = scene.tracked(slot).and_then(|it| it.term()).unwrap_or(Term::Known(0));
            scene.numbers.shift(out, -i128::from(copies))
        };
        let wants = slots.iter().zip(self.deck.whole()).map(want).collect::<Option<_>>()?;
        Some((slots, wants))
    }

    /// How many cards can still be drawn.
    pub fn size(self) -> Term {
        let numbers = self.fields.numbers();
        let counted =
            |(_, wants): (_, Vec<_>)| numbers.compute(Operator::Minus, 0, numbers.sum(&wants));
        let whole = || Term::Known(self.left().iter().sum::<u32>().into());
        self.wants().and_then(counted).unwrap_or_else(whole)
    }

    /// Draws one card without depending on which others are left, if odds can.
    pub fn draw_counted(self) -> Result<Option<usize>, Problem> {
        let Fields { scene, stage, .. } = self.fields;
        let Some((slots, mut wants)) = self.wants() else { return Ok(None) };
        let (numbers, whole) = (&scene.numbers, self.deck.whole());
        let is_empty = numbers.differ_by(numbers.sum(&wants), 0, 0..=0);
        if is_empty && !(self.deck.reshuffles && whole.iter().any(|copies| *copies > 0)) {
            return Ok(None);
        }
        let Some(fraction) = stage.with_chance(|chance| chance.card_fraction())? else {
            return Ok(None);
        };
        if is_empty {
            self.set_drawn(None);
            wants = whole.iter().map(|copies| Term::Known(-i64::from(*copies))).collect();
        }
        let card = numbers.draw(&wants, fraction);
        let out = numbers.shift(wants[card], i128::from(whole[card]) + 1);
        scene.put(slots[card].clone(), out.map(Into::into));
        Ok(Some(card))
    }

    /// Leaves each holding with only the cards that it keeps, and gives the positions of any that lose some.
    fn drop_doubles(self, holdings: &mut [Holding<'_>], moves: &CardMoves) -> Vec<usize> {
        let (deck, place) = (self.deck, |it: &Holding<'_>| self.place(&it.owner, it.field));
        let turn = |holding: &Holding<'_>| {
            let place = place(holding);
            moves.receivers.iter().position(|it| *it == place)
        };
        holdings.sort_by_cached_key(turn);
        let first_given = holdings.partition_point(|holding| turn(holding).is_none());
        let left = deck.left(self.drawn().as_ref(), &[]);
        let drawn: Vec<u32> = deck.whole().iter().zip(left).map(|(all, left)| all - left).collect();
        let is_source = |holding: &Holding<'_>| moves.sources.contains(&place(holding));
        let mut changed = deck.settle(holdings, first_given, &drawn, is_source);
        changed.extend(deck.settle(holdings, first_given, &deck.whole(), |_| true));
        changed
    }

    /// Notes that a script has read a field. Only where there are copies is there any doubt where a card is from.
    pub(super) fn after_reading(self, owner: &Owner, field: &Field, value: &Value) {
        let (deck, Fields { calls, scene, .. }) = (self.deck, self.fields);
        let has_copies = deck.cards_in(value).any(|card| deck.cards[card].1 > 1);
        if has_copies && field.form.holds_cards_of(deck) && !calls.is_in_formula() {
            calls.note_context();
            scene.past().card_moves.sources.insert(self.place(owner, field));
        }
    }

    fn count_as_drawn(self, held: &[u32]) {
        if let Some(drawn) = self.deck.counting_as_drawn(self.drawn().as_ref(), held) {
            self.set_drawn(Some(drawn));
        }
    }

    /// Readies it for a field that holds cards to go from one of these values to the other.
    pub(super) fn before_writing(
        self,
        owner: &Owner,
        field: &Field,
        values: &[Option<Value>; 2],
    ) -> Result<(), Problem> {
        let Fields { scene, stage, .. } = self.fields;
        if !field.form.holds_cards_of(self.deck) {
            return Ok(());
        }
        let [old, new] = values.each_ref().map(|value| self.deck.count_in(value));
        let gains = new.iter().zip(&old).any(|(new, old)| new > old);
        if gains && let Some(drawn) = self.drawn() {
            // Whether a new card is a discard depends on whether that very card is out.
            let sort = |card: usize| if new[card] > old[card] { card + 1 } else { 0 };
            let sorts: Vec<usize> = (0..new.len()).map(sort).collect();
            let is_open = Deck::is_open(Some(&drawn));
            let need = if is_open { CardNeed::Dealt } else { CardNeed::Sorted(&sorts) };
            stage.need_cards(self.position, need)?;
        }
        if field.is_unseen && new.iter().zip(&old).any(|(new, old)| new < old) {
            let slot = Slot::Field(owner.clone(), field.id);
            scene.traced(|trace| _ = trace.unseen_discards.entry(self.field().id).or_insert(slot));
        }
        if new == old {
            return Ok(());
        } else if !self.is_moving(&scene.past().card_moves) {
            self.count_as_drawn(&self.held());
        }
        let place = self.place(owner, field);
        let CardMoves { receivers, sources } = &mut scene.past().card_moves;
        sources.remove(&place);
        if gains {
            receivers.retain(|other| *other != place);
            receivers.push(place);
        }
        Ok(())
    }

    pub(super) fn settle(self, moves: &CardMoves) -> Result<(), Problem> {
        if !self.is_moving(moves) {
            return Ok(());
        }
        let mut holdings = self.holdings();
        let is_given = |it: &&Holding<'_>| {
            moves.receivers.iter().any(|to| to.owner == it.owner && to.field == it.field.id)
        };
        for own in holdings.iter().filter(is_given) {
            self.deck.check_copies(std::slice::from_ref(own))?;
        }
        self.drop_doubles(&mut holdings, moves)
            .into_iter()
            .for_each(|at| self.store(&holdings[at]));
        self.count_as_drawn(&self.deck.held(&holdings));
        Ok(())
    }

    /// Puts back the cards that no field holds, and with `takes_held` the rest too.
    pub fn shuffle(self, takes_held: bool) -> Result<(), Problem> {
        let (deck, Fields { calls, stage, .. }) = (self.deck, self.fields);
        calls.forbid_in_formula("shuffle a deck")?;
        let mut holders = BTreeSet::new();
        for mut holding in if takes_held { self.holdings() } else { Vec::new() } {
            holding.give_up(deck, |_| true);
            self.store(&holding);
            holders.insert(holding.owner);
        }
        let holders = holders.into_iter().collect();
        let what = if takes_held { Shuffled::Everything { holders } } else { Shuffled::Discards };
        stage.count_line(&deck.name)?;
        stage.show(|| Event::Shuffled(Arc::clone(&deck.name), what));
        self.set_drawn(deck.counting_as_drawn(None, &self.held()));
        Ok(())
    }
}
