//! Refuses text that YAML would read without complaint, but not as its author meant.

use std::sync::Arc;

use super::tokens::{Token, TokenKind};
use super::{comments, syntax};
use crate::problem::{Place, Problem, Source};

const STANDARD_TAGS: [&str; 7] = ["str", "int", "float", "bool", "null", "seq", "map"];
const CURLY_QUOTES: [char; 5] = ['“', '”', '‘', '’', '„'];

/// A list or a map that is being read.
struct Parent<'a> {
    is_map: bool,
    /// Whether it is written in `[ ]` or `{ }`.
    is_bracketed: bool,
    /// Its keys and values so far, each with its text if that is unquoted.
    children: Vec<Option<&'a str>>,
}

/// An unquoted key or value.
struct Unquoted<'a> {
    source: &'a Arc<Source>,
    token: &'a Token,
    text: &'a str,
    parent: &'a Parent<'a>,
}

pub(super) fn check(source: &Arc<Source>, tokens: &[Token]) -> Result<(), Problem> {
    let mut parents: Vec<Parent<'_>> = Vec::new();
    for token in tokens {
        check_tag(token).map_err(|problem| problem.at(Place::token(source, token.span.start)))?;
        let unquoted = match &token.kind {
            TokenKind::End => {
                parents.pop();
                continue;
            }
            TokenKind::Scalar { text, quoted: false } => Some(text.as_str()),
            _ => None,
        };
        if let Some(parent) = parents.last_mut() {
            unquoted.map_or(Ok(()), |text| Unquoted { source, token, text, parent }.check())?;
            parent.children.push(unquoted);
        } else if let Some(text) = unquoted {
            comments::check(source, None, text, token.span.end)?;
        }
        if let TokenKind::List | TokenKind::Map = token.kind {
            let opening = source.text.get(token.span.clone()).unwrap_or_default();
            parents.push(Parent {
                is_map: matches!(token.kind, TokenKind::Map),
                is_bracketed: opening.ends_with(['[', '{']),
                children: Vec::new(),
            });
        }
    }
    Ok(())
}

fn check_tag(token: &Token) -> Result<(), Problem> {
    let Some(tag) = &token.tag else { return Ok(()) };
    if tag.strip_prefix("tag:yaml.org,2002:").is_some_and(|name| STANDARD_TAGS.contains(&name)) {
        return Ok(());
    }
    Err(Problem::new("YAML reads a value that starts with `!` as a tag")
        .with_help("put the whole value in quotes, as in \"!grappled\""))
}

impl Unquoted<'_> {
    fn check(&self) -> Result<(), Problem> {
        let checks = [
            Self::curly_quotes,
            Self::idle_anchor,
            Self::capital_null,
            Self::thousands,
            Self::after_comma,
            Self::joined_items,
        ];
        if let Some(problem) = checks.iter().find_map(|check| check(self)) {
            return Err(problem.at(Place::token(self.source, self.token.span.start)));
        }
        let key = self.earlier(1).filter(|_| self.parent.is_map && !self.is_key());
        comments::check(self.source, key, self.text, self.token.span.end)
    }

    fn is_key(&self) -> bool {
        self.parent.is_map && self.parent.children.len().is_multiple_of(2)
    }

    /// The unquoted text that is `back` places before this in its list or map.
    fn earlier(&self, back: usize) -> Option<&str> {
        self.parent.children[self.parent.children.len().checked_sub(back)?]
    }

    fn after(&self) -> &str {
        self.source.text.get(self.token.span.end..).unwrap_or_default()
    }

    /// Text that its author meant to quote, but with a word processor's quotes.
    fn curly_quotes(&self) -> Option<Problem> {
        let rest = self.text.strip_prefix(CURLY_QUOTES)?;
        (rest.ends_with(CURLY_QUOTES) || !rest.contains(CURLY_QUOTES)).then(syntax::curly_quotes)
    }

    /// `&more to come`
    fn idle_anchor(&self) -> Option<Problem> {
        let name = self.token.anchor.as_ref()?;
        let start = self.token.span.start;
        (!self.token.aliased && !comments::is_complete(self.text)).then_some(())?;
        let help = "put the whole text in quotes to keep it, or remove it, since no alias uses it";
        let message = format!("YAML takes `&{name:.40}` for an anchor, and would drop it");
        let anchor = Place::new(self.source, start..start + 1 + name.len());
        Some(Problem::new(message).with_help(help).at(anchor))
    }

    /// `[Fire, Null, Ice]`
    fn capital_null(&self) -> Option<Problem> {
        let is_null = matches!(self.text, "Null" | "NULL") && self.token.tag.is_none();
        (is_null && !self.is_key()).then(|| {
            Problem::new(format!("YAML takes `{}` for no value at all", self.text))
                .with_help("put it in quotes to keep the word, or write `null` for no value")
        })
    }

    /// `[1,000, 2,500]`, but not `[100,200,300]`.
    fn thousands(&self) -> Option<Problem> {
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let earlier =
            self.earlier(1).filter(|_| self.parent.is_bracketed && digits(self.text) == 3)?;
        let before = self.source.text.get(..self.token.span.start)?.strip_suffix(',')?;
        let lead = before.bytes().rev().take_while(u8::is_ascii_digit).count();
        let is_cut = match self.is_key() {
            true => self.lacks_colon(),
            false => self.text.starts_with('0') || self.after().starts_with(", "),
        };
        (is_cut && (1..=3).contains(&lead) && !earlier.starts_with('0')).then(|| {
            Problem::new("inside brackets a comma ends a value, and one has cut a number in two").with_help(
                "write `1000` for `1,000`, or put text in quotes; between two values, put a space after the comma",
            )
        })
    }

    fn lacks_colon(&self) -> bool {
        self.after().trim_start().starts_with([',', '}'])
    }

    /// `{ 1: Rain, then fog }`
    fn after_comma(&self) -> Option<Problem> {
        (self.parent.is_bracketed && self.is_key() && self.lacks_colon()).then_some(())?;
        let cut =
            self.earlier(1).filter(|value| !value.is_empty() && !comments::is_complete(value))?;
        let is_formula = cut.matches('(').count() > cut.matches(')').count();
        Some(match is_formula {
            true => {
                Problem::new("inside `{ }` a comma ends a value, and one has cut a formula in two")
                    .with_help("put the formula in quotes, as in \"max(1, size)\"")
            }
            false => Problem::new(format!(
                "inside `{{ }}` a comma ends a value, so `{:.40}` is cut off",
                self.text
            ))
            .with_help("put a value that has a comma in quotes; if this is a key, add its colon"),
        })
    }

    /// A list item that is indented too far, and so continues the text of the one above.
    fn joined_items(&self) -> Option<Problem> {
        let written =
            self.source.text.get(self.token.span.clone()).filter(|_| !self.parent.is_map)?;
        let mut lines = written.split_inclusive('\n');
        let item =
            lines.by_ref().skip(1).map(str::trim_start).find(|line| line.starts_with("- "))?;
        let dash = self.token.span.end - lines.map(str::len).sum::<usize>() - item.len();
        let problem =
            Problem::new("this item is indented too far, so YAML joins it to the one above");
        let help = "line up the dashes, or put the whole text in quotes";
        Some(problem.with_help(help).at(Place::token(self.source, dash)))
    }
}
