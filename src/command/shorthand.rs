//! Lines as people type them. One that has a single meaning is written out in full.

use super::act::is_rolled;
use super::faces::take_real;
use super::step::table_in;
use super::verbs::Verb;
use super::whom::is_whom;
use super::words::{Word, span_of, split_words};
use crate::problem::{Problem, listing};
use crate::ruleset::{Accepts, Action, MAIN, Ruleset, Skill, SkillOption, TARGET};
use crate::spelling::{MINUS_SIGNS, fold, quoted, whole, without_s};
use crate::world::{Name, World};

/// How chat programs roll.
const ROLLS: [&str; 4] = ["/r", "/roll", "!r", "!roll"];
/// A shorter start of a word is more likely a slip.
const SHORTEST_START: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Shorthand<'a> {
    pub ruleset: &'a Ruleset,
    pub world: &'a World,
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
        let typed = words.iter().map(|word| word.place.text()).collect::<Vec<_>>().join(" ");
        let full = self.in_full(words)?.filter(|full| *full != typed).ok_or(problem)?;
        let full = split_words(&full)?;
        Ok((read(&full)?, Some(full)))
    }

    /// As much of it as can be told. A word that has no meaning is left as it is.
    fn in_full(self, words: &[Word]) -> Result<Option<String>, Problem> {
        let text =
            |words: &[Word]| span_of(words).map(|all| all.text().to_owned()).unwrap_or_default();
        if ROLLS.iter().any(|roll| words[0].is(roll)) {
            return Ok(Some(format!("roll {}", text(&words[1..]))));
        } else if Verb::starting(&words[0], self.world).is_some() {
            return Ok(None);
        }
        let reals =
            words.iter().position(|word| word.assignment().is_some_and(|(name, _)| is_real(&name)));
        let dice = &words[..reals.unwrap_or(words.len())];
        let is_dice = text(dice).contains(['d', 'D']) && self.ruleset.notation(&text(dice)).is_ok();
        let is_table = table_in(dice, self.ruleset).is_some() && self.skills(&words[0]).is_empty();
        if (is_dice || is_table) && self.whom(&words[0]).is_none() {
            return Ok(Some(format!("roll {}", text(words))));
        }
        if let Some(full) = self.with_deck(words) {
            return Ok(Some(full));
        }
        let words = joined(words)?;
        let Some((who, (skill, action), rest)) = self.opening(&words) else { return Ok(None) };
        // Their lists can run over several words, which are no options.
        let line = split_words(&format!("{who} {} {}", skill.name, rest.join(" ")))?;
        let Ok((plain, real)) = take_real(&line, self.ruleset) else { return Ok(None) };
        // A character's name can itself be read as such a list, and be taken out.
        let [_who, _skill, rest @ ..] = &plain[..] else { return Ok(None) };
        let mut rest = rest.to_vec();
        let Some(action) = action.or_else(|| take_action(skill, &mut rest)) else {
            return Ok(Some(text(&line)));
        };
        let mut full = vec![who, skill.words(action)];
        full.extend(self.options(action, &rest)?);
        full.extend(real.places().map(|place| place.text().to_owned()));
        Ok(Some(full.join(" ")))
    }

    /// `draw loot`, `draw loot 3`, `shuffle loot` or `shuffle loot discards`.
    fn with_deck(self, words: &[Word]) -> Option<String> {
        let (plain, real) = take_real(words, self.ruleset).ok()?;
        let [verb, deck, rest @ ..] = &plain[..] else { return None };
        let deck = &self.ruleset.decks.get(&deck.text())?.name;
        // `eval` at the start of a line would take whatever follows a `;` for script.
        let is_alone = !verb.place.source.text.contains(';');
        let draws = verb.is("draw") && is_alone;
        let full = match rest {
            _ if self.whom(verb).is_some() || !self.skills(verb).is_empty() => return None,
            [] if verb.is("shuffle") => format!("unset game.{deck}"),
            [what] if verb.is("shuffle") && what.is("discards") && is_alone => {
                format!("eval shuffle_discards(\"{deck}\")")
            }
            [] if draws => format!("eval draw(\"{deck}\")"),
            [count] if draws => format!("eval deal(\"{deck}\", {})", whole(&count.text())?),
            _ => return None,
        };
        Some(real.places().fold(full, |full, place| format!("{full} {}", place.text())))
    }

    /// Who acts, with which skill, and the other words.
    /// In someone's turn a skill that comes first is theirs, unless a name after it can be no target.
    fn opening(self, words: &[Word]) -> Option<(String, SkillUse<'a>, Vec<String>)> {
        let texts =
            |words: &[Word]| words.iter().map(|word| word.place.text().to_owned()).collect();
        if let (Some(who), Some(second)) = (self.whom(&words[0]), words.get(1)) {
            return sole(self.skills(second)).map(|used| (who, used, texts(&words[2..])));
        }
        let used = sole(self.skills(&words[0]))?;
        let (skill, rest) = (used.0, &words[1..]);
        let has_target = rest.iter().any(|word| word.is("vs"));
        let after_vs = |at: usize| at > 0 && rest[at - 1].is("vs");
        let named = (0..rest.len())
            .filter(|at| !after_vs(*at))
            .find_map(|at| Some((at, self.whom(&rest[at])?)));
        let action = used.1.or_else(|| take_action(skill, &mut rest.to_vec()));
        let target = action.and_then(|action| action.options.get(TARGET)).filter(|_| !has_target);
        let on_turn = self.on_turn.map(|name| quoted(name.as_str()));
        match (named, on_turn, target) {
            (None, own, _) => own.map(|who| (who, used, texts(rest))),
            (Some((_, other)), Some(own), Some(_)) if fold(&other) != fold(&own) => {
                Some((own, used, texts(rest)))
            }
            (Some((at, who)), ..) => {
                Some((who, used, texts(&[&rest[..at], &rest[at + 1..]].concat())))
            }
        }
    }

    fn whom(self, word: &Word) -> Option<String> {
        is_whom(word, self.ruleset, self.world).then(|| word.place.text().to_owned())
    }

    /// The skill of that name, or else those with such an action. `climbs` does for `climb`.
    fn skills(self, word: &Word) -> Vec<SkillUse<'a>> {
        let (typed, skills) = (word.text(), &self.ruleset.skills);
        let found = |name: &str| -> Vec<SkillUse<'a>> {
            let owners =
                skills.iter().filter_map(|skill| Some((skill, Some(skill.actions.get(name)?))));
            match skills.get(name) {
                Some(skill) => vec![(skill, None)],
                None => owners.filter(|_| fold(name) != MAIN).collect(),
            }
        };
        let mut spellings = [typed.as_str()].into_iter().chain(without_s(&typed)).map(found);
        spellings.find(|found| !found.is_empty()).unwrap_or_default()
    }

    fn options(self, action: &Action, words: &[Word]) -> Result<Vec<String>, Problem> {
        let (mut full, mut at) = (Vec::new(), 0);
        while let Some(word) = words.get(at) {
            let (next, as_typed) = (words.get(at + 1), word.place.text().to_owned());
            let readings = match (word.assignment(), next) {
                (_, Some(next)) if word.is("vs") => vec![(format!("vs {}", next.place.text()), 2)],
                (Some((name, value)), _) => {
                    let options = meant(&name.text(), action.options.entries());
                    options.into_iter().map(|option| (assignment(option, &value), 1)).collect()
                }
                (None, _) => self.bare(action, word, next),
            };
            if readings.len() > 1 {
                return Err(two_readings(readings.into_iter().map(|(text, _)| text)));
            }
            let (text, used) = sole(readings).unwrap_or((as_typed, 1));
            full.push(text);
            at += used;
        }
        Ok(full)
    }

    /// What a word with no `=` could be, each with how many words that takes.
    fn bare(self, action: &Action, word: &Word, next: Option<&Word>) -> Vec<(String, usize)> {
        let typed = word.text();
        if whole(&typed).is_some() || is_rolled(&typed, self.ruleset) {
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
        let whom = self.whom(word).filter(|_| action.options.get(TARGET).is_some());
        known.extend(whom.map(|whom| (typed.as_str(), (format!("vs {whom}"), 1))));
        // A name that wants a value is meant as itself, and not as the start of another.
        let is_option = action.options.get(&typed).is_some();
        known.retain(|(name, _)| !is_option || fold(name) == fold(&typed));
        meant(&typed, known.into_iter())
    }

    fn suits(self, option: &SkillOption, value: &Word) -> bool {
        let typed = value.text();
        match &option.accepts {
            Accepts::Number { .. } => whole(&typed).is_some() || is_rolled(&typed, self.ruleset),
            Accepts::Choice(choices) => meant(&typed, choices.entries()).len() == 1,
            Accepts::Character | Accepts::Characters => is_whom(value, self.ruleset, self.world),
            _ => value.assignment().is_none() && option.read_typed(&typed, self.world).is_ok(),
        }
    }
}

