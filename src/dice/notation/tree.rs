//! The arithmetic around dice terms.

use std::ops::Range;

use super::{Count, Counting, Suffix, Term, survivors};
use crate::dice::DiceError;

/// A part of an expression. Runs of operators are lists, so only brackets add depth.
#[derive(Clone, Debug)]
pub enum Part {
    Number(i64),
    Dice(Box<Term>),
    Negated(Box<Part>, Range<usize>),
    /// A first operand and the steps applied to it in turn: a sum, a product, `min` or `max`.
    Chain(Box<Part>, Vec<Operation>),
    Bracketed(Box<Part>),
    Labelled(Box<Part>, Box<str>),
    /// `floor`, `ceil` or `round`, which have set how the divisions inside are rounded.
    Rounded(Rounding, Box<Part>),
    Absolute(Box<Part>, Range<usize>),
    Braces(Box<Braces>),
}

/// Rolls that are kept, dropped or counted by their totals, as in `{d8!, d6!}kh1`.
#[derive(Clone, Debug)]
pub struct Braces {
    pub members: Vec<Part>,
    /// Keeps and drops.
    pub selections: Vec<Suffix>,
    pub tally: Option<Counting>,
    /// What is written after the closing brace.
    pub ending: Range<usize>,
    pub span: Range<usize>,
}

impl Braces {
    /// Whether each member is kept, given their totals.
    pub fn kept(&self, totals: &[i64]) -> Vec<bool> {
        let mut ranking: Vec<usize> = (0..totals.len()).collect();
        ranking.sort_by_key(|member| totals[*member]);
        let mut kept = vec![false; totals.len()];
        for member in &ranking[survivors(&self.selections, totals.len())] {
            kept[*member] = true;
        }
        kept
    }

    /// What a kept member with this total adds.
    pub fn score(&self, total: i64) -> i64 {
        self.tally.map_or(total, |tally| tally.score(total))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    Down,
    Up,
    /// A half goes up.
    Nearest,
}

impl Rounding {
    pub const ALL: [Self; 3] = [Self::Down, Self::Up, Self::Nearest];

    pub fn function(self) -> &'static str {
        match self {
            Self::Down => "floor",
            Self::Up => "ceil",
            Self::Nearest => "round",
        }
    }

    fn divide(self, left: i64, right: i64) -> Option<i64> {
        let (left, right) =
            (i128::from(left) * i128::from(right.signum()), i128::from(right).abs());
        let raised = match self {
            Self::Down => left,
            Self::Up => left + right - 1,
            Self::Nearest => left + right / 2,
        };
        raised.div_euclid(right).try_into().ok()
    }
}

/// One operation in a chain.
#[derive(Clone, Debug)]
pub struct Operation {
    pub operator: Arithmetic,
    pub operand: Part,
    pub span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide(Rounding),
    Min,
    Max,
}

impl Arithmetic {
    /// The result, or an error that points at `span`.
    #[inline]
    pub fn apply(self, left: i64, right: i64, span: &Range<usize>) -> Result<i64, DiceError> {
        let result = match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide(_) if right == 0 => return Err(DiceError::division_by_zero(span.clone())),
            Self::Divide(rounding) => rounding.divide(left, right),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
        };
        result.ok_or_else(|| DiceError::overflow(span.clone()))
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide(_) => "/",
            Self::Min => "min",
            Self::Max => "max",
        }
    }
}

