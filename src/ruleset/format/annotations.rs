//! The one walk over all that can have `help`, or be marked `secret`.

use super::spec::{FieldSpec, OptionSpec, RulesetSpec, Section, SkillSpec};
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
            Conditions => each(path(), &mut self.conditions, visit, |it| (&mut it.help, it.secret)),
            Shared => each(path(), &mut self.shared, visit, field),
            Turns => visit(&path(), (&mut self.turns.help, false)),
            Options => each(path(), &mut self.options, visit, option),
            Skills => self.skills.iter_mut().for_each(|(name, it)| skill(name, it, visit)),
            Hooks => each(path(), &mut self.hooks, visit, |it| (&mut it.help, it.secret)),
            Tables => each(path(), &mut self.tables, visit, |it| (&mut it.help, it.secret)),
            Name | Extends | Prefer | Description | HowToRoll | Changes | Credit | Examples
            | Ranks | Settings | Dice | PerRound | Modules | Outcomes | Characters | Groups
            | Templates | Tests | TestFiles => {}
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
    each(path.key("options"), &mut spec.options, visit, option);
    for (name, action) in &mut spec.actions {
        let path = path.key("actions").key(name);
        visit(&path, (&mut action.help, action.secret));
        each(path.key("options"), &mut action.options, visit, option);
    }
}
