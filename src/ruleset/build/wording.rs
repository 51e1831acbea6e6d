//! `$name` in the words that players read, which stands for that setting's value.

use std::sync::Arc;

use super::context::Builder;
use crate::problem::{Problem, nearest};
use crate::ruleset::{Named, OptionSpec, RulesetSpec, Section};
use crate::world::Value;
use crate::yaml::{Entries, KeyPath, Node, shape};

/// No sentence needs more, and a long value named many times would fill the memory.
const LONGEST_VALUE: usize = 200;

/// Any other `$` stays as it is, and its word is given to `stray`. The first settings come first.
pub(crate) fn with_settings(
    text: &str,
    settings: &[&Named<Value>],
    mut stray: impl FnMut(&str),
) -> String {
    let mut parts = text.split('$');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let end = part.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let (name, rest) = part.split_at(end.unwrap_or(part.len()));
        match settings.iter().find_map(|settings| settings.get(name)) {
            Some(value) => filled += &format!("{:.LONGEST_VALUE$}{rest}", value.to_string()),
            None => {
                stray(name);
                filled += &format!("${part}");
            }
        }
    }
    filled
}

impl Builder<'_> {
    pub(super) fn fill_in_settings(&mut self, spec: &mut RulesetSpec) {
        let (top, none) = (KeyPath::top, &Named::default());
        self.fill(&mut spec.description, top("description"), none);
        self.fill(&mut spec.how_to_roll, top("how_to_roll"), none);
        self.fill(&mut spec.turns.help, top("turns").key("help"), none);
        for (key, stats) in [("stats", &mut spec.stats), ("shared", &mut spec.shared)] {
            for (name, stat) in stats {
                self.fill(&mut stat.help, top(key).key(name).key("help"), none);
            }
        }
        let conditions =
            spec.conditions.iter_mut().map(|(name, it)| ("conditions", name, &mut it.help));
        let hooks = spec.hooks.iter_mut().map(|(name, it)| ("hooks", name, &mut it.help));
        let tables = spec.tables.iter_mut().map(|(name, it)| ("tables", name, &mut it.help));
        let decks = spec.decks.iter_mut().map(|(name, it)| ("decks", name, &mut it.help));
        for (key, name, help) in conditions.chain(hooks).chain(tables).chain(decks) {
            self.fill(help, top(key).key(name).key("help"), none);
        }
        self.fill_options(&mut spec.options, &KeyPath::default(), none);
        for (name, skill) in &mut spec.skills {
            let path = top("skills").key(name);
            let own = &self.settings(&skill.settings, &path.key("settings"));
            self.fill(&mut skill.help, path.key("help"), own);
            self.fill_options(&mut skill.options, &path, own);
            for (name, action) in &mut skill.actions {
                let path = path.key("actions").key(name);
                self.fill(&mut action.help, path.key("help"), own);
                self.fill_options(&mut action.options, &path, own);
            }
        }
    }

    /// Each layer has its own, so a fault is placed in that layer.
    pub(super) fn changes(&mut self) {
        let (layers, path) = (Arc::clone(&self.ruleset.layers), Section::Changes.path());
        for (position, layer) in layers.all().iter().enumerate() {
            let (earlier, document) = (self.findings.len(), &layer.document);
            let written = document.root.get("changes").unwrap_or(&Node::Null);
            let sentences: Vec<String> = shape(written, path.clone(), &mut self.findings);
            if position == 0 && !sentences.is_empty() {
                let problem = Problem::new("only a house rule has `changes`").with_help(
                    "add `extends:` with the game that it changes, or use `description`",
                );
                self.key_fault(&path, problem);
            }
            let filled = sentences.into_iter().enumerate().filter_map(|(index, sentence)| {
                let mut text = Some(sentence);
                self.fill(&mut text, path.index(index), &Named::default());
                text
            });
            let filled = filled.collect();
            self.ruleset.changes.push(filled);
            for finding in &mut self.findings[earlier..] {
                finding.problem.place.get_or_insert_with(|| document.place(&finding.path));
            }
        }
    }

    fn fill_options(
        &mut self,
        options: &mut Entries<OptionSpec>,
        owner: &KeyPath,
        own: &Named<Value>,
    ) {
        for (name, option) in options {
            self.fill(&mut option.help, owner.key("options").key(name).key("help"), own);
        }
    }

    fn fill(&mut self, text: &mut Option<String>, path: KeyPath, own: &Named<Value>) {
        let (settings, mut first_stray) = (&self.ruleset.settings, None);
        let note = |name: &str| {
            if first_stray.is_none() && name.starts_with(char::is_alphabetic) {
                first_stray = Some(name.to_owned());
            }
        };
        *text = text.as_deref().map(|text| with_settings(text, &[own, settings], note));
        if let Some(name) = first_stray.filter(|_| !self.has_enough_faults())
            && let Some(near) = nearest(&name, own.names().chain(settings.names()))
        {
            let problem = Problem::new(format!("there is no setting `{name}`"));
            self.fault(&path, problem.with_help(format!("did you mean `${near}`?")));
        }
    }
}
