//! All the Rhai that a sandbox can run: the ruleset's own, and what has been typed.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rhai::{Dynamic, Position};
use rustc_hash::FxHashMap;

use crate::problem::{Place, Problem};
use crate::ruleset::Ruleset;
use crate::sandbox::WordUse;
use crate::script::{Code, Compiled, Literals, Unit, Usage, place_in, place_within};

/// How many pieces of typed Rhai stay compiled between runs.
const MOST_TYPED: usize = 256;

pub(crate) struct CodeStore {
    pub code: Code,
    /// Those of each script, once they have been worked out.
    pub constants: Vec<OnceCell<FxHashMap<String, Dynamic>>>,
    typed: RefCell<Vec<(Place, Rc<Compiled>)>>,
}

impl CodeStore {
    pub fn new(code: Code) -> Self {
        let constants = vec![OnceCell::new(); code.scripts.len()];
        Self { code, constants, typed: RefCell::default() }
    }

    /// Forgets typed Rhai if there is too much of it.
    pub fn tidy(&self) {
        if self.typed.borrow().len() > MOST_TYPED {
            self.typed.take();
        }
    }

    pub fn typed(&self, code: &Place) -> Result<(Unit, Rc<Compiled>), Problem> {
        let mut typed = self.typed.borrow_mut();
        if let Some(index) = typed.iter().position(|(place, _)| place == code) {
            return Ok((Unit::Typed(index), Rc::clone(&typed[index].1)));
        }
        let unit = Unit::Typed(typed.len());
        let compiled = Rc::new(self.code.typed(unit, code)?);
        typed.push((code.clone(), Rc::clone(&compiled)));
        Ok((unit, compiled))
    }

    pub fn uses(&self, unit: Unit, holds: impl FnOnce(&Usage) -> bool) -> bool {
        match unit {
            Unit::Typed(at) => self.typed.borrow().get(at).is_some_and(|it| holds(&it.1.usage)),
            _ => holds(&self.code.unit(unit).usage),
        }
    }

    /// What its Rhai does with a word.
    pub fn word_use(&self, word: &str) -> WordUse {
        let typed = self.typed.borrow();
        let own = self.code.units().map(|(_, compiled)| compiled);
        let all = own.chain(typed.iter().map(|(_, compiled)| &**compiled));
        let users = all.filter(|it| it.usage.words.contains(word));
        let all: Vec<Literals> = users.map(|it| Literals::of(&it.ast)).collect();
        match () {
            () if all.iter().any(|it| it.made.contains(word)) => WordUse::Made,
            () if all.iter().any(|it| it.sought.contains(word)) => WordUse::OnlySought,
            () => WordUse::Unwritten,
        }
    }

    pub fn place(&self, ruleset: &Ruleset, unit: Unit, position: Position) -> Option<Place> {
        match unit {
            _ if position.is_none() => None,
            Unit::Typed(index) => {
                let typed = self.typed.borrow();
                let (whole, _) = typed.get(index)?;
                Some(place_within(whole, whole.text(), position))
            }
            _ => Some(place_in(ruleset, unit, position)),
        }
    }
}
