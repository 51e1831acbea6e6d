//! Reads a skill line, `eval`, `set`, `unset` or `round`.

use super::verbs::{Verb, command_names};
use super::words::{Word, span_of};
use crate::problem::{Problem, nearest};
use crate::ruleset::{
    Accepts, Action, Field, MAIN, Ruleset, Skill, TARGET, catalogue, find_character,
};
use crate::sandbox::Act;
use crate::spelling::quoted;
use crate::step::Step;
use crate::world::{Name, Owner, Value, Values, World};

/// `words` are the step's, without any `dice=` or `cards=`.
pub(crate) fn read_step(words: &[Word], ruleset: &Ruleset, world: &World) -> Result<Step, Problem> {
    let [first, rest @ ..] = words else {
        return Err(Problem::new("a step is missing")
            .with_help("a step is a skill line, `eval`, `set`, `unset` or `round`"));
    };
    match (Verb::of(first), rest) {
        (None, _) => read_act(first, rest, ruleset, world).map(Step::Act),
        (Some(Verb::Eval), _) => {
            span_of(rest).map(Step::Eval).ok_or_else(|| Verb::Eval.misused(words))
        }
        (Some(Verb::Round), []) => Ok(Step::Round),
        (Some(Verb::Round), [end]) if end.is("end") => Ok(Step::EndRounds),
        (Some(Verb::Unset), [target]) => {
            let (owner, field) = read_field(target, ruleset, world)?;
            Ok(Step::Set(owner, field.id, None))
        }
        (Some(Verb::Set), [target, value @ ..]) => {
            let (target, value) = match (target.assignment(), value) {
                (Some(both), []) => both,
                (None, [value] | [_, value]) if rest.len() == 2 || rest[1].is("=") => {
                    (target.clone(), value.clone())
                }
                (None, [operator, amount]) if operator.is("+=") || operator.is("-=") => {
                    let help = format!("write `eval {} {} {}`", target.text(), operator.text(), amount.text());
                    return operator.blame(Err(Problem::new("`set` takes the new value").with_help(help)));
                }
                (None, [_, _, ..]) => {
                    return Err(Verb::Set.misused(words).with_help("write `set WHO.FIELD VALUE`, and put a value with spaces in quotes"));
                }
                _ => return Err(Verb::Set.misused(words)),
            };
            let (owner, field) = read_field(&target, ruleset, world)?;
            let value = value.blame(field.read_typed(&value.text(), world))?;
            Ok(Step::Set(owner, field.id, Some(value)))
        }
        (Some(command @ (Verb::Round | Verb::Set | Verb::Unset)), _) => {
            Err(command.misused(words))
        }
        (Some(_), _) => first.blame(Err(Problem::new(format!(
            "`{}` cannot be one of several steps",
            first.text()
        ))
        .with_help(
            "a step is a skill line, `eval`, `set`, `unset` or `round`; give this a line of its own",
        ))),
    }
}

pub(crate) fn read_owner(word: &Word, world: &World) -> Result<Owner, Problem> {
    match word.is("game") {
        true => Ok(Owner::Game),
        false => word.blame(find_character(&word.text(), world)).cloned().map(Owner::Character),
    }
}

/// Reads `who.field`.
pub(crate) fn read_field<'a>(
    word: &Word,
    ruleset: &'a Ruleset,
    world: &World,
) -> Result<(Owner, &'a Field), Problem> {
    let undotted = || {
        Problem::new("expected a character and a field").with_help("write `WHO.FIELD`, with a dot")
    };
    let (who, name) = word.blame(word.dotted().ok_or_else(undotted))?;
    let owner = read_owner(&who, world)?;
    let field = name.blame(ruleset.field(&owner, &name.text()))?;
    Ok((owner, field))
}

