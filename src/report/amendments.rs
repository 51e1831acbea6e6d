//! What a house rule changes, in the words of `help`.

use super::text::diagnostic::shortened;
use crate::ruleset::{Amendment, Patch, Ruleset, Script, with_settings};
use crate::yaml::Node;

/// One change that a house rule makes, or nothing if it does not change play.
pub(super) fn amendment_text(
    ruleset: &Ruleset,
    Amendment { path, before, after, .. }: &Amendment,
) -> Option<String> {
    let is_wording = |key: &str| {
        ["description", "how_to_roll", "credit", "examples", "ranks", "characters"].contains(&key)
    };
    if is_wording(path.names().first()?) || ["help", "secret"].contains(&path.last_name()) {
        return None;
    }
    let brief = |node: &Node| match node.get("help") {
        Some(help) => with_settings(&shortened(help, 200), &[&ruleset.settings], |_| ()),
        None => shortened(node, 200),
    };
    if let ([list, name, "patch"], Some(_)) = (&path.names()[..], after) {
        return Some(format!(
            "{}: {}",
            subject(&[list, name]),
            patches_text(ruleset.script_of(list, name)?)
        ));
    }
    let what = subject(&path.names());
    Some(match (before, after) {
        (Some(before), Some(after)) => format!("{what}: {} -> {}", brief(before), brief(after)),
        (None, Some(Node::Map(added))) if path.names().len() == 1 => {
            let line = |(name, node): (&String, _)| {
                format!("adds {}: {}", subject(&path.key(name).names()), brief(node))
            };
            added.iter().map(line).collect::<Vec<_>>().join("; ")
        }
        (None, Some(after)) => format!("adds {what}: {}", brief(after)),
        (_, None) => format!("removes {what}"),
    })
}

/// What each of a script's patches does.
fn patches_text(script: &Script) -> String {
    let text = |Patch { own, changes }: &Patch| {
        let lists = [("replaces", &changes.replaced), ("adds", &changes.added)];
        let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        let lists: Vec<String> = lists
            .map(|(verb, names)| format!("{verb} {}", shortened(names.join(", "), 200)))
            .collect();
        format!("{}.rhai {}", own.file.stem(), lists.join(" and "))
    };
    script.patches.iter().map(text).collect::<Vec<_>>().join("; then ")
}

/// A key path in words: `skills.climb.options.wet.modifier` is "skill climb, option wet, modifier".
fn subject(keys: &[&str]) -> String {
    const LISTS: [&str; 13] = [
        "settings",
        "decks",
        "cards",
        "stats",
        "conditions",
        "options",
        "modules",
        "skills",
        "hooks",
        "tables",
        "actions",
        "choices",
        "rows",
    ];
    let parts = keys.chunks(2).map(|pair| match pair {
        [list, name] if LISTS.contains(list) => format!("{} {name}", list.trim_end_matches('s')),
        ["dice", name] => format!("die {name}"),
        _ => pair.join(" "),
    });
    parts.collect::<Vec<_>>().join(", ")
}
