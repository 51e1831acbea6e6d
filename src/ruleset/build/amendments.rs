//! What follows when a house rule removes or replaces something.

use super::decks::COPIES;
use crate::problem::Problem;
use crate::ruleset::{Amendment, Named, Ruleset};
use crate::spelling::fold;
use crate::yaml::{Entries, Finding, Node};

fn removals(ruleset: &Ruleset) -> impl Iterator<Item = &Amendment> {
    ruleset.amendments.iter().filter(|amendment| amendment.after.is_none())
}

/// A field that is removed goes from the sample characters too.
pub(super) fn drop_sample_values(ruleset: &Ruleset, characters: &mut Entries<Entries<Node>>) {
    let mut removed = Named::default();
    for Amendment { path, before, .. } in removals(ruleset) {
        match (&path.names()[..], before) {
            (["stats" | "conditions" | "per_round" | "skills", name], _) => {
                removed.insert(name, ())
            }
            (["stats" | "conditions" | "per_round"], Some(Node::Map(all))) => {
                all.keys().for_each(|name| removed.insert(name, ()))
            }
            _ => {}
        }
    }
    for values in characters.values_mut().filter(|_| !removed.is_empty()) {
        values.retain(|name, _| removed.get(name).is_none() || ruleset.fields.get(name).is_some());
    }
}

/// A sample character who is removed goes from their groups too.
pub(super) fn drop_removed_members(ruleset: &Ruleset, groups: &mut Entries<Vec<String>>) {
    for removal in removals(ruleset) {
        let is_removed = |member: &String| match removal.path.names()[..] {
            ["characters", name] => fold(name) == fold(member),
            ["characters"] => true,
            _ => false,
        };
        groups.values_mut().for_each(|members| members.retain(|member| !is_removed(member)));
    }
}

/// Moves a finding in the base, which its reader may be unable to edit, to the removal behind it.
pub(super) fn blame(ruleset: &Ruleset, finding: &mut Finding) {
    let origin = |path| &ruleset.layers.origin(path).file;
    let missing = finding.problem.missing.as_deref().map(fold);
    let cause = removals(ruleset).find(|removal| {
        let inner = match &removal.before {
            Some(Node::Map(entries)) if removal.path.keys().len() == 1 => Some(entries.keys()),
            _ => None,
        };
        let mut names =
            inner.into_iter().flatten().map(String::as_str).chain([removal.path.last_name()]);
        names.any(|name| Some(fold(name)) == missing)
            && origin(&removal.path) != origin(&finding.path)
    });
    if let Some(removal) = cause {
        let (name, user) = (removal.path.last_name(), &finding.path);
        finding.problem.message = format!("this removes `{name}`, but `{user}` still needs it");
        finding.problem.help = Some("remove or change that too, in this house rule".to_owned());
        (finding.path, finding.in_key) = (removal.path.clone(), true);
    }
}

/// `wet: -5` over `wet: { modifier: -2 }` would turn a switch into a number with that default.
pub(super) fn flattened_options(ruleset: &Ruleset) -> impl Iterator<Item = Finding> {
    ruleset.amendments.iter().filter_map(|Amendment { path, before, after, .. }| {
        let ([.., "options", name], number) = (&path.names()[..], after.as_ref()?.as_whole()?)
        else {
            return None;
        };
        before.as_ref()?.get("modifier")?;
        let problem =
            Problem::new(format!("a lone number here would replace the whole of `{name}`"))
                .with_help(format!(
                    "write `{{ modifier: {number} }}` or `{{ default: {number} }}`"
                ));
        Some(Finding::value(path.clone(), problem))
    })
}

/// One row written over a table that came from a file would be all that is left of it.
pub(super) fn replaced_rows(ruleset: &Ruleset) -> impl Iterator<Item = Finding> {
    ruleset.amendments.iter().filter_map(|Amendment { path, before, after, .. }| {
        let (["tables", _] | ["tables", _, "rows"], Node::Text(_), Node::Map(_)) =
            (&path.names()[..], before.as_ref()?, after.as_ref()?)
        else {
            return None;
        };
        let problem = Problem::new(
            "this would replace all the rows that the base has from a file or from markdown",
        )
        .with_help("to change some, give the whole table again in one of those forms");
        Some(Finding::value(path.clone(), problem))
    })
}

/// `gold: 15` over `gold: { count: 12, worth: 5 }` would lose its traits, and the reverse its count.
pub(super) fn replaced_cards(ruleset: &Ruleset) -> impl Iterator<Item = Finding> {
    ruleset.amendments.iter().filter_map(|Amendment { path, before, after, .. }| {
        let ["decks", _, "cards", name] = path.names()[..] else { return None };
        let (lost, count) = match (before.as_ref()?, after.as_ref()?) {
            (Node::Map(traits), count @ Node::Bare(_))
                if traits.keys().any(|key| key != COPIES) =>
            {
                ("traits", count)
            }
            (count @ Node::Bare(_), Node::Map(traits)) if !traits.contains_key(COPIES) => {
                ("count", count)
            }
            _ => return None,
        };
        let problem =
            Problem::new(format!("this would replace the whole of `{name}`, and lose its {lost}"));
        Some(Finding::value(
            path.clone(),
            problem.with_help(format!("write `{COPIES}: {count}` inside its `{{ }}`")),
        ))
    })
}
