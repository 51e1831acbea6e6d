//! Reads the words that name some rules: rulesets to stack, or house rules to switch on and off.

use super::{Word, span_of};
use crate::files::{FileSnapshot, Stack, split_sign};
use crate::problem::Problem;
use crate::ruleset::{Layers, Ruleset, Switch, catalogue};

/// Whether a word is like `+crits`, and is not the name of a ruleset or a flag.
pub(super) fn is_switch(word: &Word, ruleset: &Ruleset) -> bool {
    let text = word.text();
    let (sign, name) = split_sign(&text);
    sign.is_some() && !name.starts_with('-') && catalogue::find(ruleset.files(), &text).is_err()
}

/// Any rulesets to stack, and then any switches, which change those or else the rules in play.
pub(super) fn read_rules(words: &[Word], ruleset: &Ruleset) -> Result<Stack, Problem> {
    let (names, switches) =
        words.split_at(words.iter().take_while(|it| !is_switch(it, ruleset)).count());
    let Some((first, others)) = names.split_first() else {
        return ruleset.layers.switched(&read_switches(switches));
    };
    let others = Vec::from_iter(others.iter().map(Word::text));
    let stack =
        catalogue::find_all(ruleset.files(), &first.text(), &others).map_err(|problem| {
            Problem { place: problem.place.clone().or(span_of(names)), ..problem }
        })?;
    match switches {
        [] => Ok(stack),
        _ => Layers::read(&stack, &mut FileSnapshot::default())?.switched(&read_switches(switches)),
    }
}

pub(super) fn read_switches(words: &[Word]) -> Vec<Switch> {
    let switch = |word: &Word| {
        let text = word.text();
        let (sign, name) = split_sign(&text);
        Switch { is_on: sign != Some(false), name: name.to_owned(), place: word.place.clone() }
    };
    words.iter().map(switch).collect()
}

/// How many of a question's words name the rules to compare with: one ruleset, or some switches.
pub(super) fn count_rules(words: &[Word], ruleset: &Ruleset) -> usize {
    words.iter().take_while(|word| is_switch(word, ruleset)).count().max(1)
}
