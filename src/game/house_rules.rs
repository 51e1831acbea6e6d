//! `ruleset` with no name: what is on, and what else could be.

use std::collections::BTreeSet;

use super::Rules;
use crate::files::{FileSnapshot, PackFile};
use crate::problem::{Cause, Problem, Problems};
use crate::ruleset::{Layer, Layers, Ruleset, Section, catalogue, distinct_name, with_settings};
use crate::sandbox::Sandbox;
use crate::world::Value;

#[derive(Debug)]
pub(crate) struct RulesetListing {
    /// The rulesets that can be swapped to by name.
    pub names: BTreeSet<String>,
    pub current: String,
    /// Those that are in the stack, in its order, and then the others that are for the same game.
    pub house_rules: Vec<HouseRule>,
}

#[derive(Debug)]
pub(crate) struct HouseRule {
    /// What switches it.
    pub name: String,
    pub file: PackFile,
    /// Its own `name`, and its description or the first of its `changes`.
    pub title: String,
    pub summary: Option<String>,
    pub standing: Standing,
}

#[derive(Debug)]
pub(crate) enum Standing {
    On,
    /// It is on, and this other one cannot do without it.
    Needed(String),
    Off,
    /// It is off, and this would stop it from being switched on.
    Barred(Problem),
}

impl Standing {
    pub fn is_on(&self) -> bool {
        matches!(self, Self::On | Self::Needed(_))
    }
}

impl RulesetListing {
    pub fn of(sandbox: &Sandbox) -> Result<Self, Problem> {
        let (ruleset, mut house_rules) = (sandbox.ruleset(), Vec::new());
        let (layers, offered) = (&*ruleset.layers, ruleset.layers.on_offer());
        let name_of = |file: &PackFile| distinct_name(file, &offered, Some(&layers.base().file));
        for file in offered.iter().filter(|file| **file != layers.base().file) {
            sandbox.interrupt().check()?;
            let describe = |layer: Option<&Layer>, standing| HouseRule {
                name: name_of(file),
                file: file.clone(),
                title: layer.map_or_else(|| file.stem(), Layer::name),
                summary: layer.and_then(|layer| summary(layer, ruleset)),
                standing,
            };
            house_rules.push(match layers.layer_of(file) {
                Some(layer) => {
                    let user = layers.needing(layer).map(|it| name_of(&it.file));
                    describe(Some(layer), user.map_or(Standing::On, Standing::Needed))
                }
                None => match Layers::read(
                    &layers.stack().clone().with(file),
                    &mut FileSnapshot::default(),
                ) {
                    Ok(with) => describe(with.layer_of(file), standing_in(&with, sandbox)),
                    Err(problem) => describe(None, Standing::Barred(problem)),
                },
            });
        }
        Ok(Self { names: catalogue::names(ruleset.files()), current: layers.label(), house_rules })
    }
}

/// Scripts are compiled only where strangers' patches could clash, so that the list is quick.
fn standing_in(layers: &Layers, now: &Sandbox) -> Standing {
    let compiled = || {
        let problems: Problems = Rules::load(layers.stack(), now.interrupt()).err()?;
        Some(problems.first().clone()).filter(|it| it.cause == Cause::Clash)
    };
    let clash =
        layers.clashes.first().cloned().or_else(|| layers.may_clash_in_scripts().then(compiled)?);
    clash.map_or(Standing::Off, Standing::Barred)
}

/// With the layer's own settings filled in, as they would be if it were on.
fn summary(layer: &Layer, ruleset: &Ruleset) -> Option<String> {
    let changes = layer.section(Section::Changes);
    let first_change =
        || layer.says(&Section::Changes.path().index(0)).unwrap_or(changes).as_text();
    let text = layer.section(Section::Description).as_text().or_else(first_change)?;
    let mut settings = ruleset.settings.clone();
    for (name, node) in layer.section(Section::Settings).entries().into_iter().flatten() {
        let value = Value::text(&node.to_string());
        match settings.get_mut(name) {
            Some(known) => *known = value,
            None => settings.insert(name, value),
        }
    }
    Some(with_settings(&text, &[&settings], |_| ()))
}
