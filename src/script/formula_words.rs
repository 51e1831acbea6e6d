//! A formula as a rulebook would print it.

use rhai::{Engine, Token};

use super::Primitive;
use crate::ruleset::{Field, FormulaId, Ruleset};
use crate::spelling::title;
use crate::yaml::KeyPath;

/// Gives nothing for a formula that is more than sums, comparisons and one `if`, or that names a field
/// which players do not see.
pub(crate) fn formula_in_words(ruleset: &Ruleset, id: FormulaId) -> Option<String> {
    let (formula, engine) = (&ruleset.formulas[id.0], Engine::new_raw());
    let text = [&formula.text];
    let tokens = engine.lex(text).0.map(|(token, _)| token);
    let tokens: Vec<Token> = tokens.take_while(|token| *token != Token::EOF).collect();
    let words = |tokens| sum_in_words(ruleset, id, tokens);
    let parts = tokens.split(|token| matches!(token, Token::LeftBrace | Token::RightBrace));
    match parts.collect::<Vec<_>>()[..] {
        [[Token::If, test @ ..], then, [Token::Else], otherwise, []] => {
            Some(format!("{} (if {}, or else {})", words(then)?, words(test)?, words(otherwise)?))
        }
        _ => words(&tokens),
    }
}

fn sum_in_words(ruleset: &Ruleset, id: FormulaId, mut rest: &[Token]) -> Option<String> {
    let formula = &ruleset.formulas[id.0];
    let fields = if formula.scope.shared { &ruleset.shared } else { &ruleset.fields };
    let (mut words, mut gap) = (String::new(), "");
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
            [Token::Identifier(item), Token::Period, Token::Identifier(stat), ..]
                if formula.scope.has_item && item.as_str() == "item" =>
            {
                (title(&open_stat(ruleset, &formula.path, stat)?.name), 3)
            }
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

/// A stat of the kind in which a formula is written, if players see it in each item that the formula is for.
fn open_stat<'a>(ruleset: &'a Ruleset, formula: &KeyPath, name: &str) -> Option<&'a Field> {
    let keys = formula.names();
    let kind = ruleset.fields.get(keys.get(1)?)?.item_kind()?;
    let stat = kind.stats.get(name).filter(|stat| ruleset.is_for_players(stat))?;
    let item = keys.get(3).filter(|_| keys[2] == "list").and_then(|name| kind.items.get(name));
    item.is_none_or(|item| ruleset.is_stat_for_players(item, stat)).then_some(stat)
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
