//! Cards and hands. A card is its name, as text, and a hand is a list of them.

use std::rc::Rc;
use std::sync::Arc;

use rhai::{Array, Dynamic, Engine, ImmutableString};

use super::pools::numbers;
use super::rolling::question;
use crate::chance::{CardNeed, PoolQuestion};
use crate::dice::{Measure, Pick};
use crate::problem::Problem;
use crate::ruleset::{Deck, Likeness, Sought};
use crate::sandbox::binding::{OpenHand, describe, native, to_dynamic, to_value};
use crate::sandbox::event::Shuffled;
use crate::sandbox::host::Host;
use crate::sandbox::run::Run;
use crate::spelling::fold;
use crate::world::Value;

const MOST_SOUGHT: usize = 100;

pub(super) fn register(engine: &mut Engine, host: &Rc<Host>) {
    native!(engine, host, "draw", |run, deck: &str| Ok(deal(run, deck, 1)?.remove(0)));
    native!(engine, host, "deal", |run, deck: &str, count: i64| {
        run.open_hand(run.ruleset().deck(deck)?, count)?
            .map_or_else(|| deal(run, deck, count).map(Dynamic::from_array), Ok)
    });
    native!(engine, host, "shuffle", |run, deck: &str| run.fields().shuffle(named(run, deck)?));
    native!(engine, host, "shuffle_discards", |run, deck: &str| {
        run.fields().reshuffle(named(run, deck)?, Shuffled::Discards)
    });
    native!(engine, host, "count", |run, items: Array, wanted: Dynamic| count(
        run,
        &items,
        &run.sought(None, &wanted)?
    ));
    native!(engine, host, "count", |run, items: Array, among: &str, wanted: Dynamic| {
        count(run, &items, &run.sought(Some(among), &wanted)?)
    });
    if host.ruleset.decks.is_empty() {
        return;
    }
    native!(engine, host, "count", |run, hand: OpenHand, wanted: Dynamic| hand
        .count(run, None, &wanted));
    native!(engine, host, "count", |run, hand: OpenHand, among: &str, wanted: Dynamic| hand.count(
        run,
        Some(among),
        &wanted
    ));
    engine.register_get("cards", |hand: &mut OpenHand| hand.clone());
    for name in ["len", "get$len"] {
        engine.register_fn(name, |hand: &mut OpenHand| hand.size);
    }
    engine.register_get("cards", |hand: &mut Array| hand.clone());
    native!(engine, host, "get$name", |run, card: ImmutableString| Ok(run
        .ruleset()
        .cards
        .find(&card)?
        .name
        .to_string()));
    for (name, _) in host.ruleset.cards.traits.entries() {
        let own = Arc::clone(name);
        native!(engine, host, format!("get${name}"), |run, card: ImmutableString| {
            let cards = &run.ruleset().cards;
            Ok(to_dynamic(cards.trait_of(cards.find(&card)?, &own)))
        });
    }
}

fn named<'a>(run: Run<'a>, name: &str) -> Result<&'a Deck, Problem> {
    Ok(&run.ruleset().decks[run.ruleset().deck(name)?])
}

fn deal(run: Run<'_>, name: &str, count: i64) -> Result<Array, Problem> {
    let position = run.ruleset().deck(name)?;
    let deck = &run.ruleset().decks[position];
    Ok(run.deal(position, count)?.into_iter().map(|card| (&*deck.card(card).name).into()).collect())
}

fn count(run: Run<'_>, items: &Array, sought: &Sought) -> Result<i64, Problem> {
    items.iter().map(|item| run.is_sought(&to_value(item)?, sought).map(i64::from)).sum()
}

impl OpenHand {
    pub fn count(
        &self,
        run: Run<'_>,
        among: Option<&str>,
        wanted: &Dynamic,
    ) -> Result<i64, Problem> {
        let (ruleset, key) = (run.ruleset(), (self.deck, run.sought(among, wanted)?));
        let chosen = run.host.notation.chosen_cards(&key, || {
            run.charge(100 * ruleset.decks[self.deck].cards.len() as u64);
            ruleset.cards.check(&key.1)?;
            ruleset.decks[self.deck]
                .cards
                .iter()
                .map(|(card, _)| ruleset.cards.matches(card, &key.1))
                .collect()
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

impl Run<'_> {
    /// The hand, if odds can leave it open.
    pub fn open_hand(self, deck: usize, count: i64) -> Result<Option<Dynamic>, Problem> {
        Ok(self.deal_open(deck, count)?.map(Dynamic::from))
    }

    /// What `.count` on a list looks for, perhaps `among` the values of one trait.
    pub fn sought(self, among: Option<&str>, wanted: &Dynamic) -> Result<Sought, Problem> {
        let traits = &self.ruleset().cards.traits;
        let spelt = |name| {
            let declared = traits.position(name).and_then(|at| traits.entries().nth(at));
            declared
                .map(|(name, _)| Arc::clone(name))
                .ok_or_else(|| traits.unknown(format!("no card has a trait `{name:.60}`"), name))
        };
        let likeness = |wanted: &Dynamic| {
            let word =
                || wanted.as_immutable_string_ref().ok().map(|word| Likeness::Word(fold(&word)));
            let found = numbers(wanted)
                .map(Likeness::Numbers)
                .or_else(word)
                .or(wanted.as_bool().ok().map(Likeness::Switch));
            found.ok_or_else(|| {
                Problem::new(format!("expected what to count, but got {}", describe(wanted)))
                    .with_help("give a name, a number, a range such as `11..=13`, or a list of up to 100 of those")
            })
        };
        let any_of = match wanted.as_array_ref() {
            Ok(items) if items.len() <= MOST_SOUGHT => {
                items.iter().map(likeness).collect::<Result<_, _>>()?
            }
            _ => vec![likeness(wanted)?],
        };
        Ok(Sought { among: among.map(spelt).transpose()?, any_of })
    }

    /// Text that names a card is taken for that card.
    pub fn is_sought(self, item: &Value, sought: &Sought) -> Result<bool, Problem> {
        let cards = &self.ruleset().cards;
        self.charge(100 * sought.any_of.len() as u64);
        match item {
            Value::Text(name)
                if let Some(card) = cards.all.get(name).filter(|card| card.name == *name) =>
            {
                cards.check(sought).and_then(|()| cards.matches(card, sought))
            }
            _ if sought.among.is_some() => Err(Problem::new(format!(
                "only a card has traits, and this is {}",
                item.describe()
            ))),
            _ => Ok(sought.is(item)),
        }
    }
}
