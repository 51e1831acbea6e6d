//! What a cell of items stands for, which depends on its column.

use std::collections::HashMap;

use super::{STATS, entries_of};
use crate::problem::{Problem, Source};
use crate::ruleset::{AsValue, FieldType, merge_all};
use crate::spelling::fold;
use crate::spreadsheet::{GUARD, SourceCell};
use crate::world::Kind;
use crate::yaml::{Document, Entries, KeyPath, Node, shape};

const DEFAULT: &str = "default";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CellKind {
    /// A script, a formula or words, which are taken as they are.
    Verbatim,
    Text,
    Switch,
    /// Values with commas between them.
    List,
    /// YAML, which needs no braces.
    Keys,
    /// A number, or else text for the rules to make what they can of.
    Number,
}

/// The stats of a kind of item, each with its spelling, by their folded names.
pub(super) struct StatKinds(HashMap<String, (String, CellKind)>);

impl StatKinds {
    /// From the kind's `stats` in each layer, the lowest first.
    pub fn of<'a>(declared: impl Iterator<Item = &'a Node>) -> Self {
        let as_root = |stats: &Node| Node::Map(Entries::from([(STATS.to_owned(), stats.clone())]));
        let (merged, _) = merge_all(&Vec::from_iter(declared.map(as_root)), &mut Vec::new());
        let stat =
            |(name, spec): (&String, _)| (fold(name), (name.clone(), CellKind::of_stat(spec)));
        Self(entries_of(merged.get(STATS)).map(stat).collect())
    }

    /// The keys that a heading's folded words stand for, and what is under them. It `is_divided` if
    /// some column is for a part of the same thing, as `uses.refills` is of `uses`.
    pub fn column(&self, words: &[String], is_divided: bool) -> (Vec<String>, CellKind) {
        let (mut keys, last) = (words.to_vec(), &words[words.len() - 1]);
        let Some((stat, kind)) = self.0.get(&words[0]) else {
            return (keys, CellKind::of_key(words));
        };
        keys[0].clone_from(stat);
        if words.len() == 1 && is_divided && *kind != CellKind::Keys {
            keys.push(DEFAULT.to_owned());
        }
        (keys, if words.len() == 1 || last == DEFAULT { *kind } else { CellKind::of_key(words) })
    }
}

impl CellKind {
    /// A fault in the stat is reported when that is built.
    fn of_stat(spec: &Node) -> Self {
        let declared = |written| {
            let mut faults = Vec::new();
            let kind = shape::<FieldType>(written, KeyPath::default(), &mut faults).kind();
            if faults.is_empty() { kind } else { Kind::Text }
        };
        let default = spec.entries().map_or(Some(spec), |keys| keys.get(DEFAULT));
        match spec.get("type").map(declared).or_else(|| Kind::of(&default?.guess().ok()?)) {
            Some(Kind::Number) | None => Self::Number,
            Some(Kind::Boolean) => Self::Switch,
            Some(Kind::List | Kind::Characters) => Self::List,
            Some(Kind::Map) => Self::Keys,
            Some(Kind::Text | Kind::Character) => Self::Text,
        }
    }

    fn of_key(keys: &[String]) -> Self {
        match Vec::from_iter(keys.iter().map(String::as_str))[..] {
            [.., "penalties" | "cost" | "choices", _] => Self::Number,
            [.., "help" | "do" | "script" | "if" | "unless" | "free_if" | "derived"] => {
                Self::Verbatim
            }
            [.., "penalties" | "hooks" | "options" | "actions" | "cost" | "stats"] => Self::Keys,
            [.., "secret" | "hidden" | "brief" | "required"] => Self::Switch,
            [.., "refills" | "immune" | "takes" | "named" | "patch" | "choices"] => Self::List,
            _ => Self::Number,
        }
    }

    pub fn read(self, cell: &SourceCell) -> Result<Node, Problem> {
        let guarded = unguarded(cell.trimmed());
        let text = guarded.unwrap_or(cell.trimmed());
        let has_keys = text.starts_with('{') && text.contains(':');
        Ok(match (self, text.to_lowercase().as_str()) {
            (Self::Verbatim, _) => Node::Text(text.to_owned()),
            (Self::Text, _) if guarded.is_some() || !has_keys => Node::Text(text.to_owned()),
            _ if text.starts_with(['{', '[']) => yaml_in(text)?,
            (Self::Switch, "x" | "y" | "1" | "✓" | "✔") => Node::Bare(true.to_string()),
            (Self::Switch, "n" | "0") => Node::Bare(false.to_string()),
            (Self::List, _) => yaml_in(&format!("[{}]", text.replace([';', '\n'], ",")))?,
            (Self::Keys, _) if text.contains('\n') || text.starts_with("- ") => yaml_in(text)?,
            (Self::Keys, _) if text.contains(':') => yaml_in(&format!("{{{text}}}"))?,
            _ if let Some(number) = in_brackets(text) => {
                return Err(Problem::new(format!("`{text}` could be {number} or -{number}"))
                    .with_help("write the one that is meant, with no brackets"));
            }
            _ => match (SourceCell { text: text.to_owned(), ..cell.clone() }).number()? {
                Some(number) => Node::Bare(number.to_string()),
                None => Node::Text(text.to_owned()),
            },
        })
    }
}

/// Text without the mark that keeps a spreadsheet from taking it for a number or a formula.
fn unguarded(text: &str) -> Option<&str> {
    let needs_guard = |first: char| first.is_numeric() || "=+-@[{".contains(first);
    text.strip_prefix(GUARD).filter(|rest| rest.starts_with(needs_guard))
}

/// Accounts write a negative number so, and a formula would take it for a positive one.
fn in_brackets(text: &str) -> Option<u64> {
    text.strip_prefix('(')?.strip_suffix(')')?.trim().parse().ok()
}

fn yaml_in(text: &str) -> Result<Node, Problem> {
    Ok(Document::parse(Source::typed(text))?.root)
}
