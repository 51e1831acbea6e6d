//! What a house rule changes, in a player's words.

use indexmap::{IndexMap, IndexSet};

use crate::ruleset::{Amendment, Ruleset, with_settings};
use crate::spelling::title;
use crate::yaml::{KeyPath, Node};

/// Each list of named things, with what one of them is called.
const LISTS: [(&str, &str); 14] = [
    ("skills", "skill"),
    ("actions", "action"),
    ("options", "option"),
    ("choices", "choice"),
    ("stats", "stat"),
    ("shared", "stat"),
    ("conditions", "condition"),
    ("per_round", "allowance"),
    ("tables", "table"),
    ("decks", "deck"),
    ("dice", "die"),
    ("hooks", "rule"),
    ("modules", "rule"),
    ("settings", "rule"),
];

/// Keys that make no difference to how the game is played.
const INERT: [&str; 16] = [
    "description",
    "how_to_roll",
    "credit",
    "examples",
    "ranks",
    "characters",
    "groups",
    "templates",
    "outcomes",
    "help",
    "example",
    "hidden",
    "secret",
    "brief",
    "detail",
    "type",
];

/// Each layer's `changes`, or for a layer that has none, a sentence for each thing that it changes.
pub(super) fn sentences(ruleset: &Ruleset) -> IndexSet<String> {
    let (mut sentences, amendments) = (IndexSet::new(), standing(ruleset));
    for (layer, written) in ruleset.changes.iter().enumerate() {
        sentences.extend(written.iter().cloned());
        let own = amendments.values().filter(|it| it.layer == layer && written.is_empty());
        sentences.extend(own.filter_map(|amendment| sentence(ruleset, amendment)));
    }
    sentences
}

/// What differs from the base game, one thing at a time, leaving out whatever a later layer undid.
fn standing(ruleset: &Ruleset) -> IndexMap<KeyPath, Amendment> {
    let mut all = IndexMap::<KeyPath, Amendment>::new();
    for mut amendment in ruleset.amendments.iter().cloned().flat_map(one_by_one) {
        if let Some(earlier) =
            all.get(&amendment.path).filter(|_| amendment.path.last_name() != "patch")
        {
            amendment.before.clone_from(&earlier.before);
        }
        all.insert(amendment.path.clone(), amendment);
    }
    let is_inside_another = |path: &KeyPath| path.above().any(|outer| all.contains_key(outer));
    let kept = all.iter().filter(|(path, it)| it.before != it.after && !is_inside_another(path));
    kept.map(|(path, amendment)| (path.clone(), amendment.clone())).collect()
}

/// Splits up a whole list that is added or removed.
fn one_by_one(amendment: Amendment) -> Vec<Amendment> {
    let Amendment { path, layer, before, after } = &amendment;
    let is_list = path.names().len() % 2 == 1 && noun(path.last_name()).is_some();
    let (Some(Node::Map(entries)), None) =
        (before.as_ref().or(after.as_ref()), before.as_ref().and(after.as_ref()))
    else {
        return vec![amendment];
    };
    let part = |name: &String| {
        let [before, after] = [before, after].map(|side| side.as_ref()?.get(name).cloned());
        Amendment { path: path.key(name), layer: *layer, before, after }
    };
    if is_list { entries.keys().map(part).collect() } else { vec![amendment.clone()] }
}

fn noun(list: &str) -> Option<&'static str> {
    LISTS.iter().find(|(known, _)| *known == list).map(|(_, noun)| *noun)
}

