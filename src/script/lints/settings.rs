//! Settings that do not fit the scripts which read them.

use std::collections::BTreeSet;

use crate::problem::{Problem, nearest};
use crate::ruleset::{Amendment, Ruleset, Section, bad_dice};
use crate::script::{Code, MOST_PROBLEMS, Operand, ScriptType};
use crate::spelling::fold;
use crate::world::Value;
use crate::yaml::{Finding, Node};

/// Settings that a script rolls, and that are not dice.
pub(super) fn dice_settings(ruleset: &Ruleset, code: &Code) -> Vec<Finding> {
    use ScriptType::{Dice, PoolDice, TotalledDice};
    let calls =
        code.scripts.iter().flat_map(|it| it.usage.calls().filter(|call| !it.defines(&call.name)));
    let rolled = calls.filter_map(|call| {
        let [Operand::Setting(name)] = &call.arguments[..] else { return None };
        let parameter = call.primitive?.first_parameter(call.is_method)?;
        matches!(parameter, Dice | TotalledDice | PoolDice).then(|| fold(name))
    });
    let rolled: BTreeSet<String> = rolled.collect();
    let own = ruleset.skills.iter().map(|skill| (&skill.settings, skill.path.key("settings")));
    let mut findings = Vec::new();
    for (settings, path) in own.chain([(&ruleset.settings, Section::Settings.path())]) {
        for (name, value) in settings.entries().filter(|(name, _)| rolled.contains(&fold(name))) {
            let text = value.to_string();
            let error = ruleset.notation(&text).err().filter(|_| *value != Value::Nothing);
            findings
                .extend(error.map(|error| Finding::value(path.key(name), bad_dice(&text, error))));
        }
    }
    findings
}

/// A house rule's setting that misses the one it means, or gives it another kind of value.
pub(super) fn amended_settings(ruleset: &Ruleset, code: &Code) -> Vec<Finding> {
    let mentioned =
        |name: &str| code.units().any(|(_, unit)| unit.broken || unit.usage.words.contains(name));
    let fault = |amendment: &Amendment| {
        let ((Section::Settings, &[name]) | (Section::Skills, &[_, "settings", name])) =
            Section::split(&amendment.path.names())?
        else {
            return None;
        };
        let (path, after) = (amendment.path.clone(), amendment.after.as_ref()?);
        let is_dice = |node: &Node| ruleset.notation(&node.to_string()).is_ok();
        match &amendment.before {
            None if !mentioned(name) => {
                let near = nearest(name, ruleset.settings.names().filter(|other| *other != name))?;
                let problem = Problem::new(format!("no script reads a setting `{name}`"));
                Some(Finding::key(path, problem.with_help(format!("did you mean `{near}`?"))))
            }
            Some(before)
                if before.as_whole().is_some() && after.as_whole().is_none() && !is_dice(after) =>
            {
                Some(Finding::value(path, after.not_a_number()))
            }
            Some(before) if before.as_switch().is_some() && after.as_switch().is_none() => {
                Some(Finding::value(path, after.not_a_switch()))
            }
            _ => None,
        }
    };
    ruleset.amendments.iter().filter_map(fault).take(MOST_PROBLEMS).collect()
}
