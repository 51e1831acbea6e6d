//! Errors from compiling.

use rhai::{LexError, ParseErrorType as Error};

use super::messages::advice;
use crate::dice::Expression;
use crate::problem::{Place, Problem};

pub(crate) fn explain_syntax(error: &Error, place: Place, in_formula: bool) -> Problem {
    let problem =
        pasted(&place).or_else(|| bare_dice(&place, in_formula)).or_else(|| decimal(&place));
    let problem = problem.or_else(|| banned(&place)).or_else(|| other_language(&place));
    problem.unwrap_or_else(|| reworded(error, &place, in_formula)).at(place)
}

/// Characters that a word processor or a web page put in the place of plain ones.
fn pasted(place: &Place) -> Option<Problem> {
    Some(match place.text().chars().next()? {
        '“' | '”' | '‘' | '’' | '„' => advice(
            "these are curly quotes, which scripts do not accept",
            "they come from pasting; retype them as straight quotes (\")",
        ),
        '−' | '–' | '—' => {
            advice("this is a typeset dash, not a minus sign", "retype it as `-`")
        }
        '×' => advice("this is a typeset times sign", "retype it as `*`"),
        space if space.is_whitespace() && !space.is_ascii() => advice(
            "this is a no-break space, which looks like an ordinary one",
            "it comes from pasting; delete it and type a space",
        ),
        _ => return None,
    })
}

/// The run of letters, digits and dots that `place` starts in.
fn word_around(place: &Place) -> Place {
    let outside = |letter: char| !letter.is_ascii_alphanumeric() && letter != '.';
    let (before, after) = place.source.text.split_at(place.span.start);
    let start = before.trim_end_matches(|letter| !outside(letter)).len();
    Place::new(&place.source, start..before.len() + after.find(outside).unwrap_or(after.len()))
}

fn bare_dice(place: &Place, in_formula: bool) -> Option<Problem> {
    let word = word_around(place);
    let text = word.text();
    (text.contains(['d', 'D']) && Expression::parse(text).is_ok()).then(|| {
        if in_formula {
            return advice(
                "a formula cannot roll dice",
                "give the field a plain default, and roll it in a skill",
            )
            .at(word.clone());
        }
        let help =
            format!("write `roll(\"{text}\")` for a total, or `dice(\"{text}\")` for an attempt");
        advice("dice in a script go in quotes", help).at(word.clone())
    })
}

fn decimal(place: &Place) -> Option<Problem> {
    let word = word_around(place);
    (word.text().contains('.') && word.text().parse::<f64>().is_ok()).then(|| {
        let help = "multiply first and divide last: one and a half times `n` is `n * 3 / 2`";
        advice("scripts have only whole numbers", help).at(word.clone())
    })
}

fn banned(place: &Place) -> Option<Problem> {
    let help = match place.text() {
        "try" | "catch" => {
            "a failed command changes nothing, so check first, and `refuse(\"why\")`"
        }
        "import" => "list the file under `modules:` in the ruleset, and call `name::function()`",
        "eval" => "call a function instead",
        _ => return None,
    };
    Some(advice(format!("scripts cannot use `{}`", place.text()), help))
}

/// The last thing written before `place`, which is where something missing belongs.
fn just_before(place: &Place) -> Place {
    let mut before = place.source.text[..place.span.start].trim_end();
    while let Some((rest, line)) = before.rsplit_once('\n')
        && line.trim_start().starts_with("//")
    {
        before = rest.trim_end();
    }
    Place::new(&place.source, before.len().saturating_sub(1)..before.len())
}

