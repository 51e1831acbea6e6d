//! A formula as a rulebook would print it.

use rhai::{Engine, Token};

use super::Primitive;
use crate::ruleset::{FormulaId, Ruleset};
use crate::spelling::title;

/// Gives nothing for a formula that is more than sums and comparisons, or that names a field
/// which players do not see.
pub(crate) fn formula_in_words(ruleset: &Ruleset, id: FormulaId) -> Option<String> {
    let (formula, engine) = (&ruleset.formulas[id.0], Engine::new_raw());
    let fields = if formula.scope.shared { &ruleset.shared } else { &ruleset.fields };
    let text = [&formula.text];
    let tokens = engine.lex(text).0.map(|(token, _)| token);
    let tokens: Vec<Token> = tokens.take_while(|token| *token != Token::EOF).collect();
    let (mut words, mut rest, mut gap) = (String::new(), &tokens[..], "");
    while let [first, ..] = rest {
        let (word, length) = match rest {
            [Token::Identifier(name), Token::LeftParen, more @ ..] => match (name.as_str(), more) {
                (name, [Token::StringConstant(key), Token::RightParen, ..])
                    if name == Primitive::Setting.name() =>
                {
                    (ruleset.settings.get(key)?.to_string(), 4)
                }
                ("max", _) => ("(the higher of".to_owned(), 2),
                ("min", _) => ("(the lower of".to_owned(), 2),
                _ => return None,
            },
            [Token::Identifier(name), ..] => {
                (title(&fields.get(name).filter(|it| ruleset.is_for_players(it))?.name), 1)
            }
            [Token::IntegerConstant(number), ..] => (number.to_string(), 1),
            _ => (sign(first)?.to_owned(), 1),
        };
        words.extend([if *first == Token::RightParen { "" } else { gap }, &word]);
        gap = if matches!(first, Token::LeftParen | Token::UnaryMinus) { "" } else { " " };
        rest = &rest[length..];
    }
    let inside = words.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
    Some(inside.filter(|inside| !inside.contains(['(', ')'])).unwrap_or(&words).to_owned())
}

fn sign(token: &Token) -> Option<&'static str> {
    Some(match token {
        Token::Plus => "+",
        Token::Minus | Token::UnaryMinus => "-",
        Token::Multiply => "×",
        Token::Divide => "÷",
        Token::LeftParen => "(",
        Token::RightParen => ")",
        Token::Comma | Token::And => "and",
        Token::Or => "or",
        Token::Bang => "not",
        Token::EqualsTo => "is",
        Token::NotEqualsTo => "is not",
        Token::LessThan => "is under",
        Token::LessThanEqualsTo => "is at most",
        Token::GreaterThan => "is over",
        Token::GreaterThanEqualsTo => "is at least",
        _ => return None,
    })
}
