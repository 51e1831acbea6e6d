//! Names that would clash with the command language.

use crate::dice::Expression;
use crate::problem::Problem;
use crate::spelling::fold;
use crate::world::Name;

const LONGEST_NAME: usize = 64;

/// The words that divide a line. A command is not among them, since a name may be one too.
#[derive(Clone, Debug)]
pub(crate) struct Reserved {
    pub keywords: Vec<&'static str>,
}

pub(crate) fn character_name(text: &str, reserved: &Reserved) -> Result<Name, Problem> {
    let Some(reason) = unfit_name(text, reserved) else { return Ok(Name::new(text)) };
    let message = format!("a character cannot be called `{text:.70}`: {reason}");
    Err(Problem::new(message).with_help("choose another name"))
}

/// Why a line could not start with this name, if so.
pub(super) fn unfit_name(text: &str, reserved: &Reserved) -> Option<&'static str> {
    let folded = fold(text);
    // `max` divides a line only when a number follows, so Max can play.
    let is_keyword = folded != "max" && reserved.keywords.contains(&folded.as_str());
    Some(if folded.is_empty() {
        "it is empty"
    } else if text.chars().count() > LONGEST_NAME {
        "it is longer than 64 letters"
    } else if text.contains(|letter: char| letter.is_control() || "\"“”".contains(letter)) {
        "it has a quote or a control character in it"
    } else if ["game", "none"].contains(&folded.as_str()) || is_keyword {
        "the word has a meaning of its own in commands"
    } else if Expression::parse(text).is_ok() {
        "it reads as dice"
    } else {
        return None;
    })
}

/// Checks the name of a field, a skill, an action or an option, as scripts spell it.
pub(super) fn check_word(name: &str, what: &str, reserved: &Reserved) -> Result<(), Problem> {
    let reason = if name.is_empty() || name.chars().count() > LONGEST_NAME {
        "a name has 1 to 64 letters"
    } else if name.contains(|letter: char| letter.is_control() || letter.is_whitespace()) {
        "it has a blank or a control character in it"
    } else if name.contains(['"', '=', ';', '#', '.', ',', ':']) {
        "a name has none of `\" = ; # . , :` in it"
    } else if reserved.keywords.contains(&fold(name).as_str()) {
        "the word has a meaning of its own in commands"
    } else {
        return Ok(());
    };
    let message = format!("{what} cannot be called `{name:.70}`: {reason}");
    Err(Problem::new(message).with_help("choose another name"))
}
