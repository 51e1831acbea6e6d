//! What one side of a die shows.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::spelling::{MINUS_SIGNS, fold, is_blank, whole};

/// The word for a face with nothing on it.
pub(crate) const BLANK: &str = "blank";

/// What one side of a die shows. Faces are ordered by their numbers, and one with none is lowest.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    /// A number and nothing else.
    Number(i64),
    /// Symbols, perhaps beside a number, or nothing at all.
    Marked(Arc<Marks>),
}

/// What is on a face that is not just a number.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Marks {
    number: Option<i64>,
    /// In alphabetical order, each as often as it shows.
    symbols: Vec<Arc<str>>,
}

impl Face {
    pub(crate) fn new(number: Option<i64>, mut symbols: Vec<Arc<str>>) -> Self {
        symbols.sort_by_cached_key(|symbol| fold(symbol));
        match number {
            Some(number) if symbols.is_empty() => Self::Number(number),
            _ => Self::Marked(Arc::new(Marks { number, symbols })),
        }
    }

    /// Its number, if it has one.
    pub fn number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Marked(marks) => marks.number,
        }
    }

    /// Each symbol, as often as it shows.
    pub fn symbols(&self) -> &[Arc<str>] {
        match self {
            Self::Number(_) => &[],
            Self::Marked(marks) => &marks.symbols,
        }
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.number().is_none() && self.symbols().is_empty()
    }

    /// Whether both are the same face, in any letter case.
    pub(super) fn matches(&self, typed: &Self) -> bool {
        let folded = |face: &Self| face.symbols().iter().map(|it| fold(it)).collect::<Vec<_>>();
        self.number() == typed.number() && folded(self) == folded(typed)
    }

    /// Whether a word could be a symbol's name.
    pub(crate) fn is_symbol(word: &str) -> bool {
        word.starts_with(char::is_alphabetic)
            && word.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
    }

    /// Reads `4`, `hit+luck`, `1+burn` or `blank`. A Fate die may be `+` or `-`.
    pub(crate) fn read(word: &str) -> Option<Self> {
        let number = match word {
            "+" => Some(1),
            _ if word.strip_prefix(MINUS_SIGNS) == Some("") => Some(-1),
            _ => whole(word),
        };
        if let Some(number) = number {
            return Some(Self::Number(number));
        } else if word.eq_ignore_ascii_case(BLANK) {
            return Some(Self::new(None, Vec::new()));
        }
        let (symbols, others): (Vec<_>, Vec<_>) =
            word.split('+').partition(|it| Self::is_symbol(it));
        let number = match others[..] {
            [] => None,
            [only] => Some(whole(only)?),
            _ => return None,
        };
        Some(Self::new(number, symbols.into_iter().map(Arc::from).collect()))
    }

    /// Reads faces with commas or spaces between them.
    pub(crate) fn read_all(text: &str) -> Option<Vec<Self>> {
        let words = text.split(|letter| letter == ',' || is_blank(letter));
        let faces = words.filter(|word| !word.is_empty()).map(Self::read);
        faces.collect::<Option<_>>().filter(|_| !has_modifier(text))
    }
}

/// Whether a number with a sign comes after a space and no comma, as a modifier does in `3 +2`.
/// It is a face only among Fate dice, where either every 1 has its `+` or none has.
fn has_modifier(text: &str) -> bool {
    let words: Vec<&str> = text.split(is_blank).filter(|word| !word.is_empty()).collect();
    let has_sign = |word: &str| word.starts_with('+') || word.starts_with(MINUS_SIGNS);
    let is_added = |[before, word]: &[&str; 2]| {
        !before.ends_with(',') && has_sign(word) && whole(word).is_some()
    };
    let is_fate = |word: &&str| matches!(Face::read(word), Some(Face::Number(-1..=1)));
    words.array_windows().any(is_added)
        && (!words.iter().all(is_fate) || words.contains(&"1") && words.contains(&"+1"))
}

impl Ord for Face {
    fn cmp(&self, other: &Self) -> Ordering {
        self.number().cmp(&other.number()).then_with(|| self.symbols().cmp(other.symbols()))
    }
}

impl PartialOrd for Face {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Face {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.number().map(|number| number.to_string());
        let parts: Vec<&str> =
            number.as_deref().into_iter().chain(self.symbols().iter().map(|it| &**it)).collect();
        formatter.pad(&if parts.is_empty() { BLANK.to_owned() } else { parts.join("+") })
    }
}

/// A number, or else the text that `dice=` would take.
impl Serialize for Face {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => number.serialize(serializer),
            Self::Marked(_) => serializer.collect_str(self),
        }
    }
}
