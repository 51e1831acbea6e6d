//! What can come next in a line.

use std::sync::Arc;

use super::faces::CARDS;
use super::fields::{read_field, read_owner};
use super::outline::FLAGS;
use super::verbs::{Verb, command_names};
use super::words::{Word, split_words};
use crate::dice::BLANK;
use crate::ruleset::{Accepts, Form, MAIN, Role, Ruleset, Skill, TARGET, catalogue};
use crate::spelling::{fold, quoted};
use crate::world::{Kind, Owner, World};

/// Completes lines for one moment of a game. It can be sent to the thread that reads the keyboard.
#[derive(Clone, Debug)]
pub struct Completions {
    ruleset: Arc<Ruleset>,
    world: World,
}

fn strings<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(str::to_owned).collect()
}

fn only_word(text: &str) -> Option<Word> {
    let [word] = split_words(text).ok()?.try_into().ok()?;
    Some(word)
}

fn is_base_flag(word: &Word) -> bool {
    word.is("--extends") || word.is("--copy")
}

/// A line as far as the cursor.
struct Unfinished {
    words: Vec<Word>,
    /// The word that is being typed, with any open quote closed.
    last: Option<Word>,
}

impl Unfinished {
    /// `None` inside a comment, or in a line that no ending would mend.
    fn read(typed: &str) -> Option<Self> {
        let closed = |quote: &str| split_words(&format!("{typed}{quote}")).ok();
        // A lone apostrophe is a letter, so the line would be read without complaint.
        let ends_in_apostrophes = |words: &Vec<Word>| {
            words.last().is_some_and(|word| {
                let text = word.place.text();
                word.place.span.end > typed.len()
                    && text.len() > 1
                    && text.starts_with('\'')
                    && text.matches('\'').count() == 2
            })
        };
        let mut words = closed("'")
            .filter(ends_in_apostrophes)
            .or_else(|| ["", "\"", "`"].into_iter().find_map(closed))?;
        let end = words.last().map_or(0, |word| word.place.span.end);
        if typed.get(end..).is_some_and(|rest| !rest.trim().is_empty()) {
            return None;
        }
        let last = words.pop_if(|word| end >= typed.len() && !word.is(";"));
        Some(Self { words, last })
    }
}

impl Completions {
    pub(crate) fn new(ruleset: &Arc<Ruleset>, world: &World) -> Self {
        Self { ruleset: Arc::clone(ruleset), world: world.clone() }
    }

    /// For the text before the cursor: the byte where its last word starts, and what that word
    /// could become. A word that needs more after it ends in `=` or `.`.
    pub fn complete(&self, typed: &str) -> (usize, Vec<String>) {
        let Some(Unfinished { words, last }) = Unfinished::read(typed) else {
            return (typed.len(), Vec::new());
        };
        let start = last.as_ref().map_or(typed.len(), |word| word.place.span.start);
        let begun = fold(&last.as_ref().map(Word::text).unwrap_or_default());
        let mut candidates = self.candidates(&words, last.as_ref());
        candidates.retain(|candidate| !candidate.contains(char::is_control));
        candidates.retain(|candidate| {
            only_word(candidate).is_some_and(|word| fold(&word.text()).starts_with(&begun))
        });
        (start, candidates)
    }

    /// If the text before the cursor ends in a path: the byte where that starts, and the path so
    /// far, without its quotes.
    pub fn path_begun(&self, typed: &str) -> Option<(usize, String)> {
        let Unfinished { words, last } = Unfinished::read(typed)?;
        let (first, rest) = words.split_first()?;
        let command = Verb::of(first)?;
        let draws = matches!(command, Verb::Odds | Verb::Compare);
        let begun = |word: &Word| (word.place.span.start, word.text());
        if let Some((flag, path)) = last.as_ref().and_then(Word::assignment)
            && draws
            && flag.is("--chart")
        {
            return Some(begun(&path));
        }
        let (start, path) = last.as_ref().map_or((typed.len(), String::new()), begun);
        let names_no_ruleset = || self.complete(typed).1.is_empty();
        let is_path = match (command, rest) {
            (_, [.., flag]) if draws => flag.is("--chart"),
            (Verb::Load | Verb::Save | Verb::Book | Verb::New, []) => true,
            (Verb::Ruleset | Verb::Compare | Verb::Replay | Verb::Lint, []) => names_no_ruleset(),
            (Verb::New, [flag] | [_, flag]) if is_base_flag(flag) => names_no_ruleset(),
            (Verb::New, [flag, _]) => is_base_flag(flag),
            _ => false,
        };
        is_path.then_some((start, path))
    }

