//! Changes someone's YAML to say something else, and leaves the rest as they wrote it.

use std::ops::Range;

use super::{flow, yaml_text};
use crate::problem::Source;
use crate::yaml::parse::tokens::{Token, TokenKind, read_tokens};
use crate::yaml::{Document, Node};

/// Where a value is written.
struct Written {
    end: usize,
    /// Whether it holds an alias, which a change elsewhere could reach.
    has_alias: bool,
    /// Empty for anything but a map whose keys are all written in it.
    entries: Vec<MapEntry>,
    is_in_braces: bool,
}

struct MapEntry {
    name: String,
    key: Range<usize>,
    value: Written,
}

struct Rewriter<'a> {
    text: &'a str,
    spells_out_aliases: bool,
    /// Whether text of several lines is written as such.
    keeps_lines: bool,
    /// Insertions at one place come in the order that they are to stand in.
    edits: Vec<(Range<usize>, String)>,
}

/// The document with `wanted` as its root, unless it is written in a way that this cannot follow.
pub(crate) fn rewritten(document: &Document, wanted: &Node) -> Option<Document> {
    let text = &document.source.text;
    let tokens = read_tokens(&document.source, 1).ok()?;
    let written = read_value(text, &mut tokens.iter())?;
    // A change under an anchor would show at its aliases too, unless they are spelt out.
    // Lines of text would take in a comment that follows them.
    let ways = [(false, true), (true, true), (false, false), (true, false)];
    ways.into_iter().find_map(|(spells_out_aliases, keeps_lines)| {
        let mut rewriter = Rewriter { text, spells_out_aliases, keeps_lines, edits: Vec::new() };
        rewriter.map(&written, &document.root, wanted)?;
        let source = Source::file(document.source.name(), rewriter.finish()?);
        Document::parse(source).ok().filter(|edited| edited.root == *wanted)
    })
}

/// Takes the tokens of one value.
fn read_value(text: &str, tokens: &mut std::slice::Iter<'_, Token>) -> Option<Written> {
    let token = tokens.next()?;
    // A block of text runs on over the blank lines after it, and so may pass the end of the file.
    let end = text.get(..token.span.end.min(text.len()))?.trim_end().len();
    let has_alias = matches!(token.kind, TokenKind::Alias(_));
    let mut written = Written { end, has_alias, entries: Vec::new(), is_in_braces: false };
    if !matches!(token.kind, TokenKind::Map | TokenKind::List) {
        return Some(written);
    }
    let mut children = Vec::new();
    while let Some(next) = tokens.as_slice().first().filter(|it| !matches!(it.kind, TokenKind::End))
    {
        let child = read_value(text, tokens)?;
        (written.end, written.has_alias) = (child.end, written.has_alias || child.has_alias);
        children.push((next, child));
    }
    let closing = &tokens.next()?.span;
    if !closing.is_empty() {
        (written.end, written.is_in_braces) = (closing.end, true);
    }
    let mut children = children.into_iter().filter(|_| matches!(token.kind, TokenKind::Map));
    while let (Some((key, _)), Some((_, value))) = (children.next(), children.next()) {
        match &key.kind {
            TokenKind::Scalar { text, quoted } if *quoted || text != "<<" => {
                written.entries.push(MapEntry { name: text.clone(), key: key.span.clone(), value });
            }
            _ => return Some(Written { entries: Vec::new(), ..written }),
        }
    }
    Some(written)
}

