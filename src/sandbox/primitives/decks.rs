//! Taking cards from a deck.

use std::sync::Arc;

use rhai::Dynamic;

use super::rolling::shown_title;
use crate::chance::{Exposure, Pile, Purpose};
use crate::problem::Problem;
use crate::ruleset::Deck;
use crate::sandbox::{Dealt, Event, OpenHand, Run, Shuffled, TYPED_TITLE};
use crate::world::Name;

/// A hand whose cards are left open, if odds are being worked out and can make do with that.
pub(crate) fn deal_open(
    run: Run<'_>,
    position: usize,
    count: i64,
) -> Result<Option<Dynamic>, Problem> {
    let state = run.fields().deck(position);
    let (deck, stage) = (state.deck, &run.host.stage);
    if count < 2 || run.calls().is_in_formula() {
        return Ok(None);
    }
    let drawn = state.drawn();
    if Deck::is_open(drawn.as_ref()) {
        return Ok(None);
    }
    let mut left = state.left();
    if count > i64::from(left.iter().sum::<u32>()) {
        return Ok(None);
    }
    let (name, find) = (&deck.name, &|typed: &str| deck.find(typed));
    let pile = Pile { deck: position, name, left: &left, find, exposure: Exposure::FirstHand };
    let Some(open) = stage.with_chance(|chance| Ok(chance.deal_open(&pile, count as usize)))?
    else {
        return Ok(None);
    };
    run.host.stage.count_roll()?;
    let mut wanted = count as u32;
    for copies in &mut left {
        (*copies, wanted) = (copies.saturating_sub(wanted), wanted.saturating_sub(*copies));
    }
    state.set_drawn(deck.stored(&left).map(Deck::opened));
    let follows_draws = drawn.is_some();
    Ok(Some(Dynamic::from(OpenHand { open, deck: position, size: count, follows_draws })))
}

/// Takes cards from the deck at this position, and gives their own positions in it, in order.
pub(crate) fn deal(run: Run<'_>, position: usize, count: i64) -> Result<Vec<usize>, Problem> {
    run.calls().forbid_in_formula("draw cards")?;
    run.tick()?;
    run.host.stage.count_roll()?;
    let state = run.fields().deck(position);
    let (deck, stage) = (state.deck, &run.host.stage);
    let count =
        usize::try_from(count).map_err(|_| Problem::new(format!("cannot deal {count} cards")))?;
    if count == 1
        && let Some(card) = state.draw_counted()?
    {
        return Ok(vec![card]);
    }
    let (drawn, held) = (state.drawn(), state.held());
    let (mut left, is_open) = (deck.left(drawn.as_ref(), &held), Deck::is_open(drawn.as_ref()));
    let size = left.iter().sum::<u32>() as usize;
    run.charge(100 + 20 * (left.len() * count.clamp(1, 100)) as u64);
    let discards: Vec<u32> = match count > size && deck.reshuffles {
        true => deck.left(None, &held).iter().zip(&left).map(|(all, left)| all - left).collect(),
        false => Vec::new(),
    };
    let available = size + discards.iter().sum::<u32>() as usize;
    if count > available {
        return Err(Problem::refusal(match available {
            0 => format!("The deck {} is empty.", deck.name),
            1 => format!("The deck {} has only 1 card left.", deck.name),
            _ => format!("The deck {} has only {available} cards left.", deck.name),
        }));
    }
    let exposure = match count {
        _ if is_open => Exposure::AfterOpenHand,
        _ if count > size && held.iter().any(|held| *held > 0) => Exposure::Names,
        0 | 1 => Exposure::Card,
        _ if drawn.is_none() => Exposure::FirstHand,
        _ => Exposure::LaterHand,
    };
    let (who, what) = (run.calls().actor(), shown_title(run, None));
    let what = if &*what == TYPED_TITLE { "Draw".into() } else { what };
    let purpose = Purpose { who: who.as_ref().map(Name::as_str), what: &what, bonus: 0 };
    let take = |left: &[u32], count| {
        let find = &|typed: &str| deck.find(typed);
        let pile = Pile { deck: position, name: &deck.name, left, find, exposure };
        stage.with_chance(|chance| match count {
            0 => Ok(Vec::new()),
            _ => run.host.budget.uncounted(|| chance.deal(&pile, count, purpose)),
        })
    };
    let mut cards = take(&left, count.min(size))?;
    if count > size {
        left = discards;
        let rest = take(&left, count - size)?;
        rest.iter().for_each(|card| left[*card] -= 1);
        cards.extend(rest);
        cards.sort_unstable();
        stage.show(|| Event::Shuffled(Arc::clone(&deck.name), Shuffled::Discards));
    } else {
        cards.iter().for_each(|card| left[*card] -= 1);
    }
    if count > 0 {
        state.set_drawn(deck.stored(&left));
        let names = || cards.iter().map(|card| Arc::clone(&deck.card(*card).name)).collect();
        stage.show(|| {
            Event::Dealt(Dealt { who, what, deck: Arc::clone(&deck.name), cards: names() })
        });
    }
    Ok(cards)
}