impl Part {
    /// The sum of its plain numbers, if they and its dice are only added and subtracted.
    pub fn addend(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Dice(_) => Some(0),
            Self::Braces(braces) => {
                braces.members.iter().all(|member| member.addend() == Some(0)).then_some(0)
            }
            Self::Bracketed(inner) | Self::Labelled(inner, _) => inner.addend(),
            Self::Negated(inner, _) => inner.addend()?.checked_neg(),
            Self::Chain(first, steps) => {
                steps.iter().try_fold(first.addend()?, |sum, step| match step.operator {
                    Arithmetic::Add => sum.checked_add(step.operand.addend()?),
                    Arithmetic::Subtract => sum.checked_sub(step.operand.addend()?),
                    _ => None,
                })
            }
            Self::Rounded(..) | Self::Absolute(..) => None,
        }
    }

    /// Works out the value. `throw` gives each term's, from left to right, and is told how many
    /// dice the term has.
    pub fn evaluate<'tree>(
        &'tree self,
        throw: &mut impl FnMut(&'tree Term, usize) -> Result<i64, DiceError>,
    ) -> Result<i64, DiceError> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Dice(term) => {
                let count = match &term.count {
                    Count::Fixed(count) => *count,
                    Count::Rolled(node) => Count::check(node.evaluate(throw)?, &term.span)?,
                };
                throw(term, count)
            }
            Self::Negated(inner, span) => {
                Arithmetic::Subtract.apply(0, inner.evaluate(throw)?, span)
            }
            Self::Chain(first, steps) => {
                let mut value = first.evaluate(throw)?;
                for step in steps {
                    value =
                        step.operator.apply(value, step.operand.evaluate(throw)?, &step.span)?;
                }
                Ok(value)
            }
            Self::Bracketed(inner) | Self::Labelled(inner, _) | Self::Rounded(_, inner) => {
                inner.evaluate(throw)
            }
            Self::Absolute(inner, span) => inner
                .evaluate(throw)?
                .checked_abs()
                .ok_or_else(|| DiceError::overflow(span.clone())),
            Self::Braces(braces) => {
                let totals = braces.members.iter().map(|member| member.evaluate(throw));
                let totals = totals.collect::<Result<Vec<_>, _>>()?;
                let mut kept = totals.iter().zip(braces.kept(&totals)).filter(|(_, kept)| *kept);
                kept.try_fold(0, |sum, (total, _)| {
                    Arithmetic::Add.apply(sum, braces.score(*total), &braces.span)
                })
            }
        }
    }

    /// The value, if no dice are needed to find it.
    pub fn constant(&self) -> Result<Option<i64>, DiceError> {
        if self.has_dice() {
            return Ok(None);
        }
        self.evaluate(&mut |_, _| Ok(0)).map(Some)
    }

    /// The parts directly inside it, from left to right.
    pub fn children(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Dice(term) => match &term.count {
                Count::Fixed(_) => Vec::new(),
                Count::Rolled(count) => vec![count],
            },
            Self::Chain(first, steps) => {
                [&**first].into_iter().chain(steps.iter().map(|step| &step.operand)).collect()
            }
            Self::Braces(braces) => braces.members.iter().collect(),
            Self::Negated(inner, _)
            | Self::Bracketed(inner)
            | Self::Labelled(inner, _)
            | Self::Rounded(_, inner)
            | Self::Absolute(inner, _) => vec![inner],
        }
    }

    /// It and every part inside it, in the order that their values are found.
    pub fn parts(&self) -> Vec<&Self> {
        self.children().into_iter().flat_map(Self::parts).chain([self]).collect()
    }

    /// Every term, in the order that they are rolled.
    pub fn terms(&self) -> Vec<&Term> {
        self.labelled_terms(None).into_iter().map(|(term, _)| term).collect()
    }

    /// As [`terms`](Self::terms), each with the nearest label around it, or else `label`.
    pub fn labelled_terms<'tree>(
        &'tree self,
        label: Option<&'tree str>,
    ) -> Vec<(&'tree Term, Option<&'tree str>)> {
        let (label, own) = match self {
            Self::Labelled(_, own) => (Some(&**own), None),
            Self::Dice(term) => (label, Some((&**term, label))),
            _ => (label, None),
        };
        self.children()
            .into_iter()
            .flat_map(|child| child.labelled_terms(label))
            .chain(own)
            .collect()
    }

    /// What it adds together, without brackets and labels. Anything but a sum is its own only item.
    pub fn addends(&self) -> Vec<&Self> {
        match self {
            Self::Chain(_, steps) if steps.iter().any(|step| step.operator != Arithmetic::Add) => {
                vec![self]
            }
            Self::Chain(..) | Self::Bracketed(_) | Self::Labelled(..) => {
                self.children().into_iter().flat_map(Self::addends).collect()
            }
            _ => vec![self],
        }
    }

    fn has_dice(&self) -> bool {
        matches!(self, Self::Dice(_)) || self.children().into_iter().any(Self::has_dice)
    }
}
