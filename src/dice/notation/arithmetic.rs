//! Reads everything outside a dice term: operators, brackets, functions and labels.

use super::advice::{EXAMPLES, leftover, missing_operand};
use super::cursor::Cursor;
use super::{
    Arithmetic, Count, Operation, Part, Rounding, braces, dice_term, fractions, lookalikes, sides,
};
use crate::dice::die::AnyDie;
use crate::dice::limits::{MOST_CHARACTERS, MOST_DICE, MOST_NESTING};
use crate::dice::symbols::check_only_added;
use crate::dice::{DiceError, NamedDice};
use crate::spelling::MINUS_SIGNS;

type Spellings = [(Arithmetic, &'static [char]); 2];

const SUM: Spellings = [(Arithmetic::Add, &['+']), (Arithmetic::Subtract, &MINUS_SIGNS)];

/// Reads the whole of `text`.
pub fn parse(text: &str, named: &NamedDice) -> Result<Part, DiceError> {
    if let Some((start, _)) = text.char_indices().nth(MOST_CHARACTERS) {
        return Err(DiceError::new("this roll is over 10,000 characters long", start..text.len())
            .with_help("join dice of one kind, as `3d6` for `d6+d6+d6`"));
    }
    if text.is_empty() {
        return Err(DiceError::new("there is nothing to roll", 0..0).with_help(EXAMPLES));
    }
    let mut parser = NotationParser::new(Cursor::new(text), Some(named));
    let root = parser.sum()?;
    if !parser.cursor.rest().is_empty() {
        return Err(leftover(parser.cursor));
    }
    lookalikes::check_compared_sum(&root, text)?;
    check_only_added(&root)?;
    Ok(root)
}

/// Reads arithmetic in brackets, with no dice in it, if a bracket comes next.
pub fn bracketed_number(cursor: &mut Cursor<'_>) -> Result<Option<i64>, DiceError> {
    if !cursor.sees("(") {
        return Ok(None);
    }
    let mut parser = NotationParser::new(*cursor, None);
    let number = parser.bracketed()?.constant();
    *cursor = parser.cursor;
    number
}

struct NotationParser<'text> {
    cursor: Cursor<'text>,
    /// `None` where there may be no dice at all.
    named: Option<&'text NamedDice>,
    nesting: usize,
    /// What the nearest `floor`, `ceil` or `round` does to a division.
    rounding: Rounding,
    /// Dice that every roll will throw, so that too many are refused before any is drawn.
    dice: usize,
}

impl<'text> NotationParser<'text> {
    fn new(cursor: Cursor<'text>, named: Option<&'text NamedDice>) -> Self {
        Self { cursor, named, nesting: 0, rounding: Rounding::Down, dice: 0 }
    }

    fn sum(&mut self) -> Result<Part, DiceError> {
        self.chain(&SUM, Self::product)
    }

    fn product(&mut self) -> Result<Part, DiceError> {
        let divide = Arithmetic::Divide(self.rounding);
        self.chain(&[(Arithmetic::Multiply, &['*', '×']), (divide, &['/', '÷'])], Self::signed)
    }

    fn chain(
        &mut self,
        spellings: &Spellings,
        operand: fn(&mut Self) -> Result<Part, DiceError>,
    ) -> Result<Part, DiceError> {
        let first = operand(self)?;
        let mut steps = Vec::new();
        while let Some(operator) = self.operator(spellings) {
            self.cursor.skip_spaces();
            let start = self.cursor.position();
            let operand = operand(self)?;
            let span = self.cursor.since(start);
            if matches!(operator, Arithmetic::Divide(_)) && operand.constant()? == Some(0) {
                return Err(DiceError::division_by_zero(span));
            }
            steps.push(Operation { operator, operand, span });
        }
        Ok(if steps.is_empty() { first } else { Part::Chain(Box::new(first), steps) })
    }

    fn operator(&mut self, spellings: &Spellings) -> Option<Arithmetic> {
        let mut ahead = self.cursor;
        ahead.skip_spaces();
        let (operator, _) = spellings.iter().find(|(_, signs)| ahead.eat_one_of(signs))?;
        self.cursor = ahead;
        Some(*operator)
    }

    fn signed(&mut self) -> Result<Part, DiceError> {
        self.cursor.skip_spaces();
        let start = self.cursor.position();
        let mut negative = false;
        while let Some(sign) = self.operator(&SUM) {
            negative ^= sign == Arithmetic::Subtract;
        }
        self.cursor.skip_spaces();
        let operand = self.operand()?;
        let node = self.label(operand)?;
        Ok(if negative { Part::Negated(Box::new(node), self.cursor.since(start)) } else { node })
    }

    fn operand(&mut self) -> Result<Part, DiceError> {
        let start = self.cursor.position();
        lookalikes::check_half_die(self.cursor)?;
        let node = if let Some(number) = self.cursor.number()? {
            lookalikes::check_thousands(self.cursor, self.nesting > 0)?;
            Part::Number(number)
        } else if self.cursor.sees("(") {
            self.bracketed()?
        } else if self.cursor.sees("{") {
            return self.braces(start);
        } else if let Some(rounding) =
            Rounding::ALL.into_iter().find(|it| self.eat_function(it.function()))
        {
            self.rounded(rounding)?
        } else if self.eat_function("abs") {
            Part::Absolute(Box::new(self.inside_brackets()?), self.cursor.since(start))
        } else if self.cursor.eat("min") {
            return self.function(Arithmetic::Min, start);
        } else if self.cursor.eat("max") {
            return self.function(Arithmetic::Max, start);
        } else if self.cursor.sees("d") {
            return self.dice(Count::Fixed(1), start);
        } else {
            return Err(missing_operand(self.cursor));
        };
        if !self.cursor.sees("d") {
            return Ok(node);
        }
        let count = match node.constant()? {
            Some(count) => Count::Fixed(Count::check(count, &self.cursor.since(start))?),
            None => Count::Rolled(node),
        };
        self.dice(count, start)
    }

    fn dice(&mut self, count: Count, start: usize) -> Result<Part, DiceError> {
        let die_start = self.cursor.position();
        let named = self.named.ok_or_else(|| {
            DiceError::new(
                "a number that dice are compared with cannot be rolled",
                self.cursor.here(),
            )
            .with_help("roll it first in a script, and put the number in the notation")
        })?;
        self.cursor.eat("d");
        let die = if self.cursor.sees("(") {
            let sides = self.bracketed()?.constant()?;
            AnyDie::Run(sides::computed_die(sides, self.cursor.since(die_start))?)
        } else if self.cursor.sees("{") {
            AnyDie::Listed(sides::listed_die(&mut self.cursor, die_start, named)?)
        } else {
            AnyDie::Run(sides::written_die(&mut self.cursor, die_start)?)
        };
        let term = dice_term::finish(&mut self.cursor, count, die, start, die_start)?;
        if let Count::Fixed(count) = term.count {
            self.dice += count;
        }
        if self.dice > MOST_DICE {
            return Err(DiceError::too_many_dice(term.span));
        }
        Ok(Part::Dice(Box::new(term)))
    }

    fn bracketed(&mut self) -> Result<Part, DiceError> {
        Ok(Part::Bracketed(Box::new(self.inside_brackets()?)))
    }

    fn inside_brackets(&mut self) -> Result<Part, DiceError> {
        let opening = self.open()?;
        let inner = self.sum()?;
        self.close(opening, ")").map(|()| inner)
    }

    /// Moves up to the bracket after `name`, if both come next.
    fn eat_function(&mut self, name: &str) -> bool {
        let mut ahead = self.cursor;
        let is_named = ahead.eat(name);
        ahead.skip_spaces();
        let seen = is_named && ahead.sees("(");
        if seen {
            self.cursor = ahead;
        }
        seen
    }

    fn rounded(&mut self, rounding: Rounding) -> Result<Part, DiceError> {
        let outer = std::mem::replace(&mut self.rounding, rounding);
        let inner = self.inside_brackets()?;
        self.rounding = outer;
        fractions::check(&inner, rounding)?;
        Ok(Part::Rounded(rounding, Box::new(inner)))
    }

    fn braces(&mut self, start: usize) -> Result<Part, DiceError> {
        let opening = self.open()?;
        let mut members = vec![self.sum()?];
        while self.cursor.eat_spaced(&[","]) {
            members.push(self.sum()?);
        }
        self.close(opening, "}")?;
        Ok(Part::Braces(Box::new(braces::finish(&mut self.cursor, members, start)?)))
    }

    fn function(&mut self, operator: Arithmetic, start: usize) -> Result<Part, DiceError> {
        let misused = |cursor: Cursor<'_>| {
            let name = operator.symbol();
            DiceError::new(
                format!("`{name}` needs two or more values in brackets"),
                cursor.since(start),
            )
            .with_help(format!("write `{name}(d6, 3)`, or `2d6{name}3` to limit each die"))
        };
        let after_name = self.cursor;
        self.cursor.skip_spaces();
        if !self.cursor.sees("(") {
            return Err(misused(after_name));
        }
        let opening = self.open()?;
        let first = self.sum()?;
        let mut steps = Vec::new();
        while self.cursor.eat_spaced(&[","]) {
            let operand = self.sum()?;
            steps.push(Operation { operator, operand, span: self.cursor.since(start) });
        }
        self.close(opening, ")")?;
        if steps.is_empty() {
            return Err(misused(self.cursor));
        }
        Ok(Part::Chain(Box::new(first), steps))
    }

    /// Moves past an opening bracket, and gives its position.
    fn open(&mut self) -> Result<usize, DiceError> {
        if self.nesting == MOST_NESTING {
            let message = format!("brackets are nested more than {MOST_NESTING} deep");
            return Err(DiceError::new(message, self.cursor.here())
                .with_help("leave out the brackets that change nothing"));
        }
        let opening = self.cursor.position();
        self.nesting += 1;
        self.cursor.eat_any(&["(", "{"]);
        Ok(opening)
    }

    fn close(&mut self, opening: usize, bracket: &str) -> Result<(), DiceError> {
        self.nesting -= 1;
        if self.cursor.eat_spaced(&[bracket]) {
            Ok(())
        } else if self.cursor.rest().is_empty() {
            Err(DiceError::new("this bracket is never closed", opening..opening + 1)
                .with_help(format!("add a `{bracket}`")))
        } else {
            Err(leftover(self.cursor))
        }
    }

    fn label(&mut self, node: Part) -> Result<Part, DiceError> {
        if !self.cursor.eat_spaced(&["["]) {
            return Ok(node);
        }
        let start = self.cursor.position() - 1;
        // Labels are printed, so they may not carry a terminal's control codes.
        let mut depth = 1;
        let label = self.cursor.eat_while(|next| {
            depth += i32::from(next == '[') - i32::from(next == ']');
            depth > 0 && !next.is_control()
        });
        if !self.cursor.eat("]") {
            return Err(DiceError::new("this label is never closed", self.cursor.since(start))
                .with_help("end it with `]`, as in `2d6[fire]`"));
        }
        Ok(Part::Labelled(Box::new(node), label.trim().into()))
    }
}
