//! What a house rule changes, in a player's words.

use indexmap::IndexSet;

use super::standing::standing_amendments;
use crate::report::text::diagnostic::shortened;
use crate::ruleset::{Amendment, Ruleset, with_settings};
use crate::spelling::title;
use crate::yaml::Node;

/// Keys that make no difference to how the game is played.
#[rustfmt::skip]
const INERT: [&str; 16] = [
    "description", "how_to_roll", "credit", "examples", "ranks", "characters", "groups",
    "templates", "outcomes", "help", "example", "hidden", "secret", "brief", "detail", "type",
];

/// Each layer's `changes`, or for a layer that has none, a sentence for each thing that it changes.
pub(super) fn sentences(ruleset: &Ruleset) -> IndexSet<String> {
    let (mut sentences, amendments) = (IndexSet::new(), standing_amendments(ruleset));
    for (layer, written) in ruleset.changes.iter().enumerate() {
        sentences.extend(written.iter().cloned());
        let own = amendments.iter().filter(|it| it.layer == layer && written.is_empty());
        let told = own.filter(|it| concerns_players(ruleset, it));
        sentences.extend(told.filter_map(|it| Change::of(ruleset, it).sentence()));
    }
    sentences
}

/// What one item is called, if this key holds a list of named things.
pub(super) fn noun(list: &str) -> Option<&'static str> {
    Some(match list {
        "skills" => "skill",
        "actions" => "action",
        "options" => "option",
        "choices" => "choice",
        "stats" | "shared" => "stat",
        "conditions" => "condition",
        "per_round" => "allowance",
        "tables" => "table",
        "decks" => "deck",
        "dice" => "die",
        "hooks" | "modules" | "settings" => "rule",
        _ => return None,
    })
}

fn concerns_players(ruleset: &Ruleset, Amendment { path, before, .. }: &Amendment) -> bool {
    let keys = path.names();
    // What has been removed is no longer among the ruleset's secrets.
    let was_marked = |key| before.as_ref().and_then(|it| it.get(key)?.as_switch()) == Some(true);
    let is_hidden = match keys[..] {
        ["stats", name, ..] => ruleset.fields.get(name).is_some_and(|it| it.hidden),
        ["shared", name, ..] => ruleset.shared.get(name).is_some_and(|it| it.hidden),
        _ => false,
    };
    let is_secret = ruleset.secrets.cover(&keys) || ruleset.secrets.include_name(path.last_name());
    let is_inert = keys.iter().step_by(2).any(|key| INERT.contains(key));
    !(is_inert || is_secret || is_hidden || was_marked("secret") || was_marked("hidden"))
}

/// An amendment, with its keys taken apart.
struct Change<'a> {
    ruleset: &'a Ruleset,
    amendment: &'a Amendment,
    /// The keys that lead to a named thing, such as `skills`, `climb`, `options` and `wet`.
    thing: Vec<&'a str>,
    /// Those inside it, such as `modifier`.
    inside: Vec<&'a str>,
}

impl<'a> Change<'a> {
    fn of(ruleset: &'a Ruleset, amendment: &'a Amendment) -> Self {
        let mut thing = amendment.path.names();
        let pairs = thing.chunks_exact(2).take_while(|pair| noun(pair[0]).is_some()).count();
        let inside = thing.split_off(pairs * 2);
        Self { ruleset, amendment, thing, inside }
    }

    fn sentence(&self) -> Option<String> {
        let (before, after) = (&self.amendment.before, &self.amendment.after);
        let comes_or_goes = self.inside.is_empty() && (before.is_none() || after.is_none());
        let help = self.authors_words(&[&self.thing[..], &["help"]].concat());
        let text = match (&self.thing[..], &self.inside[..]) {
            ([], ["turns", ..]) => "The order of turns is found in a new way.".to_owned(),
            ([], _) => return None,
            // These matter only through the rule that uses them.
            (["modules" | "settings", _], _) if comes_or_goes => return None,
            (["modules", _], _) => (self.authors_words(&["description"]))
                .unwrap_or("A rule that several skills share works differently.".to_owned()),
            (["hooks", _], _) if help.is_some() => return help,
            ([.., "settings", _], _) => self.new_value(),
            (_, []) if after.is_none() => self.removal(),
            (_, []) if before.is_none() => {
                [self.addition()].into_iter().chain(help).collect::<Vec<_>>().join(" ")
            }
            ([list @ ("tables" | "decks" | "dice"), name, ..], _) => {
                format!("The {} {} has changed. It is listed below.", title(name), noun(list)?)
            }
            (_, ["script" | "patch" | "function"]) => {
                format!("{} works differently. {}", self.subject(), help.unwrap_or_default())
            }
            _ => self.new_value(),
        };
        Some(text.trim_end().to_owned())
    }