    /// A path as one word of a line, in quotes if it needs them. A few cannot be typed at all.
    pub fn word_for(path: &str) -> Option<String> {
        let plain = quoted(path);
        // Bare, it could be taken for a flag.
        let spelt = if plain.starts_with('-') { format!("\"{plain}\"") } else { plain };
        let reads_back = only_word(&spelt).is_some_and(|word| word.text() == path);
        (reads_back && !path.contains(char::is_control)).then_some(spelt)
    }

    fn characters(&self) -> Vec<String> {
        self.world.names().map(|name| quoted(name.as_str())).collect()
    }

    fn characters_and_groups(&self) -> Vec<String> {
        let groups = self.ruleset.groups(&self.world).into_keys();
        self.characters().into_iter().chain(groups.map(|name| quoted(name.as_str()))).collect()
    }

    /// What a skill line can start with.
    fn actors(&self) -> Vec<String> {
        let has_turn = self.ruleset.whose_turn(&self.world).is_some();
        [self.characters_and_groups(), strings(self.ruleset.skills.names().filter(|_| has_turn))]
            .concat()
    }

    fn candidates(&self, words: &[Word], last: Option<&Word>) -> Vec<String> {
        let commands = || strings(command_names());
        let rulesets = || {
            catalogue::names(self.ruleset.file().files())
                .into_iter()
                .map(|name| quoted(&name))
                .collect::<Vec<_>>()
        };
        let Some((first, rest)) = words.split_first() else {
            if last
                .and_then(Word::dotted)
                .is_some_and(|(who, _)| read_owner(&who, &self.world).is_ok())
            {
                return [self.fields(last, ""), self.characters()].concat();
            }
            return [self.actors(), commands()].concat();
        };
        let templates = || self.ruleset.templates.names().map(quoted).collect::<Vec<_>>();
        match (Verb::starting(first, &self.world), rest) {
            (Some(Verb::Compare), []) => [rulesets(), strings(["previous"])].concat(),
            (Some(Verb::Compare), [_, steps @ ..]) | (Some(Verb::Odds), steps) => {
                self.in_odds(steps, last)
            }
            (Some(Verb::Ruleset | Verb::Replay | Verb::Lint), []) => rulesets(),
            (Some(Verb::New), [flag] | [_, flag]) if is_base_flag(flag) => rulesets(),
            (Some(Verb::New), [_]) => strings(["--extends", "--copy"]),
            (Some(Verb::Test), []) => strings(["--base"]),
            (Some(Verb::Remove | Verb::Group), _) => self.characters_and_groups(),
            (Some(Verb::Show), []) => [self.characters_and_groups(), strings(["game"])].concat(),
            (Some(Verb::Games), []) => strings(["name"]),
            (Some(Verb::Edit), []) => {
                let Ruleset { skills, modules, hooks, .. } = &*self.ruleset;
                strings(skills.names().chain(modules.names()).chain(hooks.names()))
            }
            (Some(Verb::Add), []) => templates(),
            (Some(Verb::Add), [.., like]) if like.is("like") => {
                [templates(), self.characters()].concat()
            }
            (Some(Verb::Help), []) => {
                [strings(self.ruleset.skills.names()), commands(), strings(["scripts"])].concat()
            }
            (Some(Verb::Add), [_, ..]) => self
                .ruleset
                .fields
                .names()
                .map(|name| format!("{name}="))
                .chain(strings(["like"]))
                .collect(),
            _ => self.in_step(words.rsplit(|word| word.is(";")).next().unwrap_or_default(), last),
        }
    }

