//! Lines as people type them. One that has a single meaning is written out in full.

use super::act::is_rolled;
use super::manual::{starts_manual, take_manual};
use super::transfer::MOST_WORDS;
use crate::command::scope::SkillUse;
use crate::command::{NameScope, Word, as_typed, phrase, split_words};
use crate::problem::{Problem, listing};
use crate::ruleset::{Accepts, Action, MAIN, Skill, SkillOption, TARGET};
use crate::spelling::{MINUS_SIGNS, fold, quoted, script_name, whole};
use crate::world::Name;

/// How chat programs roll.
const ROLLS: [&str; 4] = ["/r", "/roll", "!r", "!roll"];
/// A shorter start of a word is more likely a slip.
const SHORTEST_START: usize = 3;
/// They do for `vs`, where the action has no other use for them.
const BEFORE_TARGET: [&str; 2] = ["to", "on"];

/// A skill, and what the full line calls it, which for an item says which copy.
type NamedUse<'a> = (SkillUse<'a>, String);

#[derive(Clone, Copy)]
pub(crate) struct Shorthand<'a> {
    pub scope: NameScope<'a>,
    /// Whose a skill is, with no name before it.
    pub on_turn: Option<&'a Name>,
}

impl<'a> Shorthand<'a> {
    /// Reads words as they stand or, failing that, as what they stand for, which it then gives too.
    pub fn read<T>(
        self,
        words: &[Word],
        read: impl Fn(&[Word]) -> Result<T, Problem>,
    ) -> Result<(T, Option<Vec<Word>>), Problem> {
        let problem = match read(words) {
            Ok(read) => return Ok((read, None)),
            Err(problem) => problem,
        };

        let written_out = || -> Result<_, Problem> {
            let full = self.in_full(words)?.filter(|full| *full != spaced(words));
            let full = split_words(&full.ok_or_else(|| problem.clone())?)?;
            Ok((read(&full)?, Some(full)))
        };
        // A skill or a table may have a command's name, but a slip in the command is more likely.
        written_out().map_err(|it| if self.scope.verb(words).is_some() { problem } else { it })
    }

    /// As much of it as can be told. A word that has no meaning is left as it is.
    fn in_full(self, words: &[Word]) -> Result<Option<String>, Problem> {
        if ROLLS.iter().any(|roll| words[0].is(roll)) {
            return Ok(Some(format!("roll {}", as_typed(&words[1..]))));
        }
        let dice = words.split(starts_manual).next().unwrap_or_default();
        let text = as_typed(dice);
        let is_dice = text.contains(['d', 'D']) && self.scope.ruleset.notation(&text).is_ok();
        let is_table = self.scope.table(dice).is_some() && self.scope.skills(&words[0]).is_empty();
        if (is_dice || is_table) && self.who(&words[0]).is_none() {
            return Ok(Some(format!("roll {}", as_typed(words))));
        }
        if let Some(full) = self.with_deck(words) {
            return Ok(Some(full));
        }
        let words = self.with_whole_names(&joined(words)?)?;
        let Some((who, ((skill, action), name), rest)) = self.opening(&words) else {
            return Ok(None);
        };
        // Their lists can run over several words, which are no options.
        let line = split_words(&format!("{who} {name} {rest}"))?;
        let Ok((plain, manual)) = take_manual(&line, self.scope) else { return Ok(None) };
        // A character's name can itself be read as such a list, and be taken out.
        let [_who, _skill, rest @ ..] = &plain[..] else { return Ok(None) };
        let mut rest = rest.to_vec();
        let Some(action) = action.or_else(|| take_action(skill, &mut rest)) else {
            return Ok(Some(as_typed(&line)));
        };
        let mut full = vec![who, skill.words(action).replacen(&*skill.name, &name, 1)];
        full.extend(self.options(action, &rest)?);
        full.extend(manual.places().map(|place| place.text().to_owned()));
        Ok(Some(full.join(" ")))
    }

