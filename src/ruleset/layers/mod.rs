//! A stack's files, from the base game up, merged into one tree.
//!
//! `reading` follows `extends` and puts each file in its place, with the `items` that it lists in other
//! files. Two layers of which neither extends the other are *strangers*: `conflicts` finds where their
//! YAML disagrees, and `settling` decides what gives way, or else reports a clash. `merge` then lays
//! each over those before it.

mod conflicts;
mod copies;
mod describing;
mod difference;
mod items;
mod merge;
mod naming;
mod reading;
mod sameness;
mod scripts;
mod settling;
mod switching;

use std::sync::Arc;

pub(crate) use copies::{Replacement, with_last_copies};
pub(crate) use difference::Difference;
pub(crate) use items::{LIST, STATS, with_item_files, without_item_files};
pub(crate) use merge::{Amendment, merge_all};
pub(crate) use naming::{called, distinct_name, titled};
pub(crate) use switching::{FoundSwitch, Switch, in_whole_packs, simplified};

use self::items::ItemFiles;
use self::settling::Preference;
use crate::files::{FileSnapshot, Member, PackFile, Stack};
use crate::problem::{Place, Problem, Source};
use crate::ruleset::Section;
use crate::yaml::{Document, Finding, KeyPath, Node, placed};

/// Some layers, as a bit for each position.
type LayerSet = u64;

const MOST_LAYERS: usize = LayerSet::BITS as usize;
/// How the name of a house rule that `edit` makes begins.
pub(crate) const OWN_PREFIX: &str = "my-";

#[derive(Debug)]
pub(crate) struct Layer {
    pub file: PackFile,
    /// With the items that it lists in other files.
    pub document: Arc<Document>,
    item_files: ItemFiles,
    pub position: usize,
    /// What its `extends` names.
    parents: Vec<ParentLayer>,
    /// All that it extends, however far down.
    below: LayerSet,
    /// What it would extend too, were that not switched off.
    absent: Vec<Arc<Document>>,
    /// Its tree, where some of that has had to give way to a stranger's.
    trimmed: Option<Node>,
}

#[derive(Debug)]
struct ParentLayer {
    file: PackFile,
    /// Whether it is outside the pack, and was found only because it is in the stack.
    is_borrowed: bool,
}

impl Layer {
    pub fn name(&self) -> String {
        self.section(Section::Name).as_text().unwrap_or_else(|| self.file.stem())
    }

    /// As this file alone has it.
    pub fn section(&self, section: Section) -> &Node {
        self.document.root.get(section.key()).unwrap_or(&Node::Null)
    }

    /// The other files that it has items from.
    pub fn item_files(&self) -> impl Iterator<Item = (&PackFile, &Arc<Source>)> {
        self.item_files.all()
    }

    /// The file that has the value at `path`, and that any path in that value starts from.
    pub fn file_at(&self, path: &KeyPath) -> &PackFile {
        self.item_files.file_of(&self.document.place(path).source).unwrap_or(&self.file)
    }

    /// Its own file alone, for a tool that rewrites it.
    pub fn as_written(&self) -> Result<Document, Problem> {
        Document::parse(Arc::clone(&self.document.source))
    }

    pub fn extends(&self, other: &Self) -> bool {
        self.below & other.bit() != 0
    }

    pub fn is_stranger_to(&self, other: &Self) -> bool {
        self.position != other.position && !self.extends(other) && !other.extends(self)
    }

    /// Whether it cannot do without another. Those in a list of `extends` can be switched off.
    fn needs(&self, other: &Self) -> bool {
        !matches!(self.section(Section::Extends), Node::List(_))
            && self.parents.iter().any(|parent| parent.file == other.file)
    }

    /// What it brings to the merge.
    fn tree(&self) -> &Node {
        self.trimmed.as_ref().unwrap_or(&self.document.root)
    }

    pub fn says(&self, path: &KeyPath) -> Option<&Node> {
        path.keys().into_iter().try_fold(self.tree(), Node::child)
    }

