//! Text that Rhai would read in one way, and a person in another.

use std::collections::BTreeSet;

use rhai::{AST, Expr, FnCallExpr, Position, Token};

use crate::script::{Lexeme, Mistake, advice, call_at, number_too_large};

const ARITHMETIC: [&str; 6] = ["+", "-", "*", "/", "%", "**"];

pub(crate) fn first_misreading(ast: &AST, lexemes: &[Lexeme<'_>]) -> Option<Mistake> {
    let depth = |position: Position| {
        let found = lexemes.binary_search_by_key(&position, |lexeme| lexeme.position);
        found.ok().map(|at| lexemes[at].depth)
    };
    let (mut mistakes, mut binary) = (Vec::new(), BTreeSet::new());
    ast.walk(&mut |path| {
        if let Some((call, position)) = call_at(path)
            && call.op_token.is_some()
            && call.args.len() == 2
        {
            binary.insert(position);
            mistakes.extend(precedence(call, |inner| depth(inner) == depth(position)));
        }
        true
    });
    for at in 0..lexemes.len() {
        let (before, rest) = lexemes.split_at(at);
        let stray = || stray_sign(before, &rest[0]).filter(|(sign, _)| !binary.contains(sign));
        mistakes.extend(misspelling(rest).or_else(stray));
    }
    mistakes.into_iter().min_by_key(|(position, _)| *position)
}

/// `is_bare` says that the operator at a position has no brackets of its own.
fn precedence(call: &FnCallExpr, is_bare: impl Fn(Position) -> bool) -> Option<Mistake> {
    let negated = match &call.args[0] {
        Expr::IntegerConstant(..0, sign) => Some(*sign),
        Expr::FnCall(inner, sign) if inner.name == "-" && inner.args.len() == 1 => Some(*sign),
        _ => None,
    };
    if let Some(sign) = negated.filter(|sign| call.name == "**" && is_bare(*sign)) {
        let help = "write `-(2 ** 2)` for -4, or `(-2) ** 2` for 4";
        return Some((sign, advice("this `-` could apply before the `**`, or after it", help)));
    }
    let operands = call.args.iter().filter(|_| ARITHMETIC.contains(&call.name.as_str()));
    let mut shifts = operands.filter_map(|operand| match operand {
        Expr::FnCall(inner, at) if inner.name == "<<" || inner.name == ">>" => Some((inner, *at)),
        _ => None,
    });
    let (shift, position) = shifts.find(|(_, at)| is_bare(*at))?;
    let (shift, sum) = (&shift.name, &call.name);
    let message = format!("this `{shift}` could apply before the `{sum}`, or after it");
    let help = format!("use brackets: `a {shift} (b {sum} c)`, or `(a {shift} b) {sum} c`");
    Some((position, advice(message, help)))
}

/// A mistake that starts at the first of these.
fn misspelling(lexemes: &[Lexeme<'_>]) -> Option<Mistake> {
    let (first, onward) = (&lexemes[0], lexemes[0].onward);
    let problem = match (&first.token, &lexemes[1..]) {
        (Token::IntegerConstant(_), _) if wraps_round(onward) => number_too_large(),
        (Token::Equals, _) if onward.starts_with("=- ") || onward.starts_with("=+ ") => {
            let sign = &onward[1..2];
            let help = format!("write `{sign}=` to change the value, or `= {sign}3` to set it");
            advice(format!("scripts have no `={sign}`"), help)
        }
        (Token::DoubleQuestion, [fallback, sum, ..])
            if let Token::IntegerConstant(number) = fallback.token
                && sum.token.is_literal()
                && let sum = sum.token.literal_syntax()
                && ARITHMETIC.contains(&sum) =>
        {
            let message = format!("this `??` could apply before the `{sum}`, or after it");
            let help = format!("write `(a ?? {number}) {sum} b`, or `a ?? ({number} {sum} b)`");
            advice(message, help)
        }
        _ => return None,
    };
    Some((first.position, problem))
}

/// Rhai lets a number in base 2, 8 or 16 fill all 64 bits, the sign's included.
fn wraps_round(text: &str) -> bool {
    let text = text.trim_start_matches('-');
    let radix = match text.get(..2) {
        Some("0b" | "0B") => 2,
        Some("0o" | "0O") => 8,
        Some("0x" | "0X") => 16,
        _ => return false,
    };
    let digits = text[2..].chars().filter(|letter| *letter != '_');
    let digits: String = digits.take_while(|letter| letter.is_digit(radix)).collect();
    i64::from_str_radix(&digits, radix).is_err()
}

/// A sign after an `if` or a `switch` that gives a value. Where that began a statement, Rhai throws
/// its value away, and begins another statement at the sign.
fn stray_sign(before: &[Lexeme<'_>], sign: &Lexeme<'_>) -> Option<Mistake> {
    let brace = before.last().filter(|last| last.token == Token::RightBrace)?;
    let goes_on = match sign.token {
        Token::Plus | Token::UnaryPlus => true,
        Token::Minus | Token::UnaryMinus => brace.position.line() == sign.position.line(),
        _ => false,
    };
    let mut inside = before.iter().rev().map(|lexeme| &lexeme.token);
    let last = goes_on.then(|| inside.find(|token| **token != Token::RightBrace))??;
    let problem = advice(
        "this starts a new statement, so the value before it is thrown away",
        "put that in brackets, as in `(if big { 2 } else { 1 }) + 3`, or end it with `;`",
    );
    (!matches!(last, Token::SemiColon | Token::LeftBrace)).then_some((sign.position, problem))
}
