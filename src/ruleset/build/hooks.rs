//! Hooks, and what sets each off.

use std::sync::Arc;

use super::context::BuildContext;
use super::effects::WrittenEffects;
use super::scripts::ScriptLoader;
use crate::problem::{Problem, listing, unknown};
use crate::ruleset::{
    BUILT_IN_WHENS, Carrier, Effects, EffectsId, Field, FormulaScope, Hook, HookSpec, MAIN, Moment,
    Named, Period, Periods, Role, Section, Skill, Trigger, Whose,
};
use crate::spelling::{fold, script_name};
use crate::world::Owner;
use crate::yaml::{Entries, Findings, KeyPath};

/// What a hook can watch.
pub(super) struct Watchable<'a> {
    pub fields: &'a Named<Field>,
    pub shared: &'a Named<Field>,
    pub skills: &'a Named<Skill>,
    pub periods: &'a Periods,
}

/// Gives the ruleset's own hooks and those that are brought, in the order that they run, and tells `effects` of theirs.
pub(super) fn build(
    cx: &mut BuildContext,
    own: &Entries<HookSpec>,
    (brought, effects): (&[WrittenEffects], &mut [Effects]),
    watchable: Watchable,
    loader: &mut ScriptLoader,
) -> Vec<Hook> {
    let own = cx.entries(Section::Hooks, own, |cx, name, path, spec| {
        if spec.whose.is_some() {
            let problem =
                Problem::new("`whose` goes only with the hooks of an item or a condition");
            cx.key_fault(&path.key("whose"), problem.with_help("any other hook is for everyone"));
        }
        let hook = watchable.hook(cx, path, spec, false, loader)?;
        Some(Hook { name: name?, ..hook })
    });
    let mut hooks: Vec<Hook> = own.into_items().collect();
    // Those of conditions come before those of items.
    let mut brought = Vec::from_iter((0..).map(EffectsId).zip(brought));
    brought.sort_by_key(|(_, written)| watchable.fields.position(&written.carrier));
    for (effects, written) in brought {
        let Some(field) = watchable.fields.get(&written.carrier).map(|it| it.id) else { continue };
        for (path, spec) in &written.hooks {
            let hook = watchable.hook(cx, path.clone(), spec, written.has_item(), loader);
            let carrier = Some(Carrier { field, effects, whose: spec.whose.unwrap_or_default() });
            let name = script_name(written.path.last_name()).into();
            hooks.extend(hook.map(|hook| Hook { name, carrier, ..hook }));
        }
    }
    hooks.sort_by_key(|hook| hook.order);
    for (position, hook) in hooks.iter().enumerate() {
        hook.carrier.into_iter().for_each(|it| effects[it.effects.0].hooks.push(position));
    }
    hooks
}

