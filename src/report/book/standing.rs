//! How the rules differ from the base game, once every layer has had its say.

use indexmap::IndexMap;

use super::changes::noun;
use crate::ruleset::{Amendment, Ruleset};
use crate::yaml::{KeyPath, Node};

/// One for each thing, leaving out whatever a later layer undid, and any part of what is new as a whole.
pub(super) fn standing_amendments(ruleset: &Ruleset) -> Vec<Amendment> {
    let mut all = IndexMap::<KeyPath, Amendment>::new();
    for mut amendment in ruleset.amendments.iter().flat_map(one_by_one) {
        if let Some(earlier) = all.get(&amendment.path) {
            amendment.before.clone_from(&earlier.before);
        }
        all.insert(amendment.path.clone(), amendment);
    }
    let stands = |it: &&Amendment| {
        // Two layers' patches may have the same name, and be different files.
        let differs = it.before != it.after || it.path.last_name() == "patch";
        differs && !it.path.above().any(|outer| all.contains_key(outer))
    };
    all.values().filter(stands).cloned().collect()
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
