//! Fits a game to other rules, or to the same ones edited. Starting, reloading, swapping, resuming,
//! `undo` and `compare` all come through here.

use std::collections::BTreeSet;

use crate::command::Word;
use crate::game::rules::new_warnings;
use crate::game::{Conversation, Played, Respondent, play};
use crate::problem::Problem;
use crate::ruleset::{Field, Replacement, Ruleset};
use crate::sandbox::Sandbox;
use crate::save::{Delta, Ledger, Mutation, Origin, ValueKey};
use crate::step::initial_values;
use crate::world::{Kind, Owner, Value, Values, World};

/// Why the rules are not those that a ledger was last fitted to.
#[derive(Clone, Copy)]
pub(crate) enum Occasion<'a> {
    Start,
    /// They are the game's own, and may have been edited or moved.
    Edit,
    /// They take the place of these, if those can still be read.
    Swap(Option<&'a Ruleset>),
    /// The characters should be as if made under them, and not under these. Play's values stay.
    Comparison(&'a Sandbox),
}

/// A ledger, and how it looks under the rules that it was fitted to.
#[derive(Clone, Default)]
pub(crate) struct Fitted {
    pub ledger: Ledger,
    pub world: World,
}

impl Fitted {
    /// The sample characters, as a game begins.
    pub fn start(sandbox: &Sandbox) -> Result<Self, Problem> {
        fit(&Ledger::default(), sandbox, Occasion::Start)
    }

    /// A game whose characters were made with these values.
    pub fn of(world: &World, sandbox: &Sandbox) -> Result<Self, Problem> {
        let mut ledger = Ledger::default();
        world.names().for_each(|name| ledger.join(name.clone()));
        for (owner, values) in
            world.owners().filter_map(|it| Some((it.clone(), world.stored(&it)?)))
        {
            ledger.replace(&owner, values, sandbox.ruleset());
        }
        Self::complete(ledger, sandbox)
    }

    /// The state once a line has been played, just as a restart would find it.
    pub fn after(&self, mutations: Vec<Mutation>, round: Option<u32>, ruleset: &Ruleset) -> Self {
        let mut ledger = self.ledger.clone();
        ledger.enter(mutations, ruleset);
        ledger.round = round;
        Self { world: ledger.world_from(&self.ledger, &self.world, ruleset), ledger }
    }

    /// Plays a line in which nobody is asked anything, and nothing is left to chance.
    pub fn play(&mut self, words: &[Word], sandbox: &Sandbox) -> Result<Played, Problem> {
        let nobody = Conversation::with(Respondent::Nobody);
        let done = play(words, sandbox, &self.world, None, &nobody)?;
        self.ledger.enter(done.mutations, sandbox.ruleset());
        self.world = done.world;
        Ok(done.played)
    }

    /// With no changes to the samples, and initial values for those who lack them.
    pub fn complete(mut ledger: Ledger, sandbox: &Sandbox) -> Result<Self, Problem> {
        let world = ledger.world(sandbox.ruleset());
        let (world, values) = initial_values(sandbox, &world, world.owners())?;
        ledger.enter(values.into_iter().map(Mutation::Begin), sandbox.ruleset());
        Ok(Self { ledger, world })
    }
}

#[derive(Debug)]
pub(crate) struct Swapped {
    pub name: String,
    /// The short names of the house rules that are on.
    pub house_rules: Vec<String>,
    pub replaced: Vec<Replacement>,
    /// Fields with values that the new rules do not use.
    pub unused: BTreeSet<String>,
    pub warnings: Vec<Problem>,
}

impl Swapped {
    pub fn between(old: &Sandbox, rules: &Sandbox, Fitted { ledger, world }: &Fitted) -> Self {
        let unused = world.owners().flat_map(|owner| ledger.unused(&owner, rules.ruleset()));
        let name = rules.ruleset().name.clone();
        let warnings = new_warnings(old.warnings(), rules.warnings());
        let layers = &rules.ruleset().layers;
        let house_rules = layers.house_rules().iter().map(|it| layers.short_name(it)).collect();
        let replaced = layers.replaced_since(&old.ruleset().layers);
        Self {
            name,
            house_rules,
            replaced,
            unused: unused.map(|it| it.label()).collect(),
            warnings,
        }
    }
}

pub(crate) fn fit(
    ledger: &Ledger,
    to: &Sandbox,
    occasion: Occasion<'_>,
) -> Result<Fitted, Problem> {
    let (mut fitted, ruleset) = (ledger.clone(), to.ruleset());
    fitted.rules = ruleset.edition.clone();
    match occasion {
        // Nobody edits these, and a new release must not change a campaign's characters.
        Occasion::Edit if fitted.rules.reference.is_built_in() => {}
        _ => follow_samples(&mut fitted, ledger, ruleset, occasion),
    }
    if let Occasion::Comparison(from) = occasion {
        forget_initial_values(&mut fitted, ledger, from)?;
    }
    Fitted::complete(fitted, to)
}

/// `remove` cuts a character out of samples' values, which may have been edited since. So undoing
/// or redoing these edits must not bring back an old one.
pub(crate) fn with_latest_samples<'a>(
    ledger: &Ledger,
    edits: impl Iterator<Item = &'a Delta>,
) -> Ledger {
    let mut refreshed = ledger.clone();
    for edit in edits {
        if let Delta::Value(owner @ Owner::Character(name), key, [Some(_), Some(_)]) = edit
            && key.origin == Origin::Sample
            && matches!(key.kind, Kind::Character | Kind::Characters)
            && let Some(sample) = ledger.sample(name, &ledger.rules.reference)
        {
            let value = sample.get(key.field.as_str()).filter(|value| key.kind.admits(value));
            refreshed.put(owner, key.clone(), value.map(|value| present(ledger, value)));
        }
    }
    refreshed
}

