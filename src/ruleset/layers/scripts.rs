//! How layers share the script of a skill, an action, a hook or a module.

use super::{Layer, Layers};
use crate::ruleset::{Merge, Section};
use crate::yaml::{Entries, KeyPath, Node};

pub(super) const SCRIPT: &str = "script";
pub(super) const INLINE: &str = "do";
pub(super) const PATCH: &str = "patch";
const FUNCTION: &str = "function";

/// A patch, as a layer names it.
pub(crate) struct WrittenPatch<'a> {
    pub layer: &'a Layer,
    pub path: KeyPath,
    pub written: String,
}

impl Layers {
    /// Patches pile up from layer to layer, until one gives a new script or takes them away.
    pub fn patches(&self, owner: &KeyPath) -> Vec<WrittenPatch<'_>> {
        let (mut patches, path) = (Vec::new(), owner.key(PATCH));
        for layer in self.all() {
            let Some(node) = layer.document.node(owner) else { continue };
            if drops_patches(node) {
                patches.clear();
            }
            let written: Vec<(KeyPath, &Node)> = match node.get(PATCH) {
                Some(Node::List(all)) => (0..).map(|index| path.index(index)).zip(all).collect(),
                one => one.map(|node| (path.clone(), node)).into_iter().collect(),
            };
            let patch = |(path, node): (_, &Node)| {
                Some(WrittenPatch { layer, path, written: node.as_text()? })
            };
            patches.extend(written.into_iter().filter_map(patch));
        }
        patches
    }
}

fn drops_patches(entry: &Node) -> bool {
    entry.entries().is_none_or(|keys| {
        keys.contains_key(SCRIPT)
            || keys.contains_key(INLINE)
            || keys.get(PATCH) == Some(&Node::Null)
    })
}

/// The keys of the entry at `owner` that make way when a later layer gives `key` a value.
pub(super) fn displaced_by(owner: &KeyPath, key: &str) -> &'static [&'static str] {
    if ![SCRIPT, INLINE, FUNCTION].contains(&key) {
        return &[];
    }
    let is_action = match Section::split(&owner.names()) {
        Some((Section::Skills, [_, "actions", _])) => true,
        Some((section, [_])) if section.info().merge == Merge::Scripts => false,
        _ => return &[],
    };
    match key {
        INLINE => &[SCRIPT, FUNCTION, PATCH],
        FUNCTION if !is_action => &[],
        _ => &[INLINE],
    }
}

/// Takes out of `base` what the keys of `overlay` displace, unless `overlay` has its own say on it.
pub(super) fn make_way(base: &mut Entries<Node>, overlay: &Entries<Node>, owner: &KeyPath) {
    let given = overlay.iter().filter(|(_, node)| **node != Node::Null);
    for rival in given.flat_map(|(key, _)| displaced_by(owner, key)) {
        if !overlay.contains_key(*rival) {
            base.shift_remove(*rival);
        }
    }
}