/// A skill, with its action if the same word named that.
type SkillUse<'a> = (&'a Skill, Option<&'a Action>);

fn is_real(name: &Word) -> bool {
    ["dice", "sum", "total"].iter().any(|real| name.is(real))
}

fn sole<T>(mut all: Vec<T>) -> Option<T> {
    all.pop().filter(|_| all.is_empty())
}

/// Closes the gaps in `lynn, brom` and in `dc = 15`.
fn joined(words: &[Word]) -> Result<Vec<Word>, Problem> {
    let mut line = String::new();
    for text in words.iter().map(|word| word.place.text()) {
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

fn assignment(option: &SkillOption, value: &Word) -> String {
    let choice = match &option.accepts {
        Accepts::Choice(choices) => sole(meant(&value.text(), choices.names().map(|it| (it, it)))),
        _ => None,
    };
    format!("{}={}", option.name, choice.map_or(value.place.text().to_owned(), quoted))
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
    let is_value = |at: usize| {
        at > 0
            && (words[at - 1].is("vs")
                || skill
                    .options
                    .get(&words[at - 1].text())
                    .is_some_and(|it| !matches!(it.accepts, Accepts::Switch { .. })))
    };
    let named = |word: &Word| {
        let options = main.into_iter().flat_map(|main| main.options.iter());
        let rivals = options.flat_map(|option| match &option.accepts {
            Accepts::Choice(choices) => choices.names().chain([&*option.name]).collect(),
            _ => vec![&*option.name],
        });
        let actions =
            skill.actions.iter().filter(|it| &*it.name != MAIN).map(|it| (&*it.name, Some(it)));
        let exact = skill.actions.get(&word.text());
        exact.or_else(|| sole(meant(&word.text(), actions.chain(rivals.map(|name| (name, None)))))?)
    };
    let found =
        (0..words.len()).filter(|at| !is_value(*at)).find_map(|at| Some((at, named(&words[at])?)));
    let Some((at, action)) = found else { return main };
    words.remove(at);
    Some(action)
}

fn two_readings(readings: impl IntoIterator<Item = String>) -> Problem {
    Problem::new("this line has more than one meaning")
        .with_help(format!("write {}", listing(readings)))
}
