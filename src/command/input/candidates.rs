//! The words that can come next in a line.

use indexmap::IndexSet;

use super::holdings::Holders;
use crate::command::line::{BASE_FLAGS, flag_takes, is_base_flag};
use crate::command::play::manual::CARDS;
use crate::command::rules::{count_rules, is_switch};
use crate::command::syntax::verbs::CLAUSE_WORDS;
use crate::command::topic::own_topics;
use crate::command::{ArgKind, FLAGS, FlagRow, NameScope, Verb, Word, command_names, read_owner};
use crate::dice::BLANK;
use crate::files::PackFile;
use crate::ruleset::{
    Accepts, CopyChoice, Form, MAIN, Ruleset, Skill, TARGET, catalogue, distinct_name,
};
use crate::spelling::{fold, quoted, whole};
use crate::world::{Kind, Owner, Value, World};

pub(super) struct Candidates<'a> {
    pub ruleset: &'a Ruleset,
    pub world: &'a World,
    /// The word that is being typed.
    pub last: Option<&'a Word>,
}

fn strings<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(str::to_owned).collect()
}

fn last_step(words: &[Word]) -> &[Word] {
    let opens_step = |word: &Word| word.is(";") || word.is("given") || word.is("then");
    words.rsplit(opens_step).next().unwrap_or_default()
}

