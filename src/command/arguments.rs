//! A program's arguments as one line.

use super::faces::CARDS;
use super::verbs::Verb;
use crate::spelling::quoted;
use crate::world::World;

/// Words after which an argument is one name, whatever is in it.
const BEFORE_A_NAME: [&str; 14] = [
    "add",
    "remove",
    "load",
    "save",
    "new",
    "book",
    "ruleset",
    "replay",
    "lint",
    "compare",
    "--chart",
    "--title",
    "--extends",
    "--copy",
];

/// A shell takes the quotes off `"Sir Éowyn"`, but also off `"2d6 + 3"`, which is several words.
pub(crate) fn join_arguments(arguments: &[String], world: &World) -> String {
    let command = arguments.first().and_then(|first| Verb::named(first));
    let mut in_rhai = false;
    let mut line = Vec::new();
    for (index, argument) in arguments.iter().enumerate() {
        let previous = index.checked_sub(1).map_or("", |index| &arguments[index]);
        in_rhai |= ["eval", "until", "--if", "--most", "--least", "--answer"].contains(&previous);
        let names_one =
            (index == 1 || previous.starts_with("--")) && BEFORE_A_NAME.contains(&previous);
        let is_value =
            command == Some(Verb::Set) && index == 2 && !argument.starts_with(['[', '{']);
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
