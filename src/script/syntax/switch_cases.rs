//! The cases of each `switch`, read from the tokens, since Rhai's tree keeps only their hashes.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rhai::{Array, Dynamic, Map, Position, RangeCase, SwitchCasesCollection, Token};

use super::tokens::Lexeme;

/// By the position of each `switch`. Ranges are left out, and lists and maps are empty.
pub(crate) type SwitchCases = BTreeMap<Position, Vec<Dynamic>>;

/// What lies directly inside one pair of brackets of any kind.
#[derive(Default)]
struct Level {
    /// The `switch` whose arms these are, once a `=>` has shown that they are arms.
    switch: Option<Position>,
    is_past_case: bool,
    cases: Vec<Dynamic>,
}

pub(crate) fn switch_cases(lexemes: &[Lexeme<'_>]) -> SwitchCases {
    let (mut found, mut outer, mut pending) = (SwitchCases::new(), Vec::new(), Vec::new());
    let mut level = Level::default();
    for (at, lexeme) in lexemes.iter().enumerate() {
        match &lexeme.token {
            Token::Switch => pending.push(lexeme.position),
            Token::LeftBrace
            | Token::MapStart
            | Token::LeftParen
            | Token::LeftBracket
            | Token::QuestionBracket => outer.push(std::mem::take(&mut level)),
            closing @ (Token::RightBrace | Token::RightParen | Token::RightBracket) => {
                let Level { switch, cases, .. } =
                    std::mem::replace(&mut level, outer.pop().unwrap_or_default());
                found.extend(switch.map(|switch| (switch, cases)));
                // An arm in braces needs no comma after it.
                level.is_past_case &= *closing != Token::RightBrace;
            }
            Token::Comma => level.is_past_case = false,
            end @ (Token::Pipe | Token::If | Token::DoubleArrow) => {
                if !level.is_past_case {
                    level.cases.extend(case_before(&lexemes[..at]));
                }
                level.is_past_case |= *end != Token::Pipe;
                if *end == Token::DoubleArrow && level.switch.is_none() {
                    level.switch = pending.pop();
                }
            }
            _ => {}
        }
    }
    found
}

fn case_before(lexemes: &[Lexeme<'_>]) -> Option<Dynamic> {
    let tokens = lexemes.iter().rev().map(|lexeme| &lexeme.token);
    let mut tokens = tokens.skip_while(|token| **token == Token::RightParen);
    Some(match (tokens.next()?, tokens.next()?) {
        (_, Token::ExclusiveRange | Token::InclusiveRange) => return None,
        (Token::IntegerConstant(number), Token::Minus | Token::UnaryMinus) => {
            number.checked_neg()?.into()
        }
        (Token::IntegerConstant(number), _) => (*number).into(),
        (Token::StringConstant(text), _) => text.as_str().into(),
        (Token::CharConstant(letter), _) => (*letter).into(),
        (truth @ (Token::True | Token::False), _) => (*truth == Token::True).into(),
        (Token::RightBracket, _) => Array::new().into(),
        (Token::RightBrace, _) => Map::new().into(),
        _ => return None,
    })
}

/// The cases that are ranges, each with both ends included and with its arm.
pub(crate) fn range_cases(switch: &SwitchCasesCollection) -> Vec<(RangeInclusive<i64>, usize)> {
    let ranges = switch.ranges.iter().filter_map(|case| match case {
        RangeCase::ExclusiveInt(range, arm) => {
            Some((range.start..=range.end.checked_sub(1)?, *arm))
        }
        RangeCase::InclusiveInt(range, arm) => Some((range.clone(), *arm)),
    });
    ranges.collect()
}
