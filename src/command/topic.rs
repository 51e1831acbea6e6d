//! What follows `help`.

use super::syntax::verbs::CLAUSE_WORDS;
use super::{FlagRow, Verb, Word, command_names, phrase};
use crate::problem::{Problem, unknown};
use crate::ruleset::{ItemId, KeyHelp, Period, Ruleset, explain_key, top_keys};
use crate::script::PRIMITIVES;
use crate::world::FieldId;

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
    Item(ItemId),
    /// By the list that holds it.
    Kind(FieldId),
    Period(Period),
}

/// The names of the ruleset's own that `help` explains, each once.
pub(super) fn own_topics(ruleset: &Ruleset) -> impl Iterator<Item = &str> {
    let items = ruleset.items.names().filter(|name| ruleset.skills.get(name).is_none());
    let kinds = ruleset.item_kinds().map(|(_, kind)| &*kind.name);
    ruleset.skills.names().chain(kinds).chain(ruleset.periods.0.names()).chain(items)
}

fn own_topic(typed: &str, ruleset: &Ruleset) -> Option<Topic> {
    let skill = ruleset.skills.position(typed).filter(|at| ruleset.skills[*at].item.is_none());
    let list = ruleset.fields.get(typed).filter(|field| field.item_kind().is_some());
    (skill.map(Topic::Skill))
        .or(list.map(|list| Topic::Kind(list.id)))
        .or(ruleset.items.get(typed).copied().map(Topic::Item))
        .or(ruleset.periods.0.get(typed).cloned().map(Topic::Period))
}

/// `words` is not empty. Only a name of the ruleset's own can be several.
pub(super) fn read_topic(words: &[Word], ruleset: &Ruleset) -> Result<Topic, Problem> {
    let (word, typed) = (&words[0], words[0].text());
    let in_odds = CLAUSE_WORDS.iter().any(|it| word.is(it)) || FlagRow::of(word).is_some();
    let verb =
        Verb::of(word).or(in_odds.then_some(Verb::Odds)).or(word.is("dice").then_some(Verb::Roll));
    let primitive = PRIMITIVES.iter().map(|it| it.name()).find(|name| word.is(name));
    let keys = || {
        let keys = if word.is("rulesets") { top_keys() } else { explain_key(&typed) };
        (!keys.is_empty()).then_some(Topic::Keys(keys))
    };
    let topic = (own_topic(&phrase(words), ruleset).or_else(|| own_topic(&typed, ruleset)))
        .or(verb.map(Topic::Command))
        .or(word.is("scripts").then_some(Topic::Scripts))
        .or(primitive.map(Topic::Primitive))
        .or_else(keys)
        .or_else(|| ruleset.copy_choice(&typed).map(|copy| Topic::Item(copy.item)));
    word.blame(topic.ok_or_else(|| {
        let topics = own_topics(ruleset).chain(command_names().map(|it| it as &str));
        let own = if ruleset.items.is_empty() { "skill" } else { "skill, item" };
        let message = format!("there is no {own} or command `{typed:.60}`");
        unknown(message, &typed, topics.chain(["scripts", "rulesets"]))
    }))
}
