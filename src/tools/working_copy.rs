//! Lets a built-in ruleset be edited as text. The text and the house rule over it are kept in step,
//! so that each says what the other does.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::bundle::Bundle;
use crate::files::FileSnapshot;
use crate::problem::{Place, Problem, Problems, Source};
use crate::ruleset::{
    Difference, Layer, Layers, Section, merge_all, with_item_files, without_item_files,
};
use crate::yaml::{Document, Entries, KeyPath, Node, placed, rewritten};

/// The text of a built-in ruleset, as someone is changing it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WorkingCopy {
    /// As it is now.
    pub typed: String,
    /// As it was when it last agreed with the house rule.
    pub synced: String,
}

/// A pack and the text of its built-in rulesets, which agree.
#[derive(Debug)]
pub struct Synced {
    /// The pack, with all that was typed in its house rule.
    pub rules: Bundle,
    /// Each built-in ruleset's text, by its file's name, with the house rule's changes in it.
    pub texts: BTreeMap<String, String>,
    /// What was typed that makes no difference to play.
    pub warnings: Option<Problems>,
}

/// Three versions of one built-in ruleset.
struct Versions<'a> {
    original: &'a Layer,
    typed: Document,
    /// The original's tree, the synced one and the typed one. Items in other files are no part of these.
    trees: [Node; 3],
}

#[cfg_attr(not(feature = "page"), allow(dead_code))]
impl Bundle {
    /// Puts what has been typed since each copy was last in step into the house rule that extends
    /// the built-in game. It also puts whatever else that house rule says into the copies. They go
    /// by the names that `page::outline` gives built-in files.
    pub fn sync(&self, copies: &BTreeMap<String, WorkingCopy>) -> Result<Synced, Problems> {
        let layers = Layers::read(&self.in_play()?, &mut FileSnapshot::default())?;
        let (built_in, mut own): (Vec<&Layer>, Vec<&Layer>) =
            layers.own_chain().into_iter().partition(|it| it.file.is_built_in());
        // The lowest that can speak for all of them takes what is typed.
        own.retain(|own| built_in.iter().all(|it| own.extends(it)));
        let versions = built_in.iter().map(|layer| Versions::read(layer, copies, &built_in));
        let versions = versions.collect::<Result<Vec<_>, _>>()?;

        let [base, before] = [0, 1].map(|at| merged(versions.iter().map(|it| &it.trees[at])));
        let after = typed_rules(&versions, &base)?;
        let edit = Difference { base: Some(&base), before: Some(&before), after: Some(&after) };
        let mut rules = self.clone();
        let house_rule = match own.first() {
            Some(layer) => amend(layer, edit, &versions, &mut rules)?,
            None if before == after => Node::Null,
            None => return Err(Problem::new("there is no house rule to keep this in").into()),
        };
        let in_force = merged([&base, &house_rule]);
        let above = own.get(1..).unwrap_or_default();
        let warnings = [overruled(&versions, above), reordered(&versions, &after, &in_force)];
        Ok(Synced {
            rules,
            texts: texts(&versions, Difference::between(&base, &after), &in_force)?,
            warnings: Problems::check(warnings.concat()).err(),
        })
    }
}

impl<'a> Versions<'a> {
    fn read(
        original: &'a Layer,
        copies: &BTreeMap<String, WorkingCopy>,
        built_in: &[&Layer],
    ) -> Result<Self, Problem> {
        let source = &original.document.source;
        let copy = copies.get(source.name());
        let parse = |text: Option<&String>| {
            Document::parse(Source::file(source.name(), text.unwrap_or(&source.text)))
        };
        let (synced, typed) = (parse(copy.map(|it| &it.synced))?, parse(copy.map(|it| &it.typed))?);
        if typed.root.entries().is_none() {
            return Err(Problem::new("this is no longer a ruleset")
                .with_help("undo that, or start with `name: My game`")
                .at(Place::token(&typed.source, 0)));
        }
        if typed.root.get(Section::Extends.key()) != synced.root.get(Section::Extends.key()) {
            return Err(Problem::new("a built-in ruleset's `extends` cannot be changed")
                .with_help("change it in your house rule")
                .at(typed.key_place(&Section::Extends.path())));
        }
        let is_built_in = |kind: &KeyPath| built_in.iter().any(|it| it.says(kind).is_some());
        let [(first, files), (synced, _), (last, typed_files)] =
            [&original.as_written()?, &synced, &typed]
                .map(|it| without_item_files(&it.root, is_built_in));
        let kinds = files.keys().chain(typed_files.keys());
        let is_relisted = |kind: &&String| files.get(*kind) != typed_files.get(*kind);
        let mut relisted = kinds.filter(is_relisted).map(|it| Section::Items.entry(it));
        if let Some(kind) = relisted.find(|kind| typed.node(kind).is_some()) {
            return Err(Problem::new("the files that a built-in ruleset lists cannot be changed")
                .with_help("undo that, and list your own file or items in your house rule")
                .at(typed.key_place(&kind)));
        }
        Ok(Self { original, typed, trees: [first, synced, last] })
    }