impl Rewriter<'_> {
    /// Edits a map entry by entry. With `None`, it has to be replaced whole.
    fn map(&mut self, written: &Written, now: &Node, wanted: &Node) -> Option<()> {
        let (Node::Map(now), Node::Map(wanted)) = (now, wanted) else { return None };
        let Written { entries, is_in_braces, .. } = written;
        let last_kept = entries.iter().rposition(|entry| wanted.contains_key(&entry.name))?;
        let indent = (!is_in_braces).then(|| self.column(entries[0].key.start));
        for (at, MapEntry { name, key, value }) in entries.iter().enumerate() {
            let Some(new) = wanted.get(name) else {
                let span = match indent {
                    Some(_) => self.end_of_text_before(key.start)..self.end_of_line(value.end),
                    None if at < last_kept => key.start..entries[at + 1].key.start,
                    None => entries[at - 1].value.end..value.end,
                };
                self.edits.push((span, String::new()));
                continue;
            };
            let old = &now[name];
            let is_stale = old != new || (self.spells_out_aliases && value.has_alias);
            if is_stale && self.map(value, old, new).is_none() {
                self.edits.push((key.end..value.end, self.after_key(new, indent)));
            }
        }
        let end = entries[last_kept].value.end;
        let at = match indent {
            // A new section goes last, below any comments.
            Some(0) => self.end_of_line(self.text.trim_end().len()),
            Some(_) => self.end_of_line(end),
            None => end,
        };
        for (name, value) in wanted.iter().filter(|(name, _)| !now.contains_key(*name)) {
            let gap = if indent == Some(0) { "\n" } else { "" };
            self.edits.push((at..at, format!("{gap}{}", self.entry(name, value, indent))));
        }
        Some(())
    }

    fn column(&self, offset: usize) -> usize {
        self.text[..offset].bytes().rev().take_while(|byte| *byte != b'\n').count()
    }

    /// The end of the last line before a key's own that is not blank.
    fn end_of_text_before(&self, key: usize) -> usize {
        self.end_of_line(self.text[..key].trim_end().len()).min(key)
    }

    fn end_of_line(&self, offset: usize) -> usize {
        self.text[offset..].find('\n').map_or(self.text.len(), |rest| offset + rest)
    }

    fn finish(mut self) -> Option<String> {
        self.edits.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut edited, mut done) = (String::new(), 0);
        for (span, new) in &self.edits {
            edited += self.text.get(done..span.start)?;
            edited += new;
            done = span.end;
        }
        Some(edited + self.text.get(done..)?)
    }

    /// An entry that follows another: on a line of its own at this indent, or else in braces.
    fn entry(&self, name: &str, value: &Node, indent: Option<usize>) -> String {
        let lead = indent.map_or(", ".to_owned(), |indent| format!("\n{}", " ".repeat(indent)));
        format!("{lead}{}{}", yaml_text(name), self.after_key(value, indent))
    }

    fn after_key(&self, value: &Node, indent: Option<usize>) -> String {
        match (value, indent.map(|indent| indent + 2)) {
            (Node::Map(entries), Some(inner)) if !entries.is_empty() => {
                let lines =
                    entries.iter().map(|(name, value)| self.entry(name, value, Some(inner)));
                format!(":{}", lines.collect::<String>())
            }
            (Node::Text(text), Some(inner)) if self.keeps_lines && text.ends_with('\n') => {
                let lines = text.lines().map(|line| format!("\n{}{line}", " ".repeat(inner)));
                format!(": |{}", lines.collect::<String>())
            }
            _ => format!(": {}", flow(value)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Document {
        Document::parse(Source::typed(text)).unwrap()
    }

    #[test]
    fn only_what_differs_is_touched() {
        for (text, wanted, expected) in [
            ("a: 1 # one\nb: 2\n", "{a: 3, b: 2}", "a: 3 # one\nb: 2\n"),
            (
                "a:\n    b: 1\n    c: 2\n# end\n",
                "a: {b: 1, d: 4}",
                "a:\n    b: 1\n    d: 4\n# end\n",
            ),
            ("a: 1\n\nb: 2\n# end\n", "{a: 1, c: 3}", "a: 1\n# end\n\nc: 3\n"),
            ("a: { b: 1, c: 2, d: 3 }", "a: {c: 2, e: 5}", "a: { c: 2, e: 5 }"),
            ("a: |\n  text\n\nb:\n", "{a: 1, b: {c: 2}}", "a: 1\n\nb:\n  c: 2\n"),
            ("a: 1\n", "{a: 1, b: \"x\\ny\\n\"}", "a: 1\n\nb: |\n  x\n  y\n"),
            ("a: 1 # one\n", "a: \"x\\n\"", "a: \"x\\u000a\" # one\n"),
            ("a: |\n  x\n", "a: \"y\\n\"", "a: |\n  y\n"),
            ("a: |\n  x\n", "{a: \"x\\n\", b: 1}", "a: |\n  x\n\nb: 1\n"),
            ("é:\n- 1\n- 2\nb: 2", "{é: [3], b: 2}", "é: [3]\nb: 2"),
            ("a: &x { b: 1 }\nc: *x", "{a: {b: 2}, c: {b: 1}}", "a: &x { b: 2 }\nc:\n  b: 1"),
            ("z: 0\na: &x { b: 1 }\nc: { <<: *x }", "{z: 0, c: {b: 1}}", "z: 0\nc:\n  b: 1"),
        ] {
            let edited = rewritten(&parse(text), &parse(wanted).root).unwrap();
            assert_eq!(edited.source.text, expected);
        }
    }
}
