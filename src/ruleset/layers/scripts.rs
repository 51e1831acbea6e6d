//! How layers share the script of a skill, an item, an action, a hook or a module.

use super::items::{HOOKS, LIST, entries_of, items_in};
use super::{Layer, Layers};
use crate::ruleset::{Merge, Section};
use crate::yaml::{Entries, KeyPath, Node};

pub(super) const SCRIPT: &str = "script";
pub(super) const INLINE: &str = "do";
pub(super) const PATCH: &str = "patch";
const FUNCTION: &str = "function";
/// The keys that together say what an entry runs.
pub(super) const SCRIPT_KEYS: [&str; 4] = [SCRIPT, INLINE, PATCH, FUNCTION];

/// From one layer, which is more than a script may have.
const MOST_READ: usize = 32;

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
            let Some(node) = layer.says(owner) else { continue };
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
            for patch in written.into_iter().filter_map(patch).take(MOST_READ) {
                self.pile(&mut patches, patch);
            }
        }
        patches
    }

    /// Whether a script has a patch from one layer, and a stranger has a say in that entry too.
    pub fn may_clash_in_scripts(&self) -> bool {
        let mut owners = self.house_rules().iter().flat_map(|layer| {
            let sections = Section::ALL.iter().filter(|it| it.info().merge == Merge::Scripts);
            let entries = sections.flat_map(|section| {
                entries_of(layer.says(&section.path())).map(|(name, it)| (section.entry(name), it))
            });
            let all = entries.chain(items_in(layer.tree()));
            all.filter(|(_, entry)| entry.get(PATCH).is_some()).map(move |(it, _)| (layer, it))
        });
        owners.any(|(layer, owner)| {
            self.all.iter().any(|it| it.is_stranger_to(layer) && it.says(&owner).is_some())
        })
    }

    /// A patch goes on top, but under that of any stranger who is preferred to its layer.
    fn pile<'a>(&self, patches: &mut Vec<WrittenPatch<'a>>, patch: WrittenPatch<'a>) {
        let file = |it: &WrittenPatch<'_>| it.layer.file_at(&it.path).join(&it.written).ok();
        let mut strangers = patches.iter().filter(|it| it.layer.is_stranger_to(patch.layer));
        if strangers.any(|it| file(it) == file(&patch)) {
            return;
        }
        let own = patches.iter().rposition(|it| !it.layer.is_stranger_to(patch.layer));
        let mut places = own.map_or(0, |it| it + 1)..patches.len();
        let place = places.find(|at| self.prefers(patches[*at].layer, patch.layer));
        patches.insert(place.unwrap_or(patches.len()), patch);
    }
}

pub(super) fn gives_script(entry: &Node) -> bool {
    entry.entries().is_none_or(|keys| keys.contains_key(SCRIPT) || keys.contains_key(INLINE))
}

pub(super) fn drops_patches(entry: &Node) -> bool {
    gives_script(entry) || entry.get(PATCH) == Some(&Node::Null)
}

/// Whether a path is that of a skill, an item, an action, a hook or a module.
pub(super) fn has_script(owner: &KeyPath) -> bool {
    use Section::{Conditions, Items};
    match Section::split(&owner.names()) {
        Some((section, [_])) => section.info().merge == Merge::Scripts,
        Some((Items, [_, LIST, _] | [_, LIST, _, HOOKS]) | (Items | Conditions, [_, HOOKS])) => {
            true
        }
        _ => is_action(owner),
    }
}

fn is_action(path: &KeyPath) -> bool {
    matches!(
        Section::split(&path.names()),
        Some((Section::Skills, [_, "actions", _]) | (Section::Items, [_, LIST, _, "actions", _]))
    )
}

/// The keys of the entry at `owner` that make way when a later layer gives `key` a value.
fn displaced_by(owner: &KeyPath, key: &str) -> &'static [&'static str] {
    match key {
        INLINE if has_script(owner) => &[SCRIPT, FUNCTION, PATCH],
        SCRIPT if has_script(owner) => &[INLINE],
        // Only an action's `function` stands in for its script.
        FUNCTION if is_action(owner) => &[INLINE],
        _ => &[],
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