impl Candidates<'_> {
    fn scope(&self) -> NameScope<'_> {
        NameScope { ruleset: self.ruleset, world: self.world }
    }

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
        let skills = has_turn.then(|| Holders::on_turn(self.scope()).skills());
        [self.characters_and_groups(), skills.unwrap_or_default()].concat()
    }

    fn holders(&self, words: &[Word]) -> Holders<'_> {
        Holders::named_in(self.scope(), words)
    }

    /// `words` come before the one that is being typed.
    pub fn in_line(&self, words: &[Word]) -> Vec<String> {
        let all = self.after_verb(words);
        let step = match self.scope().verb(words) {
            Some(Verb::Odds) if words.len() > 1 => last_step(&words[1..]),
            Some(Verb::Compare) if words.len() > 1 => last_step(&words[2..]),
            _ => last_step(words),
        };
        // A name that is a command too can go on as either.
        let is_both = matches!(step, [name] if Verb::of(name).is_some() && self.scope().has(name));
        let mut skills = if is_both { self.holders(step).skills() } else { Vec::new() };
        skills.retain(|skill| !all.contains(skill));
        [skills, all].concat()
    }

    fn after_verb(&self, words: &[Word]) -> Vec<String> {
        let commands = || strings(command_names());
        let rulesets = || {
            let names = catalogue::names(self.ruleset.files());
            Vec::from_iter(names.iter().map(|name| quoted(name)))
        };
        let Some((_, rest)) = words.split_first() else {
            return match self.is_after_dot() {
                true => [self.fields_and_items("."), self.characters()].concat(),
                false => [self.actors(), commands()].concat(),
            };
        };
        let templates = || Vec::from_iter(self.ruleset.templates.names().map(quoted));
        match (self.scope().verb(words), rest) {
            (Some(verb), _) if self.is_at_switch(verb, rest) => self.switches(),
            (Some(Verb::Compare), []) => [rulesets(), strings(["previous"])].concat(),
            (Some(Verb::Compare), _) => self.in_odds(&rest[count_rules(rest, self.ruleset)..]),
            (Some(Verb::Odds), steps) => self.in_odds(steps),
            (Some(verb), []) if verb.row().takes == ArgKind::Ruleset => rulesets(),
            (Some(Verb::New), [flag] | [_, flag]) if is_base_flag(flag) => rulesets(),
            (Some(Verb::New), [_]) => strings(BASE_FLAGS),
            (Some(Verb::Test), []) => strings(["--base"]),
            (Some(Verb::Remove | Verb::Group), _) => self.characters_and_groups(),
            (Some(Verb::Show), []) if self.is_after_dot() => {
                [self.fields_and_items(""), self.characters()].concat()
            }
            (Some(Verb::Show), []) => [self.characters_and_groups(), strings(["game"])].concat(),
            (Some(Verb::Games), []) => strings(["name"]),
            (Some(Verb::Edit), []) => {
                let (Ruleset { skills, modules, items, .. }, hooks) =
                    (self.ruleset, self.ruleset.own_hooks());
                let items = items.names().filter(|name| skills.get(name).is_none());
                let hooks = hooks.map(|hook| &*hook.name);
                strings(skills.names().chain(modules.names()).chain(hooks).chain(items))
            }
            (Some(Verb::Add), []) => templates(),
            (Some(Verb::Add), [.., like]) if like.is("like") => {
                [templates(), self.characters()].concat()
            }
            (Some(Verb::Help), []) => {
                [strings(own_topics(self.ruleset)), commands(), strings(["scripts"])].concat()
            }
            (Some(Verb::Add), [_, ..]) => {
                let fields = self.ruleset.fields.names().map(|name| format!("{name}="));
                fields.chain(strings(["like"])).collect()
            }
            _ => self.in_step(words.rsplit(|word| word.is(";")).next().unwrap_or_default()),
        }
    }

    /// Whether a sign has been typed where a house rule could be switched.
    fn is_at_switch(&self, verb: Verb, rest: &[Word]) -> bool {
        let has_sign = self
            .last
            .is_some_and(|it| it.raw().starts_with(['+', '-']) && !it.raw().starts_with("--"));
        has_sign
            && verb.row().takes == ArgKind::Ruleset
            && rest.iter().all(|it| is_switch(it, self.ruleset))
    }

    fn switches(&self) -> Vec<String> {
        let (layers, offered) = (&self.ruleset.layers, self.ruleset.layers.on_offer());
        let game = &layers.base().file;
        let switch = |file: &PackFile| {
            let sign = if layers.layer_of(file).is_some() { '-' } else { '+' };
            quoted(&format!("{sign}{}", distinct_name(file, &offered, Some(game))))
        };
        offered.iter().filter(|file| *file != game).map(switch).collect()
    }

    fn in_odds(&self, words: &[Word]) -> Vec<String> {
        let step = last_step(words);
        let ends_step = |it: &Word| it.is("until") || it.is("for") || it.raw().starts_with("--");
        let keywords =
            strings(CLAUSE_WORDS[1..].iter().copied().chain(FLAGS.iter().map(FlagRow::name)));
        let takes = words.last().and_then(flag_takes);
        match (words.last(), step.iter().position(ends_step)) {
            (None, _) => [self.in_step(step), self.named_dice(), strings(["given"])].concat(),
            _ if let Some(ArgKind::OneOf(choices)) = takes => strings(choices.iter().copied()),
            (Some(word), Some(end)) if word.is("for") => {
                let options =
                    self.in_step(&step[..end]).into_iter().filter(|word| word.contains('='));
                let settings = self.ruleset.settings.names().map(|name| format!("setting.{name}="));
                self.fields("=").into_iter().chain(options).chain(settings).collect()
            }
            _ if let Some(takes @ (ArgKind::Decisions | ArgKind::Policy)) = takes => {
                let skills = words.iter().filter_map(|word| self.ruleset.skills.get(&word.text()));
                let asks =
                    skills.flat_map(|skill| skill.options.iter()).filter(|it| it.is_implied());
                let asks = asks
                    .filter(|it| !matches!(it.accepts, Accepts::Character | Accepts::Characters));
                let ending = if takes == ArgKind::Policy { "=" } else { "" };
                let carried = self.holders(words).asks().into_iter().map(|ask| &ask.name);
                let names = IndexSet::<_>::from_iter(asks.map(|ask| &ask.name).chain(carried));
                names.iter().map(|name| format!("{name}{ending}")).collect()
            }
            (_, Some(_)) => [self.fields(""), keywords].concat(),
            (_, None)
                if step.len() < 2
                    && step.iter().all(|it| self.scope().dice(&it.place).is_err()) =>
            {
                self.in_step(step)
            }
            (_, None) => [self.in_step(step), keywords].concat(),
        }
    }

    fn in_step(&self, words: &[Word]) -> Vec<String> {
        let Some((first, rest)) = words.split_first() else {
            let next = (!self.ruleset.periods.0.is_empty()).then_some("next");
            let verbs = ["eval", "set", "give", "take", "turn", "round"].into_iter().chain(next);
            return [self.actors(), strings(verbs)].concat();
        };
        if let Some(manual) = self.dice_or_cards() {
            return manual;
        }
        let skill =
            |word: &Word| self.ruleset.skills.get(self.ruleset.skill_and_copy(&word.text()).0);
        let periods = || strings(self.ruleset.periods.0.names());
        match (self.scope().verb(words), rest) {
            (Some(Verb::Roll), []) => {
                [self.named_dice(), strings(self.ruleset.tables.names())].concat()
            }
            (Some(Verb::Roll), _) => self.named_dice(),
            (Some(Verb::Turn), []) => self.characters(),
            (Some(Verb::Give | Verb::Take), []) => self.characters_and_groups(),
            (Some(Verb::Give), [_]) => {
                let conditions = self.ruleset.conditions().map(|field| &*field.name);
                strings(conditions.chain(self.ruleset.items.names()))
            }
            (Some(Verb::Give), [_, _, .., count]) if whole(&count.text()).is_some() => {
                [strings(["rounds"]), periods()].concat()
            }
            (Some(Verb::Take), [_]) => {
                let holders = self.holders(rest);
                [holders.items(), strings(holders.conditions().map(|field| &*field.name))].concat()
            }
            (Some(Verb::Next), []) => periods(),
            (None, options)
                if let (Some(skill), None) = (skill(first), self.world.find(&first.text())) =>
            {
                let actors = Holders::on_turn(self.scope());
                [self.after_skill(&actors, skill, options), self.characters_and_groups()].concat()
            }
            (Some(Verb::Set | Verb::Unset), []) => self.fields_and_items("."),
            (Some(Verb::Eval), _) => self.fields(""),
            (Some(Verb::Set), [target])
                if let Ok((owners, _, field)) = self.scope().settable(target) =>
            {
                match (field.kind, &field.form) {
                    (Kind::Boolean, _) => strings(["true", "false"]),
                    (Kind::Character, _) => self.characters(),
                    (_, Form::Cards(..)) => self.ruleset.cards.all.names().map(quoted).collect(),
                    (_, Form::Item(kind)) => {
                        let names = owners.iter().filter_map(Owner::character).cloned();
                        let mut held = Holders::of(self.scope(), names).items_of(kind);
                        // Such a field holds an item's name, and no one copy.
                        held.retain(|word| kind.items.get(word).is_some());
                        [held, strings(["none"])].concat()
                    }
                    _ => Vec::new(),
                }
            }
            (Some(Verb::Round), []) => strings(["end"].into_iter().chain(self.manual_words())),
            (None, []) => self.holders(words).skills(),
            (None, [next, rest @ ..]) if let Some(skill) = skill(next) => {
                self.after_skill(&self.holders(&words[..1]), skill, rest)
            }
            _ => Vec::new(),
        }
    }

    fn manual_words(&self) -> impl Iterator<Item = &'static str> {
        ["dice="].into_iter().chain((!self.ruleset.decks.is_empty()).then_some("cards="))
    }

    /// What a `dice=` or a `cards=` could become, by finishing the last item of its list.
    fn dice_or_cards(&self) -> Option<Vec<String>> {
        let (name, list) = self.last?.assignment()?;
        let (items, ends): (Vec<&str>, &[char]) = if name.is("dice") {
            let blank = self.ruleset.dice.symbols().next().map(|_| BLANK);
            (self.ruleset.dice.symbols().chain(blank).collect(), &[',', '+'])
        } else if name.is(CARDS) && !self.ruleset.decks.is_empty() {
            let mut cards: Vec<_> = self.ruleset.cards.all.iter().collect();
            // The 52 would push the others off the screen.
            cards.sort_by_key(|card| card.short.is_some());
            (cards.into_iter().map(|card| &*card.name).collect(), &[','])
        } else {
            return None;
        };
        let list = list.raw();
        let earlier = &list[..list.rfind(ends).map_or(0, |at| at + 1)];
        let all = earlier.is_empty().then_some("ask").into_iter().chain(items);
        Some(all.map(|item| format!("{}={earlier}{}", name.text(), quoted(item))).collect())
    }

    /// What a word could become, if it has come as far as `d{`.
    fn named_dice(&self) -> Vec<String> {
        let start = self.last.and_then(|word| word.raw().rsplit_once("d{"));
        self.ruleset.dice.iter().filter_map(|die| Some(format!("{}{die}", start?.0))).collect()
    }

    /// Whoever is named before a dot in the word.
    fn owner(&self) -> Option<Owner> {
        read_owner(&self.last?.dotted()?.0, self.world).ok()
    }

    /// The holder and the copy that are named before the last dot in the word.
    fn copy(&self) -> Option<(Owner, Word, CopyChoice)> {
        let (who, item) = self.last?.dotted()?.0.dotted()?;
        let (owner, choice) =
            (read_owner(&who, self.world).ok()?, self.ruleset.copy_choice(&item.text())?);
        Some((owner, item, choice))
    }

    fn is_after_dot(&self) -> bool {
        self.owner().is_some() || self.copy().is_some()
    }

    /// As [`fields`](Self::fields), with the items that they hold, each before `ending`; or a copy's stats.
    fn fields_and_items(&self, ending: &str) -> Vec<String> {
        let after = |owner: &Owner, rest: String| format!("{}.{rest}", quoted(&owner.to_string()));
        match (self.owner(), self.copy()) {
            (Some(owner), _) => {
                let items =
                    Holders::of(self.scope(), owner.character().cloned()).items().into_iter();
                self.fields("")
                    .into_iter()
                    .chain(items.map(|it| after(&owner, it + ending)))
                    .collect()
            }
            (None, Some((owner, item, choice))) => {
                let stats = self.ruleset.item(choice.item).stats().map(|stat| &stat.name);
                stats.map(|stat| after(&owner, format!("{}.{stat}", item.raw()))).collect()
            }
            (None, None) => self.fields(""),
        }
    }

    fn fields(&self, ending: &str) -> Vec<String> {
        let spelt = |owner: &Owner| quoted(&owner.to_string());
        let Some(owner) = self.owner() else {
            let owners = self.world.owners().filter(|it| !self.ruleset.fields_of(it).is_empty());
            return owners.map(|owner| format!("{}.", spelt(&owner))).collect();
        };
        let fields = self.ruleset.fields_of(&owner).names();
        fields.map(|field| format!("{}.{field}{ending}", spelt(&owner))).collect()
    }

    fn after_skill(&self, actors: &Holders<'_>, skill: &Skill, words: &[Word]) -> Vec<String> {
        if words.last().is_some_and(|word| word.is("vs")) {
            return self.characters_and_groups();
        }
        let named = words.first().and_then(|word| skill.actions.get(&word.text()));
        let action = named.or(skill.actions.get(MAIN));
        if let Some((name, _)) = self.last.and_then(Word::assignment) {
            let option = action.and_then(|action| action.option(&name.text()));
            let values = option.and_then(|option| match &option.accepts {
                Accepts::Item(kind) => {
                    Some(actors.items_of(kind).iter().map(|it| Value::text(it)).collect())
                }
                _ => option.every_value(self.world),
            });
            let values = values.unwrap_or_default();
            let spelt = |value: &Value| format!("{}={}", name.text(), quoted(&value.to_string()));
            return values.iter().map(spelt).collect();
        }
        let given: Vec<String> = (words.iter())
            .map(|word| fold(&word.assignment().map_or(word.text(), |(name, _)| name.text())))
            .collect();
        let options = action.into_iter().flat_map(|action| action.options.iter().map(|it| &**it));
        // An item that the action needs can be named with no `name=`.
        let needed = options.clone().filter(|it| it.required && !given.contains(&fold(&it.name)));
        let items = needed.filter_map(|option| match &option.accepts {
            Accepts::Item(kind) if words.iter().all(|it| kind.find_copy(&it.text()).is_err()) => {
                Some(actors.items_of(kind))
            }
            _ => None,
        });
        let mut asks = self.holders(words).and(actors).asks();
        asks.retain(|ask| action.is_some_and(|action| action.options.get(&ask.name).is_none()));
        let options = options.chain(asks);
        let options =
            options.filter(|it| !(matches!(it.accepts, Accepts::Characters) && it.is_implied()));
        let options = options.map(|option| match option.accepts {
            Accepts::Switch { .. } => option.name.to_string(),
            Accepts::Character if &*option.name == TARGET => "vs".to_owned(),
            _ => format!("{}=", option.name),
        });
        let actions =
            strings(skill.actions.names().filter(|name| words.is_empty() && *name != MAIN));
        let all = actions
            .into_iter()
            .chain(items.flatten())
            .chain(options)
            .chain(strings(self.manual_words()));
        all.filter(|word| !given.contains(&fold(word.trim_end_matches('=')))).collect()
    }
}
