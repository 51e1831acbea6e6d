//! What a house rule changes, in a player's words.

use indexmap::{IndexMap, IndexSet};

use crate::report::words::{framed, shortened};
use crate::ruleset::{
    Amendment, Field, FieldOwner, Item, Phrasing, Ruleset, Section, with_settings,
};
use crate::spelling::{in_a_row, title};
use crate::yaml::{KeyPath, Node};

/// Keys inside an entry that make no difference to how the game is played.
const INERT: [&str; 7] = ["help", "example", "hidden", "secret", "brief", "detail", "type"];
/// The key under which a kind has its items.
const LIST: &str = "list";
/// More new items of one kind than this share a sentence.
const MOST_NEW_ITEMS: usize = 12;
const SHARED_RULE: &str = "A rule that several skills share works differently.";

/// Each layer's `changes`, or for a layer that has none, a sentence for each thing that it changes.
/// In a stack, they come under each house rule's name.
pub(super) fn sentences(ruleset: &Ruleset) -> Vec<(Option<String>, IndexSet<String>)> {
    let (layers, amendments) = (&ruleset.layers, standing_amendments(ruleset));
    let mut lists: Vec<(Option<String>, IndexSet<String>)> = Vec::new();
    for (layer, written) in layers.all().iter().zip(&ruleset.changes) {
        let own = amendments.iter().filter(|it| it.layer == layer.position && written.is_empty());
        let told = Vec::from_iter(own.filter(|it| concerns_players(ruleset, it)));
        let mut new_items = IndexMap::<&str, usize>::new();
        told.iter()
            .filter_map(|it| kind_added_to(it))
            .for_each(|kind| *new_items.entry(kind).or_default() += 1);
        let told = told.iter().filter_map(|it| {
            match kind_added_to(it).map(|kind| (title(kind), new_items[kind])) {
                Some((kind, many)) if many > MOST_NEW_ITEMS => {
                    Some(format!("{kind} has {many} new items. They are listed below."))
                }
                _ => ChangeWording::of(ruleset, it).sentence(),
            }
        });
        let sentences = written.iter().cloned().chain(told);
        match lists.last_mut() {
            Some((_, all)) if layers.is_chain() => all.extend(sentences),
            _ => lists.push(((!layers.is_chain()).then(|| layer.name()), sentences.collect())),
        }
    }
    lists.retain(|(_, sentences)| !sentences.is_empty());
    lists
}

/// The name of the kind, if this adds an item to one.
fn kind_added_to(Amendment { path, before, after, .. }: &Amendment) -> Option<&str> {
    match Section::split(&path.names())? {
        (Section::Items, &[kind, LIST, _]) if before.is_none() && after.is_some() => Some(kind),
        _ => None,
    }
}

/// The item and its stat that these keys lead into, and the keys inside that stat.
fn stat_of_item<'a, 'k>(
    ruleset: &'a Ruleset,
    keys: &'k [&'k str],
) -> Option<(&'a Item, &'a Field, &'k [&'k str])> {
    let (
        Section::Items,
        [_, LIST, item, "stats", stat, inside @ ..] | [_, LIST, item, stat, inside @ ..],
    ) = Section::split(keys)?
    else {
        return None;
    };
    let item = ruleset.item(*ruleset.items.get(item)?);
    Some((item, item.stat(stat)?, inside))
}

/// How the rules differ from the base game once every layer has had its say: one for each thing,
/// leaving out whatever a later layer undid, and any part of what is new as a whole.
fn standing_amendments(ruleset: &Ruleset) -> Vec<Amendment> {
    let (mut all, mut patches) = (IndexMap::<KeyPath, Amendment>::new(), Vec::new());
    for mut amendment in ruleset.amendments.iter().flat_map(one_by_one) {
        if let Some(earlier) = all.get(&amendment.path) {
            amendment.before.clone_from(&earlier.before);
        }
        // Each stranger's patch stands, though they have one key.
        if amendment.path.last_name() == "patch" && !ruleset.layers.is_chain() {
            patches.push(amendment);
            continue;
        }
        all.insert(amendment.path.clone(), amendment);
    }
    let stands = |it: &&Amendment| {
        // Two layers' patches may have the same name, and be different files.
        let differs = it.before != it.after || it.path.last_name() == "patch";
        differs && !it.path.above().any(|outer| all.contains_key(outer))
    };
    all.values().chain(&patches).filter(stands).cloned().collect()
}

