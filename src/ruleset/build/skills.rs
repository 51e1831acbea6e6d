//! Skills, their actions and their costs.

use super::context::Builder;
use super::options::OptionSet;
use crate::problem::{Problem, unknown};
use crate::ruleset::{
    Accepts, Action, ActionSpec, Cost, Field, FormulaId, MAIN, Named, Role, RulesetSpec, Section,
    Skill, SkillSpec,
};
use crate::spelling::fold;
use crate::yaml::{KeyPath, Node};

/// Each action has its own list of options, so these multiply.
const MOST_OPTIONS: usize = 100;
const MOST_ACTION_OPTIONS: usize = 200_000;

impl Builder<'_> {
    pub(super) fn skills(&mut self, spec: &RulesetSpec) {
        let common = self.options(&KeyPath::default(), &Named::default(), None, &spec.options);
        let mut total = 0;
        for (key, skill) in &spec.skills {
            if self.has_enough_faults() {
                return;
            }
            let path = Section::Skills.entry(key);
            let options = common.len() + skill.options.len();
            total += options * (skill.actions.len() + 2);
            if options > MOST_OPTIONS || total > MOST_ACTION_OPTIONS {
                let problem = Problem::new("there are too many options here")
                    .with_help("a skill may have 100, and all actions together 200,000");
                return self.key_fault(&path, problem);
            }
            if let Some(skill) = self.skill(path, skill, &common) {
                self.ruleset.skills.insert(&skill.name.clone(), skill);
            }
        }
    }

    fn skill(&mut self, path: KeyPath, spec: &SkillSpec, common: &OptionSet) -> Option<Skill> {
        let script = self.script(&path, spec.script.as_deref());
        let options = self.options(&path, common, spec.takes.as_deref(), &spec.options);
        let main = Action {
            name: MAIN.into(),
            function: spec.function.clone().unwrap_or(MAIN.to_owned()),
            help: None,
            costs: self.costs(&path, spec.cost.as_ref()),
            free_if: self.free_if(&path, spec.free_if.as_deref()),
            options: options.clone(),
            path: spec.function.as_ref().map(|_| path.clone()),
        };
        let (mut actions, mut declared) = (Named::default(), Named::default());
        actions.insert(MAIN, main.clone());
        for (key, action) in &spec.actions {
            self.check_shadowing(&path, spec, key, action);
            let path = path.key("actions").key(key);
            if let Some(action) = self.action(path, action, &main, &declared) {
                declared.insert(key, ());
                actions.insert(&action.name.clone(), action);
            }
        }
        self.check_switches(&actions);
        let settings = self.settings(&spec.settings, &path.key("settings"));
        let rank = self.ruleset.fields.get(path.last_name());
        Some(Skill {
            name: rank.filter(|rank| rank.path == path)?.name.clone(),
            help: spec.help.clone(),
            script: script?,
            settings,
            options,
            actions,
            path,
        })
    }

    /// `main` is the main action as the skill's own keys describe it.
    fn action(
        &mut self,
        path: KeyPath,
        spec: &ActionSpec,
        main: &Action,
        declared: &Named<()>,
    ) -> Option<Action> {
        let name = self.declare(&path, "an action", declared)?;
        let is_main = fold(&name) == MAIN;
        let function = match &spec.function {
            Some(function) => function.clone(),
            None if is_main => main.function.clone(),
            None => name.to_string(),
        };
        Some(Action {
            name: if is_main { MAIN.into() } else { name },
            function,
            help: spec.help.clone(),
            costs: match &spec.cost {
                None if is_main => main.costs.clone(),
                cost => self.costs(&path, cost.as_ref()),
            },
            free_if: self
                .free_if(&path, spec.free_if.as_deref())
                .or(main.free_if.filter(|_| is_main)),
            options: self.options(&path, &main.options, spec.takes.as_deref(), &spec.options),
            path: Some(path),
        })
    }

    /// A key on the skill that one on its action hides would quietly do nothing there.
    fn check_shadowing(
        &mut self,
        path: &KeyPath,
        skill: &SkillSpec,
        name: &str,
        action: &ActionSpec,
    ) {
        let is_own =
            |option: &&String| skill.options.keys().any(|other| fold(other) == fold(option));
        let options = action.options.keys().take(MOST_OPTIONS).filter(is_own);
        let options = options.map(|option| path.key("options").key(option));
        let twice = [
            ("cost", skill.cost.is_some() && action.cost.is_some()),
            ("free_if", skill.free_if.is_some() && action.free_if.is_some()),
        ];
        let twice = twice.into_iter().filter(|(_, is_twice)| *is_twice && fold(name) == MAIN);
        for hidden in options.chain(twice.map(|(key, _)| path.key(key))) {
            let problem = Problem::new(format!(
                "the action `{name}` has a `{}` of its own, which hides this one",
                hidden.last_name()
            ))
            .with_help(format!("to change that one, put this under `actions:` and then `{name}:`"));
            self.key_fault(&hidden, problem);
        }
    }

    /// A bare word after a skill must be an action or a switch, and never both.
    fn check_switches(&mut self, actions: &Named<Action>) {
        for option in actions.iter().flat_map(|action| action.options.iter()) {
            if matches!(option.accepts, Accepts::Switch { .. })
                && actions.get(&option.name).is_some()
                && let Some(path) = &option.path
            {
                let problem =
                    Problem::new(format!("`{}` is both an action and a switch", option.name))
                        .with_help("a line could mean either, so rename one");
                self.key_fault(path, problem);
            }
        }
    }

    fn free_if(&mut self, owner: &KeyPath, text: Option<&str>) -> Option<FormulaId> {
        text.map(|text| self.formula(text, owner.key("free_if"), false))
    }

    fn costs(&mut self, owner: &KeyPath, written: Option<&Node>) -> Vec<Cost> {
        let path = owner.key("cost");
        let amounts = match written {
            None => Vec::new(),
            Some(Node::Map(amounts)) => (amounts.iter())
                .map(|(name, amount)| (Some(name.as_str()), amount, path.key(name)))
                .collect(),
            Some(amount) => vec![(None, amount, path)],
        };
        let costs = amounts.into_iter().filter_map(|(name, amount, path)| {
            let cost = self.cost(name, amount);
            self.checked(&path, cost)?
        });
        costs.collect()
    }

    /// With no name, the cost is in the first `per_round` amount.
    fn cost(&self, name: Option<&str>, amount: &Node) -> Result<Option<Cost>, Problem> {
        let whole = amount.as_whole().filter(|amount| *amount >= 0);
        let amount = whole.ok_or_else(|| amount.mismatch("a cost of 0 or more"))?;
        if amount == 0 {
            return Ok(None);
        }
        let fields = &self.ruleset.fields;
        let is_spent = |field: &&Field| field.role == Role::PerRound;
        let mut amounts = fields.iter().filter(is_spent);
        let field = match name {
            None => amounts.next().ok_or_else(|| {
                let problem = Problem::new("this has a cost, but the ruleset has nothing to spend");
                Problem { missing: Some("per_round".into()), ..problem }
                    .with_help("add `per_round: { actions: 2 }` at the top level")
            }),
            Some(name) => fields.get(name).filter(is_spent).ok_or_else(|| {
                let message = format!("`per_round` has no `{name}` to spend");
                unknown(message, name, amounts.map(|field| &field.name))
            }),
        }?;
        Ok(Some(Cost { field: field.id, amount }))
    }
}
