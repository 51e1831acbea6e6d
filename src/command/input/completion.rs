//! Finds the word that is being typed, and keeps the candidates that it could become.

use std::sync::Arc;

use super::candidates::Candidates;
use crate::command::line::{flag_takes, is_base_flag};
use crate::command::syntax::flags::split_flag;
use crate::command::{ArgKind, NameScope, Verb, Word, split_words};
use crate::ruleset::Ruleset;
use crate::spelling::{fold, quoted};
use crate::world::World;

/// Completes lines for one moment of a game. It can be sent to the thread that reads the keyboard.
#[derive(Clone, Debug)]
pub struct Completions {
    ruleset: Arc<Ruleset>,
    world: World,
}

/// What some text reads as, if it can be typed and is one word.
fn typeable(text: &str) -> Option<String> {
    let [word]: [Word; 1] = split_words(text).ok()?.try_into().ok()?;
    (!text.contains(char::is_control)).then(|| word.text())
}

/// A line as far as the cursor.
struct Unfinished {
    words: Vec<Word>,
    /// The word that is being typed, with any open quote closed.
    last: Option<Word>,
}

impl Unfinished {
    /// `None` inside a comment, or in a line that no ending would mend.
    fn read(typed: &str) -> Option<Self> {
        let closed = |quote: &str| split_words(&format!("{typed}{quote}")).ok();
        // A lone apostrophe is a letter, so the line would be read without complaint.
        let ends_in_apostrophes = |words: &Vec<Word>| {
            words.last().is_some_and(|word| {
                let text = word.raw();
                word.place.span.end > typed.len()
                    && text.len() > 1
                    && text.starts_with('\'')
                    && text.matches('\'').count() == 2
            })
        };
        let mut words = closed("'")
            .filter(ends_in_apostrophes)
            .or_else(|| ["", "\"", "`"].into_iter().find_map(closed))?;
        let end = words.last().map_or(0, |word| word.place.span.end);
        if typed.get(end..).is_some_and(|rest| !rest.trim().is_empty()) {
            return None;
        }
        let last = words.pop_if(|word| end >= typed.len() && !word.is(";"));
        Some(Self { words, last })
    }
}

impl Completions {
    pub(crate) fn new(ruleset: &Arc<Ruleset>, world: &World) -> Self {
        Self { ruleset: Arc::clone(ruleset), world: world.clone() }
    }

    /// For the text before the cursor: the byte where its last word starts, and what that word
    /// could become. A word that needs more after it ends in `=` or `.`.
    pub fn complete(&self, typed: &str) -> (usize, Vec<String>) {
        let Some(Unfinished { words, last }) = Unfinished::read(typed) else {
            return (typed.len(), Vec::new());
        };
        let start = last.as_ref().map_or(typed.len(), |word| word.place.span.start);
        let begun = fold(&last.as_ref().map(Word::text).unwrap_or_default());
        let (ruleset, world) = (&self.ruleset, &self.world);
        let mut candidates = Candidates { ruleset, world, last: last.as_ref() }.in_line(&words);
        candidates.retain(|it| typeable(it).is_some_and(|text| fold(&text).starts_with(&begun)));
        (start, candidates)
    }

    /// If the text before the cursor ends in a path: the byte where that starts, and the path so
    /// far, without its quotes.
    pub fn path_begun(&self, typed: &str) -> Option<(usize, String)> {
        let Unfinished { words, last } = Unfinished::read(typed)?;
        let scope = NameScope { ruleset: &self.ruleset, world: &self.world };
        let (verb, rest) = (scope.verb(&words)?, &words[1..]);
        let asks = matches!(verb, Verb::Odds | Verb::Compare);
        let begun = |word: &Word| (word.place.span.start, word.text());
        if let Some((flag, Some(path))) = last.as_ref().map(split_flag).filter(|_| asks)
            && flag_takes(&flag) == Some(ArgKind::File)
        {
            return Some(begun(&path));
        }
        let (start, path) = last.as_ref().map_or((typed.len(), String::new()), begun);
        if path.starts_with('+')
            && verb.row().takes == ArgKind::Ruleset
            && typed[start..].starts_with('+')
        {
            return self.complete(typed).1.is_empty().then(|| (start + 1, path[1..].to_owned()));
        }
        let takes = match (verb, rest) {
            (_, []) => verb.row().takes,
            (Verb::New, [flag, _]) if is_base_flag(flag) => ArgKind::File,
            (_, [.., flag]) if asks || verb == Verb::New => flag_takes(flag)?,
            _ => return None,
        };
        // A ruleset's name comes before a path, and so does a skill after a character's name.
        let is_path = match takes {
            ArgKind::File if !rest.is_empty() || !scope.has(&words[0]) => true,
            ArgKind::File | ArgKind::Ruleset => self.complete(typed).1.is_empty(),
            _ => false,
        };
        is_path.then_some((start, path))
    }

    /// A path as one word of a line, in quotes if it needs them. A few cannot be typed at all.
    pub fn word_for(path: &str) -> Option<String> {
        let plain = quoted(path);
        // Bare, it could be taken for a flag.
        let spelt = if plain.starts_with('-') { format!("\"{plain}\"") } else { plain };
        (typeable(&spelt)? == path).then_some(spelt)
    }
}