/// Splits up a whole list that is added or removed.
fn one_by_one(amendment: &Amendment) -> Vec<Amendment> {
    let Amendment { path, layer, before, after } = amendment;
    let is_list = path.names().len() % 2 == 1 && noun(path.last_name()).is_some();
    let part = |name: &String| {
        let [before, after] = [before, after].map(|side| side.as_ref()?.get(name).cloned());
        Amendment { path: path.key(name), layer: *layer, before, after }
    };
    match (before, after) {
        (Some(Node::Map(entries)), None) | (None, Some(Node::Map(entries))) if is_list => {
            entries.keys().map(part).collect()
        }
        _ => vec![amendment.clone()],
    }
}

/// What one item is called, if this key holds a list of named things. A skill's own `options` and
/// `settings` are worded as those sections are.
fn noun(list: &str) -> Option<&str> {
    match list {
        "actions" | "choices" => list.strip_suffix('s'),
        LIST => Some("item"),
        _ if list == Section::Items.key() => Some("kind of item"),
        _ => Section::from_key(list)?.info().in_book.noun(),
    }
}

fn concerns_players(ruleset: &Ruleset, Amendment { path, before, .. }: &Amendment) -> bool {
    let keys = path.names();
    let Some((section, inside)) = Section::split(&keys) else { return false };
    // What has been removed is no longer among the ruleset's secrets.
    let was_marked = |key| before.as_ref().and_then(|it| it.get(key)?.as_switch()) == Some(true);
    let field = section.info().fields.zip(inside.first()).and_then(|(owner, name)| match owner {
        FieldOwner::Character => ruleset.fields.get(name),
        FieldOwner::Game => ruleset.shared.get(name),
    });
    let field = match (field.and_then(Field::item_kind), inside) {
        (Some(kind), [_, "stats", stat, ..]) => kind.stats.get(stat),
        _ => field,
    };
    let of_item = stat_of_item(ruleset, &keys);
    let is_hidden = field.is_some_and(|field| field.hidden)
        || was_marked("hidden")
        || of_item.is_some_and(|(item, stat, _)| !ruleset.is_stat_for_players(item, stat));
    let secrets = &ruleset.secrets;
    let is_secret = secrets.cover_path(path) || secrets.include_name(path.last_name());
    let is_untold =
        |key| Section::from_key(key).is_some_and(|it| it.info().in_book == Phrasing::Untold);
    // An item's stat may have any name, even `type`.
    let is_inert = of_item
        .map_or(&keys[..], |(.., inside)| inside)
        .iter()
        .step_by(2)
        .any(|key| INERT.contains(key) || is_untold(key));
    !(is_inert || is_secret || is_hidden || was_marked("secret"))
}

/// An amendment, with its keys taken apart.
struct ChangeWording<'a> {
    ruleset: &'a Ruleset,
    amendment: &'a Amendment,
    /// The keys that lead to a named thing, such as `skills`, `climb`, `options` and `wet`.
    thing: Vec<&'a str>,
    /// Those inside it, such as `modifier`.
    inside: Vec<&'a str>,
}

