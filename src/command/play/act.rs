//! Reads a skill line.

use super::assignment::set_help;
use crate::command::{NameScope, Steps, Word, command_names};
use crate::problem::{Problem, did_you_mean, nearest};
use crate::ruleset::{
    ACTORS, Accepts, Action, MAIN, Ruleset, Skill, SkillOption, TARGET, TARGETS, catalogue,
};
use crate::sandbox::Act;
use crate::spelling::{fold, looks_like_dice, quoted, whole};
use crate::step::Step;
use crate::world::{Name, Value, Values};

pub(super) fn read_act(who: &Word, rest: &[Word], scope: NameScope<'_>) -> Result<Steps, Problem> {
    if !scope.names_characters(who) {
        return Err(no_such_start(who, rest, scope));
    }
    let (actors, alone) = (scope.characters(who)?, scope.world.find(&who.text()));
    let Some((skill_word, mut rest)) = rest.split_first() else {
        let name = alone.map_or(who.text(), Name::to_string);
        let help = format!("add a skill, which `help` lists, or type `show {}`", quoted(&name));
        return Err(who.fault(format!("what does {name} do?")).with_help(help));
    };
    let (typed, ruleset) = (skill_word.text(), scope.ruleset);
    let (name, ordinal) = ruleset.skill_and_copy(&typed);
    let skill = skill_word.blame(ruleset.skills.get(name).ok_or_else(|| ruleset.no_skill(name)))?;
    let (mut action_word, mut action) = (skill_word, MAIN.to_owned());
    if let Some(word) = rest.first().filter(|word| word.assignment().is_none() && !word.is("vs"))
        && (skill.actions.get(&word.text()).is_some() || skill.actions.get(MAIN).is_none())
    {
        (action_word, action, rest) = (word, word.text(), &rest[1..]);
    }
    let positions = action_word.blame(ruleset.action(&skill.name, &action))?;
    let action = &skill.actions[positions.1];
    let mut given = OptionReader { skill, action, scope }.read(rest)?;
    let act = |actor, given| Step::Act(Act { ordinal, ..Act::new(actor, positions, given) });
    Ok(match alone {
        Some(actor) => Steps::One(act(actor.clone(), given)),
        None if action.takes_group(ACTORS) => {
            given.insert(ACTORS.into(), Value::names(actors.clone()));
            Steps::One(act(actors[0].clone(), given))
        }
        None => Steps::Members(actors.into_iter().map(|name| act(name, given.clone())).collect()),
    })
}

struct OptionReader<'a> {
    skill: &'a Skill,
    action: &'a Action,
    scope: NameScope<'a>,
}

impl<'a> OptionReader<'a> {
    fn read(&self, words: &[Word]) -> Result<Values, Problem> {
        let (mut given, mut has_target) = (Values::new(), false);
        let mut words = words.iter();
        while let Some(word) = words.next() {
            let (name, value) = match word.assignment() {
                _ if word.is("vs") => {
                    let missing = || word.fault("`vs` needs a character after it");
                    (TARGET.to_owned(), Some(words.next().ok_or_else(missing)?.clone()))
                }
                Some((name, value)) => (name.text(), Some(value)),
                None => (word.text(), None),
            };
            let option = word.blame(self.find(&name))?;
            let (option, value) = match value.filter(|value| !value.raw().is_empty()) {
                Some(value) => value.blame(self.value(option, &value))?,
                None if matches!(option.accepts, Accepts::Switch { .. } | Accepts::Answer) => {
                    (option, Value::Boolean(true))
                }
                None => return word.blame(Err(needs_value(&name, option))),
            };
            let is_target = value.holds_character() && [TARGET, TARGETS].contains(&&*option.name);
            if given.insert(option.name.clone(), value).is_some() || is_target && has_target {
                return word.blame(Err(given_twice(&option.name)));
            }
            has_target |= is_target;
        }
        Ok(given)
    }

