//! YAML's syntax errors, retold by their likely cause.

use std::sync::Arc;

use super::comments;
use crate::problem::{Place, Problem, Source};

pub(super) fn curly_quotes() -> Problem {
    Problem::new("these are curly quotes, which YAML takes as part of the text")
        .with_help("use straight quotes (\"), or none")
}

pub(super) fn too_large() -> Problem {
    Problem::new("this file holds too much, counting each alias as a copy")
        .with_help("a file may hold about 200,000 keys and values, or ten times that if it has a crowd of characters")
}

pub(super) fn too_deep() -> Problem {
    Problem::new("this is nested too deeply").with_help("YAML may nest at most 128 levels")
}

pub(super) fn unknown_anchor() -> Problem {
    Problem::new("no anchor of this name comes before it")
        .with_help("mark a value with `&name` first, or put text that starts with `*` in quotes")
}

/// Catches what the parser would misread without complaint, or explain badly.
pub(super) fn check_before_parsing(source: &Arc<Source>) -> Result<(), Problem> {
    let text = &source.text;
    if let Some(offset) = text.find(is_invisible) {
        return Err(Problem::new("there is an invisible control character here")
            .with_help("delete it, or retype the line")
            .at(Place::token(source, offset)));
    }
    if !text.contains('\u{a0}') {
        return Ok(());
    }
    let after_colon = || text.find(":\u{a0}").filter(|at| is_key(&text[..*at])).map(|at| at + 1);
    match indented_with(text, '\u{a0}').next().or_else(after_colon) {
        Some(offset) => {
            Err(Problem::new("YAML needs an ordinary space here, and this is a no-break space")
                .with_help("it comes from pasting a web page; delete it and type a space")
                .at(Place::token(source, offset)))
        }
        None => Ok(()),
    }
}

fn is_invisible(letter: char) -> bool {
    letter.is_control() && !"\n\r\t".contains(letter) || matches!(letter, '\u{fffe}' | '\u{ffff}')
}

/// Whether the last line of `text` is a lone word, as a key would be.
fn is_key(text: &str) -> bool {
    let line = text.rsplit('\n').next().unwrap_or_default().trim_start();
    line.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

/// Where `space` occurs in the indentation of a line that is not blank.
fn indented_with(text: &str, space: char) -> impl Iterator<Item = usize> {
    let mut start = 0;
    text.split_inclusive('\n').filter_map(move |line| {
        let offset = start;
        start += line.len();
        let content = line.trim_start();
        let column = line[..line.len() - content.len()].find(space)?;
        (!content.is_empty()).then_some(offset + column)
    })
}

pub(super) fn explain(source: &Arc<Source>, error: libyaml_safer::Error) -> Problem {
    let [offset, opened] =
        [error.problem_mark(), error.context_mark()].map(|at| at.map_or(0, |at| at.index as usize));
    let (message, context) = (error.problem(), error.context().unwrap_or_default());
    let place = Place::token(source, offset);
    let whole_line = place.whole_line();
    let (start, line) = (whole_line.span.start, whole_line.text());
    let mut suspects = [opened, start.saturating_sub(1), offset].into_iter();
    if let Some(problem) = suspects.find_map(|offset| comments::hiding_syntax(source, offset)) {
        return problem;
    }
    if let Some(column) = indented_with(line, '\t').next() {
        return Problem::new("this line is indented with a tab, which YAML does not allow")
            .with_help("indent with spaces")
            .at(Place::token(source, start + column));
    }
    if let Some(column) = line.find(['“', '”']) {
        return curly_quotes().at(Place::token(source, start + column));
    }
    let opened = Place::token(source, opened);
    let said = |text: &str| message.contains(text) || context.contains(text);
    let problem = if line.starts_with("```") {
        Problem::new("this line belongs to a forum post, and not to the YAML")
            .with_help("delete the lines with ```")
    } else if said("flow mapping")
        && let Some(script) = unquoted_script(&place)
    {
        Problem::new("inside `{ }`, a comma or a brace ends this script too soon")
            .with_help(
                "put the whole script in 'single quotes', or give each key a line of its own",
            )
            .at(script)
    } else if said("flow sequence") || said("flow mapping") {
        Problem::new("this bracket is never closed, or a comma is missing inside it")
            .with_help("put text that has commas, colons or brackets in quotes")
            .at(opened)
    } else if said("quoted scalar") && !said("escape") {
        Problem::new("this quote is never closed")
            .with_help("add the same quote where the text ends")
            .at(opened)
    } else if said("escape") {
        Problem::new("a backslash in double quotes starts an escape, and this is not one")
            .with_help("write paths with `/`, or use single quotes")
    } else if said("mapping values are not allowed") {
        Problem::new("YAML cannot tell which key this colon belongs to").with_help(
            "line this key up with its neighbours, check that the line above has its colon, \
             or put text that contains `: ` in quotes",
        )
    } else if said("could not find expected ':'") {
        Problem::new("this key has no colon")
            .with_help("write `key: value`, with a space after the colon")
            .at(opened)
    } else if said("did not find expected key") || said("expected '-' indicator") {
        Problem::new("this does not line up with the lines before it")
            .with_help("indent neighbours equally, and keep all of a quoted value in its quotes")
    } else if ["cannot start any token", "an anchor", "an alias", "a tag"].into_iter().any(said) {
        Problem::new("a YAML value cannot start with this character")
            .with_help("put the whole value in quotes")
    } else {
        Problem::new(format!("this is not valid YAML: {message}"))
    };
    problem.at(place)
}

/// A `do` or an `if` with no quotes, from its start up to a place later on its line.
fn unquoted_script(end: &Place) -> Option<Place> {
    let line = end.whole_line();
    let before = &end.source.text[line.span.start..end.span.start];
    let start =
        [" do: ", " if: "].iter().filter_map(|key| Some(before.rfind(key)? + key.len())).max()?;
    let script = &before[start..];
    let is_cut = end.text() == "{" || script.matches('(').count() > script.matches(')').count();
    (is_cut && !script.starts_with(['"', '\''])).then(|| line.part(start..before.len() + 1))
}
