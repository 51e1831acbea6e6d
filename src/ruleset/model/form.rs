//! What a field's values must be, beyond their kind.

use std::sync::Arc;

use super::{Cards, Deck, ItemKind};
use crate::dice::{DiceError, Expression, NamedDice};
use crate::problem::Problem;
use crate::world::Value;

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Plain,
    /// Text that is notation.
    Dice(Arc<NamedDice>),
    /// A card's name or no text, or else a list of names. With the deck that they come from, if only one.
    Cards(Arc<Cards>, Option<Arc<Deck>>),
    /// The cards that are out. It reads as how many are left.
    Deck(Arc<Deck>),
    /// Copies of items. It reads as their names.
    Items(Arc<ItemKind>),
    /// What a line calls one copy of an item, or no text.
    Item(Arc<ItemKind>),
}

impl Form {
    /// Whether any of a deck's cards that it holds are that deck's own.
    pub fn holds_cards_of(&self, deck: &Deck) -> bool {
        matches!(self, Self::Cards(_, own) if own.as_ref().is_none_or(|own| own.name == deck.name))
    }

    /// Checks a value, and spells each card as it was declared. One of another kind is left alone.
    pub fn admit(&self, value: Value) -> Result<Value, Problem> {
        match (self, value) {
            (Self::Dice(named), value) => as_dice(value, named),
            (Self::Cards(cards, deck), value) => {
                let card = |name: &str| {
                    let in_deck =
                        |deck: &Arc<Deck>| Ok(Arc::clone(&deck.card(deck.find(name)?).name));
                    let any = || Ok::<_, Problem>(Arc::clone(&cards.find(name)?.name));
                    deck.as_ref().map_or_else(any, in_deck).map(Value::Text)
                };
                match value {
                    Value::Text(name) if !name.is_empty() => card(&name),
                    Value::List(items) => {
                        let items = items.iter().map(|item| match item {
                            Value::Nothing => Err(Problem::new("`()` is not a card").with_help(
                                "`pop` gives it for an empty hand, so look at `.len()` first",
                            )),
                            item => card(&item.to_string()),
                        });
                        items.collect::<Result<_, _>>().map(Value::List)
                    }
                    other => Ok(other),
                }
            }
            (Self::Deck(deck), value) => deck.check(&value).map(|()| value),
            (Self::Item(_), Value::Nothing) => Ok(Value::text("")),
            (Self::Item(kind), Value::Text(name)) if !name.is_empty() => {
                let (position, ordinal) = kind.find_copy(&name)?;
                Ok(Value::text(&kind.copy_name(&kind.items[position], ordinal)))
            }
            (_, value) => Ok(value),
        }
    }
}

/// Notation as text, from text or a plain number.
pub(super) fn as_dice(value: Value, named: &NamedDice) -> Result<Value, Problem> {
    let text = match value {
        Value::Number(number) => number.to_string().into(),
        Value::Text(text) => text,
        other => return Ok(other),
    };
    let dice = Expression::parse_with(&text, named).map_err(|error| bad_dice(&text, error))?;
    Ok(Value::text(dice.text()))
}

pub(crate) fn bad_dice(text: &str, error: DiceError) -> Problem {
    let mut problem = Problem::from(error);
    if text.contains("${") {
        problem = problem.with_help("`${...}` works only between backticks, and not in \"quotes\"");
    }
    Problem { message: format!("cannot roll \"{text:.60}\": {}", problem.message), ..problem }
}

/// Fails unless each die has a number to add to a total.
pub(crate) fn totalled(dice: &Expression) -> Result<(), Problem> {
    match dice.numberless_die() {
        Some(die) => Err(Problem::new(format!("a {die} has no numbers, and so gives no total"))
            .with_help(format!("throw it with `pool(\"{dice:.60}\")`, and `.count` its symbols"))),
        None => Ok(()),
    }
}