    fn bit(&self) -> LayerSet {
        1 << self.position
    }
}

#[derive(Debug)]
pub(crate) struct Layers {
    /// The base game first. Never empty.
    all: Vec<Layer>,
    /// What they were read from.
    stack: Stack,
    /// The same layers, with each that is switched off in its place among them.
    order: Vec<Member>,
    preferences: Vec<Preference>,
    /// Where strangers each have words that only describe.
    described: Vec<KeyPath>,
    /// The clashes in their YAML, each of which the earlier layer has won for now.
    pub clashes: Vec<Problem>,
}

impl Layers {
    pub fn read(stack: &Stack, snapshot: &mut FileSnapshot) -> Result<Self, Problem> {
        let mut layers = reading::read(stack, snapshot)?;
        layers.settle(snapshot)?;
        Ok(layers)
    }

    pub fn all(&self) -> &[Layer] {
        &self.all
    }

    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    pub fn base(&self) -> &Layer {
        &self.all[0]
    }

    pub fn house_rules(&self) -> &[Layer] {
        &self.all[1..]
    }

    pub fn top(&self) -> &Layer {
        &self.all[self.all.len() - 1]
    }

    /// Those that no other extends.
    pub fn tips(&self) -> impl DoubleEndedIterator<Item = &Layer> {
        self.all.iter().filter(|layer| !self.all.iter().any(|other| other.extends(layer)))
    }

    /// Whether each extends the one before it.
    pub fn is_chain(&self) -> bool {
        self.all.windows(2).all(|pair| pair[1].extends(&pair[0]))
    }

    /// Those that were chosen for their own sake: the house rules that no other needs, or else the game.
    pub fn is_chosen(&self, layer: &Layer) -> bool {
        self.all.len() == 1 || layer.position > 0 && self.needing(layer).is_none()
    }

    pub fn needing(&self, layer: &Layer) -> Option<&Layer> {
        self.all.iter().rfind(|other| other.needs(layer))
    }

    /// The house rule that takes in what is copied from built-in rules. Among several people's,
    /// only one that `edit` has made will do.
    pub fn own_layer(&self) -> Option<&Layer> {
        let editable = Vec::from_iter(self.tips().filter(|it| it.file.is_editable()));
        match editable[..] {
            [only] => Some(only),
            _ => editable.into_iter().rfind(|it| it.file.stem().starts_with(OWN_PREFIX)),
        }
    }

    /// That one and all that it extends, the lowest first. If there is none, what is built in.
    pub fn own_chain(&self) -> Vec<&Layer> {
        let own = self.own_layer();
        let is_part = |it: &&Layer| {
            own.map_or(it.file.is_built_in(), |own| own.position == it.position || own.extends(it))
        };
        self.all.iter().filter(is_part).collect()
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
        self.all.iter().any(|layer| has(layer.tree(), word, Some(except.key())))
    }

    /// The layer that gave the merged tree its value at `path`, or came nearest to it.
    pub fn origin(&self, path: &KeyPath) -> &Layer {
        let keys = path.keys();
        let reach = |layer: &&Layer| {
            let mut node = layer.tree();
            for (depth, key) in keys.iter().enumerate() {
                match node.child(key) {
                    Some(child) => node = child,
                    None if matches!(node, Node::Map(_)) => return depth,
                    None => break,
                }
            }
            keys.len()
        };
        self.all.iter().max_by_key(reach).unwrap_or(self.top())
    }

    pub fn place(&self, path: &KeyPath) -> Place {
        self.origin(path).document.place(path)
    }

    pub fn key_place(&self, path: &KeyPath) -> Place {
        self.origin(path).document.key_place(path)
    }

    pub fn problems(&self, mut findings: Vec<Finding>) -> Vec<Problem> {
        self.name_cells(&mut findings);
        placed(findings, |path| &self.origin(path).document)
    }
}
