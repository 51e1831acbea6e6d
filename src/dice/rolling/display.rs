//! A roll as plain text.

use std::fmt::{self, Display, Formatter};
use std::slice;

use super::{Group, Roll, RolledDie};
use crate::dice::notation::{Arithmetic, Count, Operation, Part, Term};

impl Display for Roll {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        if self.is_called {
            return write!(formatter, "{} [{} in all]", self.expression, self.total);
        }
        let mut writer =
            Writer { formatter, text: self.expression.text(), groups: self.groups.iter() };
        writer.node(self.expression.root())
    }
}

/// Walks the tree in rolling order, so that each term meets its own group.
struct Writer<'roll, 'output> {
    formatter: &'roll mut Formatter<'output>,
    text: &'roll str,
    groups: slice::Iter<'roll, Group>,
}

impl Writer<'_, '_> {
    fn node(&mut self, node: &Part) -> fmt::Result {
        match node {
            Part::Number(number) => write!(self.formatter, "{number}"),
            Part::Dice(term) => {
                self.notation(term)?;
                self.faces()
            }
            Part::Negated(inner, _) => {
                self.formatter.write_str("-")?;
                self.node(inner)
            }
            Part::Chain(first, steps) => match steps[0].operator {
                name @ (Arithmetic::Min | Arithmetic::Max) => {
                    self.list(&format!("{}(", name.symbol()), node, ")")
                }
                _ => self.chain(first, steps),
            },
            Part::Bracketed(_) => self.list("(", node, ")"),
            Part::Rounded(rounding, _) => {
                self.list(&format!("{}(", rounding.function()), node, ")")
            }
            Part::Absolute(..) => self.list("abs(", node, ")"),
            Part::Braces(braces) => {
                self.list("{", node, &format!("}}{}", &self.text[braces.ending.clone()]))
            }
            Part::Labelled(inner, label) => {
                if let Part::Dice(term) = &**inner {
                    self.notation(term)?;
                    write!(self.formatter, "[{label}]")?;
                    self.faces()
                } else {
                    self.node(inner)?;
                    write!(self.formatter, "[{label}]")
                }
            }
        }
    }

    /// The parts inside a node, with commas between them.
    fn list(&mut self, opening: &str, node: &Part, closing: &str) -> fmt::Result {
        for (place, child) in node.children().into_iter().enumerate() {
            self.formatter.write_str(if place == 0 { opening } else { ", " })?;
            self.node(child)?;
        }
        self.formatter.write_str(closing)
    }

    fn chain(&mut self, first: &Part, steps: &[Operation]) -> fmt::Result {
        self.node(first)?;
        for step in steps {
            write!(self.formatter, " {} ", step.operator.symbol())?;
            self.node(&step.operand)?;
        }
        Ok(())
    }

    fn notation(&mut self, term: &Term) -> fmt::Result {
        let start = match &term.count {
            Count::Fixed(_) => term.span.start,
            Count::Rolled(count) => {
                self.node(count)?;
                term.die_start
            }
        };
        self.formatter.write_str(&self.text[start..term.span.end])
    }

    fn faces(&mut self) -> fmt::Result {
        self.formatter.write_str(" [")?;
        let dice = self.groups.next().into_iter().flat_map(|group| &group.dice);
        for (place, die) in dice.enumerate() {
            write!(self.formatter, "{}{die}", if place == 0 { "" } else { ", " })?;
        }
        self.formatter.write_str("]")
    }
}

impl Display for RolledDie {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        if let Some(face) = &self.shows {
            return face.fmt(formatter);
        }
        let mark = |applies, mark| if applies { mark } else { "" };
        write!(formatter, "{}{}", mark(!self.is_kept(), "("), self.face)?;
        for face in &self.compounded {
            write!(formatter, "!{face:+}")?;
        }
        formatter.write_str(mark(self.exploded && self.compounded.is_empty(), "!"))?;
        if self.value != self.face + self.compounded.iter().sum::<i64>() {
            write!(formatter, "->{}", self.value)?;
        }
        formatter.write_str(mark(self.success, "*"))?;
        formatter.write_str(mark(self.failure, "f"))?;
        formatter.write_str(mark(self.rerolled, "r"))?;
        formatter.write_str(mark(!self.is_kept(), ")"))
    }
}
