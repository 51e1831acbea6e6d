//! Brings characters into a game, from either kind of file.

use std::collections::{BTreeMap, BTreeSet};

use super::ledger::{Ledger, Origin, UnusedValue, ValueKey};
use super::sheet::SheetPart;
use crate::problem::Problem;
use crate::ruleset::{
    AsValue, Form, Ruleset, Start, Timers, among_characters, implied_maxima, take_held_cards,
};
use crate::world::{FieldId, Kind, Name, Owner, Slot, StoredFields, Value, World};
use crate::yaml::{Entries, Finding, KeyPath, Node};

/// What a file brought into the game.
#[derive(Debug)]
pub(crate) struct Loaded {
    pub names: Vec<Name>,
    /// The columns of a spreadsheet that the rules have no field for.
    pub kept_aside: Vec<String>,
    /// Those who are not in the file, and have lost a card to someone who is.
    pub cards_taken_from: Vec<Name>,
    /// Why a card is held too often, in a file that must open all the same.
    pub doubled: Option<String>,
}

/// A file's values go into `world`, and reach the ledger once all of them have been read.
pub(super) struct Loader<'a> {
    pub ruleset: &'a Ruleset,
    pub world: World,
    /// Whether `save` wrote the file, so that what it leaves out is at its default.
    pub is_saved: bool,
    before: &'a World,
    /// Those whose sheets the file replaces.
    replaced: BTreeSet<Owner>,
    aside: Vec<(Owner, String, ValueKey, Value)>,
    maxima: Vec<(Owner, FieldId, Value)>,
    /// What [`Section::Initial`] and [`Section::Overrides`] say, by label.
    origins: BTreeMap<(Owner, Name), (SheetPart, Node)>,
}

impl<'a> Loader<'a> {
    pub fn new(ruleset: &'a Ruleset, before: &'a World, is_saved: bool) -> Self {
        let (replaced, aside, maxima, origins) = Default::default();
        Self { ruleset, world: before.clone(), is_saved, before, replaced, aside, maxima, origins }
    }

    /// Clears a sheet for the file to fill in. No file has the turn order, so that stays.
    pub fn clear(&mut self, owner: &Owner, keeps_groups: bool) {
        let ruleset = self.ruleset;
        let (owner, kept) = match owner.character().and_then(|it| self.world.find(it.as_str())) {
            Some(name) => {
                let groups = keeps_groups.then(|| ruleset.groups_field());
                (Owner::Character(name.clone()), [Some(ruleset.score_field()), groups])
            }
            None => (Owner::Game, [Some(ruleset.turn_field()), None]),
        };
        let kept = kept.into_iter().flatten();
        let kept = kept.filter_map(|it| Some((it.id, self.world.get(&owner, it.id)?.clone())));
        self.world.replace(&owner, kept.collect());
        self.replaced.insert(owner);
    }

    /// Notes the maxima that a character's values call for, if they were written by hand.
    pub fn imply_maxima(
        &mut self,
        owner: &Owner,
        given: &[(FieldId, Value)],
        template: Option<&StoredFields>,
    ) {
        if *owner != Owner::Game {
            let maxima = implied_maxima(self.ruleset, given, template).into_iter();
            self.maxima.extend(maxima.map(|(id, most)| (owner.clone(), id, most)));
        }
    }

    pub fn keep_aside(&mut self, owner: &Owner, label: &str, value: Value, section: SheetPart) {
        let field = self.ruleset.fields_of(owner).get(UnusedValue::parts(label).0);
        let mut key = UnusedValue::key_for(label, &value, field);
        if section == SheetPart::KeptAsideCharacters && key.kind == Kind::List {
            key.kind = Kind::Characters;
        }
        self.aside.push((owner.clone(), label.to_owned(), key, value));
    }

    pub fn read_section(
        &mut self,
        section: SheetPart,
        (owner, path, written): (&Owner, &KeyPath, &Entries<Node>),
        findings: &mut Vec<Finding>,
    ) {
        if section == SheetPart::RoundsLeft {
            let read = self.read_timers(owner, written);
            return findings.extend(read.err().map(|problem| Finding::key(path.clone(), problem)));
        }
        for (label, node) in written {
            let value = match section {
                SheetPart::Initial | SheetPart::Overrides => {
                    self.origins.insert((owner.clone(), Name::new(label)), (section, node.clone()));
                    continue;
                }
                SheetPart::KeptAsideCharacters => {
                    node.to_kind(Kind::Characters).or(node.to_kind(Kind::Character))
                }
                _ => node.exact(),
            };
            match value.and_then(|value| among_characters(value, &self.world)) {
                Ok(value) => self.keep_aside(owner, label, value, section),
                Err(problem) => findings.push(Finding::value(path.key(label), problem)),
            }
        }
    }