impl Watchable<'_> {
    /// With no name or carrier yet.
    fn hook(
        &self,
        cx: &mut BuildContext,
        path: KeyPath,
        spec: &HookSpec,
        has_item: bool,
        loader: &mut ScriptLoader,
    ) -> Option<Hook> {
        if cx.has_enough_faults() {
            return None;
        }
        let script = loader.hook(cx, &path, &spec.script, &spec.inline);
        let trigger = self.trigger(cx, &path, spec)?;
        cx.checked(&path.key("whose"), check_whose(&trigger, spec))?;
        let skill =
            spec.skill.as_ref().filter(|_| trigger == Trigger::Action).map(|it| self.skill(it));
        let is_own = Section::of(&path) == Some(Section::Hooks);
        let shared = is_own && matches!(trigger, Trigger::Change { shared: true, .. });
        let scope = FormulaScope { shared, has_event: true, has_item };
        Some(Hook {
            name: Arc::default(),
            carrier: None,
            trigger,
            skill: cx.checked(&path.key("skill"), skill.transpose())?,
            result: spec.result.clone(),
            condition: cx.formula_in(scope, &path, "if", &spec.condition),
            roll_names: spec.named.iter().flatten().map(|name| fold(name)).collect(),
            order: spec.order,
            script: script?,
            function: spec.function.clone().unwrap_or(MAIN.into()),
            help: spec.help.clone(),
            path,
        })
    }

    fn trigger(&self, cx: &mut BuildContext, path: &KeyPath, spec: &HookSpec) -> Option<Trigger> {
        let when =
            spec.when.as_deref().map(fold).filter(|when| !when.is_empty()).ok_or_else(|| {
                let words = listing(BUILT_IN_WHENS);
                Problem::new("this hook does not say when it runs")
                    .with_help(format!("add `when:` with {words}, or a word that a script adjusts"))
            });
        let when = cx.checked(&path.key("when"), when)?;
        let narrowing: [(_, _, &[&str]); 4] = [
            ("field", spec.field.is_some(), &["change"]),
            ("skill", spec.skill.is_some(), &["action"]),
            ("result", spec.result.is_some(), &["action"]),
            ("named", spec.named.is_some(), &["roll", "check"]),
        ];
        for (key, is_given, belongs) in narrowing {
            if is_given && !belongs.contains(&when.as_str()) {
                cx.key_fault(&path.key(key), misplaced(key, belongs, spec));
            }
        }
        if spec.named.as_ref().is_some_and(Vec::is_empty) {
            let problem = Problem::new("this names no roll, so the hook would never run");
            cx.fault(&path.key("named"), problem.with_help("for every roll, leave `named` out"));
        }
        match when.as_str() {
            "round" => Some(Trigger::Period(Period::Round)),
            "round_end" => Some(Trigger::RoundEnd),
            "turn" => Some(Trigger::Turn),
            "turn_end" => Some(Trigger::TurnEnd),
            "action" => Some(Trigger::Action),
            "change" => cx.checked(&path.key("field"), self.change_trigger(spec)),
            "gained" | "lost" if Section::of(path) == Some(Section::Hooks) => {
                let problem = Problem::new("only an item or a condition is gained or lost");
                cx.checked(&path.key("when"), Err(problem.with_help("put this under its `hooks`")))
            }
            "gained" => Some(Trigger::Gained),
            "lost" => Some(Trigger::Lost),
            "roll" => Some(Trigger::Value(Moment::Roll)),
            "check" => Some(Trigger::Value(Moment::Check)),
            word if let Some(period) = self.periods.0.get(word) => {
                Some(Trigger::Period(period.clone()))
            }
            word => Some(Trigger::Value(Moment::Adjust(word.into()))),
        }
    }

    fn skill(&self, name: &str) -> Result<Arc<str>, Problem> {
        // Ranks, unlike skills, are there even for a skill whose script is at fault.
        let rank = self.fields.get(name).filter(|field| field.role == Role::Rank);
        let found = rank.map(|rank| &rank.name).or(self.skills.get(name).map(|skill| &skill.name));
        found.cloned().ok_or_else(|| {
            unknown(format!("there is no skill `{name}`"), name, self.skills.names())
        })
    }

    fn change_trigger(&self, spec: &HookSpec) -> Result<Trigger, Problem> {
        let written = spec.field.as_deref().ok_or_else(|| {
            Problem::new("this hook does not say which field it watches")
                .with_help("add `field: life`, or `field: game.clock` for a shared field")
        })?;
        let (field, shared) = match written.strip_prefix("game.") {
            Some(name) => (self.shared.field_of(&Owner::Game, name)?, true),
            None => (self.fields.find(written, "field")?, false),
        };
        Ok(Trigger::Change { field: field.id, shared })
    }
}

fn check_whose(trigger: &Trigger, spec: &HookSpec) -> Result<(), Problem> {
    let (word, reason) = match (spec.whose, trigger) {
        (
            Some(Whose::Any),
            Trigger::Period(_) | Trigger::RoundEnd | Trigger::Change { shared: true, .. },
        ) => ("any", "it runs for every holder already"),
        (Some(Whose::Any), Trigger::Gained | Trigger::Lost) => {
            ("any", "it is for the holder alone")
        }
        (Some(Whose::Against), Trigger::Action | Trigger::Value(_)) => return Ok(()),
        (Some(Whose::Against), _) => ("against", "only a roll or an action has a target"),
        _ => return Ok(()),
    };
    Err(Problem::new(format!("`whose: {word}` means nothing with this `when`"))
        .with_help(format!("{reason}, so leave it out")))
}

fn misplaced(key: &str, belongs: &[&str], spec: &HookSpec) -> Problem {
    let whens = listing(belongs.iter().map(|word| format!("when: {word}")));
    let problem = Problem::new(format!("`{key}` goes only with {whens}"));
    match spec.skill.as_ref().filter(|_| key == "skill") {
        Some(skill) => problem.with_help(format!("write `if: event.skill == \"{skill:.60}\"`")),
        None => problem,
    }
}
