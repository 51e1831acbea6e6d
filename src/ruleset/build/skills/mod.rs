//! Skills, their actions and their costs.

mod options;

use std::sync::Arc;

use self::options::OptionSet;
pub(super) use self::options::OptionTypes;
use super::context::BuildContext;
use super::scripts::ScriptLoader;

use crate::problem::{Problem, unknown};
use crate::ruleset::{
    Accepts, Action, ActionCost, ActionSpec, CostSource, Field, ItemId, KindSpec, MAIN, Named,
    OptionSpec, Role, ScriptId, Section, Skill, SkillSpec,
};
use crate::spelling::{fold, script_name};
use crate::world::Kind;
use crate::world::Value;
use crate::yaml::{Entries, Findings, KeyPath, Node};

/// Each action has its own list of options, so these multiply.
const MOST_OPTIONS: usize = 100;
const MOST_ACTION_OPTIONS: usize = 200_000;

pub(super) struct SkillBuilder<'a> {
    /// For ranks, and for what a cost is paid from.
    pub fields: &'a Named<Field>,
    pub types: OptionTypes<'a>,
}

/// A skill, or an item that can be used.
pub(super) struct WrittenSkill {
    pub path: KeyPath,
    pub spec: SkillSpec,
    pub settings: Named<Value>,
    pub item: Option<ItemId>,
}

pub(super) fn written(
    all: Entries<SkillSpec>,
    settings: Entries<Named<Value>>,
) -> impl Iterator<Item = WrittenSkill> {
    let written = |((key, spec), settings): ((String, _), _)| WrittenSkill {
        path: Section::Skills.entry(&key),
        spec,
        settings,
        item: None,
    };
    all.into_iter().zip(settings.into_values()).map(written)
}

/// As the choices of an option.
pub(super) fn names(all: &Entries<SkillSpec>) -> Arc<Named<i64>> {
    let mut names = Named::default();
    all.keys().for_each(|name| names.insert(&script_name(name), 0));
    Arc::new(names)
}