    fn find(&self, name: &str) -> Result<&'a SkillOption, Problem> {
        if fold(name) == ACTORS && self.action.takes_group(ACTORS) {
            return Err(Problem::new("those who act go first in the line")
                .with_help(format!("write `ann,bob {}`", self.skill.words(self.action))));
        }
        self.skill.option(self.action, name).map_err(|problem| match self.scope.world.find(name) {
            Some(target) => {
                problem.with_help(format!("did you mean `vs {}`?", quoted(target.as_str())))
            }
            None => problem,
        })
    }

    /// With the option that it goes to, which for `vs` and a group is `targets`.
    fn value(
        &self,
        option: &'a SkillOption,
        word: &Word,
    ) -> Result<(&'a SkillOption, Value), Problem> {
        let (typed, NameScope { ruleset, world }) = (word.text(), self.scope);
        let several = self.action.options.get(TARGETS).filter(|_| self.action.takes_group(TARGETS));
        let value = match option.accepts {
            Accepts::Characters => Value::names(self.scope.characters(word)?),
            Accepts::Character => match (&self.scope.characters(word)?[..], several) {
                ([only], _) => Value::Character(only.clone()),
                (names, Some(several)) if &*option.name == TARGET => {
                    return Ok((several, Value::names(names.iter().cloned())));
                }
                (names, _) => return Err(self.takes_one(option, names)),
            },
            // The step rolls them.
            Accepts::Number { .. } if whole(&typed).is_none() && is_rolled(&typed, ruleset) => {
                Value::text(&typed)
            }
            _ => option.read_typed(&typed, world)?,
        };
        Ok((option, value))
    }

    fn takes_one(&self, option: &SkillOption, names: &[Name]) -> Problem {
        let (words, usage) = (self.skill.words(self.action), option.usage());
        let first = names.first().map(|name| quoted(name.as_str())).unwrap_or_default();
        Problem::new(format!("`{words}` takes one {}, and these are {}", option.name, names.len()))
            .with_help(format!("name one, as in `{}`", usage.replace("WHOM", &first)))
    }
}

fn needs_value(name: &str, option: &SkillOption) -> Problem {
    let mut help = format!("write `{name}=` and then, with no spaces, {}", option.accepted());
    if let Accepts::Number { modifier: 0, min: None, max: None } = option.accepts
        && let (Value::Number(amount @ (..=-1 | 1..)), None) = (&option.default, &option.help)
    {
        help += &format!(
            "; or to make it a switch, put `{name}: {{ modifier: {amount:+} }}` in the ruleset"
        );
    }
    Problem::new(format!("`{name}` needs a value")).with_help(help)
}

pub(crate) fn given_twice(name: &str) -> Problem {
    Problem::new(format!("`{name}` is given twice"))
}

/// Whether text is notation with dice in it, and a total.
pub(super) fn is_rolled(text: &str, ruleset: &Ruleset) -> bool {
    text.contains(['d', 'D'])
        && (looks_like_dice(text) || text.contains('{'))
        && ruleset.notation(text).is_ok_and(|dice| dice.has_total())
}

fn no_such_start(word: &Word, rest: &[Word], scope: NameScope<'_>) -> Problem {
    let (NameScope { ruleset, world }, typed) = (scope, word.text());
    let someone = world.names().next().map_or("NAME".to_owned(), |name| quoted(name.as_str()));
    let (commands, groups) = (command_names().map(|name| name as &str), ruleset.groups(world));
    let known = world.names().chain(groups.keys()).map(Name::as_str).chain(commands);
    let spaced = rest.first().and_then(|next| world.find(&format!("{typed} {}", next.text())));
    let help = if let Some(name) = spaced {
        format!("put a name with spaces in quotes: `{}`", quoted(name.as_str()))
    } else if let Some(help) = set_help(word, rest, scope) {
        help
    } else if ruleset.skills.get(&typed).is_some() {
        format!("start with who does it: `{someone} {typed}`")
    } else if ruleset.notation(&typed).is_ok() {
        format!("to roll dice, write `roll {typed}`")
    } else if ruleset.templates.get(&typed).is_some() {
        format!("that is a template; bring one in with `add {}`", quoted(&typed))
    } else if let Some(local) = catalogue::overlooked(ruleset.stack()) {
        let own = ruleset.layers.label();
        format!(
            "the ruleset in play is the built-in {own}; for the one here, start with `-r {local}`"
        )
    } else if let Some(near) = nearest(&typed, known) {
        format!("did you mean `{}`?", quoted(near))
    } else if let Some(help) = did_you_mean(&typed, ruleset.skills.names()) {
        help
    } else {
        "`show` lists the characters, `add NAME` makes one, and `help` lists the commands"
            .to_owned()
    };
    let problem = word.fault(format!("there is no character or command `{typed:.64}`"));
    Problem { missing: Some(typed.into()), ..problem.with_help(help) }
}
