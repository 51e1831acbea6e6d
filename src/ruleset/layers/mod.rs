//! `extends`: a ruleset's files, from the base game up, merged into one tree.

mod difference;
mod merge;
mod scripts;

use std::sync::Arc;

pub(crate) use difference::Difference;
pub(crate) use merge::Amendment;

use self::merge::Merger;
use crate::files::{FileSnapshot, PackFile};
use crate::problem::{Place, Problem};
use crate::ruleset::Section;
use crate::ruleset::catalogue::find_base;
use crate::yaml::{Document, Entries, Finding, KeyPath, Node, placed};

const MOST_LAYERS: usize = 16;

#[derive(Debug)]
pub(crate) struct Layer {
    pub file: PackFile,
    pub document: Arc<Document>,
}

impl Layer {
    pub fn name(&self) -> String {
        self.section(Section::Name).as_text().unwrap_or_else(|| self.file.stem())
    }

    /// As this file alone has it.
    pub fn section(&self, section: Section) -> &Node {
        self.document.root.get(section.key()).unwrap_or(&Node::Null)
    }
}

/// The base game first. Never empty.
#[derive(Debug)]
pub(crate) struct Layers(Vec<Layer>);

impl Layers {
    pub fn read(top: &PackFile, snapshot: &mut FileSnapshot) -> Result<Self, Problem> {
        let extends = Section::Extends.path();
        let mut layers = vec![read_layer(top, snapshot)?];
        while let Some(written) = layers[0].document.node(&extends) {
            let base = read_base(&layers, written, snapshot);
            let place = || layers[0].document.place(&extends);
            let base = base.map_err(|problem| problem.or_at(place))?;
            layers.insert(0, base);
        }
        Ok(Self(layers))
    }

    pub fn all(&self) -> &[Layer] {
        &self.0
    }

    /// Whether any key or value is just this word, outside one section.
    pub fn have_word(&self, word: &str, except: Section) -> bool {
        fn has(node: &Node, word: &str, except: Option<&str>) -> bool {
            match node {
                Node::Map(entries) => {
                    (entries.iter().filter(|(key, _)| Some(key.as_str()) != except))
                        .any(|(key, node)| key == word || has(node, word, None))
                }
                Node::List(items) => items.iter().any(|item| has(item, word, None)),
                Node::Text(text) | Node::Bare(text) => text == word,
                Node::Null => false,
            }
        }
        self.0.iter().any(|layer| has(&layer.document.root, word, Some(except.key())))
    }

    pub fn top(&self) -> &Layer {
        &self.0[self.0.len() - 1]
    }

    pub(super) fn merge(&self, findings: &mut Vec<Finding>) -> (Node, Vec<Amendment>) {
        merge_all(self.0.iter().map(|layer| &layer.document.root), findings)
    }

    /// The layer that gave the merged tree its value at `path`, or came nearest to it.
    pub fn origin(&self, path: &KeyPath) -> &Layer {
        let keys = path.keys();
        let reach = |layer: &&Layer| {
            let mut node = &layer.document.root;
            for (depth, key) in keys.iter().enumerate() {
                match node.child(key) {
                    Some(child) => node = child,
                    None if matches!(node, Node::Map(_)) => return depth,
                    None => break,
                }
            }
            keys.len()
        };
        self.0.iter().max_by_key(reach).unwrap_or(self.top())
    }

    pub fn place(&self, path: &KeyPath) -> Place {
        self.origin(path).document.place(path)
    }

    pub fn key_place(&self, path: &KeyPath) -> Place {
        self.origin(path).document.key_place(path)
    }

    pub fn problems(&self, findings: Vec<Finding>) -> Vec<Problem> {
        placed(findings, |path| &self.origin(path).document)
    }
}

/// Lays each tree over those before it.
pub(crate) fn merge_all<'a>(
    roots: impl IntoIterator<Item = &'a Node>,
    findings: &mut Vec<Finding>,
) -> (Node, Vec<Amendment>) {
    let mut merger = Merger { layer: 0, amendments: Vec::new(), findings };
    let mut inherited = roots.into_iter().map(|root| -> Entries<Node> {
        (root.entries().into_iter().flatten())
            .filter(|(key, _)| Section::is_inherited(key))
            .map(|(key, node)| (key.clone(), node.clone()))
            .collect()
    });
    let mut merged = inherited.next().unwrap_or_default();
    for overlay in inherited {
        merger.layer += 1;
        merger.merge(&mut merged, overlay, &KeyPath::default());
    }
    (Node::Map(merged), merger.amendments)
}

fn read_layer(file: &PackFile, snapshot: &mut FileSnapshot) -> Result<Layer, Problem> {
    let document = Document::parse(snapshot.read(file)?)?;
    let message = match document.root {
        Node::Map(_) => return Ok(Layer { file: file.clone(), document: Arc::new(document) }),
        Node::Null => "this ruleset is empty",
        _ => "this file is not a ruleset",
    };
    Err(Problem::new(message)
        .with_help("a ruleset starts with `name: My game`, and has `skills:` or `extends:`")
        .at(Place::token(&document.source, 0)))
}

fn read_base(
    above: &[Layer],
    written: &Node,
    snapshot: &mut FileSnapshot,
) -> Result<Layer, Problem> {
    let name = (written.as_text()).ok_or_else(|| written.mismatch("one ruleset's name or path"))?;
    let file = find_base(&above[0].file, &name)?;
    if let Some(repeated) = above.iter().position(|layer| layer.file == file) {
        let circle = above[..=repeated].iter().rev().map(|layer| &layer.file);
        let names: Vec<String> = circle.chain([&file]).map(PackFile::stem).collect();
        let circle = names.join(" extends ");
        return Err(Problem::new(format!("these rulesets form a cycle: {circle}"))
            .with_help("one of them must be the base game, with no `extends`"));
    }
    if above.len() == MOST_LAYERS {
        return Err(Problem::new("this chain of `extends` is too long")
            .with_help(format!("it may have {MOST_LAYERS} rulesets in it")));
    }
    read_layer(&file, snapshot)
}
