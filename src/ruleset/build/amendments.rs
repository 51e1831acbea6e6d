//! Faults that come of what a house rule removes or replaces.

use super::decks::COPIES;
use crate::problem::Problem;
use crate::ruleset::{Amendment, LIST, Ruleset, STATS, Section};
use crate::spelling::fold;
use crate::world::Kind;
use crate::yaml::{Finding, Findings, Node, flow};

/// What is wrong with putting one value in the place of another, at these keys.
type Loss<'a> = dyn Fn(&[&str], &Node, &Node) -> Option<Problem> + 'a;

pub(super) fn check(ruleset: &Ruleset, findings: &mut Vec<Finding>) {
    let item_stat = |keys: &[&str], before: &Node, after: &Node| {
        replaced_item_stat(item_stat_at(ruleset, keys)?, before, after)
    };
    let losses: [&Loss; 4] = [&flattened_option, &replaced_card, &replaced_rows, &item_stat];
    for lossy in losses {
        for Amendment { path, before, after, .. } in ruleset.amendments.iter() {
            if let (Some(before), Some(after)) = (before, after)
                && let Some(problem) = lossy(&path.names(), before, after)
            {
                findings.fault(path, problem);
            }
        }
    }
    for finding in findings.iter_mut().take(Finding::ENOUGH) {
        place_period(ruleset, finding);
        blame(ruleset, finding);
    }
}

/// Periods pile up from layer to layer, so one's position among them all is not that in its own file.
fn place_period(ruleset: &Ruleset, finding: &mut Finding) -> Option<()> {
    let (list, layers) = (Section::Periods.path(), &ruleset.layers);
    finding.path.above().next().filter(|it| **it == list)?;
    let all = ruleset.amendments.iter().rfind(|it| it.path == list)?.after.as_ref()?;
    let period = all.child(finding.path.keys().last()?)?;
    finding.problem.place = layers.all().iter().find_map(|layer| {
        let own = layer.says(&list)?.as_list().iter().position(|it| it == period)?;
        Some(layer.document.place(&list.index(own)))
    });
    Some(())
}

/// Moves a finding in the base, which its reader may be unable to edit, to the removal behind it.
fn blame(ruleset: &Ruleset, finding: &mut Finding) {
    let origin = |path| &ruleset.layers.origin(path).file;
    let missing = finding.problem.missing.as_deref().map(fold);
    let cause = ruleset.removals().find(|removal| {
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
fn flattened_option(keys: &[&str], before: &Node, after: &Node) -> Option<Problem> {
    let ([.., "options", name], number) = (keys, after.as_whole()?) else { return None };
    before.get("modifier")?;
    let help = format!("write `{{ modifier: {number} }}` or `{{ default: {number} }}`");
    let message = format!("a lone number here would replace the whole of `{name}`");
    Some(Problem::new(message).with_help(help))
}

/// One row written over a table that came from a file would be all that is left of it.
fn replaced_rows(keys: &[&str], before: &Node, after: &Node) -> Option<Problem> {
    let (Section::Tables, [_] | [_, "rows"]) = Section::split(keys)? else { return None };
    let (Node::Text(_), Node::Map(_)) = (before, after) else { return None };
    let message = "this would replace all the rows that the base has from a file or from markdown";
    let help = "to change some, give the whole table again in one of those forms";
    Some(Problem::new(message).with_help(help))
}

/// `gold: 15` over `gold: { count: 12, worth: 5 }` would lose its traits, and the reverse its count.
fn replaced_card(keys: &[&str], before: &Node, after: &Node) -> Option<Problem> {
    let (Section::Decks, [_, "cards", name]) = Section::split(keys)? else { return None };
    let (lost, count) = match (before, after) {
        (Node::Map(old), Node::Bare(_)) if old.keys().any(|key| key != COPIES) => ("traits", after),
        (Node::Bare(_), Node::Map(new)) if !new.contains_key(COPIES) => ("count", before),
        _ => return None,
    };
    let message = format!("this would replace the whole of `{name}`, and lose its {lost}");
    Some(Problem::new(message).with_help(format!("write `{COPIES}: {count}` inside its `{{ }}`")))
}

/// The name of the stat that these keys lead to, in a kind or in an item, unless it holds a map.
fn item_stat_at<'a>(ruleset: &'a Ruleset, keys: &[&str]) -> Option<&'a str> {
    let stat = match Section::split(keys)? {
        (Section::Items, [kind, STATS, name]) => {
            ruleset.fields.get(kind)?.item_kind()?.stats.get(name)?
        }
        (Section::Items, [_, LIST, item, name] | [_, LIST, item, STATS, name]) => {
            ruleset.item(*ruleset.items.get(item)?).stat(name)?
        }
        _ => return None,
    };
    (stat.kind != Kind::Map).then_some(&stat.name)
}

/// `uses: 2` over `uses: { default: 1, refills: day }` would never refill, and the reverse lose its value.
fn replaced_item_stat(name: &str, before: &Node, after: &Node) -> Option<Problem> {
    const STARTS: [&str; 2] = ["default", "derived"];
    let is_start = |key: &String| STARTS.contains(&key.as_str());
    let (lost, help) = match (before, after) {
        (Node::Null, _) => return None,
        (Node::Map(old), lone) => {
            let formula = if old.contains_key("derived") { ", derived: null" } else { "" };
            let help = format!("write `{{ default: {:.60}{formula} }}`", flow(lone));
            (format!("`{:.60}`", old.keys().find(|key| !is_start(key))?), help)
        }
        (lone, Node::Map(new)) if !new.keys().any(is_start) => {
            ("value".to_owned(), format!("write `default: {:.60}` inside its `{{ }}`", flow(lone)))
        }
        _ => return None,
    };
    let message = format!("this would replace the whole of `{name}`, and lose its {lost}");
    Some(Problem::new(message).with_help(help))
}
