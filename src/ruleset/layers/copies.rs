//! Plays a house rule from another place, as when its zip has been unpacked to be edited.

use super::Layers;
use super::naming::own_name;
use super::reading::{is_copy, read, read_alone};
use crate::files::{FileSnapshot, Member, PackFile, Stack};
use crate::spelling::fold;

/// A ruleset of the stack, and the copy that takes its place.
#[derive(Debug)]
pub(crate) struct Replacement {
    pub old: PackFile,
    pub new: PackFile,
}

/// Whether two files are one ruleset, though either may have been edited since it was copied.
fn is_version(one: &PackFile, other: &PackFile) -> bool {
    let has_same_name = || own_name(one).is_some_and(|own| Some(own) == own_name(other));
    fold(&one.stem()) == fold(&other.stem()) && (is_copy(one, other) || has_same_name())
}

/// Exact copies are read as one layer. Where several are named, this keeps the last, as a switch would.
pub(crate) fn with_last_copies(stack: Stack) -> Stack {
    let Ok(layers) = read(&stack, &mut FileSnapshot::default()) else { return stack };
    let unread =
        stack.members().iter().filter(|it| it.is_on && layers.layer_of(&it.file).is_none());
    let Some(unread) = Stack::of(unread.rev().cloned()) else { return stack };
    let all = layers.replacements(&unread);
    if all.is_empty() || all.iter().any(|it| layers.is_held(&it.old, &all)) {
        return stack;
    }
    let mut members = layers.order.clone();
    layers.replace(&mut members, &all);
    Stack::of(members).unwrap_or(stack)
}

impl Layers {
    /// The ruleset of the stack, on or off, that is this file or else another version of it.
    pub(super) fn version_of(&self, file: &PackFile) -> Option<&PackFile> {
        let known = || self.order.iter().map(|it| &it.file);
        known().find(|it| it.is_same_file(file)).or_else(|| known().find(|it| is_version(it, file)))
    }

    /// The house rules that `named` has other versions of, with what they extend in their own packs.
    pub(super) fn replacements(&self, named: &Stack) -> Vec<Replacement> {
        let replacing = |new: &PackFile| {
            let old = self.version_of(new).filter(|old| !old.is_same_file(new))?;
            Some(Replacement { old: old.clone(), new: new.clone() })
        };
        let mut all = Vec::from_iter(named.members().iter().filter_map(|it| replacing(&it.file)));
        all.retain(|it| it.old != self.base().file);
        for index in 0..all.len() {
            for under in read_alone(&all[index].new).iter().rev() {
                let along = replacing(&under.file).filter(|Replacement { old, .. }| {
                    old.root() == all[index].old.root()
                        && !all.iter().any(|it| it.old == *old)
                        && !self.is_held(old, &all)
                });
                all.extend(along);
            }
        }
        all
    }

    /// Whether the `extends` of a layer that stays would bring this very file back.
    fn is_held(&self, file: &PackFile, going: &[Replacement]) -> bool {
        let staying = self.all.iter().filter(|layer| !going.iter().any(|it| it.old == layer.file));
        staying.flat_map(|layer| &layer.parents).any(|it| !it.is_borrowed && it.file == *file)
    }

    /// Gives each copy its original's place and state. An original that is held stays, switched off.
    pub(super) fn replace(&self, members: &mut Vec<Member>, replacements: &[Replacement]) {
        for Replacement { old, new } in replacements {
            let Some(place) = members.iter().position(|it| it.file == *old) else { continue };
            members[place].file = new.clone();
            if self.is_held(old, replacements) {
                members.insert(place + 1, Member { file: old.clone(), is_on: false });
            }
        }
    }

    /// Those that were on in `earlier`, and now come from somewhere else.
    pub fn replaced_since(&self, earlier: &Self) -> Vec<Replacement> {
        let news = self.all.iter().filter(|it| earlier.layer_of(&it.file).is_none());
        let gone = || earlier.all.iter().filter(|it| self.layer_of(&it.file).is_none());
        news.filter_map(|new| {
            let old = gone().find(|old| is_version(&old.file, &new.file))?;
            Some(Replacement { old: old.file.clone(), new: new.file.clone() })
        })
        .collect()
    }
}
