//! Lines that will fail because of a field or an option that they name.

use std::collections::BTreeSet;

use crate::problem::{Problem, nearest};
use crate::ruleset::{Accepts, Ruleset, Skill, SkillOption};
use crate::script::{
    DataFlow, Function, FunctionId, GAME, Mistake, Operand, Property, TypeSet, Unit, Usage, advice,
    could_be_ambiguous,
};
use crate::world::Owner;

#[derive(Clone, Copy)]
pub(super) struct FieldChecker<'a> {
    pub ruleset: &'a Ruleset,
    pub flow: &'a DataFlow<'a>,
    pub unit: Unit,
    pub usage: &'a Usage,
    /// The skills whose script this is.
    pub skills: &'a [&'a Skill],
}

impl<'a> FieldChecker<'a> {
    pub fn warnings(self) -> impl Iterator<Item = Mistake> + 'a {
        self.usage.functions.iter().enumerate().flat_map(move |(index, function)| {
            let id = (self.unit, index);
            let Function { properties, comparisons, replacements, .. } = function;
            let reads = properties.iter().filter_map(move |read| self.property(id, read));
            let choices = comparisons
                .iter()
                .filter_map(move |(option, word, at)| Some((*at, self.choice(id, option, word)?)));
            let writes = replacements.iter().filter_map(move |(whose, field, at)| {
                Some((*at, self.replacement(id, whose, field)?))
            });
            reads.chain(choices).chain(writes)
        })
    }

    fn options(self) -> impl Iterator<Item = &'a SkillOption> {
        let actions = self.skills.iter().flat_map(|skill| skill.actions.iter());
        actions.flat_map(|action| action.options.iter()).map(|option| &**option)
    }

    fn property(self, id: FunctionId, read: &Property) -> Option<Mistake> {
        let (ruleset, name) = (self.ruleset, read.name.as_str());
        let names = || self.options().map(|option| &*option.name);
        let problem = match self.flow.variable(id, &read.variable) {
            _ if name == "name" => return None,
            // A hook on shared state is handed the game as its actor.
            TypeSet::CHARACTER if ruleset.shared.get(name).is_none() => {
                ruleset.fields.find(name, "field").err()?
            }
            TypeSet::OPTIONS
                if !self.skills.is_empty() && !names().any(|option| option == name) =>
            {
                let help = match nearest(name, names()) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => "declare it under the skill's `options:`".to_owned(),
                };
                advice(format!("this skill has no option `{name}`"), help)
            }
            _ if read.variable == GAME && !self.usage.declared.contains(GAME) => {
                ruleset.field(&Owner::Game, name).err()?
            }
            _ => return None,
        };
        Some((read.position, problem))
    }

    /// A word that is nearly one of an option's choices, and so is never equal to it.
    fn choice(self, id: FunctionId, compared: &Property, word: &str) -> Option<Problem> {
        let is_option = self.flow.variable(id, &compared.variable) == TypeSet::OPTIONS;
        let lists = self.options().filter_map(|option| match &option.accepts {
            Accepts::Choice(choices) if is_option && *option.name == *compared.name => {
                Some(choices.names())
            }
            _ => None,
        });
        let choices: BTreeSet<&str> = lists.flatten().collect();
        let near = nearest(word, &choices).filter(|_| !choices.contains(word))?;
        let problem = Problem::new(format!("`{}` is never \"{word}\"", compared.name));
        Some(problem.with_help(format!("did you mean \"{near}\"?")))
    }

    fn replacement(self, id: FunctionId, whose: &Operand, field: &str) -> Option<Problem> {
        let field = self.ruleset.fields.get(field).filter(|field| !field.penalties.is_empty())?;
        (self.flow.value(id, whose) == TypeSet::CHARACTER).then(|| could_be_ambiguous(field))
    }
}