/// Habits from YAML, rulebooks and other languages.
fn other_language(place: &Place) -> Option<Problem> {
    let line = place.whole_line();
    let before = &place.source.text[line.span.start..place.span.start];
    if ["def ", "function ", "func "]
        .iter()
        .any(|start| line.text().trim_start().starts_with(start))
    {
        return Some(
            advice("a function starts with `fn`", "write `fn main(actor, opts) { ... }`")
                .at(Place::token(&place.source, line.span.end - line.text().trim_start().len())),
        );
    }
    if place.text() == "#" {
        return Some(advice(
            "`#` does not start a comment in a script",
            "write `//`; a map starts with `#{`",
        ));
    }
    if just_before(place).text() == "%" {
        return Some(
            advice("`%` is the remainder, and not a percentage", "for half, write `* 50 / 100`")
                .at(just_before(place)),
        );
    }
    // Rhai takes such a word for a variable, and so complains of whatever follows it.
    let previous = before.trim_end().trim_end_matches(char::is_alphanumeric).len();
    let previous = Place::token(&place.source, line.span.start + previous);
    [place.clone(), previous].into_iter().find_map(|place| {
        let word = place.text();
        let help = match word {
            "and" => "write `&&`",
            "or" => "write `||`",
            "not" => "write `!`",
            "then" => "put what follows in braces: `if a > b { ... }`",
            "elif" | "elseif" => "write `else if`",
            "var" | "local" => "write `let`",
            "null" | "nil" => "write `()`",
            _ => return None,
        };
        Some(advice(format!("scripts have no `{word}`"), help).at(place))
    })
}

fn reworded(error: &Error, place: &Place, in_formula: bool) -> Problem {
    let (word, line) = (place.text(), place.whole_line());
    match error {
        Error::MissingToken(token, _)
            if token == ";" && line.text().contains("{ ") && word == ":" =>
        {
            advice("results, like any map of names, start with `#{`", "write `#{ success: true }`")
        }
        Error::MissingToken(token, _) if token == ";" && in_formula => {
            advice("an operator is missing before this", "use `+`, `-`, `*` for times, or `/`")
        }
        Error::MissingToken(token, _) if token == "," && [";", "}"].contains(&word) => {
            advice("a bracket is still open here", "close it with `)` or `]`")
        }
        Error::MissingToken(token, _) if token == "}" && word.is_empty() => {
            advice("the script ends with a `{` still open", "each `{` above needs its own `}`")
        }
        Error::BadInput(LexError::ImproperSymbol(symbol, _)) if symbol == "=" => {
            advice("one `=` sets a value, and does not compare", "to compare, write `==`")
        }
        Error::AssignmentToInvalidLHS(_) => advice(
            "only a variable, or something inside one, can be set",
            "keep a character in a variable first: `let who = character(\"name\"); who.life -= 1;`",
        ),
        Error::UnknownOperator(operator) if operator == "++" || operator == "--" => advice(
            format!("scripts have no `{operator}`"),
            format!("write `{}= 1`", &operator[..1]),
        ),
        Error::TooManyFunctions => {
            advice("this script has too many functions", "a script may have 2,000")
        }
        Error::MissingToken(token, _) if token == ";" => {
            advice("a `;` is missing after this", "end each statement with `;`")
                .at(just_before(place))
        }
        Error::MissingToken(token, purpose) => {
            let problem = Problem::new(format!("a `{token}` is missing {purpose}"));
            match token.as_str() {
                "}" | ")" | "]" | "," => {
                    problem.with_help("check that each bracket above is closed")
                }
                _ => problem,
            }
        }
        Error::UnexpectedEOF => {
            advice("the script ends too soon", "check that each bracket is closed")
        }
        Error::BadInput(LexError::UnterminatedString) => {
            advice("this text has no closing quote", "add `\"` at its end")
        }
        Error::BadInput(LexError::MalformedChar(_)) => {
            advice("text goes in double quotes", "write \"text\", not 'text'")
        }
        Error::BadInput(LexError::UnexpectedInput(found))
            if found.starts_with(['<', '>']) && line.text().contains(".count(") =>
        {
            advice(
                format!("`{found}` does not belong here"),
                "count a range of faces, as in `.count(5..=6)` for 5 or 6",
            )
        }
        Error::BadInput(LexError::UnexpectedInput(found)) => {
            Problem::new(format!("`{found}` does not belong here"))
        }
        Error::Reserved(word) => {
            advice(format!("`{word}` is a word that scripts reserve"), "choose another name")
        }
        Error::FnMissingName => advice(
            format!("a function cannot be called `{word}`"),
            "choose another name; an action can name its function with `function:`",
        ),
        Error::WrongSwitchIntegerCase => advice(
            "a single number cannot come after a range in a `switch`",
            "move this case above the ranges, or write it as one, such as `12..=12`",
        ),
        Error::ExprTooDeep => {
            advice("this is nested too deeply", "split it into functions, or use a table")
        }
        Error::WrongFnDefinition => advice(
            "a function cannot be defined inside another",
            "check that the function above has its closing `}`",
        ),
        other => Problem::new(other.to_string()),
    }
}
