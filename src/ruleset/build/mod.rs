//! Checks a ruleset as written, and builds the one that is played.

mod amendments;
mod context;
mod decks;
mod dice;
mod draft;
mod essentials;
mod fields;
mod hooks;
mod options;
mod outcomes;
mod scripts;
mod skills;
mod tables;
mod turns;
mod wording;

use std::sync::Arc;

use indexmap::IndexMap;

pub(crate) use draft::Draft;
pub(crate) use wording::with_settings;

use self::amendments::{
    blame, drop_removed_members, drop_sample_values, flattened_options, replaced_cards,
    replaced_rows,
};
use self::context::Builder;
use crate::files::{Edition, Snapshot};
use crate::problem::Problem;
use crate::ruleset::{
    Layers, Named, Reserved, Ruleset, RulesetSpec, Secrets, Section, Turns, add_characters,
    add_groups, templates,
};
use crate::spelling::script_name;
use crate::world::World;
use crate::yaml::{Finding, KeyPath, shape};

fn build(
    layers: Arc<Layers>,
    reserved: &Reserved,
    snapshot: &mut Snapshot,
    problems: &mut Vec<Problem>,
) -> Ruleset {
    let mut findings = Vec::new();
    let (merged, amendments) = layers.merge(&mut findings);
    let mut spec: RulesetSpec = shape(&merged, KeyPath::default(), &mut findings);
    let ruleset = Ruleset {
        name: layers.top().name(),
        edition: Edition::default(),
        description: None,
        how_to_roll: None,
        changes: Vec::new(),
        secrets: Secrets::of(&spec),
        credit: spec.credit.clone(),
        examples: spec.examples.clone(),
        ranks: (0..=8).collect(),
        settings: Named::default(),
        dice: Arc::default(),
        decks: Named::default(),
        cards: Arc::default(),
        fields: Named::default(),
        shared: Named::default(),
        formulas: Vec::new(),
        skills: Named::default(),
        hooks: Named::default(),
        tables: Named::default(),
        outcomes: Named::default(),
        modules: Named::default(),
        scripts: Vec::new(),
        table_files: Vec::new(),
        samples: World::default(),
        declared_groups: Vec::new(),
        templates: Named::default(),
        turns: Turns::default(),
        reserved: reserved.clone(),
        layers,
        amendments: amendments.into(),
    };
    let mut skill_names = Named::default();
    spec.skills.keys().for_each(|name| skill_names.insert(&script_name(name), 0));
    let skill_names = Arc::new(skill_names);
    let mut builder = Builder {
        ruleset,
        snapshot,
        script_files: IndexMap::new(),
        scripts: IndexMap::new(),
        skill_names,
        twin_decks: None,
        findings,
    };
    builder.essentials(&spec);
    builder.ruleset.settings = builder.settings(&spec.settings, &Section::Settings.path());
    builder.fill_in_settings(&mut spec);
    builder.ruleset.description = spec.description.take();
    builder.ruleset.how_to_roll = spec.how_to_roll.take();
    builder.changes();
    builder.named_dice(&spec.dice);
    builder.decks(&spec.decks);
    builder.fields(&spec);
    builder.turns(&spec.turns);
    builder.modules(&spec.modules);
    builder.skills(&spec);
    builder.hooks(&spec);
    builder.tables(&spec.tables);
    builder.outcomes(&spec.outcomes);
    let Builder { mut ruleset, mut findings, .. } = builder;
    drop_sample_values(&ruleset, &mut spec.characters);
    drop_removed_members(&ruleset, &mut spec.groups);
    let (mut samples, path) = (World::default(), Section::Characters.path());
    add_characters(&ruleset, &spec.characters, &path, &mut samples, &mut findings);
    ruleset.declared_groups = add_groups(&ruleset, &spec.groups, &mut samples, &mut findings);
    ruleset.samples = samples;
    drop_sample_values(&ruleset, &mut spec.templates);
    ruleset.templates = templates(&ruleset, &spec.templates, &mut findings);
    ruleset.secrets = Secrets::with_cards_and_rows(&ruleset);
    ruleset.edition = edition(&ruleset);
    findings.extend(
        flattened_options(&ruleset).chain(replaced_cards(&ruleset)).chain(replaced_rows(&ruleset)),
    );
    findings.iter_mut().take(Finding::ENOUGH).for_each(|finding| blame(&ruleset, finding));
    problems.extend(ruleset.layers.problems(findings));
    ruleset
}

fn edition(ruleset: &Ruleset) -> Edition {
    let mut hasher = crc32fast::Hasher::new();
    let layers = ruleset.layers.all().iter().map(|layer| &layer.document.source);
    layers
        .chain(ruleset.script_sources())
        .chain(&ruleset.table_files)
        .for_each(|source| hasher.update(source.text.as_bytes()));
    Edition { reference: ruleset.file().reference(), checksum: Some(hasher.finalize()) }
}
