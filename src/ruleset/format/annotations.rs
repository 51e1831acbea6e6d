//! The one walk over all that can have `help`, or be marked `secret`.

use super::carried_hooks::CarriedHooks;
use super::items::KindSpec;
use super::spec::{
    ActionSpec, ConditionSpec, FieldSpec, OptionSpec, RulesetSpec, Section, SkillSpec,
};
use crate::yaml::{Entries, KeyPath};

/// Something's `help`, and whether it is secret.
type Annotation<'a> = (&'a mut Option<String>, bool);
type Annotator<'a> = dyn FnMut(&KeyPath, Annotation) + 'a;

impl RulesetSpec {
    /// Whatever this does not visit can keep no secret from the book.
    pub fn visit_annotations(&mut self, section: Section, visit: &mut Annotator) {
        use Section::*;
        let path = || section.path();
        match section {
            Decks => each(path(), &mut self.decks, visit, |it| (&mut it.help, it.secret)),
            Stats => each(path(), &mut self.stats, visit, field),
            Conditions => {
                self.conditions.iter_mut().for_each(|(name, it)| condition(name, it, visit))
            }
            Items => self.items.iter_mut().for_each(|(name, it)| kind(name, it, visit)),
            Shared => each(path(), &mut self.shared, visit, field),
            Turns => visit(&path(), (&mut self.turns.help, false)),
            Options => each(path(), &mut self.options, visit, option),
            Skills => self.skills.iter_mut().for_each(|(name, it)| skill(name, it, visit)),
            Hooks => each(path(), &mut self.hooks, visit, |it| (&mut it.help, it.secret)),
            Tables => each(path(), &mut self.tables, visit, |it| (&mut it.help, it.secret)),
            Name | Extends | Prefer | Description | HowToRoll | Changes | Credit | Examples
            | Ranks | Settings | Dice | Periods | PerRound | Modules | Outcomes | Characters
            | Groups | Templates | Tests | TestFiles => {}
        }
    }
}

fn each<T>(
    list: KeyPath,
    all: &mut Entries<T>,
    visit: &mut Annotator,
    of: fn(&mut T) -> Annotation,
) {
    all.iter_mut().for_each(|(name, entry)| visit(&list.key(name), of(entry)));
}

fn field(spec: &mut FieldSpec) -> Annotation<'_> {
    (&mut spec.help, spec.secret == Some(true))
}

fn option(spec: &mut OptionSpec) -> Annotation<'_> {
    (&mut spec.help, spec.secret)
}

fn skill(name: &str, spec: &mut SkillSpec, visit: &mut Annotator) {
    let path = Section::Skills.entry(name);
    visit(&path, (&mut spec.help, spec.secret));
    usage(&path, &mut spec.options, &mut spec.actions, visit);
}

fn condition(name: &str, spec: &mut ConditionSpec, visit: &mut Annotator) {
    let path = Section::Conditions.entry(name);
    visit(&path, (&mut spec.help, spec.secret));
    hooks(&mut spec.hooks, visit);
}

fn kind(name: &str, spec: &mut KindSpec, visit: &mut Annotator) {
    let path = Section::Items.entry(name);
    visit(&path, (&mut spec.help, spec.secret));
    each(path.key("stats"), &mut spec.stats, visit, field);
    each(path.key("options"), &mut spec.options, visit, option);
    hooks(&mut spec.hooks, visit);
    for (name, item) in &mut spec.items {
        let path = path.key("list").key(name);
        visit(&path, (&mut item.help, item.secret));
        each(path.key("stats"), &mut item.stats, visit, field);
        hooks(&mut item.hooks, visit);
        usage(&path, &mut item.options, &mut item.actions, visit);
    }
}

fn hooks(hooks: &mut CarriedHooks, visit: &mut Annotator) {
    hooks.all.iter_mut().for_each(|(path, hook)| visit(path, (&mut hook.help, hook.secret)));
}

fn usage(
    path: &KeyPath,
    options: &mut Entries<OptionSpec>,
    actions: &mut Entries<ActionSpec>,
    visit: &mut Annotator,
) {
    each(path.key("options"), options, visit, option);
    for (name, action) in actions {
        let path = path.key("actions").key(name);
        visit(&path, (&mut action.help, action.secret));
        each(path.key("options"), &mut action.options, visit, option);
    }
}
