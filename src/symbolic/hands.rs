//! The hands that a pile can give, as far as its cards are told apart.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::fork::{Fork, ForkKind};
use crate::dice::{OddsError, Work, hypergeometric};

/// Each hand will be run through the VM, which costs far more than listing it.
const HAND_WORK: u64 = 1_000;

/// Some cards that look alike, by the first card with those looks, and how many there are.
pub(super) type Stack = (usize, usize);

pub(super) struct Hands {
    /// Its answers are positions among the hands.
    pub fork: Rc<Fork>,
    /// The stacks in each, in order.
    pub hands: Vec<Vec<Stack>>,
}

impl Hands {
    /// A hand takes its cards in the order of the stacks. These hold at least `count` cards.
    pub fn of(stacks: &[Stack], count: usize, work: &mut Work) -> Result<Self, OddsError> {
        type HandChances = IndexMap<Vec<Stack>, f64, FxBuildHasher>;
        let (mut going, mut done) =
            (HandChances::from_iter([(Vec::new(), 1.0)]), HandChances::default());
        let mut rest: usize = stacks.iter().map(|(_, size)| size).sum();
        for &(look, size) in stacks {
            rest -= size;
            let mut by_need = IndexMap::<usize, _, FxBuildHasher>::default();
            for (hand, chance) in std::mem::take(&mut going) {
                let needed = count - hand.iter().map(|(_, size)| size).sum::<usize>();
                let shares =
                    by_need.entry(needed).or_insert_with(|| hypergeometric(size, rest, needed));
                for &(taken, share) in shares.iter() {
                    let (hands, cost) = if taken < needed {
                        (&mut going, 100 + 10 * hand.len() as u64)
                    } else {
                        (&mut done, HAND_WORK)
                    };
                    work.spend(cost)?;
                    let mut hand = hand.clone();
                    match hand.last_mut() {
                        _ if taken == 0 => {}
                        Some((last, size)) if *last == look => *size += taken,
                        _ => hand.push((look, taken)),
                    }
                    *hands.entry(hand).or_default() += chance * share;
                }
            }
        }
        let fork = Fork::new(ForkKind::Cards, (0..).zip(done.values().copied()), 0.0);
        Ok(Self { fork: fork.into(), hands: done.into_keys().collect() })
    }
}
