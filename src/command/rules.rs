//! Reads the words that name some rules: rulesets to stack, or house rules to switch on and off.

use super::{Word, span_of};
use crate::files::{Stack, split_sign};
use crate::problem::Problem;
use crate::ruleset::{Ruleset, catalogue};

/// Whether a word is like `+crits`, and is not the name of a ruleset, a flag or a number.
pub(super) fn is_switch(word: &Word, ruleset: &Ruleset) -> bool {
    let text = word.text();
    let (sign, name) = split_sign(&text);
    sign.is_some() && !name.starts_with('-') && catalogue::find(ruleset.files(), &text).is_err()
}

/// If the first word is a switch, they all change the rules in play. There is at least one.
pub(super) fn read_rules(words: &[Word], ruleset: &Ruleset) -> Result<Stack, Problem> {
    let names = Vec::from_iter(words.iter().map(Word::text));
    if !is_switch(&words[0], ruleset) {
        let found = catalogue::find_all(ruleset.files(), &names[0], &names[1..]);
        return found.map_err(|problem| span_of(words).into_iter().fold(problem, Problem::at));
    }
    let switches = names.iter().map(|name| split_sign(name));
    let switches =
        Vec::from_iter(switches.map(|(sign, name)| (sign != Some(false), name.to_owned())));
    ruleset.layers.switched(&switches).map_err(|(at, problem)| problem.at(words[at].place.clone()))
}

/// How many of a question's words name the rules to compare with: one, and any switches after it.
pub(super) fn count_rules(words: &[Word], ruleset: &Ruleset) -> usize {
    let is_number = |word: &Word| {
        split_sign(word.raw()).1.starts_with(|it: char| it.is_ascii_digit() || it == '(')
    };
    1 + words[1..].iter().take_while(|word| is_switch(word, ruleset) && !is_number(word)).count()
}