impl SkillBuilder<'_> {
    /// `common` are the ruleset's own options, and `kinds` may have more for their items.
    pub fn build(
        &self,
        cx: &mut BuildContext,
        written: impl Iterator<Item = WrittenSkill>,
        common: &Entries<OptionSpec>,
        kinds: &Entries<KindSpec>,
        loader: &mut ScriptLoader,
    ) -> Named<Skill> {
        let (mut skills, mut total) = (Named::default(), 0);
        let common =
            self.types.options(cx, &KeyPath::default(), (&Named::default(), &None), common);
        let mut of_kinds = Named::default();
        for (name, KindSpec { takes, options, .. }) in kinds {
            of_kinds.insert(
                name,
                self.types.options(cx, &Section::Items.entry(name), (&common, takes), options),
            );
        }
        for WrittenSkill { path, ref spec, settings, item } in written {
            let common =
                item.and_then(|id| of_kinds.get(&self.fields[id.field].name)).unwrap_or(&common);
            let count = common.len() + spec.options.len();
            total += count * (spec.actions.len() + 2);
            if cx.has_enough_faults() {
                break;
            } else if count > MOST_OPTIONS || total > MOST_ACTION_OPTIONS {
                let problem = Problem::new("there are too many options here")
                    .with_help("a skill may have 100, and all actions together 200,000");
                cx.key_fault(&path, problem);
                break;
            }
            let scripts = scripts(cx, &path, spec, loader);
            let options = self.types.options(cx, &path, (common, &spec.takes), &spec.options);
            let actions = self.actions(cx, (&path, item), spec, &options, &scripts);
            let rank = self.fields.get(path.last_name()).filter(|field| field.role == Role::Rank);
            let name = match (item, rank) {
                (None, rank) => {
                    rank.filter(|rank| rank.path == path).map(|rank| Arc::clone(&rank.name))
                }
                (Some(_), None) => Some(script_name(path.last_name()).into()),
                (Some(_), Some(Field { name, .. })) => {
                    let problem = Problem::new(format!(
                        "`{name}` is both a skill and an item that can be used"
                    ));
                    cx.key_checked(
                        &path,
                        Err(problem.with_help("a line could mean either, so rename one")),
                    )
                }
            };
            if let Some((name, script)) = name.zip(scripts.of_skill) {
                let help = spec.help.clone();
                let skill = Skill { name, help, script, item, settings, options, actions, path };
                skills.insert(&Arc::clone(&skill.name), skill);
            }
        }
        skills
    }

    fn actions(
        &self,
        cx: &mut BuildContext,
        (owner, item): (&KeyPath, Option<ItemId>),
        skill: &SkillSpec,
        options: &OptionSet,
        scripts: &SkillScripts,
    ) -> Named<Action> {
        // The main action as the skill's own keys describe it.
        let main = Action {
            name: MAIN.into(),
            // A skill with no script is dropped, once its other faults have been found.
            script: scripts.of_skill.unwrap_or(ScriptId(0)),
            function: skill.function.clone().unwrap_or(MAIN.to_owned()),
            help: None,
            costs: self.costs(cx, owner, item, &skill.cost),
            free_if: cx.formula(owner, "free_if", &skill.free_if),
            options: options.clone(),
            carried_asks: Arc::default(),
            path: skill.function.as_ref().map(|_| owner.clone()),
        };
        let (mut actions, mut declared) = (Named::default(), Named::default());
        if !scripts.is_only_of_actions {
            actions.insert(MAIN, main.clone());
        }
        for ((key, spec), own) in skill.actions.iter().zip(&scripts.of_actions) {
            check_shadowing(cx, owner, skill, (key, spec));
            let path = owner.key("actions").key(key);
            let Some(name) = cx.declare(&path, "an action", &declared) else { continue };
            let (script, main) =
                (own.unwrap_or(main.script), Some(&main).filter(|_| fold(&name) == MAIN));
            let function = spec.function.as_ref().or(main.map(|main| &main.function));
            let action = Action {
                script,
                function: match own {
                    Some(_) => spec.function.clone().unwrap_or(MAIN.to_owned()),
                    None => function.cloned().unwrap_or_else(|| name.to_string()),
                },
                name: if main.is_some() { MAIN.into() } else { name },
                help: spec.help.clone(),
                costs: match (&spec.cost, main) {
                    (None, Some(main)) => main.costs.clone(),
                    (cost, _) => self.costs(cx, &path, item, cost),
                },
                free_if: cx.formula(&path, "free_if", &spec.free_if).or_else(|| main?.free_if),
                options: self.types.options(cx, &path, (options, &spec.takes), &spec.options),
                carried_asks: Arc::default(),
                path: Some(path),
            };
            declared.insert(key, ());
            actions.insert(&Arc::clone(&action.name), action);
        }
        check_switches(cx, &actions);
        actions
    }

    fn costs(
        &self,
        cx: &mut BuildContext,
        owner: &KeyPath,
        item: Option<ItemId>,
        written: &Option<Node>,
    ) -> Vec<ActionCost> {
        let path = owner.key("cost");
        let mut cost =
            |name, amount, path: &KeyPath| cx.checked(path, self.cost(name, item, amount))?;
        match written {
            None => Vec::new(),
            Some(Node::Map(amounts)) => (amounts.iter())
                .filter_map(|(name, amount)| cost(Some(name), amount, &path.key(name)))
                .collect(),
            Some(amount) => Vec::from_iter(cost(None, amount, &path)),
        }
    }

    /// With no name, the cost is in the first `per_round` amount. An item's stat comes before its holder's.
    fn cost(
        &self,
        name: Option<&String>,
        item: Option<ItemId>,
        amount: &Node,
    ) -> Result<Option<ActionCost>, Problem> {
        let whole = amount.as_whole().filter(|amount| *amount >= 0);
        let amount = whole.ok_or_else(|| amount.mismatch("a cost of 0 or more"))?;
        if amount == 0 {
            return Ok(None);
        }
        let stats =
            item.and_then(|id| Some((id, &self.fields[id.field].item_kind()?.items[id.position])));
        let of_item = stats.into_iter().flat_map(|(id, item)| {
            item.stats().map(move |stat| (stat, CostSource::ItemStat(id, stat.id)))
        });
        let of_actor = self.fields.iter().filter_map(|field| match field.role {
            Role::PerRound => Some((field, CostSource::PerRound(field.id))),
            Role::Stat => Some((field, CostSource::Stat(field.id))),
            _ => None,
        });
        let all = Vec::from_iter(of_item.chain(of_actor).filter(|it| it.0.kind == Kind::Number));
        let (_, source) = *match name {
            None => all.iter().find(|it| it.0.role == Role::PerRound).ok_or_else(|| {
                let problem = Problem::new("this has a cost, but the ruleset has nothing to spend");
                Problem { missing: Some(Section::PerRound.key().into()), ..problem }
                    .with_help("add `per_round: { actions: 2 }` at the top level")
            }),
            Some(name) => all.iter().find(|it| fold(&it.0.name) == fold(name)).ok_or_else(|| {
                let message =
                    format!("there is no `per_round` amount or number stat `{name}` to spend");
                unknown(message, name, all.iter().map(|it| &it.0.name))
            }),
        }?;
        Ok(Some(ActionCost { source, amount }))
    }
}

