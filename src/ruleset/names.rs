//! Names that would clash with the command language.

use crate::dice::Expression;
use crate::problem::Problem;
use crate::world::{Name, fold};

const LONGEST_NAME: usize = 64;

pub(crate) const COMMANDS: [&str; 24] = [
    "roll", "add", "remove", "set", "unset", "show", "load", "save", "round", "undo", "redo",
    "log", "replay", "ruleset", "eval", "odds", "compare", "help", "quit", "exit", "lint", "test",
    "new", "book",
];

/// Words that divide a line.
const KEYWORDS: [&str; 6] = ["vs", "given", "then", "until", "max", "for"];

pub(crate) fn character_name(text: &str) -> Result<Name, Problem> {
    let folded = fold(text);
    let reason = if folded.is_empty() {
        "it is empty"
    } else if text.chars().count() > LONGEST_NAME {
        "it is longer than 64 letters"
    } else if text.contains(|letter: char| letter.is_control() || "\"“”".contains(letter)) {
        "it has a quote or a control character in it"
    } else if COMMANDS.contains(&folded.as_str()) {
        "it is a command"
    } else if ["game", "none"].contains(&folded.as_str()) || is_keyword_at_start(&folded) {
        "the word has a meaning of its own in commands"
    } else if Expression::parse(text).is_ok() {
        "it reads as dice"
    } else {
        return Ok(Name::new(text));
    };
    let message = format!("a character cannot be called `{text:.70}`: {reason}");
    Err(Problem::new(message).with_help("choose another name"))
}

/// `max` divides a line only when a number follows, so Max can play.
fn is_keyword_at_start(folded: &str) -> bool {
    folded != "max" && KEYWORDS.contains(&folded)
}

/// Checks the name of a field, a skill, an action or an option, as scripts spell it.
pub(super) fn check_word(name: &str, what: &str) -> Result<(), Problem> {
    let awkward =
        |letter: char| letter.is_control() || letter.is_whitespace() || "\"=;#.,:".contains(letter);
    let reason = if name.is_empty() || name.chars().count() > LONGEST_NAME {
        "a name has 1 to 64 letters"
    } else if name.contains(awkward) {
        "a name has only letters, digits and `_`"
    } else if KEYWORDS.contains(&fold(name).as_str()) {
        "the word has a meaning of its own in commands"
    } else {
        return Ok(());
    };
    let message = format!("{what} cannot be called `{name:.70}`: {reason}");
    Err(Problem::new(message).with_help("choose another name"))
}
