//! Notation whose dice have symbols on them.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::die::AnyDie;
use super::notation::{Arithmetic, Operation, Part, Term};
use super::{DiceError, Expression, Face, ListedDie, Roll};

/// Symbols are tallied whatever arithmetic is done, so any but adding would mislead.
pub(super) fn check_only_added(part: &Part) -> Result<(), DiceError> {
    match part {
        Part::Bracketed(inner) | Part::Labelled(inner, _) => check_only_added(inner),
        Part::Chain(first, steps) if steps.iter().all(is_in_sum) => {
            check_only_added(first)?;
            steps.iter().try_for_each(|step| match step.operator {
                Arithmetic::Add => check_only_added(&step.operand),
                _ => check_no_symbols(&step.operand),
            })
        }
        _ => part.children().into_iter().try_for_each(check_no_symbols),
    }
}

fn is_in_sum(step: &Operation) -> bool {
    matches!(step.operator, Arithmetic::Add | Arithmetic::Subtract)
}

fn check_no_symbols(part: &Part) -> Result<(), DiceError> {
    let Some(term) = part.terms().into_iter().find(|term| term.die.marked().is_some()) else {
        return Ok(());
    };
    let message = format!("a {} has more than numbers on it, and so can only be added", term.die);
    Err(DiceError::new(message, term.span.clone())
        .with_help("in a script, throw it with `pool`, and work with its `.count` or `.total`"))
}

impl Expression {
    /// The first die that has no number on any face, and so gives no total.
    pub(crate) fn numberless_die(&self) -> Option<&ListedDie> {
        self.marked_dice().find(|die| !die.has_numbers())
    }

    /// Whether anything in it is a number.
    pub(crate) fn has_total(&self) -> bool {
        let is_numbered = |part: &Part| match part {
            Part::Dice(term) => term.die.marked().is_none_or(ListedDie::has_numbers),
            _ => true,
        };
        self.root().addends().into_iter().any(is_numbered)
    }

    /// Each symbol that its dice can show, once.
    pub(crate) fn symbols(&self) -> Vec<Arc<str>> {
        let symbols = self.marked_dice().flat_map(ListedDie::sides).flat_map(Face::symbols);
        symbols.cloned().collect::<IndexSet<_>>().into_iter().collect()
    }

    /// Dice whose total is how often these would show a symbol.
    pub(crate) fn counting(&self, symbol: &str) -> Self {
        let counted = |term: &Term| {
            let die = term.die.marked()?;
            let shown =
                |face: &Face| face.symbols().iter().filter(|it| ***it == *symbol).count() as i64;
            let sides = die.sides().iter().map(|face| Face::Number(shown(face))).collect();
            let die = AnyDie::Listed(Arc::new(ListedDie::new(die.name(), sides)));
            let operand = Part::Dice(Box::new(Term { die, ..term.clone() }));
            Some(Operation { operator: Arithmetic::Add, operand, span: term.span.clone() })
        };
        let terms = self.root().terms().into_iter().filter_map(counted);
        Self::of(self.text(), Part::Chain(Box::new(Part::Number(0)), terms.collect()))
    }
}

impl Roll {
    /// How often each symbol that could have shown did.
    pub(crate) fn symbols(&self) -> IndexMap<Arc<str>, i64> {
        let mut counts: IndexMap<_, _> =
            self.expression().symbols().into_iter().map(|it| (it, 0)).collect();
        for symbol in self.faces().iter().flat_map(Face::symbols) {
            *counts.entry(Arc::clone(symbol)).or_default() += 1;
        }
        counts
    }
}