    fn read_timers(&mut self, owner: &Owner, written: &Entries<Node>) -> Result<(), Problem> {
        let timers = Timers::read(&Node::Map(written.clone()).exact()?);
        if *owner == Owner::Game || timers.0.len() != written.len() {
            return Err(Problem::new("expected a character's conditions, each with its rounds"));
        }
        self.world.put(owner, self.ruleset.timers_field().id, Some(timers.value()));
        Ok(())
    }

    /// Where a value came from, if the file says. One that has been edited is no longer what its
    /// formula gave.
    fn origin(&self, owner: &Owner, label: &str, value: &Value) -> Option<Origin> {
        Some(match self.origins.get(&(owner.clone(), Name::new(label)))? {
            (SheetPart::Overrides, _) => Origin::Play,
            (_, given) if given.to_kind(Kind::holding(value)).is_ok_and(|it| it == *value) => {
                Origin::Initial
            }
            _ => Origin::PlayOverInitial,
        })
    }

    pub fn finish(
        mut self,
        ledger: &Ledger,
        names: Vec<Name>,
        kept_aside: Vec<String>,
    ) -> Result<(Ledger, Loaded), Problem> {
        let (ruleset, mut ledger) = (self.ruleset, ledger.clone());
        // One who was added to a saved file has no origins, where the others have.
        let saved: BTreeSet<&Owner> = self.origins.keys().map(|(owner, _)| owner).collect();
        for (owner, id, most) in &self.maxima {
            if !self.is_saved || !saved.is_empty() && !saved.contains(owner) {
                self.world.put(owner, *id, Some(most.clone()));
            }
        }
        let taken = take_held_cards(ruleset, &mut self.world, &self.replaced);
        // A deck may have lost copies since, and what was saved must still open.
        let doubled = match taken {
            Err(problem) if self.is_saved => Some(problem.message),
            taken => taken.map(|()| None)?,
        };
        let mut cards_taken_from = Vec::new();
        for slot in self.world.differing_slots(self.before) {
            if let Slot::Field(owner, id) = &slot
                && !self.replaced.contains(owner)
            {
                let field = &ruleset.fields_of(owner)[*id];
                ledger.write(owner, field, self.world.at(&slot), ruleset);
                cards_taken_from.extend(
                    owner.character().filter(|_| matches!(field.form, Form::Cards(..))).cloned(),
                );
            }
        }
        self.replaced.iter().for_each(|owner| self.enter_sheet(owner, &mut ledger));
        for (owner, label, key, value) in &self.aside {
            let origin = self.origin(owner, label, value).unwrap_or(key.origin);
            ledger.put_beneath(owner, key.with_origin(origin), value.clone());
        }
        cards_taken_from.dedup();
        Ok((ledger, Loaded { names, kept_aside, cards_taken_from, doubled }))
    }

    fn enter_sheet(&self, owner: &Owner, ledger: &mut Ledger) {
        let (ruleset, fields) = (self.ruleset, self.ruleset.fields_of(owner));
        match owner {
            Owner::Character(name) if !ledger.has(name) => ledger.join(name.clone()),
            Owner::Character(_) => {}
            Owner::Game => fields.iter().for_each(|it| ledger.write(owner, it, None, ruleset)),
        }
        let (mut values, mut placed) = (Vec::new(), Vec::new());
        for (id, value) in self.world.stored(owner).into_iter().flat_map(StoredFields::iter) {
            let (field, sample) = (&fields[id], ruleset.samples.get(owner, id));
            let origin = self.origin(owner, &field.name, value);
            // As after a swap, a formula or a sample takes the place of what was `initial`.
            let gives_way = origin.is_some_and(|it| it != Origin::Play)
                && matches!(field.start, Start::Derived(_));
            values.extend(if gives_way { sample } else { Some(value) }.map(|it| (id, it.clone())));
            if let Some(origin) =
                origin.filter(|it| *it != Origin::PlayOverInitial || sample != Some(value))
            {
                placed.push((ValueKey::new(&field.name, field.kind, origin), value, gives_way));
            }
        }
        ledger.replace(owner, &values.into_iter().collect(), ruleset);
        for (key, value, gives_way) in placed {
            ledger.clear(owner, &key, |_| !gives_way);
            ledger.put(owner, key, Some(value.clone()));
        }
    }
}
