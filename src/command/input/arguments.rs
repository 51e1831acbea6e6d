//! A program's arguments as one line.

use crate::command::line::flag_takes;
use crate::command::play::manual::CARDS;
use crate::command::{ArgKind, NameScope, Verb, Word};
use crate::spelling::quoted;

/// A shell takes the quotes off `"Sir Éowyn"`, but also off `"2d6 + 3"`, which is several words.
pub(crate) fn join_arguments(arguments: &[String], scope: NameScope<'_>) -> String {
    let words: Vec<Word> = arguments.iter().map(|argument| Word::typed(argument)).collect();
    let (world, mut in_rhai, mut line) = (scope.world, false, Vec::new());
    let takes_after = |at: usize| match scope.verb(&words[at..]) {
        Some(verb) if at == 0 || verb == Verb::Eval => Some(verb.row().takes),
        _ if words[at].is("until") => Some(ArgKind::Formula),
        _ => flag_takes(&words[at]),
    };
    let sets = scope.verb(&words) == Some(Verb::Set);
    let is_all_rules =
        matches!(scope.verb(&words), Some(Verb::Ruleset | Verb::Replay | Verb::Lint));
    let names_rules = is_all_rules.then_some(ArgKind::Ruleset);
    for (index, argument) in arguments.iter().enumerate() {
        let takes =
            index.checked_sub(1).and_then(takes_after).or(names_rules.filter(|_| index > 0));
        in_rhai |= matches!(takes, Some(ArgKind::Formula | ArgKind::Policy));
        let names_one = matches!(takes, Some(ArgKind::Name | ArgKind::File | ArgKind::Ruleset));
        let is_value = sets && index == 2 && !argument.starts_with(['[', '{']);
        let field = argument.rsplit_once('.').filter(|(who, _)| world.find(who).is_some());
        let option = argument.split_once('=').filter(|(name, value)| {
            name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
                && !value.contains(['=', ';', '['])
        });
        line.push(match (field, option) {
            _ if argument.starts_with('"') || (in_rhai && !names_one) => argument.clone(),
            (_, Some(_)) if takes == Some(ArgKind::File) && !argument.contains([' ', '.', '/']) => {
                argument.clone()
            }
            _ if names_one || is_value || world.find(argument).is_some() => quoted(argument),
            _ if argument.contains('"') => argument.clone(),
            (Some((who, field)), _) => format!("{}.{field}", quoted(who)),
            (_, Some((name, value))) if value.contains(' ') && !["dice", CARDS].contains(&name) => {
                format!("{name}={}", quoted(value))
            }
            _ => argument.clone(),
        });
    }
    line.join(" ")
}
