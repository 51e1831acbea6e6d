//! Applies a term's modifiers to its dice.

use std::cell::RefCell;
use std::mem;

use super::thrower::Thrower;
use crate::dice::notation::{Explosion, FaceRange, Selection, Suffix, Term};
use crate::dice::{DiceError, FaceSource};

/// One face that was drawn, and what became of it.
#[derive(Clone, Copy)]
pub struct Tossed {
    pub face: i64,
    pub value: i64,
    pub fate: Fate,
    pub exploded: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Kept,
    Dropped,
    Rerolled,
    /// Compounded: the next throw is the same die, and carries this value on.
    Carried,
}

impl Tossed {
    fn new(face: i64, value: i64) -> Self {
        Self { face, value, fate: Fate::Kept, exploded: false }
    }
}

/// The dice of one term, each followed by the throws that it caused.
#[derive(Default)]
pub struct Tray {
    throws: Vec<Tossed>,
    /// The throws that a modifier has yet to reach.
    waiting: Vec<Tossed>,
    /// The value and place of each kept die, for sorting.
    ranking: Vec<(i64, usize)>,
}

impl Tray {
    /// Lends out this thread's tray, so that sampling does not allocate for every roll.
    pub fn lend<T>(borrower: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static TRAY: RefCell<Tray> = RefCell::default());
        TRAY.with(|tray| match tray.try_borrow_mut() {
            Ok(mut tray) => borrower(&mut tray),
            // A face source may roll dice of its own.
            Err(_) => borrower(&mut Self::default()),
        })
    }

    pub fn throws(&self) -> &[Tossed] {
        &self.throws
    }

    /// Rolls `count` of the term's dice, and gives their total.
    pub fn roll<S: FaceSource + ?Sized>(
        &mut self,
        term: &Term,
        count: usize,
        thrower: &mut Thrower<'_, S>,
    ) -> Result<i64, DiceError> {
        // The first modifier acts on each die as it lands, as a player's hand would.
        let (first, later) = match term.modifiers.as_slice() {
            all @ ([] | [Suffix::Select(_), ..]) => (None, all),
            [first, later @ ..] => (Some(first), later),
        };
        self.throws.clear();
        for _ in 0..count {
            let face = thrower.throw(term)?;
            match first {
                Some(modifier) => self.place(Tossed::new(face, face), modifier, term, thrower)?,
                None => self.throws.push(Tossed::new(face, face)),
            }
        }
        for modifier in later {
            match modifier {
                Suffix::Select(selection) => self.select(*selection),
                _ => self.revisit(modifier, term, thrower)?,
            }
        }
        let kept = self.throws.iter().filter(|throw| throw.fate == Fate::Kept);
        Ok(kept.map(|throw| term.score(throw.value)).sum())
    }

    fn select(&mut self, selection: Selection) {
        self.ranking.clear();
        for (place, throw) in self.throws.iter().enumerate() {
            if throw.fate == Fate::Kept {
                self.ranking.push((throw.value, place));
            }
        }
        self.ranking.sort_unstable();
        let survivors = selection.survivors(self.ranking.len());
        let (below, above) = (&self.ranking[..survivors.start], &self.ranking[survivors.end..]);
        for &(_, place) in below.iter().chain(above) {
            self.throws[place].fate = Fate::Dropped;
        }
    }

    fn revisit<S: FaceSource + ?Sized>(
        &mut self,
        modifier: &Suffix,
        term: &Term,
        thrower: &mut Thrower<'_, S>,
    ) -> Result<(), DiceError> {
        mem::swap(&mut self.throws, &mut self.waiting);
        self.throws.clear();
        for place in 0..self.waiting.len() {
            match self.waiting[place] {
                throw @ Tossed { fate: Fate::Kept, .. } => {
                    self.place(throw, modifier, term, thrower)?
                }
                throw => self.throws.push(throw),
            }
        }
        Ok(())
    }

    /// Puts one die in the tray, followed by whatever the modifier makes of it.
    fn place<S: FaceSource + ?Sized>(
        &mut self,
        mut throw: Tossed,
        modifier: &Suffix,
        term: &Term,
        thrower: &mut Thrower<'_, S>,
    ) -> Result<(), DiceError> {
        let mut reroll = |old: Tossed| {
            self.throws.push(Tossed { fate: Fate::Rerolled, ..old });
            thrower.throw(term).map(|face| Tossed::new(face, face))
        };
        match *modifier {
            Suffix::Select(_) => {}
            Suffix::Clamp { lowest, highest } => throw.value = throw.value.clamp(lowest, highest),
            Suffix::RerollOnce(ref triggers) => {
                if FaceRange::any_accepts(triggers, throw.value) {
                    throw = reroll(throw)?;
                }
            }
            Suffix::RerollAlways(ref triggers) => {
                while FaceRange::any_accepts(triggers, throw.value) {
                    throw = reroll(throw)?;
                }
            }
            Suffix::Explode(style, trigger) => {
                let mut explodes = trigger.accepts(throw.value);
                while explodes {
                    let (fate, base) = match style {
                        Explosion::Compounding => (Fate::Carried, throw.value),
                        _ => (Fate::Kept, -style.penalty()),
                    };
                    self.throws.push(Tossed { fate, exploded: true, ..throw });
                    let face = thrower.throw(term)?;
                    throw = Tossed::new(face, base + face);
                    explodes = style != Explosion::Once && trigger.accepts(face);
                }
            }
        }
        self.throws.push(throw);
        Ok(())
    }
}
