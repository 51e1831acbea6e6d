//! Reads a skill line.

use super::step::Steps;
use super::verbs::command_names;
use super::whom::{Whom, is_whom, read_whom};
use super::words::Word;
use crate::problem::{Problem, nearest};
use crate::ruleset::{
    ACTORS, Accepts, Action, MAIN, Ruleset, Skill, SkillOption, TARGET, TARGETS, catalogue,
};
use crate::sandbox::Act;
use crate::spelling::{fold, looks_like_dice, quoted, whole};
use crate::step::Step;
use crate::world::{Name, Value, Values, World};

pub(super) fn read_act(
    who: &Word,
    rest: &[Word],
    ruleset: &Ruleset,
    world: &World,
) -> Result<Steps, Problem> {
    if !is_whom(who, ruleset, world) {
        return Err(no_such_start(who, rest, ruleset, world));
    }
    let actors = read_whom(who, ruleset, world)?;
    let Some((skill_word, mut rest)) = rest.split_first() else {
        let name = if let Whom::One(name) = &actors { name.to_string() } else { who.text() };
        let help = format!("add a skill, which `help` lists, or type `show {}`", quoted(&name));
        return who.blame(Err(Problem::new(format!("what does {name} do?")).with_help(help)));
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
    let action = &skill.actions[positions.1];
    let mut given = OptionReader { skill, action, ruleset, world }.read(rest)?;
    let act =
        |actor, given| Step::Act(Act { actor, skill: positions.0, action: positions.1, given });
    Ok(match actors {
        Whom::One(actor) => Steps::One(act(actor, given)),
        Whom::Group(names) if action.takes_group(ACTORS) => {
            given.insert(ACTORS.into(), Value::names(names.clone()));
            Steps::One(act(names[0].clone(), given))
        }
        Whom::Group(names) => {
            Steps::Members(names.into_iter().map(|name| act(name, given.clone())).collect())
        }
    })
}

struct OptionReader<'a> {
    skill: &'a Skill,
    action: &'a Action,
    ruleset: &'a Ruleset,
    world: &'a World,
}

impl<'a> OptionReader<'a> {
    fn read(&self, words: &[Word]) -> Result<Values, Problem> {
        let (mut given, mut has_target) = (Values::new(), false);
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
            let option = word.blame(self.find(&name))?;
            let (option, value) = match value.filter(|value| !value.place.text().is_empty()) {
                Some(value) => value.blame(self.value(option, &value))?,
                None if matches!(option.accepts, Accepts::Switch { .. } | Accepts::Answer) => {
                    (option, Value::Boolean(true))
                }
                None => {
                    let mut help =
                        format!("write `{name}=` and then, with no spaces, {}", option.accepted());
                    if let (
                        Accepts::Number { modifier: 0, min: None, max: None },
                        Value::Number(amount @ (..=-1 | 1..)),
                        None,
                    ) = (&option.accepts, &option.default, &option.help)
                    {
                        help += &format!(
                            "; or to make it a switch, put `{name}: {{ modifier: {amount:+} }}` in the ruleset"
                        );
                    }
                    return word.blame(Err(
                        Problem::new(format!("`{name}` needs a value")).with_help(help)
                    ));
                }
            };
            let is_target = value.holds_character() && [TARGET, TARGETS].contains(&&*option.name);
            if given.insert(option.name.clone(), value).is_some() || is_target && has_target {
                return word.blame(Err(Problem::new(format!("`{}` is given twice", option.name))));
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
        self.skill.option(self.action, name).map_err(|problem| match self.world.find(name) {
            Some(whom) => {
                problem.with_help(format!("did you mean `vs {}`?", quoted(whom.as_str())))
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
        let typed = word.text();
        let several = self.action.options.get(TARGETS).filter(|_| self.action.takes_group(TARGETS));
        let value = match option.accepts {
            Accepts::Characters => Value::names(read_whom(word, self.ruleset, self.world)?.names()),
            Accepts::Character => {
                match (&read_whom(word, self.ruleset, self.world)?.names()[..], several) {
                    ([only], _) => Value::Character(only.clone()),
                    (names, Some(several)) if &*option.name == TARGET => {
                        return Ok((several, Value::names(names.iter().cloned())));
                    }
                    (names, _) => return Err(self.takes_one(option, names)),
                }
            }
            // The step rolls them.
            Accepts::Number { .. }
                if whole(&typed).is_none() && is_rolled(&typed, self.ruleset) =>
            {
                Value::text(&typed)
            }
            _ => option.read_typed(&typed, self.world)?,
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

/// Whether text is notation with dice in it, and a total.
pub(super) fn is_rolled(text: &str, ruleset: &Ruleset) -> bool {
    text.contains(['d', 'D'])
        && (looks_like_dice(text) || text.contains('{'))
        && ruleset.notation(text).is_ok_and(|dice| dice.has_total())
}

fn no_such_start(word: &Word, rest: &[Word], ruleset: &Ruleset, world: &World) -> Problem {
    let typed = word.text();
    let someone = world.names().next().map_or("NAME".to_owned(), |name| quoted(name.as_str()));
    let commands = command_names().map(|name| name as &str);
    let groups = ruleset.groups(world);
    let spaced = rest.first().and_then(|next| world.find(&format!("{typed} {}", next.text())));
    let help = if let Some(name) = spaced {
        format!("put a name with spaces in quotes: `{}`", quoted(name.as_str()))
    } else if ruleset.skills.get(&typed).is_some() {
        format!("start with who does it: `{someone} {typed}`")
    } else if ruleset.notation(&typed).is_ok() {
        format!("to roll dice, write `roll {typed}`")
    } else if ruleset.templates.get(&typed).is_some() {
        format!("that is a template; bring one in with `add {}`", quoted(&typed))
    } else if let Some(local) = catalogue::overlooked(ruleset.file()) {
        format!(
            "the ruleset in play is the built-in {}; for the one here, start with `-r {local}`",
            ruleset.file().stem()
        )
    } else if let Some(near) =
        nearest(&typed, world.names().chain(groups.keys()).map(Name::as_str).chain(commands))
    {
        format!("did you mean `{}`?", quoted(near))
    } else {
        "`show` lists the characters, `add NAME` makes one, and `help` lists the commands"
            .to_owned()
    };
    let problem = Problem::new(format!("there is no character or command `{typed:.64}`"));
    problem.with_help(help).at(word.place.clone())
}