fn sentence(ruleset: &Ruleset, amendment: &Amendment) -> Option<String> {
    let Amendment { path, layer, before, after } = amendment;
    let keys = path.names();
    let is_marked = |node: &Node| {
        ["secret", "hidden"].iter().any(|key| node.get(key).and_then(Node::as_switch) == Some(true))
    };
    let field = [&ruleset.fields, &ruleset.shared].into_iter().find_map(|it| it.get(keys.get(1)?));
    if keys.iter().step_by(2).any(|key| INERT.contains(key))
        || ruleset.secrets.cover(&keys)
        || ruleset.secrets.include_name(path.last_name())
        || before.iter().any(is_marked)
        || ["stats", "shared"].contains(&keys[0]) && field.is_some_and(|it| it.hidden)
    {
        return None;
    }
    let own_words = |keys: &[&str]| {
        let root = &ruleset.layers.all()[*layer].document.root;
        written(ruleset, keys, keys.iter().try_fold(root, |node, key| node.get(key))?)
    };
    let named = keys.chunks_exact(2).take_while(|pair| noun(pair[0]).is_some()).count();
    let (names, rest) = keys.split_at(named * 2);
    let titles: Vec<String> = names.chunks(2).map(|pair| title(pair[1])).collect();
    let help = own_words(&[names, &["help"]].concat());
    let then_help = |text: String| Some(format!("{text} {}", help.as_deref().unwrap_or_default()));
    let (subject, list) = (titles.join(", "), names.iter().nth_back(1).copied());
    let (kind, name) = (list.and_then(noun).unwrap_or("rule"), titles.last());
    let owner = match &titles[..] {
        [] | [_] => String::new(),
        [owners @ .., _] => format!(" for {}", owners.join(", ")),
    };
    match (keys[0], rest, before, after) {
        ("turns", ..) => Some("The order of turns is found in a new way.".to_owned()),
        // A new module or setting matters only through the rule that uses it.
        ("modules", [], None, _) | ("settings", [], None, _) | (_, [], _, None)
            if matches!(list, Some("modules" | "settings")) && titles.len() == 1 =>
        {
            None
        }
        ("modules", ..) => own_words(&["description"])
            .or(Some("A rule that several skills share works differently.".to_owned())),
        ("hooks", [], None, _) | ("hooks", [_, ..], ..) if help.is_some() => help,
        (_, [], Some(gone), None) => {
            let help = gone.get("help").and_then(|help| written(ruleset, &keys, help));
            let help = help.filter(|_| keys[0] == "hooks").map(|help| format!(" It said: {help}"));
            Some(format!(
                "There is no {} {kind}{owner} any more.{}",
                name?,
                help.unwrap_or_default()
            ))
        }
        (_, [], None, Some(new)) if list != Some("settings") => {
            let modifier = new.get("modifier").or(Some(new).filter(|_| list == Some("choices")));
            let modifier = modifier.and_then(Node::as_whole).map(|it| format!(", at {it:+}"));
            then_help(format!("New {kind}{owner}: {}{}.", name?, modifier.unwrap_or_default()))
        }
        ("tables" | "decks" | "dice", ..) => {
            Some(format!("The {} {} has changed.", titles.first()?, noun(keys[0])?))
        }
        (_, ["script" | "patch" | "function"], ..) => {
            then_help(format!("{subject} works differently."))
        }
        _ => Some(
            new_value(&subject, list?, rest, amendment)
                .unwrap_or_else(|| format!("{subject} has changed.")),
        ),
    }
}

/// An author's text, with its settings filled in.
fn written(ruleset: &Ruleset, keys: &[&str], node: &Node) -> Option<String> {
    let skill = keys.get(1).filter(|_| keys[0] == "skills").and_then(|it| ruleset.skills.get(it));
    let settings: Vec<_> =
        skill.map(|it| &it.settings).into_iter().chain([&ruleset.settings]).collect();
    Some(with_settings(&node.as_text()?, &settings, |_| ()))
}

/// Gives nothing where the value is more than a number or a few words.
fn new_value(subject: &str, list: &str, rest: &[&str], amendment: &Amendment) -> Option<String> {
    let (what, is_signed) = match (list, rest) {
        ("settings", []) => (format!("{subject} is now"), false),
        ("choices", []) | (_, ["modifier"]) => (format!("{subject} now gives"), true),
        ("per_round", []) => (format!("{subject} each round: now"), false),
        ("options", ["default"]) => (format!("{subject} is now usually"), false),
        ("stats" | "shared", [] | ["default"]) | (_, ["rank"]) => {
            (format!("{subject} now starts at"), false)
        }
        (_, ["cost"]) => (format!("{subject} now costs"), false),
        (_, ["penalties", field]) => (format!("{subject} now changes {} by", title(field)), true),
        _ => return None,
    };
    let value = |node: &Node| match (node.as_whole(), node) {
        (Some(number), _) if is_signed => Some(format!("{number:+}")),
        (None, Node::Bare(_)) => Some(if node.as_switch()? { "yes" } else { "no" }.to_owned()),
        _ => node.as_text().filter(|_| !is_signed).map(|text| format!("{text:.200}")),
    };
    let before = amendment.before.as_ref().and_then(value).map(|it| format!(", instead of {it}"));
    Some(format!("{what} {}{}.", value(amendment.after.as_ref()?)?, before.unwrap_or_default()))
}