    /// Such as "Climb, Wet".
    fn subject(&self) -> String {
        titles(&self.thing)
    }

    /// What sort of thing it is, its own name, and what it belongs to: "option", "Wet" and " for Climb".
    fn parts(&self) -> (&'static str, String, String) {
        let (owner, own) = self.thing.split_at(self.thing.len() - 2);
        let owner =
            if owner.is_empty() { String::new() } else { format!(" for {}", titles(owner)) };
        (noun(own[0]).unwrap_or_default(), title(own[1]), owner)
    }

    fn addition(&self) -> String {
        let ((kind, name, owner), new) = (self.parts(), self.amendment.after.as_ref());
        let modifier = if kind == "choice" { new } else { new.and_then(|it| it.get("modifier")) };
        let modifier = modifier.and_then(Node::as_whole).map(|it| format!(", at {it:+}"));
        format!("New {kind}{owner}: {name}{}.", modifier.unwrap_or_default())
    }

    fn removal(&self) -> String {
        let (kind, name, owner) = self.parts();
        // A hook's name may mean nothing to a player.
        let hook = self.amendment.before.as_ref().filter(|_| self.thing[0] == "hooks");
        let said =
            hook.and_then(|it| self.filled(it.get("help")?)).map(|it| format!(" It said: {it}"));
        format!("There is no {name} {kind}{owner} any more.{}", said.unwrap_or_default())
    }

    /// It gives the values only where they are numbers or a few words.
    fn new_value(&self) -> String {
        let subject = self.subject();
        let vaguely = format!("{subject} has changed.");
        let (verb, is_signed) = match (self.thing[self.thing.len() - 2], &self.inside[..]) {
            ("settings", []) => (": now".to_owned(), false),
            ("per_round", []) => (" each round: now".to_owned(), false),
            ("choices", []) | (_, ["modifier"]) => (" now gives".to_owned(), true),
            ("options", ["default"]) => (" is now usually".to_owned(), false),
            ("stats" | "shared", [] | ["default"]) | (_, ["rank"]) => {
                (" now starts at".to_owned(), false)
            }
            (_, ["cost"]) => (" now costs".to_owned(), false),
            (_, ["penalties", field]) => (format!(" now changes {} by", title(field)), true),
            _ => return vaguely,
        };
        let value = |node: &Option<Node>| plain_value(node.as_ref()?, is_signed);
        let Some(after) = value(&self.amendment.after) else { return vaguely };
        let before = value(&self.amendment.before).map(|it| format!(", instead of {it}"));
        format!("{subject}{verb} {after}{}.", before.unwrap_or_default())
    }

    /// What the layer that makes this change has at these keys.
    fn authors_words(&self, keys: &[&str]) -> Option<String> {
        let root = &self.ruleset.layers.all()[self.amendment.layer].document.root;
        self.filled(keys.iter().try_fold(root, |node, key| node.get(key))?)
    }

    fn filled(&self, text: &Node) -> Option<String> {
        let skill = match self.thing[..] {
            ["skills", name, ..] => self.ruleset.skills.get(name),
            _ => None,
        };
        let settings = skill.map(|it| &it.settings).into_iter().chain([&self.ruleset.settings]);
        Some(with_settings(&text.as_text()?, &settings.collect::<Vec<_>>(), |_| ()))
    }
}

fn titles(keys: &[&str]) -> String {
    keys.chunks_exact(2).map(|pair| title(pair[1])).collect::<Vec<_>>().join(", ")
}

fn plain_value(node: &Node, is_signed: bool) -> Option<String> {
    match (node.as_whole(), node) {
        (Some(number), _) if is_signed => Some(format!("{number:+}")),
        _ if is_signed => None,
        (None, Node::Bare(_)) => Some(if node.as_switch()? { "yes" } else { "no" }.to_owned()),
        _ => node.as_text().map(|text| shortened(text, 200)),
    }
}