    fn edit(&self) -> Difference<'_> {
        let [base, before, after] = self.trees.each_ref().map(Some);
        Difference { base, before, after }
    }

    fn typed_tree(&self) -> &Node {
        &self.trees[2]
    }
}

fn merged<'a>(roots: impl IntoIterator<Item = &'a Node>) -> Node {
    merge_all(roots, &mut Vec::new()).0
}

/// The typed text that has a key, or else the topmost.
fn holder<'a>(versions: &'a [Versions<'_>], path: &KeyPath) -> &'a Document {
    let found = versions.iter().rfind(|it| it.typed.node(path).is_some());
    &found.unwrap_or(&versions[versions.len() - 1]).typed
}

/// The typed texts as one tree, unless some of it is only half typed.
fn typed_rules(versions: &[Versions<'_>], base: &Node) -> Result<Node, Problems> {
    let mut findings = Vec::new();
    let (typed, _) = merge_all(versions.iter().map(Versions::typed_tree), &mut findings);
    let mut problems = placed(findings, |path| holder(versions, path));
    for (path, change) in Difference::between(base, &typed).changes(&KeyPath::default()) {
        // In a house rule, a key with no value would be a removal.
        if change.after == Some(&Node::Null) {
            let problem = Problem::new(format!("`{:.60}` has no value", path.last_name()))
                .with_help("give it one, or `{}` if it needs none, or delete the line");
            problems.push(problem.at(holder(versions, &path).key_place(&path)));
        }
    }
    Problems::check(problems).map(|()| typed)
}

/// Makes the edit in the house rule's file among `rules`, and gives its new tree.
fn amend(
    layer: &Layer,
    edit: Difference<'_>,
    versions: &[Versions<'_>],
    rules: &mut Bundle,
) -> Result<Node, Problem> {
    let (file, document) = (&layer.file, &layer.as_written()?);
    let is_built_in = |kind: &KeyPath| versions.iter().any(|it| it.original.says(kind).is_some());
    let amended = edit.apply(Some(&without_item_files(&document.root, is_built_in).0));
    let mut entries = amended.as_ref().and_then(Node::entries).cloned().unwrap_or_default();
    let own = Section::ALL.iter().map(|it| it.key()).filter(|key| !Section::is_inherited(key));
    for (key, version) in own.flat_map(|key| versions.iter().map(move |it| (key, it))) {
        match uninherited(version.edit().at(key), entries.get(key)) {
            Some(value) => entries.insert(key.to_owned(), value),
            None => entries.shift_remove(key),
        };
    }
    let tree = Node::Map(entries);
    let in_force = merged(edit.base.into_iter().chain([&tree]));
    let wanted = with_item_files(tree.clone(), &document.root, &in_force);
    if wanted == document.root {
        return Ok(tree);
    }
    let edited = rewritten(document, &wanted).ok_or_else(|| unwritable(document))?;
    rules.files.insert(file.shown(), edited.source.text.clone());

    // A house rule's paths lead into its own pack, so a built-in script that it names is copied.
    for written in [&document.root, &wanted].into_iter().flat_map(scripts_in) {
        let Some(built_in) = versions.last().map(|it| it.original.file.join(written)) else {
            break;
        };
        let (Ok(own), Ok(bytes)) = (file.join(written), built_in.and_then(|it| it.bytes())) else {
            continue;
        };
        let script = String::from_utf8_lossy(&bytes).into_owned();
        if rules.files.values().any(|text| text.contains(written)) {
            rules.files.entry(own.shown()).or_insert(script);
        } else if rules.files.get(&own.shown()) == Some(&script) {
            rules.files.remove(&own.shown());
        }
    }
    Ok(tree)
}

/// As [`Difference::apply`], for a key that a house rule does not inherit, such as `tests`.
fn uninherited(edit: Difference<'_>, own: Option<&Node>) -> Option<Node> {
    let items = |node: Option<&Node>| match node {
        Some(Node::List(items)) => items.clone(),
        _ => Vec::new(),
    };
    match (edit.before, edit.after) {
        (before, after) if before == after => own.cloned(),
        (_, Some(Node::Map(_))) | (Some(Node::Map(_)), None | Some(Node::Null)) => {
            let of =
                |node: Option<&Node>| node.and_then(Node::entries).cloned().unwrap_or_default();
            let is_edited = |key: &str| edit.at(key).before != edit.at(key).after;
            let kept = of(own).into_iter().filter(|(key, _)| !is_edited(key));
            let new = (of(edit.after).into_iter())
                .filter(|(key, value)| is_edited(key) && edit.at(key).base != Some(value));
            let entries: Entries<Node> = kept.chain(new).collect();
            (!entries.is_empty()).then_some(Node::Map(entries))
        }
        (_, Some(Node::List(_))) | (Some(Node::List(_)), None | Some(Node::Null)) => {
            let (base, before) = (items(edit.base), items(edit.before));
            let kept = items(own).into_iter().filter(|item| !before.contains(item));
            let new = items(edit.after).into_iter().filter(|item| !base.contains(item));
            let all: Vec<Node> = kept.chain(new).collect();
            (!all.is_empty()).then_some(Node::List(all))
        }
        // Two games in the menu should not share a name.
        (_, Some(name)) if edit.base == Some(name) => Some(Node::Text(format!("My {name}"))),
        (_, after) => after.filter(|node| **node != Node::Null).cloned(),
    }
}

fn scripts_in(node: &Node) -> Vec<&str> {
    match node {
        Node::Text(text) if text.ends_with(".rhai") => vec![text],
        Node::List(items) => items.iter().flat_map(scripts_in).collect(),
        Node::Map(entries) => entries.values().flat_map(scripts_in).collect(),
        _ => Vec::new(),
    }
}

/// The typed texts, of which the topmost gains whatever is in force that they do not say.
fn texts(
    versions: &[Versions<'_>],
    typed: Difference<'_>,
    in_force: &Node,
) -> Result<BTreeMap<String, String>, Problem> {
    let named = |it: &Document| (it.source.name().to_owned(), it.source.text.clone());
    let mut texts: BTreeMap<_, _> = versions.iter().map(|it| named(&it.typed)).collect();
    let Some((last @ Versions { typed: top, .. }, lower)) = versions.split_last() else {
        return Ok(texts);
    };
    // There is more than one way to say some things, and the typed one must stand.
    let said = merged(typed.base.into_iter().chain(&typed.apply(None)));
    let base = merged(lower.iter().map(Versions::typed_tree));
    let missing = Difference { base: Some(&base), before: Some(&said), after: Some(in_force) };
    let wanted = missing.apply(Some(last.typed_tree()));
    let wanted = wanted.map(|tree| with_item_files(tree, &top.root, in_force));
    if let Some(wanted) = wanted.filter(|wanted| *wanted != top.root) {
        texts.extend([named(&rewritten(top, &wanted).ok_or_else(|| unwritable(top))?)]);
    }
    Ok(texts)
}

fn unwritable(document: &Document) -> Problem {
    Problem::new(format!("cannot make this change in {} as it is written", document.source.name()))
        .with_help("write that file with one key on each line and no `*` or `<<`")
        .at(Place::token(&document.source, 0))
}

/// Changes to values that a ruleset further up sets again.
fn overruled(versions: &[Versions<'_>], above: &[&Layer]) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for (at, Versions { typed, trees: [original, _, typed_tree], .. }) in
        versions.iter().enumerate()
    {
        let edit = Difference::between(original, typed_tree);
        for (path, _) in edit.changes(&KeyPath::default()) {
            let higher = versions[at + 1..].iter().map(|it| &it.typed);
            let mut higher = higher.chain(above.iter().map(|layer| &*layer.document));
            if path.names().first().is_some_and(|key| Section::is_inherited(key))
                && warnings.len() < 10
                && let Some(other) = higher.rfind(|it| it.node(&path).is_some())
            {
                let file = other.source.name();
                let warning =
                    Problem::new(format!("{file} sets `{path:.60}` too, and has its way"));
                warnings.push(warning.with_help("change it there").at(typed.place(&path)));
            }
        }
    }
    warnings
}

/// Hooks run in the order listed, which a house rule cannot change.
fn reordered(versions: &[Versions<'_>], typed: &Node, in_force: &Node) -> Vec<Problem> {
    let (Some(Node::Map(typed)), Some(Node::Map(run))) =
        (typed.get(Section::Hooks.key()), in_force.get(Section::Hooks.key()))
    else {
        return Vec::new();
    };
    let order = run.keys().filter(|name| typed.contains_key(*name));
    let listed = typed.keys().filter(|name| run.contains_key(*name));
    let warning = |(name, first): (&String, &String)| {
        let path = Section::Hooks.entry(name);
        Problem::new(format!("`{name:.60}` runs after `{first:.60}`, although it is listed before"))
            .with_help("a game's hooks keep their order, and a house rule's come after them")
            .at(holder(versions, &path).key_place(&path))
    };
    listed.zip(order).find(|(name, first)| name != first).map(warning).into_iter().collect()
}
