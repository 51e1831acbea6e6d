//! The parts of a line of play, between its semicolons.

use super::addition::read_add;
use super::manual::take_manual;
use super::shorthand::Shorthand;
use super::step::read_step;
use crate::command::{ManualInput, NameScope, Steps, Verb, Word, as_typed, span_of};
use crate::dice::Expression;
use crate::problem::{Place, Problem, nearest};
use crate::ruleset::Newcomers;
use crate::world::Name;

pub(crate) enum Statement {
    Add(Newcomers),
    Remove(Vec<Name>),
    /// A group, and all who are now in it.
    Group(Name, Vec<Name>),
    Roll(Expression, Place, ManualInput),
    Steps(Steps, ManualInput),
}

/// The words of each statement, and where they are.
pub(crate) fn statements<'a>(
    words: &'a [Word],
    scope: NameScope<'_>,
) -> impl Iterator<Item = (&'a [Word], Place)> + use<'a> {
    // Rhai has its own `;`, so an `eval` that opens the line takes all of it.
    let is_rhai = scope.verb(words) == Some(Verb::Eval);
    let statements = words.split(move |word| !is_rhai && word.is(";"));
    statements.filter_map(|words| Some((words, span_of(words)?)))
}

/// Gives the line in full too, if `words` only stand for it. They are not empty.
pub(crate) fn read_statement(
    words: &[Word],
    scope: NameScope<'_>,
) -> Result<(Statement, Option<String>), Problem> {
    let shorthand = Shorthand { scope, on_turn: scope.ruleset.whose_turn(scope.world) };
    let (statement, full) = shorthand.read(words, |words| read_in_full(words, scope))?;
    if let Statement::Add(Newcomers { model: Some(_), .. }) = statement
        && !words[2..].iter().any(|it| it.is("like"))
    {
        return Ok((statement, Some(format!("{} like {}", as_typed(words), words[1].raw()))));
    }
    Ok((statement, full.as_deref().map(as_typed)))
}

fn read_in_full(words: &[Word], scope: NameScope<'_>) -> Result<Statement, Problem> {
    let (verb, NameScope { ruleset, world }) = (scope.verb(words), scope);
    match (verb, &words[1..]) {
        (Some(Verb::Add), _) => return read_add(words, scope).map(Statement::Add),
        (Some(Verb::Remove), names @ [_, ..]) => {
            return scope.each_character(names).map(Statement::Remove);
        }
        (Some(Verb::Group), [name, members @ ..]) if !members.is_empty() => {
            let group = name.blame(ruleset.group_name(world, &name.text()))?;
            let members = match members {
                [none] if none.is("none") => {
                    name.blame(ruleset.find_group(world, &name.text())).and(Ok(Vec::new()))
                }
                _ => scope.each_character(members),
            };
            return Ok(Statement::Group(group, members?));
        }
        (Some(verb @ (Verb::Remove | Verb::Group)), _) => return Err(verb.misused(words)),
        _ => {}
    }
    let (rest, manual) = take_manual(words, scope)?;
    if verb != Some(Verb::Roll) || scope.table(&rest[1..]).is_some() {
        return Ok(Statement::Steps(read_step(&rest, scope)?, manual));
    }
    let place = span_of(&rest[1..]).ok_or_else(|| Verb::Roll.misused(words))?;
    let dice = scope.dice(&place).map_err(|problem| {
        match nearest(place.text(), ruleset.tables.names()) {
            Some(table) => problem.with_help(format!("did you mean the table `{table}`?")),
            None => problem,
        }
    })?;
    Ok(Statement::Roll(dice, place, manual))
}
