//! Cards and hands. A card is its name, as text, and a hand is a list of them.

use std::sync::Arc;

use rhai::{Array, Dynamic};

use super::decks::{deal, deal_open};
use super::pools::numbers;
use super::rolling::question;
use crate::chance::{CardNeed, PoolQuestion};
use crate::dice::{Measure, Pick};
use crate::problem::Problem;
use crate::ruleset::{CardMatcher, CardQuery};
use crate::sandbox::{OpenHand, Run, describe, to_value};
use crate::spelling::fold;
use crate::world::Value;

const MOST_SOUGHT: usize = 100;

pub(super) fn deal_hand(run: Run<'_>, name: &str, count: i64) -> Result<Dynamic, Problem> {
    let open = deal_open(run, run.ruleset().deck(name)?, count)?;
    open.map_or_else(|| deal_names(run, name, count).map(Dynamic::from_array), Ok)
}

pub(super) fn deal_names(run: Run<'_>, name: &str, count: i64) -> Result<Array, Problem> {
    let position = run.ruleset().deck(name)?;
    let deck = &run.ruleset().decks[position];
    Ok(deal(run, position, count)?
        .into_iter()
        .map(|card| (&*deck.card(card).name).into())
        .collect())
}

pub(super) fn count_in(
    run: Run<'_>,
    items: &Array,
    among: Option<&str>,
    wanted: &Dynamic,
) -> Result<i64, Problem> {
    let sought = sought(run, among, wanted)?;
    items.iter().map(|item| is_sought(run, &to_value(item)?, &sought).map(i64::from)).sum()
}

impl OpenHand {
    pub fn count(
        &self,
        run: Run<'_>,
        among: Option<&str>,
        wanted: &Dynamic,
    ) -> Result<i64, Problem> {
        let (ruleset, key) = (run.ruleset(), (self.deck, sought(run, among, wanted)?));
        let chosen = run.host.notation.chosen_cards(&key, || {
            let cards = &ruleset.decks[self.deck].cards;
            run.charge(100 * cards.len() as u64);
            ruleset.cards.check(&key.1)?;
            cards.iter().map(|(card, _)| ruleset.cards.matches(card, &key.1)).collect()
        })?;
        if self.follows_draws {
            run.charge(30 * chosen.len() as u64);
            let sorts: Vec<usize> = chosen.iter().copied().map(usize::from).collect();
            run.host.stage.need_cards(self.deck, CardNeed::Sorted(&sorts))?;
        }
        let asked = PoolQuestion::Measure(Measure::Count(Pick::Among(chosen)));
        Ok(question(run, |chance| chance.ask_pool(self.open, &asked))?.number())
    }
}

/// What `.count` on a list looks for, perhaps `among` the values of one trait.
pub(crate) fn sought(
    run: Run<'_>,
    among: Option<&str>,
    wanted: &Dynamic,
) -> Result<CardQuery, Problem> {
    let traits = &run.ruleset().cards.traits;
    let spelt = |name| {
        let declared = traits.position(name).and_then(|at| traits.entries().nth(at));
        declared
            .map(|(name, _)| Arc::clone(name))
            .ok_or_else(|| traits.unknown(format!("no card has a trait `{name:.60}`"), name))
    };
    let likeness = |wanted: &Dynamic| {
        let word =
            || wanted.as_immutable_string_ref().ok().map(|word| CardMatcher::Word(fold(&word)));
        let found = numbers(wanted)
            .map(CardMatcher::Numbers)
            .or_else(word)
            .or(wanted.as_bool().ok().map(CardMatcher::Switch));
        found.ok_or_else(|| {
            Problem::new(format!("expected what to count, but got {}", describe(wanted))).with_help(
                "give a name, a number, a range such as `11..=13`, or a list of up to 100 of those",
            )
        })
    };
    let any_of = match wanted.as_array_ref() {
        Ok(items) if items.len() <= MOST_SOUGHT => {
            items.iter().map(likeness).collect::<Result<_, _>>()?
        }
        _ => vec![likeness(wanted)?],
    };
    Ok(CardQuery { among: among.map(spelt).transpose()?, any_of })
}

/// Text that names a card is taken for that card.
pub(crate) fn is_sought(run: Run<'_>, item: &Value, sought: &CardQuery) -> Result<bool, Problem> {
    let cards = &run.ruleset().cards;
    run.charge(100 * sought.any_of.len() as u64);
    match item {
        Value::Text(name)
            if let Some(card) = cards.all.get(name).filter(|card| card.name == *name) =>
        {
            cards.check(sought).and_then(|()| cards.matches(card, sought))
        }
        _ if sought.among.is_some() => {
            Err(Problem::new(format!("only a card has traits, and this is {}", item.describe())))
        }
        _ => Ok(sought.is(item)),
    }
}
