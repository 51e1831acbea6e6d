//! Picks up saved files, and keeps the characters.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::Game;
use super::rules::{load, settled};
use crate::problem::{Problem, Problems};
use crate::ruleset::{Ruleset, Snapshot};
use crate::sandbox::with_stack;
use crate::world::{Owner, World};

/// Something that the user should hear about, and that no line asked for.
#[derive(Debug)]
pub struct Notice(pub(crate) News);

#[derive(Debug)]
pub(crate) enum News {
    /// The files that changed, and any lines in them that will fail if reached.
    Reloaded(Vec<String>, Vec<Problem>),
    /// The last good rules are still in force.
    Broken(Vec<String>, Problems),
    Doubts(Vec<Problem>),
    /// A saved game whose last record was cut short, and has been dropped.
    Recovered(PathBuf),
    Resumed {
        file: PathBuf,
        commands: usize,
    },
}

impl Notice {
    /// Whether this tells of a save that could not be loaded.
    pub fn is_broken_save(&self) -> bool {
        matches!(self.0, News::Broken(..))
    }

    /// Whether this only says which saved game was opened.
    pub fn is_routine(&self) -> bool {
        matches!(self.0, News::Resumed { .. })
    }
}

impl Game {
    /// Loads the rules again if any of their files has changed. Call it before each line for hot
    /// reloading. After a broken save the last good rules stay in force.
    pub fn reload(&mut self) -> Option<Notice> {
        let changed = self.rules.snapshot.changed().into_iter();
        let names =
            changed.filter_map(|file| Some(file.within_pack().file_name()?.display().to_string()));
        let names: Vec<String> = names.collect();
        if names.is_empty() {
            return None;
        }
        Some(Notice(match with_stack(|| self.load_again()) {
            Ok(()) => News::Reloaded(names, self.rules.sandbox.doubts()),
            Err(problems) => News::Broken(names, problems),
        }))
    }

    fn load_again(&mut self) -> Result<(), Problems> {
        let (old, interrupt) = (Arc::clone(self.ruleset()), self.rules.sandbox.interrupt().clone());
        interrupt.clear();
        self.rules.snapshot = Snapshot::default();
        let sandbox = load(old.file(), &interrupt, &mut self.rules.snapshot)?;
        let world = settled(&sandbox, &with_edited_samples(&self.world, &old, sandbox.ruleset()))?;
        self.adjust(world)?;
        self.rules.sandbox = sandbox;
        self.previous = Some(old);
        Ok(())
    }
}

/// Brings edits to the sample characters into play, except where play has changed the same field.
fn with_edited_samples(world: &World, old: &Ruleset, new: &Ruleset) -> World {
    let mut merged = world.clone();
    for name in new.samples.names().filter(|name| !old.samples.has(name) && !world.has(name)) {
        merged.join(name.clone(), Default::default());
    }
    for name in new.samples.names().filter(|name| old.samples.has(name) || !world.has(name)) {
        let owner = Owner::Character(name.clone());
        let written = [&old.samples, &new.samples].map(|samples| samples.values(&owner));
        let fields: BTreeSet<_> =
            written.into_iter().flatten().flat_map(|values| values.keys()).collect();
        // The value of a field that is gone stays, kept aside.
        for field in fields.into_iter().filter(|field| new.fields.get(field).is_some()) {
            let after = new.samples.get(&owner, field);
            let dangles =
                after.is_some_and(|value| !value.characters().all(|name| merged.has(name)));
            if merged.get(&owner, field) == old.samples.get(&owner, field) && !dangles {
                merged.put(&owner, field, after.cloned());
            }
        }
    }
    merged
}
