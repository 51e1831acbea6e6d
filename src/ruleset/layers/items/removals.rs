//! A stat that a house rule takes from a kind goes from its items too, as a field does from characters.

use std::collections::HashMap;

use super::{LIST, STATS, entries_of};
use crate::ruleset::{Amendment, Layers, Section};
use crate::spelling::fold;
use crate::yaml::Node;

impl Layers {
    /// A value stays, to be told as a mistake, if whoever gave it knew that the stat had gone.
    pub(in crate::ruleset::layers) fn drop_removed_stats(
        &self,
        merged: &mut Node,
        amendments: &[Amendment],
    ) {
        let mut removers: HashMap<&str, HashMap<String, usize>> = HashMap::new();
        for amendment in amendments {
            let Some((kind, stats)) = amendment.removed_from_kind(STATS) else { continue };
            removers
                .entry(kind)
                .or_default()
                .extend(stats.into_iter().map(|it| (it, amendment.layer)));
        }
        for (kind, mut removers) in removers {
            let path = Section::Items.entry(kind);
            let (list, Some(Node::Map(kind))) = (path.key(LIST), merged.at_mut(&path)) else {
                continue;
            };
            entries_of(kind.get(STATS)).for_each(|(name, _)| _ = removers.remove(&fold(name)));
            let Some(Node::Map(items)) = kind.get_mut(LIST) else { continue };
            for (name, item) in items {
                let Node::Map(values) = item else { continue };
                values.retain(|key, _| {
                    removers.get(&fold(key)).is_none_or(|&remover| {
                        let giver = self.origin(&list.key(name).key(key));
                        giver.position == remover || giver.extends(&self.all[remover])
                    })
                });
            }
        }
    }
}