fn follow_samples(fitted: &mut Ledger, ledger: &Ledger, to: &Ruleset, occasion: Occasion<'_>) {
    for name in to.samples.names() {
        let may_join = matches!(occasion, Occasion::Start | Occasion::Edit);
        if fitted.meet(name) && may_join && !fitted.has(name) {
            fitted.join(name.clone());
        }
    }
    for name in to.samples.names() {
        let owner = Owner::Character(name.clone());
        let sample = &to.sample(name).unwrap_or_default();
        let (last_read, from) = match occasion {
            _ if !ledger.has(name) => (Some(Values::new()), None),
            Occasion::Start | Occasion::Edit => {
                (ledger.sample(name, &ledger.rules.reference).cloned(), Some(to))
            }
            Occasion::Swap(from) => (ledger.sample(name, &to.edition.reference).cloned(), from),
            Occasion::Comparison(from) => (from.ruleset().sample(name), Some(&**from.ruleset())),
        };
        match last_read {
            Some(old) => take_edits(fitted, &owner, [&old, sample], to),
            None => take_new_fields(fitted, &owner, sample, from, to),
        }
        fitted.put_sample(name, &to.edition.reference, Some(sample));
    }
}

fn take_edits(ledger: &mut Ledger, owner: &Owner, [old, new]: [&Values; 2], to: &Ruleset) {
    for (name, value) in old.iter().filter(|(name, _)| !new.contains_key(*name)) {
        // A value that has lost its field is kept aside.
        if let Some(field) = to.fields.even_unlisted(name).filter(|field| field.kind.admits(value))
        {
            ledger.put(owner, sample_key(field), None);
        }
    }
    for (name, value) in new.iter().filter(|(name, value)| old.get(*name) != Some(value)) {
        if let Some(field) = to.fields.even_unlisted(name) {
            put_sample_value(ledger, owner, field, value);
        }
    }
}

/// A character who only shares a sample's name keeps what they have, and gains the rest.
fn take_new_fields(
    ledger: &mut Ledger,
    owner: &Owner,
    sample: &Values,
    from: Option<&Ruleset>,
    to: &Ruleset,
) {
    for (field, value) in
        sample.iter().filter_map(|(name, value)| Some((to.fields.even_unlisted(name)?, value)))
    {
        let earlier = from.and_then(|from| from.fields.get(&field.name));
        let is_new = earlier.is_none_or(|earlier| earlier.kind != field.kind);
        if is_new && ledger.top(owner, &sample_key(field)).is_none() {
            put_sample_value(ledger, owner, field, value);
        }
    }
}

fn sample_key(field: &Field) -> ValueKey {
    ValueKey::new(&field.name, field.kind, Origin::Sample)
}

fn put_sample_value(ledger: &mut Ledger, owner: &Owner, field: &Field, value: &Value) {
    ledger.put(owner, sample_key(field), Some(present(ledger, value)));
}

/// A value without the characters who are not in the game.
fn present(ledger: &Ledger, value: &Value) -> Value {
    value.without(|name| !ledger.has(name)).unwrap_or_else(|| value.clone())
}

/// Only those that their formula would still give: any other rests on values that are gone.
fn forget_initial_values(
    fitted: &mut Ledger,
    ledger: &Ledger,
    from: &Sandbox,
) -> Result<(), Problem> {
    let world = ledger.world(from.ruleset());
    from.read_each(&world, world.owners(), |run, owner| {
        for field in run.ruleset().fields_of(&owner).iter().filter(|field| field.is_initial()) {
            let key = ValueKey::new(&field.name, field.kind, Origin::Initial);
            if ledger.get(&owner, &key) == Some(&run.fields().start(&owner, field)?) {
                fitted.put(&owner, key, None);
            }
        }
        Ok(())
    })
}
