//! `help`, which for a skill comes wholly from its YAML.

use std::sync::Arc;

use indexmap::IndexSet;

use super::printer::{Printer, Tint};
use crate::command::{COMMAND_HELP, Topic};
use crate::report::amendments::amendment_text;
use crate::report::describe::{cost_text, deck_text, faces_text, option_meaning, options_of};
use crate::ruleset::{Action, Amendment, Deck, Role, Ruleset, Skill};
use crate::script::PRIMITIVES;
use crate::spelling::{fold, title};

impl Printer {
    pub(crate) fn help(&mut self, ruleset: &Ruleset, topic: &Topic) {
        match *topic {
            Topic::Overview => self.overview(ruleset),
            Topic::Skill(position) => self.skill(ruleset, &ruleset.skills[position]),
            Topic::Command(position) => {
                let help = &COMMAND_HELP[position];
                self.tinted(Tint::Bold, help.usage);
                self.line(&format!("{}.", help.summary));
                help.details.lines().for_each(|line| {
                    if line.contains("  ") {
                        self.line(line)
                    } else {
                        self.wrapped(Tint::Plain, "", line)
                    }
                });
            }
            Topic::Keys(ref keys) => {
                self.line("In a ruleset:");
                self.entries(keys.iter().map(|it| (it.key.clone(), it.meaning.clone())));
            }
            Topic::Primitive(name) => {
                self.line("In a script:");
                let own = PRIMITIVES
                    .iter()
                    .filter(|it| it.name() == name || it.usage.split('.').next() == Some(name));
                self.entries(own.map(|it| (it.usage.to_owned(), it.gives.to_owned())));
            }
            Topic::Scripts => {
                let opening = "Scripts are written in Rhai, a small programming language. \
                    An action is `fn main(actor, opts) { ... }`, and ends with its results, such as `#{ success: true }`. \
                    Read and change fields as `actor.life`, `opts.target.life` and `game.FIELD`.";
                self.wrapped(Tint::Plain, "", opening);
                self.gap();
                self.entries(
                    PRIMITIVES
                        .iter()
                        .map(|primitive| (primitive.usage.to_owned(), primitive.gives.to_owned())),
                );
            }
        }
    }

    /// Terms with their meanings in a column.
    fn entries(&mut self, entries: impl Iterator<Item = (String, String)>) {
        let entries: Vec<_> = entries.collect();
        let widths = entries.iter().map(|(term, _)| term.chars().count());
        let width = widths.filter(|width| *width <= self.width() / 3 - 2).max().unwrap_or(0);
        for (term, meaning) in &entries {
            let long = term.chars().count() > width;
            if long {
                self.tinted(Tint::Bold, &format!("  {term}"));
            }
            if !long || !meaning.is_empty() {
                self.wrapped(
                    Tint::Bold,
                    &format!("  {:<width$}  ", if long { "" } else { term }),
                    meaning,
                );
            }
        }
    }

    fn overview(&mut self, ruleset: &Ruleset) {
        self.tinted(Tint::Bold, &ruleset.name);
        for text in ruleset.description.iter().chain(&ruleset.credit) {
            self.wrapped(Tint::Plain, "", text);
        }
        self.gap();
        self.line("Skills: WHO SKILL [ACTION] [vs WHOM] [OPTION...] [dice=3,4 | dice=ask]");
        self.entries(
            ruleset
                .skills
                .iter()
                .map(|skill| (skill.name.to_string(), skill.help.clone().unwrap_or_default())),
        );
        let conditions = ruleset.fields.iter().filter(|field| field.role == Role::Condition);
        let conditions: Vec<&str> = conditions.map(|field| &*field.name).collect();
        if !conditions.is_empty() {
            self.gap();
            self.flowed(Tint::Plain, "Conditions: ", &conditions, ", ");
        }
        let tables =
            ruleset.tables.iter().filter(|table| table.dice.is_some()).map(|table| &*table.name);
        for (label, names) in [
            ("Templates: ", ruleset.templates.names().collect::<Vec<_>>()),
            ("Tables to roll on: ", tables.collect()),
        ] {
            if !names.is_empty() {
                self.flowed(Tint::Plain, label, &names, ", ");
            }
        }
        if ruleset.dice.iter().next().is_some() {
            self.gap();
            self.line("Dice, with each face as dice= takes it:");
            self.entries(ruleset.dice.iter().map(|die| (die.to_string(), faces_text(die))));
        }
        if !ruleset.decks.is_empty() {
            self.gap();
            self.line("Decks: draw DECK [COUNT], shuffle DECK [discards]. Name real cards with cards=NAME,NAME or cards=ask");
            let deck = |deck: &Arc<Deck>| (deck.name.to_string(), deck_text(ruleset, deck));
            self.entries(ruleset.decks.iter().map(deck));
        }
        if !ruleset.outcomes.is_empty() {
            self.gap();
            self.line("Outcomes, from worst to best:");
            self.entries(
                ruleset.outcomes.entries().map(|(name, it)| (name.to_string(), it.0.join(", "))),
            );
        }
        self.house_rules(ruleset, |amendment| amendment.path.last_name() == "patch");
        self.gap();
        self.line("Commands:");
        self.entries(
            COMMAND_HELP.iter().map(|help| (help.usage.to_owned(), help.summary.to_owned())),
        );
    }

    fn skill(&mut self, ruleset: &Ruleset, skill: &Skill) {
        self.wrapped(
            Tint::Bold,
            &format!("{}  ", title(&skill.name)),
            skill.help.as_deref().unwrap_or_default(),
        );
        self.gap();
        self.line("Actions:");
        self.entries(skill.actions.iter().map(|action| {
            let cost = Some(cost_text(ruleset, action)).filter(|cost| !cost.is_empty());
            let meaning =
                cost.map(|cost| format!("({cost})")).into_iter().chain(action.help.clone());
            let meaning = meaning.chain(left_out(skill, action));
            (format!("WHO {}", skill.words(action)), meaning.collect::<Vec<_>>().join(" "))
        }));
        let options = options_of(skill);
        if !options.is_empty() {
            self.gap();
            self.line("Options:");
            self.entries(
                options
                    .into_iter()
                    .map(|(option, takers)| (option.usage(), option_meaning(option, takers))),
            );
        }
        self.gap();
        let file = ruleset.scripts[skill.script.0].top().file.shown();
        self.wrapped(
            Tint::Plain,
            "Script: ",
            &format!("{file}, which `edit {}` opens", skill.name),
        );
        let concerns = |amendment: &&Amendment| match amendment.path.names()[..] {
            ["skills", name, ..] => fold(name) == fold(&skill.name),
            _ => true,
        };
        self.house_rules(ruleset, concerns);
    }

    fn house_rules(&mut self, ruleset: &Ruleset, concerns: impl Fn(&&Amendment) -> bool) {
        let amendments = ruleset.amendments.iter().filter(concerns);
        let changes: IndexSet<String> =
            amendments.filter_map(|change| amendment_text(ruleset, change)).collect();
        if !changes.is_empty() {
            self.gap();
            self.line(&format!("House rules, over {}:", ruleset.layers.all()[0].name()));
            changes.iter().for_each(|change| self.wrapped(Tint::Plain, "  ", change));
        }
    }
}

/// Says so if an action does not take all of its skill's options.
fn left_out(skill: &Skill, action: &Action) -> Option<String> {
    skill.options.names().find(|name| action.options.get(name).is_none())?;
    let taken: Vec<&str> = action.options.names().collect();
    Some(if taken.is_empty() {
        "[no options]".to_owned()
    } else {
        format!("[takes only {}]", taken.join(", "))
    })
}
