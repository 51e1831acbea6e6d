//! Decides which of two strangers gives way. Where nothing says, that is a clash.

use super::conflicts::{Claim, Conflict, ConflictKind, MOST_CONFLICTS};
use super::describing::has_no_rule;
use super::naming::{ambiguous, called, distinct_name};
use super::reading::names_under;
use super::scripts::{PATCH, SCRIPT_KEYS, gives_script};
use super::{Layer, LayerSet, Layers};
use crate::files::FileSnapshot;
use crate::problem::{Place, Problem, unknown};
use crate::ruleset::Section;
use crate::yaml::{KeyPath, Node, yaml_text};

const MOST_CLASHES: usize = 20;

/// One name after `prefer`.
#[derive(Debug)]
pub(super) struct Preference {
    /// That house rule, with all that it extends.
    winners: LayerSet,
    losers: LayerSet,
}

impl Layers {
    /// Takes out of each layer whatever gives way, so that the merge can make no hybrid.
    pub(super) fn settle(&mut self, snapshot: &mut FileSnapshot) -> Result<(), Problem> {
        for layer in self.all.iter().rev() {
            let own = self.preferences_of(layer)?;
            self.preferences.extend(own);
        }
        let found = self.disagreements(snapshot);
        if found.conflicts.len() >= MOST_CONFLICTS {
            return Err(Problem::new(
                "these house rules disagree in too many places to be stacked",
            ));
        }
        let (mut dropped, mut told) = (found.idle, Vec::new());
        for conflict in &found.conflicts {
            dropped.extend(self.giving_way(conflict).unwrap_or_else(|| {
                if told.len() < MOST_CLASHES
                    && !told.iter().any(|(path, _)| *path == conflict.claims[0].path)
                {
                    told.push((conflict.claims[0].path.clone(), self.clash_in_yaml(conflict)));
                }
                conflict.keys_of(1)
            }));
        }
        self.clashes = told.into_iter().map(|(_, clash)| clash).collect();
        self.described = found.described.into_iter().collect();
        for Claim { layer, path } in dropped {
            let Layer { trimmed, document, .. } = &mut self.all[layer];
            remove(trimmed.get_or_insert_with(|| document.root.clone()), &path.names());
        }
        Ok(())
    }

    fn preferences_of(&self, layer: &Layer) -> Result<Vec<Preference>, Problem> {
        let (mut losers, mut all) = (layer.below, Vec::new());
        for (path, name) in names_under(&layer.document, Section::Prefer)? {
            let below = || self.house_rules().iter().filter(|it| layer.extends(it));
            let mut files = Vec::from_iter(below().map(|it| it.file.clone()));
            files.extend(self.stack.off().cloned());
            let named = match &called(&name, &files)[..] {
                [only] => Ok(*only),
                [] => {
                    let message = format!("this extends no house rule `{name:.60}` to prefer");
                    let names = files.iter().map(|it| distinct_name(it, &files, None));
                    Err(unknown(message, &name, names).or_help("list two or more after `extends`"))
                }
                several => Err(ambiguous(&name, several)),
            };
            let named = named.map_err(|problem| problem.at(layer.document.place(&path)))?;
            if let Some(winner) = below().find(|it| it.file == *named) {
                let winners = winner.below | winner.bit();
                losers &= !winners;
                all.push(Preference { winners, losers });
            }
        }
        Ok(all)
    }

    /// Whether some `prefer` gives the one its way over the other. The latest layer's counts first.
    pub fn prefers(&self, one: &Layer, other: &Layer) -> bool {
        let is_for = |it: &Preference, one: &Layer, other: &Layer| {
            it.winners & one.bit() != 0 && it.losers & other.bit() != 0
        };
        let first =
            self.preferences.iter().find(|it| is_for(it, one, other) || is_for(it, other, one));
        one.is_stranger_to(other) && first.is_some_and(|it| is_for(it, one, other))
    }

    /// `None` if nothing settles it.
    fn giving_way(&self, conflict: &Conflict) -> Option<Vec<Claim>> {
        let [one, other] = conflict.claims.each_ref().map(|claim| &self.all[claim.layer]);
        if self.prefers(one, other) || self.prefers(other, one) {
            return Some(conflict.keys_of(usize::from(self.prefers(one, other))));
        }
        self.all.iter().rev().find_map(|judge| {
            let sides = Vec::from_iter((0..2).filter(|side| judge.extends([one, other][*side])));
            let said = sides.iter().find_map(|side| say_on(judge, &conflict.claims[*side].path))?;
            let own = |side: usize| [one, other][side].says(&conflict.claims[side].path);
            let is_script = conflict.kind == ConflictKind::Script;
            let is_just_words = said.entries().is_some_and(|it| !it.is_empty())
                && has_no_rule(&conflict.claims[0].path, said);
            let losing = match said {
                // A layer that replaces what its own parent said is compared in that parent's place.
                _ if said.entries().is_none() || is_script && gives_script(said) => sides,
                _ if sides.len() < 2 || is_just_words => return None,
                _ if is_script => {
                    // It has chosen the patches, which is enough unless there are two scripts.
                    said.get(PATCH)?;
                    let patching = (0..2).filter(|side| !own(*side).is_some_and(gives_script));
                    Some(Vec::from_iter(patching)).filter(|it| !it.is_empty())?
                }
                _ if conflict.kind == ConflictKind::Addition => sides,
                // It edits the entry, and so wants it kept.
                _ => (0..2).filter(|side| own(*side).and_then(Node::entries).is_none()).collect(),
            };
            Some(losing.into_iter().flat_map(|side| conflict.keys_of(side)).collect())
        })
    }