    /// `draw loot`, `draw loot 3`, `shuffle loot` or `shuffle loot discards`.
    fn with_deck(self, words: &[Word]) -> Option<String> {
        let (plain, manual) = take_manual(words, self.scope).ok()?;
        let [verb, deck, rest @ ..] = &plain[..] else { return None };
        let deck = &self.scope.ruleset.decks.get(&deck.text())?.name;
        // `eval` at the start of a line would take whatever follows a `;` for script.
        let is_alone = !verb.place.source.text.contains(';');
        let draws = verb.is("draw") && is_alone;
        let full = match rest {
            _ if self.who(verb).is_some() || !self.scope.skills(verb).is_empty() => return None,
            [] if verb.is("shuffle") => format!("unset game.{deck}"),
            [what] if verb.is("shuffle") && what.is("discards") && is_alone => {
                format!("eval shuffle_discards(\"{deck}\")")
            }
            [] if draws => format!("eval draw(\"{deck}\")"),
            [count] if draws => format!("eval deal(\"{deck}\", {})", whole(&count.text())?),
            _ => return None,
        };
        Some(manual.places().fold(full, |full, place| format!("{full} {}", place.text())))
    }

    /// Makes one word of each skill's or item's name that was typed as several.
    fn with_whole_names(self, mut words: &[Word]) -> Result<Vec<Word>, Problem> {
        let (ruleset, mut line) = (self.scope.ruleset, Vec::new());
        while let [first, rest @ ..] = words {
            let (key, start) = match first.assignment().filter(|_| !starts_manual(first)) {
                Some((key, value)) => (format!("{}=", key.raw()), value),
                None => (String::new(), first.clone()),
            };
            let longest = (1..words.len().min(MOST_WORDS)).rev().find_map(|more| {
                let name = script_name(&phrase([&start].into_iter().chain(&rest[..more])));
                (ruleset.skills.get(&name).is_some() || ruleset.copy_choice(&name).is_some())
                    .then(|| (format!("{key}{}", quoted(&name)), more))
            });
            let (text, more) = longest.unwrap_or((first.raw().to_owned(), 0));
            line.push(text);
            words = &rest[more..];
        }
        split_words(&line.join(" "))
    }

    /// The skill that some words start with, and the rest of them.
    /// The start of an item's name will do after `use`, or if `follows_who`, since no command can be meant there.
    fn skill_in(self, words: &[Word], follows_who: bool) -> Option<(NamedUse<'a>, &[Word])> {
        let (ruleset, (word, rest)) = (self.scope.ruleset, words.split_first()?);
        let (typed, uses) = (word.text(), self.scope.skills(word));
        let (name, ordinal) = ruleset.skill_and_copy(&typed);
        let used = match ruleset.skills.get(name) {
            _ if !uses.is_empty() => sole(uses)?,
            Some(skill) if ordinal > 0 => return Some((((skill, None), word.raw().into()), rest)),
            Some(skill) => (skill, None),
            None if word.is("use") && !rest.first()?.is("use") => {
                return self.skill_in(rest, true);
            }
            None => {
                let skill = sole(meant(&typed, ruleset.skills.entries()));
                (skill.filter(|skill| follows_who && skill.item.is_some())?, None)
            }
        };
        Some(((used, used.0.name.to_string()), rest))
    }

    /// Who acts, with which skill, and the other words.
    /// In someone's turn a skill that comes first is theirs, unless a name after it can be no target.
    fn opening(self, words: &[Word]) -> Option<(String, NamedUse<'a>, String)> {
        if let (Some(who), [_, _, ..]) = (self.who(&words[0]), words) {
            return self.skill_in(&words[1..], true).map(|(used, rest)| (who, used, spaced(rest)));
        }
        let (used, rest) = self.skill_in(words, false)?;
        let (skill, action) = used.0;
        let has_target = rest.iter().any(|word| word.is("vs"));
        let after_vs = |at: usize| at > 0 && rest[at - 1].is("vs");
        let named = (0..rest.len())
            .filter(|at| !after_vs(*at))
            .find_map(|at| Some((at, self.who(&rest[at])?)));
        let action = action.or_else(|| take_action(skill, &mut rest.to_vec()));
        let target = action.and_then(|action| action.options.get(TARGET)).filter(|_| !has_target);
        let on_turn = self.on_turn.map(|name| quoted(name.as_str()));
        match (named, on_turn, target) {
            (None, own, _) => own.map(|who| (who, used, spaced(rest))),
            (Some((_, other)), Some(own), Some(_)) if fold(&other) != fold(&own) => {
                Some((own, used, spaced(rest)))
            }
            (Some((at, who)), ..) => {
                Some((who, used, spaced(&[&rest[..at], &rest[at + 1..]].concat())))
            }
        }
    }

