//! Samples and templates that start with more than a new period will leave them.

use crate::problem::Problem;
use crate::ruleset::{Field, Period, Section};
use crate::sandbox::{PeriodStart, Run, Sandbox};
use crate::world::{Name, Owner, World};
use crate::yaml::{Finding, KeyPath};

const MOST_CHECKED: usize = 2_000;

pub(super) fn overfilled(sandbox: &Sandbox) -> Vec<Finding> {
    let ruleset = sandbox.ruleset();
    let refills =
        |it: &Field| it.item_kind().map_or(!it.refills.is_empty(), |kind| !kind.refills.is_empty());
    if !ruleset.fields.iter().any(refills) {
        return Vec::new();
    }
    let samples = ruleset.samples.names().map(|name| {
        (ruleset.samples.clone(), name.clone(), Section::Characters.entry(name.as_str()))
    });
    let templates = ruleset.templates.entries().map(|(template, stored)| {
        let (mut world, name) = (World::default(), Name::new(template));
        world.join(name.clone());
        for (id, value) in stored.iter() {
            world.put(&Owner::Character(name.clone()), id, Some(value.clone()));
        }
        (world, name, Section::Templates.entry(template))
    });
    let periods = Vec::from_iter(ruleset.periods.0.iter().chain([&Period::Round]));
    let first_fall = |(world, name, path): (World, Name, KeyPath)| {
        // A formula that fails is reported where it is tried.
        periods
            .iter()
            .find_map(|period| sandbox.read(&world, |run| falls(run, &name, period, &path)).ok()?)
    };
    samples
        .chain(templates)
        .take(MOST_CHECKED)
        .filter_map(first_fall)
        .take(Finding::ENOUGH)
        .collect()
}

/// Starts a period for them, and gives the first value of their own that it lowers.
fn falls(
    run: Run<'_>,
    name: &Name,
    period: &Period,
    path: &KeyPath,
) -> Result<Option<Finding>, Problem> {
    let (fields, owner, before) = (run.fields(), Owner::Character(name.clone()), run.world());
    let mut copies = Vec::new();
    for (list, kind) in run.ruleset().item_kinds() {
        for (copy, position) in fields.list(name, list.id).copies() {
            let item = &kind.items[position];
            for stat in item.stats().filter(|stat| stat.refills.contains(period)) {
                let own = fields.copy(&copy).look(|_, stored| stored.get(stat).cloned())?;
                copies.extend(own.map(|own| (list, item, copy.clone(), stat, own)));
            }
        }
    }
    fields.refill(&PeriodStart { period: period.clone(), only: Some(name.clone()) })?;
    let mut all = Vec::new();
    for field in run.ruleset().fields.iter().filter(|field| field.refills.contains(period)) {
        if let Some(own) = before.get(&owner, field.id) {
            all.push((field, field.name.to_string(), own.clone(), fields.base(&owner, field)?));
        }
    }
    for (list, item, copy, stat, own) in copies {
        all.push((
            list,
            format!("{}.{}", item.name, stat.name),
            own,
            fields.copy(&copy).get(stat)?,
        ));
    }
    Ok(all.into_iter().find_map(|(field, what, own, full)| {
        let (own, full) = own.as_number().zip(full.as_number()).filter(|(own, full)| own > full)?;
        let message = format!("{name} starts with {own} in `{what}`, but each {period} refills it to only {full}");
        let help = "a stat refills to its `max`, or else to its default; give it a `max` that allows this, such as a formula";
        Some(Finding::key(path.key(&field.name), Problem::new(message).with_help(help)))
    }))
}