    fn in_odds(&self, words: &[Word], last: Option<&Word>) -> Vec<String> {
        let opens_step = |word: &Word| word.is(";") || word.is("given") || word.is("then");
        let step = words.rsplit(opens_step).next().unwrap_or_default();
        let end = step.iter().position(|word| {
            word.is("until") || word.is("for") || word.place.text().starts_with("--")
        });
        let keywords = strings(["then", "until", "max", "for"].into_iter().chain(FLAGS));
        match (words.last(), end) {
            (None, _) => {
                [self.in_step(step, last), self.named_dice(last), strings(["given"])].concat()
            }
            (Some(word), _) if word.is("--format") => strings(["markdown", "csv"]),
            (Some(word), Some(end)) if word.is("for") => {
                let options =
                    self.in_step(&step[..end], last).into_iter().filter(|word| word.contains('='));
                let settings = self.ruleset.settings.names().map(|name| format!("setting.{name}="));
                self.fields(last, "=").into_iter().chain(options).chain(settings).collect()
            }
            (Some(word), _) if word.is("--best") || word.is("--answer") => {
                let skills = words.iter().filter_map(|word| self.ruleset.skills.get(&word.text()));
                let asks =
                    skills.flat_map(|skill| skill.options.iter()).filter(|it| it.is_implied());
                let asks = asks
                    .filter(|it| !matches!(it.accepts, Accepts::Character | Accepts::Characters));
                asks.map(|ask| format!("{}{}", ask.name, if word.is("--best") { "" } else { "=" }))
                    .collect()
            }
            (_, Some(_)) => [self.fields(last, ""), keywords].concat(),
            (_, None) if step.len() < 2 => self.in_step(step, last),
            (_, None) => [self.in_step(step, last), keywords].concat(),
        }
    }

    fn in_step(&self, words: &[Word], last: Option<&Word>) -> Vec<String> {
        let Some((first, rest)) = words.split_first() else {
            return [self.actors(), strings(["eval", "set", "give", "turn", "round"])].concat();
        };
        if let Some(real) = last.and_then(|last| self.real(last)) {
            return real;
        }
        match (Verb::starting(first, &self.world), rest) {
            (Some(Verb::Roll), []) => {
                [self.named_dice(last), strings(self.ruleset.tables.names())].concat()
            }
            (Some(Verb::Roll), _) => self.named_dice(last),
            (Some(Verb::Turn), []) => self.characters(),
            (Some(Verb::Give), []) => self.characters_and_groups(),
            (Some(Verb::Give), [_]) => {
                let conditions =
                    self.ruleset.fields.iter().filter(|field| field.role == Role::Condition);
                strings(conditions.map(|field| &*field.name))
            }
            (None, options)
                if let Some(skill) = self.ruleset.skills.get(&first.text())
                    && self.world.find(&first.text()).is_none() =>
            {
                [self.after_skill(skill, options, last), self.characters_and_groups()].concat()
            }
            (Some(Verb::Set | Verb::Unset), []) | (Some(Verb::Eval), _) => self.fields(last, ""),
            (Some(Verb::Set), [target]) => match read_field(target, &self.ruleset, &self.world) {
                Ok((.., field)) if field.kind == Kind::Boolean => strings(["true", "false"]),
                Ok((.., field)) if field.kind == Kind::Character => self.characters(),
                Ok((.., field)) if matches!(field.form, Form::Cards(..)) => {
                    self.ruleset.cards.all.names().map(quoted).collect()
                }
                _ => Vec::new(),
            },
            (Some(Verb::Round), []) => strings(["end"].into_iter().chain(self.real_words())),
            (None, []) => strings(self.ruleset.skills.names()),
            (None, [skill, options @ ..]) => match self.ruleset.skills.get(&skill.text()) {
                Some(skill) => self.after_skill(skill, options, last),
                None => Vec::new(),
            },
            (Some(_), _) => Vec::new(),
        }
    }

