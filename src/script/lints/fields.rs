//! Lines that will fail because of a field or an option that they name.

use std::collections::BTreeSet;

use crate::problem::{Problem, nearest};
use crate::ruleset::{Accepts, Action, Ruleset, SkillOption};
use crate::script::{
    DataFlow, Function, FunctionId, GAME, Mistake, Property, TypeSet, Unit, Usage, advice,
};
use crate::world::Owner;

#[derive(Clone, Copy)]
pub(super) struct FieldChecker<'a> {
    pub ruleset: &'a Ruleset,
    pub flow: &'a DataFlow<'a>,
    pub unit: Unit,
    pub usage: &'a Usage,
    /// The actions whose script this is.
    pub actions: &'a [&'a Action],
}

impl<'a> FieldChecker<'a> {
    pub fn warnings(self) -> impl Iterator<Item = Mistake> + 'a {
        self.usage.functions.iter().enumerate().flat_map(move |(index, function)| {
            let id = (self.unit, index);
            let Function { properties, comparisons, .. } = function;
            let reads = properties.iter().filter_map(move |read| self.property(id, read));
            let choices = comparisons
                .iter()
                .filter_map(move |(option, word, at)| Some((*at, self.choice(id, option, word)?)));
            reads.chain(choices)
        })
    }

    fn options(self) -> impl Iterator<Item = &'a SkillOption> {
        self.actions.iter().flat_map(|action| action.options.iter()).map(|option| &**option)
    }

    fn property(self, id: FunctionId, read: &Property) -> Option<Mistake> {
        let (ruleset, name) = (self.ruleset, read.name.as_str());
        let names = || self.options().map(|option| &*option.name);
        let problem = match self.flow.variable(id, &read.variable) {
            _ if name == "name" => return None,
            TypeSet::CHARACTER if ruleset.copy_choice(name).is_some() => return None,
            // A hook on shared state is handed the game as its actor.
            TypeSet::CHARACTER if ruleset.shared.get(name).is_none() => {
                ruleset.or_item_meant(name, ruleset.fields.find(name, "field").err()?)
            }
            TypeSet::OPTIONS
                if !self.actions.is_empty() && !names().any(|option| option == name) =>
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
}

/// Where a plain number is assigned to a field that can have a penalty on it, which then lasts in its base.
pub(super) fn assignments_under_penalties(
    ruleset: &Ruleset,
    flow: &DataFlow<'_>,
    id: FunctionId,
    function: &Function,
) -> Vec<Mistake> {
    let mistake = |(whose, name, at): &(_, rhai::ImmutableString, _)| {
        // What an item adds is meant to last, so nobody is surprised that the field reads as it was set.
        let mut carriers =
            ruleset.fields.get(name)?.penalised_by.iter().map(|id| &ruleset.fields[*id]);
        let cause = &carriers.find(|it| it.item_kind().is_none())?.name;
        let message = format!(
            "`{name}` reads this number even while `{cause}` changes it, and so moves once that ends"
        );
        let help =
            format!("for the value before penalties, write `who.set_base(\"{name}\", NUMBER)`");
        (flow.value(id, whose) == TypeSet::CHARACTER).then(|| (*at, advice(message, help)))
    };
    function.replacements.iter().filter_map(mistake).collect()
}