struct SkillScripts {
    of_skill: Option<ScriptId>,
    /// For each declared action, its own `do`.
    of_actions: Vec<Option<ScriptId>>,
    /// Whether the skill has none but those, so that the first of them stands for it.
    is_only_of_actions: bool,
}

fn scripts(
    cx: &mut BuildContext,
    path: &KeyPath,
    skill: &SkillSpec,
    loader: &mut ScriptLoader,
) -> SkillScripts {
    let own = |(key, action): (&String, &ActionSpec)| {
        loader.action(cx, &path.key("actions").key(key), action.inline.as_ref()?)
    };
    let of_actions: Vec<_> = skill.actions.iter().map(own).collect();
    let is_only_of_actions = skill.script.is_none()
        && skill.inline.is_none()
        && skill.patch.is_empty()
        && !skill.actions.is_empty()
        && skill.actions.values().all(|action| action.inline.is_some());
    let of_skill = match is_only_of_actions {
        true => of_actions[0].inspect(|first| loader.users.push((path.clone(), *first))),
        false => loader.script(cx, path, &skill.script, &skill.inline),
    };
    SkillScripts { of_skill, of_actions, is_only_of_actions }
}

/// A key on the skill that one on its action hides would quietly do nothing there.
fn check_shadowing(
    cx: &mut BuildContext,
    path: &KeyPath,
    skill: &SkillSpec,
    (name, action): (&str, &ActionSpec),
) {
    let is_own = |option: &&String| skill.options.keys().any(|other| fold(other) == fold(option));
    let options = action.options.keys().take(MOST_OPTIONS).filter(is_own);
    let options = options.map(|option| path.key("options").key(option));
    let twice = [
        ("cost", skill.cost.is_some() && action.cost.is_some()),
        ("free_if", skill.free_if.is_some() && action.free_if.is_some()),
    ];
    let twice = twice.into_iter().filter(|(_, is_twice)| *is_twice && fold(name) == MAIN);
    for hidden in options.chain(twice.map(|(key, _)| path.key(key))) {
        let key = hidden.last_name();
        let message = format!("the action `{name}` has a `{key}` of its own, which hides this one");
        let help = format!("to change that one, put this under `actions:` and then `{name}:`");
        cx.key_fault(&hidden, Problem::new(message).with_help(help));
    }
}

/// A bare word after a skill must be an action or a switch, and never both.
fn check_switches(cx: &mut BuildContext, actions: &Named<Action>) {
    for option in actions.iter().flat_map(|action| action.options.iter()) {
        if let (Accepts::Switch { .. }, Some(path)) = (&option.accepts, &option.path)
            && actions.get(&option.name).is_some()
        {
            let problem = Problem::new(format!("`{}` is both an action and a switch", option.name));
            cx.key_fault(path, problem.with_help("a line could mean either, so rename one"));
        }
    }
}