    fn who(self, word: &Word) -> Option<String> {
        self.scope.names_characters(word).then(|| word.raw().to_owned())
    }

    fn options(self, action: &Action, words: &[Word]) -> Result<Vec<String>, Problem> {
        let (mut full, mut at) = (Vec::new(), 0);
        while let Some(word) = words.get(at) {
            let next = words.get(at + 1);
            let readings = match (word.assignment(), next) {
                (_, Some(next)) if word.is("vs") => vec![(format!("vs {}", next.raw()), 2)],
                (Some((name, value)), _) => {
                    let options = meant(&name.text(), action.options.entries());
                    options.into_iter().map(|option| (assignment(option, &value), 1)).collect()
                }
                (None, _) => self.bare(action, word, next),
            };
            if readings.len() > 1 {
                let help = format!("write {}", listing(readings.iter().map(|(text, _)| text)));
                return Err(Problem::new("this line has more than one meaning").with_help(help));
            }
            let (text, used) = sole(readings).unwrap_or((word.raw().to_owned(), 1));
            full.push(text);
            at += used;
        }
        Ok(full)
    }

    /// What a word with no `=` could be, each with how many words that takes.
    fn bare(self, action: &Action, word: &Word, next: Option<&Word>) -> Vec<(String, usize)> {
        let typed = word.text();
        if whole(&typed).is_some() || is_rolled(&typed, self.scope.ruleset) {
            return amount(action, word).into_iter().map(|text| (text, 1)).collect();
        }
        let mut known: Vec<(&str, (String, usize))> = Vec::new();
        for option in action.options.iter() {
            let reading = match (&option.accepts, next) {
                (Accepts::Switch { .. } | Accepts::Answer, _) => Some((option.name.to_string(), 1)),
                (_, Some(next)) if self.suits(option, next) => Some((assignment(option, next), 2)),
                _ => None,
            };
            known.extend(reading.map(|reading| (&*option.name, reading)));
            if let Accepts::Choice(choices) = &option.accepts {
                let reading = |choice| (choice, (format!("{}={}", option.name, quoted(choice)), 1));
                known.extend(choices.names().map(reading));
            }
        }
        // These are so many that only a whole name will do.
        let carried =
            action.carried_asks.get(&typed).filter(|_| action.options.get(&typed).is_none());
        known.extend(
            carried
                .filter(|it| matches!(it.accepts, Accepts::Switch { .. }))
                .map(|it| (&*it.name, (it.name.to_string(), 1))),
        );
        let takers = action.options.iter().filter(
            |it| matches!(&it.accepts, Accepts::Item(kind) if kind.find_copy(&typed).is_ok()),
        );
        known.extend(takers.map(|option| (typed.as_str(), (assignment(option, word), 1))));
        let who = self.who(word).filter(|_| action.options.get(TARGET).is_some());
        known.extend(who.map(|who| (typed.as_str(), (format!("vs {who}"), 1))));
        // A name that wants a value is meant as itself, and not as the start of another.
        let is_option = action.options.get(&typed).is_some();
        known.retain(|(name, _)| !is_option || fold(name) == fold(&typed));
        let readings = meant(&typed, known.into_iter());
        if readings.is_empty() && !is_option { self.loose(action, word, next) } else { readings }
    }

    /// What such a word could be when it is nothing else: `to` before a target, or the start of an item's name.
    fn loose(self, action: &Action, word: &Word, next: Option<&Word>) -> Vec<(String, usize)> {
        let is_link = BEFORE_TARGET.iter().any(|link| word.is(link));
        if let Some(who) = next.filter(|_| is_link).and_then(|next| self.who(next)) {
            return vec![(format!("vs {who}"), 2)];
        }
        let takers = action.options.iter().filter(|it| matches!(it.accepts, Accepts::Item(_)));
        let readings = takers.flat_map(|option| {
            let names = values_meant(option, word).into_iter();
            names.map(|name| (format!("{}={}", option.name, quoted(name)), 1))
        });
        readings.collect()
    }

    fn suits(self, option: &SkillOption, value: &Word) -> bool {
        let typed = value.text();
        match &option.accepts {
            Accepts::Number { .. } => {
                whole(&typed).is_some() || is_rolled(&typed, self.scope.ruleset)
            }
            _ if values_meant(option, value).len() == 1 => true,
            Accepts::Choice(_) => false,
            Accepts::Character | Accepts::Characters => self.scope.names_characters(value),
            _ => {
                value.assignment().is_none() && option.read_typed(&typed, self.scope.world).is_ok()
            }
        }
    }
}

