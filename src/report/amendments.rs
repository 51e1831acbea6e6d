//! What a house rule changes, in the words of `help`.

use crate::report::words::{at_most, shortened};
use crate::ruleset::{Amendment, Patch, Phrasing, Ruleset, Section, with_settings};
use crate::yaml::Node;

const MOST_ADDITIONS: usize = 30;

/// One change that a house rule makes, or nothing if it does not change play.
pub(super) fn amendment_text(
    ruleset: &Ruleset,
    Amendment { path, before, after, layer }: &Amendment,
) -> Option<String> {
    let keys = path.names();
    let is_untold = |section: Section| section.info().in_help == Phrasing::Untold;
    if Section::of(path).is_some_and(is_untold) || ["help", "secret"].contains(&path.last_name()) {
        return None;
    }
    let brief = |node: &Node| match node.get("help") {
        Some(help) => with_settings(&shortened(help, 200), &[&ruleset.settings], |_| ()),
        None => shortened(node, 200),
    };
    let is_in_entry = keys.len() == 3
        || matches!(Section::split(&keys), Some((Section::Items, [_, "list", _, _])));
    if let ([owner @ .., "patch"], true, Some(_)) = (&keys[..], is_in_entry, after) {
        let (user, script) = ruleset.script_users.iter().find(|(user, _)| user.names() == owner)?;
        let all = ruleset.layers.patches(user).into_iter().zip(&ruleset.scripts[script.0].patches);
        // In a stack, each house rule is told of apart.
        let own = all.filter(|(it, _)| it.layer.position == *layer || ruleset.layers.is_chain());
        let texts = Vec::from_iter(own.map(|(_, patch)| patch_text(patch)));
        return (!texts.is_empty())
            .then(|| format!("{}: {}", subject(owner), texts.join("; then ")));
    }
    let what = subject(&keys);
    let is_list_of_items = matches!(Section::split(&keys), Some((Section::Items, [_, "list"])));
    Some(match (before, after) {
        (Some(before), Some(after)) => format!("{what}: {} -> {}", brief(before), brief(after)),
        (None, Some(Node::Map(added))) if keys.len() == 1 || is_list_of_items => {
            let line = |(name, node): (&String, _)| {
                format!("adds {}: {}", subject(&path.key(name).names()), brief(node))
            };
            at_most(MOST_ADDITIONS, added.iter().map(line)).join("; ")
        }
        (None, Some(after)) => format!("adds {what}: {}", brief(after)),
        (_, None) => format!("removes {what}"),
    })
}

fn patch_text(Patch { own, changes }: &Patch) -> String {
    let lists = [("replaces", &changes.replaced), ("adds", &changes.added)];
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    let lists: Vec<String> =
        lists.map(|(verb, names)| format!("{verb} {}", shortened(names.join(", "), 200))).collect();
    format!("{}.rhai {}", own.file.stem(), lists.join(" and "))
}

/// A key path in words: `skills.climb.options.wet.modifier` is "skill climb, option wet, modifier".
fn subject(keys: &[&str]) -> String {
    let (keys, of_items) = match Section::split(keys) {
        // No two items have one name, so its kind can go unsaid.
        Some((Section::Items, [_, "list", _, ..])) => (&keys[2..], true),
        _ => (keys, false),
    };
    let noun = |list| match list {
        "list" if of_items => Some("item"),
        _ if list == Section::Items.key() => Some("kind of item"),
        "actions" | "cards" | "choices" | "rows" => list.strip_suffix('s'),
        _ => Section::from_key(list)?.info().in_help.noun(),
    };
    let parts = keys.chunks(2).map(|pair| match (noun(pair[0]), pair) {
        (Some(noun), [_, name]) => format!("{noun} {name}"),
        _ => pair.join(" "),
    });
    parts.collect::<Vec<_>>().join(", ")
}
