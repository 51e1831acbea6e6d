//! Values with numbers in them that may differ from state to state.
//!
//! A symbol may be in a register or in a map, however deep that is.
//! A list has one as an item only in sampling, and only until the order of its numbers can be dropped.

use std::rc::Rc;

use super::{Datum, Roster};
use crate::residual::{Symbol, Term};
use crate::sandbox::{Opaque, Run};

/// A symbol as one word.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PackedSymbol(u64);

impl From<Term> for Datum {
    #[inline]
    fn from(term: Term) -> Self {
        match term {
            Term::Known(number) => Self::Int(number),
            Term::Symbol(symbol) => Self::Symbol(PackedSymbol(symbol.to_bits())),
        }
    }
}

impl Datum {
    #[inline]
    pub fn term(&self) -> Option<Term> {
        match self {
            Self::Int(number) => Some(Term::Known(*number)),
            Self::Symbol(PackedSymbol(bits)) => Some(Symbol::from_bits(*bits).into()),
            _ => None,
        }
    }

    pub fn symbol(&self) -> Option<Symbol> {
        if let Term::Symbol(symbol) = self.term()? { Some(symbol) } else { None }
    }

    /// A plain number for a symbol, and a plain list for a roster. What is inside it is left alone.
    #[inline]
    pub fn pinned(self, run: Run<'_>) -> Self {
        match &self {
            Self::Symbol(_) => {
                self.term().map_or(Self::Absent, |it| Self::Int(run.numbers().pin(it)))
            }
            Self::Roster(roster) => roster.to_list(run),
            _ => self,
        }
    }

    /// As it can be kept in a map.
    #[inline]
    pub fn into_entry(self, run: Run<'_>) -> Self {
        if let Self::Roster(roster) = &self { roster.to_list(run) } else { self }
    }

    /// With no symbol anywhere in it.
    pub fn wholly_pinned(self, run: Run<'_>) -> Self {
        let mut value = self.pinned(run);
        value.replace_symbols(&mut |symbol| run.numbers().pin(symbol).into());
        value
    }

    pub fn replace_symbols(&mut self, replace: &mut dyn FnMut(Symbol) -> Term) {
        match self {
            Self::Roster(roster) => {
                let Roster { masks } = Rc::make_mut(roster);
                masks.iter_mut().for_each(|mask| mask.replace_symbol(replace));
            }
            _ if !self.bulk().has_symbols() => {}
            Self::Opaque(opaque) => {
                if let Opaque::Interception(interception) = Rc::make_mut(opaque) {
                    interception.replace_symbols(replace);
                }
            }
            _ => match self.symbol() {
                Some(symbol) => *self = replace(symbol).into(),
                None => self.change_parts(|part| part.replace_symbols(replace)),
            },
        }
    }
}