fn spaced(words: &[Word]) -> String {
    words.iter().map(Word::raw).collect::<Vec<_>>().join(" ")
}

fn sole<T>(mut all: Vec<T>) -> Option<T> {
    all.pop().filter(|_| all.is_empty())
}

/// Closes the gaps in `lynn, brom` and in `dc = 15`.
fn joined(words: &[Word]) -> Result<Vec<Word>, Problem> {
    let mut line = String::new();
    for text in words.iter().map(|word| word.raw()) {
        let is_joined = line.is_empty() || line.ends_with([',', '=']) || text.starts_with('=');
        line += &format!("{}{text}", if is_joined { "" } else { " " });
    }
    split_words(&line)
}

/// The items with just that name, or else those whose names start that way.
fn meant<N: AsRef<str>, T>(typed: &str, named: impl Iterator<Item = (N, T)>) -> Vec<T> {
    let typed = fold(typed);
    let is_long = typed.chars().count() >= SHORTEST_START;
    let named = named.map(|(name, item)| (fold(name.as_ref()), item));
    let (exact, longer): (Vec<_>, Vec<_>) =
        named.filter(|(name, _)| name.starts_with(&typed)).partition(|(name, _)| *name == typed);
    let found = if exact.is_empty() && is_long { longer } else { exact };
    found.into_iter().map(|(_, item)| item).collect()
}

/// The choices or the items of an option that a word could be short for. A copy's name is short for none.
fn values_meant<'a>(option: &'a SkillOption, word: &Word) -> Vec<&'a str> {
    let typed = word.text();
    match &option.accepts {
        Accepts::Choice(choices) => meant(&typed, choices.names().map(|it| (it, it))),
        Accepts::Item(kind) if kind.find_copy(&typed).is_err() => {
            meant(&typed, kind.items.names().map(|it| (it, it)))
        }
        _ => Vec::new(),
    }
}

fn assignment(option: &SkillOption, value: &Word) -> String {
    let choice = sole(values_meant(option, value));
    format!("{}={}", option.name, choice.map_or(value.raw().to_owned(), quoted))
}

/// A number with a sign is the referee's modifier, and any other is the one that the action needs.
fn amount(action: &Action, word: &Word) -> Vec<String> {
    let typed = word.text();
    let is_signed = typed.starts_with('+') || typed.starts_with(MINUS_SIGNS);
    let is_modifier =
        |option: &SkillOption| matches!(option.accepts, Accepts::Number { modifier: 1, .. });
    let options = action.options.iter().filter(|option| match option.accepts {
        _ if is_signed && action.options.iter().any(|option| is_modifier(option)) => {
            is_modifier(option)
        }
        Accepts::Number { .. } | Accepts::Dice(_) => option.required,
        _ => false,
    });
    options.map(|option| format!("{}={}", option.name, typed.trim_start_matches('+'))).collect()
}

/// Takes out the word that names an action, or gives the main one.
fn take_action<'a>(skill: &'a Skill, words: &mut Vec<Word>) -> Option<&'a Action> {
    let main = skill.actions.get(MAIN);
    let takes_value = |word: &Word| {
        let option = skill.options.get(&word.text());
        word.is("vs") || option.is_some_and(|it| !matches!(it.accepts, Accepts::Switch { .. }))
    };
    let is_value = |at: usize| words[..at].last().is_some_and(takes_value);
    let named = |word: &Word| {
        let options = main.into_iter().flat_map(|main| main.options.iter());
        let others = options.flat_map(|option| match &option.accepts {
            Accepts::Choice(choices) => choices.names().chain([&*option.name]).collect(),
            _ => vec![&*option.name],
        });
        let actions =
            skill.actions.iter().filter(|it| &*it.name != MAIN).map(|it| (&*it.name, Some(it)));
        let exact = skill.actions.get(&word.text());
        exact.or_else(|| sole(meant(&word.text(), actions.chain(others.map(|name| (name, None)))))?)
    };
    let found =
        (0..words.len()).filter(|at| !is_value(*at)).find_map(|at| Some((at, named(&words[at])?)));
    let Some((at, action)) = found else { return main };
    words.remove(at);
    Some(action)
}
