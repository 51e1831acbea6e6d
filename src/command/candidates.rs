//! The words that can come next in a line.

use super::clauses::FLAGS;
use super::faces::CARDS;
use super::fields::{read_field, read_owner};
use super::verbs::{Verb, command_names};
use super::words::Word;
use crate::dice::BLANK;
use crate::ruleset::{Accepts, Form, MAIN, Role, Ruleset, Skill, TARGET, catalogue};
use crate::spelling::{fold, quoted};
use crate::world::{Kind, Owner, World};

pub(super) struct Candidates<'a> {
    pub ruleset: &'a Ruleset,
    pub world: &'a World,
}

fn strings<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(str::to_owned).collect()
}

pub(super) fn is_base_flag(word: &Word) -> bool {
    word.is("--extends") || word.is("--copy")
}

impl Candidates<'_> {
    fn characters(&self) -> Vec<String> {
        self.world.names().map(|name| quoted(name.as_str())).collect()
    }

    fn characters_and_groups(&self) -> Vec<String> {
        let groups = self.ruleset.groups(self.world).into_keys();
        self.characters().into_iter().chain(groups.map(|name| quoted(name.as_str()))).collect()
    }

    /// What a skill line can start with.
    fn actors(&self) -> Vec<String> {
        let has_turn = self.ruleset.whose_turn(self.world).is_some();
        [self.characters_and_groups(), strings(self.ruleset.skills.names().filter(|_| has_turn))]
            .concat()
    }

    /// `words` come before `last`, which is being typed.
    pub fn in_line(&self, words: &[Word], last: Option<&Word>) -> Vec<String> {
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
                .is_some_and(|(who, _)| read_owner(&who, self.world).is_ok())
            {
                return [self.fields(last, ""), self.characters()].concat();
            }
            return [self.actors(), commands()].concat();
        };
        let templates = || self.ruleset.templates.names().map(quoted).collect::<Vec<_>>();
        match (Verb::starting(first, self.world), rest) {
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
                let Ruleset { skills, modules, hooks, .. } = self.ruleset;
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
        if let Some(real) = last.and_then(|last| self.dice_or_cards(last)) {
            return real;
        }
        match (Verb::starting(first, self.world), rest) {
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
            (Some(Verb::Set), [target]) => match read_field(target, self.ruleset, self.world) {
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
    fn dice_or_cards(&self, last: &Word) -> Option<Vec<String>> {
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
        let who = last.and_then(Word::dotted).map(|(who, _)| read_owner(&who, self.world));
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
                option.and_then(|option| option.every_value(self.world)).unwrap_or_default();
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