    fn clash_in_yaml(&self, Conflict { kind, claims }: &Conflict) -> Problem {
        let pair = claims.each_ref().map(|claim| &self.all[claim.layer]);
        let nodes = [0, 1].map(|side| pair[side].says(&claims[side].path).unwrap_or(&Node::Null));
        let (path, names) = (&claims[0].path, pair.map(|layer| self.short_name(layer)));
        let mut places = [0, 1].map(|side| pair[side].document.key_place(&claims[side].path));
        let one_and_other = |first: usize, does: &str, other_does: &str| {
            format!(
                "`{}` {does} `{path:.80}`, which `{}` {other_does}",
                names[first],
                names[1 - first]
            )
        };
        let whole = nodes.iter().position(|node| node.entries().is_none());
        let (what, own_way) = match (kind, nodes.iter().position(|node| **node == Node::Null)) {
            (ConflictKind::Script, _) => {
                places = [0, 1].map(|side| {
                    let key = SCRIPT_KEYS.iter().find(|key| nodes[side].get(key).is_some());
                    pair[side].document.key_place(&path.key(key.unwrap_or(&PATCH)))
                });
                let what = match nodes.map(gives_script) {
                    [true, true] => format!("each gives `{path:.80}` a different script"),
                    [false, false] => {
                        format!("one drops the patches of `{path:.80}`, and the other adds one")
                    }
                    [first, _] => {
                        one_and_other(usize::from(!first), "replaces the script of", "changes")
                    }
                };
                (what, format!("give `{path:.80}` a script of its own"))
            }
            (ConflictKind::Addition, _) => {
                let what = format!("each adds a different `{:.60}`", path.last_name());
                return self.clash(pair, &what, places).with_help(format!(
                    "to keep both, rename one; {}",
                    self.how_to_settle(pair, 1, &format!("write the whole of `{path:.80}`"))
                ));
            }
            (_, Some(remover)) => (
                one_and_other(remover, "removes", "changes"),
                format!("say what `{path:.80}` is to be"),
            ),
            _ if let Some(side) =
                whole.filter(|_| nodes.iter().any(|it| it.entries().is_some())) =>
            {
                (
                    one_and_other(side, "replaces", "changes"),
                    format!("say what `{path:.80}` is to be"),
                )
            }
            _ => (
                format!(
                    "one has `{path:.80}` as `{:.40}`, and the other as `{:.40}`",
                    nodes[0], nodes[1]
                ),
                format!("give `{path:.80}` a value"),
            ),
        };
        self.clash(pair, &what, places).with_help(self.how_to_settle(pair, 1, &own_way))
    }

    pub fn clash(&self, pair: [&Layer; 2], what: &str, places: [Place; 2]) -> Problem {
        let [one, other] = pair.map(|layer| self.short_name(layer));
        Problem::clash(format!("`{one}` and `{other}` clash: {what}"), places)
    }

    /// Advice that lets one of the pair win. A file that extends both could do `own_way` instead.
    pub fn how_to_settle(&self, pair: [&Layer; 2], winner: usize, own_way: &str) -> String {
        let known = self.known();
        let names = pair.map(|layer| yaml_text(&distinct_name(&layer.file, &known, None)));
        let prefer = format!("`prefer: {}`", names[winner]);
        let mut judges = self.all.iter().filter(|it| pair.iter().all(|own| it.extends(own)));
        match judges.rfind(|it| it.file.is_editable()) {
            Some(judge) if judge.section(Section::Prefer) != &Node::Null => {
                let file = judge.file.shown();
                format!(
                    "to settle it, add `{}` to the list after `prefer` in {file}, or {own_way} there",
                    names[winner]
                )
            }
            Some(judge) => {
                format!(
                    "to settle it, add the line {prefer} to {}, or {own_way} there",
                    judge.file.shown()
                )
            }
            None => format!(
                "to settle it, write a file with the two lines `extends: [{}]` and {prefer}, and stack it with them. \
                 In place of `prefer`, it can {own_way}",
                names.join(", ")
            ),
        }
    }
}

impl Conflict {
    /// What one side loses if it gives way.
    fn keys_of(&self, side: usize) -> Vec<Claim> {
        let claim @ Claim { layer, path } = &self.claims[side];
        match self.kind {
            ConflictKind::Script => {
                SCRIPT_KEYS.iter().map(|key| Claim { layer: *layer, path: path.key(key) }).collect()
            }
            _ => vec![claim.clone()],
        }
    }
}

/// What a layer has at a path, or the value with which it replaces something that holds that path.
fn say_on<'a>(layer: &'a Layer, path: &KeyPath) -> Option<&'a Node> {
    let inner = |node: &'a Node, key: &&str| node.entries().map_or(Some(node), |all| all.get(*key));
    path.names().iter().try_fold(layer.tree(), inner)
}

fn remove(node: &mut Node, keys: &[&str]) {
    match (node, keys) {
        (Node::Map(entries), [last]) => drop(entries.shift_remove(*last)),
        (Node::Map(entries), [key, rest @ ..]) => {
            let Some(inner) = entries.get_mut(*key) else { return };
            let was_filled = inner.entries().is_some_and(|it| !it.is_empty());
            remove(inner, rest);
            // An empty map would bring back an entry that another layer has removed.
            if was_filled && inner.entries().is_some_and(|it| it.is_empty()) {
                entries.shift_remove(*key);
            }
        }
        _ => {}
    }
}