fn read_act(who: &Word, rest: &[Word], ruleset: &Ruleset, world: &World) -> Result<Act, Problem> {
    let actor = world.find(&who.text()).ok_or_else(|| no_such_start(who, rest, ruleset, world))?;
    let Some((skill_word, mut rest)) = rest.split_first() else {
        let help =
            format!("add a skill, which `help` lists, or type `show {}`", quoted(actor.as_str()));
        return who.blame(Err(Problem::new(format!("what does {actor} do?")).with_help(help)));
    };
    let typed = skill_word.text();
    let skill =
        skill_word.blame(ruleset.skills.get(&typed).ok_or_else(|| ruleset.no_skill(&typed)))?;
    let (mut action_word, mut action) = (skill_word, MAIN.to_owned());
    if let Some(word) = rest.first().filter(|word| word.assignment().is_none() && !word.is("vs"))
        && (skill.actions.get(&word.text()).is_some() || skill.actions.get(MAIN).is_none())
    {
        (action_word, action, rest) = (word, word.text(), &rest[1..]);
    }
    let positions = action_word.blame(ruleset.action(&skill.name, &action))?;
    Ok(Act {
        actor: actor.clone(),
        skill: positions.0,
        action: positions.1,
        given: read_options(rest, skill, &skill.actions[positions.1], world)?,
    })
}

fn read_options(
    words: &[Word],
    skill: &Skill,
    action: &Action,
    world: &World,
) -> Result<Values, Problem> {
    let mut given = Values::new();
    let mut words = words.iter();
    while let Some(word) = words.next() {
        let (name, value) = match word.assignment() {
            _ if word.is("vs") => {
                let whom =
                    words.next().ok_or_else(|| Problem::new("`vs` needs a character after it"));
                (TARGET.to_owned(), Some(word.blame(whom)?.clone()))
            }
            Some((name, value)) => (name.text(), Some(value)),
            None => (word.text(), None),
        };
        let option =
            word.blame(skill.option(action, &name).map_err(|problem| match world.find(&name) {
                Some(whom) => {
                    problem.with_help(format!("did you mean `vs {}`?", quoted(whom.as_str())))
                }
                None => problem,
            }))?;
        let value = match value.filter(|value| !value.place.text().is_empty()) {
            Some(value) => value.blame(option.read_typed(&value.text(), world))?,
            None if matches!(option.accepts, Accepts::Switch { .. } | Accepts::Answer) => {
                Value::Boolean(true)
            }
            None => {
                let help =
                    format!("write `{name}=` and then, with no spaces, {}", option.accepted());
                return word
                    .blame(Err(Problem::new(format!("`{name}` needs a value")).with_help(help)));
            }
        };
        if given.insert(option.name.clone(), value).is_some() {
            return word.blame(Err(Problem::new(format!("`{}` is given twice", option.name))));
        }
    }
    Ok(given)
}

fn no_such_start(word: &Word, rest: &[Word], ruleset: &Ruleset, world: &World) -> Problem {
    let typed = word.text();
    let someone = world.names().next().map_or("NAME".to_owned(), |name| quoted(name.as_str()));
    let commands = command_names().map(|name| name as &str);
    let spaced = rest.first().and_then(|next| world.find(&format!("{typed} {}", next.text())));
    let help = if let Some(name) = spaced {
        format!("put a name with spaces in quotes: `{}`", quoted(name.as_str()))
    } else if ruleset.skills.get(&typed).is_some() {
        format!("start with who does it: `{someone} {typed}`")
    } else if ruleset.notation(&typed).is_ok() {
        format!("to roll dice, write `roll {typed}`")
    } else if let Some(local) = overlooked_ruleset(ruleset) {
        format!(
            "the ruleset in play is the built-in {}; for the one here, start with `-r {local}`",
            ruleset.file().stem()
        )
    } else if let Some(near) = nearest(&typed, world.names().map(Name::as_str).chain(commands)) {
        format!("did you mean `{}`?", quoted(near))
    } else {
        "`show` lists the characters, `add NAME` makes one, and `help` lists the commands"
            .to_owned()
    };
    let problem = Problem::new(format!("there is no character or command `{typed:.64}`"));
    problem.with_help(help).at(word.place.clone())
}

/// A ruleset in the folder here, when a built-in one is being played instead.
fn overlooked_ruleset(ruleset: &Ruleset) -> Option<String> {
    ruleset
        .file()
        .is_built_in()
        .then(|| catalogue::local_names(ruleset.file().files()))?
        .pop_first()
}