    fn real_words(&self) -> impl Iterator<Item = &'static str> {
        ["dice="].into_iter().chain((!self.ruleset.decks.is_empty()).then_some("cards="))
    }

    /// What a `dice=` or a `cards=` could become, by finishing the last item of its list.
    fn real(&self, last: &Word) -> Option<Vec<String>> {
        let (name, list) = last.assignment()?;
        let (items, ends): (Vec<&str>, &[char]) = match () {
            () if name.is("dice") => {
                let symbols: Vec<&str> = self.ruleset.dice.symbols().collect();
                let blank = (!symbols.is_empty()).then_some(BLANK);
                (symbols.into_iter().chain(blank).collect(), &[',', '+'])
            }
            () if name.is(CARDS) && !self.ruleset.decks.is_empty() => {
                let mut cards: Vec<_> = self.ruleset.cards.all.iter().collect();
                // The 52 would push the others off the screen.
                cards.sort_by_key(|card| card.short.is_some());
                (cards.into_iter().map(|card| &*card.name).collect(), &[','])
            }
            () => return None,
        };
        let list = list.place.text();
        let earlier = &list[..list.rfind(ends).map_or(0, |at| at + 1)];
        let all = earlier.is_empty().then_some("ask").into_iter().chain(items);
        Some(all.map(|item| format!("{}={earlier}{}", name.text(), quoted(item))).collect())
    }

    /// What a word could become, if it has come as far as `d{`.
    fn named_dice(&self, last: Option<&Word>) -> Vec<String> {
        let start = last.and_then(|word| word.place.text().rsplit_once("d{"));
        let dice = start.into_iter().flat_map(|(start, _)| {
            self.ruleset.dice.iter().map(move |die| format!("{start}{die}"))
        });
        dice.collect()
    }

    fn fields(&self, last: Option<&Word>, ending: &str) -> Vec<String> {
        let who = last.and_then(Word::dotted).map(|(who, _)| read_owner(&who, &self.world));
        let spelt = |owner: &Owner| quoted(&owner.to_string());
        match who {
            Some(Ok(owner)) => {
                let fields = self.ruleset.fields_of(&owner).names();
                fields.map(|field| format!("{}.{field}{ending}", spelt(&owner))).collect()
            }
            _ => {
                let owners =
                    self.world.owners().filter(|owner| !self.ruleset.fields_of(owner).is_empty());
                owners.map(|owner| format!("{}.", spelt(&owner))).collect()
            }
        }
    }

    fn after_skill(&self, skill: &Skill, words: &[Word], last: Option<&Word>) -> Vec<String> {
        if words.last().is_some_and(|word| word.is("vs")) {
            return self.characters_and_groups();
        }
        let named = words.first().and_then(|word| skill.actions.get(&word.text()));
        let options =
            named.or(skill.actions.get(MAIN)).into_iter().flat_map(|action| action.options.iter());
        if let Some((name, _)) = last.and_then(Word::assignment) {
            let option =
                options.into_iter().find(|option| fold(&option.name) == fold(&name.text()));
            let values =
                option.and_then(|option| option.every_value(&self.world)).unwrap_or_default();
            let values = values
                .iter()
                .map(|value| format!("{}={}", name.text(), quoted(&value.to_string())));
            return values.collect();
        }
        let given: Vec<String> = (words.iter())
            .map(|word| fold(&word.assignment().map_or(word.text(), |(name, _)| name.text())))
            .collect();
        let options =
            options.filter(|it| !(matches!(it.accepts, Accepts::Characters) && it.is_implied()));
        let options = options.map(|option| match option.accepts {
            Accepts::Switch { .. } => option.name.to_string(),
            Accepts::Character if &*option.name == TARGET => "vs".to_owned(),
            _ => format!("{}=", option.name),
        });
        let actions =
            strings(skill.actions.names().filter(|name| words.is_empty() && *name != MAIN));
        let all = actions.into_iter().chain(options).chain(strings(self.real_words()));
        all.filter(|word| !given.contains(&fold(word.trim_end_matches('=')))).collect()
    }
}