impl<'a> ChangeWording<'a> {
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
        let section = Section::of(&self.amendment.path)?;
        let description = || self.authors_words(&[Section::Description.key()]);
        let is_entry = self.thing.len() == 2;
        let text = match (section, &self.inside[..]) {
            (Section::Turns, _) => "The order of turns is found in a new way.".to_owned(),
            (Section::Periods, _) if self.ruleset.periods.0.is_empty() => return None,
            (Section::Periods, _) => {
                format!("The periods are now {}.", in_a_row(self.ruleset.periods.0.iter()))
            }
            _ if self.thing.is_empty() => return None,
            // These matter only through the rule that uses them.
            (Section::Modules | Section::Settings, _) if comes_or_goes && is_entry => return None,
            (Section::Modules, _) if is_entry => description().unwrap_or(SHARED_RULE.to_owned()),
            (Section::Hooks, _) if is_entry && help.is_some() => return help,
            _ if Section::from_key(self.list()) == Some(Section::Settings) => self.new_value(),
            (_, []) if after.is_none() => self.removal(),
            (_, []) if before.is_none() => {
                [self.addition()].into_iter().chain(help).collect::<Vec<_>>().join(" ")
            }
            (Section::Tables | Section::Decks | Section::Dice, _) => {
                let (name, kind) = (title(self.thing[1]), noun(section.key())?);
                format!("The {name} {kind} has changed. It is listed below.")
            }
            (_, ["script" | "do" | "patch" | "function" | "hooks" | "unless", ..]) => {
                format!("{} works differently. {}", titles(&self.thing), help.unwrap_or_default())
            }
            _ => self.new_value(),
        };
        Some(text.trim_end().to_owned())
    }

    /// The key of the list that the thing is in.
    fn list(&self) -> &str {
        self.thing[self.thing.len() - 2]
    }

    /// What sort of thing it is, its own name, and what it belongs to: "option", "Wet" and " for Climb".
    fn parts(&self) -> (&str, String, String) {
        let (owner, own) = self.thing.split_at(self.thing.len() - 2);
        let owner = framed(if own[0] == LIST { " in " } else { " for " }, &titles(owner), "");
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
        let Amendment { path, before, .. } = self.amendment;
        let hook = before.as_ref().filter(|_| Section::of(path) == Some(Section::Hooks));
        let said =
            hook.and_then(|it| self.filled(it.get("help")?)).map(|it| format!(" It said: {it}"));
        if kind == "item" {
            return format!("There is no {name} any more.");
        }
        format!("There is no {name} {kind}{owner} any more.{}", said.unwrap_or_default())
    }

    /// It gives the values only where they are numbers or a few words.
    fn new_value(&self) -> String {
        let keys = self.amendment.path.names();
        let of_item = stat_of_item(self.ruleset, &keys);
        let stat =
            of_item.map(|(_, stat, _)| format!(", {}", title(&stat.name))).unwrap_or_default();
        let (subject, inside) =
            (titles(&self.thing) + stat.as_str(), of_item.map_or(&self.inside[..], |it| it.2));
        let vaguely = format!("{subject} has changed.");
        let (verb, is_signed) = match (Section::from_key(self.list()), inside) {
            (_, [] | ["default"]) if of_item.is_some() => (": now".to_owned(), false),
            (_, ["min"]) => (" is now at least".to_owned(), false),
            (_, ["max"]) => (" is now at most".to_owned(), false),
            (_, ["refills"]) => (" now refills each".to_owned(), false),
            (Some(Section::Settings), []) => (": now".to_owned(), false),
            (Some(Section::PerRound), []) => (" each round: now".to_owned(), false),
            (_, []) if self.list() == "choices" => (" now gives".to_owned(), true),
            (_, ["modifier"]) => (" now gives".to_owned(), true),
            (Some(Section::Options), ["default"]) => (" is now usually".to_owned(), false),
            (Some(Section::Stats | Section::Shared), [] | ["default"]) | (_, ["rank"]) => {
                (" now starts at".to_owned(), false)
            }
            (_, ["cost"]) => (" now costs".to_owned(), false),
            (_, ["penalties", field]) => (format!(" now changes {} by", title(field)), true),
            _ => return vaguely,
        };
        // A bound that is no number is a formula, which might name a secret.
        let is_bound = matches!(inside, ["min" | "max"]);
        let value = |node: &Option<Node>| {
            let node = node.as_ref().filter(|it| !is_bound || it.as_whole().is_some())?;
            plain_value(node, is_signed).filter(|it| !self.ruleset.names_secret_item(it))
        };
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
        let skill = match Section::split(&self.thing) {
            Some((Section::Skills, [name, ..])) => self.ruleset.skills.get(name),
            _ => None,
        };
        let settings = skill.map(|it| &it.settings).into_iter().chain([&self.ruleset.settings]);
        Some(with_settings(&text.as_text()?, &settings.collect::<Vec<_>>(), |_| ()))
    }
}

fn titles(keys: &[&str]) -> String {
    // No two items have one name, so its kind can go unsaid.
    let keys = if keys.get(2) == Some(&LIST) { &keys[2..] } else { keys };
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
