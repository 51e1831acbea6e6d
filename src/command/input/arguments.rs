//! A program's arguments as one line.

use crate::command::line::flag_takes;
use crate::command::play::manual::CARDS;
use crate::command::{ArgKind, NameScope, Verb, Word};
use crate::spelling::quoted;

/// A shell takes the quotes off `"Sir Éowyn"`, but also off `"2d6 + 3"`, which is several words.
pub(crate) fn join_arguments(arguments: &[String], scope: NameScope<'_>) -> String {
    let words: Vec<Word> = arguments.iter().map(|argument| Word::typed(argument)).collect();
    let (world, mut in_rhai, mut line) = (scope.world, false, Vec::new());
    for (index, argument) in arguments.iter().enumerate() {
        let takes =
            index.checked_sub(1).and_then(|previous| match scope.verb(&words[previous..]) {
                Some(verb) if previous == 0 || verb == Verb::Eval => Some(verb.row().takes),
                _ if words[previous].is("until") => Some(ArgKind::Formula),
                _ => flag_takes(&words[previous]),
            });
        in_rhai |= matches!(takes, Some(ArgKind::Formula | ArgKind::Policy));
        let names_one = matches!(takes, Some(ArgKind::Name | ArgKind::File | ArgKind::Ruleset));
        let is_value = index == 2
            && scope.verb(&words) == Some(Verb::Set)
            && !argument.starts_with(['[', '{']);
        let field = argument.rsplit_once('.').filter(|(who, _)| world.find(who).is_some());
        let option = argument.split_once('=').filter(|(name, value)| {
            name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
                && !value.contains(['=', ';', '['])
        });
        line.push(match (field, option) {
            _ if argument.starts_with('"') || (in_rhai && !names_one) => argument.clone(),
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
