//! A text as the parser reads it: each value, how it was spelt, and where.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use libyaml_safer::{EventData, Parser, ScalarStyle};

use super::syntax;
use crate::problem::{Place, Problem, Source};

/// Parsing takes time that grows with the square of the depth, so it is stopped here.
pub(super) const DEEPEST: usize = 128;
const MOST_TOKENS: usize = 500_000;
/// Stands in for a `!` that the parser must not see.
const MASK: char = '~';

pub(crate) struct Token {
    pub kind: TokenKind,
    /// From its anchor or tag, if it has one. For a list or a map, only the opening.
    pub span: Range<usize>,
    pub anchor: Option<String>,
    pub tag: Option<String>,
    /// Whether some alias stands for this.
    pub aliased: bool,
}

pub(crate) enum TokenKind {
    Scalar {
        text: String,
        quoted: bool,
    },
    /// The position of the token that it stands for.
    Alias(usize),
    List,
    Map,
    /// Closes the innermost list or map.
    End,
}

/// The tokens of one value, or none if the text is empty.
pub(crate) fn read_tokens(source: &Arc<Source>, scale: usize) -> Result<Vec<Token>, Problem> {
    let text = &source.text;
    let mut ended = without_open_tags(text);
    // The parser panics where a text ends in the middle of a line.
    if !ended.ends_with('\n') {
        ended.push('\n');
    }
    let (mut parser, mut input) = (Parser::new(), ended.as_bytes());
    parser.set_input_string(&mut input);
    let (mut tokens, mut anchors, mut depth) = (Vec::<Token>::new(), HashMap::new(), 0);
    loop {
        let parsed = parser.parse().map_err(|error| syntax::explain(source, error))?;
        let span = parsed.start_mark.index as usize..parsed.end_mark.index as usize;
        let stop = |problem: Problem| problem.at(Place::token(source, span.start));
        let (kind, anchor, tag) = match parsed.data {
            EventData::StreamEnd => return Ok(tokens),
            EventData::DocumentStart { .. } if !tokens.is_empty() => {
                return Err(Problem::new("this file holds more than one YAML document")
                    .with_help("remove the `---` line")
                    .at(Place::new(source, span.start..span.start + 3)));
            }
            EventData::Alias { anchor } => {
                let target: usize =
                    *anchors.get(&anchor).ok_or_else(|| stop(syntax::unknown_anchor()))?;
                tokens[target].aliased = true;
                (TokenKind::Alias(target), None, None)
            }
            EventData::Scalar { anchor, tag, mut value, style, .. } => {
                // A block of text keeps its last line break, which may be the one that was added.
                let ends_text = |it: &str| it.chars().last() == text.chars().last();
                if span.end > text.len() && value.strip_suffix('\n').is_some_and(ends_text) {
                    value.pop();
                }
                let quoted = style != ScalarStyle::Plain;
                let starts = [span.start, span.end.saturating_sub(value.len())];
                let is_tag = |start| text.as_bytes().get(start) == Some(&b'!');
                let hidden = !quoted && value.starts_with(MASK) && starts.into_iter().any(is_tag);
                let tag = tag.or(hidden.then(|| "!".to_owned()));
                if value.contains(MASK) {
                    value = unmasked(&value, style, text, &ended, span.clone());
                }
                (TokenKind::Scalar { text: value, quoted }, anchor, tag)
            }
            EventData::SequenceStart { anchor, tag, .. } => (TokenKind::List, anchor, tag),
            EventData::MappingStart { anchor, tag, .. } => (TokenKind::Map, anchor, tag),
            EventData::SequenceEnd | EventData::MappingEnd => (TokenKind::End, None, None),
            _ => continue,
        };
        match kind {
            TokenKind::List | TokenKind::Map if depth == DEEPEST => {
                return Err(stop(syntax::too_deep()));
            }
            _ if tokens.len() == MOST_TOKENS * scale => return Err(stop(syntax::too_large())),
            TokenKind::List | TokenKind::Map => depth += 1,
            TokenKind::End => depth -= 1,
            TokenKind::Scalar { .. } | TokenKind::Alias(_) => {}
        }
        anchors.extend(anchor.clone().map(|name| (name, tokens.len())));
        tokens.push(Token { kind, span, anchor, tag, aliased: false });
    }
}

/// The parser also panics at a tag that a comma ends, as in `[!a, b]`. With another letter for
/// its `!`, that is plain text of the same length.
fn without_open_tags(text: &str) -> String {
    let mut plain = String::with_capacity(text.len() + 1);
    for word in text.split_inclusive([' ', '\t', '\n']) {
        let (before, last) = word.split_at(word.rfind(',').unwrap_or(0));
        for letter in before.chars() {
            let opens_tag = letter == '!' && !plain.ends_with(char::is_alphanumeric);
            plain.push(if opens_tag { MASK } else { letter });
        }
        plain += last;
    }
    plain
}

/// Puts each `!` back in the value at `span`. They are paired from the end, since a tag or a
/// comment can come before the value.
fn unmasked(
    value: &str,
    style: ScalarStyle,
    text: &str,
    masked: &str,
    span: Range<usize>,
) -> String {
    let mut written = masked.get(span.clone()).unwrap_or_default().to_ascii_lowercase();
    if style == ScalarStyle::DoubleQuoted {
        // An escape can spell the mask too. Each keeps its length here.
        written = written.replace(r"\\", "  ");
        for escape in [r"\x7e", r"\u007e", r"\u0000007e"] {
            written = written.replace(escape, &format!("{MASK:0$}", escape.len()));
        }
    }
    let places = written.rmatch_indices(MASK).map(|(at, _)| span.start + at);
    let mut whole = value.to_owned();
    for ((at, _), _) in
        value.rmatch_indices(MASK).zip(places).filter(|it| text[it.1..].starts_with('!'))
    {
        whole.replace_range(at..=at, "!");
    }
    whole
}
