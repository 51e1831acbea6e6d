//! Dice that are thrown together to be looked at one by one.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::notation::{Arithmetic, Count, Operation, Part, Suffix, Term};
use super::{Alike, DiceError, Expression, Face, ListedDie, OddsError, Roll, Work};
use crate::spelling::fold;

/// Notation that only adds dice together. Cheap to clone, and compared by its text.
#[derive(Clone, Debug)]
pub(crate) struct PoolDice(Arc<Gathered>);

#[derive(Debug)]
struct Gathered {
    expression: Expression,
    terms: Vec<PoolTerm>,
}

#[derive(Debug)]
struct PoolTerm {
    term: Term,
    count: usize,
    label: Option<Arc<str>>,
    /// The first term with the same label, in any letter case.
    part: Option<usize>,
}

impl PoolDice {
    pub fn of(expression: &Expression) -> Result<Self, DiceError> {
        let refuse = |message: &str, help: &str| {
            Err(DiceError::new(message, 0..expression.text().len()).with_help(help))
        };
        for part in expression.root().addends() {
            match part {
                Part::Number(0) => {}
                Part::Dice(term) if term.tally.is_some() => {
                    return refuse(
                        "a pool's dice are not counted in the notation",
                        "leave out the comparison, and ask the pool, as in `.count(7..=10)`",
                    );
                }
                Part::Dice(term) if matches!(term.count, Count::Fixed(_)) => {}
                Part::Dice(_) => {
                    return refuse(
                        "a pool needs a known number of dice",
                        "roll the number first, and put it in the notation with `${...}`",
                    );
                }
                _ => {
                    return refuse(
                        "a pool is only dice, with `+` between them",
                        "write dice such as \"5d10 + 2d8\", and do any arithmetic on what the pool gives",
                    );
                }
            }
        }
        let mut parts = FxHashMap::default();
        let terms = expression.root().labelled_terms(None).into_iter().enumerate();
        let terms = terms.map(|(position, (term, label))| PoolTerm {
            count: if let Count::Fixed(count) = term.count { count } else { 0 },
            term: term.clone(),
            label: label.map(Arc::from),
            part: label.map(|label| *parts.entry(fold(label)).or_insert(position)),
        });
        Ok(Self(Arc::new(Gathered { expression: expression.clone(), terms: terms.collect() })))
    }

    pub fn expression(&self) -> &Expression {
        &self.0.expression
    }

    /// The terms of a part, which is known by its first term, or else all of them.
    pub fn terms(&self, part: Option<usize>) -> impl Iterator<Item = usize> {
        (0..self.0.terms.len()).filter(move |term| self.is_in(*term, part))
    }

    pub fn is_in(&self, term: usize, part: Option<usize>) -> bool {
        part.is_none() || self.0.terms[term].part == part
    }

    /// The label of each part, with its first term.
    pub fn parts(&self) -> impl Iterator<Item = (&str, usize)> {
        let terms =
            self.0.terms.iter().enumerate().filter(|(position, it)| it.part == Some(*position));
        terms.filter_map(|(position, it)| Some((it.label.as_deref()?, position)))
    }

    /// How many dice it starts with.
    pub fn size(&self) -> usize {
        self.0.terms.iter().map(|it| it.count).sum()
    }

    pub fn highest_face(&self, term: usize) -> i64 {
        self.0.terms[term].term.die.highest()
    }

    pub fn has_numbers(&self, term: usize) -> bool {
        self.0.terms[term].term.die.marked().is_none_or(ListedDie::has_numbers)
    }

    /// Whether a term keeps or drops dice, which ties each of them to the others.
    pub fn selects(&self, term: usize) -> bool {
        self.0.terms[term].term.modifiers.iter().any(Suffix::selects)
    }

    /// A term's dice, as lots that are independent of each other.
    pub fn lots(&self, term: usize, work: &mut Work) -> Result<Vec<Alike>, OddsError> {
        let PoolTerm { term, count, .. } = &self.0.terms[term];
        Alike::lots(term, *count, work)
    }

    /// What becomes of one die of a term that is thrown again.
    pub fn one_die(&self, term: usize, work: &mut Work) -> Result<Alike, OddsError> {
        Alike::one_die(&self.0.terms[term].term, work)
    }

    /// The faces that a roll of these dice has kept, for each of its terms.
    pub fn kept(roll: &Roll) -> impl Iterator<Item = Vec<Face>> {
        roll.groups.iter().map(|group| {
            let kept = group.dice.iter().filter(|die| die.is_kept());
            kept.map(|die| die.shows.clone().unwrap_or(Face::Number(die.value))).collect()
        })
    }

    /// Notation for so many dice of each term, without the terms that have none. `None` if all do.
    pub fn again(&self, counts: &[usize]) -> Option<Expression> {
        let (mut text, mut steps) = (String::new(), Vec::new());
        for (PoolTerm { term, label, .. }, count) in
            self.0.terms.iter().zip(counts).filter(|(_, count)| **count > 0)
        {
            text += if text.is_empty() { "" } else { " + " };
            let start = text.len();
            text += &count.to_string();
            let die_start = text.len();
            text += &self.expression().text()[term.die_start..term.span.end];
            let span = start..text.len();
            let dice =
                Term { count: Count::Fixed(*count), span: span.clone(), die_start, ..term.clone() };
            let mut operand = Part::Dice(Box::new(dice));
            if let Some(label) = label {
                text += &format!("[{label}]");
                operand = Part::Labelled(Box::new(operand), (&**label).into());
            }
            steps.push(Operation { operator: Arithmetic::Add, operand, span });
        }
        let first = (!steps.is_empty()).then(|| steps.remove(0).operand)?;
        Some(Expression::of(
            &text,
            if steps.is_empty() { first } else { Part::Chain(Box::new(first), steps) },
        ))
    }
}

impl PartialEq for PoolDice {
    fn eq(&self, other: &Self) -> bool {
        self.expression() == other.expression()
    }
}

impl Eq for PoolDice {}

impl Hash for PoolDice {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.expression().hash(state);
    }
}
