//! What follows `help`.

use super::syntax::verbs::CLAUSE_WORDS;
use super::{FlagRow, Verb, Word, command_names};
use crate::problem::{Problem, unknown};
use crate::ruleset::{KeyHelp, Ruleset, explain_key, top_keys};
use crate::script::PRIMITIVES;

#[derive(Clone, Debug)]
pub(crate) enum Topic {
    Overview,
    Scripts,
    /// The primitive of this name, and those that work on what it gives.
    Primitive(&'static str),
    Keys(Vec<KeyHelp>),
    Command(Verb),
    /// By its position.
    Skill(usize),
}

pub(super) fn read_topic(word: &Word, ruleset: &Ruleset) -> Result<Topic, Problem> {
    let (typed, skills) = (word.text(), &ruleset.skills);
    let in_odds = CLAUSE_WORDS.iter().any(|it| word.is(it)) || FlagRow::of(word).is_some();
    let verb =
        Verb::of(word).or(in_odds.then_some(Verb::Odds)).or(word.is("dice").then_some(Verb::Roll));
    let primitive = PRIMITIVES.iter().map(|it| it.name()).find(|name| word.is(name));
    let keys = || {
        let keys = if word.is("rulesets") { top_keys() } else { explain_key(&typed) };
        (!keys.is_empty()).then_some(Topic::Keys(keys))
    };
    let topic = (skills.position(&typed).map(Topic::Skill))
        .or(verb.map(Topic::Command))
        .or(word.is("scripts").then_some(Topic::Scripts))
        .or(primitive.map(Topic::Primitive))
        .or_else(keys);
    word.blame(topic.ok_or_else(|| {
        let topics = skills.names().chain(command_names().map(|it| it as &str));
        let message = format!("there is no skill or command `{typed:.60}`");
        unknown(message, &typed, topics.chain(["scripts", "rulesets"]))
    }))
}
